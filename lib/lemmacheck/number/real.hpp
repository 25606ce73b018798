#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <lemmacheck/number/errors.hpp>
#include <lemmacheck/number/precision.hpp>

namespace lemmacheck {

namespace detail {
struct RealStorage;
struct RealAccess;
}  // namespace detail

/// An extended real number: an exact rational, an exact infinity, or an enclosure of a finite
/// number. Every result contains the true value. A rational becomes an enclosure at a
/// transcendental, or when it outgrows a size that rises with `Precision`.
///
/// An exact 0 times anything is 0, which gives 0 log 0 = 0. An operation that certainly has no
/// value throws `Undefined`; one that may have none, or a comparison of overlapping enclosures,
/// throws `Undecided`.
class Real {
 public:
  Real() noexcept;
  template <std::integral I>
  Real(I n) : Real(whole(n)) {}
  /// 0.1 is not a tenth: write `ratio(1, 10)`, `parse("0.1")` or, if you mean it, `exactly(0.1)`.
  template <std::floating_point F>
  Real(F) = delete;

  // Out of line, which keeps the code of a claim small and quick to compile.
  Real(const Real&) noexcept;
  Real(Real&&) noexcept;
  Real& operator=(const Real&) noexcept;
  Real& operator=(Real&&) noexcept;
  ~Real();

  static Real ratio(std::int64_t numerator, std::int64_t denominator);
  /// The binary fraction, or infinity, that `x` is.
  static Real exactly(double x);
  /// Reads "-3", "0.25", "1e-30", "9/5" or "inf" exactly; throws `InputError` on anything else,
  /// and on an exponent past 100000.
  static Real parse(std::string_view text);
  static Real infinity();
  static Real pi();
  /// An unknown finite number between `a` and `b`, either of which may be infinite.
  static Real hull(const Real& a, const Real& b);

  /// True for a rational and for an infinity.
  bool is_exact() const;
  bool is_infinite() const;
  bool is_integer() const;

  /// Exact bounds on the value. They are infinite where an enclosure has overflowed.
  Real lower() const;
  Real upper() const;
  /// An exact number near the middle. Magnitudes below 2^-65536 give 0.
  Real midpoint() const;
  /// An exact upper bound on `upper() - lower()`.
  Real width() const;
  /// Of a rational, in lowest terms; throws `Undecided` otherwise.
  Real numerator() const;
  Real denominator() const;

  /// The midpoint, rounded: for steering and drawing, never for a verdict.
  double to_double() const;
  /// Throws `Undefined` unless this is an integer that fits, or `Undecided` for an enclosure.
  std::int64_t to_integer() const;
  /// "-9/5", "inf", or an enclosure as "[low, high]" rounded outward.
  std::string str() const;
  /// The same, but as "1e-400" where that is far shorter. `parse` reads an exact number back.
  std::string compact() const;
  /// The midpoint to `digits` significant digits.
  std::string decimal(int digits = 20) const;
  /// For a reader, and always short: `compact()` if that is, or else `digits` significant digits,
  /// or "[low, high]" if the enclosure does not settle them.
  std::string brief(int digits = 20) const;

  Real& operator+=(const Real& other);
  Real& operator-=(const Real& other);
  Real& operator*=(const Real& other);
  Real& operator/=(const Real& other);

 private:
  friend struct detail::RealAccess;

  template <std::integral I>
  static Real whole(I n) {
    if constexpr (std::is_unsigned_v<I> && sizeof(I) >= sizeof(std::int64_t)) {
      return parse(std::to_string(n));
    } else {
      return ratio(n, 1);
    }
  }

  // Without storage the value is numerator_/denominator_, where ±1/0 is an infinity.
  std::int64_t numerator_ = 0;
  std::int64_t denominator_ = 1;
  std::shared_ptr<const detail::RealStorage> storage_;
};

Real operator-(const Real& x);
Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);

/// These never throw: false means "no, or unknown".
bool certainly_less(const Real& a, const Real& b);
bool certainly_less_equal(const Real& a, const Real& b);
bool certainly_equal(const Real& a, const Real& b);

bool operator==(const Real& a, const Real& b);
bool operator<(const Real& a, const Real& b);
bool operator<=(const Real& a, const Real& b);
bool operator>(const Real& a, const Real& b);
bool operator>=(const Real& a, const Real& b);

/// These work end by end, so overlapping enclosures are no obstacle.
Real abs(const Real& x);
Real min(const Real& a, const Real& b);
Real max(const Real& a, const Real& b);
Real floor(const Real& x);
Real ceil(const Real& x);
/// Unlike `x * x`, never below zero.
Real square(const Real& x);

Real sqrt(const Real& x);
Real exp(const Real& x);
Real expm1(const Real& x);
/// log(0) is -inf.
Real log(const Real& x);
Real log1p(const Real& x);
/// 0^0 is 1. A negative base needs an integer exponent.
Real pow(const Real& base, const Real& exponent);

std::ostream& operator<<(std::ostream& out, const Real& x);

}  // namespace lemmacheck
