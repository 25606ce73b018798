#pragma once

#include <cstdint>
#include <span>

namespace baseline {

/// The loss of one run of least-squares Geometric Hedge, in dynamic-size Eigen with LDLT. The
/// actions are stored column by column, and the losses row by row.
double least_squares_run(std::span<const double> actions, std::span<const double> losses, int k,
                         double eta, std::uint64_t seed);

}  // namespace baseline
