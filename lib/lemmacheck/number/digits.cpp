#include <lemmacheck/number/detail/digits.hpp>

#include <cmath>

#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck::detail {
namespace {

double log10_of(mpz_srcptr n) {
  long exponent = 0;
  const double fraction = std::abs(mpz_get_d_2exp(&exponent, n));
  return std::log10(fraction) + static_cast<double>(exponent) * std::log10(2.0);
}

/// Divides `n` by `factor` as often as it can, and says how often.
long remove(mpz_ptr n, int factor) {
  return static_cast<long>(mpz_remove(n, n, mpq_numref(AsRational(factor).get())));
}

}  // namespace

Real power_of_ten(long exponent) {
  charge_work(150 + 5 * std::abs(exponent));
  return make_rational([&](mpq_ptr q) {
    mpz_ui_pow_ui(mpq_numref(q), 10, std::abs(exponent));
    if (exponent < 0) mpq_inv(q, q);
  });
}

long decade(const Real& x) {
  const AsRational q(x);
  const double estimate = log10_of(mpq_numref(q.get())) - log10_of(mpq_denref(q.get()));
  const long nearest = std::lround(estimate);
  if (std::abs(estimate - static_cast<double>(nearest)) > 1e-6)
    return std::lround(std::floor(estimate));
  return abs(x) < power_of_ten(nearest) ? nearest - 1 : nearest;
}

long bit_length(const Real& x) { return x.is_infinite() ? 1 : AsRational(x).bits(); }

std::optional<Decimal> as_decimal(const Real& x) {
  const AsRational q(x);
  charge_work(300 + 8 * q.bits());
  long exponent = 0;
  bool ends = true;
  const Real significand = make_rational([&](mpq_ptr out) {
    mpq_set(out, q.get());
    mpz_ptr top = mpq_numref(out);
    mpz_ptr bottom = mpq_denref(out);
    const long twos = remove(bottom, 2);
    const long fives = remove(bottom, 5);
    ends = mpz_cmp_ui(bottom, 1) == 0;
    if (!ends) return;
    mpz_ui_pow_ui(bottom, twos > fives ? 5 : 2, std::abs(twos - fives));
    mpz_mul(top, top, bottom);
    mpz_set_ui(bottom, 1);
    exponent = remove(top, 10) - std::max(twos, fives);
  });
  return ends ? std::optional(Decimal{significand, exponent}) : std::nullopt;
}

void mix_into(std::size_t& hash, const Real& x) {
  const auto mix = [&](std::size_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  };
  mix(static_cast<std::size_t>(RealAccess::numerator(x)));
  mix(static_cast<std::size_t>(RealAccess::denominator(x)));
  const auto* big = RealAccess::stored<BigRational>(x);
  if (big == nullptr) return;
  for (mpz_srcptr part : {mpq_numref(big->data()), mpq_denref(big->data())}) {
    mix(static_cast<std::size_t>(mpz_sgn(part)));
    for (std::size_t i = 0; i < mpz_size(part); ++i)
      mix(mpz_getlimbn(part, static_cast<mp_size_t>(i)));
  }
}

}  // namespace lemmacheck::detail
