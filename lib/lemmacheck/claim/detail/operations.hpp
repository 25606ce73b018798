#pragma once

// What the operations of a claim file mean. `double` follows the conventions of `Real`, with NaN
// where `Real` throws `Undefined`.

#include <lemmacheck/claim/detail/script.hpp>

namespace lemmacheck::detail {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// `x`, or the integer that only rounding keeps it from: ceil(0.1 * 30) must be 3.
inline double snapped(double x) {
  const double nearest = std::nearbyint(x);
  return abs(x - nearest) <= 4 * working_epsilon<double>() * abs(x) ? nearest : x;
}
inline const Real& snapped(const Real& x) { return x; }

template <ClaimScalar T>
T unary(Op op, const T& x) {
  switch (op) {
    case Op::negate:
      return -x;
    case Op::exp:
      return exp(x);
    case Op::log:
      return log(x);
    case Op::sqrt:
      return sqrt(x);
    case Op::abs:
      return abs(x);
    case Op::floor:
      return floor(snapped(x));
    default:
      return ceil(snapped(x));
  }
}

inline double times(double a, double b) {
  const double product = a * b;
  return std::isnan(product) && !std::isunordered(a, b) ? 0 : product;
}
inline Real times(const Real& a, const Real& b) { return a * b; }

inline double over(double a, double b) { return b == 0 ? not_a_number : a / b; }
inline Real over(const Real& a, const Real& b) { return a / b; }

inline double raised(double base, double exponent) {
  if (exponent == 2) return base * base;
  if (std::isunordered(base, exponent) || (base == 0 && exponent < 0)) return not_a_number;
  return pow(base, base < 0 ? snapped(exponent) : exponent);
}
inline Real raised(const Real& base, const Real& exponent) { return pow(base, exponent); }

template <ClaimScalar T>
[[gnu::always_inline]] inline T binary(Op op, const T& a, const T& b) {
  switch (op) {
    case Op::add:
      return a + b;
    case Op::subtract:
      return a - b;
    case Op::multiply:
      return times(a, b);
    case Op::divide:
      return over(a, b);
    case Op::power:
      return raised(a, b);
    default:
      if constexpr (std::same_as<T, double>) {
        if (std::isunordered(a, b)) return not_a_number;
      }
      return op == Op::min ? min(a, b) : max(a, b);
  }
}

/// The sum or the product of no terms.
template <ClaimScalar T>
T neutral(Op combine) {
  if (combine == Op::add) return T(0);
  if (combine == Op::multiply) return T(1);
  throw Undefined("min and max need at least one term");
}

/// p log(p/q), which is 0 where p is, and otherwise infinite where q is 0.
template <ClaimScalar T>
T kl_term(const T& p, const T& q) {
  if (!(p >= 0 && q >= 0)) throw Undefined("kl and entropy need nonnegative entries");
  if (p == 0) return T(0);
  return q == 0 ? infinity<T>() : times(p, T(log(over(p, q))));
}

/// Rough cost in additions, for the count of work.
constexpr Index cost_of(Op op) { return op == Op::exp || op == Op::log || op == Op::power ? 4 : 1; }

}  // namespace lemmacheck::detail
