#pragma once

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck::detail {

inline bool is_strict(Relation relation) {
  return relation == Relation::less || relation == Relation::greater;
}

inline bool points_down(Relation relation) {
  return relation == Relation::greater || relation == Relation::greater_equal;
}

/// The side that should be larger less the other. Equal infinities give 0.
template <ClaimScalar T>
T difference(const Comparison<T>& c) {
  if (!is_finite(c.left) && certainly_equal(c.left, c.right)) return T(0);
  return points_down(c.relation) ? c.left - c.right : c.right - c.left;
}

/// The margin by which the comparison holds. An equation's is never positive.
template <ClaimScalar T>
T slack(const Comparison<T>& c) {
  return c.relation == Relation::equal ? T(-abs(difference(c))) : difference(c);
}

bool certainly_holds(const Comparison<Real>& c);
bool certainly_fails(const Comparison<Real>& c);

}  // namespace lemmacheck::detail
