#pragma once

// What an algorithm may ask of its scalar. Call these unqualified.

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <sstream>
#include <string>

#include <lemmacheck/number/real.hpp>

template <>
struct Eigen::NumTraits<lemmacheck::Real> : Eigen::GenericNumTraits<lemmacheck::Real> {
  enum {
    IsInteger = 0,
    IsSigned = 1,
    IsComplex = 0,
    RequireInitialization = 1,
    ReadCost = 1,
    AddCost = HugeCost,
    MulCost = HugeCost
  };
  static lemmacheck::Real epsilon() { return 0; }
  static lemmacheck::Real dummy_precision() { return 0; }
  static int digits10() { return 0; }
};

namespace lemmacheck {

using std::abs;
using std::ceil;
using std::exp;
using std::expm1;
using std::floor;
using std::log;
using std::log1p;
using std::max;
using std::min;
using std::pow;
using std::sqrt;

/// An ordered field, such as Boost's rational.
template <class T>
concept Field = !std::integral<T> && std::constructible_from<T, int> && requires(const T& x) {
  T(x + x);
  T(x - x);
  T(x * x);
  T(x / x);
  T(-x);
  { x < x } -> std::convertible_to<bool>;
  { x == x } -> std::convertible_to<bool>;
};

/// A field that rounds: `double`, `cpp_bin_float_50`, `mpfr_float_100`.
template <class T>
concept Rounded =
    Field<T> && std::numeric_limits<T>::is_specialized && !std::numeric_limits<T>::is_exact;

/// A field with exp, log, sqrt and an infinity.
template <class T>
concept Scalar = Field<T> && (Rounded<T> || std::same_as<T, Real>);

using Index = Eigen::Index;
template <Field T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;
template <Field T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <Field T>
T ratio(std::int64_t numerator, std::int64_t denominator) {
  return T(T(numerator) / T(denominator));
}

template <Scalar T>
T infinity() {
  if constexpr (std::same_as<T, Real>) {
    return Real::infinity();
  } else {
    return std::numeric_limits<T>::infinity();
  }
}

/// False for an infinity and for NaN.
template <Field T>
bool is_finite(const T& x) {
  if constexpr (std::same_as<T, Real>) {
    return !x.is_infinite();
  } else if constexpr (Rounded<T>) {
    return abs(x) < std::numeric_limits<T>::infinity();
  } else {
    return true;
  }
}

/// Whether no rounding and no enclosure stands behind `x`.
template <Field T>
bool is_exact(const T& x) {
  if constexpr (std::same_as<T, Real>) {
    return x.is_exact();
  } else {
    return !Rounded<T>;
  }
}

/// The relative size of one rounding or one enclosure. Zero for rationals.
template <Field T>
T working_epsilon() {
  if constexpr (std::same_as<T, Real>) {
    return pow(Real(2), -Precision::bits());
  } else if constexpr (Rounded<T>) {
    return std::numeric_limits<T>::epsilon();
  } else {
    return T(0);
  }
}

/// A point that can always be compared: `x` itself, unless it is an enclosure.
template <Field T>
T midpoint(const T& x) {
  if constexpr (std::same_as<T, Real>) {
    return x.midpoint();
  } else {
    return x;
  }
}

template <Field T>
double to_double(const T& x) {
  if constexpr (std::same_as<T, Real>) {
    return x.to_double();
  } else {
    return static_cast<double>(x);
  }
}

/// `x` in the scalar T: exactly where T allows, and otherwise its rounded midpoint.
template <Field T>
T from_real(const Real& x) {
  if constexpr (std::same_as<T, Real>) {
    return x;
  } else if constexpr (std::floating_point<T>) {
    return static_cast<T>(x.to_double());
  } else {
    const Real point = x.midpoint();
    if (point.is_infinite()) return T(point.str());
    return T(T(point.numerator().str()) / T(point.denominator().str()));
  }
}

/// The binary fraction `x`, in the scalar T.
template <Field T>
T from_double(double x) {
  if constexpr (std::same_as<T, Real>) {
    return Real::exactly(x);
  } else {
    return T(x);
  }
}

/// `x` for a message.
template <Field T>
std::string to_text(const T& x) {
  if constexpr (std::same_as<T, Real>) {
    return x.brief();
  } else {
    std::ostringstream out;
    out.precision(15);
    out << x;
    return out.str();
  }
}

// Real has its own versions of the next four.
template <Field T>
bool certainly_less(const T& a, const T& b) {
  return a < b;
}

template <Field T>
bool certainly_less_equal(const T& a, const T& b) {
  return a <= b;
}

template <Field T>
bool certainly_equal(const T& a, const T& b) {
  return a == b;
}

template <Field T>
T square(const T& x) {
  return T(x * x);
}

}  // namespace lemmacheck
