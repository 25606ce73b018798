#pragma once

// The bridge between `Real` and Arb, which has the special functions and the quadrature.

#include <mpfr.h>
// Arb declares its conversions only once MPFR is known.
#include <acb.h>
#include <arb_poly.h>

#include <vector>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// Owns a complex ball of Arb's.
class Ball {
 public:
  Ball() { acb_init(value_); }
  /// An infinity gives a ball that is not finite.
  explicit Ball(const Real& x);
  Ball(const Ball& other) : Ball() { acb_set(value_, other.value_); }
  Ball& operator=(const Ball&) = delete;
  ~Ball() { acb_clear(value_); }

  acb_ptr get() { return value_; }
  acb_srcptr get() const { return value_; }

 private:
  acb_t value_;
};

/// Encloses the ball, and is exact where that is.
Real to_real(arb_srcptr x);

using ArbFunction = void (*)(arb_ptr, arb_srcptr, slong);
using ArbSeries = void (*)(arb_poly_struct*, const arb_poly_struct*, slong, slong);

/// f over all of the finite `x`. Throws `Undecided` where Arb finds no bound.
Real arb_value(ArbFunction f, const Real& x);
/// The same for a monotone f, from the ends of `x`. A ball would reach a little past them.
Real monotone_value(ArbFunction f, const Real& x);
/// The first `count` Taylor coefficients of f, enclosed for every centre in `x`.
std::vector<Real> taylor_coefficients(ArbSeries f, const Real& x, int count);

}  // namespace lemmacheck::detail
