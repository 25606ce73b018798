// Roots, powers, exponentials and logarithms of Real.
#include <lemmacheck/number/detail/divisors.hpp>
#include <lemmacheck/number/detail/formula.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck {
namespace {

using detail::AsEnclosure;
using detail::AsRational;
using detail::make_enclosure;
using detail::make_rational;
using detail::nonzero_if;
using detail::remembered;

Real transcendental(const Real& x, int (*function)(mpfi_ptr, mpfi_srcptr)) {
  detail::WorkLimit::enforce();
  detail::charge_enclosure(3000, 35);
  return make_enclosure([&](mpfi_ptr out) { function(out, AsEnclosure(x).get()); });
}

/// `value`, of a function that vanishes only where its argument `x` does.
Real nonzero_like(Real value, const Real& x) {
  return nonzero_if(std::move(value), [&] { return detail::certainly_nonzero(x); });
}

void refuse_root_of_tie(const Real& x) {
  if (certainly_less_equal(0, x) || certainly_less(x, 0)) return;
  if (certainly_less(x.width(), pow(Real(10), -Precision::digits() / 10))) {
    throw detail::RootOfTie("a root is taken of " + x.str() + ", which cannot be told from 0");
  }
}

/// The root of a nonnegative `x`, if both are known rationals.
std::optional<Real> exact_root(const Real& x, unsigned long degree) {
  if (!x.is_exact()) return std::nullopt;
  const AsRational q(x);
  charge_work(150 + q.bits());
  bool exact = false;
  const Real root = make_rational([&](mpq_ptr out) {
    exact = mpz_root(mpq_denref(out), mpq_denref(q.get()), degree) != 0 &&
            mpz_root(mpq_numref(out), mpq_numref(q.get()), degree) != 0;
  });
  return exact ? std::optional(root) : std::nullopt;
}

Real natural_power(const Real& base, const Real& exponent) {
  const AsRational n(exponent);
  mpz_srcptr power = mpq_numref(n.get());
  if (exponent == 1) return base;
  if (base.is_exact() && mpz_cmp_si(power, detail::largest_exact_bits()) <= 0) {
    const AsRational q(base);
    const long bits = q.bits() * mpz_get_si(power);
    if (bits <= detail::largest_exact_bits()) {
      charge_work(200 + static_cast<std::uint64_t>(bits) / 4);
      return make_rational([&](mpq_ptr out) {
        mpz_pow_ui(mpq_numref(out), mpq_numref(q.get()), mpz_get_ui(power));
        mpz_pow_ui(mpq_denref(out), mpq_denref(q.get()), mpz_get_ui(power));
      });
    }
  }
  // An odd power increases everywhere, and an even one with the absolute value.
  const Real increasing = mpz_even_p(power) ? abs(base) : base;
  if (certainly_equal(abs(increasing), 1)) return increasing;
  const AsEnclosure x(increasing);
  const std::uint64_t steps = mpz_sizeinbase(power, 2);
  detail::charge_enclosure(200 + 100 * steps, 2 * steps);
  detail::WorkLimit::enforce();
  const Real value = make_enclosure([&](mpfi_ptr out) {
    detail::Enclosure ends;
    mpfr_pow_z(&ends.get()->left, x.low(), power, MPFR_RNDD);
    mpfr_pow_z(&ends.get()->right, x.high(), power, MPFR_RNDU);
    mpfi_interv_fr(out, &ends.get()->left, &ends.get()->right);
  });
  return nonzero_like(value, base);
}

Real integer_power(const Real& base, const Real& exponent) {
  if (exponent < 0) return integer_power(1 / base, -exponent);
  if (base.is_infinite()) return natural_power(base > 0 ? 1 : -1, exponent) * abs(base);
  return natural_power(base, exponent);
}

Real power(const Real& base, const Real& exponent) {
  if (certainly_equal(exponent, 0) || certainly_equal(base, 1)) return 1;
  if (exponent.is_integer()) return integer_power(base, exponent);
  if (certainly_less(0, exponent)) refuse_root_of_tie(base);
  if (base < 0) {
    if (!exponent.is_exact() && ceil(exponent.lower()) <= exponent.upper()) {
      throw Undecided("a negative base has an exponent that may not be an integer");
    }
    throw Undefined("the negative number " + base.decimal(6) + " has no fractional power");
  }
  if (certainly_equal(base, 0)) {
    if (exponent < 0) throw Undefined("division by zero");
    return exponent == 0 ? 1 : 0;
  }
  if (certainly_less(exponent, 0)) detail::DivisorWatch::note(base);
  if (base.is_infinite() || exponent.is_infinite()) return exp(exponent * log(base));
  if (exponent.is_exact() && exponent.denominator() <= 64) {
    const auto degree = static_cast<unsigned long>(exponent.denominator().to_integer());
    if (degree == 2) return integer_power(sqrt(base), exponent.numerator());
    if (const auto root = exact_root(base, degree)) {
      return integer_power(*root, exponent.numerator());
    }
  }
  if (!certainly_less(0, base) && certainly_less(0, exponent)) {
    return Real::hull(0, pow(base.upper(), exponent));
  }
  return exp(exponent * log(base));
}

}  // namespace

Real sqrt(const Real& x) {
  refuse_root_of_tie(x);
  if (x < 0) throw Undefined("square root of the negative number " + x.decimal(6));
  if (x.is_infinite()) return x;
  if (const auto root = exact_root(x, 2)) return *root;
  detail::charge_enclosure(400, 3);
  const Real value = make_enclosure([&](mpfi_ptr out) { mpfi_sqrt(out, AsEnclosure(x).get()); });
  return remembered(nonzero_like(value, x), detail::formula_of_power, x, Real::ratio(1, 2));
}

Real exp(const Real& x) {
  if (x.is_infinite()) return max(x, 0);
  if (certainly_equal(x, 0)) return 1;
  const Real value = nonzero_if(transcendental(x, mpfi_exp), [] { return true; });
  return remembered(value, detail::formula_of_exp, x);
}

Real expm1(const Real& x) {
  return x.is_infinite() ? max(x, -1) : nonzero_like(transcendental(x, mpfi_expm1), x);
}

Real log(const Real& x) {
  if (x < 0) throw Undefined("logarithm of the negative number " + x.decimal(6));
  if (x == 0) return -Real::infinity();
  return x.is_infinite() ? x : remembered(transcendental(x, mpfi_log), detail::formula_of_log, x);
}

Real log1p(const Real& x) {
  if (x.is_infinite() || !certainly_less(Real::ratio(-1, 2), x)) return log(1 + x);
  return nonzero_like(transcendental(x, mpfi_log1p), x);
}

Real pow(const Real& base, const Real& exponent) {
  return remembered(power(base, exponent), detail::formula_of_power, base, exponent);
}

}  // namespace lemmacheck
