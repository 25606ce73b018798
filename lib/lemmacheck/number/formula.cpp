#include <lemmacheck/number/detail/formula.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <lemmacheck/number/detail/expression.hpp>
#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck::detail {
namespace {

using Product = Formula::Product;

constexpr std::size_t longest_formula = 8;
constexpr std::int64_t atom_e = 0;
constexpr std::int64_t atom_pi = 1;
constexpr std::int64_t largest_trial_divisor = 1000;
/// Of an integer that is too long for a machine word, only these factors are sought.
constexpr std::int64_t largest_slow_divisor = 13;
/// Exponents this short stay exact when they are added and multiplied.
constexpr long longest_exponent_bits = 128;
constexpr std::uint64_t work_of_a_term = 600;

thread_local bool remembering = false;

Formula formula_of(const Real& x) {
  return x.is_exact() ? Formula{{{Product{}, x}}} : *RealAccess::formula(x);
}

bool is_short(const Real& exponent) {
  return exponent.is_exact() && AsRational(exponent).bits() <= longest_exponent_bits;
}

/// False if an exponent is too long to keep.
[[nodiscard]] bool add_term(Formula& sum, const Product& product, Real coefficient) {
  charge_work(work_of_a_term);
  Product reduced;
  for (auto [atom, exponent] : product) {
    if (!is_short(exponent)) return false;
    if (atom > atom_pi) {
      coefficient *= pow(Real(atom), floor(exponent));
      exponent -= floor(exponent);
    }
    if (exponent != 0) reduced[atom] = exponent;
  }
  sum.coefficients[reduced] += coefficient;
  return true;
}

std::optional<Formula> single_term(const Product& product, const Real& coefficient) {
  Formula formula;
  return add_term(formula, product, coefficient) ? std::optional(formula) : std::nullopt;
}

/// Multiplies `product` by a positive integer to the power `sign`. False if it has a long factor.
bool multiply_by_factors(Product& product, const Real& whole, int sign) {
  Real cofactor = whole;
  for (std::int64_t divisor = 2; divisor <= largest_slow_divisor && !RealAccess::is_small(cofactor);
       ++divisor) {
    charge_work(300 + AsRational(cofactor).bits());
    cofactor = make_rational([&](mpq_ptr out) {
      const std::int64_t times = static_cast<std::int64_t>(
          mpz_remove(mpq_numref(out), mpq_numref(AsRational(cofactor).get()),
                     mpq_numref(AsRational(divisor).get())));
      if (times > 0) product[divisor] += sign * times;
    });
  }
  if (!RealAccess::is_small(cofactor)) return false;
  std::int64_t rest = cofactor.to_integer();
  std::int64_t divisor = 2;
  for (; divisor <= largest_trial_divisor && divisor * divisor <= rest;
       divisor += 1 + divisor % 2) {
    for (; rest % divisor == 0; rest /= divisor) product[divisor] += sign;
  }
  charge_work(3 * divisor);
  for (const int degree : {5, 3, 2, 2}) {
    const std::int64_t root = std::llround(std::pow(static_cast<double>(rest), 1.0 / degree));
    if (root <= largest_trial_divisor || pow(Real(root), degree) != rest) continue;
    rest = root;
    sign *= degree;
  }
  if (rest > 1) product[rest] += sign;
  return true;
}

/// The absolute value of `x` as a single product, if it can be written so.
std::optional<Product> factors(const Real& x) {
  const Formula formula = formula_of(x);
  if (formula.coefficients.size() != 1) return std::nullopt;
  auto [term, coefficient] = *formula.coefficients.begin();
  Product product = term;
  const bool factored = coefficient != 0 &&
                        multiply_by_factors(product, abs(coefficient.numerator()), 1) &&
                        multiply_by_factors(product, coefficient.denominator(), -1);
  return factored ? std::optional(product) : std::nullopt;
}

Formula plus_multiple(Formula sum, const Formula& other, const Real& factor) {
  for (const auto& [product, coefficient] : other.coefficients) {
    charge_work(work_of_a_term);
    sum.coefficients[product] += factor * coefficient;
  }
  return sum;
}

std::optional<Formula> times(const Formula& a, const Formula& b) {
  Formula sum;
  for (const auto& [left, left_coefficient] : a.coefficients) {
    for (const auto& [right, right_coefficient] : b.coefficients) {
      Product both = left;
      for (const auto& [atom, exponent] : right) both[atom] += exponent;
      if (!add_term(sum, both, left_coefficient * right_coefficient)) return std::nullopt;
    }
  }
  return sum;
}

void drop_zeros(Formula& formula) {
  std::erase_if(formula.coefficients,
                [](const auto& term) { return certainly_equal(term.second, 0); });
}

}  // namespace

RememberFormulas::RememberFormulas(bool on) : previous_(std::exchange(remembering, on)) {}

RememberFormulas::~RememberFormulas() { remembering = previous_; }

bool has_formula(const Real& x) {
  return x.is_exact() ? !x.is_infinite() : RealAccess::formula(x) != nullptr;
}

std::optional<int> order_by_formulas(const Real& a, const Real& b) {
  // The rational term, whose product is empty, comes first.
  const auto split = [](const Real& x) {
    const auto& terms = RealAccess::formula(x)->coefficients;
    const bool has_rational = terms.begin()->first.empty();
    return std::pair(has_rational ? terms.begin()->second : Real(),
                     std::ranges::subrange(std::next(terms.begin(), has_rational), terms.end()));
  };
  if (RealAccess::formula(a) == nullptr || RealAccess::formula(b) == nullptr) return std::nullopt;
  const auto [rational_a, rest_a] = split(a);
  const auto [rational_b, rest_b] = split(b);
  if (!std::ranges::equal(rest_a, rest_b)) return std::nullopt;
  return static_cast<int>(rational_a > rational_b) - static_cast<int>(rational_a < rational_b);
}

std::optional<Formula> formula_of_pi(const Real&, const Real&) {
  return single_term({{atom_pi, 1}}, 1);
}

std::optional<Formula> formula_of_sum(const Real& a, const Real& b) {
  return plus_multiple(formula_of(a), formula_of(b), 1);
}

std::optional<Formula> formula_of_difference(const Real& a, const Real& b) {
  return plus_multiple(formula_of(a), formula_of(b), -1);
}

std::optional<Formula> formula_of_product(const Real& a, const Real& b) {
  return times(formula_of(a), formula_of(b));
}

std::optional<Formula> formula_of_quotient(const Real& a, const Real& b) {
  const Formula top = formula_of(a);
  if (b.is_exact()) return plus_multiple({}, top, 1 / b);
  const Formula bottom = formula_of(b);
  const auto& [product, coefficient] = *bottom.coefficients.begin();
  if (bottom.coefficients.size() == 1) {
    Product inverse = product;
    for (auto& factor : inverse) factor.second = -factor.second;
    return times(top, {{{inverse, 1 / coefficient}}});
  }
  // The reciprocal of a sum has no formula, but `a` may be a rational multiple of the sum.
  const Real multiple = top.coefficients.begin()->second / coefficient;
  Formula rest = plus_multiple(top, bottom, -multiple);
  drop_zeros(rest);
  return rest.coefficients.empty() ? single_term({}, multiple) : std::nullopt;
}

std::optional<Formula> formula_of_power(const Real& base, const Real& exponent) {
  if (!is_short(exponent)) return std::nullopt;
  if (exponent == 2) return formula_of_product(base, base);
  // Every atom is positive, so the coefficient of a single product has the sign of the whole.
  std::optional<Product> product = factors(base);
  if (!product) return std::nullopt;
  for (auto& factor : *product) factor.second *= exponent;
  const bool negative = formula_of(base).coefficients.begin()->second < 0;
  return single_term(*product, negative ? pow(Real(-1), exponent) : 1);
}

std::optional<Formula> formula_of_exp(const Real& x, const Real&) {
  const Formula exponent = formula_of(x);
  Product power;
  for (const auto& [product, coefficient] : exponent.coefficients) {
    const bool logarithm =
        product.size() == 1 && product.begin()->first < 0 && product.begin()->second == 1;
    if (!product.empty() && !logarithm) return std::nullopt;
    power[logarithm ? -product.begin()->first : atom_e] = coefficient;
  }
  return single_term(power, 1);
}

std::optional<Formula> formula_of_log(const Real& x, const Real&) {
  const std::optional<Product> product = factors(x);
  if (!product) return std::nullopt;
  Formula sum;
  for (const auto& [atom, exponent] : *product) {
    if (atom < 0 || !add_term(sum, atom == atom_e ? Product{} : Product{{-atom, 1}}, exponent))
      return std::nullopt;
  }
  return sum;
}

Real remembered(Real value, FormulaRule rule, const Real& a, const Real& b) {
  value = with_expression(std::move(value), rule, a, b);
  if (!remembering || value.is_exact() || has_formula(value) || !has_formula(a) || !has_formula(b))
    return value;
  const RememberFormulas not_of_coefficients(false);
  std::optional<Formula> formula = rule(a, b);
  if (!formula) return value;
  drop_zeros(*formula);
  const auto& terms = formula->coefficients;
  const auto is_exact = [](const auto& term) { return term.second.is_exact(); };
  if (terms.size() > longest_formula || !std::ranges::all_of(terms, is_exact)) return value;
  if (terms.empty()) return {};
  if (terms.size() == 1 && terms.begin()->first.empty()) return terms.begin()->second;
  return annotated(value, [&](RealStorage& storage) {
    storage.formula = std::make_shared<const Formula>(std::move(*formula));
  });
}

}  // namespace lemmacheck::detail
