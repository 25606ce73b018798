#pragma once

// A paper's formulas, with their macros expanded, and the comments that speak to lemmacheck.

#include <filesystem>
#include <map>

#include <lemmacheck/latex/detail/expander.hpp>
#include <lemmacheck/latex/detail/sources.hpp>

namespace lemmacheck::detail::latex {

inline constexpr std::size_t largest_paper = std::size_t{16} << 20;
inline constexpr std::size_t deepest_inclusion = 32;
inline constexpr std::size_t most_inclusions = 2000;

struct Formula {
  std::string_view place{};   ///< Where it opens.
  std::string environment{};  ///< Without its star. Empty if it is inline.
  Tokens tokens{};
  std::optional<Unreadable> fault{};
  std::string_view end{};  ///< Where it closes.
};

/// Takes the tokens up to the command or the character that `ends` the formula, or up to the end of
/// the environment of that name.
Formula take_formula(Expander& input, const Token& opening, std::string_view ends,
                     Tokens* directives);
/// For the text between two dollars, with the macros of `input`.
Formula formula_in(Expander& input, std::string_view text);
/// Of text that starts with a dollar: the formula with its dollars, or nothing if it never ends.
std::string_view between_dollars(std::string_view text);

/// What a place in the paper lies within.
struct Scope {
  int environment = 0;
  std::vector<int> branches{};  ///< Of conditionals that only TeX can decide.
};

struct Directive {
  std::string_view text;
  Scope scope;
  std::map<const char*, Formula> formulas{};  ///< By their first dollar.
};

/// A display, or an inline formula that is to be checked.
struct Printed {
  Formula formula;
  Scope scope;
  std::size_t directives_before;
  bool is_checked;  ///< Then the last of those directives is its `check`.
};

struct Paper {
  std::shared_ptr<Sources> sources = std::make_shared<Sources>(largest_paper);
  std::shared_ptr<Expander> macros = std::make_shared<Expander>();  ///< Some tokens point into it.
  std::string title{};
  std::vector<Directive> directives{};
  std::vector<Printed> formulas{};
  std::vector<Unreadable> faults{};            ///< Each may hide something that was to be checked.
  std::vector<Unreadable> absences{};          ///< Files that it includes, and that are not there.
  std::vector<std::filesystem::path> files{};  ///< All that it asks for.
  std::vector<int> outer_scopes{0};            ///< By environment.

  bool is_in_sight(const Directive& directive, const Scope& scope) const;
};

/// What follows `check`, if the directive is one.
std::optional<std::string_view> after_check(std::string_view directive);

/// Reads no file outside the paper's folder and `folders`. Throws `InputError` if the paper itself
/// cannot be read.
Paper read_paper(const std::filesystem::path& file, std::span<const std::string> folders);

}  // namespace lemmacheck::detail::latex
