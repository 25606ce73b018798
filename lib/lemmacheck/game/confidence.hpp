#pragma once

#include <span>

#include <lemmacheck/game/losses.hpp>

namespace lemmacheck {

/// Limits on the mean of independent draws from any one distribution on `range`. They miss it with
/// probability at most `error_probability`, half on each side, however few the samples.
///
/// A candidate mean m is rejected if betting against it multiplies a gambler's capital by
/// 2/error_probability, which Markov's inequality makes that unlikely where m is the true mean.
/// The width adapts to the variance, and is about ln(2/error_probability)/samples of the range
/// where there is none, which no method can better.
Range<double> confidence_limits(std::span<const double> samples, Range<double> range,
                                double error_probability);

}  // namespace lemmacheck
