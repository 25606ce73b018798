// Turns the syntax of a claim file into statements and nodes, and looks up its names.
#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_variables = 2000;
constexpr std::size_t most_generators = 4;
using Parts = std::span<const Syntax>;

Op operation(Form form) {
  constexpr Op operations[] = {Op::add,    Op::subtract, Op::multiply,
                               Op::divide, Op::matmul,   Op::power};
  return operations[static_cast<int>(form) - static_cast<int>(Form::plus)];
}

Relation relation(Form form) {
  return static_cast<Relation>(static_cast<int>(form) - static_cast<int>(Form::less));
}

std::string_view spanning(const Syntax& first, const Syntax& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

bool names_infinity(std::string_view name) { return name == "inf" || name == "∞"; }

class Resolver {
 public:
  explicit Resolver(Script& script) : script_(script) {}

  Statement statement(const Syntax& syntax, int line) {
    Statement made{
        .text = syntax.text,
        .site = {script_.name, line, spanning(syntax.parts.front(), syntax.parts.back())}};
    if (syntax.form == Form::given) {
      given(syntax.parts, made);
    } else if (syntax.form == Form::let) {
      made.kind = Statement::Kind::let;
      made.sides = {expression(syntax.parts[1])};
      const Node& value = script_[made.sides[0]];
      made.variables = {declare(syntax.parts[0].text, value.sizes, value.constant())};
    } else {
      made.kind = syntax.form == Form::claim ? Statement::Kind::claim : Statement::Kind::assume;
      comparison(syntax.parts, made);
    }
    return made;
  }

 private:
  void given(Parts parts, Statement& made) {
    made.kind = Statement::Kind::given;
    const auto domain =
        std::ranges::find_if(parts, [](const Syntax& part) { return part.form != Form::name; });
    made.range = range(*domain);
    if (domain + 1 != parts.end()) add_sizes(domain[1], made.range);
    for (auto name = parts.begin(); name != domain; ++name) {
      made.variables.push_back(declare(name->text, made.range.sizes, false));
    }
  }

  Range range(const Syntax& domain) {
    const auto& parts = domain.parts;
    if (domain.form == Form::family) {
      const NodeId size = scalar(parts[1], "a size");
      if (parts[0].text == "psd") return {.kind = Range::Kind::psd, .sizes = {size, size}};
      return {.kind = Range::Kind::simplex, .sizes = {size}};
    }
    if (domain.form == Form::integers) {
      if (const auto& end = parts[1].parts;
          end.size() == 3 && end[0].text == "1" && end[1].form == Form::power) {
        throw script_.mistake(parts[1].text, "this power is of the last end alone",
                              "for a vector of integers, write the range in parentheses: (0..1)^K");
      }
      return {Range::Kind::integers, whole_end(parts[0]), whole_end(parts[1])};
    }
    return {Range::Kind::reals, real_end(parts[1], parts[0]), real_end(parts[2], parts[3]),
            parts[0].form == Form::open, parts[3].form == Form::open};
  }

  bool is_infinity(NodeId id) const {
    const Node& node = script_[id];
    return node.op == Op::negate ? is_infinity(node.operands[0]) : node.exact.is_infinite();
  }

  NodeId whole_end(const Syntax& end) {
    const NodeId id = scalar(end, "the end of a range");
    if (!is_infinity(id)) return id;
    throw script_.mistake(end.text, "a range of integers must be finite",
                          "end it at a large number, such as 1e9");
  }

  NodeId real_end(const Syntax& end, const Syntax& bracket) {
    const NodeId id = scalar(end, "the end of an interval");
    if (bracket.form == Form::open || !is_infinity(id)) return id;
    throw script_.mistake(bracket.text, "infinity is not a point of an interval",
                          "leave that end open, as in [0, inf) or (-inf, 0]");
  }

  void add_sizes(const Syntax& power, Range& range) {
    if (power.parts.size() + range.sizes.size() > 2) {
      throw script_.mistake(power.text, "an array has at most two axes");
    }
    for (auto size = power.parts.rbegin(); size != power.parts.rend(); ++size) {
      range.sizes.insert(range.sizes.begin(), scalar(*size, "a size"));
    }
  }

  void comparison(Parts parts, Statement& made) {
    made.sides = {expression(parts[0])};
    for (std::size_t i = 1; i < parts.size(); i += 2) {
      made.relations.push_back(relation(parts[i].form));
      made.sides.push_back(expression(parts[i + 1]));
      require_alike(script_, made.sides[i / 2], made.sides.back(), parts[i].text);
    }
  }

  const Node* find(std::string_view name) const {
    const auto found = std::ranges::find(scope_.rbegin(), scope_.rend(), name, &Node::text);
    return found == scope_.rend() ? nullptr : &*found;
  }

  int declare(std::string_view name, std::vector<NodeId> sizes, bool constant) {
    if (const Node* earlier = find(name)) {
      throw script_.mistake(
          name,
          fmt::format("'{}' is already defined on line {}", name, script_.line_of(earlier->text)),
          "choose another name");
    }
    return bind(name, std::move(sizes), constant);
  }

  int bind(std::string_view name, std::vector<NodeId> sizes, bool constant) {
    if (names_infinity(name))
      throw script_.mistake(name, "inf cannot be redefined", "choose another name");
    if (script_.variables.size() == most_variables) {
      throw script_.mistake(name, fmt::format("this passes the limit of {} names", most_variables));
    }
    const auto variable = static_cast<int>(script_.variables.size());
    script_.variables.push_back(name);
    scope_.push_back({.op = Op::variable,
                      .text = name,
                      .variable = variable,
                      .sizes = std::move(sizes),
                      .earliest = constant ? Node::no_variable : variable});
    return variable;
  }

  NodeId scalar(const Syntax& syntax, std::string_view role) {
    const NodeId id = expression(syntax);
    require_number(script_, id, role);
    return id;
  }

  NodeId add(Op op, std::vector<NodeId> operands, std::string_view text) {
    return add_node(script_, {.op = op, .operands = std::move(operands), .text = text});
  }

  NodeId expression(const Syntax& syntax) {
    switch (syntax.form) {
      case Form::number:
        return number(syntax.text);
      case Form::name:
        return named(syntax.text);
      case Form::parentheses:
        return expression(syntax.parts[0]);
      case Form::negation:
        return add(Op::negate, {expression(syntax.parts[0])}, syntax.text);
      case Form::chain:
        return chain(syntax.parts);
      default:
        return applied(syntax);
    }
  }

  NodeId number(std::string_view text) {
    const std::size_t mark = text.find_first_of("eE");
    const std::size_t power = mark == text.npos ? mark : text.find_first_of("123456789", mark);
    if (power != text.npos && text.size() - power > 4) {
      throw script_.mistake(text, "this exponent is past the limit of 9999");
    }
    try {
      return add_number(script_, Real::parse(text), text);
    } catch (const InputError& error) {
      throw script_.mistake(text, error.what());
    }
  }

  NodeId named(std::string_view name) {
    if (const Node* found = find(name)) {
      Node use = *found;
      use.text = name;
      return add_node(script_, std::move(use));
    }
    if (names_infinity(name)) return add_number(script_, Real::infinity(), name);
    if (name == "e") return add(Op::e, {}, name);
    if (name == "pi" || name == "π") return add(Op::pi, {}, name);
    if (is_function(name)) {
      throw script_.mistake(name, fmt::format("{} is a function", name),
                            fmt::format("write {}(...)", name));
    }
    std::vector<std::string_view> known{"inf", "pi"};
    for (const Node& variable : scope_) known.push_back(variable.text);
    std::string fix = did_you_mean(name, known);
    if (fix.empty())
      fix = fmt::format("define it on an earlier line: for {0} in [0, 1], or let {0} = ...", name);
    throw script_.mistake(name, fmt::format("unknown name '{}'", name), fix);
  }

  NodeId chain(Parts parts) {
    NodeId result = parts[1].form == Form::at ? left_factor(parts[0]) : expression(parts[0]);
    for (std::size_t i = 1; i < parts.size(); ++i) {
      if (parts[i].form == Form::subscript) {
        for (const Syntax& index : parts[i].parts) {
          result = add(Op::index, {result, expression(index)}, spanning(parts[0], parts[i]));
        }
      } else {
        const Op op = operation(parts[i++].form);
        result = add(op, {result, expression(parts[i])}, spanning(parts[0], parts[i]));
      }
    }
    return result;
  }

  /// To the left of @ a vector is already a row, so transposing it there is harmless.
  NodeId left_factor(const Syntax& syntax) {
    if (syntax.form != Form::call || syntax.parts.size() != 2 ||
        syntax.parts[0].text != "transpose") {
      return expression(syntax);
    }
    const NodeId inner = expression(syntax.parts[1]);
    return script_[inner].axes() == 1 ? inner : add_call(script_, syntax, {inner});
  }

  /// A call or a list.
  NodeId applied(const Syntax& syntax) {
    const bool call = syntax.form == Form::call;
    const Parts parts = Parts(syntax.parts).subspan(call ? 1 : 0);
    if (parts.back().form == Form::generator) {
      if (parts.size() - 1 > (call ? most_generators : 1)) {
        throw script_.mistake(parts.back().text, "this is one 'for' too many",
                              "nest the sums or the lists");
      }
      Node node{.op = call ? Op::fold : Op::collect, .text = syntax.text};
      if (call) node.combine = fold_named(script_, syntax.parts[0].text);
      return over_ranges(node, parts[0], parts.subspan(1));
    }
    std::vector<NodeId> operands;
    for (const Syntax& part : parts) operands.push_back(expression(part));
    return call ? add_call(script_, syntax, operands) : add(Op::list, operands, syntax.text);
  }

  NodeId over_ranges(Node node, const Syntax& term, Parts generators) {
    if (generators.empty()) return expression(term);
    const auto& parts = generators[0].parts;
    const NodeId first = whole_end(parts[1]);
    const NodeId last = whole_end(parts[2]);
    node.variable = bind(parts[0].text, {}, false);
    node.operands = {over_ranges(node, term, generators.subspan(1)), first, last};
    scope_.pop_back();
    return add_node(script_, std::move(node));
  }

  Script& script_;
  std::vector<Node> scope_;  ///< A node that reads each variable in sight, the innermost last.
};

}  // namespace

void resolve(const Syntax& file, Script& script) {
  Resolver resolver(script);
  const char* counted = script.text.data();
  int line = 1;
  for (const Syntax& statement : file.parts) {
    line += static_cast<int>(std::count(counted, statement.text.data(), '\n'));
    counted = statement.text.data();
    script.statements.push_back(resolver.statement(statement, line));
  }
  const auto last_claim = std::ranges::find(script.statements.rbegin(), script.statements.rend(),
                                            Statement::Kind::claim, &Statement::kind);
  if (last_claim == script.statements.rend()) {
    throw script.mistake(
        file.parts.empty() ? std::string_view(script.text) : file.parts.back().text,
        "the file has no claim", "add a line such as: claim log(1 + x) <= x");
  }
  const auto idle = std::ranges::find(last_claim.base(), script.statements.end(),
                                      Statement::Kind::assume, &Statement::kind);
  if (idle != script.statements.end()) {
    throw script.mistake(idle->text,
                         "an assumption applies to the claims below it, and this has none",
                         "move it above the claim");
  }
  bool condition_follows = false;
  for (auto statement = script.statements.rbegin(); statement != script.statements.rend();
       ++statement) {
    statement->precedes_condition = condition_follows;
    condition_follows |=
        statement->kind == Statement::Kind::given || statement->kind == Statement::Kind::assume;
  }
}

}  // namespace lemmacheck::detail
