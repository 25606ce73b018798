#pragma once

// A bound against long games, in `double`.

#include <lemmacheck/bound/declaration.hpp>

namespace lemmacheck {

/// The probability that any confidence limit of one check or one search is wrong.
inline constexpr double most_error = 1e-6;

/// One instance of one of a bound's families.
struct Pick {
  const Family* family = nullptr;
  Size size{};
  std::vector<double> knobs{};

  /// The family's name, marked if the search chose the knobs.
  std::string name() const;
};

/// The bound's size with this horizon and dimension, with the options declared for the dimension.
Size size_for(const Bound& bound, const Family& family, Index n, Index k);

/// How many knobs pick an instance, those for η and γ included. It is 0 for a fixed instance.
Index count_knobs(const Bound& bound, const Family& family, const Size& size);

Instance make_instance(const Bound& bound, const Pick& pick);

/// The instance's options, with η and γ added where the bound does not use the learner's defaults.
Options<Real> reproducing_options(const Bound& bound, const Instance& instance);

/// The runs that the size declares or, failing that, about a million rounds' worth.
Index usual_runs(const Size& size);

/// Whether `measure` computes the regret, and does not sample it.
bool is_computed(const Bound& bound, const Pick& pick);

/// The fixed instances at each size, then those that the search has stored.
std::vector<Pick> replayed_instances(const Bound& bound, bool thorough);

/// The regret beside the bound, or nothing if a hypothesis fails. It is computed if the learner is
/// not random or the tree is small. Where the right side is itself a sampled mean, the limits on
/// the regret are widened by its uncertainty, so that comparing them with it stays rigorous.
std::optional<Measurement> measure(const Bound& bound, const Pick& pick, const Sampling& sampling);

/// The same for a search: a violation's hypotheses are not confirmed in `Real`.
std::optional<Measurement> measure_roughly(const Bound& bound, const Pick& pick,
                                           const Sampling& sampling);

/// Ranks instances by regret over bound. A bound below 1 counts as 1, so that tiny games do not win
/// by default, and the ratio counts half where the trivial bound is no larger, as nothing can fail.
double tightness(const Measurement& measurement);

Evidence gather_evidence(const Bound& bound, const Effort& effort);

}  // namespace lemmacheck
