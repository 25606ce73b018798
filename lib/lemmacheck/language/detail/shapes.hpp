#pragma once

// Adds nodes to a script, working out their shapes and refusing what cannot fit in any case.

#include <lemmacheck/language/detail/function.hpp>

namespace lemmacheck::detail::language {

/// Fills in what follows from the node's operation and operands.
NodeId add_node(Script& script, Node node);
NodeId add_number(Script& script, const Real& value, std::string_view text);
/// The row of that spelling which takes these operands, applied to them.
NodeId add_function(Script& script, std::string_view spelling, std::vector<NodeId> operands,
                    std::string_view text);

/// The nodes that evaluating it may evaluate.
std::vector<NodeId> parts_of(const Script& script, const Node& node);
/// Its own variable and those of its parts, less those that it binds, in increasing order.
std::vector<VariableId> free_variables(
    const Script& script, const Node& node,
    const std::function<std::vector<VariableId>(const Node&)>& of_part);

/// Throws unless the two can be combined entry by entry.
void require_alike(const Script& script, NodeId left, NodeId right, std::string_view place);
void require_same_size(const Script& script, NodeId a, NodeId b, std::string_view place);
void require_number(const Script& script, NodeId id, std::string_view role);
void require_condition(const Script& script, NodeId id);
/// A stored array of 1s and 0s holds if all are 1, which `x != y` does not mean.
bool is_condition_when_stored(const Script& script, NodeId id);

// Shape rules that rows share.
Sizes entry_by_entry(Script& script, const Node& node);
Sizes like_first(Script& script, const Node& node);

}  // namespace lemmacheck::detail::language
