#include <lemmacheck/language/detail/resolver.hpp>

namespace lemmacheck::detail::language {
namespace {

/// Calls nest the bodies of functions, past what the parser allows for one expression.
constexpr int deepest_resolution = 1000;

Sign sign_spelled(std::string_view word) {
  constexpr std::string_view words[] = {"<", "<=", "==", ">=", ">", "!=", "⪯", "⪰"};
  return static_cast<Sign>(std::ranges::find(words, word) - words);
}

/// In a product of matrices, a paper means by A^-1 or sqrt(A) a function of the whole matrix.
void note_entrywise_factors(Script& script, NodeId product) {
  for (const NodeId id : script[product].operands) {
    const Node& factor = script[id];
    if (factor.op != Op::function || factor.axes() < 2) continue;
    if (factor.function == &core().power || factor.function->name() == "sqrt") {
      script.pitfalls.emplace_back(
          factor.text, "powers and roots of a matrix work entry by entry; the inverse is inv(A)");
    }
  }
}

}  // namespace

NodeId Resolver::expression(const Syntax& syntax) {
  if (++depth_ > deepest_resolution) {
    throw script_.mistake(syntax.text,
                          fmt::format("with its calls written out, this passes the limit of {} "
                                      "levels of nesting",
                                      deepest_resolution));
  }
  const Parts parts = syntax.parts;
  const auto of_parts = [&](Op op) {
    return add_node(script_, {.op = op, .operands = expressions(parts), .text = syntax.text});
  };
  const NodeId id = [&] {
    switch (syntax.form) {
      case Form::number:
        return numeral(syntax);
      case Form::name:
        return named(syntax);
      case Form::formula:
        return formula(syntax);
      case Form::parentheses:
        return expression(parts[0]);
      case Form::bars:
        return add_function(script_, syntax.word == "|" ? "abs" : "norm", expressions(parts),
                            syntax.text);
      case Form::prefix:
        return add_function(script_, syntax.word, expressions(parts), syntax.text);
      case Form::arithmetic:
        return arithmetic(syntax);
      case Form::call:
        return is_mean(syntax) ? mean(syntax) : call(syntax);
      case Form::law:
        return draw(syntax);
      case Form::list:
        if (parts.back().form != Form::generator) return of_parts(Op::list);
        if (parts.size() > 2) {
          throw script_.mistake(parts.back().text, "this is one 'for' too many", "nest the lists");
        }
        return over_ranges({.op = Op::collect, .text = syntax.text}, parts[0], parts.subspan(1));
      case Form::subscript:
        return is_mean(syntax) ? mean(syntax) : subscript(syntax);
      case Form::choice:
        return unambiguous(of_parts(Op::choice), syntax.word);
      case Form::comparison:
        return comparison(syntax);
      case Form::member:
        return add_node(script_, {.op = Op::member,
                                  .operands = {expression(parts[0])},
                                  .text = syntax.text,
                                  .domain = domain(parts[1])});
      case Form::negation:
        return of_parts(Op::negation);
      case Form::connective:
        return of_parts(syntax.word == "and"  ? Op::conjunction
                        : syntax.word == "or" ? Op::disjunction
                                              : Op::implication);
      case Form::quantifier:
        return over_ranges(
            {.op = syntax.word == "forall" ? Op::forall : Op::exists, .text = syntax.text},
            parts[0], parts.subspan(1));
      case Form::block:
      case Form::given:
      case Form::bounded:
      case Form::let:
      case Form::assume:
      case Form::claim:
      case Form::each:
      case Form::step:
      case Form::remark:
      case Form::integers:
      case Form::reals:
      case Form::set:
      case Form::family:
      case Form::power:
      case Form::names:
      case Form::sign:
      case Form::generator:
      case Form::prose:
      case Form::event:
      case Form::quoted:
        break;
    }
    throw script_.mistake(syntax.text, "expected a number, a name or '('");
  }();
  --depth_;
  return id;
}

/// The parser ended `else` before `next`, unaware that a name or a call is a condition.
NodeId Resolver::unambiguous(NodeId choice, std::string_view next) const {
  if (next.empty() || !script_[script_[choice].operands[1]].is_condition) return choice;
  throw script_.mistake(
      script_[choice].text,
      fmt::format("it is unclear whether the '{}' after this is part of it", next),
      "put parentheses around what follows else, or around the whole if");
}

NodeId Resolver::scalar(const Syntax& syntax, std::string_view role) {
  const NodeId id = expression(syntax);
  require_number(script_, id, role);
  return id;
}

NodeId Resolver::condition(const Syntax& syntax) {
  const NodeId id = expression(syntax);
  require_condition(script_, id);
  return id;
}

std::vector<NodeId> Resolver::expressions(Parts parts) {
  std::vector<NodeId> ids;
  for (const Syntax& part : parts) ids.push_back(expression(part));
  return ids;
}

NodeId Resolver::numeral(const Syntax& syntax) {
  Real value;
  try {
    value = Real::parse(syntax.word);
  } catch (const InputError& error) {
    throw script_.mistake(syntax.text, error.what());
  }
  return add_node(script_, {.text = syntax.text, .exact = value, .numeral = syntax.word});
}

NodeId Resolver::named(const Syntax& name) {
  const std::string& word = name.word;
  const VariableId id = find(word);
  if (id != none && script_.variables[id].kind != Variable::Kind::function)
    return read(id, name.text);
  if (id != none || is_built_in(word)) {
    throw script_.mistake(name.text, fmt::format("{} is a function", word),
                          fmt::format("write {}(...)", word));
  }
  if (word == "inf" || word == "∞") return add_number(script_, Real::infinity(), name.text);
  if (word == "e" || word == "pi" || word == "π") {
    const NodeId one = add_number(script_, 1, name.text);
    const NodeId constant = add_function(script_, word == "e" ? "exp" : "(pi)", {one}, name.text);
    script_.nodes[constant].numeral = word == "e" ? "e" : "pi";
    return constant;
  }
  std::vector<std::string_view> known{"inf", "pi"};
  for (VariableId other = scope_; other != none; other = script_.variables[other].before) {
    known.push_back(script_.variables[other].name);
  }
  const auto gone = std::ranges::find(script_.variables, word, &Variable::name);
  std::string fix =
      gone != script_.variables.end() && gone->kind != Variable::Kind::bound
          ? fmt::format(
                "the one on line {} is out of sight here: a plain name ends with its round "
                "or its step, and a function cannot read itself",
                script_.line_of(gone->text))
          : did_you_mean(word, known);
  if (word.ends_with('\'') && find(word.substr(0, word.find('\''))) != none)
    fix = "a prime is part of a name: write diff(f)(x) for a derivative, and transpose(A)";
  if (fix.empty()) {
    fix = fmt::format("define it on an earlier line: for {0} in [0, 1], or let {0} = ...", word);
  }
  throw UnknownName(script_.mistake(name.text, fmt::format("unknown name '{}'", word), fix));
}

NodeId Resolver::arithmetic(const Syntax& syntax) {
  const Parts parts = syntax.parts;
  NodeId result = parts[1].word == "@" ? left_factor(parts[0]) : expression(parts[0]);
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    const std::string_view text = spanning(parts[0].text, parts[i + 1].text);
    result = parts[i].word == "^"
                 ? raised(result, parts[i + 1], text)
                 : add_function(script_, parts[i].word, {result, expression(parts[i + 1])}, text);
    if (parts[i].word == "@") note_entrywise_factors(script_, result);
  }
  return result;
}

NodeId Resolver::raised(NodeId base, const Syntax& exponent, std::string_view text) {
  const Node& node = script_[base];
  if (exponent.word == "T" && node.axes() > 0 && (node.axes() == 2 || find("T") == none)) {
    script_.pitfalls.emplace_back(
        text, "X^T raises each entry to the power T; the transpose is transpose(X)");
  }
  const bool squares = exponent.form == Form::number && exponent.word == "2";
  if (squares && node.op == Op::function && node.function->name() == "norm" &&
      node.function->shape.operands != "on") {
    return add_function(script_, "(norm^2)", node.operands, text);
  }
  return add_function(script_, "^", {base, expression(exponent)}, text);
}

/// To the left of @ a vector is already a row, so transposing it there is harmless.
NodeId Resolver::left_factor(const Syntax& syntax) {
  if (syntax.form != Form::call || syntax.parts.size() != 2 ||
      syntax.parts[0].word != "transpose" || functions_.contains(find("transpose"))) {
    return expression(syntax);
  }
  const NodeId inner = expression(syntax.parts[1]);
  return script_[inner].axes() == 1 ? inner
                                    : add_function(script_, "transpose", {inner}, syntax.text);
}

NodeId Resolver::comparison(const Syntax& syntax) {
  const Parts parts = syntax.parts;
  Node node{.op = Op::chain, .operands = {expression(parts[0])}, .text = syntax.text};
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    node.operands.push_back(expression(parts[i + 1]));
    node.links.push_back(
        {sign_spelled(parts[i].word), spanning(parts[i - 1].text, parts[i + 1].text), links_++});
  }
  return add_node(script_, std::move(node));
}

NodeId Resolver::subscript(const Syntax& syntax) {
  const Syntax& array = syntax.parts[0];
  const Parts positions = Parts(syntax.parts).subspan(1);
  const VariableId id = array.form == Form::name ? find(array.word) : none;
  const bool is_sequence = id != none && script_.variables[id].kind == Variable::Kind::sequence;
  const auto entry = [&](NodeId position) {
    const NodeId first =
        is_sequence
            ? add_node(
                  script_,
                  {.op = Op::term, .operands = {position}, .text = syntax.text, .variable = id})
            : add_node(script_, {.op = Op::index,
                                 .operands = {expression(array), position},
                                 .text = syntax.text});
    return subscripted(first, positions.subspan(1), syntax.text);
  };
  return positions[0].form == Form::integers ? slice(positions[0], syntax.text, entry)
                                             : entry(expression(positions[0]));
}

NodeId Resolver::subscripted(NodeId array, Parts positions, std::string_view text) {
  if (positions.empty()) return array;
  const auto entry = [&](NodeId position) {
    const NodeId first =
        add_node(script_, {.op = Op::index, .operands = {array, position}, .text = text});
    return subscripted(first, positions.subspan(1), text);
  };
  return positions[0].form == Form::integers ? slice(positions[0], text, entry)
                                             : entry(expression(positions[0]));
}

/// x[a..b] is [x[i] for i in a..b].
NodeId Resolver::slice(const Syntax& range, std::string_view text,
                       const std::function<NodeId(NodeId)>& entry) {
  Node node{.op = Op::collect, .text = text, .domain = finite_domain(range)};
  std::string name = "i";
  while (find(name) != none || text.find(name) != text.npos) name += '\'';
  const VariableId outside = scope_;
  node.variable = bind(name, range.text, {});
  scope_ = outside;
  node.operands = {entry(read(node.variable, range.text))};
  return add_node(script_, std::move(node));
}

NodeId Resolver::over_ranges(Node node, const Syntax& term, Parts generators) {
  if (generators.empty()) return expression(term);
  const Syntax& generator = generators[0];
  const Node blank = node;
  const VariableId outside = scope_;
  const bool optimises = node.function != nullptr && node.function->joins.starts_with('m');
  node.domain = domain(generator.parts[0]);
  if (node.op == Op::root || node.op == Op::integral || (optimises && !node.domain->is_finite())) {
    require_real_range(node, generator);
    node.op = node.op == Op::fold ? Op::optimum : node.op == Op::best ? Op::optimiser : node.op;
  } else {
    require_finite(*node.domain);
  }
  node.variable = bind(generator.word, generator.text, {.sizes = node.domain->sizes});
  node.operands = {over_ranges(blank, term, generators.subspan(1))};
  if (generator.parts.size() > 1) node.operands.push_back(condition(generator.parts[1]));
  scope_ = outside;
  return add_node(script_, std::move(node));
}

}  // namespace lemmacheck::detail::language
