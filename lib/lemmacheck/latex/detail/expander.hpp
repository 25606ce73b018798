#pragma once

// Expands a paper's macros, and obeys its definitions and its plain conditionals. TeX is never run.

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>

#include <lemmacheck/latex/detail/scanner.hpp>

namespace lemmacheck::detail::latex {

inline constexpr int deepest_expansion = 256;
inline constexpr std::size_t most_tokens_of_a_call = 100'000;
inline constexpr std::size_t most_tokens_in_all = 20'000'000;

struct Macro {
  /// What precedes the first parameter, and then what ends each.
  std::vector<Tokens> delimiters{{}};
  std::optional<Tokens> first_by_default{};  ///< Makes the first argument optional.
  Tokens body{};
  bool is_paired = false;    ///< A star or a size may come first.
  bool is_pinned = false;    ///< A directive defined it, so the paper cannot.
  bool is_alias = false;     ///< It is another name for a command that is no macro.
  std::string_view doubt{};  ///< Why its meaning is not certain.
};

/// The limit on all the paper's expansions is passed, so nothing more can be read.
struct TooManyTokens : Unreadable {
  using Unreadable::Unreadable;
};

class Expander {
 public:
  /// Its tokens come next. Each file ends with a token of the kind `end`.
  void open(std::string_view text) { files_.push_back({Scanner(text)}); }
  void close() { files_.pop_back(); }
  std::size_t open_files() const { return files_.size(); }
  Scanner& scanner() { return files_.back().scanner; }

  /// Throws `Unreadable` at a macro that cannot be expanded, and can go on after it.
  Token next();
  Token raw();
  void push(const Tokens& tokens);
  /// Without its braces, and not expanded.
  Tokens argument(const Token& of);
  std::optional<Tokens> optional_argument(const Token& of);
  bool take_if(std::string_view word);
  /// An argument that is a name, such as that of a file, with its macros expanded.
  std::string name(const Token& of);

  void begin_environment() { groups_.push_back({.is_environment = true}); }
  void end_environment();
  bool defines_environment(const std::string& name) const {
    return macros_.contains("\\end{" + name + "}");
  }
  /// Pushes the start or the end of an environment, if the paper defines it.
  void expand_environment(const Token& command, const std::string& name);

  /// For the word of a token that is not in the paper.
  std::string_view kept(std::string text) { return texts_.emplace_back(std::move(text)); }

  /// The open branches of conditionals whose outcome is not known, each with a number of its own.
  std::vector<int> doubtful_branches() const;

  std::vector<std::string_view> hidden;  ///< The text that is certainly not typeset.
  bool in_preamble = false;
  bool pins = false;  ///< Definitions are a directive's.
  bool in_formula = false;

 private:
  using Meaning = std::shared_ptr<const Macro>;

  struct File {
    Scanner scanner;
    Tokens pending{};  ///< The next is last.
  };
  struct Group {
    bool is_environment = false;
    bool may_be_skipped = false;  ///< It is an argument of a test that only TeX can decide.
    std::vector<std::pair<std::string_view, Meaning>> outer_meanings{};
  };

  // expander.cpp
  Token not_space();
  bool expand(const Token& token);
  void call(const Token& token, const Macro& macro);
  Tokens delimited(const Token& of, const Tokens& end);
  void end_group();
  Meaning meaning_of(const Token& token) const;

  // conditionals.cpp
  bool obey_conditional(const Token& token, bool is_negated = false);
  std::optional<bool> outcome_of(const Token& test);
  std::optional<std::string> take_digits();
  Token expanded();
  std::optional<bool> are_alike(const Token& a, const Token& b) const;
  bool starts_conditional(const Token& token);
  void skip_branch(const Token& from, bool to_the_end);

  // definitions.cpp
  bool obey_definition(const Token& token);
  void define(std::string_view name, Macro macro);
  Token defined_command(const Token& of);
  Macro with_parameters(const Token& of);
  void define_command(const Token& token);
  void define_with_pattern(const Token& token);
  void define_alias(const Token& token);
  void define_pair(const Token& token);
  void define_with_signature(const Token& token);
  void define_environment(const Token& token);
  void define_switch(const Token& token);

  std::vector<File> files_;
  std::unordered_map<std::string_view, Meaning> macros_;
  std::vector<Group> groups_;
  std::vector<int>
      conditionals_;  ///< For each that is open, its branch's number, or 0 if that is certain.
  int branches_ = 0;
  bool is_after_test_ = false;
  std::deque<std::string> texts_;
  std::size_t tokens_of_call_ = 0;
  std::size_t tokens_in_all_ = 0;
  int nesting_ = 0;
  bool is_global_ = false;
};

}  // namespace lemmacheck::detail::latex
