#pragma once

// A claim file as it is written, before its names mean anything.

#include <lemmacheck/language/detail/tokens.hpp>

namespace lemmacheck::detail::language {

/// Each with what its `word` and its `parts` hold.
enum class Form {
  // Statements.
  block,    ///< statements
  given,    ///< names, domain
  bounded,  ///< names or sums, with signs between them
  let,      ///< name, call or subscript; value; generators
  assume,   ///< condition, generators
  claim,    ///< name: condition, generators
  each,     ///< generators, block
  step,     ///< name: block
  remark,   ///< name: prose
  // Domains.
  integers,  ///< first, last
  reals,     ///< the two brackets: low, high
  set,       ///< elements
  family,    ///< name: arguments
  power,     ///< domain, sizes
  // Pieces.
  names,
  sign,       ///< its usual spelling
  generator,  ///< name: domain, and perhaps a filter
  prose,
  law,    ///< name, or none for weights: the name drawn, a list of sizes, parameters or a domain
  event,  ///< condition
  // Expressions.
  number,
  name,
  quoted,
  formula,  ///< In LaTeX.
  parentheses,
  bars,        ///< | or ‖: value
  prefix,      ///< the function: value
  arithmetic,  ///< operands with signs between them, from the left
  call,        ///< function, arguments, generators
  list,        ///< entries, generators
  subscript,   ///< array, then positions or integers
  choice,      ///< the relation or connective that follows, if any; condition, then, else
  comparison,  ///< sides with signs between them
  member,      ///< value, domain
  negation,    ///< condition
  connective,  ///< and, or or implies: conditions
  quantifier,  ///< forall or exists: condition, generators
};

struct Syntax {
  Form form = Form::block;
  std::string_view text{};
  std::string word{};
  std::vector<Syntax> parts{};
  std::shared_ptr<const latex::Phrase> phrase{};
};

/// "did you mean 'x'?" for the nearest candidate, or nothing if none is near.
std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates);

}  // namespace lemmacheck::detail::language
