#pragma once

// The search for the instance with the largest ratio of regret to bound.

#include <lemmacheck/bound/measure.hpp>
#include <lemmacheck/certify/verdict.hpp>

namespace lemmacheck {

struct AdversaryOptions {
  /// Without `n`, the bound's first size is searched, and its short games too.
  std::optional<Index> n{};
  std::optional<Index> k{};
  std::string family{};  ///< If empty, all of them.
  std::uint64_t seed = 1;
  std::optional<Index> tries{};     ///< Instances to try in each search.
  std::optional<Index> runs{};      ///< That confirm the worst.
  std::optional<double> seconds{};  ///< Stops trying early. Results then vary.
  std::function<void(double share)> progress{};
};

/// The worst instance of one search, measured afresh.
struct Adversary {
  enum class Outcome { within_bound, refutes, contradicts, unsettled };

  Pick pick{};
  /// Sampled on streams that the search never saw, so its limits owe nothing to selection.
  Measurement measurement{};
  bool certified = false;  ///< Its regret and bound were computed in `Real`.
  Outcome outcome = Outcome::within_bound;
  std::string reason{};  ///< Why it refutes or is unsettled.

  Index tried = 0;
  Index excluded = 0;  ///< Of those, failed a hypothesis.
  Index failed = 0;    ///< Of those, could not be played in `double`.

  /// The ruling behind `refutes` or `contradicts`. No other outcome rests on one.
  std::optional<Verdict> ruling{};
};

/// One adversary for each search in which some instance met the hypotheses. A seed gives the same
/// ones on any number of threads, and their limits together err with at most `most_error`.
std::vector<Adversary> search_adversaries(const Bound& bound, const AdversaryOptions& options = {});

/// The worst of the fixed and stored instances that the options select, without a search.
std::vector<Adversary> replay_adversaries(const Bound& bound, const AdversaryOptions& options = {});

}  // namespace lemmacheck
