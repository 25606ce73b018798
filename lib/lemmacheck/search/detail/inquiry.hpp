#pragma once

#include <map>
#include <unordered_set>

#include <lemmacheck/search/detail/archive.hpp>
#include <lemmacheck/search/detail/player.hpp>
#include <lemmacheck/search/search.hpp>

namespace lemmacheck::detail {

/// The state of one search. Every run of the claim goes through it, so that it can keep to the
/// budget, remember the tight cases and hand over the suspicious ones.
class Inquiry {
 public:
  /// The precision at which `Real` steers: room for a violation of 1e-40 after cancellation.
  static constexpr int steering_digits = 110;

  Inquiry(Examiner& examiner, std::uint64_t seed, const Deadline& deadline)
      : dice(rc::Random(seed)), examiner_(examiner), deadline_(deadline) {
    sizes.has_draws = examiner.has_draws();
  }

  /// Runs the case, which fits the tape to the domains. The reading lasts until the next run.
  const Reading<double>& run(Tape<double>& tape, const Style& style = {});
  const Reading<Real>& run(Tape<Real>& tape, const Style& style = {});
  /// The same, but hands nothing over, and remembers nothing.
  const Reading<double>& measure(Tape<double>& tape, const Style& style = {});
  /// The same at any size, handing over only a case that certainly fails or is undefined. Extreme
  /// cases are often beyond the arithmetic, which is no news.
  const Reading<Real>& glimpse(Tape<Real>& tape, int digits);

  /// Hands the case over, unless that has been done before.
  Outcome certify(Tape<Real> tape);
  /// The same for a case from `double`, mending an assumption that rounding has broken.
  Outcome certify(const Tape<double>& tape);
  /// Hands the case over at the stage's own cost, and fits the tape to the domains.
  Judgement judge(Tape<Real>& tape, const Style& style = {},
                  std::optional<std::uint64_t> most_work = std::nullopt);

  void begin_round(const SearchBudget& budget);
  /// Starts a stage, which ends after that many cases, that much work or that share of the time.
  void begin_stage(std::int64_t cases, std::uint64_t work, double share_of_time);
  /// Does a task, for which the stage is over once it has had that share of the stage's work.
  void for_a_share(double share, const std::function<void()>& task);
  bool stage_over() const;
  /// Whether the round is over, whatever is left of its budget.
  bool stopped() const;
  bool past_limit() const { return examiner_.refusal() != nullptr; }

  std::int64_t runs() const { return runs_; }
  std::int64_t cases_left() const { return std::max<std::int64_t>(last_run_ - runs_, 0); }
  std::uint64_t work_left() const { return last_work_ - std::min(last_work_, own_work()); }
  /// The work allowed for judging in this round, and whether it is spent.
  std::uint64_t work_for_judging() const { return budget_.certify_work; }
  bool judged_enough() const { return judging_in_round() >= budget_.certify_work; }
  const CaseTally& tally() const { return examiner_.tally(); }

  Dice dice;
  Archive archive;
  Sizes sizes;
  SizeTurns rounded_turns{sizes, 30'000};
  SizeTurns exact_turns{sizes, 1'000'000};
  /// A sample of the accepted cases, and one of those whose slack is lost in rounding.
  Reservoir accepted;
  Reservoir drowned;
  std::optional<Tape<double>> largest;  ///< A case with every size at its highest.
  std::optional<Tape<Real>> violating;
  std::optional<Tape<Real>> undefined;

 private:
  template <ClaimScalar T>
  Ending play(Tape<T>& tape, const Style& style, Transcript<T>& transcript, Reading<T>& reading,
              bool at_any_size = false);
  bool outlasts_rounding(const Tape<double>& tape, const Margin& margin);
  void examine(const Tape<double>& tape, Margin& margin);
  bool due(std::int64_t& seen, double eagerness);
  bool dwarfs_those_judged(const Margin& margin);
  Outcome certify_near(const Tape<Real>& excluded);
  Outcome certify_failure(const Tape<double>& tape, const Margin& margin);
  /// Work on a case that is cut short is lost, so where most are, each gets more.
  std::uint64_t work_of_a_case() const {
    return budget_.certify_work / (cut_short_ > tally().certified ? 2 : 6);
  }
  /// Judging has its own allowance, and takes nothing from a stage.
  std::uint64_t own_work() const { return work_done() - judging_; }
  std::uint64_t judging_in_round() const { return judging_ - judging_before_round_; }

  Examiner& examiner_;
  SearchBudget budget_;
  const Deadline& deadline_;

  std::int64_t runs_ = 0;
  std::int64_t last_run_ = 0;
  std::uint64_t stage_work_ = 0;
  std::uint64_t last_work_ = 0;
  double share_of_time_ = 1;
  std::uint64_t judging_ = 0;
  std::uint64_t judging_before_round_ = 0;
  bool past_limit_before_round_ = false;

  Links links_;
  Transcript<double> rounded_transcript_;
  Reading<double> rounded_;
  Reading<Real> exact_;
  std::unordered_set<std::size_t> judged_;
  std::vector<Tape<Real>> admitted_;  ///< The first few cases that certainly met the assumptions.
  bool urgent_ = false;               ///< The case being judged looks like a violation.
  /// For each link, the largest relative violation that has proved to be rounding.
  std::map<int, double> rounding_;
  std::map<int, double> widest_judged_;  ///< By link, the largest slack of a clear failure judged.
  std::int64_t cut_short_ = 0;
  std::int64_t broken_seen_ = 0;
  std::int64_t infinite_seen_ = 0;
  std::int64_t faint_seen_ = 0;
  std::int64_t clear_seen_ = 0;
};

}  // namespace lemmacheck::detail
