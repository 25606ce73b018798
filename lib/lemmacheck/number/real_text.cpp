// Reading and writing Real.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ostream>

#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck {
namespace {

using detail::AsEnclosure;
using detail::AsRational;
using detail::largest_exponent;
using detail::make_rational;

/// A fraction is the plainer form, so a decimal must save this many characters.
constexpr std::size_t least_saving = 20;
constexpr std::size_t longest_brief = 40;

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; });
}

/// Removes a leading sign, and says whether it was a minus.
bool take_minus(std::string_view& text) {
  for (const std::string_view sign : {"-", "−", "+"}) {
    if (text.starts_with(sign)) {
      text.remove_prefix(sign.size());
      return sign != "+";
    }
  }
  return false;
}

std::optional<Real> unsigned_decimal(std::string_view text) {
  long exponent = 0;
  if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
    std::string_view digits = text.substr(mark + 1);
    const bool negative = take_minus(digits);
    if (!all_digits(digits)) return std::nullopt;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    if (read.ec != std::errc() || exponent > largest_exponent) {
      throw InputError(
          fmt::format("the exponent of '{:.60}' is past the limit of {}", text, largest_exponent));
    }
    if (negative) exponent = -exponent;
    text = text.substr(0, mark);
  }
  std::string digits(text);
  if (const auto point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  if (!all_digits(digits)) return std::nullopt;
  charge_work(500 + 10 * (digits.size() + std::abs(exponent)));
  return make_rational([&](mpq_ptr q) {
    mpz_set_str(mpq_numref(q), digits.c_str(), 10);
    mpz_ui_pow_ui(mpq_denref(q), 10, std::abs(exponent));
    if (exponent > 0) {
      mpz_mul(mpq_numref(q), mpq_numref(q), mpq_denref(q));
      mpz_set_ui(mpq_denref(q), 1);
    }
    mpq_canonicalize(q);
  });
}

std::optional<Real> unsigned_number(std::string_view text) {
  if (text == "inf") return Real::infinity();
  const auto slash = text.find('/');
  if (slash == std::string_view::npos) return unsigned_decimal(text);
  const auto top = unsigned_decimal(text.substr(0, slash));
  const auto bottom = unsigned_decimal(text.substr(slash + 1));
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return make_rational(
      [&](mpq_ptr q) { mpq_div(q, AsRational(*top).get(), AsRational(*bottom).get()); });
}

std::string rounded(mpfr_srcptr x, int digits, mpfr_rnd_t direction) {
  if (mpfr_zero_p(x)) return "0";
  std::string text(static_cast<std::size_t>(digits) + 40, '\0');
  text.resize(mpfr_snprintf(text.data(), text.size(), "%.*R*g", digits, direction, x));
  return text;
}

std::string bounds(const Real& enclosure, int digits) {
  const AsEnclosure x(enclosure);
  return fmt::format("[{}, {}]", rounded(x.low(), digits, MPFR_RNDD),
                     rounded(x.high(), digits, MPFR_RNDU));
}

/// As "0.015" or "-1.5e-400", unless `parse` would refuse the exponent.
std::optional<std::string> decimal_form(const Real& x) {
  const std::optional<detail::Decimal> decimal = detail::as_decimal(x);
  if (!decimal) return std::nullopt;
  std::string digits = abs(decimal->significand).str();
  const long exponent = decimal->exponent + std::ssize(digits) - 1;
  if (std::abs(exponent) > largest_exponent) return std::nullopt;
  const char* sign = x < 0 ? "-" : "";
  if (exponent < 0 && exponent > -6)
    return fmt::format("{}0.{}{}", sign, std::string(-exponent - 1, '0'), digits);
  if (digits.size() > 1) digits.insert(digits.begin() + 1, '.');
  return fmt::format("{}{}{}", sign, digits, exponent == 0 ? "" : fmt::format("e{}", exponent));
}

}  // namespace

Real Real::parse(std::string_view text) {
  std::string_view rest = text;
  const bool negative = take_minus(rest);
  const auto size = unsigned_number(rest);
  if (!size) {
    throw InputError(fmt::format(
        "'{:.60}' is not a number; write a decimal or a fraction, as 0.6 or 3/5", text));
  }
  return negative ? -*size : *size;
}

std::string Real::str() const {
  if (is_infinite()) return numerator_ > 0 ? "inf" : "-inf";
  if (!is_exact()) return bounds(*this, 20);
  const AsRational q(*this);
  charge_work(100 + 6 * q.bits());
  std::string text(static_cast<std::size_t>(q.bits()) + 8, '\0');
  return mpq_get_str(text.data(), 10, q.get());
}

std::string Real::compact() const {
  std::string fraction = str();
  if (!is_exact() || fraction.size() <= least_saving) return fraction;
  const std::optional<std::string> other = decimal_form(*this);
  return other && other->size() + least_saving <= fraction.size() ? *other : fraction;
}

std::string Real::brief(int digits) const {
  if (is_exact()) {
    std::string text = compact();
    return text.size() <= longest_brief ? text : decimal(digits);
  }
  const AsEnclosure x(*this);
  detail::Enclosure scratch;
  mpfr_ptr relative_width = &scratch.get()->left;
  mpfi_diam_rel(relative_width, x.get());
  const bool settled = mpfi_has_zero(x.get()) == 0 && mpfi_bounded_p(x.get()) != 0 &&
                       mpfr_get_d(relative_width, MPFR_RNDU) < std::pow(10.0, -digits);
  return settled ? decimal(digits) : bounds(*this, digits);
}

std::string Real::decimal(int digits) const {
  if (is_infinite()) return str();
  const Precision enough(digits + 10);
  detail::Enclosure scratch;
  mpfi_mid(&scratch.get()->left, AsEnclosure(*this).get());
  return rounded(&scratch.get()->left, digits, MPFR_RNDN);
}

std::ostream& operator<<(std::ostream& out, const Real& x) { return out << x.str(); }

}  // namespace lemmacheck
