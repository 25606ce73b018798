#pragma once

// Arithmetic as a claim file means it, on each scalar of the evaluator. `double` follows the
// conventions of `Real`, with NaN where `Real` throws `Undefined`.

#include <lemmacheck/language/detail/circuit.hpp>

namespace lemmacheck::detail::language {

using lemmacheck::abs;
using lemmacheck::exp;
using lemmacheck::floor;
using lemmacheck::log;
using lemmacheck::sqrt;
using lemmacheck::square;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// `x`, or the integer that only rounding keeps it from: ceil(0.1 * 30) must be 3.
inline double snapped(double x) {
  const double nearest = std::nearbyint(x);
  return abs(x - nearest) <= 4 * working_epsilon<double>() * abs(x) ? nearest : x;
}
inline const Real& snapped(const Real& x) { return x; }

inline double times(double a, double b) {
  const double product = a * b;
  return std::isnan(product) && !std::isunordered(a, b) ? 0 : product;
}
inline Real times(const Real& a, const Real& b) { return a * b; }
inline Symbol times(Symbol a, Symbol b) { return a * b; }

inline double over(double a, double b) { return b == 0 ? not_a_number : a / b; }
inline Real over(const Real& a, const Real& b) { return a / b; }
inline Symbol over(Symbol a, Symbol b) { return a / b; }

inline double raised(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (std::isunordered(base, exponent) || (base == 0 && exponent < 0)) return not_a_number;
  return pow(base, base < 0 ? snapped(exponent) : exponent);
}
inline Real raised(const Real& base, const Real& exponent) { return pow(base, exponent); }
inline Symbol raised(Symbol base, Symbol exponent) { return apply("^", base, exponent); }

inline double least(double a, double b) {
  return std::isunordered(a, b) ? not_a_number : min(a, b);
}
inline Real least(const Real& a, const Real& b) { return min(a, b); }
inline Symbol least(Symbol a, Symbol b) { return apply("min", a, b); }

inline double greatest(double a, double b) { return -least(-a, -b); }
inline Real greatest(const Real& a, const Real& b) { return max(a, b); }
inline Symbol greatest(Symbol a, Symbol b) { return apply("max", a, b); }

/// p log(p/q), which is 0 where p is, and otherwise infinite where q is 0.
template <ClaimScalar T>
T kl_term(const T& p, const T& q) {
  if (!(p >= 0 && q >= 0)) {
    if constexpr (std::same_as<T, double>) return not_a_number;
    throw Undefined("kl and entropy need nonnegative entries");
  }
  if (p == 0) return T(0);
  return q == 0 ? infinity<T>() : times(p, T(log(over(p, q))));
}
inline Symbol kl_term(Symbol p, Symbol q) { return apply("(kl)", p, q); }

inline Symbol abs(Symbol x) { return apply("abs", x); }
inline Symbol exp(Symbol x) { return apply("exp", x); }
inline Symbol floor(Symbol x) { return apply("floor", x); }
inline Symbol log(Symbol x) { return apply("log", x); }
inline Symbol sqrt(Symbol x) { return apply("sqrt", x); }
inline Symbol square(Symbol x) { return raised(x, 2); }

template <ClaimScalar T>
bool is_infinity(const T& x) {
  return !is_finite(x);
}
inline bool is_infinity(Symbol x) {
  const Circuit& circuit = Circuit::latest();
  return circuit[x].constant && (circuit.is_exact() ? is_infinity(circuit.value<Real>(x))
                                                    : is_infinity(circuit.value<double>(x)));
}

}  // namespace lemmacheck::detail::language
