#pragma once

#include <lemmacheck/language/detail/domain.hpp>

namespace lemmacheck::detail::language {

/// Takes a variable through the points of a finite domain that pass a filter.
template <Number T>
class Traversal {
 public:
  /// Leaves an integer variable at its first value, which the sizes of an empty result may read.
  Traversal(Evaluator<T>& values, const Domain& domain, VariableId variable, NodeId filter,
            Index cost);
  /// That of a fold, a collection or a quantifier.
  Traversal(Evaluator<T>& values, const Node& node)
      : Traversal(values, *node.domain, node.variable,
                  node.operands.size() > 1 ? node.operands[1] : none,
                  values.script()[node.operands[0]].cost) {}

  /// Before the filter.
  Index count() const { return count_; }
  /// Points count from 0.
  void move_to(Index position) {
    values_.spend(cost_, domain_.text);
    elements_.empty() ? values_.assign(variable_, T(first_ + position)) : assign_elements(position);
  }
  /// The same, and says whether the point passes the filter.
  bool visit(Index position) {
    move_to(position);
    return filter_ == none || holds(values_, filter_);
  }
  /// Stops, and gives false, once `body` does.
  bool each(const std::predicate auto& body) {
    for (Index position = 0; position < count_; ++position) {
      if (visit(position) && !body()) return false;
    }
    return true;
  }

 private:
  void assign_elements(Index position);

  Evaluator<T>& values_;
  const Domain& domain_;
  VariableId variable_;
  NodeId filter_;
  Index cost_;
  Index first_ = 0;
  Index count_ = 0;
  std::vector<T> elements_;  ///< What each entry of a point can be, unless that is one integer.
  std::pair<Index, Index> shape_{1, 1};
};

extern template class Traversal<double>;
extern template class Traversal<Real>;
extern template class Traversal<Symbol>;

}  // namespace lemmacheck::detail::language
