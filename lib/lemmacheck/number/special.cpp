#include <lemmacheck/number/detail/special.hpp>

#include <lemmacheck/number/detail/real_storage.hpp>
// After MPFI, whose names FLINT's macros would replace.
#include <lemmacheck/number/detail/ball.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int largest_root_of_base = 64;

void require_whole(const Real& n, bool natural, const char* function) {
  const bool may_be_whole = n.is_integer() || (!n.is_exact() && ceil(n.lower()) <= n.upper());
  if (!may_be_whole || (natural && certainly_less(n, 0))) {
    throw Undefined(std::string(function) + " needs whole numbers from 0, not " + n.decimal(6));
  }
  if (!n.is_exact()) throw Undecided(n.str() + " is not a known integer");
}

Real log_factorial(const Real& n) { return arb_value(arb_lgamma, n + 1); }

/// Whether a product of that many factors, none above `largest`, is worth writing out.
bool is_short(const Real& factors, const Real& largest) {
  if (factors > largest_exact_bits()) return false;
  const long bits = factors.to_integer() * AsRational(largest).bits();
  charge_work(static_cast<std::uint64_t>(std::min(bits, 8 * largest_exact_bits())));
  return bits <= 8 * largest_exact_bits();
}

}  // namespace

Real factorial(const Real& n) {
  require_whole(n, true, "factorial");
  if (!is_short(n, n)) return exp(log_factorial(n));
  return make_rational([&](mpq_ptr out) { mpz_fac_ui(mpq_numref(out), n.to_integer()); });
}

Real binomial(const Real& n, const Real& k) {
  require_whole(n, true, "binom");
  require_whole(k, false, "binom");
  if (k < 0 || k > n) return 0;
  const Real fewer = min(k, n - k);
  if (!fewer.is_exact() || !is_short(fewer, n)) {
    return exp(log_factorial(n) - log_factorial(k) - log_factorial(n - k));
  }
  return make_rational([&](mpq_ptr out) {
    mpz_bin_ui(mpq_numref(out), mpq_numref(AsRational(n).get()), fewer.to_integer());
  });
}

Real logarithm_to_base(const Real& x, const Real& base) {
  if (base <= 0 || base == 1 || base.is_infinite()) {
    throw Undefined("the base of a logarithm must be positive, finite and not 1");
  }
  Real value = log(x) / log(base);
  if (value.is_exact() || !x.is_exact() || !base.is_exact()) return value;
  const Real guess = simplest_in(value);
  const bool right = guess.denominator() <= largest_root_of_base &&
                     certainly_equal(pow(x, guess.denominator()), pow(base, guess.numerator()));
  return right ? guess : value;
}

Real simplest_in(const Real& x) {
  const Real ends[] = {x.lower(), x.upper()};
  if (ends[0].is_infinite() || ends[1].is_infinite()) throw Undecided("a number is too large");
  charge_enclosure(3000, 25);
  return make_rational([&](mpq_ptr out) {
    fmpq parts[3];
    for (fmpq& part : parts) fmpq_init(&part);
    for (const int i : {0, 1}) fmpq_set_mpq(&parts[i], AsRational(ends[i]).get());
    fmpq_simplest_between(&parts[2], &parts[0], &parts[1]);
    fmpq_get_mpq(out, &parts[2]);
    for (fmpq& part : parts) fmpq_clear(&part);
  });
}

Real settled(const Real& x) {
  if (x.is_infinite()) return x;
  charge_enclosure(130, 1);
  return make_enclosure([&](mpfi_ptr out) {
    mpfi_mid(&out->left, AsEnclosure(x).get());
    mpfi_set_fr(out, &out->left);
  });
}

}  // namespace lemmacheck::detail
