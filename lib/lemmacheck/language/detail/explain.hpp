#pragma once

#include <lemmacheck/language/detail/conditions.hpp>

namespace lemmacheck::detail::language {

/// "t = 3, i = 1", for the indices as they stand.
std::string describe_round(Evaluator<Real>& values, const std::vector<VariableId>& indices);

/// Of a comparison that has just failed, while the names still have their values.
Circumstances explain(Evaluator<Real>& values, const Statement& statement, Origin origin,
                      std::string round);

}  // namespace lemmacheck::detail::language
