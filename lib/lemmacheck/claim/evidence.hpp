#pragma once

// What running a learner over long horizons showed about a regret bound.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck {

/// The regret of one learner on one instance.
struct Measurement {
  std::string learner{};
  std::string instance{};  ///< The losses, in a few words: "alternating", "instance L".
  std::int64_t horizon = 0;
  std::int64_t dimension = 0;
  std::int64_t runs = 0;  ///< 0 if the regret was computed and not sampled.
  double regret = 0;      ///< The mean over the runs.
  double low = 0;         ///< Distribution-free confidence limits on the expected regret.
  double high = 0;
  double bound = 0;
  double trivial = 0;  ///< The bound that holds for every learner.
  double rate = 0;     ///< The bound without its constant, where the text leaves that open.
  /// Shown for comparison only, such as the repaired learner beside the printed one.
  bool control = false;
};

/// A computed game that seems to break the bound, for the judge to play again.
struct SuspectGame {
  std::string description;
  std::function<void(Trial<Real>&)> play;  ///< A claim's body, with no inputs.
};

struct Evidence {
  std::vector<Measurement> measurements{};
  /// That any `low` or `high` is wrong, over everything tried.
  double error_probability = 0;
  /// The power of the horizon in the bound, logarithms aside.
  std::optional<double> stated_exponent{};
  /// The largest ratio of regret to bound found, and the command that saves its losses.
  std::optional<Measurement> worst{};
  std::string worst_command{};
  std::vector<std::string> notes{};
  std::optional<SuspectGame> suspect{};  ///< Not saved.
};

/// How long to simulate.
struct Effort {
  std::uint64_t seed = 1;
  bool thorough = false;  ///< A report's long horizons, not the shortest that decide.
};

}  // namespace lemmacheck
