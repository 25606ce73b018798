#pragma once

#include <lemmacheck/language/detail/script.hpp>
#include <lemmacheck/latex/detail/reading.hpp>

namespace lemmacheck::detail::language {

struct Token {
  enum class Kind { name, number, sign, superscript, quoted, formula, prose, end };

  Kind kind = Kind::end;
  std::string_view text{};
  std::string word{};  ///< Its usual spelling; of a quotation, what stands between the marks.
  /// The white space before it, if it is the first of a line that no backslash joins to the last.
  std::optional<std::string_view> indent{};
  std::shared_ptr<const latex::Phrase> phrase{};  ///< Of a formula.

  bool is(std::string_view spelling) const {
    return (kind == Kind::name || kind == Kind::sign) && word == spelling;
  }
};

/// The last is an `end`. A character that means nothing is a sign, for the parser to refuse.
/// A paper has expanded the macros of the formulas in its comments, and hands them over.
std::vector<Token> read_tokens(const Script& script, std::string_view text,
                               const std::map<const char*, latex::Formula>* formulas = nullptr);

/// With the advice that fits a claim file or a paper.
InputError as_mistake(const Script& script, const latex::Unreadable& fault);

}  // namespace lemmacheck::detail::language
