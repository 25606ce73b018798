// The state of an evaluation, and its limits.
#include <lemmacheck/language/detail/evaluator.hpp>

#include <list>

#include <lemmacheck/language/detail/kernels.hpp>
#include <lemmacheck/language/detail/lottery.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::uint64_t most_work = 5'000'000'000;
constexpr std::string_view smaller = "use smaller sizes or shorter ranges";

template <Number T>
constexpr std::uint64_t work_of_an_operation = std::same_as<T, double> ? 2 : 20;

template <Number T>
void prepare(Cell<T>& cell, const Sizes& sizes) {
  if (sizes.empty()) cell.view = {&cell.number, 1, 1};
}

template <Number T>
void lay_out(Workspace<T>& space, const Script& script) {
  space = {.serial = script.serial,
           .variables = std::vector<Cell<T>>(script.variables.size()),
           .results = std::vector<Cell<T>>(script.nodes.size())};
  for (std::size_t id = 0; id < script.variables.size(); ++id) {
    prepare(space.variables[id], script.variables[id].sizes);
  }
  for (const Node& node : script.nodes) {
    Cell<T>& cell = space.results[space.cells.size()];
    prepare(cell, node.sizes);
    cell.node = &node;
    cell.kernel = kernel_for<T>(script, node);
    for (std::size_t i = 0; i < min(node.operands.size(), cell.operands.size()); ++i) {
      cell.operands[i] = space.cells[node.operands[i]];
    }
    if constexpr (std::same_as<T, double>) cell.number = node.rounded.value_or(0);
    if constexpr (std::same_as<T, Real>) cell.number = node.exact;
    const bool alias = node.op == Op::variable && cell.kernel == nullptr;
    space.cells.push_back(alias ? &space.variables[node.variable] : &cell);
  }
}

template <Number T>
[[gnu::noinline]] Workspace<T>& free_workspace(const Script& script) {
  thread_local std::list<Workspace<T>> spaces;
  const auto free = std::ranges::find(spaces, false, &Workspace<T>::busy);
  Workspace<T>& space = free == spaces.end() ? spaces.emplace_back() : *free;
  if (space.serial != script.serial) lay_out(space, script);
  return space;
}

template <Number T>
Workspace<T>& workspace_for(const Script& script) {
  thread_local Workspace<T>* last = nullptr;
  if (last == nullptr || last->busy || last->serial != script.serial) {
    last = &free_workspace<T>(script);
  }
  return *last;
}

void with_host(const Host& host, const auto& use) {
  if (auto* const* rounded = std::get_if<Evaluator<double>*>(&host)) use(**rounded);
  if (auto* const* exact = std::get_if<Evaluator<Real>*>(&host)) use(**exact);
}

}  // namespace

template <Number T>
Evaluator<T>::Evaluator(const Script& script)
    : script_(script), space_(workspace_for<T>(script)), cells_(space_.cells.data()) {
  space_.busy = true;
  for (const auto& entry : space_.sequences) forget(entry.first);
  forgotten_ = 0;
}

template <Number T>
Evaluator<T>::~Evaluator() {
  space_.busy = false;
  charge_work(static_cast<std::uint64_t>(operations_) * work_of_an_operation<T>);
}

template <Number T>
bool Evaluator<T>::take_from_host(Cell<T>& cell) {
  if constexpr (std::same_as<T, Symbol>) {
    const Node& node = *cell.node;
    if (!is_for_host(node)) return false;
    with_host(host, [&](auto& values) {
      const auto value = values.array(script_.id_of(node));
      const Grid<T> out = make(cell, node.axes(), {value.rows, value.columns}, node.text);
      for (Index i = 0; i < out.size(); ++i) out[i] = Circuit::latest().constant(value[i]);
    });
  }
  return true;
}

/// What cannot be written as steps is left to the evaluator, for each outcome.
template <Number T>
bool Evaluator<T>::trace(Cell<T>& cell) {
  if constexpr (std::same_as<T, Symbol>) {
    try {
      cell.kernel(*this, cell);
    } catch (const TooCostly&) {
      throw;
    } catch (const Undecided&) {
      charge_work(3000);
      if (!make_detour(*this, cell)) throw;
    }
  }
  return true;
}

template <Number T>
void Evaluator<T>::stand_in_for(Evaluator& other) {
  sequences_ = other.sequences_;
  unbounded = other.unbounded;
  for (VariableId id = 0; id < std::ssize(script_.variables); ++id)
    share(variable(id), other.variable(id).view);
  spend(std::ssize(script_.variables), {});
}

template <Number T>
View<T> Evaluator<T>::value_of(VariableId id) {
  if constexpr (std::same_as<T, Symbol>) {
    if (std::ranges::count(symbolic_, id) > 0) return variable(id).view;
    with_host(host, [&](auto& values) {
      const auto value = values.variable(id).view;
      const Variable& declared = script_.variables[id];
      const Grid<T> out = make(variable(id), static_cast<int>(declared.sizes.size()),
                               {value.rows, value.columns}, declared.text);
      for (Index i = 0; i < out.size(); ++i) out[i] = Circuit::latest().constant(value[i]);
    });
  }
  return variable(id).view;
}

/// A mean over all draws defines its sequences anew, whatever the host has made of them.
template <Number T>
bool Evaluator<T>::sees_terms_of_host(VariableId id) const {
  return host.index() > 0 && (lottery == nullptr || lottery->rerun.loop != none ||
                              std::ranges::count(symbolic_, id) == 0);
}

template <Number T>
std::pair<Index, Index> Evaluator<T>::indices_of(VariableId id) {
  std::pair<Index, Index> both(largest_integer, -largest_integer);
  const auto add_those_of = [&](auto& values) {
    const auto& all = values.sequence(id);
    if (all.count > 0) both = {min(both.first, all.lowest), max(both.second, all.highest)};
  };
  add_those_of(*this);
  if (sees_terms_of_host(id)) with_host(host, add_those_of);
  return both;
}

template <Number T>
bool Evaluator<T>::has_term(VariableId id, Index index) {
  bool found = sequence(id).has(index);
  if (sees_terms_of_host(id))
    with_host(host, [&](auto& values) { found |= values.sequence(id).has(index); });
  return found;
}

template <Number T>
void Evaluator<T>::hand_to_host(VariableId id) {
  if constexpr (std::same_as<T, Symbol>) {
    const Circuit& circuit = Circuit::latest();
    const View<T> value = variable(id).view;
    std::erase(symbolic_, id);
    with_host(host, [&]<ClaimScalar H>(Evaluator<H>& values) {
      if (!std::ranges::all_of(value, [&](Symbol x) { return circuit[x].constant; })) {
        return symbolic_.push_back(id);
      }
      const Variable& declared = script_.variables[id];
      const Grid<H> out = values.make(values.variable(id), static_cast<int>(declared.sizes.size()),
                                      {value.rows, value.columns}, declared.text);
      for (Index i = 0; i < out.size(); ++i) out[i] = circuit.value<H>(value[i]);
    });
  }
}

template <Number T>
void Evaluator<T>::misfit(std::string_view place, const std::string& message,
                          std::string_view fix) const {
  // Rounding may have caused it, so only `Real` blames the file.
  if (std::same_as<T, double> || (std::same_as<T, Symbol> && host.index() < 2)) {
    throw Undecided(message);
  }
  throw script_.mistake(place, message, fix);
}

template <Number T>
void Evaluator<T>::mismatch(View<T> a, View<T> b, int axes, std::string_view place) const {
  misfit(place,
         fmt::format("shapes do not match: {} and {}", size_text(a, axes), size_text(b, axes)));
}

template <Number T>
void Evaluator<T>::past_limit(std::string_view place, const std::string& message,
                              std::string_view fix) const {
  if (unbounded) throw TooCostly(message);
  throw PastLimit(script_.mistake(place, message, fix));
}

template <Number T>
void Evaluator<T>::require_work_left(std::string_view place) const {
  if (operations_ > most_operations) {
    past_limit(place, fmt::format("one case passes the limit of {} operations", most_operations),
               smaller);
  }
  if constexpr (std::same_as<T, Real>) {
    WorkLimit::enforce();
    if (work_done() - start_ <= most_work) return;
    if (Precision::digits() > Precision::default_digits) {
      throw Undecided(fmt::format("one case is too much work at {} digits", Precision::digits()));
    }
    past_limit(place, "one case passes the limit on work in exact arithmetic", smaller);
  }
}

template <Number T>
void Evaluator<T>::spend_on_elimination(Index size, std::string_view place) {
  if (size > most_eliminated) {
    past_limit(place, fmt::format("a {0}×{0} matrix is past the limit of {1}×{1} for det, inv, "
                                  "psd, eigenvalues and optima",
                                  size, most_eliminated));
  }
  spend(40 + size * size * size / 2, place);
}

template <Number T>
void Evaluator<T>::count_terms(Index count, std::string_view place) {
  if ((terms_ += count) <= most_terms) return;
  past_limit(place,
             fmt::format("one case has {} terms or more, past the limit of {}", terms_, most_terms),
             "use a shorter range, or a closed form");
}

template <Number T>
void Evaluator<T>::unbilled(const std::function<void()>& task) {
  const std::uint64_t work = work_done();
  const Index operations = std::exchange(operations_, 0);
  const WorkLimit unlimited(most_work);
  const auto settle = [&] {
    operations_ = operations;
    charge_work(work - work_done());
  };
  try {
    task();
  } catch (...) {
    settle();
    throw;
  }
  settle();
}

template <Number T>
void Evaluator<T>::require_entries(Index rows, Index columns, std::string_view place) const {
  if (max(rows, columns) <= most_entries && rows * columns <= most_entries) return;
  past_limit(place, fmt::format("an array of {}×{} entries is past the limit of {}", rows, columns,
                                most_entries));
}

template <Number T>
std::pair<Index, Index> Evaluator<T>::array_shape(const Sizes& sizes, std::string_view place) {
  if (sizes.front() == none || sizes.back() == none) {
    misfit(place, "this has no terms, and their size depends on an inner index or an argument",
           "give every term the same size, written without that name");
  }
  const Index rows = size(sizes[0]);
  const Index columns = sizes.size() < 2 ? 1 : size(sizes[1]);
  require_entries(rows, columns, place);
  return {rows, columns};
}

template <Number T>
void Evaluator<T>::outside(NodeId index, Index i, Index count) const {
  misfit(script_[index].text, fmt::format("the index {} is outside 1..{}", i, count),
         i == 0 ? "indices count from 1" : "");
}

template <Number T>
void Evaluator<T>::reshape(Cell<T>& cell, Index rows, Index columns, std::string_view place) {
  require_entries(rows, columns, place);
  if (const Index more = rows * columns - static_cast<Index>(cell.storage.capacity()); more > 0) {
    if (space_.entries + more > most_entries_in_all) {
      past_limit(place, fmt::format("the arrays pass the limit of {} entries in all",
                                    most_entries_in_all));
    }
    space_.entries += more;
    cell.storage.reserve(rows * columns);
  }
  if (std::ssize(cell.storage) < rows * columns) cell.storage.resize(rows * columns);
  cell.view = {cell.storage.data(), rows, columns};
}

template <Number T>
Paired<T> Evaluator<T>::pair(NodeId left, NodeId right, std::string_view place) {
  const View<T> a = array(left);
  const View<T> b = array(right);
  const bool left_is_array = !script_[left].sizes.empty();
  const bool right_is_array = !script_[right].sizes.empty();
  if (left_is_array && right_is_array && !a.is_like(b)) mismatch(a, b, script_[left].axes(), place);
  return {left_is_array ? a : b, a.data, b.data, left_is_array ? 1 : 0, right_is_array ? 1 : 0};
}

template <Number T>
Index Evaluator<T>::nearest_integer(const T& x, std::string_view place) const {
  if constexpr (std::same_as<T, Symbol>) {
    const Circuit& circuit = Circuit::latest();
    if (circuit[x].constant) {
      return circuit.is_exact() ? circuit.value<Real>(x).to_integer()
                                : std::llround(std::clamp(circuit.value<double>(x), -1e18, 1e18));
    }
    if (host.index() == 0) throw Undecided("a size or an index is not fixed");
    throw Opaque("a size or an index depends on it", place);
  } else {
    if (abs(x) > T(largest_integer)) {
      past_limit(place, "this is past the limit of 1e15 on sizes, indices and the ends of a sum");
    }
    if constexpr (std::same_as<T, double>) {
      // `Real` refuses what is not whole, so rounding can only remove an error of `double`.
      if (abs(x - std::round(x)) <= 1e-9 * max(1.0, abs(x))) return std::llround(x);
    } else if (x.is_integer() || (!x.is_exact() && ceil(x.lower()) <= x.upper())) {
      return x.to_integer();
    }
    misfit(place, fmt::format("this must be a whole number, and is {:.6g}", to_double(x)),
           "round it with floor(...) or ceil(...)");
  }
}

template <Number T>
T Evaluator<T>::whole(NodeId id) {
  const T& x = number(id);
  if constexpr (std::same_as<T, double>) {
    if (abs(x) > largest_integer) return x;
  } else if constexpr (std::same_as<T, Real>) {
    if (x.is_integer() || x.is_infinite()) return x;
    if (abs(x) > largest_integer) throw Undecided("the end of a range is not a known integer");
  } else {
    if (is_infinity(x)) return x;
  }
  return T(integer(id));
}

template <Number T>
void Evaluator<T>::forget(VariableId id) {
  ++sequence(id).epoch;
  sequence(id).count = 0;
  ++forgotten_;
}

template <Number T>
void Evaluator<T>::define(VariableId id, Index index, View<T> value, std::string_view place) {
  Sequence<T>& all = sequence(id);
  if (all.count++ == 0) {
    all.first = all.lowest = all.highest = index;
    ++all.epoch;
  }
  all.lowest = min(all.lowest, index);
  all.highest = max(all.highest, index);
  sequence_entries_ += value.size();
  if (all.highest - all.lowest > most_terms || sequence_entries_ > most_entries_in_all) {
    past_limit(place, fmt::format("the sequences pass the limit of {} terms or {} entries in all",
                                  most_terms, most_entries_in_all));
  }
  if (all.place(index) >= all.terms.size()) all.terms.resize(all.place(index) + 1);
  auto& term = all.terms[all.place(index)];
  if (const bool was_hosts = std::exchange(term.is_hosts, false);
      term.epoch == all.epoch && was_hosts) {
    --all.count;
  } else if (term.epoch == all.epoch) {
    misfit(place, fmt::format("{}[{}] is already defined", script_.variables[id].name, index),
           "each term is defined once; a loop defines the next, as in x[t + 1]");
  }
  spend(10 + value.size(), place);
  term.epoch = all.epoch;
  term.rows = value.rows;
  term.columns = value.columns;
  term.entries.assign(value.begin(), value.end());
}

template <Number T>
View<T> Evaluator<T>::term(VariableId id, Index index, std::string_view place) {
  const Sequence<T>& all = sequence(id);
  if (all.has(index)) {
    const auto& found = all.terms[all.place(index)];
    return {found.entries.data(), found.rows, found.columns};
  }
  if constexpr (std::same_as<T, Symbol>) {
    with_host(sees_terms_of_host(id) ? host : Host(), [&](auto& values) {
      const auto value = values.term(id, index, place);
      std::vector<Symbol> entries;
      for (const auto& x : value) entries.push_back(Circuit::latest().constant(x));
      define(id, index, {entries.data(), value.rows, value.columns}, place);
      sequence(id).terms[all.place(index)].is_hosts = true;
    });
    if (sees_terms_of_host(id)) return term(id, index, place);
  }
  misfit(
      place, fmt::format("{}[{}] is read before it is defined", script_.variables[id].name, index),
      all.count == 0 ? "no term is defined yet"
                     : fmt::format("its terms so far run from {} to {}", all.lowest, all.highest));
}

template class Evaluator<double>;
template class Evaluator<Real>;
template class Evaluator<Symbol>;

}  // namespace lemmacheck::detail::language
