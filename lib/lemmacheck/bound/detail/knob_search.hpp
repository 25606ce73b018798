#pragma once

// Turns the knobs of some families to raise regret over bound. Nothing here gives a verdict.

#include <lemmacheck/bound/measure.hpp>

namespace lemmacheck::detail {

struct KnobBudget {
  Index tries = 0;
  Index runs = 0;  ///< For each try that is sampled.
  std::uint64_t seed = 1;
  double seconds = 0;
  std::function<void(double share)> progress{};
  Index play_off_factor = 8;  ///< How many times as many runs the leaders get.
  bool refines = false;       ///< The first shape's knobs are good already, and are only varied.
};

struct Score {
  double value = 0;  ///< Higher is nearer to a violation.
  bool sampled = false;
};

/// Gives nothing if a hypothesis fails. It is called from several threads at once.
using Scorer = std::function<std::optional<Score>(const Pick&, const Sampling&)>;

/// By regret over bound.
Scorer scorer_for(const Bound& bound);

struct KnobSearchResult {
  std::optional<Pick> best{};
  Index tried = 0;
  Index excluded = 0;
  Index failed = 0;
};

/// `shapes` give the families, sizes and numbers of knobs. If every try throws, so does this.
KnobSearchResult search_knobs(const Scorer& scorer, const std::vector<Pick>& shapes,
                              const KnobBudget& budget);

}  // namespace lemmacheck::detail
