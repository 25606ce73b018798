#include <lemmacheck/search/detail/simple_numbers.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include <lemmacheck/number/detail/digits.hpp>

namespace lemmacheck::detail {
namespace {

constexpr double bits_of_double = 53;

double bits(const Real& natural) {
  const long length = bit_length(natural);
  return length < bits_beyond_double ? std::log2(1 + natural.to_double())
                                     : static_cast<double>(length);
}

}  // namespace

double complexity(const Real& x) {
  charge_work(300);
  const double sign = x < 0 ? 0.25 : 0;
  const bool whole = x.is_integer();
  const double as_fraction =
      whole ? bits(abs(x)) : bits(abs(x.numerator())) + bits(x.denominator());
  const double overhead = whole ? bits_of_double : 6;
  // A decimal costs its digits, and little for its zeros.
  const std::optional<Decimal> decimal = as_fraction > overhead + 2 ? as_decimal(x) : std::nullopt;
  if (!decimal) return sign + as_fraction;
  return sign + std::min(as_fraction, bits(abs(decimal->significand)) + overhead +
                                          std::log2(1 + std::abs(decimal->exponent)));
}

std::vector<Real> convergents(const Real& x, int most) {
  std::vector<Real> result;
  Real top = 1;
  Real bottom = 0;
  Real previous_top = 0;
  Real previous_bottom = 1;
  for (Real rest = x; std::ssize(result) < most && rest.is_exact();) {
    const Real whole = floor(rest);
    previous_top = std::exchange(top, whole * top + previous_top);
    previous_bottom = std::exchange(bottom, whole * bottom + previous_bottom);
    if (!top.is_exact() || !bottom.is_exact()) break;
    result.push_back(top / bottom);
    if (rest == whole) break;
    rest = 1 / (rest - whole);
  }
  return result;
}

Real round_to_places(const Real& x, long places) {
  const Real unit = power_of_ten(-places);
  return (floor((x / unit + Real::ratio(1, 2)).midpoint()) * unit).midpoint();
}

Real simplest_within(const Real& x, const Real& tolerance, int most) {
  if (abs(x) <= tolerance) return 0;
  for (const Real& fraction : convergents(x, most)) {
    if (certainly_less_equal(abs(fraction - x), tolerance)) return fraction;
  }
  return x;
}

Real simplest_that_rounds_to(double x) {
  if (!std::isfinite(x)) return std::isnan(x) ? Real() : Real::exactly(x);
  constexpr double largest_part = 1e5;
  double top = 1;
  double bottom = 0;
  double previous_top = 0;
  double previous_bottom = 1;
  for (double rest = x;;) {
    const double whole = std::round(rest);
    previous_top = std::exchange(top, whole * top + previous_top);
    previous_bottom = std::exchange(bottom, whole * bottom + previous_bottom);
    if (!(std::abs(bottom) <= largest_part && std::abs(top) <= 0x1p53)) break;
    const double allowed = std::abs(x) < largest_part ? 1e-15 * std::abs(x) : 0;
    if (std::abs(top / bottom - x) <= allowed) {
      return Real::ratio(static_cast<std::int64_t>(top), static_cast<std::int64_t>(bottom));
    }
    rest = 1 / (rest - whole);
  }
  return Real::parse(fmt::format("{}", x));
}

}  // namespace lemmacheck::detail
