// Integrals: by Gauss-Kronrod for the search, and by Arb's rigorous Gauss-Legendre in `Real`.
#include <boost/math/quadrature/gauss_kronrod.hpp>

#include <lemmacheck/language/detail/calculus.hpp>
#include <lemmacheck/number/detail/reach.hpp>
// Last, since FLINT defines macros.
#include <lemmacheck/number/detail/ball.hpp>

#include <acb_calc.h>

namespace lemmacheck::detail::language {
namespace {

constexpr std::uint64_t work_of_a_range = 10'000;
/// A part that is this narrow and still has no bound ends the attempt.
constexpr int most_halvings = 64;
constexpr const char* no_enclosure =
    "an integral could not be enclosed: its function may be unbounded or undefined";

class Integrand {
 public:
  Integrand(const Objective& F, const Real& low, const Real& high)
      : F_(F),
        low_(low),
        high_(high),
        steps_(F.circuit.steps_for({&F.value, 1}, F.inputs)),
        on_reals_(F.circuit, {&F.value, 1}, F.inputs) {
    for (Symbol x; x.id < F.circuit.size(); ++x.id) {
      F.circuit[x].constant ? balls_.emplace_back(F.circuit.value<Real>(x)) : balls_.emplace_back();
    }
  }

  /// As `acb_calc_integrate` calls it. At order 0, x is a part of the real interval.
  static int evaluate(acb_ptr y, const acb_t x, void* self, slong order, slong bits) {
    auto& integrand = *static_cast<Integrand*>(self);
    // Nothing may unwind through C, so after a failure the rest is answered at once.
    try {
      integrand.failure ? acb_zero(y) : integrand.evaluate(y, x, order, bits);
    } catch (...) {
      integrand.failure = std::current_exception();
      acb_zero(y);
    }
    return 0;
  }

  std::exception_ptr failure;

 private:
  void evaluate(acb_ptr y, acb_srcptr x, slong order, slong bits) {
    charge_work((steps_.size() + 3) * static_cast<std::uint64_t>(120 + bits / 2));
    WorkLimit::enforce();
    acb_set(balls_[F_.inputs[0].id].get(), x);
    for (const Symbol id : steps_) {
      const Circuit::Step& step = F_.circuit[id];
      const Ball* operands[] = {&balls_[step.operands[0].id], &balls_[step.operands[1].id],
                                &balls_[step.operands[2].id]};
      const std::size_t needed = step.function == &core().choose ? 1 : 3;
      if (std::all_of(operands, operands + needed,
                      [](const Ball* z) { return acb_is_finite(z->get()) != 0; })) {
        step.function->pointwise->analytic(balls_[id.id], operands, bits);
      } else {
        acb_indeterminate(balls_[id.id].get());
      }
    }
    acb_set(y, balls_[F_.value.id].get());
    if (order > 0 || acb_is_finite(y) != 0) return;
    charge_work(work_of_a_range * steps_.size());
    const Real part = max(low_, min(to_real(acb_realref(x)), high_));
    if (const auto range = range_on(part); range && is_finite(range->width())) {
      acb_set(y, Ball(*range).get());
    } else if (certainly_less(part.width() * pow(Real(2), most_halvings), high_ - low_)) {
      throw Unestablished(no_enclosure);
    }
  }

  /// At kinks, jumps and ends, where F is bounded but not analytic.
  std::optional<Real> range_on(const Real& x) {
    on_reals_.run({&x, 1});
    try {
      return on_reals_[F_.value];
    } catch (const Undecided&) {  // Series may do better.
    }
    if (low_.is_exact() && x.lower() <= low_ && x.upper() > low_)
      return range_near(F_, low_, x.upper());
    if (high_.is_exact() && x.upper() >= high_ && x.lower() < high_)
      return range_near(F_, high_, x.lower());
    return std::nullopt;
  }

  const Objective& F_;
  Real low_;
  Real high_;
  std::vector<Symbol> steps_;
  Program<Real> on_reals_;
  std::vector<Ball> balls_;
};

}  // namespace

double integral(const Objective& F, double low, double high) {
  constexpr unsigned deepest_halving = 12;
  Program<double> program(F.circuit, {&F.value, 1}, F.inputs);
  const auto f = [&](double x) {
    program.run({&x, 1});
    return program[F.value];
  };
  return boost::math::quadrature::gauss_kronrod<double, 21>::integrate(f, low, high,
                                                                       deepest_halving, 1e-10);
}

Real integral(const Objective& F, const Real& low, const Real& high) {
  // Far fewer digits than the arithmetic has, and still more than a tie needs.
  const slong goal = min(Precision::bits(), 100 + Precision::bits() / 8);
  const Precision precision(static_cast<int>(goal * 3 / 10 + 10));
  if (certainly_equal(low, high)) return 0;
  Integrand integrand(F, min(low, high), max(low, high));
  Ball tolerance(pow(Real(2), -2 * goal));
  Ball result;
  mag_t absolute;
  mag_init(absolute);
  acb_get_mag(absolute, tolerance.get());
  acb_calc_integrate(result.get(), Integrand::evaluate, &integrand, Ball(low).get(),
                     Ball(high).get(), goal, absolute, nullptr, Precision::bits());
  mag_clear(absolute);
  if (integrand.failure) std::rethrow_exception(integrand.failure);
  if (acb_is_finite(result.get()) == 0) throw Unestablished(no_enclosure);
  return to_real(acb_realref(result.get()));
}

}  // namespace lemmacheck::detail::language
