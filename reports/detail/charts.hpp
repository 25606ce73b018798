#pragma once

// Chooses the figures that show a result.

#include <optional>
#include <vector>

#include <lemmacheck/check/result.hpp>
#include <reports/figure.hpp>

namespace lemmacheck::reports::detail {

/// One learner on one instance in one dimension, by rising horizon. Never empty.
using Run = std::vector<Measurement>;

/// What the evidence measures, and against which sizes.
struct Terms {
  explicit Terms(const Evidence& evidence);
  /// "dimension 3" or "K = 3". Empty if there is no such size.
  std::string at_dimension(const Measurement& m) const;
  std::string at_horizon(const Measurement& m) const;

  bool are_names;  ///< From a claim file.
  std::string quantity = "regret";
  std::string horizon = "horizon";
  std::string dimension = "dimension";
};

/// The run that comes closest to its bound is first, and controls are last.
std::vector<Run> runs_of(const Evidence& evidence);

/// The least-squares slope of log `value` on log `along`, if two points are positive.
std::optional<double> growth_exponent(const Run& run, double Measurement::* value,
                                      std::int64_t Measurement::* along = &Measurement::horizon);

std::vector<Figure> figures_of(const Result& result);

}  // namespace lemmacheck::reports::detail
