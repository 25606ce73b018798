#pragma once

// The statements in a paper's comments. Each link gets a script of its own, from those in sight of
// it, so that one that cannot be read does not stop the others.

#include <lemmacheck/language/detail/tokens.hpp>

namespace lemmacheck::detail::language {

class PaperStatements {
 public:
  /// A `check` and its formula, a claim in a comment, or a display that no comment marks.
  struct Target {
    std::size_t position;  ///< Of its directive or, if it has none, of the next.
    latex::Scope scope;
    bool has_directive;
    const latex::Formula* formula;  ///< None for a claim in a comment.
  };

  PaperStatements(const latex::Paper& paper, std::filesystem::path folder);

  /// The comments that are no statement and continue none.
  std::vector<latex::Unreadable> strays() const { return strays_; }
  /// In the paper's order.
  std::vector<Target> targets() const;
  /// Whether its `check` takes that link, from 1. Throws `InputError` if it names one past `links`.
  bool takes(const Target& target, int link, int links) const;
  /// The name that a claim in a comment has, if any.
  std::string name_of(const Target& target) const;
  /// Its one step is the link, or the claim in the comment. Throws `InputError`.
  std::shared_ptr<const Script> script_for(const Target& target, const latex::Phrase* link) const;
  InputError mistake(const latex::Unreadable& fault) const { return as_mistake(blank_, fault); }

 private:
  /// A directive, or several that make one statement.
  struct Line {
    std::vector<Token> tokens{};
    std::optional<InputError> fault{};
    bool continues = false;  ///< It is part of the statement above.

    std::size_t indent() const { return tokens.empty() ? 0 : tokens[0].indent.value_or("").size(); }
    bool starts_with(std::string_view word) const {
      return !continues && !tokens.empty() && tokens[0].is(word);
    }
  };

  std::vector<Token> claim_for(const Target& target, const latex::Phrase* link) const;
  std::vector<std::size_t> lines_for(const Target& target) const;

  const latex::Paper& paper_;
  std::filesystem::path folder_;
  Script blank_;
  std::vector<Line> lines_;
  std::vector<latex::Unreadable> strays_;
};

}  // namespace lemmacheck::detail::language
