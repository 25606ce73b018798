#pragma once

// One instance of a claim file, with its means simulated.

#include <lemmacheck/bound/detail/claim_instance.hpp>
#include <lemmacheck/language/detail/runs.hpp>
#include <lemmacheck/language/detail/simulation.hpp>

namespace lemmacheck::detail {

using Simulating = language::Simulation::Settings;
inline constexpr Index batch = language::Runs::side_by_side;

/// What steers the search, from `double` alone.
struct Glimpse {
  /// From about -1 to 1, and positive if the claim seems to fail. Nothing if no claim was reached.
  std::optional<double> closeness;
  std::uint64_t work_of_runs = 0;
  std::uint64_t other_work = 0;
  bool sampled = false;
};

Glimpse glimpse(const Claim& claim, const language::Script& script, Choices<double>& choices,
                Simulating settings);

struct Measured {
  /// Of the comparison that fails, or else comes closest to failing. Its names are left empty.
  Measurement measurement;
  Inputs inputs;
  std::string quantity;  ///< The side that is measured, as it is written.
  double closeness = 0;
  /// The estimates break the claim by far more than they vary, or nothing says how far they vary.
  bool looks_false = false;
  language::Objection objection;  ///< The audit's.
  Index runs_without_value = 0;
};

/// Runs the claim's body in `Real`, from its start, on a fresh transcript.
using Replay = std::function<void(Transcript<Real>&)>;

/// Nothing if no claim is reached. Throws what the first run of the body does.
std::optional<Measured> measure_claim(const language::Script& script, const Replay& replay,
                                      Simulating settings);

}  // namespace lemmacheck::detail
