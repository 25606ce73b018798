#pragma once

// Short formulas in e, pi, and roots and logarithms of integers, which an enclosure may carry.
// Enclosures alone could never show that e - e or log 4 - 2 log 2 is zero.

#include <map>
#include <optional>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// A sum of products of powers, with rational coefficients and exponents.
struct Formula {
  /// The exponent of each atom. Atom 0 is e, 1 is pi, n > 1 is n, and -n is the log of atom n.
  using Product = std::map<std::int64_t, Real>;
  std::map<Product, Real> coefficients;
};

/// While it lives, this thread's results carry their formulas, and are exact where those are
/// rational. It slows the arithmetic down.
class RememberFormulas {
 public:
  explicit RememberFormulas(bool on = true);
  ~RememberFormulas();
  RememberFormulas(const RememberFormulas&) = delete;
  RememberFormulas& operator=(const RememberFormulas&) = delete;

 private:
  bool previous_;
};

/// Whether `x` is a rational or carries a formula.
bool has_formula(const Real& x);

/// The sign of a - b, if their formulas differ by a rational.
std::optional<int> order_by_formulas(const Real& a, const Real& b);

/// The formula of a result, from operands that have one. A unary rule ignores its second operand.
using FormulaRule = std::optional<Formula> (*)(const Real&, const Real&);
std::optional<Formula> formula_of_pi(const Real&, const Real&);
std::optional<Formula> formula_of_sum(const Real& a, const Real& b);
std::optional<Formula> formula_of_difference(const Real& a, const Real& b);
std::optional<Formula> formula_of_product(const Real& a, const Real& b);
std::optional<Formula> formula_of_quotient(const Real& a, const Real& b);
std::optional<Formula> formula_of_power(const Real& base, const Real& exponent);
std::optional<Formula> formula_of_exp(const Real& x, const Real&);
std::optional<Formula> formula_of_log(const Real& x, const Real&);

/// `value`, which is the result of `rule`'s operation, with its formula if those are remembered.
Real remembered(Real value, FormulaRule rule, const Real& a = {}, const Real& b = {});

}  // namespace lemmacheck::detail
