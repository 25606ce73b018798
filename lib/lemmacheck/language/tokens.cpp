#include <lemmacheck/language/detail/tokens.hpp>

#include <utf8proc.h>

#include <utility>

namespace lemmacheck::detail::language {
namespace {

/// Each sign with its usual spelling. One that begins another comes after it.
constexpr std::pair<std::string_view, std::string_view> signs[] = {
    {"...", "..."},  {"..", ".."}, {"**", "^"},     {"<=", "<="},    {">=", ">="},     {"==", "=="},
    {"!=", "!="},    {":=", "="},  {"≤", "<="},     {"⩽", "<="},     {"≦", "<="},      {"≥", ">="},
    {"⩾", ">="},     {"≧", ">="},  {"≠", "!="},     {"≼", "⪯"},      {"≽", "⪰"},       {"−", "-"},
    {"–", "-"},      {"×", "*"},   {"·", "*"},      {"⋅", "*"},      {"∗", "*"},       {"÷", "/"},
    {"∈", "in"},     {"¬", "not"}, {"∀", "forall"}, {"∃", "exists"}, {"⇒", "implies"}, {"∼", "~"},
    {"⟹", "implies"}};
constexpr std::u32string_view superscripts = U"⁰¹²³⁴⁵⁶⁷⁸⁹";

bool is_one_of(char32_t c, std::u32string_view all) { return all.find(c) != all.npos; }
bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

/// The styled letters that a formula has when it is copied from a PDF.
bool is_styled(char32_t c) { return (c >= 0x1D400 && c <= 0x1D7CB) || c == U'ℎ'; }

bool is_letter(char32_t c) {
  if (c >= U'À' && c <= U'ž') return c != U'×' && c != U'÷';
  return (c < 128 && std::isalpha(static_cast<int>(c)) != 0) || (c >= U'Α' && c <= U'Ω') ||
         (c >= U'α' && c <= U'ω') || is_one_of(c, U"_ϵϑϕϱℓµℝℙ") || is_styled(c);
}

bool continues_name(char32_t c) {
  return is_letter(c) || is_digit(c) || c == '\'' || (c >= U'₀' && c <= U'₉') ||
         (c >= 0x300 && c <= 0x308);  // A hat, a tilde, a bar or dots, on the letter before.
}

bool is_space(char32_t c) {
  return is_one_of(c, U" \t\f\u00A0\u202F\u3000\uFEFF") || (c >= 0x2000 && c <= 0x200B);
}

std::string plain_letter(char32_t c) {
  auto plain = static_cast<utf8proc_int32_t>(c);
  if (is_styled(c)) {
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT);
    utf8proc_decompose_char(plain, &plain, 1, options, nullptr);
  }
  utf8proc_uint8_t bytes[4];
  return {bytes, bytes + utf8proc_encode_char(plain, bytes)};
}

class Lexer {
 public:
  Lexer(const Script& script, std::string_view text,
        const std::map<const char*, latex::Formula>* formulas)
      : script_(script), rest_(text), formulas_(formulas) {}

  std::vector<Token> read() && {
    for (bool first = true; true; first = false) {
      Token token{.indent = skip_space(first)};
      const char* const begin = rest_.data();
      if (!rest_.empty()) fill(token);
      token.text = {begin, rest_.data()};
      tokens_.push_back(std::move(token));
      if (tokens_.back().kind == Token::Kind::end) return std::move(tokens_);
    }
  }

 private:
  /// The next character, or 0 at the end, and its length.
  std::pair<char32_t, std::size_t> peek() const {
    if (rest_.empty()) return {0, 0};
    utf8proc_int32_t c = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest_.data()),
                                         std::ssize(rest_), &c);
    if (length > 0 && c != 0) return {c, length};
    throw InputError(fmt::format("{}:{}: this is not UTF-8 text; save the file as UTF-8",
                                 script_.sources->file_of(rest_), script_.line_of(rest_)));
  }

  char32_t next() const { return peek().first; }

  char32_t take() {
    const auto [c, length] = peek();
    rest_.remove_prefix(length);
    return c;
  }

  std::string_view take_while(const std::predicate<char32_t> auto& wanted) {
    const char* const begin = rest_.data();
    while (!rest_.empty() && wanted(next())) take();
    return {begin, rest_.data()};
  }

  std::string_view take_line() {
    return take_while([](char32_t c) { return c != '\n'; });
  }

  std::optional<std::string_view> skip_space(bool starts_line) {
    while (true) {
      const std::string_view space = take_while(is_space);
      if (next() == '#') take_line();
      const std::size_t after_backslash = rest_.find_first_not_of(" \t", 1);
      if (next() == '\\' && after_backslash != rest_.npos && rest_[after_backslash] == '\n') {
        rest_.remove_prefix(after_backslash + 1);
      } else if (next() == '\n') {
        take();
        starts_line = true;
      } else {
        return starts_line || rest_.empty() ? std::optional(space) : std::nullopt;
      }
    }
  }

  /// After `remark "name":`, the rest of the line is prose.
  bool in_remark() const {
    const auto last = tokens_.rbegin();
    return tokens_.size() >= 3 && last[0].is(":") && last[1].kind == Token::Kind::quoted &&
           last[2].is("remark");
  }

  void fill(Token& token) {
    const char32_t c = next();
    if (in_remark() && !token.indent) {
      token.kind = Token::Kind::prose;
      token.word = take_line();
    } else if (is_letter(c)) {
      token.kind = Token::Kind::name;
      while (continues_name(next())) token.word += plain_letter(take());
    } else if (c == U'∞') {
      token.kind = Token::Kind::name;
      token.word = plain_letter(take());
    } else if (is_digit(c) || (c == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
      token.kind = Token::Kind::number;
      token.word = number();
    } else if (is_one_of(c, superscripts)) {
      token.kind = Token::Kind::superscript;
      while (is_one_of(next(), superscripts))
        token.word += std::to_string(superscripts.find(take()));
    } else if (c == '$') {
      token.kind = Token::Kind::formula;
      token.phrase = std::make_shared<latex::Phrase>(latex::phrase_of(formula()));
    } else if (is_one_of(c, U"\"“”")) {
      token.kind = Token::Kind::quoted;
      token.word = quotation();
    } else {
      token.kind = Token::Kind::sign;
      token.word = sign();
    }
  }

  std::string_view number() {
    const char* const begin = rest_.data();
    take_while(is_digit);
    if (next() == '.' && !rest_.starts_with("..")) {
      take();
      take_while(is_digit);
    }
    const std::string_view after_digits = rest_;
    if (is_one_of(take(), U"eE")) {
      if (is_one_of(next(), U"+-−")) take();
      if (!take_while(is_digit).empty()) return {begin, rest_.data()};
    }
    rest_ = after_digits;
    return {begin, rest_.data()};
  }

  std::string_view quotation() {
    const std::string_view opening = rest_.substr(0, peek().second);
    take();
    const auto inside = take_while([](char32_t c) { return c >= ' ' && !is_one_of(c, U"\"“”"); });
    if (take() < ' ') throw script_.mistake(opening, "expected '\"'", "close the quotation");
    return inside;
  }

  latex::Formula formula() {
    const std::string_view text = latex::between_dollars(rest_);
    if (text.empty())
      throw script_.mistake(rest_.substr(0, 1), "this formula is never closed",
                            "end it with $, and close its braces");
    rest_.remove_prefix(text.size());
    if (formulas_ != nullptr && formulas_->contains(text.data())) return formulas_->at(text.data());
    return latex::formula_in(no_macros_, text);
  }

  std::string sign() {
    for (const auto& [spelling, usual] : signs) {
      if (!rest_.starts_with(spelling)) continue;
      rest_.remove_prefix(spelling.size());
      return std::string(usual);
    }
    return plain_letter(take());
  }

  const Script& script_;
  std::string_view rest_;
  const std::map<const char*, latex::Formula>* formulas_;
  latex::Expander no_macros_;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> read_tokens(const Script& script, std::string_view text,
                               const std::map<const char*, latex::Formula>* formulas) {
  return Lexer(script, text, formulas).read();
}

}  // namespace lemmacheck::detail::language
