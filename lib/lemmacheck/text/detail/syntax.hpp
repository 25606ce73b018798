#pragma once

// The stages from the text of a claim file to a `Script` and an `About`.

#include <memory>

#include <lemmacheck/claim/claim.hpp>
#include <lemmacheck/claim/detail/script.hpp>

namespace lemmacheck::detail {

// clang-format off
enum class Form {
  file, given, let, assume, claim,
  integers, reals, family, sizes, open, closed,
  name, number, chain, negation, call, list, subscript, generator, parentheses,
  plus, minus, times, over, at, power,
  less, less_equal, equal, greater_equal, greater
};
// clang-format on

/// A piece of the file as it is written. A `chain` has operands with operators between them.
struct Syntax {
  Form form = Form::file;
  std::string_view text{};
  std::vector<Syntax> parts{};
};

/// Checks the encoding too.
Syntax read_syntax(const Script& script);
/// Fills in the script's nodes, variables and statements.
void resolve(const Syntax& file, Script& script);
/// All of the above, after line ends are made alike.
std::shared_ptr<const Script> read_script(std::string_view text, std::string_view name);

/// Adds the node, with its sizes and dependence worked out; throws if its operands do not fit.
NodeId add_node(Script& script, Node node);
NodeId add_number(Script& script, const Real& value, std::string_view text);
/// Throws unless the two can be combined entry by entry.
void require_alike(const Script& script, NodeId left, NodeId right, std::string_view place);
void require_number(const Script& script, NodeId id, std::string_view role);
/// The call of a function on the arguments, which `call` spells.
NodeId add_call(Script& script, const Syntax& call, std::vector<NodeId> arguments);
/// What the function of this name joins the terms of a range with.
Op fold_named(const Script& script, std::string_view name);
bool is_function(std::string_view name);

/// "did you mean 'x'?" for the nearest candidate, or nothing if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

std::string latex_statement(const Script& script);
/// Sets what the comments say: the title, and the fields of the lines that begin with `#@`.
void read_annotations(const Script& script, Claim& claim);

}  // namespace lemmacheck::detail
