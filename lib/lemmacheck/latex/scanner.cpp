#include <lemmacheck/latex/detail/scanner.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace lemmacheck::detail::latex {
namespace {

/// Packages have @ in their names, and a paper has no other use for it there.
bool is_in_command(char c) { return (c >= 'a' && c <= 'z') || (c >= '@' && c <= 'Z'); }

std::optional<std::string_view> directive_in(std::string_view comment) {
  constexpr std::string_view mark = "lemmacheck:";
  comment.remove_prefix(std::min(comment.size(), comment.find_first_not_of('%')));
  comment.remove_prefix(std::min(comment.size(), comment.find_first_not_of(" \t")));
  if (!comment.starts_with(mark)) return std::nullopt;
  comment.remove_prefix(mark.size());
  if (comment.starts_with(' ')) comment.remove_prefix(1);
  return comment;
}

}  // namespace

Unreadable ambiguous(std::string_view place, std::string_view one, std::string_view other) {
  return {place, fmt::format("this is ambiguous: it may be {} or {}", one, other),
          "add brackets, or another notation, to say which is meant"};
}

std::string written(const Tokens& tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::directive) continue;
    text += token.kind > Token::Kind::character ? " " : token.word;
    if (token.kind == Token::Kind::command && is_in_command(token.word.back())) text += ' ';
  }
  return text;
}

bool is_among(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (auto at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
    if (at > 0 && list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' '))
      return true;
  }
  return false;
}

std::string_view Scanner::take(std::size_t bytes) {
  const std::string_view taken = rest_.substr(0, bytes);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string_view Scanner::take_character() {
  std::size_t bytes = 1;
  while (bytes < std::min<std::size_t>(4, rest_.size()) && (rest_[0] & 0x80) != 0 &&
         (rest_[bytes] & 0xC0) == 0x80)
    ++bytes;
  return take(bytes);
}

std::string_view Scanner::skip_past(std::string_view end, bool within_line) {
  const std::size_t at = rest_.substr(0, within_line ? rest_.find('\n') : rest_.npos).find(end);
  starts_line_ = skips_space_ = false;
  return take(at == rest_.npos ? 0 : at + end.size());
}

std::vector<std::string_view> comments_for_us(std::string_view text) {
  constexpr std::string_view name = "lemmacheck";
  std::vector<std::string_view> comments;
  for (std::size_t i = text.find_first_of("\\%"); i != text.npos;
       i = text.find_first_of("\\%", i + 1)) {
    if (text[i] == '\\' && ++i > 0) continue;
    const std::string_view comment = text.substr(i, text.find('\n', i) - i);
    i += comment.size();
    std::string letters;
    for (const unsigned char c :
         comment.substr(std::min(comment.size(), comment.find_first_not_of('%')), 30)) {
      if (c != ' ' && c != '\t') letters += static_cast<char>(std::tolower(c));
    }
    if (letters.starts_with(name) &&
        (letters[name.size()] == ':' || letters.substr(name.size()) == "check"))
      comments.push_back(comment);
  }
  return comments;
}

Token Scanner::next() {
  using enum Token::Kind;
  while (!rest_.empty()) {
    const char c = rest_[0];
    if (c == '%') {
      const std::string_view comment = take(rest_.find('\n'));
      take(1);
      starts_line_ = skips_space_ = true;
      if (const auto words = directive_in(comment)) return {directive, *words, *words};
    } else if (c == '\n' || c == ' ' || c == '\t' || c == '\f') {
      const std::string_view blank = take(1);
      if (c == '\n' && std::exchange(starts_line_, true)) return {paragraph, " ", blank};
      if (!std::exchange(skips_space_, true)) return {space, " ", blank};
    } else if (c == '\\' && rest_.size() > 1) {
      const auto letters =
          std::find_if_not(rest_.begin() + 1, rest_.end(), is_in_command) - rest_.begin();
      const std::string_view word = take(std::max<std::size_t>(letters, 2));
      starts_line_ = word.back() == '\n';
      skips_space_ = letters > 1 || starts_line_;
      return {command, starts_line_ ? "\\ " : word, word};
    } else {
      starts_line_ = skips_space_ = false;
      const std::string_view word = take_character();
      return {character, word, word};
    }
  }
  return {end, {}, rest_};
}

}  // namespace lemmacheck::detail::latex
