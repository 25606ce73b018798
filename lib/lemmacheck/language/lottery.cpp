#include <lemmacheck/language/detail/lottery.hpp>

#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr Index most_remembered_positions = 4096;

}  // namespace

Symbol Lottery::add(Event event) {
  event.first = Symbol::numbered(circuit.size());
  for (int i = 0; i < event.results(); ++i) circuit.input();
  charge_work(60 + 4 * event.operands.size());
  if (event.law != nullptr && event.law->takes == Law::Takes::weights) {
    note_position(event.first, std::ssize(event.operands));
    for (const Symbol weight : event.operands) circuit.note_share(weight);
  }
  return events.emplace_back(std::move(event)).first;
}

Symbol Lottery::is_at(Symbol index, Index i) {
  if (i < 1 || i > most_remembered_positions) return circuit.apply(core().equal, {index, i});
  std::vector<Symbol>& known = positions_[index.id].indicators;
  if (std::ssize(known) < i) known.resize(2 * i + 8);
  if (is_zero(known[i - 1])) known[i - 1] = circuit.apply(core().equal, {index, i});
  return known[i - 1];
}

Symbol Lottery::no_value() {
  if (is_zero(no_value_)) no_value_ = apply("(absent)", 0);
  return no_value_;
}

Symbol Lottery::select(Symbol index, Index first, Index last,
                       const std::function<Symbol(Index)>& entry) {
  const Index count = positions_[index.id].count;
  const bool within = count > 0 && first <= 1 && count <= last;
  if (within) std::tie(first, last) = std::pair(1, count);
  Symbol chosen = within ? entry(last--) : no_value();
  for (Index i = last; i >= first; --i) {
    const Symbol other = entry(i);
    if (other.id != chosen.id)
      chosen = circuit.apply(core().choose, {is_at(index, i), other, chosen});
  }
  return chosen;
}

/// Writes anew the steps of `x` that depend on the event.
Symbol Lottery::with_outcome(Symbol x, std::size_t event, Symbol outcome) {
  const int start = events[event].first.id;
  if (x.id < start) return x;
  std::vector<int> event_at(x.id - start + 1, none);
  for (std::size_t e = event + 1; e < events.size() && events[e].first.id <= x.id; ++e) {
    for (int id = events[e].first.id; id < min(x.id + 1, events[e].first.id + events[e].results());
         ++id)
      event_at[id - start] = static_cast<int>(e);
  }
  const auto operands_of = [&](int id) {
    const int e = event_at[id - start];
    return e != none ? std::span<const Symbol>(events[e].operands)
                     : circuit.operands(Symbol::numbered(id));
  };
  std::vector<bool> needed(event_at.size());
  needed.back() = true;
  for (int id = x.id; id > start; --id) {
    if (!needed[id - start]) continue;
    for (const Symbol operand : operands_of(id)) {
      if (operand.id >= start) needed[operand.id - start] = true;
    }
  }
  charge_work(4 * needed.size());
  std::unordered_map<int, Symbol> copies{{start, outcome}};
  for (int id = start + 1; id <= x.id; ++id) {
    if (!needed[id - start] || copies.contains(id)) continue;
    std::vector<Symbol> operands(operands_of(id).begin(), operands_of(id).end());
    if (std::ranges::none_of(operands, [&](Symbol y) { return copies.contains(y.id); })) continue;
    for (Symbol& y : operands) y = copies.contains(y.id) ? copies[y.id] : y;
    if (const int e = event_at[id - start]; e != none) {
      const Symbol first = add({events[e].law, events[e].detour, operands});
      for (int i = 0; i < events[e].results(); ++i)
        copies[events[e].first.id + i] = Symbol::numbered(first.id + i);
    } else {
      operands.resize(3);
      const Function& function = *circuit[Symbol::numbered(id)].function;
      const auto taken = &function == &core().choose ? circuit.truth(operands[0]) : std::nullopt;
      copies[id] = taken ? operands[*taken ? 1 : 2]
                         : circuit.apply(function, {operands[0], operands[1], operands[2]});
    }
  }
  return copies.contains(x.id) ? copies[x.id] : x;
}

/// The last draw is summed over first, since its law may depend on the others.
Symbol Lottery::mean_since(std::size_t first_event, Symbol x) {
  for (std::size_t e = events.size(); e-- > first_event;) {
    const Event event = events[e];
    if (event.law == nullptr || with_outcome(x, e, circuit.input()).id == x.id) continue;
    if (!event.law->is_finite())
      throw Unestablished(
          "a mean over one round's continuous draw cannot stand inside another mean");
    Symbol total;
    for (const auto& [value, weight] : outcomes_of<Symbol>(*event.law, event.operands)) {
      if (is_zero(weight)) continue;
      const Symbol term = weight * with_outcome(x, e, value);
      total += circuit.apply(core().choose, {circuit.apply(core().equal, {weight, 0}), 0, term});
    }
    // Only a draw tests its parameters, so one is made that decides nothing else.
    const Symbol again = add(event);
    const Symbol lawful = circuit.apply(core().less, {again, again + 1});
    x = circuit.apply(core().choose, {lawful, total, no_value()});
  }
  return x;
}

template <Number T>
Draws<T>::Draws(Evaluator<T>& values, Cell<T>& cell)
    : weights_(cell.node->law->takes == Law::Takes::weights) {
  const Node& node = *cell.node;
  const auto power = node.operands.end() - node.order;
  std::vector<Index> sizes;
  for (auto id = power; id != node.operands.end(); ++id) sizes.push_back(values.size(*id));
  std::optional<View<T>> widest;
  for (auto id = node.operands.begin(); id != power; ++id) {
    const View<T> x = arrays_.emplace_back(values.array(*id));
    const int axes = values.script()[*id].axes();
    if (axes == 0 || weights_) continue;
    if (widest && !widest->is_like(x)) values.mismatch(*widest, x, axes, node.text);
    if (!std::exchange(widest, x)) sizes.insert(sizes.end(), {x.rows, x.columns});
  }
  sizes.resize(2, 1);
  out = values.make(cell, node.axes(), {sizes[0], sizes[1]}, node.text);
}

template <Number T>
std::span<const T> Draws<T>::parameters(Index entry) {
  if (weights_) return {arrays_[0].begin(), arrays_[0].end()};
  parameters_.clear();
  for (const View<T>& x : arrays_) parameters_.push_back(x[entry % x.size()]);
  return parameters_;
}

template class Draws<double>;
template class Draws<Real>;
template class Draws<Symbol>;

}  // namespace lemmacheck::detail::language
