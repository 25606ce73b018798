#include <lemmacheck/text/detail/paper_statements.hpp>

#include <lemmacheck/language/detail/resolver.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::string_view statement_words = " for let draw assume claim each step remark check ";

bool is_link_number(const Token& token) {
  return token.kind == Token::Kind::number || token.is(",") || token.is("..");
}

}  // namespace

PaperStatements::PaperStatements(const latex::Paper& paper, std::filesystem::path folder)
    : paper_(paper), folder_(std::move(folder)), blank_(paper.sources) {
  int brackets = 0;
  bool is_joined = false;
  bool is_open = false;  // The line before ends in an operator.
  for (const latex::Directive& directive : paper.directives) {
    Line& line = lines_.emplace_back();
    try {
      line.tokens = read_tokens(blank_, directive.text, &directive.formulas);
      line.tokens.pop_back();
    } catch (const InputError& error) {
      line.fault = error;
    }
    if (line.tokens.empty()) continue;
    const bool starts_statement = latex::is_among(line.tokens[0].word, statement_words);
    line.continues = is_joined || (line.tokens[0].is("for") && brackets > 0) || !starts_statement;
    const Token& first = line.tokens[0];
    if (line.continues && !is_joined && !is_open && brackets <= 0 &&
        first.kind == Token::Kind::name &&
        !latex::is_among(first.word, " and or implies then else preceq succeq ")) {
      strays_.emplace_back(first.text, "expected a statement",
                           "a comment begins with check, for, let, draw, assume, each, claim or a "
                           "definition of a macro");
    }
    const Token& last = line.tokens.back();
    is_open = last.kind == Token::Kind::sign
                  ? !latex::is_among(last.word, " ) ] } | ‖ ! : ")
                  : latex::is_among(last.word, " and or implies then else ");
    if (is_joined) line.tokens[0].indent.reset();
    is_joined = line.tokens.back().is("\\");
    if (is_joined) line.tokens.pop_back();
    if (!line.continues) brackets = 0;
    for (const Token& token : line.tokens)
      brackets += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
  }
}

auto PaperStatements::targets() const -> std::vector<Target> {
  std::vector<Target> all;
  auto printed = paper_.formulas.begin();
  for (std::size_t i = 0; i <= lines_.size(); ++i) {
    for (; printed != paper_.formulas.end() && printed->directives_before == i; ++printed)
      all.push_back({printed->is_checked ? i - 1 : i, printed->scope, printed->is_checked,
                     &printed->formula});
    if (i < lines_.size() && lines_[i].starts_with("claim"))
      all.push_back({i, paper_.directives[i].scope, true, nullptr});
  }
  return all;
}

bool PaperStatements::takes(const Target& target, int link, int links) const {
  const std::vector<Token>& tokens = lines_[target.position].tokens;
  bool is_named = false;
  int before = 0;
  std::size_t i = 1;
  for (; i < tokens.size() && is_link_number(tokens[i]); ++i) {
    if (tokens[i].kind != Token::Kind::number) continue;
    const double number = std::strtod(tokens[i].word.c_str(), nullptr);
    if (number < 1 || number > links || number != std::floor(number))
      throw blank_.mistake(
          tokens[i].text,
          fmt::format("the links of this formula are numbered from 1 to {}", links));
    is_named =
        is_named || number == link || (tokens[i - 1].is("..") && before <= link && link <= number);
    before = static_cast<int>(number);
  }
  return is_named || i <= 1;
}

std::string PaperStatements::name_of(const Target& target) const {
  const std::vector<Token>& tokens = lines_[target.position].tokens;
  return tokens.size() > 1 && tokens[1].kind == Token::Kind::quoted ? tokens[1].word : "";
}

std::vector<Token> PaperStatements::claim_for(const Target& target,
                                              const latex::Phrase* link) const {
  const std::vector<Token> none;
  const std::vector<Token>& own = target.has_directive ? lines_[target.position].tokens : none;
  if (link == nullptr && !name_of(target).empty()) return own;
  const std::string_view place = link != nullptr ? link->place : own[0].text;
  std::vector<Token> claim{{Token::Kind::name, place, "claim", own.empty() ? "" : own[0].indent},
                           {Token::Kind::quoted, place, "link"},
                           {Token::Kind::sign, place, ":"}};
  if (link != nullptr)
    claim.push_back({.kind = Token::Kind::formula,
                     .text = place,
                     .phrase = std::make_shared<latex::Phrase>(*link)});
  const auto rest = own.empty() ? own.end()
                    : link == nullptr
                        ? own.begin() + 1
                        : std::find_if_not(own.begin() + 1, own.end(), is_link_number);
  if (link != nullptr && rest != own.end() && !rest->is("for"))
    throw blank_.mistake(rest->text, "expected the numbers of links, a for, or the end of the line",
                         "write it as in: check, check 2..3, or check for t in 1..T");
  claim.insert(claim.end(), rest, own.end());
  return claim;
}

/// Those above it that are in sight, and the rest of a loop that it is in. Other claims are left
/// out, with the steps that hold them.
std::vector<std::size_t> PaperStatements::lines_for(const Target& target) const {
  std::vector<std::size_t> kept;
  const bool is_indented = target.has_directive && lines_[target.position].indent() > 0;
  constexpr auto nothing = std::numeric_limits<std::size_t>::max();
  std::size_t left_out = nothing;  // The indent of the statement that is.
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const Line& line = lines_[i];
    const bool is_own = target.has_directive && i == target.position;
    if (i >= target.position && !is_own && !line.continues &&
        (!is_indented || (line.indent() == 0 && !line.tokens.empty())))
      break;
    if (i >= target.position && !target.has_directive) break;
    if (!is_own && !paper_.is_in_sight(paper_.directives[i], target.scope)) continue;
    if (left_out != nothing && (line.continues || line.indent() > left_out) && !is_own) continue;
    left_out = nothing;
    const auto ends_block = [&](const Line& later) {
      return !later.continues && !later.tokens.empty() && later.indent() <= line.indent();
    };
    const auto holds_target = [&] {
      const auto end = std::find_if(lines_.begin() + static_cast<std::ptrdiff_t>(i) + 1,
                                    lines_.end(), ends_block);
      return target.has_directive && i < target.position &&
             std::cmp_greater(end - lines_.begin(), target.position);
    };
    if (!is_own && (line.starts_with("claim") || line.starts_with("check") ||
                    line.starts_with("remark") || (line.starts_with("step") && !holds_target()))) {
      left_out = line.indent();
    } else {
      kept.push_back(i);
    }
  }
  // A loop that held only other claims is now empty.
  for (std::size_t k = kept.size(); k-- > 0;) {
    const Line& line = lines_[kept[k]];
    if (line.starts_with("each") && line.tokens.back().is(":") &&
        (k + 1 == kept.size() || lines_[kept[k + 1]].indent() <= line.indent()))
      kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(k));
  }
  return kept;
}

std::shared_ptr<const Script> PaperStatements::script_for(const Target& target,
                                                          const latex::Phrase* link) const {
  std::vector<Token> tokens;
  const auto append = [&](const std::vector<Token>& more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
  };
  for (const std::size_t i : lines_for(target)) {
    if (lines_[i].fault) throw InputError(*lines_[i].fault);
    target.has_directive&& i == target.position ? append(claim_for(target, link))
                                                : append(lines_[i].tokens);
  }
  if (!target.has_directive) append(claim_for(target, link));
  tokens.push_back({.text = tokens.back().text.substr(tokens.back().text.size()), .indent = ""});
  const auto script = std::make_shared<Script>(paper_.sources);
  resolve(*script, std::move(tokens), folder_);
  return script;
}

}  // namespace lemmacheck::detail::language
