#include <lemmacheck/number/detail/ball.hpp>

#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck::detail {
namespace {

/// Well within the exponents of MPFR.
constexpr slong widest_exponent = slong{1} << 50;

slong working_bits() { return Precision::bits() + 16; }

bool has_moderate_exponent(arb_srcptr x) {
  return arf_cmpabs_2exp_si(arb_midref(x), widest_exponent) < 0 &&
         mag_cmp_2exp_si(arb_radref(x), widest_exponent) < 0;
}

}  // namespace

Ball::Ball(const Real& x) : Ball() {
  if (x.is_infinite()) {
    acb_indeterminate(value_);
    return;
  }
  const AsEnclosure ends(x);
  arb_set_interval_mpfr(acb_realref(value_), ends.low(), ends.high(), working_bits());
}

Real to_real(arb_srcptr x) {
  if (arb_is_finite(x) == 0 || !has_moderate_exponent(x)) {
    throw Undecided("a special function has no bound there");
  }
  if (arb_is_int(x) != 0 && arf_cmpabs_2exp_si(arb_midref(x), 60) < 0) {
    return arf_get_si(arb_midref(x), ARF_RND_NEAR);
  }
  Ball widened;
  arb_set(acb_realref(widened.get()), x);
  arb_add_error_2exp_si(acb_realref(widened.get()), -widest_exponent);
  return make_enclosure([&](mpfi_ptr out) {
    Enclosure ends;
    arb_get_interval_mpfr(&ends.get()->left, &ends.get()->right, acb_realref(widened.get()));
    mpfi_interv_fr(out, &ends.get()->left, &ends.get()->right);
  });
}

Real arb_value(ArbFunction f, const Real& x) {
  charge_enclosure(3000, 25);
  Ball result;
  f(acb_realref(result.get()), acb_realref(Ball(x).get()), working_bits());
  return to_real(acb_realref(result.get()));
}

Real monotone_value(ArbFunction f, const Real& x) {
  const AsEnclosure ends(x);
  const auto at = [&](mpfr_srcptr end) {
    charge_enclosure(3000, 25);
    Ball point;
    Ball result;
    arf_set_mpfr(arb_midref(acb_realref(point.get())), end);
    f(acb_realref(result.get()), acb_realref(point.get()), working_bits());
    return to_real(acb_realref(result.get()));
  };
  return mpfr_equal_p(ends.low(), ends.high()) != 0 ? at(ends.low())
                                                    : Real::hull(at(ends.low()), at(ends.high()));
}

std::vector<Real> taylor_coefficients(ArbSeries f, const Real& x, int count) {
  struct Polynomial {
    Polynomial() { arb_poly_init(value); }
    Polynomial(const Polynomial&) = delete;
    ~Polynomial() { arb_poly_clear(value); }
    arb_poly_t value;
  } argument, series;
  charge_enclosure(3000 + 1000 * static_cast<std::uint64_t>(count), 25);
  arb_poly_set_coeff_arb(argument.value, 0, acb_realref(Ball(x).get()));
  arb_poly_set_coeff_si(argument.value, 1, 1);
  f(series.value, argument.value, count, working_bits());
  std::vector<Real> coefficients;
  Ball coefficient;
  for (int k = 0; k < count; ++k) {
    arb_poly_get_coeff_arb(acb_realref(coefficient.get()), series.value, k);
    coefficients.push_back(to_real(acb_realref(coefficient.get())));
  }
  return coefficients;
}

}  // namespace lemmacheck::detail
