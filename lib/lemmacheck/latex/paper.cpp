// Walks through a paper and the files that it includes.
#include <lemmacheck/latex/detail/paper.hpp>

#include <fmt/format.h>

#include <set>
#include <utility>

#include <lemmacheck/latex/detail/atoms.hpp>
#include <lemmacheck/latex/detail/files.hpp>

namespace lemmacheck::detail::latex {
namespace {

namespace fs = std::filesystem;

std::string without_star(const std::string& name) {
  return name.substr(0, name.size() - (name.ends_with('*') ? 1 : 0));
}

class Walker {
 public:
  Walker(const fs::path& file, std::span<const std::string> folders)
      : files_(paper_, file, folders) {}

  Paper read() && {
    while (input_.open_files() > 0) {
      try {
        obey(input_.next());
      } catch (const TooManyTokens& fault) {
        paper_.faults.push_back(fault);
        return std::move(paper_);
      } catch (const Unreadable& fault) {
        // Prose has many macros that need TeX. They matter only if one may be the formula.
        if (check_) paper_.faults.push_back(fault);
        check_.reset();
      }
    }
    drop_check();
    list_comments_passed_over();
    return std::move(paper_);
  }

 private:
  void obey(const Token& token) {
    if (token.kind == Token::Kind::end) {
      files_.close();
    } else if (token.kind == Token::Kind::directive) {
      obey_directive(token.word);
    } else if (token.is("$")) {
      const Token after = input_.raw();
      if (!after.is("$")) input_.push({after});
      after.is("$") ? add_formula(token, "$$", "displaymath") : add_formula(token, "$", "");
    } else if (check_ && belongs_in_formula(token)) {
      drop_check("the formula after this check is written in a way that is not read");
    } else if (token.kind == Token::Kind::command) {
      obey_command(token);
    }
  }

  bool belongs_in_formula(const Token& token) const {
    const std::optional<Atom> atom = plain_atom(token.word);
    return atom && atom->kind == Atom::Kind::relation &&
           (token.kind == Token::Kind::command || check_scope_.environment != scope_);
  }

  Scope scope() const { return {scope_, input_.doubtful_branches()}; }

  /// Whatever the cause, no comment of ours is ignored in silence.
  void list_comments_passed_over() {
    for (const std::string_view comment : comments_for_us(paper_.sources->text())) {
      const auto hides = [&](std::string_view text) {
        return text.data() <= comment.data() && comment.data() < text.data() + text.size();
      };
      if (obeyed_.contains(comment.data() + comment.size()) ||
          std::ranges::any_of(input_.hidden, hides))
        continue;
      paper_.faults.emplace_back(comment, "this comment was not obeyed",
                                 "begin it with '% lemmacheck: ', and see that it is in no unused "
                                 "macro or unclosed conditional");
    }
  }

  void skip_verbatim_argument() {
    std::string_view mark = input_.scanner().take_character();
    if (mark == "*") mark = input_.scanner().take_character();
    input_.hidden.push_back(input_.scanner().skip_past(mark == "{" ? "}" : mark, true));
  }

  void end_file() {
    if (input_.doubtful_branches().empty()) input_.hidden.push_back(input_.scanner().skip_rest());
  }

  void obey_command(const Token& token) {
    if (token.is("\\(")) return add_formula(token, "\\)", "");
    if (token.is("\\[")) return add_formula(token, "\\]", "displaymath");
    if (token.is("\\begin")) return begin(token, input_.name(token));
    if (token.is("\\end")) return end(token, input_.name(token));
    if (token.is(closes_environment)) return leave(token.depth);
    if (const std::string name(token.word.substr(1));
        is_among(without_star(name), display_environments))
      return add_formula(token, input_.kept("\\end" + name), without_star(name));
    if (token.is("\\documentclass") && !has_begun_) input_.in_preamble = true;
    if (files_.obey(token)) return;
    if (token.is("\\endinput")) return end_file();
    if (token.is("\\AtBeginDocument"))
      std::ranges::copy(input_.argument(token), std::back_inserter(at_begin_document_));
    if (token.is("\\excludecomment")) verbatim_ += input_.name(token) + ' ';
    if (token.is("\\includecomment")) {
      const std::string name = input_.name(token);
      if (const std::size_t at = verbatim_.find(' ' + name + ' '); at != verbatim_.npos)
        verbatim_.erase(at, name.size() + 1);
    }
    if (is_among(token.word, R"( \verb \lstinline \url \href )") && token.depth == 0)
      return skip_verbatim_argument();
    if (is_among(token.word, R"( \section \subsection \chapter )")) drop_check();
    if (token.is("\\title")) read_title(token);
  }

  /// Only a title of plain words is taken.
  void read_title(const Token& token) {
    input_.optional_argument(token);
    const std::string title = input_.name(token);
    if (title.find_first_of("\\${}~") == title.npos && is_utf8(title))
      paper_.title = without_margins(title);
  }

  void begin(const Token& token, const std::string& name) {
    const std::string plain = without_star(name);
    if (name == "empheq") {
      input_.optional_argument(token);
      return add_formula(token, name, without_star(input_.name(token)));
    }
    if (is_among(plain, display_environments) || plain == "math")
      return add_formula(token, name, plain == "math" ? "" : plain);
    if (is_among(plain, verbatim_) && !input_.defines_environment(name))
      return input_.hidden.push_back(input_.scanner().skip_past("\\end{" + name + "}"));
    if (name == "document") {
      has_begun_ = true;
      input_.in_preamble = false;
      return input_.push(std::exchange(at_begin_document_, {}));
    }
    input_.begin_environment();
    environments_.push_back(name);
    paper_.outer_scopes.push_back(
        std::exchange(scope_, static_cast<int>(paper_.outer_scopes.size())));
    input_.expand_environment(token, name);
  }

  /// It also ends those within it that were left open.
  void end(const Token& token, const std::string& name) {
    if (name == "document") return end_file();
    const auto open = std::find(environments_.rbegin(), environments_.rend(), name);
    if (open == environments_.rend()) return;
    input_.push({{Token::Kind::command, closes_environment, token.place,
                  static_cast<int>(environments_.rend() - open)}});
    input_.expand_environment(token, name);
  }

  void leave(int depth) {
    while (!environments_.empty()) {
      if (check_ && check_scope_.environment == scope_) drop_check();
      input_.end_environment();
      scope_ = paper_.outer_scopes[scope_];
      environments_.pop_back();
      if (depth == 0 || std::ssize(environments_) < depth) return;
    }
  }

  void drop_check(const std::string& cause = "no formula follows this check") {
    if (const auto check = std::exchange(check_, std::nullopt))
      paper_.faults.emplace_back(*check, cause,
                                 "a formula has one check, on a line of its own above it");
  }

  void obey_directive(std::string_view text) {
    obeyed_.insert(text.data() + text.size());
    if (after_check(text)) {
      drop_check();
      check_ = text;
      check_scope_ = scope();
      const bool follows_formula = !end_of_formula_.empty() &&
                                   end_of_formula_.data() < text.data() &&
                                   spanning(end_of_formula_, text).find('\n') == text.npos;
      if (follows_formula)
        drop_check("this check may be about the formula before it or the one after it");
    } else if (without_margins(text).starts_with('\\')) {
      pin_definition(text);
    } else if (!without_margins(text).empty()) {
      add_directive(text);
    }
  }

  void pin_definition(std::string_view text) {
    input_.open(text);
    input_.pins = true;
    try {
      Token token = input_.next();
      while (token.kind == Token::Kind::space) token = input_.next();
      if (token.kind != Token::Kind::end)
        throw Unreadable(token.place, "expected a definition",
                         R"(write it as in: % lemmacheck: \renewcommand{\gap}{\Delta})");
    } catch (const Unreadable& fault) {
      paper_.faults.push_back(fault);
    }
    input_.pins = false;
    input_.close();
  }

  void add_directive(std::string_view text) {
    Directive made{text, scope()};
    for (auto at = text.find('$'); at != text.npos; at = text.find('$', at)) {
      const std::string_view formula = between_dollars(text.substr(at));
      if (formula.empty()) break;
      made.formulas.emplace(formula.data(), formula_in(input_, formula));
      at += formula.size();
    }
    paper_.directives.push_back(std::move(made));
  }

  void add_formula(const Token& opening, std::string_view ends, const std::string& environment) {
    if (is_among(environment, " alignat xalignat IEEEeqnarray ")) input_.argument(opening);
    Tokens directives;
    Formula formula = take_formula(input_, opening, ends, &directives);
    formula.environment = environment;
    for (const Token& directive : directives) obey_directive(directive.word);
    if (!environment.empty()) end_of_formula_ = formula.end;
    if (check_ && check_scope_.branches != scope().branches)
      drop_check("only TeX can decide which formula follows this check");
    const auto check = std::exchange(check_, std::nullopt);
    if (check) add_directive(*check);
    if (check || (!environment.empty() && !input_.in_preamble))
      paper_.formulas.push_back(
          {std::move(formula), scope(), paper_.directives.size(), check.has_value()});
  }

  Paper paper_;
  Expander& input_ = *paper_.macros;
  Files files_;
  std::vector<std::string> environments_;
  std::string verbatim_ = " verbatim Verbatim lstlisting minted comment filecontents alltt ";
  Tokens at_begin_document_;
  std::set<const char*> obeyed_;  ///< The ends of the directives.
  std::string_view end_of_formula_;
  std::optional<std::string_view> check_;  ///< It waits for its formula.
  Scope check_scope_;
  int scope_ = 0;
  bool has_begun_ = false;
};

}  // namespace

bool Paper::is_in_sight(const Directive& directive, const Scope& scope) const {
  int environment = scope.environment;
  while (environment > directive.scope.environment) environment = outer_scopes[environment];
  return environment == directive.scope.environment &&
         std::ranges::includes(scope.branches, directive.scope.branches);
}

std::optional<std::string_view> after_check(std::string_view directive) {
  constexpr std::string_view word = "check";
  directive = without_margins(directive);
  if (!directive.starts_with(word)) return std::nullopt;
  directive.remove_prefix(word.size());
  return directive.empty() || std::isalnum(static_cast<unsigned char>(directive[0])) == 0
             ? std::optional(directive)
             : std::nullopt;
}

Paper read_paper(const fs::path& file, std::span<const std::string> folders) {
  return Walker(file, folders).read();
}

}  // namespace lemmacheck::detail::latex
