// The nodes of a lottery that the evaluator computes for each outcome.
#include <set>

#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/lottery.hpp>
#include <lemmacheck/language/detail/shapes.hpp>

namespace lemmacheck::detail::language {
namespace {

class Packer {
 public:
  Packer(Evaluator<Symbol>& tracer, const Node& node)
      : tracer_(tracer), script_(tracer.script()), lottery_(*tracer.lottery), node_(node) {}

  Event pack(Index results) && {
    add_terms_of(node_);
    for (const VariableId id : node_.reads) {
      const Variable& variable = script_.variables[id];
      if (variable.kind == Variable::Kind::sequence || variable.kind == Variable::Kind::function)
        continue;
      if (const auto known = lottery_.lasting_captures.find(id);
          known != lottery_.lasting_captures.end()) {
        detour_.captures.push_back(known->second);
        continue;
      }
      capture(id, std::nullopt, tracer_.value_of(id));
      if (!variable.in_loop && variable.kind != Variable::Kind::bound &&
          detour_.captures.back().constants)
        lottery_.lasting_captures.emplace(id, detour_.captures.back());
    }
    for (const auto& [id, index] : terms_) capture(id, index, tracer_.term(id, index, node_.text));
    detour_.node = script_.id_of(node_);
    detour_.results = results;
    if (node_.op == Op::root || node_.op == Op::optimiser || node_.op == Op::best) note_ends();
    return {.detour = std::make_shared<const Detour>(std::move(detour_)),
            .operands = std::move(operands_)};
  }

 private:
  /// Its value, if that is the same for every outcome and all through the detour.
  std::optional<Symbol> fixed(NodeId id) const {
    if (!std::ranges::includes(node_.reads, script_[id].reads)) return std::nullopt;
    try {
      const Symbol x = tracer_.number(id);
      return lottery_.is_random(x) ? std::nullopt : std::optional(x);
    } catch (const Undefined&) {  // It may stand in a branch that is not taken.
    } catch (const InputError&) {
    }
    return std::nullopt;
  }

  void add_terms_of(const Node& node) {
    for (const NodeId part : parts_of(script_, node)) add_terms_of(script_[part]);
    if (node.op != Op::term && node.op != Op::terms) return;
    auto [first, last] = tracer_.indices_of(node.variable);
    if (node.op == Op::term && node.operands.empty()) {
      last = min(first, last);
    } else if (const auto index = node.op == Op::term ? fixed(node.operands[0]) : std::nullopt) {
      const auto i = static_cast<Index>(std::llround(lottery_.circuit.value<double>(*index)));
      std::tie(first, last) = std::pair(max(first, i), min(last, i));
    }
    for (Index i = first; i <= last; ++i) {
      if (tracer_.has_term(node.variable, i)) terms_.emplace(node.variable, i);
    }
  }

  void capture(VariableId id, std::optional<Index> term, View<Symbol> x) {
    Detour::Capture& made =
        detour_.captures.emplace_back(Detour::Capture{id, term, x.rows, x.columns});
    tracer_.spend(20 + x.size(), node_.text);
    if (std::ranges::any_of(x, [&](Symbol y) { return lottery_.is_random(y); })) {
      operands_.insert(operands_.end(), x.begin(), x.end());
      return;
    }
    const auto constants = std::make_shared<Detour::Constants>();
    for (const Symbol y : x) {
      constants->rounded.push_back(lottery_.circuit.value<double>(y));
      if (lottery_.circuit.is_exact()) constants->exact.push_back(lottery_.circuit.value<Real>(y));
    }
    made.constants = constants;
  }

  void note_ends() {
    const Domain& domain = *node_.domain;
    const Family::Shape shape = domain.family->shape;
    if (shape == Family::Shape::simplex) detour_.ends = {0, 1};
    const bool has_ends = shape == Family::Shape::interval || shape == Family::Shape::integers;
    if (!has_ends || !lottery_.circuit.is_exact()) return;
    const auto low = fixed(domain.operands[0]);
    const auto high = fixed(domain.operands[1]);
    if (low && high)
      detour_.ends = {lottery_.circuit.value<Real>(*low), lottery_.circuit.value<Real>(*high)};
  }

  Evaluator<Symbol>& tracer_;
  const Script& script_;
  Lottery& lottery_;
  const Node& node_;
  Detour detour_;
  std::vector<Symbol> operands_;
  std::set<std::pair<VariableId, Index>> terms_;
};

template <ClaimScalar T>
void fold_constant(Lottery& lottery, const Detour& detour, Grid<Symbol> out) {
  const std::vector<T> results = detour.take<T>(lottery.script, {});
  for (Index i = 0; i < out.size(); ++i) out[i] = lottery.circuit.constant(results[i]);
}

}  // namespace

template <ClaimScalar T>
std::vector<T> Detour::take(const Script& script, std::span<const T> operands) const {
  Evaluator<T> values(script);
  for (const Capture& capture : captures) {
    View<T> x{operands.data(), capture.rows, capture.columns};
    if (!capture.constants) {
      operands = operands.subspan(x.size());
    } else if constexpr (std::same_as<T, Real>) {
      x.data = capture.constants->exact.data();
    } else {
      x.data = capture.constants->rounded.data();
    }
    capture.term ? values.define(capture.variable, *capture.term, x, script[node].text)
                 : values.assign(capture.variable, x);
  }
  values.spend(100 + script[node].cost, script[node].text);
  const View<T> y = values.array(node);
  if (y.size() != results) throw Undecided("the size of an array depends on a draw");
  return {y.begin(), y.end()};
}

template std::vector<double> Detour::take(const Script&, std::span<const double>) const;
template std::vector<Real> Detour::take(const Script&, std::span<const Real>) const;

bool make_detour(Evaluator<Symbol>& tracer, Cell<Symbol>& cell) {
  const Node& node = *cell.node;
  Lottery& lottery = *tracer.lottery;
  if (node.has_mean || node.has_draw) return false;
  for (const NodeId size : node.sizes) {
    // Some sizes are asked of the value itself.
    if (size == none || size >= tracer.script().id_of(node) ||
        lottery.is_random(tracer.number(size)))
      return false;
  }
  const auto shape = tracer.shape(node.sizes, node.text);
  Event event = Packer(tracer, node).pack(shape.first * shape.second);
  const Grid<Symbol> out = tracer.make(cell, node.axes(), shape, node.text);
  if (event.operands.empty()) {
    lottery.circuit.is_exact() ? fold_constant<Real>(lottery, *event.detour, out)
                               : fold_constant<double>(lottery, *event.detour, out);
  } else if (out.size() > 0) {
    const Symbol first = lottery.add(std::move(event));
    for (Index i = 0; i < out.size(); ++i)
      out[i] = Symbol::numbered(first.id + static_cast<int>(i));
  }
  return true;
}

}  // namespace lemmacheck::detail::language
