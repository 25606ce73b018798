// Works out the shape of each node, and refuses those that cannot fit whatever the inputs.
#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int tallest_tree = 1000;
using Sizes = std::vector<NodeId>;

std::string_view noun(const Node& node) {
  return std::array{"a number", "a vector", "a matrix"}[node.axes()];
}

void require_same_size(const Script& script, NodeId a, NodeId b, std::string_view place) {
  if (script[a].op != Op::number || script[b].op != Op::number) return;
  if (script[a].exact == script[b].exact) return;
  throw script.mistake(place, fmt::format("shapes do not match: sizes {} and {}",
                                          script[a].exact.decimal(), script[b].exact.decimal()));
}

bool runs_over_range(const Node& node) { return node.op == Op::fold || node.op == Op::collect; }

/// Whether the expression reads a variable strictly between the two, and does not bind it itself.
bool reads_between(const Script& script, NodeId id, int after, int before) {
  const Node& node = script[id];
  if (node.op == Op::variable) return node.variable > after && node.variable < before;
  if (runs_over_range(node)) before = min(before, node.variable);
  return std::ranges::any_of(
      node.operands, [&](NodeId operand) { return reads_between(script, operand, after, before); });
}

/// An empty range evaluates its sizes, when the indices of the ranges inside it have no value.
void require_sizes_without_inner_index(const Script& script, const Node& range) {
  for (const NodeId size : range.sizes) {
    if (!reads_between(script, size, range.variable, Node::no_variable)) continue;
    throw script.mistake(script[size].text,
                         "the size of a term cannot depend on the index of an inner range",
                         "give every term the same size, written without that index");
  }
}

class Shaper {
 public:
  Shaper(Script& script, const Node& node) : script_(script), node_(node) {}

  Sizes sizes() {
    if (is_unary(node_.op) || node_.op == Op::fold) return operand(0).sizes;
    if (is_binary(node_.op) || node_.op == Op::kl) return entrywise();
    switch (node_.op) {
      case Op::dot:
        require_axes(1, 1, "for matrices write A @ B, and for numbers a * b");
        require_alike(script_, node_.operands[0], node_.operands[1], node_.text);
        return {};
      case Op::outer:
        require_axes(1, 1);
        return {operand(0).sizes[0], operand(1).sizes[0]};
      case Op::norm_1:
      case Op::norm_inf:
        require_axes(0, 1, "norm(A) is the Frobenius norm; there is no other for a matrix");
        return {};
      case Op::entropy:
        require_axes(1, 2, "for a coin write entropy([p, 1 - p])");
        return {};
      case Op::trace:
      case Op::det:
        square();
        return {};
      case Op::inv:
        return square();
      case Op::cumsum:
        require_axes(1, 1);
        return operand(0).sizes;
      case Op::transpose:
        require_axes(2, 2, "a vector is neither row nor column: write x @ A @ x, or outer(x, y)");
        return {operand(0).sizes[1], operand(0).sizes[0]};
      case Op::diag:
        require_axes(1, 2);
        return operand(0).axes() == 1 ? Sizes(2, operand(0).sizes[0]) : Sizes{square()[0]};
      case Op::eye:
        require_number(script_, node_.operands[0], "a size");
        return Sizes(2, node_.operands[0]);
      case Op::index:
        return indexed();
      case Op::matmul:
        return multiplied();
      case Op::list:
      case Op::collect:
        return stacked();
      default:
        return node_.sizes;
    }
  }

 private:
  const Node& operand(int i) const { return script_[node_.operands[i]]; }

  void require_axes(int fewest, int most, std::string_view fix = {}) const {
    for (const NodeId id : node_.operands) {
      if (script_[id].axes() >= fewest && script_[id].axes() <= most) continue;
      const std::string_view wanted = most == 1     ? "a vector"
                                      : fewest == 2 ? "a matrix"
                                                    : "a vector or a matrix";
      throw script_.mistake(script_[id].text,
                            fmt::format("shapes do not match: this is {}, where {} is needed",
                                        noun(script_[id]), wanted),
                            fix);
    }
  }

  Sizes entrywise() const {
    require_alike(script_, node_.operands[0], node_.operands[1], node_.text);
    const Sizes& sizes = operand(operand(0).axes() > 0 ? 0 : 1).sizes;
    if (node_.op != Op::kl) return sizes;
    if (sizes.empty()) require_axes(1, 2, "for two coins write kl([p, 1 - p], [q, 1 - q])");
    return {};
  }

  Sizes square() const {
    require_axes(2, 2);
    require_same_size(script_, operand(0).sizes[0], operand(0).sizes[1], node_.text);
    return operand(0).sizes;
  }

  Sizes indexed() const {
    const Sizes& sizes = operand(0).sizes;
    if (sizes.empty()) {
      throw script_.mistake(node_.text, "a number has no entries to index",
                            "remove an index; to multiply, write * and parentheses");
    }
    require_number(script_, node_.operands[1], "an index");
    if (operand(1).op == Op::number && operand(1).exact == 0) {
      throw script_.mistake(operand(1).text, "there is no index 0", "indices count from 1");
    }
    return {sizes.begin() + 1, sizes.end()};
  }

  Sizes multiplied() const {
    require_axes(1, 2, "to multiply by a number, write *");
    Sizes sizes = operand(0).sizes;
    require_same_size(script_, sizes.back(), operand(1).sizes[0], node_.text);
    sizes.pop_back();
    if (operand(1).axes() == 2) sizes.push_back(operand(1).sizes[1]);
    return sizes;
  }

  Sizes stacked() {
    require_axes(0, 1);
    Sizes sizes = operand(0).sizes;
    sizes.insert(sizes.begin(), node_.op == Op::list ? listed_count() : range_count());
    return sizes;
  }

  NodeId listed_count() {
    for (const NodeId id : node_.operands) {
      if (script_[id].axes() != operand(0).axes()) {
        throw script_.mistake(script_[id].text,
                              "shapes do not match: a list holds numbers or rows, not both");
      }
      require_alike(script_, node_.operands[0], id, script_[id].text);
    }
    return add_number(script_, std::ssize(node_.operands), node_.text);
  }

  NodeId range_count() {
    const auto join = [&](Op op, NodeId a, NodeId b) {
      return add_node(script_, {.op = op, .operands = {a, b}, .text = node_.text});
    };
    const NodeId difference = join(Op::subtract, node_.operands[2], node_.operands[1]);
    const NodeId count = join(Op::add, difference, add_number(script_, 1, node_.text));
    return join(Op::max, count, add_number(script_, 0, node_.text));
  }

  Script& script_;
  const Node& node_;
};

}  // namespace

void require_alike(const Script& script, NodeId left, NodeId right, std::string_view place) {
  const Node& a = script[left];
  const Node& b = script[right];
  if (a.axes() == 0 || b.axes() == 0) return;
  if (a.axes() != b.axes()) {
    throw script.mistake(place, fmt::format("shapes do not match: {} and {}", noun(a), noun(b)),
                         "arithmetic is entry by entry; the matrix product is @");
  }
  for (int axis = 0; axis < a.axes(); ++axis) {
    require_same_size(script, a.sizes[axis], b.sizes[axis], place);
  }
}

void require_number(const Script& script, NodeId id, std::string_view role) {
  if (script[id].axes() == 0) return;
  throw script.mistake(script[id].text,
                       fmt::format("{} must be a number, not {}", role, noun(script[id])));
}

NodeId add_node(Script& script, Node node) {
  node.sizes = Shaper(script, node).sizes();
  if (node.op == Op::matmul && node.sizes.empty()) node.op = Op::dot;
  for (const NodeId id : node.operands) {
    node.earliest = min(node.earliest, script[id].earliest);
    node.height = max(node.height, script[id].height + 1);
  }
  // An empty range evaluates its sizes, which may be written elsewhere.
  if (runs_over_range(node)) {
    require_sizes_without_inner_index(script, node);
    for (const NodeId id : node.sizes) node.height = max(node.height, script[id].height + 1);
    if (node.earliest >= node.variable) node.earliest = Node::no_variable;
  }
  if (node.height > tallest_tree) {
    throw script.mistake(
        node.text, fmt::format("this passes the limit of {} operations in a row", tallest_tree),
        "name its parts with let");
  }
  script.nodes.push_back(std::move(node));
  return static_cast<NodeId>(script.nodes.size()) - 1;
}

NodeId add_number(Script& script, const Real& value, std::string_view text) {
  return add_node(script, {.text = text, .exact = value, .rounded = value.to_double()});
}

}  // namespace lemmacheck::detail
