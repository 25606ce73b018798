#pragma once

// The LaTeX that a report passes on: assets/symbols.txt, where a line is a role and then pairs of a
// command and how it looks without KaTeX. None of these commands can read, write or run anything.

#include <string>
#include <string_view>

namespace lemmacheck::reports::detail {

enum class Role {
  letter,
  plain,
  fence,
  binary,
  relation,
  large,     ///< An operator that takes limits.
  function,  ///< Such as \ln.
  space,     ///< Also a change of style, which takes no room.
  accent,
  font,
  text,
  stack,  ///< Two arguments, one above the other.
  size,   ///< Such as \bigl.
  glyph   ///< A character that needs more than one command.
};

struct Symbol {
  Role role;
  std::string latex;
  std::string look;  ///< Its characters, an HTML entity, or the CSS class of its argument.
};

const Symbol* symbol_named(std::string_view command);
const Symbol* symbol_drawn_as(std::string_view character);

}  // namespace lemmacheck::reports::detail
