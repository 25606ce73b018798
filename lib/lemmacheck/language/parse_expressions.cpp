// The grammar of expressions, from the loosest to the tightest.
#include <lemmacheck/language/detail/law.hpp>
#include <lemmacheck/language/detail/parser.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::string_view relations[] = {"<", "<=", "==", ">=", ">", "!=", "⪯", "⪰"};
constexpr std::string_view words_of_conditions[] = {"preceq", "succeq", "in",     "not",
                                                    "and",    "or",     "implies"};
constexpr std::string_view words_of_clauses[] = {"for", "if", "then", "else"};

bool reads_as_condition(const Syntax& syntax) {
  return syntax.form >= Form::comparison ||
         (syntax.form == Form::parentheses && reads_as_condition(syntax.parts[0])) ||
         (syntax.form == Form::choice && reads_as_condition(syntax.parts[1]));
}

}  // namespace

Syntax Parser::expression() {
  Syntax premise = disjunction();
  if (!take_if("implies")) return premise;
  const Nested nested(*this, 0);
  Syntax made = around(Form::connective, std::move(premise), "implies");
  made.parts.push_back(expression());
  return finish(std::move(made));
}

Syntax Parser::only_expression() {
  Syntax made = expression();
  if (next().kind != Token::Kind::end) fail(Expected::end_of_line);
  return made;
}

Syntax Parser::connected(std::string_view word, Syntax (Parser::*operand)()) {
  Syntax first = (this->*operand)();
  if (!goes_on_with(word)) return first;
  Syntax made = around(Form::connective, std::move(first), std::string(word));
  while (take_if(word)) made.parts.push_back((this->*operand)());
  return finish(std::move(made));
}

Syntax Parser::disjunction() { return connected("or", &Parser::conjunction); }
Syntax Parser::conjunction() { return connected("and", &Parser::negation); }

Syntax Parser::negation() {
  const bool negated = is_keyword("not");
  if (!negated && !is_keyword("forall") && !is_keyword("exists")) return comparison();
  const Nested nested(*this, 0);
  Syntax made = start(negated ? Form::negation : Form::quantifier, next().word);
  take();
  if (!negated) {
    add_generator(made);
    expect(":", Expected::colon);
  }
  made.parts.insert(made.parts.begin(), negated ? negation() : expression());
  return finish(std::move(made));
}

std::optional<Syntax> Parser::take_relation() {
  if (!goes_on()) return std::nullopt;
  if (next().is("preceq") || next().is("succeq")) {
    const Token& token = take();
    return Syntax{Form::sign, token.text, token.is("preceq") ? "⪯" : "⪰"};
  }
  const auto is_next = [&](std::string_view relation) { return next().is(relation); };
  return std::ranges::any_of(relations, is_next) ? std::optional(take_sign()) : std::nullopt;
}

Syntax Parser::comparison() {
  Syntax first = sum();
  const bool outside = take_if("∉") || (next(1).is("in") && take_if("not") && take_if("in"));
  if (outside || take_if("in")) {
    Syntax made = around(Form::member, std::move(first));
    made.parts.push_back(domain());
    return finish(outside ? around(Form::negation, finish(std::move(made))) : std::move(made));
  }
  Syntax made = around(Form::comparison, std::move(first));
  while (auto relation = take_relation()) {
    made.parts.push_back(std::move(*relation));
    made.parts.push_back(sum());
  }
  return made.parts.size() == 1 ? std::move(made.parts[0]) : finish(std::move(made));
}

Syntax Parser::sum() {
  Syntax made = around(Form::arithmetic, product());
  while (goes_on_with("+") || goes_on_with("-")) {
    made.parts.push_back(take_sign());
    made.parts.push_back(product());
  }
  return made.parts.size() == 1 ? std::move(made.parts[0]) : finish(std::move(made));
}

bool Parser::factor_follows_numeral() const {
  if (tokens_[position_ - 1].kind != Token::Kind::number || next().indent) return false;
  if (next().kind == Token::Kind::formula) return true;
  if (next().kind == Token::Kind::name)
    return std::ranges::count(words_of_conditions, next().word) == 0 &&
           std::ranges::count(words_of_clauses, next().word) == 0 && !is_keyword("given");
  return next().is("(") || next().is("√") || (bars_ == 0 && (next().is("|") || next().is("‖")));
}

Syntax Parser::product() {
  Syntax made = around(Form::arithmetic, factor());
  while (true) {
    if (factor_follows_numeral()) {
      const Syntax* last = &made.parts.back();
      while (last->form == Form::prefix && last->word == "(-)") last = &last->parts[0];
      const bool divides = made.parts.size() > 1 && made.parts.end()[-2].word == "/";
      if (divides || last->form != Form::number) {
        throw script_.mistake(spanning(last->text, next().text),
                              "this is ambiguous: it is unclear where the product begins",
                              divides ? "write a / (2 * x), or a / 2 * x"
                                      : "write * for the product, or add parentheses");
      }
      made.parts.push_back({Form::sign, next().text.substr(0, 0), "*"});
    } else if (goes_on_with("*") || goes_on_with("/") || goes_on_with("@")) {
      made.parts.push_back(take_sign());
    } else {
      return made.parts.size() == 1 ? std::move(made.parts[0]) : finish(std::move(made));
    }
    made.parts.push_back(factor());
  }
}

Syntax Parser::factor() {
  if (is_keyword("if")) return choice();
  if (!next().is("-") && !next().is("+")) return power();
  const Nested nested(*this, 0);
  Syntax made = start(Form::prefix, "(-)");
  if (take().is("+")) return factor();
  made.parts.push_back(factor());
  return finish(std::move(made));
}

Syntax Parser::choice() {
  const Nested nested(*this, 0);
  Syntax made = start(Form::choice);
  take();
  made.parts.push_back(expression());
  expect("then", Expected::then);
  made.parts.push_back(expression());
  expect("else", Expected::otherwise);
  made.parts.push_back(reads_as_condition(made.parts[1]) ? expression() : sum());
  const auto is_next = [&](std::string_view word) { return goes_on_with(word); };
  if (std::ranges::any_of(relations, is_next) || std::ranges::any_of(words_of_conditions, is_next))
    made.word = next().word;
  return finish(std::move(made));
}

Syntax Parser::power() {
  Syntax base = postfixed();
  if (!goes_on_with("^")) return base;
  const Nested nested(*this, 0);
  Syntax made = around(Form::arithmetic, std::move(base));
  made.parts.push_back(take_sign());
  made.parts.push_back(factor());
  return finish(std::move(made));
}

Syntax Parser::postfixed() {
  const bool rooted = next().is("√");
  Syntax made = start(Form::prefix, "sqrt");
  if (rooted) take();
  Syntax base = atom();
  const bool raised = next().kind == Token::Kind::superscript && goes_on();
  if (!raised && !goes_on_with("!")) {
    if (!rooted) return base;
    made.parts.push_back(std::move(base));
    return finish(std::move(made));
  }
  if (rooted) {
    throw script_.mistake(spanning(made.text, next().text),
                          "this is ambiguous: it is unclear where the root ends",
                          "add parentheses");
  }
  const Token& mark = take();
  if (!raised) return finish(around(Form::prefix, std::move(base), "factorial"));
  made = around(Form::arithmetic, std::move(base));
  made.parts.push_back({Form::sign, mark.text, "^"});
  made.parts.push_back({Form::number, mark.text, mark.word});
  return finish(std::move(made));
}

Syntax Parser::atom() {
  Syntax made = primary();
  for (int count = depth_; true; ++count) {
    const bool called = (made.form == Form::name || made.form == Form::call) && goes_on_with("(");
    if (!called && !goes_on_with("[")) return made;
    if (count == deepest_nesting) too_deep();
    const bool projects = made.word == "project" && !defined_.contains("project");
    const bool may_average = made.form == Form::name && moment_named(made.word);
    made = around(called ? Form::call : Form::subscript, std::move(made));
    take();
    const Nested nested(*this, 1);
    if (may_average) {
      add_random_value(made);
    } else if (called) {
      add_arguments(made, projects);
    } else {
      do made.parts.push_back(position(sum()));
      while (take_if(","));
    }
    expect(called ? ")" : "]", called ? Expected::parenthesis : Expected::bracket);
    made = finish(std::move(made));
  }
}

/// After E, P or Var, which the file may also have made an array or a function.
void Parser::add_random_value(Syntax& owner) {
  // A bar with no partner means "given".
  int depth = 0;
  for (std::size_t ahead = 0; depth >= 0 && next(ahead).kind != Token::Kind::end; ++ahead) {
    const Token& token = next(ahead);
    depth += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
    if (depth == 0 && token.is("|")) bars_ = 1 - bars_;
  }
  do owner.parts.push_back(position(expression()));
  while (take_if(","));
  bars_ = 0;
  if (take_if("given") || take_if("|")) owner.parts.push_back(around(Form::event, expression()));
}

Syntax Parser::position(Syntax first) {
  if (!take_if("..")) return first;
  Syntax slice = around(Form::integers, std::move(first));
  slice.parts.push_back(sum());
  return finish(std::move(slice));
}

void Parser::add_arguments(Syntax& owner, bool ends_in_domain) {
  owner.parts.push_back(expression());
  if (next().is("for")) return add_generators(owner);
  while (take_if(",")) owner.parts.push_back(ends_in_domain ? domain() : expression());
}

Syntax Parser::primary() {
  if (next().kind == Token::Kind::number || next().kind == Token::Kind::quoted) {
    const Token& token = take();
    return {token.kind == Token::Kind::number ? Form::number : Form::quoted, token.text,
            token.word};
  }
  if (next().kind == Token::Kind::formula) {
    // A formula that is called, or indexed by a sequence's own index, is a name.
    if (!next(1).indent && (next(1).is("(") || next(1).is("[")) && latex::is_a_name(*next().phrase))
      return name();
    const Token& token = take();
    return {Form::formula, token.text, {}, {}, token.phrase};
  }
  if (next().is("|") || next().is("‖")) return between_bars();
  const bool listed = next().is("[");
  if (!listed && !next().is("(")) {
    const bool begins_statement = next().is("for") || next().is("let") || next().is("assume") ||
                                  next().is("claim") || next().is("in");
    if (next().kind != Token::Kind::name || begins_statement) fail(Expected::value);
    return name();
  }
  Syntax made = start(listed ? Form::list : Form::parentheses);
  take();
  const Nested nested(*this, 1);
  listed ? add_arguments(made) : made.parts.push_back(expression());
  expect(listed ? "]" : ")", listed ? Expected::bracket : Expected::parenthesis);
  return finish(std::move(made));
}

Syntax Parser::between_bars() {
  const Nested nested(*this, 0);
  ++bars_;
  Syntax made = start(Form::bars, next().word);
  take();
  made.parts.push_back(sum());
  expect(made.word, Expected::bar);
  if (made.word == "|" && made.parts[0].form == Form::bars && made.parts[0].word == "|") {
    made.word = "‖";
    made.parts = std::vector(std::move(made.parts[0].parts));
  }
  return finish(std::move(made));
}

}  // namespace lemmacheck::detail::language
