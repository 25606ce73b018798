#include <lemmacheck/language/detail/circuit.hpp>

#include <utility>

#include <lemmacheck/language/detail/function.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::uint64_t work_of_a_step = 30;
thread_local Circuit* latest_circuit = nullptr;

bool is_one(Symbol x) { return x.id == 1; }

}  // namespace

int Symbol::whole(Index n) {
  if (n == 0 || n == 1) return static_cast<int>(n);
  Circuit& circuit = Circuit::latest();
  return (circuit.is_exact() ? circuit.constant(Real(n)) : circuit.constant(static_cast<double>(n)))
      .id;
}

Circuit::Circuit(bool exact, std::size_t most_steps)
    : exact_(exact), most_steps_(most_steps), earlier_(std::exchange(latest_circuit, this)) {
  steps_.reserve(256);
  append({.constant = true, .rounded = 0}, 0);
  append({.constant = true, .rounded = 1}, 1);
}

Circuit::~Circuit() { latest_circuit = earlier_; }

Circuit& Circuit::latest() { return *latest_circuit; }

Symbol Circuit::append(Step step, Real value) {
  if (steps_.size() == most_steps_) {
    throw TooCostly(
        fmt::format("what is averaged, differentiated, integrated or optimised passes the limit of "
                    "{} operations",
                    most_steps_));
  }
  charge_work(work_of_a_step);
  steps_.push_back(step);
  if (exact_) values_.push_back(std::move(value));
  return Symbol::numbered(size() - 1);
}

Symbol Circuit::input() { return append({}); }

Symbol Circuit::constant(double x) {
  return x == 0 || x == 1 ? Symbol::numbered(static_cast<int>(x))
                          : append({.constant = true, .rounded = x});
}

Symbol Circuit::constant(const Real& x) {
  if (certainly_equal(x, 0) || certainly_equal(x, 1))
    return Symbol::numbered(certainly_equal(x, 1) ? 1 : 0);
  return append({.constant = true, .rounded = x.to_double()}, x);
}

Symbol Circuit::apply(const Function& function, std::array<Symbol, 3> operands) {
  const Step step{&function, operands};
  const auto is_constant = [&](Symbol x) { return steps_[x.id].constant; };
  if (&function == &core().same || !std::ranges::all_of(operands, is_constant)) return append(step);
  if (!exact_) {
    const double x[] = {value<double>(operands[0]), value<double>(operands[1]),
                        value<double>(operands[2])};
    return constant(function.pointwise->rounded(x));
  }
  try {
    const Real x[] = {values_[operands[0].id], values_[operands[1].id], values_[operands[2].id]};
    const Real y = function.pointwise->enclosed(x);
    // The prover may know more of an irrational number from how it was made.
    return y.is_exact() ? constant(y)
                        : append({&function, operands, true, false, y.to_double()}, y);
  } catch (const Undefined&) {  // It is met again if the step is ever needed.
  } catch (const Undecided&) {
  }
  return append(step);
}

std::span<const Symbol> Circuit::operands(Symbol x) const {
  const Step& step = steps_[x.id];
  return std::span(step.operands).first(step.function != nullptr ? step.function->arity() : 0);
}

std::optional<bool> Circuit::truth(Symbol condition) const {
  if (is_zero(condition) || is_one(condition)) return is_one(condition);
  return oracle ? oracle(condition) : std::nullopt;
}

std::vector<Symbol> Circuit::steps_for(std::span<const Symbol> outputs,
                                       std::span<const Symbol> inputs) const {
  enum Mark : char { unneeded, needed, given };
  std::vector<Mark> marks(steps_.size(), unneeded);
  for (const Symbol x : outputs) marks[x.id] = needed;
  for (const Symbol x : inputs) marks[x.id] = given;
  std::vector<Symbol> order;
  for (int id = size() - 1; id >= 0; --id) {
    if (marks[id] != needed || steps_[id].constant || steps_[id].function == nullptr) continue;
    order.push_back(Symbol::numbered(id));
    for (const Symbol x : steps_[id].operands) marks[x.id] = max(marks[x.id], needed);
  }
  charge_work(2 * steps_.size());
  std::ranges::reverse(order);
  return order;
}

std::vector<Symbol> Circuit::derivatives(std::span<const Symbol> outputs,
                                         std::span<const Symbol> inputs) {
  const std::vector<Symbol> order = steps_for(outputs, inputs);
  std::vector<Symbol> tangents(steps_.size());
  std::vector<Symbol> result;
  for (const Symbol input : inputs) {
    charge_work(3 * order.size());
    tangents[input.id] = 1;
    for (const Symbol y : order) {
      const Step step = steps_[y.id];
      const auto [a, b, c] = step.operands;
      const Symbol dx[] = {tangents[a.id], tangents[b.id], tangents[c.id]};
      tangents[y.id] = std::ranges::all_of(dx, is_zero)
                           ? Symbol()
                           : step.function->pointwise->tangent(step.operands.data(), dx, y);
    }
    for (const Symbol output : outputs) result.push_back(tangents[output.id]);
    tangents[input.id] = 0;
  }
  return result;
}

Symbol operator-(Symbol x) { return Circuit::latest().apply(core().negate, {x}); }

Symbol operator+(Symbol a, Symbol b) {
  return is_zero(a) ? b : is_zero(b) ? a : Circuit::latest().apply(core().add, {a, b});
}

Symbol operator-(Symbol a, Symbol b) {
  return is_zero(b) ? a : Circuit::latest().apply(core().subtract, {a, b});
}

// A product with 0 stays, since the other factor must still be defined.
Symbol operator*(Symbol a, Symbol b) {
  return is_one(a) ? b : is_one(b) ? a : Circuit::latest().apply(core().multiply, {a, b});
}

Symbol operator/(Symbol a, Symbol b) {
  return is_one(b) ? a : Circuit::latest().apply(core().divide, {a, b});
}

Symbol apply(std::string_view spelling, Symbol a, Symbol b, Symbol c) {
  return Circuit::latest().apply(pointwise_row(spelling), {a, b, c});
}

template <ClaimScalar T>
Program<T>::Program(const Circuit& circuit, std::span<const Symbol> outputs,
                    std::span<const Symbol> inputs)
    : circuit_(circuit),
      inputs_(inputs.begin(), inputs.end()),
      steps_(circuit.steps_for(outputs, inputs)),
      values_(circuit.size()),
      faults_(std::same_as<T, Real> ? circuit.size() : 0) {
  const auto load = [&](Symbol x) {
    if (circuit[x].constant) values_[x.id] = circuit.value<T>(x);
  };
  std::ranges::for_each(outputs, load);
  for (const Symbol y : steps_) std::ranges::for_each(circuit[y].operands, load);
}

template <ClaimScalar T>
void Program<T>::run(std::span<const T> point) {
  for (std::size_t i = 0; i < inputs_.size(); ++i) values_[inputs_[i].id] = point[i];
  charge_work(10 + (std::same_as<T, Real> ? 60 : 6) * steps_.size());
  WorkLimit::enforce();
  for (const Symbol x : steps_) run_step(x);
}

template <>
void Program<double>::run_step(Symbol y) {
  const Circuit::Step& step = circuit_[y];
  const auto [a, b, c] = step.operands;
  const double x[] = {values_[a.id], values_[b.id], values_[c.id]};
  values_[y.id] = step.function->pointwise->rounded(x);
}

template <>
void Program<Real>::run_step(Symbol y) {
  const Circuit::Step& step = circuit_[y];
  auto [a, b, c] = step.operands;
  const bool chooses = step.function == &core().choose && !faults_[a.id];
  if (chooses && values_[a.id].is_exact()) (values_[a.id] == 0 ? b : c) = Symbol();
  std::exception_ptr& fault = faults_[y.id];
  fault = faults_[a.id] ? faults_[a.id] : faults_[b.id] ? faults_[b.id] : faults_[c.id];
  if (fault && chooses && !values_[a.id].is_exact()) {
    fault = std::make_exception_ptr(Undecided("a branch that may be taken has no value"));
  }
  if (fault) return;
  try {
    const Real x[] = {values_[a.id], values_[b.id], values_[c.id]};
    values_[y.id] = step.function->pointwise->enclosed(x);
  } catch (const TooCostly&) {
    throw;
  } catch (const std::exception&) {
    charge_work(4000);
    fault = std::current_exception();
  }
}

template <ClaimScalar T>
std::optional<T> Program<T>::find(Symbol output) const {
  if constexpr (std::same_as<T, Real>) {
    if (faults_[output.id]) return std::nullopt;
  } else if (std::isnan(values_[output.id])) {
    return std::nullopt;
  }
  return values_[output.id];
}

template <ClaimScalar T>
T Program<T>::operator[](Symbol output) const {
  if (!faults_.empty() && faults_[output.id]) std::rethrow_exception(faults_[output.id]);
  return values_[output.id];
}

template <ClaimScalar T>
std::vector<Symbol> Program<T>::open_kinks() const {
  std::vector<Symbol> kinks;
  std::ranges::copy_if(steps_, std::back_inserter(kinks), [&](Symbol y) {
    return circuit_[y].function == &core().kink && !is_exact(values_[y.id]);
  });
  return kinks;
}

template class Program<double>;
template class Program<Real>;

}  // namespace lemmacheck::detail::language
