#include <lemmacheck/search/detail/simple_numbers.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace lemmacheck::detail {
namespace {

constexpr double bits_per_digit = 3.3219;

double bits(const Real& natural) {
  const double size = natural.to_double();
  return size < 1e300 ? std::log2(1 + size)
                      : bits_per_digit * static_cast<double>(natural.str().size());
}

}  // namespace

double complexity(const Real& x) {
  const double sign = x < 0 ? 0.25 : 0;
  const Real top = abs(x.numerator());
  if (x.is_integer()) return sign + bits(top);
  const Real bottom = x.denominator();
  double cost = bits(top) + bits(bottom);
  // A decimal costs its digits, and little for its leading zeros.
  const auto places = static_cast<int>(bottom.str().size()) - 1;
  for (int extra = 0; extra <= 2 && cost > 8; ++extra) {
    const Real digits = abs(x) * pow(Real(10), places + extra);
    if (digits.is_integer())
      cost = std::min(cost, bits(digits) + 6 + std::log2(1 + places + extra));
  }
  return sign + cost;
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

Real round_to_places(const Real& x, int places) {
  const Real unit = pow(Real(10), -places);
  return (floor((x / unit + Real::ratio(1, 2)).midpoint()) * unit).midpoint();
}

int decade(const Real& x) {
  const double size = std::abs(x.to_double());
  if (std::isnormal(size)) return static_cast<int>(std::floor(std::log10(size)));
  return static_cast<int>((bits(abs(x.numerator())) - bits(x.denominator())) / bits_per_digit);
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
