// The ways in which a paper defines its macros.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/atoms.hpp>
#include <lemmacheck/latex/detail/expander.hpp>

namespace lemmacheck::detail::latex {
namespace {

/// A style may dress these up, but they keep their part.
constexpr std::string_view fixed_commands =
    R"( \begin \end \input \include \label \usepackage \title \left \right \\ \def \let \newcommand \renewcommand )";
constexpr std::string_view needs_tex = "only TeX can work out its definition";

Tokens operator+(Tokens a, const Tokens& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

bool say_the_same(const Macro& a, const Macro& b) {
  return written(a.body) == written(b.body) && a.delimiters.size() == b.delimiters.size() &&
         written(a.first_by_default.value_or(Tokens())) ==
             written(b.first_by_default.value_or(Tokens()));
}

}  // namespace

void Expander::define(std::string_view name, Macro macro) {
  const bool is_global = std::exchange(is_global_, false);
  Meaning& meaning = macros_[name];
  if (is_among(name, fixed_commands) || (meaning && meaning->is_pinned && !pins)) return;
  macro.is_pinned = pins;
  const bool in_braces = !groups_.empty() && groups_.back().may_be_skipped;
  const bool may_be_skipped = in_braces || !doubtful_branches().empty();
  if (!pins && may_be_skipped &&
      (meaning ? !say_the_same(*meaning, macro) : is_known_command(name)))
    macro.doubt = "it depends on a condition that only TeX can decide";
  if (!groups_.empty() && !is_global && !in_braces)
    groups_.back().outer_meanings.emplace_back(name, meaning);
  meaning = std::make_shared<Macro>(std::move(macro));
}

Token Expander::defined_command(const Token& of) {
  Tokens name = argument(of);
  std::erase_if(name, [](const Token& t) { return t.kind == Token::Kind::space; });
  if (name.size() != 1 || name[0].kind != Token::Kind::command)
    throw Unreadable(of.place, fmt::format("{} needs the name of a command", of.word));
  return name[0];
}

/// Reads [COUNT][DEFAULT].
Macro Expander::with_parameters(const Token& of) {
  Macro macro;
  if (const std::optional<Tokens> count = optional_argument(of)) {
    const std::size_t digit = written(*count).find_first_of("0123456789");
    macro.delimiters.resize(digit == std::string::npos ? 1 : written(*count)[digit] - '0' + 1);
    macro.first_by_default = optional_argument(of);
  }
  return macro;
}

void Expander::define_command(const Token& token) {
  take_if("*");
  const Token name = defined_command(token);
  Macro macro;
  if (token.is("\\DeclareMathOperator")) {
    macro.body = Tokens{token.implied("\\operatorname"), token.implied("{")} + argument(token) +
                 Tokens{token.implied("}")};
  } else {
    macro = with_parameters(token);
    macro.body = argument(token);
  }
  const Meaning before = meaning_of(name);
  if (token.is("\\providecommand") && (before || is_known_command(name.word))) return;
  if (token.is("\\newcommand") && before && !pins && !say_the_same(*before, macro))
    macro.doubt = "it is defined twice";
  define(name.word, std::move(macro));
}

void Expander::define_with_pattern(const Token& token) {
  const Token name =
      token.word.starts_with("\\cs") ? token.implied(kept("\\" + this->name(token))) : not_space();
  Macro macro;
  for (Token part = raw(); !part.is("{"); part = raw()) {
    if (part.kind > Token::Kind::space) return push({part});
    if (part.is("#")) {
      if (take_if("{")) break;
      raw();
      macro.delimiters.emplace_back();
    } else {
      macro.delimiters.back().push_back(part);
    }
  }
  macro.body = delimited(token, {token.implied("}")});
  const auto is_macro = [&](const Token& part) { return meaning_of(part) != nullptr; };
  if (is_among(token.word, R"( \edef \xdef )") && std::ranges::any_of(macro.body, is_macro))
    macro.doubt = needs_tex;
  is_global_ = is_global_ || is_among(token.word, R"( \gdef \xdef )");
  if (name.kind == Token::Kind::command) define(name.word, std::move(macro));
}

void Expander::define_alias(const Token& token) {
  const Token name = token.is("\\let") ? not_space() : defined_command(token);
  take_if("=");
  Token other = token.is("\\let") ? not_space() : defined_command(token);
  if (other.kind > Token::Kind::character) return push({other});
  const Meaning meaning = meaning_of(other);
  other.is_primitive = true;
  if (name.kind != Token::Kind::command) return;
  // This is how a paper frees a name for \newcommand.
  if (is_among(other.word, R"( \relax \undefined \@undefined )") && !pins) {
    if (const Meaning before = meaning_of(name); !before || !before->is_pinned)
      macros_.erase(name.word);
    return;
  }
  define(name.word, meaning ? *meaning : Macro{.body = {other}, .is_alias = true});
}

void Expander::define_pair(const Token& token) {
  const Token name = defined_command(token);
  const bool has_body = !token.is("\\DeclarePairedDelimiter");
  const bool has_ends = token.word.ends_with("PP");
  Macro macro = has_body ? with_parameters(token) : Macro{.delimiters = {{}, {}}};
  macro.is_paired = true;
  const Tokens before = has_ends ? argument(token) : Tokens();
  const Tokens left = argument(token);
  const Tokens right = argument(token);
  const Tokens after = has_ends ? argument(token) : Tokens();
  const Tokens inside = has_body ? argument(token) : Tokens{token.implied("#"), token.implied("1")};
  macro.body = before + Tokens{token.implied("\\left")} + left + inside +
               Tokens{token.implied("\\right")} + right + after;
  define(name.word, std::move(macro));
}

void Expander::define_with_signature(const Token& token) {
  const Token name = defined_command(token);
  Macro macro;
  push(argument(token) + Tokens{token.implied("}")});
  for (Token kind = not_space(); !kind.is("}"); kind = not_space()) {
    if (kind.is("{")) delimited(token, {token.implied("}")});
    if (kind.is("O") && macro.delimiters.size() == 1) {
      macro.first_by_default = argument(token);
    } else if (!kind.is("m")) {
      macro.doubt = needs_tex;
    }
    macro.delimiters.emplace_back();
  }
  macro.body = argument(token);
  define(name.word, std::move(macro));
}

void Expander::define_environment(const Token& token) {
  take_if("*");
  const std::string environment = name(token);
  Macro start = with_parameters(token);
  start.body = argument(token);
  Macro finish{.body = argument(token)};
  define(kept(fmt::format("\\begin{{{}}}", environment)), std::move(start));
  define(kept(fmt::format("\\end{{{}}}", environment)), std::move(finish));
}

void Expander::define_switch(const Token& token) {
  const Token name = not_space();
  if (!name.word.starts_with("\\if")) return push({name});
  for (const std::string_view value : {"\\iftrue", "\\iffalse"}) {
    define(kept(fmt::format("\\{}{}", name.word.substr(3), value.substr(3))),
           {.body = {token.implied("\\let"), name, token.implied(value)}});
  }
  push({token.implied("\\let"), name, token.implied("\\iffalse")});
}

bool Expander::obey_definition(const Token& token) {
  using Definer = void (Expander::*)(const Token&);
  static const std::unordered_map<std::string_view, Definer> definers{
      {"\\newcommand", &Expander::define_command},
      {"\\renewcommand", &Expander::define_command},
      {"\\providecommand", &Expander::define_command},
      {"\\DeclareRobustCommand", &Expander::define_command},
      {"\\DeclareMathOperator", &Expander::define_command},
      {"\\def", &Expander::define_with_pattern},
      {"\\csdef", &Expander::define_with_pattern},
      {"\\gdef", &Expander::define_with_pattern},
      {"\\edef", &Expander::define_with_pattern},
      {"\\xdef", &Expander::define_with_pattern},
      {"\\let", &Expander::define_alias},
      {"\\NewCommandCopy", &Expander::define_alias},
      {"\\DeclarePairedDelimiter", &Expander::define_pair},
      {"\\DeclarePairedDelimiterX", &Expander::define_pair},
      {"\\DeclarePairedDelimiterXPP", &Expander::define_pair},
      {"\\NewDocumentCommand", &Expander::define_with_signature},
      {"\\RenewDocumentCommand", &Expander::define_with_signature},
      {"\\DeclareDocumentCommand", &Expander::define_with_signature},
      {"\\newenvironment", &Expander::define_environment},
      {"\\renewenvironment", &Expander::define_environment},
      {"\\newif", &Expander::define_switch}};
  if (token.kind != Token::Kind::command) return false;
  if (token.is("\\global")) return is_global_ = true;
  const auto found = definers.find(token.word);
  if (found == definers.end()) return is_global_ = false;
  (this->*found->second)(token);
  return true;
}

}  // namespace lemmacheck::detail::latex
