#pragma once

// The names of a formula, and how a claim file spells them.

#include <string>
#include <string_view>
#include <vector>

namespace lemmacheck::detail::latex {

struct Name {
  std::string base{};  ///< A letter, as η, or a word.
  std::string font{};
  std::vector<std::string> accents{};
  std::string mark{};  ///< star, plus or minus
  int primes = 0;
  std::string subscript{};

  bool is_word() const { return base.size() > 1 && (base[0] & 0x80) == 0; }
  bool is_bare() const {
    return accents.empty() && mark.empty() && primes == 0 && subscript.empty();
  }
  bool operator==(const Name&) const = default;
};

/// The letter that a command or a character prints, or nothing.
std::string letter_spelled(std::string_view word);
/// Those that a declaration may use. The first is the one that `$...$` declares.
std::vector<std::string> spellings_of(const Name& name);
std::string as_latex(const Name& name);
/// For any name of a claim file. It reads back as that name.
std::string name_as_latex(std::string_view spelling);

}  // namespace lemmacheck::detail::latex
