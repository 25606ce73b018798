// The grammar of statements, blocks and domains.
#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/law.hpp>
#include <lemmacheck/language/detail/parser.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::string_view ending_a_domain[] = {",",  ":",    "for",  "if",      "and",
                                                "or", "then", "else", "implies", "in"};

std::size_t columns(std::string_view indent, std::size_t tab) {
  std::size_t count = 0;
  for (const unsigned char byte : indent) {
    count += byte == '\t' ? tab - count % tab : (byte & 0xC0U) == 0x80U ? 0 : 1;
  }
  return count;
}

}  // namespace

Syntax Parser::file() {
  Syntax all{Form::block, script_.text};
  while (next().kind != Token::Kind::end) all.parts.push_back(statement());
  return all;
}

Syntax Parser::statement() {
  const std::string_view indent = next().indent.value_or("");
  Syntax made = start(Form::claim);
  if (next().is("for")) {
    made = given();
  } else if (next().is("draw") && next(2).is(",")) {
    made = several_draws();
  } else if (next().is("let") || next().is("draw")) {
    made = let();
  } else if (next().is("assume") || next().is("claim")) {
    made.form = take().is("claim") ? Form::claim : Form::assume;
    if (made.form == Form::claim && next().kind == Token::Kind::quoted) made.word = step_name();
    made.parts.push_back(expression());
    add_generators(made);
  } else if (next().is("each")) {
    made.form = Form::each;
    take();
    add_generator(made);
    add_generators(made);
    expect(":", Expected::colon);
    made.parts.push_back(block(indent));
  } else if (next().is("step") || next().is("remark")) {
    made.form = take().is("step") ? Form::step : Form::remark;
    made.word = step_name();
    if (made.form == Form::step) {
      made.parts.push_back(block(indent));
    } else if (next().kind == Token::Kind::prose) {
      made.parts.push_back({Form::prose, take().text});
    }
  } else {
    fail(Expected::statement);
  }
  if (!next().indent) fail(Expected::end_of_line);
  return finish(std::move(made));
}

Syntax Parser::given() {
  Syntax made = start(Form::given);
  take();
  if (names_then_in()) {
    made.parts.push_back(names());
    take();
    made.parts.push_back(domain());
    return made;
  }
  made.form = Form::bounded;
  while (true) {
    made.parts.push_back(next(1).is(",") ? names() : sum());
    auto relation = take_relation();
    if (!relation) break;
    made.parts.push_back(std::move(*relation));
  }
  if (made.parts.size() == 1) fail(Expected::in);
  return made;
}

Syntax Parser::let() {
  Syntax made = start(Form::let);
  const bool draws = take().is("draw");
  Syntax target = name();
  if (!draws && take_if("(")) {
    const Nested nested(*this, 1);
    target = around(Form::call, std::move(target));
    for (Syntax& parameter : names().parts) target.parts.push_back(std::move(parameter));
    expect(")", Expected::parenthesis);
  } else if (goes_on_with("[")) {
    target = around(Form::subscript, std::move(target));
    while (take_if("[")) {
      const Nested nested(*this, 1);
      do target.parts.push_back(expression());
      while (take_if(","));
      expect("]", Expected::bracket);
    }
  }
  made.parts.push_back(finish(std::move(target)));
  draws ? expect("~", Expected::tilde) : expect("=", Expected::equals);
  made.parts.push_back(draws ? law(made.parts[0]) : expression());
  add_generators(made);
  return made;
}

Syntax Parser::several_draws() {
  Syntax all = start(Form::block);
  take();
  const Syntax targets = names();
  expect("~", Expected::tilde);
  Syntax drawn = law(targets.parts[0]);
  all = finish(std::move(all));
  for (const Syntax& target : targets.parts) {
    drawn.parts[0] = target;
    all.parts.push_back({Form::let, all.text, {}, {target, drawn}});
  }
  return all;
}

Syntax Parser::law(const Syntax& target) {
  Syntax made = start(Form::law);
  made.parts = {target.form == Form::name ? target : target.parts[0], {Form::list}};
  if (!next(1).is("(") || defined_.contains(next().word) || !names_a_law(next().word)) {
    // A power of the weights alone counts draws, as it does after any law.
    const std::size_t first = position_;
    if (next().kind == Token::Kind::name || next().kind == Token::Kind::formula || next().is("(") ||
        next().is("[")) {
      made.parts.push_back(atom());
      if (take_if("^")) add_sizes(made.parts[1]);
      if (next().indent ? !goes_on() : next().is("for")) return finish(std::move(made));
    }
    position_ = first;
    made.parts = {made.parts[0], {Form::list}, sum()};
    return finish(std::move(made));
  }
  made.word = take().word;
  take();
  {
    const Nested nested(*this, 1);
    const bool over_domain = made.word == "uniform" && !comes_in_this_piece(",", 0);
    if (!next().is(")")) {
      do made.parts.push_back(over_domain ? domain() : sum());
      while (take_if(","));
    }
    expect(")", Expected::parenthesis);
  }
  if (take_if("^")) add_sizes(made.parts[1]);
  return finish(std::move(made));
}

void Parser::add_sizes(Syntax& owner) {
  if (!next().is("(") || !comes_in_this_piece(",", 1)) return owner.parts.push_back(atom());
  take();
  const Nested sizes(*this, 1);
  do owner.parts.push_back(sum());
  while (take_if(","));
  expect(")", Expected::parenthesis);
}

/// Tabs and spaces may be mixed where the width of a tab does not matter.
std::strong_ordering Parser::compare_indent(const Token& token, std::string_view indent) const {
  if (token.kind == Token::Kind::end) return std::strong_ordering::less;
  const auto order = columns(*token.indent, 8) <=> columns(indent, 8);
  if (order == (columns(*token.indent, 1) <=> columns(indent, 1))) return order;
  throw script_.mistake(token.text, "tabs and spaces are mixed, so this line's block is unclear",
                        "indent with spaces alone");
}

Syntax Parser::block(std::string_view indent) {
  const Nested nested(*this, 0);
  Syntax made = start(Form::block);
  if (!next().indent) {
    if (next().is("each") || next().is("step")) fail(Expected::end_of_line);
    made.parts.push_back(statement());
    return made;
  }
  const std::string_view inner = *next().indent;
  while (std::is_gt(compare_indent(next(), indent))) {
    if (std::is_neq(compare_indent(next(), inner))) {
      throw script_.mistake(next().text, "this line is not indented like the others of its block",
                            "start every statement of a block in the same column");
    }
    made.parts.push_back(statement());
  }
  if (made.parts.empty()) {
    throw script_.mistake(tokens_[position_ - 1].text, "no indented statement follows",
                          "indent the statements that belong to this line");
  }
  return made;
}

std::string Parser::step_name() {
  if (next().kind != Token::Kind::quoted || next().word.empty()) fail(Expected::step_name);
  std::string word = take().word;
  expect(":", Expected::colon);
  return word;
}

Syntax Parser::domain() {
  const Nested nested(*this, 0);
  if (comes_in_this_piece("..", 0)) {
    Syntax range = around(Form::integers, sum());
    expect("..", Expected::domain);
    range.parts.push_back(sum());
    return finish(std::move(range));
  }
  Syntax base = plain_domain();
  if (!take_if("^")) return base;
  Syntax made = around(Form::power, std::move(base));
  add_sizes(made);
  return finish(std::move(made));
}

Syntax Parser::plain_domain() {
  if (next().is("[") || (next().is("(") && comes_in_this_piece(",", 1))) return interval();
  if (next().kind == Token::Kind::name) return family();
  if (!next().is("(") && !next().is("{")) {
    // Where it reads as a value, what follows that says more about the mistake.
    if (next().kind == Token::Kind::number || next().is("-")) sum();
    fail(Expected::domain);
  }
  Syntax made = start(Form::set);
  const bool braced = take().is("{");
  const Nested nested(*this, 1);
  if (!braced || comes_in_this_piece("..", 0)) {
    made = domain();
    expect(braced ? "}" : ")", braced ? Expected::brace : Expected::parenthesis);
    return made;
  }
  do made.parts.push_back(sum());
  while (take_if(","));
  expect("}", Expected::brace);
  return finish(std::move(made));
}

Syntax Parser::interval() {
  Syntax made = start(Form::reals, next().word);
  take();
  const Nested nested(*this, 1);
  made.parts.push_back(sum());
  expect(",", Expected::comma);
  made.parts.push_back(sum());
  if (!next().is("]") && !next().is(")")) fail(Expected::interval_end);
  made.word += take().word;
  return finish(std::move(made));
}

Syntax Parser::family() {
  Syntax made = start(Form::family, next().word);
  name();
  if (take_if("(")) {
    const Nested nested(*this, 1);
    do made.parts.push_back(refines_a_domain(made.word) ? domain() : sum());
    while (take_if(","));
    expect(")", Expected::parenthesis);
  }
  return finish(std::move(made));
}

void Parser::add_generators(Syntax& owner) {
  while (take_if("for")) add_generator(owner);
}

/// Several names make a generator each, and the last takes the filter.
void Parser::add_generator(Syntax& owner) {
  const Syntax indices = names();
  if (indices.parts.size() + owner.parts.size() > deepest_nesting) too_deep();
  expect("in", Expected::in);
  const Syntax range = domain();
  for (const Syntax& index : indices.parts) {
    owner.parts.push_back({Form::generator, index.text, index.word, {range}});
  }
  if (take_if("if")) owner.parts.back().parts.push_back(expression());
}

Syntax Parser::names() {
  Syntax made = start(Form::names);
  do made.parts.push_back(name());
  while (take_if(","));
  return finish(std::move(made));
}

bool Parser::names_then_in() const {
  std::size_t ahead = 1;
  while (next(ahead).is(",")) ahead += 2;
  return next(ahead).is("in");
}

/// Looks ahead, outside inner brackets, up to whatever must end a domain or one of its parts.
bool Parser::comes_in_this_piece(std::string_view sign, std::size_t from) const {
  int depth = 0;
  bool after_operand = false;
  for (std::size_t ahead = from; next(ahead).kind != Token::Kind::end; ++ahead) {
    const Token& token = next(ahead);
    if (depth == 0 && token.is(sign)) return true;
    const auto is = [&](std::string_view word) { return token.is(word); };
    const bool new_line = token.indent && brackets_ == 0 && from == 0;
    if (depth == 0 && after_operand && (new_line || std::ranges::any_of(ending_a_domain, is)))
      break;
    const bool closes = is(")") || is("]") || is("}");
    depth += is("(") || is("[") || is("{") ? 1 : closes ? -1 : 0;
    if (depth < 0) break;
    after_operand = closes || is("|") || token.kind != Token::Kind::sign;
  }
  return false;
}

}  // namespace lemmacheck::detail::language
