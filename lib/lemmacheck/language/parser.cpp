// How the parser moves through the tokens.
#include <lemmacheck/language/detail/parser.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::string_view reserved[] = {"for", "in", "let", "assume", "claim"};
/// A line that starts with one of these continues the one above.
constexpr std::string_view continuing[] = {
    "<", "<=",  "==", ">=", ">",      "!=",     "⪯",       "⪰",    "+",
    "-", "and", "or", "*",  "preceq", "succeq", "implies", "then", "else"};

}  // namespace

Parser::Parser(const Script& script, std::vector<Token> tokens)
    : script_(script), tokens_(std::move(tokens)) {
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (!tokens_[i].is("let") && !tokens_[i].is("for") &&
        !(tokens_[i].is("draw") && tokens_[i].indent)) {
      continue;
    }
    do {
      if (next(++i).kind == Token::Kind::name) defined_.insert(next(i).word);
    } while (next(i + 1).is(",") && ++i);
  }
}

Parser::Nested::Nested(Parser& parser, int brackets)
    : parser_(parser), brackets_(brackets), bars_(parser.bars_) {
  if (parser.depth_ == deepest_nesting) parser.too_deep();
  ++parser.depth_;
  parser.brackets_ += brackets;
  if (brackets > 0) parser.bars_ = 0;
}

Parser::Nested::~Nested() {
  --parser_.depth_;
  parser_.brackets_ -= brackets_;
  parser_.bars_ = bars_;
}

const Token& Parser::next(std::size_t ahead) const {
  return tokens_[min(position_ + ahead, tokens_.size() - 1)];
}

const Token& Parser::take() { return tokens_[position_++]; }

bool Parser::take_if(std::string_view word) {
  if (!goes_on_with(word)) return false;
  take();
  return true;
}

void Parser::expect(std::string_view word, Expected what) {
  if (!take_if(word)) fail(what);
}

bool Parser::goes_on() const {
  if (!next().indent) return true;
  if (next().kind == Token::Kind::end) return false;
  return brackets_ > 0 ||
         std::ranges::any_of(continuing, [&](std::string_view word) { return next().is(word); });
}

bool Parser::is_keyword(std::string_view word) const {
  return next().is(word) && (next().kind == Token::Kind::sign || !defined_.contains(word));
}

Syntax Parser::name() {
  if (next().kind == Token::Kind::formula) {
    const Token& token = take();
    try {
      return {Form::name, token.text, latex::declared_name(*token.phrase)};
    } catch (const latex::Unreadable& fault) {
      throw as_mistake(script_, fault);
    }
  }
  if (next().kind != Token::Kind::name || std::ranges::count(reserved, next().word) > 0) {
    fail(Expected::name);
  }
  const Token& token = take();
  return {Form::name, token.text, token.word};
}

Syntax Parser::start(Form form, std::string word) const {
  return {form, next().text, std::move(word)};
}

Syntax Parser::around(Form form, Syntax first, std::string word) const {
  Syntax made{form, first.text, std::move(word)};
  made.parts.push_back(std::move(first));
  return made;
}

Syntax Parser::finish(Syntax syntax) const {
  syntax.text = spanning(syntax.text, tokens_[position_ - 1].text);
  return syntax;
}

Syntax Parser::take_sign() {
  const Token& token = take();
  return {Form::sign, token.text, token.word};
}

void Parser::fail(Expected what) const {
  std::string_view rest = spanning(next().text, script_.text);
  if (what != Expected::statement && next().indent) {
    const std::string_view last = tokens_[position_ - 1].text;
    rest = last.substr(last.size());
  }
  throw explain_missing(script_, what, next(), rest);
}

void Parser::too_deep() const {
  throw script_.mistake(
      next().text, fmt::format("this passes the limit of {} levels of nesting", deepest_nesting),
      "name the inner parts with let");
}

}  // namespace lemmacheck::detail::language
