#pragma once

#include <vector>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// Roughly the bits it takes to write `x`, as a fraction or a decimal. Integers that `double`
/// holds rank by size.
double complexity(const Real& x);

/// The convergents of the continued fraction of `x`, the simplest first.
std::vector<Real> convergents(const Real& x, int most);

/// The multiple of 10^-places that is nearest to `x`.
Real round_to_places(const Real& x, long places);

/// The first of `most` convergents that is within `tolerance` of `x`, or else `x`.
Real simplest_within(const Real& x, const Real& tolerance, int most = 24);

/// A fraction with a small denominator that rounds to `x`, or else its shortest decimal.
Real simplest_that_rounds_to(double x);

}  // namespace lemmacheck::detail
