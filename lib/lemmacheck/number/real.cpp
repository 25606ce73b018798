// How a Real is made, stored and taken apart.
#include <lemmacheck/number/real.hpp>

#include <cmath>
#include <limits>
#include <numeric>

#include <lemmacheck/number/detail/formula.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck {
namespace detail {

Enclosure::Enclosure() {
  // MPFR's default exponents end near exp(7e8), which a horizon of 1e9 passes.
  [[maybe_unused]] thread_local const bool widened =
      mpfr_set_emin(mpfr_get_emin_min()) == 0 && mpfr_set_emax(mpfr_get_emax_max()) == 0;
  mpfi_init2(value_, Precision::bits());
}

AsRational::AsRational(const Real& x) : view_(small_) {
  if (const auto* big = RealAccess::stored<BigRational>(x)) {
    view_ = big->data();
    return;
  }
  const std::int64_t numerator = RealAccess::numerator(x);
  numerator_ = static_cast<mp_limb_t>(std::abs(numerator));
  denominator_ = static_cast<mp_limb_t>(RealAccess::denominator(x));
  mpz_roinit_n(mpq_numref(small_), &numerator_, numerator < 0 ? -1 : 1);
  mpz_roinit_n(mpq_denref(small_), &denominator_, 1);
}

long AsRational::bits() const {
  return static_cast<long>(
      std::max(mpz_sizeinbase(mpq_numref(view_), 2), mpz_sizeinbase(mpq_denref(view_), 2)));
}

AsEnclosure::AsEnclosure(const Real& x) {
  if (const auto* stored = RealAccess::stored<Enclosure>(x)) {
    view_ = stored->get();
    return;
  }
  charge_enclosure(150, 1);
  converted_.emplace();
  if (RealAccess::is_small(x) && RealAccess::denominator(x) == 1) {
    mpfi_set_si(converted_->get(), RealAccess::numerator(x));
  } else {
    mpfi_set_q(converted_->get(), AsRational(x).get());
  }
  view_ = converted_->get();
}

Real finish_rational(std::shared_ptr<RealStorage> storage) {
  mpq_srcptr q = std::get<BigRational>(storage->value).data();
  if (mpz_sizeinbase(mpq_numref(q), 2) <= 63 && mpz_sizeinbase(mpq_denref(q), 2) <= 63) {
    return RealAccess::small(mpz_get_si(mpq_numref(q)), mpz_get_si(mpq_denref(q)));
  }
  return RealAccess::from(std::move(storage));
}

Real finish_enclosure(std::shared_ptr<RealStorage> storage) {
  mpfi_srcptr x = std::get<Enclosure>(storage->value).get();
  if (mpfi_nan_p(x) != 0) throw Undecided("an enclosure left the range of the arithmetic");
  if (mpfi_is_zero(x) != 0) return {};
  return RealAccess::from(std::move(storage));
}

bool ends_at_zero(const Real& x) {
  const auto* stored = RealAccess::stored<Enclosure>(x);
  return stored != nullptr &&
         (mpfr_zero_p(&stored->get()->left) || mpfr_zero_p(&stored->get()->right));
}

bool certainly_nonzero(const Real& x) { return certainly_less(0, x) || certainly_less(x, 0); }

bool has_underflowed(const Real& x) { return !x.is_exact() && RealAccess::storage(x)->nonzero; }

}  // namespace detail

namespace {

using detail::AsEnclosure;
using detail::AsRational;
using detail::make_enclosure;
using detail::make_rational;
using detail::RealAccess;

constexpr long widest_exponent = 65536;

Real signed_power_of_two(int sign, long exponent) {
  return make_rational([&](mpq_ptr q) {
    mpq_set_si(q, sign, 1);
    (exponent < 0 ? mpq_div_2exp : mpq_mul_2exp)(q, q, std::abs(exponent));
  });
}

/// `end` as a rational. One too extreme to write out moves up (+1) or down (-1) until it is not.
Real exact_end(mpfr_srcptr end, int direction) {
  const int sign = mpfr_sgn(end);
  if (sign == 0) return {};
  if (mpfr_inf_p(end)) return RealAccess::small(sign, 0);
  if (mpfr_get_exp(end) > widest_exponent) {
    return sign == direction ? RealAccess::small(sign, 0)
                             : signed_power_of_two(sign, widest_exponent);
  }
  if (mpfr_get_exp(end) < -widest_exponent) {
    return sign == direction ? signed_power_of_two(sign, -widest_exponent) : Real();
  }
  charge_work(200 + std::abs(mpfr_get_exp(end)) / 64);
  return make_rational([&](mpq_ptr q) { mpfr_get_q(q, end); });
}

void require_rational(const Real& x) {
  if (!x.is_exact() || x.is_infinite()) throw Undecided(x.str() + " is not a known rational");
}

}  // namespace

Real::Real() noexcept = default;
Real::Real(const Real&) noexcept = default;
Real::Real(Real&&) noexcept = default;
Real& Real::operator=(const Real&) noexcept = default;
Real& Real::operator=(Real&&) noexcept = default;
Real::~Real() = default;

Real Real::ratio(std::int64_t numerator, std::int64_t denominator) {
  if (denominator == 0) throw Undefined("division by zero");
  // The lowest integer has no negative, so it is never stored small.
  constexpr auto lowest = std::numeric_limits<std::int64_t>::min();
  if (numerator == lowest || denominator == lowest) {
    return make_rational([&](mpq_ptr q) {
      mpz_set_si(mpq_numref(q), numerator);
      mpz_set_si(mpq_denref(q), denominator);
      mpq_canonicalize(q);
    });
  }
  if (denominator == 1) return RealAccess::small(numerator, 1);
  const std::int64_t divisor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
  return RealAccess::small(numerator / divisor, denominator / divisor);
}

Real Real::exactly(double x) {
  if (std::isnan(x)) throw Undefined("NaN is not a number");
  if (std::isinf(x)) return RealAccess::small(x > 0 ? 1 : -1, 0);
  return make_rational([&](mpq_ptr q) { mpq_set_d(q, x); });
}

Real Real::infinity() { return RealAccess::small(1, 0); }

Real Real::pi() {
  return detail::remembered(make_enclosure([](mpfi_ptr out) { mpfi_const_pi(out); }),
                            detail::formula_of_pi);
}

Real Real::hull(const Real& a, const Real& b) {
  if (certainly_equal(a, b)) return a;
  const auto cover = [](mpfi_ptr out, const Real& x) {
    if (x.is_infinite()) {
      mpfr_set_inf(x.numerator_ > 0 ? &out->right : &out->left, static_cast<int>(x.numerator_));
    } else {
      mpfi_put(out, AsEnclosure(x).get());
    }
  };
  const Real& finite = a.is_infinite() ? b : a;
  return make_enclosure([&](mpfi_ptr out) {
    mpfi_set(out, AsEnclosure(finite.is_infinite() ? Real() : finite).get());
    cover(out, a);
    cover(out, b);
  });
}

bool Real::is_exact() const { return RealAccess::stored<detail::Enclosure>(*this) == nullptr; }

bool Real::is_infinite() const { return !storage_ && denominator_ == 0; }

bool Real::is_integer() const {
  if (!storage_) return denominator_ == 1;
  return is_exact() && mpz_cmp_ui(mpq_denref(AsRational(*this).get()), 1) == 0;
}

Real Real::lower() const { return is_exact() ? *this : exact_end(AsEnclosure(*this).low(), -1); }

Real Real::upper() const { return is_exact() ? *this : exact_end(AsEnclosure(*this).high(), 1); }

Real Real::midpoint() const {
  if (is_exact()) return *this;
  detail::Enclosure scratch;
  mpfr_ptr middle = &scratch.get()->left;
  mpfi_mid(middle, AsEnclosure(*this).get());
  return mpfr_nan_p(middle) ? Real() : exact_end(middle, -mpfr_sgn(middle));
}

Real Real::width() const {
  if (is_exact()) return {};
  const AsEnclosure x(*this);
  detail::Enclosure scratch;
  mpfr_ptr difference = &scratch.get()->left;
  mpfr_sub(difference, x.high(), x.low(), MPFR_RNDU);
  return exact_end(difference, 1);
}

Real Real::numerator() const {
  require_rational(*this);
  return make_rational([&](mpq_ptr q) { mpq_set_z(q, mpq_numref(AsRational(*this).get())); });
}

Real Real::denominator() const {
  require_rational(*this);
  return make_rational([&](mpq_ptr q) { mpq_set_z(q, mpq_denref(AsRational(*this).get())); });
}

double Real::to_double() const {
  constexpr std::int64_t largest_exact = std::int64_t{1} << 53;
  if (!storage_ && std::abs(numerator_) <= largest_exact && denominator_ <= largest_exact) {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
  }
  return mpfi_get_d(AsEnclosure(*this).get());
}

std::int64_t Real::to_integer() const {
  if (!is_exact()) throw Undecided(str() + " is not a known integer");
  if (storage_ || denominator_ != 1) throw Undefined(decimal() + " is not a 64-bit integer");
  return numerator_;
}

}  // namespace lemmacheck
