#pragma once

// Functions of `Real` that are exact wherever their value is a rational of moderate size.

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// Of whole numbers from 0; k may be any whole number.
Real factorial(const Real& n);
Real binomial(const Real& n, const Real& k);
Real logarithm_to_base(const Real& x, const Real& base);

/// The rational with the smallest denominator in the finite enclosure.
Real simplest_in(const Real& x);

/// A floating-point number near the middle of `x`. An iteration that only looks for a candidate
/// keeps its numbers so, which stops enclosures from widening and rationals from swelling.
Real settled(const Real& x);
inline double settled(double x) { return x; }

}  // namespace lemmacheck::detail
