#pragma once

#include <utility>

#include <lemmacheck/number/detail/formula.hpp>

namespace lemmacheck::detail {

/// A `Real` whose operations always remember formulas.
class ClosedForm {
 public:
  ClosedForm(Real value = 0) : value_(std::move(value)) {}

  static ClosedForm pi() { return remembering(Real::pi); }

  const Real& value() const { return value_; }
  /// Whether it is one definite number, as opposed to any within an enclosure.
  bool definite() const { return value_.is_exact() || has_formula(value_); }

  friend ClosedForm operator+(const ClosedForm& a, const ClosedForm& b) {
    return remembering([&] { return a.value_ + b.value_; });
  }
  friend ClosedForm operator*(const ClosedForm& a, const ClosedForm& b) {
    return remembering([&] { return a.value_ * b.value_; });
  }
  friend ClosedForm operator/(const ClosedForm& a, const ClosedForm& b) {
    return remembering([&] { return a.value_ / b.value_; });
  }
  friend ClosedForm pow(const ClosedForm& base, const Real& exponent) {
    return remembering([&] { return pow(base.value_, exponent); });
  }
  friend ClosedForm exp(const ClosedForm& x) {
    return remembering([&] { return exp(x.value_); });
  }
  friend ClosedForm log(const ClosedForm& x) {
    return remembering([&] { return log(x.value_); });
  }

 private:
  static ClosedForm remembering(const std::invocable auto& operation) {
    const RememberFormulas formulas;
    return operation();
  }

  Real value_;
};

}  // namespace lemmacheck::detail
