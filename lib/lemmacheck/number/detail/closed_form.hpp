#pragma once

#include <map>
#include <optional>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// A `Real` that remembers, while it is short, its formula in e, pi, and roots and logarithms of
/// integers. Enclosures alone could never show that e - e or log 4 - 2 log 2 is zero.
class ClosedForm {
 public:
  ClosedForm(Real value = 0) : value_(std::move(value)) {}

  static ClosedForm pi();

  const Real& value() const { return value_; }
  /// Whether it is one definite number, as opposed to any within an enclosure.
  bool definite() const { return value_.is_exact() || !formula_.empty(); }

  friend ClosedForm operator+(const ClosedForm& a, const ClosedForm& b);
  friend ClosedForm operator*(const ClosedForm& a, const ClosedForm& b);
  friend ClosedForm operator/(const ClosedForm& a, const ClosedForm& b);
  friend ClosedForm pow(const ClosedForm& base, const Real& exponent);
  friend ClosedForm exp(const ClosedForm& x);
  friend ClosedForm log(const ClosedForm& x);

 private:
  /// The exponent of each atom. Atom 0 is e, 1 is pi, n > 1 is n, and -n is the log of atom n.
  using Product = std::map<std::int64_t, Real>;
  /// The coefficient of each product.
  using Formula = std::map<Product, Real>;

  ClosedForm(const Real& value, Formula formula);
  bool has_formula() const { return definite() && !value_.is_infinite(); }
  Formula formula() const;
  /// The number as a single product with coefficient 1, if it can be written so.
  std::optional<Product> factors() const;
  static void add_term(Formula& sum, const Product& product, Real coefficient);

  Real value_;
  Formula formula_;  ///< Empty if the value is exact, or the formula is unknown.
};

}  // namespace lemmacheck::detail
