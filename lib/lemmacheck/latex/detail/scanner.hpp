#pragma once

// LaTeX as TeX's tokens, under the usual category codes.

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace lemmacheck::detail::latex {

/// Something that cannot be read with certainty.
struct Unreadable : std::runtime_error {
  Unreadable(std::string_view place, const std::string& message, std::string fix = {})
      : std::runtime_error(message), place(place), fix(std::move(fix)) {}

  std::string_view place;
  std::string fix;
};

/// Two readings remain.
Unreadable ambiguous(std::string_view place, std::string_view one, std::string_view other);

struct Token {
  enum class Kind { command, character, space, paragraph, directive, end };

  Kind kind = Kind::end;
  /// A command has its backslash. Of a directive, it is what follows `% lemmacheck: `.
  std::string_view word{};
  std::string_view place{};   ///< For one from a macro's body, that of the call.
  int depth = 0;              ///< Of the calls that made it.
  bool is_primitive = false;  ///< It has LaTeX's meaning, whatever has been defined since.

  bool is(std::string_view spelling) const { return kind <= Kind::character && word == spelling; }
  bool operator==(const Token& other) const { return word == other.word; }
  /// One that the text implies at this place.
  Token implied(std::string_view spelling) const {
    return {spelling.starts_with('\\') ? Kind::command : Kind::character, spelling, place, depth};
  }
};

using Tokens = std::vector<Token>;

/// No command can have this name. It follows the closing text of an environment, and its depth is
/// that of the environment, or 0 for the innermost.
inline constexpr std::string_view closes_environment = "\\end of environment";

/// As text that reads back the same.
std::string written(const Tokens& tokens);
/// Whether `word` is in a list that has a space around each of its words.
bool is_among(std::string_view word, std::string_view list);

/// The comments in the text that seem meant for lemmacheck, misspelt ones too.
std::vector<std::string_view> comments_for_us(std::string_view text);

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  Token next();
  /// For verbatim text, which it gives. With no such end it skips nothing.
  std::string_view skip_past(std::string_view end, bool within_line = false);
  std::string_view skip_rest() { return take(rest_.size()); }
  std::string_view take_character();

 private:
  std::string_view take(std::size_t bytes);

  std::string_view rest_;
  bool starts_line_ = false;
  bool skips_space_ = false;
};

}  // namespace lemmacheck::detail::latex
