#include <lemmacheck/number/detail/expression.hpp>

#include <utility>

#include <lemmacheck/number/detail/real_storage.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int longest_expression = 40;
thread_local bool remembering_expressions = false;

const Expression* expression_of(const Real& x) {
  const RealStorage* storage = RealAccess::storage(x);
  return storage != nullptr ? storage->expression.get() : nullptr;
}

int operations_in(const Real& x) {
  return x.is_exact()                  ? 0
         : expression_of(x) != nullptr ? expression_of(x)->size
                                       : longest_expression;
}

}  // namespace

RememberExpressions::RememberExpressions(bool on)
    : previous_(std::exchange(remembering_expressions, on)) {}

RememberExpressions::~RememberExpressions() { remembering_expressions = previous_; }

Real with_expression(Real value, FormulaRule operation, const Real& a, const Real& b) {
  if (!remembering_expressions || value.is_exact() || expression_of(value) != nullptr) return value;
  const int size = 1 + operations_in(a) + operations_in(b);
  if (size > longest_expression) return value;
  return annotated(value, [&](RealStorage& storage) {
    storage.expression = std::make_shared<const Expression>(Expression{operation, a, b, size});
  });
}

bool have_same_expression(const Real& a, const Real& b) {
  if (a.is_exact() || b.is_exact()) return a.is_exact() && b.is_exact() && a == b;
  const Expression* x = expression_of(a);
  const Expression* y = expression_of(b);
  return x != nullptr && y != nullptr && x->operation == y->operation &&
         have_same_expression(x->a, y->a) && have_same_expression(x->b, y->b);
}

}  // namespace lemmacheck::detail
