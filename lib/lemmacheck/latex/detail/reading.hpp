#pragma once

// A formula as claim text. What is declared decides how it is read, and nothing is guessed.

#include <lemmacheck/latex/detail/links.hpp>

namespace lemmacheck::detail::latex {

struct Declared {
  enum class Kind { value, sequence, function };

  Kind kind = Kind::value;
  int axes = 0;        ///< Of a value, or of each term of a sequence.
  int parameters = 0;  ///< Of a function.
  bool is_condition = false;
  bool is_whole = false;   ///< Its entries are known to be integers.
  bool is_random = false;  ///< It may depend on a draw.
  bool is_round = false;   ///< The index of a loop that the formula is in.
  /// For each index that it takes, its range, as "1..K". Empty where that is not known.
  std::vector<std::string> ranges{};
};

class Declarations {
 public:
  virtual ~Declarations() = default;
  virtual std::optional<Declared> declared(std::string_view name) const = 0;
  virtual bool has_function(std::string_view built_in) const = 0;
  /// What the function gives for arguments with these numbers of axes.
  virtual Declared result_of(const std::string& function, std::span<const int> axes) = 0;
};

struct MissingName {
  Name name;
  std::string_view place;
  int axes = 0;  ///< As far as its use shows.
  bool is_before_bracket = false;
};

/// The formula may be readable once these are declared.
struct Undeclared : Unreadable {
  explicit Undeclared(std::vector<MissingName> missing);
  std::vector<MissingName> names;
};

/// Its `fix` is the command.
struct UnknownCommand : Unreadable {
  using Unreadable::Unreadable;
};

struct Reading {
  std::string text;
  std::vector<std::string_view> unread;  ///< Side remarks that have formulas in them.
};

/// Throws `Unreadable`.
Reading read(const Phrase& phrase, Declarations& declarations);
bool is_a_name(const Phrase& phrase);
/// The name that the phrase is, as it is declared. Throws `Unreadable` if it is none.
std::string declared_name(const Phrase& phrase);

}  // namespace lemmacheck::detail::latex
