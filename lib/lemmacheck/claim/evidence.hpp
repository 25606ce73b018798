#pragma once

// What running a learner over long horizons showed about a regret bound.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck {

/// Of the random side of an event, over the runs.
struct Quantiles {
  double tenth = 0;
  double median = 0;
  double nine_tenths = 0;
  double at_bound = 0;   ///< The one that is passed with the probability that the claim allows.
  double threshold = 0;  ///< The other side.
};

/// The regret of one learner on one instance. For a claim file, `regret` is the side of a
/// comparison that holds a mean, and `bound` the other.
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
  bool is_lower_bound = false;  ///< For an equation: the mean is below the other side.
  bool is_equation = false;
  std::optional<Quantiles> quantiles{};

  bool is_beyond_bound() const { return is_lower_bound ? regret < bound : regret > bound; }
  bool breaks_bound() const { return is_lower_bound ? high < bound : low > bound; }
  /// Whether the limit that could break the bound exists.
  bool is_tested() const { return is_finite(is_lower_bound ? high : low); }
  bool is_trivial() const {
    return !is_equation && (is_lower_bound ? bound <= trivial : bound >= trivial);
  }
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

  // A claim file's has these too.
  std::string quantity{};  ///< What `worst` measures, as "E[regret]".
  std::string inputs{};    ///< Those of `worst`, as `--at` takes them.
  std::string horizon_name{};
  std::string dimension_name{};
  std::string doubt{};  ///< Why `worst` settles nothing, though it speaks against the claim.

  bool is_of_claim_file() const { return !quantity.empty(); }
};

/// How long to simulate.
struct Effort {
  std::uint64_t seed = 1;
  bool thorough = false;  ///< A report's long horizons, not the shortest that decide.

  // For a claim file.
  double scale = 1;             ///< Of the usual work.
  std::optional<Inputs> at{};   ///< Only these inputs are simulated.
  bool short_horizons = false;  ///< No exact case has covered them.
  std::function<bool()> hurried{};
  /// Told the evidence so far and what is being done, many times a second.
  std::function<void(const Evidence&, const std::string&)> progress{};
};

}  // namespace lemmacheck
