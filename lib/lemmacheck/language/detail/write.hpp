#pragma once

#include <lemmacheck/language/detail/function.hpp>

namespace lemmacheck::detail::language {

/// Claim text that reads back as the same statements.
std::string as_text(const Script& script, const Statements& statements);
std::string as_text(const Script& script, NodeId id);
std::string_view spelling_of(Sign sign);
/// With `claims_alone`, without the inputs, the definitions and the assumptions.
std::string as_latex(const Script& script, const Statements& statements, bool claims_alone);

/// That of the notation or, if it has none, the name with every operand in parentheses.
std::string pattern_of(std::string_view name, const Notation& notation, bool latex);
/// See `Notation`; #* stands for all `count` operands, between commas.
std::string fill(std::string_view pattern, std::size_t count,
                 const std::function<std::string(std::size_t, Binding)>& operand);

}  // namespace lemmacheck::detail::language
