#include <lemmacheck/language/detail/shapes.hpp>

#include <fmt/format.h>

#include <set>

#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/law.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr int tallest_tree = 1000;
constexpr std::size_t most_nodes = 300'000;

std::string_view noun(const Node& node) {
  return std::array{"a number", "a vector", "a matrix"}[node.axes()];
}

/// What a letter of a `ShapeRule` stands for.
struct Wanted {
  char letter;
  int fewest_axes;
  int most_axes;
  std::string_view noun;
};

const Wanted& wanted(char letter) {
  static constexpr Wanted all[] = {{'n', 0, 0, "a number"},
                                   {'v', 1, 1, "a vector"},
                                   {'m', 2, 2, "a matrix"},
                                   {'s', 2, 2, "a matrix"},
                                   {'a', 1, 2, "a vector or a matrix"},
                                   {'o', 0, 1, "a number or a vector"},
                                   {'*', 0, 2, ""}};
  return *std::ranges::find(all, letter, &Wanted::letter);
}

bool fits(const Node& operand, char letter) {
  return operand.axes() >= wanted(letter).fewest_axes && operand.axes() <= wanted(letter).most_axes;
}

void require_fit(const Script& script, NodeId id, char letter, std::string_view advice = {}) {
  const Node& operand = script[id];
  if (!fits(operand, letter)) {
    throw script.mistake(operand.text,
                         fmt::format("shapes do not match: this is {}, where {} is needed",
                                     noun(operand), wanted(letter).noun),
                         advice);
  }
  if (letter == 's') require_same_size(script, operand.sizes[0], operand.sizes[1], operand.text);
}

/// Those that have a value only inside the node.
std::vector<VariableId> bound_by(const Node& node) {
  const bool binds = node.op >= Op::fold && node.op != Op::project;
  return binds ? std::vector{node.variable} : node.parameters;
}

class Shaper {
 public:
  Shaper(Script& script, Node& node) : script_(script), node_(node) {}

  Sizes sizes() {
    switch (node_.op) {
      case Op::number:
      case Op::table:
        return node_.sizes;
      case Op::variable:
      case Op::term:
        for (const NodeId index : node_.operands) require_number(script_, index, "an index");
        node_.is_condition = declared().is_condition;
        return declared().sizes;
      case Op::terms:
        return with_rows(none, declared().sizes);
      case Op::index:
        node_.is_condition = operand(0).is_condition;
        return indexed();
      case Op::list:
        return listed();
      case Op::function:
        return node_.function->shape.result != nullptr
                   ? node_.function->shape.result(script_, node_)
                   : Sizes();
      case Op::call:
        node_.is_condition = script_[node_.operands.back()].is_condition;
        return seen_from_outside(script_[node_.operands.back()].sizes);
      case Op::choice:
        return chosen();
      case Op::draw:
        return drawn();
      case Op::mean:
        if (node_.operands.size() > 1) require_condition(script_, node_.operands[1]);
        return operand(0).sizes;
      case Op::chain:
        return chained();
      case Op::member:
        if (!node_.domain->sizes.empty()) require_point_of_domain();
        node_.is_condition = true;
        return {};
      case Op::negation:
      case Op::conjunction:
      case Op::disjunction:
      case Op::implication:
      case Op::forall:
      case Op::exists:
        for (const NodeId id : node_.operands) require_condition(script_, id);
        node_.is_condition = true;
        return {};
      case Op::fold:
        return seen_from_outside(operand(0).sizes);
      case Op::collect:
        return with_rows(range_count(), seen_from_outside(operand(0).sizes));
      case Op::best:
      case Op::optimiser:
        require_number(script_, node_.operands[0], "what is optimised");
        return node_.domain->sizes;
      case Op::optimum:
      case Op::root:
        require_number(script_, node_.operands[0], "a function of a real variable");
        return {};
      case Op::integral:
        return seen_from_outside(operand(0).sizes);
      case Op::project:
        if (!node_.domain->sizes.empty()) require_point_of_domain();
        return operand(0).sizes;
      case Op::derivative:
        return differentiated();
    }
    return {};
  }

 private:
  const Node& operand(int i) const { return script_[node_.operands[i]]; }
  const Variable& declared() const { return script_.variables[node_.variable]; }

  Sizes seen_from_outside(Sizes sizes) const {
    for (NodeId& size : sizes) {
      if (size == none) continue;
      const Node& inside = script_[size];
      const auto parameter = std::ranges::find(node_.parameters, inside.variable);
      const std::vector<VariableId> bound = bound_by(node_);
      if (inside.op == Op::variable && parameter != node_.parameters.end()) {
        size = node_.operands[parameter - node_.parameters.begin()];
      } else if (std::ranges::find_first_of(inside.reads, bound) != inside.reads.end()) {
        size = none;
      }
    }
    return sizes;
  }

  Sizes with_rows(NodeId count, Sizes row) const {
    if (row.size() == 2) {
      throw script_.mistake(node_.text, "shapes do not match: an array has at most two axes",
                            "a list holds numbers or vectors; matrices can make a sequence");
    }
    row.insert(row.begin(), count);
    return row;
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

  Sizes listed() {
    for (const NodeId id : node_.operands) {
      if (script_[id].axes() != operand(0).axes()) {
        throw script_.mistake(script_[id].text,
                              "shapes do not match: a list holds numbers or rows, not both");
      }
      require_alike(script_, node_.operands[0], id, script_[id].text);
    }
    const NodeId count = add_number(script_, std::ssize(node_.operands), node_.text);
    return with_rows(count, operand(0).sizes);
  }

  Sizes chosen() {
    require_condition(script_, node_.operands[0]);
    if (operand(1).axes() != operand(2).axes()) {
      throw script_.mistake(node_.text,
                            fmt::format("shapes do not match: the branches are {} and {}",
                                        noun(operand(1)), noun(operand(2))),
                            "for a vector of zeros, write zeros(d)");
    }
    node_.is_condition = is_condition_when_stored(script_, node_.operands[1]) &&
                         is_condition_when_stored(script_, node_.operands[2]);
    // A size may need what the other branch avoids, or differ from the other's.
    Sizes sizes = operand(1).sizes;
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      if (!is_same_size(sizes[axis], operand(2).sizes[axis])) sizes[axis] = none;
    }
    return sizes;
  }

  /// Arrays of parameters give an array of independent draws.
  Sizes drawn() const {
    const auto power = node_.operands.end() - node_.order;
    NodeId widest = none;
    for (auto id = node_.operands.begin(); id != power; ++id) {
      if (widest != none) require_alike(script_, widest, *id, node_.text);
      if (widest == none || script_[*id].axes() > 0) widest = *id;
    }
    Sizes sizes(power, node_.operands.end());
    if (node_.law->takes == Law::Takes::weights) {
      require_fit(script_, widest, 'v', usual_laws);
    } else if (widest != none) {
      sizes.insert(sizes.end(), script_[widest].sizes.begin(), script_[widest].sizes.end());
    }
    if (sizes.size() > 2) throw script_.mistake(node_.text, "an array has at most two axes");
    return sizes;
  }

  bool is_same_size(NodeId a, NodeId b) const {
    if (a == b || a == none || b == none) return a == b;
    const Node &x = script_[a], &y = script_[b];
    return x.op == y.op && ((x.op == Op::variable && x.variable == y.variable) ||
                            (x.op == Op::number && x.exact == y.exact));
  }

  /// As a number, one relation between arrays is taken entry by entry.
  Sizes chained() {
    node_.is_condition = true;
    for (std::size_t i = 0; i < node_.links.size(); ++i) {
      const Link& link = node_.links[i];
      require_alike(script_, node_.operands[i], node_.operands[i + 1], link.text);
      if (link.sign != Sign::below && link.sign != Sign::above) continue;
      // The zero matrix is written 0.
      for (const NodeId side : {node_.operands[i], node_.operands[i + 1]}) {
        const bool zero = script_[side].op == Op::number && script_[side].exact == 0;
        if (!zero)
          require_fit(script_, side, 's', "for a multiple of the identity, write c * eye(d)");
      }
    }
    const bool entrywise = node_.links.size() == 1 && node_.links[0].sign <= Sign::unequal;
    return entrywise ? entry_by_entry(script_, node_) : Sizes();
  }

  void require_point_of_domain() const {
    const Sizes& sizes = node_.domain->sizes;
    require_fit(script_, node_.operands[0], sizes.size() == 1 ? 'v' : 'm');
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      require_same_size(script_, sizes[axis], operand(0).sizes[axis], node_.text);
    }
  }

  NodeId range_count() {
    if (!node_.domain->is_integer_range() || node_.operands.size() > 1) return none;
    const auto join = [&](std::string_view row, NodeId a, NodeId b) {
      return add_function(script_, row, {a, b}, node_.text);
    };
    const std::vector<NodeId>& ends = node_.domain->operands;
    const NodeId count = join("+", join("-", ends[1], ends[0]), add_number(script_, 1, node_.text));
    return join("max", count, add_number(script_, 0, node_.text));
  }

  Sizes differentiated() const {
    const Sizes& point = operand(0).sizes;
    if (point.empty()) return seen_from_outside(operand(1).sizes);
    require_number(script_, node_.operands[1], "a function with a gradient");
    if (node_.order == 1) return point;
    require_fit(script_, node_.operands[0], 'v');
    return Sizes(2, point[0]);
  }

  Script& script_;
  Node& node_;
};

void work_out_dependence(const Script& script, Node& node) {
  if (node.op == Op::function) node.cost = node.function->cost;
  node.has_mean = node.op == Op::mean;
  node.has_draw = node.op == Op::draw;
  for (const NodeId id : parts_of(script, node)) {
    node.height = max(node.height, script[id].height + 1);
    node.cost = min(node.cost + script[id].cost, most_operations);
    node.has_mean |= script[id].has_mean;
    node.has_draw |= script[id].has_draw;
  }
  node.reads = free_variables(script, node, &Node::reads);
  if (node.has_mean) node.mentions = node.reads;
}

std::optional<double> folded(const Script& script, const Node& node) {
  if (node.op == Op::number) return node.exact.to_double();
  if (node.op != Op::function || !node.function->pointwise) return std::nullopt;
  std::vector<double> x;
  for (const NodeId id : node.operands) {
    if (!script[id].rounded) return std::nullopt;
    x.push_back(*script[id].rounded);
  }
  return node.function->pointwise->rounded(x.data());
}

}  // namespace

std::vector<NodeId> parts_of(const Script& script, const Node& node) {
  std::vector<NodeId> parts = node.domain ? node.domain->nodes() : std::vector<NodeId>();
  parts.insert(parts.end(), node.operands.begin(), node.operands.end());
  // An empty range evaluates the sizes of its term, which may be written elsewhere.
  if (node.op == Op::fold || node.op == Op::collect) {
    std::ranges::copy_if(script[node.operands[0]].sizes, std::back_inserter(parts),
                         [](NodeId size) { return size != none; });
  }
  return parts;
}

std::vector<VariableId> free_variables(
    const Script& script, const Node& node,
    const std::function<std::vector<VariableId>(const Node&)>& of_part) {
  std::vector<VariableId> all;
  if (node.variable != none) all = {node.variable};
  for (const NodeId id : parts_of(script, node))
    std::ranges::copy(of_part(script[id]), std::back_inserter(all));
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  for (const VariableId bound : bound_by(node)) std::erase(all, bound);
  return all;
}

void require_same_size(const Script& script, NodeId a, NodeId b, std::string_view place) {
  if (a == none || b == none || script[a].op != Op::number || script[b].op != Op::number) return;
  if (script[a].exact == script[b].exact) return;
  throw script.mistake(place, fmt::format("shapes do not match: sizes {} and {}",
                                          script[a].exact.decimal(), script[b].exact.decimal()));
}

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

void require_condition(const Script& script, NodeId id) {
  if (script[id].is_condition) return;
  throw script.mistake(script[id].text, "expected a relation",
                       script[id].op == Op::variable || script[id].op == Op::term
                           ? fmt::format("compare two sides, as in {} == 1", script[id].text)
                           : "compare two sides with <, <=, ==, >= or >");
}

bool is_condition_when_stored(const Script& script, NodeId id) {
  const Node& node = script[id];
  if (node.op == Op::call) return is_condition_when_stored(script, node.operands.back());
  return node.is_condition &&
         (node.op != Op::chain || node.axes() == 0 || node.links[0].sign != Sign::unequal);
}

Sizes entry_by_entry(Script& script, const Node& node) {
  require_alike(script, node.operands.front(), node.operands.back(), node.text);
  const Sizes& first = script[node.operands.front()].sizes;
  const Sizes& last = script[node.operands.back()].sizes;
  return first.empty() || (!last.empty() && first[0] == none) ? last : first;
}

Sizes like_first(Script& script, const Node& node) { return script[node.operands[0]].sizes; }

NodeId add_node(Script& script, Node node) {
  node.sizes = Shaper(script, node).sizes();
  work_out_dependence(script, node);
  node.rounded = folded(script, node);
  if (node.height > tallest_tree) {
    throw script.mistake(
        node.text, fmt::format("this passes the limit of {} operations in a row", tallest_tree),
        "name its parts with let");
  }
  if (script.nodes.size() == most_nodes) {
    throw script.mistake(node.text, fmt::format("with every call written out, the file passes the "
                                                "limit of {} operations",
                                                most_nodes));
  }
  script.nodes.push_back(std::move(node));
  return static_cast<NodeId>(script.nodes.size()) - 1;
}

NodeId add_number(Script& script, const Real& value, std::string_view text) {
  return add_node(script, {.text = text, .exact = value});
}

NodeId add_function(Script& script, std::string_view spelling, std::vector<NodeId> operands,
                    std::string_view text) {
  const Function* chosen = nullptr;
  std::set<int> arities;
  for (const Function* row : rows_named(spelling)) {
    arities.insert(row->arity());
    if (row->arity() != std::ssize(operands)) continue;
    chosen = row;
    const auto fits_letter = [&](NodeId id, char letter) { return fits(script[id], letter); };
    if (std::ranges::equal(operands, row->shape.operands, fits_letter)) break;
  }
  if (chosen == nullptr) {
    throw script.mistake(
        text, fmt::format("{} takes {} argument{}, not {}", spelling, fmt::join(arities, " or "),
                          *arities.rbegin() == 1 ? "" : "s", operands.size()));
  }
  for (std::size_t i = 0; i < operands.size(); ++i) {
    require_fit(script, operands[i], chosen->shape.operands[i], chosen->shape.advice);
  }
  return add_node(
      script,
      {.op = Op::function, .operands = std::move(operands), .text = text, .function = chosen});
}

}  // namespace lemmacheck::detail::language
