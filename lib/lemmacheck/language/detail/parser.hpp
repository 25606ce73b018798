#pragma once

// The grammar of a claim file, by recursive descent.

#include <set>

#include <lemmacheck/language/detail/syntax.hpp>
#include <lemmacheck/language/detail/tokens.hpp>

namespace lemmacheck::detail::language {

// clang-format off
enum class Expected {
  statement, end_of_line, name, in, equals, colon, step_name, domain, comma, interval_end, value,
  then, otherwise, parenthesis, bracket, brace, bar, tilde
};
// clang-format on

/// The message for something that is missing before `rest`, with the likely fix.
InputError explain_missing(const Script& script, Expected expected, const Token& found,
                           std::string_view rest);

class Parser {
 public:
  static constexpr int deepest_nesting = 200;

  Parser(const Script& script, std::vector<Token> tokens);
  /// The statements, as a block.
  Syntax file();
  Syntax only_expression();

 private:
  /// One level down, within that many more brackets.
  class Nested {
   public:
    Nested(Parser& parser, int brackets);
    Nested(const Nested&) = delete;
    ~Nested();

   private:
    Parser& parser_;
    int brackets_;
    int bars_;
  };

  // parse_statements.cpp
  Syntax statement();
  Syntax given();
  Syntax let();
  Syntax several_draws();
  Syntax law(const Syntax& target);
  void add_sizes(Syntax& owner);
  Syntax block(std::string_view indent);
  std::strong_ordering compare_indent(const Token& token, std::string_view indent) const;
  std::string step_name();
  Syntax domain();
  Syntax plain_domain();
  Syntax interval();
  Syntax family();
  void add_generators(Syntax& owner);
  void add_generator(Syntax& owner);
  Syntax names();
  bool names_then_in() const;
  bool comes_in_this_piece(std::string_view sign, std::size_t from) const;

  // parse_expressions.cpp
  Syntax expression();
  Syntax connected(std::string_view word, Syntax (Parser::*operand)());
  Syntax disjunction();
  Syntax conjunction();
  Syntax negation();
  Syntax comparison();
  Syntax sum();
  Syntax product();
  Syntax factor();
  Syntax power();
  Syntax postfixed();
  Syntax atom();
  Syntax primary();
  Syntax choice();
  Syntax between_bars();
  void add_arguments(Syntax& owner, bool ends_in_domain = false);
  Syntax position(Syntax first);
  void add_random_value(Syntax& owner);
  bool factor_follows_numeral() const;
  std::optional<Syntax> take_relation();

  // parser.cpp
  const Token& next(std::size_t ahead = 0) const;
  const Token& take();
  bool take_if(std::string_view word);
  void expect(std::string_view word, Expected what);
  /// Whether the next token carries the statement on, as one that starts a line may not.
  bool goes_on() const;
  bool goes_on_with(std::string_view word) const { return next().is(word) && goes_on(); }
  /// A word of the language, unless the file has made it a name.
  bool is_keyword(std::string_view word) const;
  Syntax name();
  Syntax start(Form form, std::string word = {}) const;
  Syntax around(Form form, Syntax first, std::string word = {}) const;
  Syntax finish(Syntax syntax) const;
  Syntax take_sign();
  [[noreturn]] void fail(Expected what) const;
  [[noreturn]] void too_deep() const;

  const Script& script_;
  std::vector<Token> tokens_;
  std::set<std::string, std::less<>> defined_;
  std::size_t position_ = 0;
  int depth_ = 0;
  int brackets_ = 0;
  int bars_ = 0;  ///< Open since the last bracket.
};

}  // namespace lemmacheck::detail::language
