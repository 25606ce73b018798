#pragma once

#include <exception>
#include <map>
#include <unordered_set>

#include <lemmacheck/certify/tally.hpp>

namespace lemmacheck::detail {

/// How a run that is not judged came to an end.
enum class Ending {
  returned,
  skipped,  ///< Outside the domain, or past a limit.
  too_costly,
  undecided,
  undefined,
  threw,  ///< Anything else.
};

/// How far an integer input with no upper end was taken.
struct OpenEnd {
  std::string name;
  Real tried;
  Real certified;
};

/// All that a search sees of a claim. It takes cases, and alone decides what each counts for.
class Examiner {
 public:
  /// `tick` is called after each run.
  explicit Examiner(const Claim& claim, std::function<void()> tick = {})
      : claim_(claim), tick_(std::move(tick)) {}

  /// Runs a case for the search to steer by. In `Real` it may do `most_work`.
  template <ClaimScalar T>
  Ending rehearse(Choices<T>& choices, Transcript<T>& transcript, std::uint64_t most_work);

  /// Judges and counts a case. One that looks like a violation may do more than `most_work`.
  Judgement submit(const FromStart& from_start, std::uint64_t most_work);
  /// The same for named values, with no limit. It throws what `judge` does.
  Judgement submit(const Inputs& inputs);

  const CaseTally& tally() const { return tally_; }
  /// Whether the cases are a sample of the domain, and not ones that were asked for by name.
  bool sampled() const { return sampled_; }
  /// The first `PastLimit`. It refuses the claim, unless a witness is found.
  const std::exception_ptr& refusal() const { return refusal_; }
  bool has_draws() const { return claim_.has_draws; }
  /// Whether a mean could not be summed in some case, and whether that was for a continuous law.
  bool met_large_mean() const { return met_large_mean_; }
  bool met_continuous_law() const { return met_continuous_law_; }
  /// Empty unless a case with such an input was too costly.
  std::vector<OpenEnd> limited_open_ends() const;

 private:
  Judgement examine(const FromStart& from_start, std::uint64_t most_work);
  void count(const Judgement& judgement);
  void note_refusal();

  const Claim& claim_;
  std::function<void()> tick_;
  CaseTally tally_;
  std::unordered_set<std::size_t> counted_;
  std::map<std::size_t, OpenEnd> open_ends_;  ///< By the place of their block in a case.
  std::exception_ptr refusal_;
  std::uint64_t work_on_suspects_ = 0;
  bool sampled_ = false;
  bool met_large_mean_ = false;
  bool met_continuous_law_ = false;
  bool open_end_limited_ = false;
};

}  // namespace lemmacheck::detail
