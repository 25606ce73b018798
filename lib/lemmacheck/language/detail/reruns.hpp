#pragma once

#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail::language {

/// Gives each mean of a resolved script its `Rerun`, and corrects what the nodes around it read.
/// Refuses a domain that depends on a draw, and a mean whose draws are unclear.
void plan_means(Script& script);

/// The expressions of the statement itself, without those of its block.
std::vector<NodeId> nodes_of(const Statement& statement);

}  // namespace lemmacheck::detail::language
