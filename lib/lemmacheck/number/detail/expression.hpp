#pragma once

// Short expressions in rationals, which an enclosure may carry. Two arms with the same history have
// the same index, and enclosures alone could never show it.

#include <lemmacheck/number/detail/formula.hpp>

namespace lemmacheck::detail {

struct Expression {
  FormulaRule operation;
  Real a;
  Real b;
  int size;  ///< In operations.
};

/// While it lives, this thread's results carry their expressions.
class RememberExpressions {
 public:
  explicit RememberExpressions(bool on = true);
  ~RememberExpressions();
  RememberExpressions(const RememberExpressions&) = delete;
  RememberExpressions& operator=(const RememberExpressions&) = delete;

 private:
  bool previous_;
};

/// `value`, which is the result of the operation, with its expression if those are remembered.
Real with_expression(Real value, FormulaRule operation, const Real& a, const Real& b);

/// Whether the same operations made both from equal rationals.
bool have_same_expression(const Real& a, const Real& b);

}  // namespace lemmacheck::detail
