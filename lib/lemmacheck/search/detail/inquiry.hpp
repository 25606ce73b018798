#pragma once

#include <map>
#include <unordered_set>

#include <lemmacheck/search/detail/archive.hpp>
#include <lemmacheck/search/detail/player.hpp>
#include <lemmacheck/search/search.hpp>

namespace lemmacheck::detail {

/// The state of one search. Every run of the claim goes through it, so that it can count the
/// cases, remember the tight ones and have the suspicious ones judged.
class Inquiry {
 public:
  /// The precision at which `Real` steers: room for a violation of 1e-40 after cancellation.
  static constexpr int steering_digits = 110;

  Inquiry(const Claim& claim, std::uint64_t seed, const SearchBudget& budget,
          const Deadline& deadline)
      : dice(rc::Random(seed)), claim_(claim), budget_(budget), deadline_(deadline) {}

  /// Runs the case, which fits the tape to the domains. The reading lasts until the next run.
  const Reading<double>& run(Tape<double>& tape, const Style& style = {});
  const Reading<Real>& run(Tape<Real>& tape, const Style& style = {});

  /// Judges the case and counts the result, unless it has been judged before.
  Outcome certify(Tape<Real> tape);
  /// The same for a case from `double`, mending an assumption that rounding has broken.
  Outcome certify(const Tape<double>& tape);
  /// Judges the case and counts nothing.
  Judgement judge(Tape<Real>& tape, const Style& style = {});

  /// Starts a stage, which ends after that many cases, that much work or that share of the time.
  void begin_stage(std::int64_t cases, std::uint64_t work, double share_of_time);
  bool stage_over() const;
  std::int64_t cases_left() const { return last_case_ - tally.cases; }
  /// Whether the work allowed for judging is spent.
  bool judged_enough() const { return certify_work_ >= budget_.certify_work; }

  Dice dice;
  Tally tally;
  Archive archive;
  /// A uniform sample of the accepted cases, and one of those whose slack is lost in rounding.
  std::vector<Tape<double>> accepted;
  std::vector<Tape<double>> drowned;
  std::optional<Tape<Real>> violating;
  std::optional<Tape<Real>> undefined;
  /// The first `PastLimit`. The search goes on briefly, since a witness would settle the claim.
  std::exception_ptr past_limit;

 private:
  template <ClaimScalar T>
  void play(Tape<T>& tape, const Style& style, Transcript<T>& transcript, Reading<T>& reading);
  bool outlasts_rounding(const Tape<double>& tape, const Margin& margin);
  void examine(const Tape<double>& tape, Margin& margin);
  std::uint64_t work_of_a_case() const {
    return urgent_ ? budget_.certify_work * 2 : budget_.certify_work / 8;
  }
  bool due(std::int64_t& seen, double eagerness);
  bool dwarfs_those_judged(const Margin& margin);
  void sample(std::vector<Tape<double>>& kept, std::int64_t& seen, const Tape<double>& tape);
  Outcome certify_near(const Tape<Real>& excluded);
  void suspect(Tape<Real> tape);
  Outcome certify_failure(const Tape<double>& tape, const Margin& margin);
  void note_limit();
  bool is_suspicious(const Tape<Real>& tape, const Judgement& judgement);

  const Claim& claim_;
  SearchBudget budget_;
  const Deadline& deadline_;

  std::int64_t last_case_ = 0;
  std::uint64_t last_work_ = 0;
  std::uint64_t work_at_limit_ = 0;
  double share_of_time_ = 1;
  std::uint64_t certify_work_ = 0;

  Transcript<double> rounded_transcript_;
  Reading<double> rounded_;
  Reading<Real> exact_;
  std::unordered_set<std::size_t> judged_;
  std::vector<Tape<Real>> admitted_;  ///< The first few cases that certainly met the assumptions.
  bool urgent_ = false;  ///< The case being judged looks like a violation, and may cost more.
  /// For each link, the largest relative violation that has proved to be rounding.
  std::map<int, double> rounding_;
  std::map<int, double> widest_judged_;  ///< By link, the largest slack of a clear failure judged.
  std::int64_t accepted_seen_ = 0;
  std::int64_t drowned_seen_ = 0;
  std::int64_t broken_seen_ = 0;
  std::int64_t infinite_seen_ = 0;
  std::int64_t faint_seen_ = 0;
  std::int64_t clear_seen_ = 0;
};

}  // namespace lemmacheck::detail
