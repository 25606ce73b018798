// The arithmetic, the ranges and the signs of series.
#include <lemmacheck/language/detail/series.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::uint64_t work_of_a_term = 350;
constexpr std::int64_t largest_exponent = std::int64_t{1} << 50;

/// a · b^sign.
Monomial combined(Monomial a, const Monomial& b, int sign) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t k = 0; k < a[i].size(); ++k) {
      a[i][k] += sign * b[i][k];
      if (std::abs(a[i][k]) > largest_exponent) throw Undecided("an exponent is too large");
    }
  }
  return a;
}

Scale total(const Monomial& monomial) {
  Scale sum{};
  for (const Scale& scale : monomial) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += scale[k];
  }
  return sum;
}

bool comes_first(const Term& a, const Term& b) {
  const auto order = total(a.monomial) <=> total(b.monomial);
  return order != 0 ? order > 0 : a.monomial > b.monomial;
}

bool dominates(const Monomial& a, const Monomial& b) {
  return std::ranges::equal(a, b, std::greater_equal<>());
}

/// Whether the scale moves steadily, the way its first non-zero exponent says, for all s from
/// `s` on. The slopes are derivatives by log s, and the ratio of each to any before it falls.
bool is_monotone(const Scale& scale, const Real& s) {
  const Real slopes[] = {2 * s * s, s, sqrt(s) / 2, 1, scale[log_slot] == 0 ? 0 : 1 / log(s)};
  int direction = 0;
  Real margin;
  for (std::size_t k = 0; k < scale.size(); ++k) {
    const bool leads = direction == 0 && scale[k] != 0;
    if (leads) direction = scale[k] > 0 ? 1 : -1;
    if (leads || direction * scale[k] < 0) margin += direction * scale[k] * slopes[k];
  }
  return certainly_less_equal(0, margin);
}

Real value_at(const Scale& scale, const Real& s) {
  const auto k = [&](std::size_t slot) { return Real::ratio(scale[slot], scale_unit); };
  const Real value = exp(k(0) * s * s + k(1) * s + k(2) * sqrt(s)) * pow(s, k(power_slot));
  return scale[log_slot] == 0 ? value : value * pow(log(s), k(log_slot));
}

/// A series that is nowhere above f. Where m² = ab, the means of two numbers give
/// A a + C c ≥ 2√(AC) m, so a share of two positive terms can pay for a negative one between them.
Series with_squares_removed(Series f) {
  const auto positive = [](const Term& term) { return certainly_less(0, term.coefficient); };
  for (Term& middle : f) {
    for (Term* a = f.data(); a != &middle && certainly_less(middle.coefficient, 0); ++a) {
      const Monomial opposite =
          combined(middle.monomial, combined(middle.monomial, a->monomial, -1), 1);
      const auto c = std::ranges::find(f, opposite, &Term::monomial);
      charge_work(work_of_a_term);
      if (c == f.end() || !positive(*a) || !positive(*c)) continue;
      const Real mean = pow(a->coefficient * c->coefficient, Real::ratio(1, 2));
      const Real share_left = Real(1) + middle.coefficient / (mean * Real(2));
      if (!certainly_less_equal(0, share_left)) continue;
      a->coefficient = a->coefficient * share_left;
      c->coefficient = c->coefficient * share_left;
      middle.coefficient = Real(0);
    }
  }
  return f;
}

}  // namespace

Signs signs_between(const Real& a, const Real& b) {
  return {.negative = !certainly_less_equal(b, a),
          .zero = !certainly_less(a, b) && !certainly_less(b, a),
          .positive = !certainly_less_equal(a, b)};
}

Series constant_series(const Real& value) {
  charge_work(work_of_a_term);
  return certainly_equal(value, 0) ? Series{} : Series{{{}, value}};
}

std::optional<Real> as_constant(const Series& f) {
  if (f.empty()) return Real();
  if (f.size() == 1 && f[0].monomial == Monomial{}) return f[0].coefficient;
  return std::nullopt;
}

bool is_infinite(const Series& f) { return !f.empty() && f[0].coefficient.is_infinite(); }

Series Expansion::parameter(const Real& h, int power) {
  Term term{{}, Real(1)};
  term.monomial.at(ends_.size())[power_slot] = -power * scale_unit;
  ends_.push_back(h);
  return {term};
}

Real Expansion::range(std::size_t parameter, const Scale& scale) {
  if (const auto known = ranges_.find({parameter, scale}); known != ranges_.end()) {
    return known->second;
  }
  const Real s = 1 / ends_[parameter];
  const Real limit = scale > Scale{} ? Real::infinity() : 0;
  return ranges_[{parameter, scale}] = is_monotone(scale, s) ? Real::hull(limit, value_at(scale, s))
                                                             : Real::hull(0, Real::infinity());
}

Real Expansion::range(const Monomial& monomial) {
  Real product = 1;
  for (std::size_t i = 0; i < monomial.size(); ++i) {
    if (monomial[i] != Scale{}) product *= range(i, monomial[i]);
  }
  return product;
}

Real Expansion::range(const Series& f) {
  Real sum;
  for (const Term& term : collected(f, 1)) sum += term.coefficient * range(term.monomial);
  return sum;
}

/// Joins like terms. Each term after the first `keep` goes, if it can, into the coefficient of the
/// smallest that dominates it.
Series Expansion::collected(Series terms, std::size_t keep) {
  charge_work(work_of_a_term * terms.size());
  std::ranges::stable_sort(terms, comes_first);
  Series result;
  for (auto next = terms.begin(); next != terms.end();) {
    Term term = std::move(*next++);
    for (; next != terms.end() && next->monomial == term.monomial; ++next) {
      term.coefficient = term.coefficient + next->coefficient;
    }
    if (certainly_equal(term.coefficient, 0)) continue;
    const auto host = std::find_if(result.rbegin(), result.rend(), [&](const Term& kept) {
      return dominates(kept.monomial, term.monomial);
    });
    if (result.size() < keep || host == result.rend()) {
      result.push_back(std::move(term));
    } else {
      const Real ratio = range(combined(term.monomial, host->monomial, -1));
      host->coefficient = host->coefficient + term.coefficient * ratio;
    }
  }
  return result;
}

Series Expansion::add(Series f, const Series& g) {
  f.insert(f.end(), g.begin(), g.end());
  return collected(std::move(f), (order_ + 1) * ends_.size() + 1);
}

Series Expansion::multiply(const Series& f, const Series& g) {
  Series products;
  products.reserve(f.size() * g.size());
  for (const Term& a : f) {
    for (const Term& b : g) {
      products.push_back({combined(a.monomial, b.monomial, 1), a.coefficient * b.coefficient});
    }
  }
  return add(std::move(products), {});
}

Series Expansion::negate(const Series& f) { return multiply(f, constant_series(Real(-1))); }

/// Monomials are positive, so the sum can only have a sign that some coefficient has.
Signs Expansion::signs_of_terms(const Series& f) {
  Signs sum{.zero = true};
  for (const Term& term : collected(f, 1)) {
    const Signs own = signs_between(term.coefficient, 0);
    sum = {sum.negative || own.negative, sum.zero && own.zero, sum.positive || own.positive};
  }
  sum.zero = sum.zero || (sum.negative && sum.positive);
  return sum;
}

Signs Expansion::compare(const Series& f, const Series& g) {
  if (is_infinite(f) || is_infinite(g)) return signs_between(range(f), range(g));
  const Series gap = add(f, negate(g));
  const Signs signs = signs_of_terms(gap);
  if (!signs.negative || !signs.positive || gap.size() < 3) return signs;
  const bool upward = certainly_less(0, gap[0].coefficient);
  const Signs least = signs_of_terms(with_squares_removed(upward ? gap : negate(gap)));
  return least.negative ? signs : Signs{!upward, least.zero, upward};
}

std::optional<Expansion::Factored> Expansion::factored(const Series& f) {
  if (as_constant(f) || signs_between(f[0].coefficient, 0).zero) return std::nullopt;
  const Term reciprocal{combined({}, f[0].monomial, -1), pow(f[0].coefficient, -1)};
  Series rest = multiply({f.begin() + 1, f.end()}, {reciprocal});
  const Real between = Real::hull(1, 1 + range(rest));
  if (!certainly_less(0, between) || between.upper().is_infinite()) return std::nullopt;
  return Factored{f[0], std::move(rest), between};
}

}  // namespace lemmacheck::detail
