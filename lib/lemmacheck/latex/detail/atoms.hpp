#pragma once

// A formula as what it prints: sizes, spacing and colours are gone, and each thing has one
// spelling.

#include <functional>
#include <optional>
#include <span>

#include <lemmacheck/latex/detail/names.hpp>
#include <lemmacheck/latex/detail/scanner.hpp>

namespace lemmacheck::detail::latex {

inline constexpr int deepest_formula = 80;
inline constexpr std::string_view display_environments =
    " equation displaymath align flalign alignat xalignat eqnarray IEEEeqnarray gather multline "
    "dmath ";

struct Atom;
using Atoms = std::vector<Atom>;
using Span = std::span<const Atom>;

struct Atom {
  /// Each with what its `word` and its `parts` hold.
  enum class Kind {
    digit,       ///< Or a decimal point.
    letter,      ///< Or a word, such as log. It has a `name`.
    sign,        ///< Any other symbol, such as ! or a comma.
    operation,   ///< + - * × / ⊙ ∧ ∨ mod ∖ ∩ ∪
    relation,    ///< As a claim file spells it, if it can be checked.
    connective,  ///< and, or, implies, impliedby or iff
    opening,
    closing,
    bar,     ///< | or ‖, before it is paired. In `side`, whether it is known to open or close.
    group,   ///< Its two brackets: what stands between them. Empty for a brace below or above.
    script,  ///< ^ or _: its argument
    layout,  ///< frac, sqrt or binom: the arguments; cases or matrix: the cells, with `side` in a
             ///< row
    prose,   ///< The words of a \text: its formulas and its words, in turn
    word,    ///< One word of that.
    gap,     ///< A wide space.
    column,  ///< The environment.
    row,     ///< The environment.
    label,   ///< The label.
    unknown  ///< The message; in `fix`, the advice.
  };

  Kind kind = Kind::sign;
  std::string word{};
  std::string_view place{};
  std::vector<Atoms> parts{};
  Name name{};
  int side = 0;
  std::size_t token = 0;  ///< Its position in the formula.
  std::string fix{};

  bool is(Kind other, std::string_view spelling) const { return kind == other && word == spelling; }
  /// For a sign, an operation, a relation or a connective.
  bool is(std::string_view spelling) const {
    return kind >= Kind::sign && kind <= Kind::connective && word == spelling;
  }
  bool is_layout_mark() const { return kind >= Kind::gap && kind <= Kind::label; }
  bool joins() const { return kind >= Kind::operation && kind <= Kind::connective; }
  bool is_punctuation() const { return is(",") || is(".") || is(";") || is(":"); }
};

/// With its brackets paired into groups. Rows of an `environment` within it become its own rows.
Atoms atoms_of(const Tokens& tokens, std::string_view environment);
Atoms with_brackets_paired(Atoms atoms);
/// Without layout marks, and with its bars paired. Throws `Unreadable` unless there is one way.
Atoms with_bars_paired(Span atoms);
bool can_pair_bars(Span atoms);
/// The pieces between the atoms that pass the test.
std::vector<Span> split(Span atoms, const std::function<bool(const Atom&)>& is_between);
std::string_view place_of(Span atoms);

// What is known of LaTeX's commands, in symbols.cpp.

/// The atom that a command or a character stands for by itself.
std::optional<Atom> plain_atom(std::string_view word);
int arguments_of(std::string_view command);
bool has_option(std::string_view command);
bool is_known_command(std::string_view command);
bool is_known_environment(std::string_view name);

/// What a command with arguments, or one that prints nothing, does.
enum class Role {
  none,
  nothing,    ///< It prints nothing that matters, and nor do its arguments.
  wrapper,    ///< It prints its last argument.
  sizing,     ///< Of the bracket after it. Its value is l or r, if that is known.
  dimension,  ///< A space whose length follows without braces.
  gap,
  layout,
  accent,
  font,
  font_switch,
  text,
  interlude,  ///< Prose between two rows.
  reference,
  label,
  stack,  ///< One argument above or below the other. Its value is the script that says which.
  brace,
  lines  ///< The rows of a subscript.
};

struct Command {
  Role role = Role::none;
  int arguments = 0;
  std::string_view value{};
};

Command command_named(std::string_view word);

}  // namespace lemmacheck::detail::latex
