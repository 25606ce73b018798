#include <lemmacheck/latex/detail/expander.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace lemmacheck::detail::latex {
namespace {

using Kind = Token::Kind;

int depth_change(const Token& token) { return token.is("{") ? 1 : token.is("}") ? -1 : 0; }

}  // namespace

Token Expander::raw() {
  Tokens& pending = files_.back().pending;
  if (pending.empty()) {
    tokens_of_call_ = 0;
    return scanner().next();
  }
  const Token token = pending.back();
  pending.pop_back();
  return token;
}

void Expander::push(const Tokens& tokens) {
  Tokens& pending = files_.back().pending;
  pending.insert(pending.end(), tokens.rbegin(), tokens.rend());
}

Token Expander::not_space() {
  Token token = raw();
  while (token.kind == Kind::space) token = raw();
  return token;
}

bool Expander::take_if(std::string_view word) {
  const Token token = raw();
  const Token first = token.kind == Kind::space ? not_space() : token;
  if (first.is(word)) return true;
  push(token.kind == Kind::space ? Tokens{token, first} : Tokens{token});
  return false;
}

Tokens Expander::delimited(const Token& of, const Tokens& end) {
  Tokens taken;
  for (int depth = 0; true;) {
    taken.push_back(raw());
    if (depth == 0 && taken.size() >= end.size() &&
        std::equal(end.rbegin(), end.rend(), taken.rbegin())) {
      taken.resize(taken.size() - end.size());
      return taken;
    }
    depth += depth_change(taken.back());
    if (depth >= 0 && taken.back().kind != Kind::end) continue;
    // What was taken is still the paper's.
    push(taken);
    if ((tokens_in_all_ += taken.size()) > most_tokens_in_all)
      throw TooManyTokens(of.place, "too many arguments are never closed");
    throw Unreadable(of.place, fmt::format("the argument of {} is never closed", of.word));
  }
}

Tokens Expander::argument(const Token& of) {
  Tokens taken{not_space()};
  while (taken.back().kind == Kind::directive) taken.push_back(not_space());
  const Token first = taken.back();
  if (first.is("{")) {
    taken.pop_back();
    std::ranges::copy(delimited(of, {of.implied("}")}), std::back_inserter(taken));
  }
  if (first.kind <= Kind::character && !first.is("}")) return taken;
  push({first});
  throw Unreadable(of.place, fmt::format("{} lacks an argument", of.word));
}

std::optional<Tokens> Expander::optional_argument(const Token& of) {
  if (!take_if("[")) return std::nullopt;
  return delimited(of, {of.implied("]")});
}

std::string Expander::name(const Token& of) {
  Tokens words = argument(of);
  words.push_back({Kind::end, {}, of.place});
  push(words);
  std::string text;
  for (Token token = next(); token.kind != Kind::end; token = next()) text += token.word;
  return text;
}

auto Expander::meaning_of(const Token& token) const -> Meaning {
  if (token.kind != Kind::command || token.is_primitive) return nullptr;
  const auto found = macros_.find(token.word);
  return found == macros_.end() ? nullptr : found->second;
}

void Expander::call(const Token& token, const Macro& macro) {
  if (!macro.doubt.empty()) {
    throw Unreadable(
        token.place, fmt::format("the meaning of {} is not certain: {}", token.word, macro.doubt),
        fmt::format(R"(settle it above: % lemmacheck: \renewcommand{{{}}}{{...}})", token.word));
  }
  if (macro.is_paired && !take_if("*")) optional_argument(token);
  std::vector<Tokens> arguments;
  if (!macro.delimiters[0].empty()) delimited(token, macro.delimiters[0]);
  for (std::size_t i = 1; i < macro.delimiters.size(); ++i) {
    arguments.push_back(i == 1 && macro.first_by_default ? Tokens()
                        : macro.delimiters[i].empty()    ? argument(token)
                                                         : delimited(token, macro.delimiters[i]));
    if (i > 1 || !macro.first_by_default) continue;
    const std::optional<Tokens> given = optional_argument(token);
    arguments[0] = given.value_or(*macro.first_by_default);
    for (Token& made : arguments[0]) made.place = given ? made.place : token.place;
  }
  Tokens made;
  for (auto part = macro.body.begin();
       part != macro.body.end() && made.size() <= most_tokens_of_a_call; ++part) {
    const bool is_parameter = part->is("#") && ++part != macro.body.end() && !part->is("#");
    if (part == macro.body.end()) break;
    if (const std::size_t i = part->word[0] - '1'; is_parameter && i < arguments.size()) {
      made.insert(made.end(), arguments[i].begin(), arguments[i].end());
    } else {
      made.push_back({part->kind, part->word, token.place, token.depth + 1, part->is_primitive});
    }
  }
  tokens_of_call_ += made.size() + 1;
  if ((tokens_in_all_ += made.size() + 1) > most_tokens_in_all) {
    throw TooManyTokens(token.place, fmt::format("the paper's macros pass the limit of {} tokens",
                                                 most_tokens_in_all));
  }
  if (token.depth < deepest_expansion && tokens_of_call_ <= most_tokens_of_a_call)
    return push(made);
  std::erase_if(files_.back().pending, [&](const Token& t) {
    return t.place.data() == token.place.data() && t.kind != Kind::end;
  });
  throw Unreadable(
      token.place,
      fmt::format("{} does not end: it passes the limit of {} nested macros or {} tokens",
                  token.word, deepest_expansion, most_tokens_of_a_call),
      "a macro cannot call itself");
}

bool Expander::expand(const Token& token) {
  if (token.kind != Kind::command) return false;
  if (const Meaning macro = meaning_of(token)) return call(token, *macro), true;
  if (!token.is("\\expandafter") && !token.is("\\csname")) return obey_conditional(token);
  if (nesting_ == deepest_expansion) throw Unreadable(token.place, "this is nested too deeply");
  const std::unique_ptr<int, void (*)(int*)> nested(&++nesting_, [](int* depth) { --*depth; });
  if (token.is("\\expandafter")) {
    const Token first = raw();
    if (const Token second = raw(); !expand(second)) push({second});
    push({first});
    return true;
  }
  std::string name = "\\";
  for (Token part = raw(); !part.is("\\endcsname"); part = raw()) {
    if (expand(part)) continue;
    if (part.kind == Kind::character || part.kind == Kind::space) {
      name += part.word;
      continue;
    }
    push({part});
    throw Unreadable(token.place, "this name cannot be made without running TeX");
  }
  push({token.implied(kept(name))});
  return true;
}

void Expander::end_group() {
  auto& saved = groups_.back().outer_meanings;
  for (auto outer = saved.rbegin(); outer != saved.rend(); ++outer)
    macros_[outer->first] = outer->second;
  groups_.pop_back();
}

void Expander::end_environment() {
  for (bool ended = false; !ended && !groups_.empty(); end_group())
    ended = groups_.back().is_environment;
}

void Expander::expand_environment(const Token& command, const std::string& name) {
  const auto found = macros_.find(fmt::format("{}{{{}}}", command.word, name));
  if (found != macros_.end() && found->second) call(command, *Meaning(found->second));
}

Token Expander::next() {
  while (true) {
    const Token token = raw();
    if (expand(token) || obey_definition(token)) continue;
    if (token.kind == Kind::space || token.kind == Kind::directive) return token;
    const bool closes = (token.is("}") || token.is("\\endgroup") || token.is("\\egroup")) &&
                        !groups_.empty() && !groups_.back().is_environment;
    if (token.is("{") || token.is("\\begingroup") || token.is("\\bgroup"))
      groups_.push_back({.may_be_skipped = is_after_test_ && token.is("{")});
    is_after_test_ = closes ? groups_.back().may_be_skipped
                            : token.kind == Kind::command &&
                                  (in_preamble || is_after_test_ ||
                                   is_among(token.word.substr(0, 3), R"( \if \If \@i )"));
    if (closes) end_group();
    return token;
  }
}

}  // namespace lemmacheck::detail::latex
