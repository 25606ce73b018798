// The field operations and the order of Real.
#include <fmt/core.h>

#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck {
namespace {

using detail::AsEnclosure;
using detail::AsRational;
using detail::make_enclosure;
using detail::make_rational;
using detail::RealAccess;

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
  charge_work(30);
  return Real::ratio(numerator, denominator);
}

Real combine(const Real& a, const Real& b, void (*exact)(mpq_ptr, mpq_srcptr, mpq_srcptr),
             int (*enclosed)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr)) {
  detail::WorkLimit::enforce();
  if (a.is_exact() && b.is_exact()) {
    const AsRational x(a);
    const AsRational y(b);
    if (std::max(x.bits(), y.bits()) <= detail::largest_exact_bits()) {
      const auto limbs = static_cast<std::uint64_t>(x.bits() + y.bits()) / 128;
      const auto shorter = static_cast<std::uint64_t>(std::min(x.bits(), y.bits())) / 64;
      charge_work(200 + 20 * limbs + shorter * (350 + 2 * limbs));
      return make_rational([&](mpq_ptr out) { exact(out, x.get(), y.get()); });
    }
  }
  detail::charge_enclosure(130, 1);
  return make_enclosure(
      [&](mpfi_ptr out) { enclosed(out, AsEnclosure(a).get(), AsEnclosure(b).get()); });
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
  if (b.is_exact()) return mpfr_cmp_q(AsEnclosure(a).high(), AsRational(b).get());
  if (a.is_exact()) return -mpfr_cmp_q(AsEnclosure(b).low(), AsRational(a).get());
  return mpfr_cmp(AsEnclosure(a).high(), AsEnclosure(b).low());
}

[[noreturn]] void cannot_order(const Real& a, const Real& b) {
  throw Undecided(
      fmt::format("cannot order {} and {} at {} digits", a.str(), b.str(), Precision::digits()));
}

Real end_by_end(const Real& a, const Real& b,
                int (*pick)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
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
  return make_enclosure([&](mpfi_ptr out) { mpfi_neg(out, AsEnclosure(x).get()); });
}

Real operator+(const Real& a, const Real& b) {
  if (a.is_infinite() && b.is_infinite() && Parts(a).p != Parts(b).p) {
    throw Undefined("inf - inf has no value");
  }
  if (a.is_infinite() || is_exactly(b, 0)) return a;
  if (b.is_infinite() || is_exactly(a, 0)) return b;
  if (!both_tiny(a, b)) return combine(a, b, mpq_add, mpfi_add);
  return tiny_result(Parts(a).p * Parts(b).q + Parts(b).p * Parts(a).q, Parts(a).q * Parts(b).q);
}

Real operator-(const Real& a, const Real& b) {
  if (RealAccess::is_small(b) || a.is_infinite()) return a + -b;
  return combine(a, b, mpq_sub, mpfi_sub);
}

Real operator*(const Real& a, const Real& b) {
  if (is_exactly(a, 0) || is_exactly(b, 1)) return a;
  if (is_exactly(b, 0) || is_exactly(a, 1)) return b;
  if (a.is_infinite() || b.is_infinite()) {
    // An enclosure is never exactly zero, and `==` throws if it might be.
    if (a == 0 || b == 0) return {};
    return (a > 0) == (b > 0) ? Real::infinity() : -Real::infinity();
  }
  if (!both_tiny(a, b)) return combine(a, b, mpq_mul, mpfi_mul);
  return tiny_result(Parts(a).p * Parts(b).p, Parts(a).q * Parts(b).q);
}

Real operator/(const Real& a, const Real& b) {
  if (b == 0) throw Undefined("division by zero");
  if (a.is_infinite() && b.is_infinite()) throw Undefined("inf / inf has no value");
  if (b.is_infinite()) return {};
  if (a.is_infinite()) return b > 0 ? a : -a;
  if (is_exactly(a, 0) || is_exactly(b, 1)) return a;
  if (!both_tiny(a, b)) return combine(a, b, mpq_div, mpfi_div);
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
  const AsRational q(x);
  return make_rational(
      [&](mpq_ptr out) { mpz_fdiv_q(mpq_numref(out), mpq_numref(q.get()), mpq_denref(q.get())); });
}

Real ceil(const Real& x) { return -floor(-x); }

Real square(const Real& x) {
  const Real size = abs(x);
  return size * size;
}

}  // namespace lemmacheck
