#include <lemmacheck/number/detail/closed_form.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t longest_formula = 8;
constexpr std::int64_t atom_e = 0;
constexpr std::int64_t atom_pi = 1;
constexpr std::int64_t largest_factored = 1'000'000'000'000;
constexpr std::int64_t largest_trial_divisor = 100;
constexpr std::uint64_t work_of_a_term = 600;

}  // namespace

ClosedForm::ClosedForm(const Real& value, Formula formula) : value_(value) {
  std::erase_if(formula, [](const auto& term) { return certainly_equal(term.second, 0); });
  if (formula.empty()) {
    value_ = 0;
  } else if (formula.size() == 1 && formula.begin()->first.empty()) {
    value_ = formula.begin()->second;
  } else if (formula.size() <= longest_formula && !value.is_exact()) {
    formula_ = std::move(formula);
  }
}

ClosedForm ClosedForm::pi() { return {Real::pi(), Formula{{Product{{atom_pi, 1}}, 1}}}; }

ClosedForm::Formula ClosedForm::formula() const {
  return value_.is_exact() ? Formula{{Product{}, value_}} : formula_;
}

void ClosedForm::add_term(Formula& sum, const Product& product, Real coefficient) {
  charge_work(work_of_a_term);
  Product reduced;
  for (auto [atom, exponent] : product) {
    if (atom > atom_pi && exponent.is_exact()) {
      coefficient *= pow(Real(atom), floor(exponent));
      exponent -= floor(exponent);
    }
    if (!certainly_equal(exponent, 0)) reduced[atom] = exponent;
  }
  sum[reduced] += coefficient;
}

std::optional<ClosedForm::Product> ClosedForm::factors() const {
  if (!has_formula() || formula_.size() > 1) return std::nullopt;
  const std::pair<Product, Real> term = *formula().begin();
  const Real& coefficient = term.second;
  if (!coefficient.is_exact() || coefficient <= 0) return std::nullopt;
  Product product = term.first;
  for (const int sign : {1, -1}) {
    const Real whole = sign > 0 ? coefficient.numerator() : coefficient.denominator();
    if (whole > largest_factored) return std::nullopt;
    std::int64_t rest = whole.to_integer();
    for (std::int64_t divisor = 2; divisor <= largest_trial_divisor && rest > 1; ++divisor) {
      for (; rest % divisor == 0; rest /= divisor) product[divisor] += sign;
    }
    if (rest > 1) product[rest] += sign;
  }
  return product;
}

ClosedForm operator+(const ClosedForm& a, const ClosedForm& b) {
  const Real value = a.value_ + b.value_;
  if (value.is_exact() || !a.has_formula() || !b.has_formula()) return value;
  ClosedForm::Formula sum = a.formula();
  for (const auto& [product, coefficient] : b.formula()) {
    charge_work(work_of_a_term);
    sum[product] += coefficient;
  }
  return {value, std::move(sum)};
}

ClosedForm operator*(const ClosedForm& a, const ClosedForm& b) {
  const Real value = a.value_ * b.value_;
  if (value.is_exact() || !a.has_formula() || !b.has_formula()) return value;
  ClosedForm::Formula sum;
  for (const auto& [left, left_coefficient] : a.formula()) {
    for (const auto& [right, right_coefficient] : b.formula()) {
      ClosedForm::Product both = left;
      for (const auto& [atom, exponent] : right) both[atom] += exponent;
      ClosedForm::add_term(sum, both, left_coefficient * right_coefficient);
    }
  }
  return {value, std::move(sum)};
}

ClosedForm operator/(const ClosedForm& a, const ClosedForm& b) {
  ClosedForm quotient = a * pow(b, -1);
  if (quotient.definite() || !a.has_formula() || !b.has_formula()) return quotient;
  // The reciprocal of a sum has no formula, but `a` may be a rational multiple of the sum.
  const Real k = a.formula().begin()->second / b.formula().begin()->second;
  return certainly_equal((a + b * -k).value_, 0) ? k : quotient;
}

ClosedForm pow(const ClosedForm& base, const Real& exponent) {
  const Real value = pow(base.value_, exponent);
  if (value.is_exact() || !exponent.is_exact() || exponent.is_infinite()) return value;
  if (exponent == 2 && base.has_formula()) return base * base;
  const bool negative = certainly_less(base.value_, 0);
  auto product = (base * Real(negative ? -1 : 1)).factors();
  if (!product) return value;
  for (auto& factor : *product) factor.second *= exponent;
  ClosedForm::Formula power;
  ClosedForm::add_term(power, *product, negative ? pow(Real(-1), exponent) : 1);
  return {value, std::move(power)};
}

ClosedForm exp(const ClosedForm& x) {
  const Real value = exp(x.value_);
  if (value.is_exact() || !x.has_formula()) return value;
  ClosedForm::Product power;
  for (const auto& [product, coefficient] : x.formula()) {
    const bool logarithm = product.size() == 1 && product.begin()->first < 0 &&
                           certainly_equal(product.begin()->second, 1);
    if (!coefficient.is_exact() || !(product.empty() || logarithm)) return value;
    power[logarithm ? -product.begin()->first : atom_e] = coefficient;
  }
  ClosedForm::Formula formula;
  ClosedForm::add_term(formula, power, 1);
  return {value, std::move(formula)};
}

ClosedForm log(const ClosedForm& x) {
  const Real value = log(x.value_);
  const auto product = x.factors();
  if (value.is_exact() || !product) return value;
  ClosedForm::Formula sum;
  for (const auto& [atom, exponent] : *product) {
    if (atom < 0) return value;
    ClosedForm::add_term(
        sum, atom == atom_e ? ClosedForm::Product{} : ClosedForm::Product{{-atom, 1}}, exponent);
  }
  return {value, std::move(sum)};
}

}  // namespace lemmacheck::detail
