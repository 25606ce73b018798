// TeX's conditionals. Where the outcome is not known, both branches are read.
#include <algorithm>

#include <lemmacheck/latex/detail/expander.hpp>
#include <lemmacheck/latex/detail/sources.hpp>

namespace lemmacheck::detail::latex {

/// Nothing if a package may have defined one of them.
std::optional<bool> Expander::are_alike(const Token& a, const Token& b) const {
  const Meaning x = meaning_of(a), y = meaning_of(b);
  if (a == b) return true;
  if ((x && !x->doubt.empty()) || (y && !y->doubt.empty())) return std::nullopt;
  if (x && y) return x->body == y->body;
  if (x || y || a.kind != Token::Kind::command || b.kind != Token::Kind::command) return false;
  return std::nullopt;
}

bool Expander::starts_conditional(const Token& token) {
  if (const Meaning macro = meaning_of(token))
    return macro->is_alias && macro->body[0].word.starts_with("\\if") &&
           !macro->body[0].is("\\iff");
  if (token.kind != Token::Kind::command || !token.word.starts_with("\\if") || token.is("\\iff"))
    return false;
  if (is_among(token.word, R"( \iftrue \iffalse \ifx \if )")) return true;
  if (is_among(token.word,
               R"( \ifdef \ifundef \ifdefmacro \ifdefempty \ifdefvoid \ifdefstring \ifdefequal )"))
    return false;
  // Tests such as \ifthenelse take arguments, and have no \fi.
  const Token after = raw();
  push({after});
  return !after.is("{");
}

void Expander::skip_branch(const Token& from, bool to_the_end) {
  for (int depth = 0; true;) {
    const Token token = raw();
    if (token.kind == Token::Kind::end) return push({token});
    if (token.is("\\newif")) raw();
    depth += starts_conditional(token) ? 1 : token.is("\\fi") ? -1 : 0;
    if (depth < 0) conditionals_.pop_back();
    if (depth < 0 || (depth == 0 && token.is("\\else") && !to_the_end))
      return hidden.push_back(spanning(from.place, token.place));
  }
}

Token Expander::expanded() {
  Token token = raw();
  while (const Meaning macro = meaning_of(token)) {
    call(token, *macro);
    token = raw();
  }
  return token;
}

std::optional<std::string> Expander::take_digits() {
  std::string digits;
  Token token = expanded();
  for (; token.kind == Token::Kind::character &&
         std::isdigit(static_cast<unsigned char>(token.word[0])) != 0;
       token = expanded())
    digits += token.word;
  if (token.kind != Token::Kind::space) push({token});
  return digits.empty() || digits.size() > 9 ? std::nullopt : std::optional(digits);
}

std::optional<bool> Expander::outcome_of(const Token& test) {
  if (test.is("\\iftrue") || test.is("\\iffalse")) return test.is("\\iftrue");
  if (test.is("\\ifmmode")) return in_formula;
  if (test.is("\\ifdefined")) return meaning_of(raw()) ? std::optional(true) : std::nullopt;
  if (test.is("\\ifnum")) {
    const auto a = take_digits();
    const int sign = !a ? 2 : take_if("<") ? -1 : take_if("=") ? 0 : take_if(">") ? 1 : 2;
    if (sign != 2) push({not_space()});
    const auto b = sign == 2 ? std::nullopt : take_digits();
    return b ? std::optional(std::clamp(std::stoi(*a) - std::stoi(*b), -1, 1) == sign)
             : std::nullopt;
  }
  if (!test.is("\\ifx") && !test.is("\\if")) return std::nullopt;
  const Token a = test.is("\\if") ? expanded() : raw();
  const Token b = test.is("\\if") ? expanded() : raw();
  if (b.kind > Token::Kind::paragraph) push({b});
  if (test.is("\\if")) return a.kind == Token::Kind::command ? std::nullopt : std::optional(a == b);
  return is_among(b.word, R"( \undefined \@undefined \relax )") && meaning_of(a) ? false
                                                                                 : are_alike(a, b);
}

bool Expander::obey_conditional(const Token& token, bool is_negated) {
  if (token.is("\\unless") && !is_negated) {
    const Token test = expanded();
    if (!starts_conditional(test)) return push({test}), true;
    if (!obey_conditional(test, true)) push({token.implied("\\unless test")});
    return true;
  }
  if (token.is("\\else") || token.is("\\fi")) {
    if (conditionals_.empty()) return false;
    const bool is_known = conditionals_.back() == 0;
    if (token.is("\\fi")) conditionals_.pop_back();
    if (token.is("\\else"))
      is_known ? skip_branch(token, true) : void(conditionals_.back() = ++branches_);
    return is_known;
  }
  if (!starts_conditional(token)) return false;
  const std::optional<bool> outcome = outcome_of(token);
  conditionals_.push_back(outcome ? 0 : ++branches_);
  if (outcome == is_negated) skip_branch(token, false);
  return outcome.has_value();
}

std::vector<int> Expander::doubtful_branches() const {
  std::vector<int> branches = conditionals_;
  std::erase(branches, 0);
  return branches;
}

}  // namespace lemmacheck::detail::latex
