// The field operations and the order of Real.
#include <fmt/core.h>

#include <lemmacheck/number/detail/divisors.hpp>
#include <lemmacheck/number/detail/expression.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck {
namespace {

using detail::AsEnclosure;
using detail::AsRational;
using detail::certainly_nonzero;
using detail::make_enclosure;
using detail::make_rational;
using detail::nonzero_if;
using detail::RealAccess;
using detail::remembered;

bool is_exactly(const Real& x, std::int64_t n) {
  return RealAccess::is_small(x) && RealAccess::denominator(x) == 1 &&
         RealAccess::numerator(x) == n;
}

/// Whether products of the parts of `a` and `b`, and their sums, fit in 64 bits.
bool both_tiny(const Real& a, const Real& b) {
  const auto tiny = [](const Real& x) {
    return RealAccess::is_small(x) &&
           (std::abs(RealAccess::numerator(x)) | RealAccess::denominator(x)) < (1L << 31);
  };
  return tiny(a) && tiny(b);
}

struct Parts {
  explicit Parts(const Real& x) : p(RealAccess::numerator(x)), q(RealAccess::denominator(x)) {}
  std::int64_t p;
  std::int64_t q;
};

Real tiny_result(std::int64_t numerator, std::int64_t denominator) {
  detail::WorkLimit::enforce();
  charge_work(30);
  return Real::ratio(numerator, denominator);
}

struct Operation {
  void (*exact)(mpq_ptr, mpq_srcptr, mpq_srcptr);
  int (*enclosed)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr);
  detail::FormulaRule formula;
  bool (*is_nonzero)(const Real&, const Real&);
  bool quadratic;  ///< Its cost, in the precision.
};

bool lie_apart(const Real& a, const Real& b) {
  return certainly_less(a, b) || certainly_less(b, a);
}

bool are_nonzero(const Real& a, const Real& b) {
  return certainly_nonzero(a) && certainly_nonzero(b);
}

constexpr Operation addition{mpq_add, mpfi_add, detail::formula_of_sum,
                             [](const Real& a, const Real& b) { return lie_apart(a, -b); }, false};
constexpr Operation subtraction{mpq_sub, mpfi_sub, detail::formula_of_difference, lie_apart, false};
constexpr Operation multiplication{mpq_mul, mpfi_mul, detail::formula_of_product, are_nonzero,
                                   true};
constexpr Operation division{mpq_div, mpfi_div, detail::formula_of_quotient, are_nonzero, true};

Real combine(const Real& a, const Real& b, const Operation& operation) {
  detail::WorkLimit::enforce();
  if (a.is_exact() && b.is_exact()) {
    const AsRational x(a);
    const AsRational y(b);
    if (std::max(x.bits(), y.bits()) <= detail::largest_exact_bits()) {
      const auto limbs = static_cast<std::uint64_t>(x.bits() + y.bits()) / 128;
      const auto shorter = static_cast<std::uint64_t>(std::min(x.bits(), y.bits())) / 64;
      charge_work(200 + 20 * limbs + shorter * (350 + 2 * limbs));
      return make_rational([&](mpq_ptr out) { operation.exact(out, x.get(), y.get()); });
    }
  }
  detail::charge_enclosure(130 + Precision::bits() / 16, operation.quadratic ? 1 : 0);
  Real value = make_enclosure(
      [&](mpfi_ptr out) { operation.enclosed(out, AsEnclosure(a).get(), AsEnclosure(b).get()); });
  value = nonzero_if(std::move(value), [&] { return operation.is_nonzero(a, b); });
  return remembered(std::move(value), operation.formula, a, b);
}

/// `top_against_bottom`, where there is an enclosure and no infinity.
int enclosed_top_against_bottom(const Real& a, const Real& b) {
  const int sign = b.is_exact()   ? mpfr_cmp_q(AsEnclosure(a).high(), AsRational(b).get())
                   : a.is_exact() ? -mpfr_cmp_q(AsEnclosure(b).low(), AsRational(a).get())
                                  : mpfr_cmp(AsEnclosure(a).high(), AsEnclosure(b).low());
  if (sign < 0) return sign;
  const bool meet_at_open_end =
      sign == 0 && ((detail::has_underflowed(a) && mpfr_zero_p(AsEnclosure(a).high())) ||
                    (detail::has_underflowed(b) && mpfr_zero_p(AsEnclosure(b).low())));
  if (meet_at_open_end) return -1;
  return detail::have_same_expression(a, b) ? 0 : detail::order_by_formulas(a, b).value_or(sign);
}

/// The sign of (the top of a) - (the bottom of b).
int top_against_bottom(const Real& a, const Real& b) {
  if (a.is_infinite() || b.is_infinite()) {
    const auto rank = [](const Real& x) { return x.is_infinite() ? Parts(x).p : 0; };
    return static_cast<int>(rank(a) - rank(b));
  }
  if (both_tiny(a, b)) {
    const std::int64_t difference = Parts(a).p * Parts(b).q - Parts(b).p * Parts(a).q;
    return static_cast<int>(difference > 0) - static_cast<int>(difference < 0);
  }
  if (a.is_exact() && b.is_exact()) return mpq_cmp(AsRational(a).get(), AsRational(b).get());
  return enclosed_top_against_bottom(a, b);
}

[[noreturn]] void cannot_order(const Real& a, const Real& b) {
  const std::string message =
      fmt::format("cannot order {} and {} at {} digits", a.brief(), b.brief(), Precision::digits());
  const auto is_wide = [](const Real& x) {
    return x.width().to_double() > 1e-20 * (1 + std::abs(x.to_double()));
  };
  if (is_wide(a) || is_wide(b)) throw detail::TooWide(message);
  throw Undecided(message);
}

Real end_by_end(const Real& a, const Real& b,
                int (*pick)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  detail::charge_enclosure(250, 0);
  const AsEnclosure x(a);
  const AsEnclosure y(b);
  return make_enclosure([&](mpfi_ptr out) {
    detail::Enclosure ends;
    pick(&ends.get()->left, x.low(), y.low(), MPFR_RNDD);
    pick(&ends.get()->right, x.high(), y.high(), MPFR_RNDU);
    mpfi_interv_fr(out, &ends.get()->left, &ends.get()->right);
  });
}

}  // namespace

Real operator-(const Real& x) {
  if (RealAccess::is_small(x)) return RealAccess::small(-Parts(x).p, Parts(x).q);
  charge_work(100);
  if (x.is_exact()) return make_rational([&](mpq_ptr out) { mpq_neg(out, AsRational(x).get()); });
  const Real value = make_enclosure([&](mpfi_ptr out) { mpfi_neg(out, AsEnclosure(x).get()); });
  return remembered(nonzero_if(value, [&] { return detail::has_underflowed(x); }),
                    detail::formula_of_difference, 0, x);
}

Real operator+(const Real& a, const Real& b) {
  if (a.is_infinite() && b.is_infinite() && Parts(a).p != Parts(b).p) {
    throw Undefined("inf - inf has no value");
  }
  if (a.is_infinite() || is_exactly(b, 0)) return a;
  if (b.is_infinite() || is_exactly(a, 0)) return b;
  if (!both_tiny(a, b)) return combine(a, b, addition);
  return tiny_result(Parts(a).p * Parts(b).q + Parts(b).p * Parts(a).q, Parts(a).q * Parts(b).q);
}

Real operator-(const Real& a, const Real& b) {
  if (RealAccess::is_small(b) || a.is_infinite()) return a + -b;
  return combine(a, b, subtraction);
}

Real operator*(const Real& a, const Real& b) {
  if (is_exactly(a, 0) || is_exactly(b, 1)) return a;
  if (is_exactly(b, 0) || is_exactly(a, 1)) return b;
  if (a.is_infinite() || b.is_infinite()) {
    // An enclosure is never exactly zero, and `==` throws if it might be.
    if (a == 0 || b == 0) return {};
    return (a > 0) == (b > 0) ? Real::infinity() : -Real::infinity();
  }
  if (!both_tiny(a, b)) return combine(a, b, multiplication);
  return tiny_result(Parts(a).p * Parts(b).p, Parts(a).q * Parts(b).q);
}

Real operator/(const Real& a, const Real& b) {
  detail::DivisorWatch::note(b);
  if (b == 0) throw Undefined("division by zero");
  if (a.is_infinite() && b.is_infinite()) throw Undefined("inf / inf has no value");
  if (b.is_infinite()) return {};
  if (a.is_infinite()) return b > 0 ? a : -a;
  if (is_exactly(a, 0) || is_exactly(b, 1)) return a;
  if (!both_tiny(a, b)) return combine(a, b, division);
  return tiny_result(Parts(a).p * Parts(b).q, Parts(a).q * Parts(b).p);
}

Real& Real::operator+=(const Real& other) { return *this = *this + other; }
Real& Real::operator-=(const Real& other) { return *this = *this - other; }
Real& Real::operator*=(const Real& other) { return *this = *this * other; }
Real& Real::operator/=(const Real& other) { return *this = *this / other; }

bool certainly_less(const Real& a, const Real& b) { return top_against_bottom(a, b) < 0; }

bool certainly_less_equal(const Real& a, const Real& b) { return top_against_bottom(a, b) <= 0; }

bool certainly_equal(const Real& a, const Real& b) {
  return certainly_less_equal(a, b) && certainly_less_equal(b, a);
}

bool operator==(const Real& a, const Real& b) {
  if (certainly_less(a, b) || certainly_less(b, a)) return false;
  if (certainly_equal(a, b)) return true;
  cannot_order(a, b);
}

bool operator<(const Real& a, const Real& b) {
  if (certainly_less(a, b)) return true;
  if (certainly_less_equal(b, a)) return false;
  cannot_order(a, b);
}

bool operator<=(const Real& a, const Real& b) { return !(b < a); }
bool operator>(const Real& a, const Real& b) { return b < a; }
bool operator>=(const Real& a, const Real& b) { return !(a < b); }

Real abs(const Real& x) {
  if (certainly_less_equal(0, x)) return x;
  if (certainly_less_equal(x, 0)) return -x;
  return make_enclosure([&](mpfi_ptr out) { mpfi_abs(out, AsEnclosure(x).get()); });
}

Real min(const Real& a, const Real& b) {
  if (certainly_less_equal(a, b)) return a;
  return certainly_less_equal(b, a) ? b : end_by_end(a, b, mpfr_min);
}

Real max(const Real& a, const Real& b) {
  if (certainly_less_equal(b, a)) return a;
  return certainly_less_equal(a, b) ? b : end_by_end(a, b, mpfr_max);
}

Real floor(const Real& x) {
  if (x.is_infinite()) return x;
  if (!x.is_exact()) return Real::hull(floor(x.lower()), floor(x.upper()));
  if (x.is_integer()) return x;
  const AsRational q(x);
  charge_work(120 + q.bits() / 8);
  return make_rational(
      [&](mpq_ptr out) { mpz_fdiv_q(mpq_numref(out), mpq_numref(q.get()), mpq_denref(q.get())); });
}

Real ceil(const Real& x) { return -floor(-x); }

Real square(const Real& x) {
  const Real size = abs(x);
  return size * size;
}

}  // namespace lemmacheck
