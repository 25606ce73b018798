// The functions that a claim file may call.
#include <utility>

#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail {
namespace {

struct Function {
  std::string_view name;
  Op op;
  int arguments = 1;
};

/// Those whose operation takes two numbers apply it across an array or a range.
constexpr Function functions[] = {{"exp", Op::exp},
                                  {"log", Op::log},
                                  {"ln", Op::log},
                                  {"sqrt", Op::sqrt},
                                  {"abs", Op::abs},
                                  {"floor", Op::floor},
                                  {"ceil", Op::ceil},
                                  {"min", Op::min},
                                  {"max", Op::max},
                                  {"sum", Op::add},
                                  {"prod", Op::multiply},
                                  {"cumsum", Op::cumsum},
                                  {"dot", Op::dot, 2},
                                  {"norm", Op::norm_2},
                                  {"outer", Op::outer, 2},
                                  {"trace", Op::trace},
                                  {"det", Op::det},
                                  {"inv", Op::inv},
                                  {"transpose", Op::transpose},
                                  {"diag", Op::diag},
                                  {"eye", Op::eye},
                                  {"kl", Op::kl, 2},
                                  {"entropy", Op::entropy}};

constexpr std::pair<std::string_view, std::string_view> spelled_out[] = {
    {"cosh", "(exp(x) + exp(-x)) / 2"},
    {"sinh", "(exp(x) - exp(-x)) / 2"},
    {"tanh", "(exp(2 * x) - 1) / (exp(2 * x) + 1)"},
    {"log2", "log(x) / log(2)"},
    {"log10", "log(x) / log(10)"},
    {"log1p", "log(1 + x)"},
    {"expm1", "exp(x) - 1"},
    {"pow", "x^y"},
    {"factorial", "prod(k for k in 1..n)"},
    {"tr", "trace(A)"},
    {"inverse", "inv(A)"},
    {"mean", "sum(x) / n"}};

std::string fix_for_function(const Script& script, std::string_view name) {
  if (std::ranges::count(script.variables, name) > 0) {
    return fmt::format("write {0} * (...) for a product, or {0}[i] for an entry", name);
  }
  for (const auto& [other, formula] : spelled_out) {
    if (other == name) return fmt::format("write {}", formula);
  }
  if (name == "sin" || name == "cos" || name == "tan")
    return "there are no trigonometric functions";
  std::vector<std::string_view> names;
  std::string all = "the functions are";
  for (const Function& function : functions) {
    names.push_back(function.name);
    all += fmt::format(" {}", function.name);
  }
  const std::string nearest = did_you_mean(name, names);
  return nearest.empty() ? all : nearest;
}

const Function& find_function(const Script& script, std::string_view name) {
  const auto* found = std::ranges::find(functions, name, &Function::name);
  if (found != std::end(functions)) return *found;
  throw script.mistake(name, fmt::format("unknown function '{}'", name),
                       fix_for_function(script, name));
}

Op norm_of_order(const Script& script, NodeId array, const Node& order) {
  if (script[array].axes() == 2) {
    throw script.mistake(order.text, "only a vector has a norm of a given order",
                         "norm(A) is the Frobenius norm; there is no other for a matrix");
  }
  if (order.op == Op::number) {
    if (order.exact == 1) return Op::norm_1;
    if (order.exact == 2) return Op::norm_2;
    if (order.exact.is_infinite()) return Op::norm_inf;
  }
  throw script.mistake(order.text, "the order of a norm must be written as 1, 2 or inf",
                       "for another order write sum(abs(x)^p)^(1/p)");
}

}  // namespace

bool is_function(std::string_view name) {
  return std::ranges::count(functions, name, &Function::name) > 0;
}

Op fold_named(const Script& script, std::string_view name) {
  const Op op = find_function(script, name).op;
  if (is_binary(op)) return op;
  throw script.mistake(name, "only sum, prod, min and max run over a range",
                       "to make a vector of the terms, put them in brackets: [x^t for t in 1..n]");
}

NodeId add_call(Script& script, const Syntax& call, std::vector<NodeId> arguments) {
  const Function& function = find_function(script, call.parts[0].text);
  Node node{.op = function.op, .text = call.text};
  if (arguments.size() > 1 && (node.op == Op::min || node.op == Op::max)) {
    NodeId result = arguments[0];
    for (std::size_t i = 1; i < arguments.size(); ++i) {
      node.operands = {result, arguments[i]};
      result = add_node(script, node);
    }
    return result;
  }
  if (node.op == Op::norm_2 && arguments.size() == 2) {
    node.op = norm_of_order(script, arguments[0], script[arguments[1]]);
    arguments.pop_back();
  }
  if (std::ssize(arguments) != function.arguments) {
    throw script.mistake(
        call.text,
        fmt::format("{} takes {}, not {}", function.name,
                    function.arguments == 1 ? "1 argument" : "2 arguments", arguments.size()),
        node.op == Op::log ? "for another base write log(x) / log(b)" : "");
  }
  if (is_binary(node.op)) node.combine = std::exchange(node.op, Op::reduce);
  node.operands = std::move(arguments);
  return add_node(script, std::move(node));
}

}  // namespace lemmacheck::detail
