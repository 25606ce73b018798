// A formula as its author wrote it, for a typesetter that has none of the paper's packages.
#include <fmt/format.h>

#include <lemmacheck/latex/detail/links.hpp>

namespace lemmacheck::detail::latex {
namespace {

std::string_view usual_environment(std::string_view name) {
  if (name.find("eqnarray") != name.npos) return "array";
  if (name.find("align") != name.npos || name == "split") return "aligned";
  return name.starts_with("gather") || name.starts_with("multline") ? "gathered" : name;
}

std::string_view usual_command(const Token& token) {
  const Command command = command_named(token.word);
  if (command.role == Role::font && command.value == "bb") return "\\mathbb";
  if (is_among(token.word, R"( \mbox \hbox \textsc \emph \textup )")) return "\\text";
  if (is_among(token.word, R"( \nicefrac \sfrac )")) return "\\tfrac";
  if (is_among(token.word, R"( \mleft \mright )"))
    return command.value == "l" ? "\\left" : "\\right";
  const bool is_dropped =
      (command.role == Role::nothing && command.arguments == 0 && token.word.size() > 2 &&
       !token.word.ends_with("style") && !token.word.ends_with("limits")) ||
      is_among(token.word, R"( \ensuremath \lefteqn \shoveleft \shoveright )");
  return is_dropped ? "" : token.word;
}

/// The position of the brace that closes the first one from there on.
std::size_t end_of_group(const Tokens& tokens, std::size_t i) {
  for (int depth = 0; i < tokens.size(); ++i) {
    if (tokens[i].is("{")) ++depth;
    if (tokens[i].is("}") && --depth <= 0) break;
  }
  return i;
}

}  // namespace

std::vector<std::string> pieces_of(const Formula& formula, std::span<const Phrase> links) {
  const Tokens& tokens = formula.tokens;
  const std::string_view outer = usual_environment(formula.environment);
  const bool has_rows = is_among(outer, " aligned gathered array ");
  std::vector<std::string> pieces{
      has_rows ? fmt::format("\\begin{{{}}}{}", outer, outer == "array" ? "{rcl}" : "") : ""};
  std::size_t end_of_interlude = tokens.size();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const Role role = command_named(token.word).role;
    if (std::ranges::count(links, i, &Phrase::sign) > 0) {
      pieces.insert(pieces.end(), {written({token}), ""});
    } else if (role == Role::label ||
               is_among(token.word, R"( \tag \footnote \noalign \vspace )")) {
      i = end_of_group(tokens, i);
    } else if (role == Role::reference) {
      pieces.back() += "\\text{[ref]}";
      i = end_of_group(tokens, i);
    } else if (role == Role::interlude) {
      const bool starts_row =
          pieces.back().find_last_not_of(' ') == pieces.back().rfind("\\\\") + 1;
      pieces.back() += starts_row ? "&\\text" : "\\\\ &\\text";
      end_of_interlude = end_of_group(tokens, i);
    } else if ((token.is("\\begin") || token.is("\\end")) && i + 1 < tokens.size()) {
      const std::string_view braced = tokens[++i].word;
      pieces.back() +=
          fmt::format("{}{{{}}}", token.word,
                      usual_environment(braced.substr(1, braced.find_first_of("*}") - 1)));
      if (braced == "{alignedat}" && token.is("\\begin")) i = end_of_group(tokens, i + 1);
    } else if (const std::string_view word = usual_command(token); !word.empty()) {
      pieces.back() += written({{token.kind, word}}) + (i == end_of_interlude ? "\\\\ " : "");
    }
  }
  if (has_rows) pieces.back() += fmt::format("\\end{{{}}}", outer);
  return pieces;
}

}  // namespace lemmacheck::detail::latex
