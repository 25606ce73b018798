#pragma once

#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail::language {

struct Token {
  enum class Kind { name, number, sign, superscript, quoted, prose, end };

  Kind kind = Kind::end;
  std::string_view text{};
  std::string word{};  ///< Its usual spelling; of a quotation, what stands between the marks.
  /// The white space before it, if it is the first of a line that no backslash joins to the last.
  std::optional<std::string_view> indent{};

  bool is(std::string_view spelling) const {
    return (kind == Kind::name || kind == Kind::sign) && word == spelling;
  }
};

/// The last is an `end`. A character that means nothing is a sign, for the parser to refuse.
std::vector<Token> read_tokens(const Script& script);

}  // namespace lemmacheck::detail::language
