// Functions of series. Each takes out the leading part exactly and expands the rest by Taylor's
// theorem, whose last coefficient is Lagrange's remainder. Where it cannot, it works on the range.
#include <lemmacheck/language/detail/series.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int largest_multiplied_power = 16;
constexpr int widest_for_taylor = 4;
constexpr std::int64_t largest_moved_exponent = 1'000'000;

/// The functions s², s, √s and log s, which are the logarithms of the first four unit scales.
constexpr Scale logarithms_of_scales[] = {{0, 0, 0, 2 * scale_unit, 0},
                                          {0, 0, 0, scale_unit, 0},
                                          {0, 0, 0, scale_unit / 2, 0},
                                          {0, 0, 0, 0, scale_unit}};

Monomial in_parameter(std::size_t parameter, const Scale& scale) {
  Monomial monomial{};
  monomial[parameter] = scale;
  return monomial;
}

std::optional<Monomial> monomial_power(Monomial monomial, const Real& p) {
  for (Scale& scale : monomial) {
    for (std::int64_t& exponent : scale) {
      const Real raised = p * exponent;
      if (!raised.is_integer() || abs(raised) > largest_moved_exponent * scale_unit)
        return std::nullopt;
      exponent = raised.to_integer();
    }
  }
  return monomial;
}

/// The coefficient in units, rounded toward zero or away from it.
std::int64_t nearest_exponent(const Real& coefficient, bool away) {
  const Real units = min(abs(coefficient), largest_moved_exponent) * scale_unit;
  const Real size = away ? ceil(units.upper()) : floor(units.lower());
  return (certainly_less(coefficient, 0) ? -1 : 1) * size.to_integer();
}

}  // namespace

Series Expansion::polynomial(const std::vector<Real>& coefficients, const Series& u) {
  Series sum;
  for (auto c = coefficients.rbegin(); c != coefficients.rend(); ++c) {
    sum = add(multiply(sum, u), constant_series(*c));
  }
  return sum;
}

/// A scale that grows or decays as exp(term) does, but more slowly; 1 if there is none.
Monomial Expansion::scale_below_exponential(const Term& term) const {
  Monomial scale{};
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    const auto* slower = std::ranges::find_if(
        logarithms_of_scales, [&](const Scale& logarithm) { return logarithm < term.monomial[i]; });
    if (slower == std::end(logarithms_of_scales)) continue;
    scale[i][slower - logarithms_of_scales] =
        (certainly_less(term.coefficient, 0) ? -order_ : order_) * scale_unit;
  }
  return scale;
}

Series Expansion::exponential(const Series& f) {
  if (const auto c = as_constant(f)) return constant_series(exp(*c));
  Term factor{{}, Real(1)};
  Series rest;
  bool largest_moved = false;
  for (Term term : f) {
    if (term.monomial == Monomial{}) {
      factor.coefficient = exp(term.coefficient);
      continue;
    }
    for (std::size_t i = 0; i < ends_.size(); ++i) {
      for (std::size_t k = 0; k < std::size(logarithms_of_scales); ++k) {
        if (term.monomial != in_parameter(i, logarithms_of_scales[k])) continue;
        factor.monomial[i][k] = nearest_exponent(term.coefficient, from_above_);
        largest_moved |= term.monomial == f[0].monomial;
        term.coefficient = term.coefficient + Real::ratio(-factor.monomial[i][k], scale_unit);
      }
    }
    rest = add(std::move(rest), {term});
  }
  if (!largest_moved && abs(range(rest)).upper().is_infinite()) {
    const Monomial slower = scale_below_exponential(f[0]);
    factor = multiply({factor}, {{slower, Real(1)}}).at(0);
    rest = add(std::move(rest), negate(logarithm(slower)));
  }
  const Real values = range(rest);
  if (abs(values).upper().is_infinite()) return multiply({factor}, constant_series(exp(values)));
  std::vector<Real> taylor{1};
  for (int k = 1; k <= order_; ++k) taylor.push_back(taylor.back() / k);
  taylor.back() *= exp(Real::hull(0, values));
  return multiply({factor}, polynomial(taylor, rest));
}

Series Expansion::logarithm(const Monomial& monomial) {
  Series sum;
  for (std::size_t i = 0; i < ends_.size(); ++i) {
    for (std::size_t k = 0; k <= log_slot; ++k) {
      if (monomial[i][k] == 0) continue;
      if (k >= power_slot && ends_[i] > Real::ratio(1, 3)) throw Undecided("log s may be below 1");
      const Real exponent = Real::ratio(monomial[i][k], scale_unit);
      // log log s has no scale of its own, but it lies between 0 and √(log s).
      sum.push_back(k == log_slot ? Term{in_parameter(i, {0, 0, 0, 0, scale_unit / 2}),
                                         Real::hull(0, exponent)}
                                  : Term{in_parameter(i, logarithms_of_scales[k]), exponent});
    }
  }
  return sum;
}

Series Expansion::logarithm(const Series& f) {
  if (const auto c = as_constant(f)) return constant_series(log(*c));
  const auto parts = factored(f);
  if (!parts) return constant_series(log(range(f)));
  std::vector<Real> taylor{0};
  for (int k = 1; k <= order_; ++k) taylor.push_back(Real::ratio(k % 2 == 1 ? 1 : -1, k));
  taylor.back() *= pow(parts->between, -order_);
  return add(
      add(logarithm(parts->leading.monomial), constant_series(log(parts->leading.coefficient))),
      polynomial(taylor, parts->rest));
}

Series Expansion::rational_power(const Series& f, const Real& p) {
  if (p.is_integer() && p >= 0 && p <= largest_multiplied_power) {
    Series product = constant_series(Real(1));
    for (int k = 0; k < p; ++k) product = multiply(product, f);
    return product;
  }
  const auto parts = factored(f);
  const auto monomial = monomial_power(f[0].monomial, p);
  if (!parts) return constant_series(pow(range(f), p));
  if (!monomial) return exponential(multiply(constant_series(p), logarithm(f)));
  std::vector<Real> taylor{1};
  for (int k = 1; k <= order_; ++k) taylor.push_back(taylor.back() * (p - (k - 1)) / k);
  taylor.back() *= pow(parts->between, p - order_);
  return multiply({{*monomial, pow(parts->leading.coefficient, p)}},
                  polynomial(taylor, parts->rest));
}

Series Expansion::power(const Series& f, const Series& exponent) {
  const auto base = as_constant(f);
  const auto p = as_constant(exponent);
  if (base && p) return constant_series(pow(*base, *p));
  if (p && p->is_exact()) return rational_power(f, *p);
  if (f.empty()) {
    const Signs signs = compare(exponent, {});
    if (signs.negative || signs.zero) throw Undecided("the exponent of 0 may not be positive");
    return {};
  }
  const Series log_of_base = logarithm(f);
  if (is_infinite(log_of_base)) throw Undecided("the base is 0");
  return exponential(multiply(exponent, log_of_base));
}

Series Expansion::divide(Series f, const Series& g) {
  const Series reciprocal = power(g, constant_series(Real(-1)));
  const auto divisor = as_constant(g);
  if (!divisor) return multiply(f, reciprocal);
  for (Term& term : f) term.coefficient = term.coefficient / *divisor;
  return f;
}

Series Expansion::extreme(bool largest, const Series& f, const Series& g) {
  const Signs signs = compare(f, g);
  if (!signs.negative) return largest ? f : g;
  if (!signs.positive) return largest ? g : f;
  return constant_series(largest ? max(range(f), range(g)) : min(range(f), range(g)));
}

Series Expansion::rounded_down(const Series& f) {
  const Real whole = floor(range(f));
  if (whole.is_exact() || as_constant(f)) return constant_series(whole);
  const Signs to_next = compare(f, constant_series(whole.lower() + 1));
  if (!to_next.zero && !to_next.positive) return constant_series(whole.lower());
  return add(f, constant_series(Real::hull(-1, 0)));
}

Series Expansion::absolute(const Series& f) {
  const Signs signs = compare(f, {});
  if (signs.negative && signs.positive) return constant_series(abs(range(f)));
  return signs.negative ? negate(f) : f;
}

std::optional<Series> Expansion::taylor(
    const Series& f, const std::function<std::vector<Real>(const Real&, int)>& coefficients) {
  Real centre;
  Series rest;
  for (const Term& term : f) {
    term.monomial == Monomial{} ? void(centre = term.coefficient) : rest.push_back(term);
  }
  const Real between = centre + Real::hull(0, range(rest));
  if (rest.empty() || !certainly_less(between.width(), widest_for_taylor)) return std::nullopt;
  try {
    std::vector<Real> all = coefficients(centre, order_);
    all.push_back(coefficients(between, order_ + 1).back());
    return polynomial(all, rest);
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace lemmacheck::detail
