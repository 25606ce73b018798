// The nodes that only fetch or arrange values, and the choice of a kernel for every node.
#include <lemmacheck/language/detail/kernels.hpp>

#include <fmt/format.h>

#include <lemmacheck/language/detail/lottery.hpp>

namespace lemmacheck::detail::language {
namespace {

void compute_numeral(Evaluator<Symbol>& /*values*/, Cell<Symbol>& cell) {
  cell.number = Circuit::latest().constant(cell.node->exact);
}

void compute_variable(Evaluator<Symbol>& values, Cell<Symbol>& cell) {
  values.share(cell, values.variable(cell.node->variable).view);
}

template <Number T>
void compute_table(Evaluator<T>& values, Cell<T>& cell) {
  const Numbers& table = values.script().tables[cell.node->order];
  const Index rows = std::ssize(table.entries) / table.columns;
  if constexpr (std::same_as<T, Real>) {
    cell.view = {table.entries.data(), rows, table.columns};
  } else if constexpr (std::same_as<T, double>) {
    cell.view = {table.rounded.data(), rows, table.columns};
  } else {
    const Grid<T> out = values.make(cell, rows, table.columns, cell.node->text);
    for (Index i = 0; i < out.size(); ++i) out[i] = Circuit::latest().constant(table.entries[i]);
  }
}

void select_term(Evaluator<Symbol>& tracer, Cell<Symbol>& cell, Symbol index) {
  const Node& node = *cell.node;
  const auto [first, last] = tracer.indices_of(node.variable);
  const View<Symbol> model = tracer.term(node.variable, first % largest_integer, node.text);
  const Grid<Symbol> out = tracer.make(cell, node.axes(), {model.rows, model.columns}, node.text);
  for (Index k = 0; k < out.size(); ++k) {
    out[k] = tracer.lottery->select(index, first, last, [&](Index i) {
      if (!tracer.has_term(node.variable, i)) return tracer.lottery->no_value();
      const View<Symbol> term = tracer.term(node.variable, i, node.text);
      if (term.size() != out.size()) throw Opaque("a size depends on it", node.text);
      return term[k];
    });
  }
}

template <Number T>
void compute_term(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  if constexpr (std::same_as<T, Symbol>) {
    if (const auto index =
            node.operands.empty() ? std::nullopt : random_value(values, node.operands[0]))
      return select_term(values, cell, *index);
  }
  const Sequence<T>& all = values.sequence(node.variable);
  const Index index = !node.operands.empty() ? values.integer(node.operands[0])
                      : all.count > 0        ? all.first
                                      : values.indices_of(node.variable).first % largest_integer;
  values.share(cell, values.term(node.variable, index, node.text));
  if (values.watcher != nullptr) {
    const std::string& name = values.script().variables[node.variable].name;
    (*values.watcher)(node.variable, fmt::format("{}[{}]", name, index), cell.view, node.axes());
  }
}

template <Number T>
void compute_terms(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  const Variable& declared = values.script().variables[node.variable];
  const Sequence<T>& all = values.sequence(node.variable);
  if (all.count > 0 && all.lowest != 1) {
    values.misfit(node.text,
                  fmt::format("this sequence starts at {}, so it is no array", all.lowest),
                  fmt::format("name the terms that are meant, as in {}[1..T]", declared.name));
  }
  Stack<T> stack(values, cell, all.count);
  for (Index i = 1; i <= all.count; ++i) stack.push(values.term(node.variable, i, node.text));
  stack.finish(declared.sizes);
}

template <Number T>
void compute_entry(Evaluator<T>& values, Cell<T>& cell) {
  const View<T> x = values.array(*cell.operands[0]);
  const Node& node = *cell.node;
  if constexpr (std::same_as<T, Symbol>) {
    if (const auto index = random_value(values, node.operands[1])) {
      const Grid<T> out = values.make(cell, node.axes(), {x.columns, 1}, node.text);
      for (Index j = 0; j < x.columns; ++j)
        out[j] = values.lottery->select(*index, 1, x.rows, [&](Index i) { return x(i - 1, j); });
      return;
    }
  }
  const Index i = values.position(node.operands[1], x.rows);
  values.share(cell, {x.data + i * x.columns, x.columns, 1});
}

template <Number T>
void compute_list(Evaluator<T>& values, Cell<T>& cell) {
  Stack<T> stack(values, cell, std::ssize(cell.node->operands));
  for (const NodeId row : cell.node->operands) stack.push(values.array(row));
}

/// As "η(3)", or as it is written where an argument is more than a whole number.
template <Number T>
std::string label_of_call(Evaluator<T>& values, const Node& node) {
  std::vector<std::string> arguments;
  if constexpr (std::same_as<T, Real>) {
    for (const VariableId parameter : node.parameters) {
      const Cell<T>& argument = values.variable(parameter);
      if (argument.view.data != &argument.number || !argument.number.is_integer()) {
        return on_one_line(node.text);
      }
      arguments.push_back(argument.number.decimal());
    }
  }
  return fmt::format("{}({})", values.script().variables[node.variable].name,
                     fmt::join(arguments, ", "));
}

template <Number T>
void compute_call(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  for (std::size_t i = 0; i < node.parameters.size(); ++i) {
    values.assign(node.parameters[i], values.array(node.operands[i]));
  }
  // The body's own calls are written in names that mean nothing outside it.
  const auto* watcher = std::exchange(values.watcher, nullptr);
  values.share(cell, values.array(node.operands.back()));
  values.watcher = watcher;
  if (watcher != nullptr)
    (*watcher)(node.variable, label_of_call(values, node), cell.view, node.axes());
}

}  // namespace

template <Number T>
Kernel<T> kernel_for(const Script& script, const Node& node) {
  if (std::same_as<T, double> && node.rounded) return nullptr;
  switch (node.op) {
    case Op::number:
    case Op::variable:
      if constexpr (std::same_as<T, Symbol>) {
        return node.op == Op::number ? compute_numeral : compute_variable;
      }
      return nullptr;
    case Op::table:
      return compute_table<T>;
    case Op::term:
      return compute_term<T>;
    case Op::terms:
      return compute_terms<T>;
    case Op::index:
      return compute_entry<T>;
    case Op::list:
      return compute_list<T>;
    case Op::function:
      if constexpr (std::same_as<T, double>) {
        const auto is_number = [&](NodeId id) { return script[id].axes() == 0; };
        if (node.function->on_numbers != nullptr && std::ranges::all_of(node.operands, is_number)) {
          return node.function->on_numbers;
        }
      }
      return std::get<Kernel<T>>(node.function->kernels);
    case Op::call:
      return compute_call<T>;
    case Op::choice:
      return compute_choice<T>;
    case Op::draw:
      return compute_draw<T>;
    case Op::mean:
      return compute_mean<T>;
    case Op::chain:
    case Op::member:
    case Op::negation:
    case Op::conjunction:
    case Op::disjunction:
    case Op::implication:
    case Op::forall:
    case Op::exists:
      return compute_truth<T>;
    case Op::fold:
      return compute_fold<T>;
    case Op::collect:
      return compute_collection<T>;
    case Op::best:
      return compute_best<T>;
    case Op::optimum:
    case Op::optimiser:
    case Op::root:
    case Op::integral:
      return compute_over_reals<T>;
    case Op::project:
      return compute_projection<T>;
    case Op::derivative:
      return compute_derivative<T>;
  }
  throw std::logic_error("a node has no operation");
}

template <Number T>
std::optional<Symbol> random_value(Evaluator<T>& values, NodeId id) {
  if constexpr (std::same_as<T, Symbol>) {
    if (values.lottery == nullptr || values.is_for_host(values.script()[id])) return std::nullopt;
    if (const Symbol x = values.number(id); values.lottery->is_random(x)) return x;
  }
  return std::nullopt;
}

template <Number T>
void sort_entries(std::span<T> x) {
  charge_work(20 * x.size());
  if constexpr (std::same_as<T, Symbol>) {
    for (std::size_t last = 1; last < x.size(); ++last) {
      for (std::size_t i = last; i > 0; --i) {
        x[i] = greatest(std::exchange(x[i - 1], least(x[i - 1], x[i])), x[i]);
      }
    }
  } else if constexpr (std::same_as<T, double>) {
    const bool broken = std::ranges::any_of(x, [](double y) { return std::isnan(y); });
    broken ? void(std::ranges::fill(x, not_a_number)) : void(std::ranges::sort(x));
  } else {
    std::vector<std::pair<Real, Real>> by_lower;
    std::vector<Real> uppers;
    for (const Real& y : x) {
      by_lower.emplace_back(y.lower(), y);
      uppers.push_back(y.upper());
    }
    std::ranges::sort(by_lower, std::less(), &std::pair<Real, Real>::first);
    std::ranges::sort(uppers, std::less());
    for (std::size_t i = 0; i < x.size(); ++i) {
      const bool apart = (i == 0 || uppers[i - 1] <= by_lower[i].first) &&
                         (i + 1 == x.size() || uppers[i] < by_lower[i + 1].first);
      x[i] = apart && by_lower[i].second.upper() == uppers[i]
                 ? by_lower[i].second
                 : Real::hull(by_lower[i].first, uppers[i]);
    }
  }
}

#define LEMMACHECK_INSTANTIATE(T)                                     \
  template Kernel<T> kernel_for<T>(const Script&, const Node&);       \
  template std::optional<Symbol> random_value(Evaluator<T>&, NodeId); \
  template void sort_entries(std::span<T>);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
