#include <lemmacheck/language/detail/explain.hpp>

#include <lemmacheck/language/detail/write.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::size_t most_values = 16;
constexpr std::size_t most_of_one_name = 4;
constexpr int digits_shown = 8;
constexpr Index most_entries_shown = 8;

std::string shown(View<Real> x, int axes) {
  if (axes == 0) return x[0].brief(digits_shown);
  std::string text;
  for (Index i = 0; i < min(x.rows, most_entries_shown); ++i) {
    text += (i > 0 ? ", " : "") + shown({x.data + i * x.columns, x.columns, 1}, axes - 1);
  }
  return fmt::format("[{}{}]", text, x.rows > most_entries_shown ? ", ..." : "");
}

/// The definitions that some expressions read. Of a long sequence, the first and the last terms.
class Definitions {
 public:
  explicit Definitions(Evaluator<Real>& values) : values_(values) {}

  void add_those_of(NodeId id) {
    const Script& script = values_.script();
    for (const VariableId read : script[id].reads) {
      const Variable& variable = script.variables[read];
      if (variable.kind != Variable::Kind::definition) continue;
      add(read, variable.name, values_.variable(read).view,
          static_cast<int>(variable.sizes.size()));
    }
    const Evaluator<Real>::Watcher watcher = std::bind_front(&Definitions::add, this);
    values_.watcher = &watcher;
    try {
      values_.array(id);
    } catch (const std::exception&) {  // What was read until then is still worth showing.
    }
    values_.watcher = nullptr;
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> all;
    for (const auto& [variable, lines] : by_variable_)
      all.insert(all.end(), lines.begin(), lines.end());
    // The latest definitions are the nearest to the claim.
    if (all.size() > most_values) all.erase(all.begin(), all.end() - most_values);
    return all;
  }

 private:
  void add(VariableId variable, const std::string& label, View<Real> value, int axes) {
    std::vector<std::string>& lines = by_variable_[variable];
    std::string line = fmt::format("{} = {}", label, shown(value, axes));
    if (std::ranges::count(lines, line) > 0) return;
    if (lines.size() == most_of_one_name) lines.erase(lines.begin() + most_of_one_name / 2);
    lines.push_back(std::move(line));
  }

  Evaluator<Real>& values_;
  std::map<VariableId, std::vector<std::string>> by_variable_;
};

std::string hint_for(Evaluator<Real>& values, Origin origin, NodeId left, NodeId right) {
  const Script& script = values.script();
  const Sign sign = origin.link->sign;
  const bool ordered = sign < Sign::unequal && sign != Sign::equal;
  const View<Real> A = values.cell(script[left].axes() == 2 ? left : right).view;
  if (!ordered || max(script[left].axes(), script[right].axes()) < 2 || A.rows != A.columns)
    return {};
  return fmt::format("matrices are compared entry by entry; for the Loewner order write {}",
                     sign < Sign::equal ? "⪯ or preceq" : "⪰ or succeq");
}

}  // namespace

std::string describe_round(Evaluator<Real>& values, const std::vector<VariableId>& indices) {
  std::string text;
  for (const VariableId id : indices) {
    const Variable& index = values.script().variables[id];
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", index.name,
                        shown(values.variable(id).view, static_cast<int>(index.sizes.size())));
  }
  return text;
}

Circumstances explain(Evaluator<Real>& values, const Statement& statement, Origin origin,
                      std::string round) {
  const Script& script = values.script();
  const Node& node = *origin.node;
  Circumstances found{.round = std::move(round),
                      .hint = std::string(script.pitfall_near(statement.text))};
  // A quantifier's index still has the value at which its body failed.
  std::vector<VariableId> indices;
  std::ranges::set_difference(node.reads, script[statement.value].reads,
                              std::back_inserter(indices));
  if (const std::string inner = describe_round(values, indices); !inner.empty()) {
    found.round += (found.round.empty() ? "" : ", ") + inner;
  }
  Definitions definitions(values);
  if (origin.link == nullptr) {
    for (const NodeId id : node.operands) definitions.add_those_of(id);
  } else {
    const std::size_t i = origin.link - node.links.data();
    const std::string text =
        script.formulas.empty()
            ? on_one_line(origin.link->text)
            : fmt::format("{} {} {}", as_text(script, node.operands[i]),
                          spelling_of(origin.link->sign), as_text(script, node.operands[i + 1]));
    if (node.links.size() > 1) {
      found.link = fmt::format("link {} of {}: {}", i + 1, node.links.size(), text);
    } else if (&node != &script[statement.value]) {
      found.link = text;
    }
    definitions.add_those_of(node.operands[i]);
    definitions.add_those_of(node.operands[i + 1]);
    if (found.hint.empty())
      found.hint = hint_for(values, origin, node.operands[i], node.operands[i + 1]);
  }
  found.values = definitions.lines();
  return found;
}

}  // namespace lemmacheck::detail::language
