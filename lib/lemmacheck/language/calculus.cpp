// The nodes that need their operand as a function: they trace it into a circuit, and work on that.
#include <lemmacheck/language/detail/calculus.hpp>

#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/kernels.hpp>

namespace lemmacheck::detail::language {
namespace {

/// Runs `use` with an evaluator on symbols, whose constants `values` computes.
template <ClaimScalar T>
void trace(Evaluator<T>& values, const std::invocable<Circuit&, Evaluator<Symbol>&> auto& use) {
  Circuit circuit(std::same_as<T, Real>);
  Evaluator<Symbol> tracer(values.script());
  tracer.host = &values;
  tracer.unbounded = values.unbounded;
  const auto* watcher = std::exchange(values.watcher, nullptr);
  try {
    use(circuit, tracer);
  } catch (const Opaque& opaque) {
    values.misfit(
        opaque.place,
        fmt::format("this cannot be differentiated, integrated or optimised: {}", opaque.what()),
        "write it in closed form, or move it out");
  }
  values.watcher = watcher;
}

/// Gives the variable new symbols, and returns them.
std::vector<Symbol> vary(Evaluator<Symbol>& tracer, const Node& node, std::pair<Index, Index> shape,
                         const std::invocable<Index> auto& symbol) {
  Cell<Symbol>& cell = tracer.variable(node.variable);
  const auto axes = static_cast<int>(tracer.script().variables[node.variable].sizes.size());
  const Grid<Symbol> x = tracer.make(cell, axes, shape, node.text);
  for (Index i = 0; i < x.size(); ++i) x[i] = symbol(i);
  tracer.assign(node.variable, cell.view);
  return {x.begin(), x.end()};
}

/// Also gives the function's own values, since it must be defined at the point.
std::vector<Symbol> differentiate(Evaluator<Symbol>& tracer, Cell<Symbol>& cell) {
  const Node& node = *cell.node;
  const View<Symbol> point = tracer.array(node.operands[0]);
  const std::vector<Symbol> inputs = vary(tracer, node, {point.rows, point.columns},
                                          [&](Index i) { return apply("(same)", point[i]); });
  const View<Symbol> f = tracer.array(node.operands[1]);
  std::vector<Symbol> values(f.begin(), f.end());
  std::vector<Symbol> result = values;
  const bool of_number = tracer.script()[node.operands[0]].axes() == 0;
  const Grid<Symbol> out =
      tracer.make(cell, node.axes(),
                  of_number ? std::pair(f.rows, f.columns)
                            : std::pair(point.rows, node.order == 1 ? point.columns : point.rows),
                  node.text);
  for (int order = 0; order < node.order; ++order)
    result = Circuit::latest().derivatives(result, inputs);
  std::ranges::copy(result, out.data);
  return values;
}

/// A kink is harmless where its choice of a slope has no effect, as in max(x, 0)^2.
void require_no_effect(Circuit& circuit, std::span<const Symbol> kinks,
                       std::span<const Symbol> outputs) {
  if (kinks.empty()) return;
  const std::vector<Symbol> effects = circuit.derivatives(outputs, kinks);
  Program<Real> program(circuit, effects, {});
  program.run({});
  for (const Symbol effect : effects) {
    if (!certainly_equal(program.find(effect).value_or(1), 0))
      throw Unestablished("there may be no derivative at a kink");
  }
}

template <Number T>
std::pair<T, T> ends_of(Evaluator<T>& values, const Domain& domain) {
  if (domain.family->shape == Family::Shape::interval) {
    return {values.number(domain.operands[0]), values.number(domain.operands[1])};
  }
  const T high = domain.operands.size() > 1 ? values.number(domain.operands[1]) : T(1);
  return {domain.family->shape == Family::Shape::ball ? -high : T(0), high};
}

template <ClaimScalar T>
void require_points(const T& low, const T& high, const Domain& domain, Index size) {
  if (!(low <= high) || (size == 0 && domain.family->shape == Family::Shape::simplex)) {
    throw Undefined(fmt::format("{} is empty", on_one_line(domain.text)));
  }
}

template <ClaimScalar T>
void require_attained(const Domain& domain, const T& low, const T& high, std::span<const T> point) {
  for (const T& x : point) {
    if ((domain.low_open && x <= low) || (domain.high_open && x >= high)) {
      throw Undefined("the answer lies on an open end of its interval");
    }
  }
}

template <ClaimScalar T>
void optimise(Evaluator<T>& values, Cell<T>& cell, Objective F, std::pair<Index, Index> shape) {
  const Node& node = *cell.node;
  const Domain& domain = *node.domain;
  const bool largest = node.function->joins == "max";
  const auto [low, high] = ends_of(values, domain);
  const Index size = std::ssize(F.inputs);
  require_points(low, high, domain, size);
  values.spend_on_elimination(size, node.text);
  const Family::Shape kind = domain.family->shape;
  const Body body = kind == Family::Shape::simplex            ? Body::simplex
                    : kind == Family::Shape::ball && size > 1 ? Body::ball
                                                              : Body::box;
  if (largest) F.value = -F.value;
  Minimum<T> found{std::vector(size, low), {}};
  if (size == 0 || certainly_equal(low, high)) {
    Program<T> program(F.circuit, {&F.value, 1}, F.inputs);
    program.run(found.point);
    found.value = program[F.value];
  } else {
    found = minimum(F, Region<T>{body, low, high});
  }
  require_attained<T>(domain, low, high, found.point);
  if (node.op == Op::optimum) {
    cell.number = largest ? -found.value : found.value;
  } else {
    std::ranges::copy(found.point, values.make(cell, node.axes(), shape, node.text).data);
  }
}

/// Σ max(y - τ, 0) = 1 at the largest of (the sum of the k largest entries - 1) / k.
template <Number T>
T simplex_threshold(View<T> y) {
  std::vector<T> sorted(y.begin(), y.end());
  sort_entries<T>(sorted);
  T total(-1);
  T threshold = sorted.back() - 1;
  for (Index k = 1; k <= y.size(); ++k)
    threshold = greatest(threshold, (total += sorted[y.size() - k]) / T(k));
  return threshold;
}

}  // namespace

template <Number T>
void compute_derivative(Evaluator<T>& values, Cell<T>& cell) {
  if constexpr (std::same_as<T, Symbol>) {
    if (values.lottery != nullptr) throw Opaque("a derivative depends on it", cell.node->text);
    Circuit& circuit = Circuit::latest();
    const int first = circuit.size();
    // This is 0, and keeps the function itself among the steps that must be defined and finite.
    Symbol defined;
    // A branch that is taken on this piece says nothing of the points beside it.
    auto oracle = std::exchange(circuit.oracle, nullptr);
    for (const Symbol y : differentiate(values, cell)) defined += 0 * (y - y);
    circuit.oracle = std::move(oracle);
    // The prover shows that every step is defined, and so that there is no kink.
    for (Symbol y = Symbol::numbered(first); values.host.index() == 0 && y.id < circuit.size();
         ++y.id) {
      if (circuit[y].function == &core().kink) apply("(jump)", circuit[y].operands[0]);
    }
    Symbol* const entries = cell.node->axes() == 0 ? &cell.number : cell.storage.data();
    if (cell.view.size() > 0) entries[0] += defined;
  } else {
    const Node& node = *cell.node;
    trace(values, [&](Circuit& circuit, Evaluator<Symbol>& tracer) {
      Cell<Symbol>& traced = tracer.cell(values.script().id_of(node));
      std::vector<Symbol> outputs = differentiate(tracer, traced);
      const std::vector<Symbol> own_values = outputs;
      outputs.insert(outputs.end(), traced.view.begin(), traced.view.end());
      Program<T> program(circuit, outputs, {});
      program.run({});
      for (const Symbol y : own_values) {
        if (!is_finite(program[y])) throw Undefined("there is no finite derivative");
      }
      // The derivative may exist all the same, as that of norm(x)^3 does at 0.
      for (const Symbol y : traced.view) {
        if (!is_finite(program.find(y).value_or(infinity<T>())))
          throw Unestablished(
              "the chain rule gives no derivative here, and there may be a kink or a jump");
      }
      const Grid<T> out =
          values.make(cell, node.axes(), {traced.view.rows, traced.view.columns}, node.text);
      for (Index i = 0; i < out.size(); ++i) out[i] = program[traced.view[i]];
      if constexpr (std::same_as<T, Real>) {
        require_no_effect(circuit, program.open_kinks(), {traced.view.begin(), traced.view.end()});
      }
    });
  }
}

template <Number T>
void compute_over_reals(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  if constexpr (std::same_as<T, Symbol>) {
    throw Opaque("an optimum, a root or an integral depends on the variable", node.text);
  } else {
    trace(values, [&](Circuit& circuit, Evaluator<Symbol>& tracer) {
      const auto shape = values.shape(node.domain->sizes, node.text);
      const std::vector<Symbol> inputs =
          vary(tracer, node, shape, [&](Index) { return circuit.input(); });
      const View<Symbol> f = tracer.array(node.operands[0]);
      if (node.op == Op::optimum || node.op == Op::optimiser) {
        return optimise(values, cell, {circuit, inputs, f[0]}, shape);
      }
      const auto [low, high] = ends_of(values, *node.domain);
      if (node.op == Op::root) {
        cell.number = root({circuit, inputs, f[0]}, low, high);
        return require_attained<T>(*node.domain, low, high, {&cell.number, 1});
      }
      if (!is_finite(low) || !is_finite(high) || certainly_less(high, low)) {
        throw Undefined("an integral needs finite ends, the lower one first");
      }
      const Grid<T> out = values.make(cell, node.axes(), {f.rows, f.columns}, node.text);
      for (Index i = 0; i < out.size(); ++i) out[i] = integral({circuit, inputs, f[i]}, low, high);
    });
  }
}

template <Number T>
void compute_projection(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  const Domain& domain = *node.domain;
  const View<T> y = values.array(node.operands[0]);
  if (const auto [rows, columns] = values.shape(domain.sizes, domain.text);
      !domain.sizes.empty() && (rows != y.rows || columns != y.columns)) {
    values.mismatch(y, {nullptr, rows, columns}, node.axes(), node.text);
  }
  const auto [low, high] = ends_of(values, domain);
  if constexpr (!std::same_as<T, Symbol>) {
    require_points(low, high, domain, y.size());
  } else if (y.size() == 0 || Circuit::latest().truth(apply("(<=)", low, high)) != true) {
    throw Undecided("a domain may be empty");
  }
  const Grid<T> out = values.make(cell, node.axes(), {y.rows, y.columns}, node.text);
  values.spend(4 * y.size(), node.text);
  if (domain.family->shape == Family::Shape::simplex) {
    const T threshold = simplex_threshold(y);
    for (Index i = 0; i < y.size(); ++i) out[i] = least(T(1), greatest(y[i] - threshold, T(0)));
  } else if (domain.family->shape == Family::Shape::ball && y.size() > 1 && !is_infinity(high)) {
    T squares(0);
    for (const T& entry : y) squares += square(entry);
    T share(0);
    if constexpr (std::same_as<T, Symbol>) {
      share = high / greatest(sqrt(squares), high);
    } else {
      share = certainly_less_equal(squares, square(high)) ? T(1)
                                                          : least(T(1), over(high, sqrt(squares)));
    }
    for (Index i = 0; i < y.size(); ++i) out[i] = times(y[i], share);
  } else {
    for (Index i = 0; i < y.size(); ++i) out[i] = greatest(low, least(y[i], high));
  }
}

#define LEMMACHECK_INSTANTIATE(T)                            \
  template void compute_derivative(Evaluator<T>&, Cell<T>&); \
  template void compute_over_reals(Evaluator<T>&, Cell<T>&); \
  template void compute_projection(Evaluator<T>&, Cell<T>&);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
