// Going through a finite domain: sums, lists and the best of its points.
#include <lemmacheck/language/detail/traversal.hpp>

#include <lemmacheck/language/detail/kernels.hpp>
#include <lemmacheck/language/detail/lottery.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr Index fewest_terms_for_prefixes = 16;
template <Number T>
constexpr Index operations_for_prefixes = std::same_as<T, double> ? 50'000'000 : 4'000'000;

template <ClaimScalar T>
bool is_same_element(const T& a, const T& b) {
  return a == b;
}

bool is_same_element(Symbol a, Symbol b) {
  const auto same = Circuit::latest().truth(apply("(==)", a, b));
  if (!same) throw Undecided("two elements of a set may be equal");
  return *same;
}

template <Number T>
class Fold {
 public:
  Fold(Evaluator<T>& values, Cell<T>& cell)
      : values_(values),
        cell_(cell),
        node_(*cell.node),
        term_(*cell.operands[0]),
        adds_(node_.function->joins == "+"),
        join_(adds_ ? core().add : pointwise_row(node_.function->joins)),
        range_(values, node_) {}

  void compute() {
    if (node_.axes() > 0) return join_arrays();
    if constexpr (!std::same_as<T, Symbol>) {
      if (has_prefixes()) return join_from_prefixes();
    } else if (values_.lottery != nullptr && node_.operands.size() > 1) {
      return join_those_drawn();
    }
    bool any = false;
    range_.each([&] {
      const T& term = values_.number(term_);
      cell_.number = std::exchange(any, true) ? joined(cell_.number, term) : term;
      return true;
    });
    if (!any) cell_.number = neutral();
  }

 private:
  T joined(const T& a, const T& b) const { return adds_ ? a + b : apply(join_, a, b); }

  T neutral() const {
    if (adds_ || &join_ == &core().multiply) return T(adds_ ? 0 : 1);
    throw Undefined("min and max need at least one term");
  }

  /// The filter may depend on a draw.
  void join_those_drawn() {
    const bool has_neutral = adds_ || &join_ == &core().multiply;
    T total = has_neutral ? neutral() : values_.lottery->no_value();
    T any(has_neutral ? 1 : 0);
    const auto choose = [](const T& condition, const T& a, const T& b) {
      const auto known = Circuit::latest().truth(condition);
      return known ? (*known ? a : b) : apply("(if)", condition, a, b);
    };
    for (Index position = 0; position < range_.count(); ++position) {
      range_.move_to(position);
      const T passes = indicator(values_, node_.operands[1]);
      if (is_zero(passes)) continue;
      try {
        const T term = values_.number(term_);
        total = choose(passes, choose(any, joined(total, term), term), total);
      } catch (const Undefined&) {
        throw Opaque("a term that may be left out has no value", node_.text);
      } catch (const InputError&) {
        throw Opaque("a term that may be left out has no value", node_.text);
      }
      if (!has_neutral) any = choose(passes, 1, any);
    }
    cell_.number = total;
  }

  void join_arrays() {
    Grid<T> out;
    bool any = false;
    range_.each([&] {
      const View<T> x = values_.array(term_);
      if (!std::exchange(any, true)) {
        out = values_.make(cell_, x.rows, x.columns, node_.text);
        std::ranges::copy(x, out.data);
        return true;
      }
      if (!x.is_like(cell_.view)) values_.mismatch(cell_.view, x, node_.axes(), node_.text);
      values_.spend(x.size(), node_.text);
      for (Index i = 0; i < x.size(); ++i) out[i] = joined(out[i], x[i]);
      return true;
    });
    if (any) return;
    const auto [rows, columns] =
        values_.shape(values_.script()[node_.operands[0]].sizes, node_.text);
    std::ranges::fill(values_.make(cell_, rows, columns, node_.text), neutral());
  }

  bool is_plain_arithmetic(NodeId id) const {
    const Node& node = values_.script()[id];
    const bool plain = node.op == Op::number || node.op == Op::variable ||
                       (node.op == Op::function && node.function->pointwise);
    return plain &&
           std::ranges::all_of(node.operands, [&](NodeId x) { return is_plain_arithmetic(x); });
  }

  /// They are not billed, so they are kept only where their cost is known to be small.
  bool has_prefixes() const {
    const Script& script = values_.script();
    return range_.count() > fewest_terms_for_prefixes && node_.operands.size() == 1 &&
           Precision::digits() == Precision::default_digits && node_.domain->is_integer_range() &&
           script.is_constant(node_.domain->operands[0]) &&
           script.is_constant(node_.operands[0], node_.variable) &&
           is_plain_arithmetic(node_.operands[0]);
  }

  /// The terms are joined in the same order as without prefixes, so the value is the same.
  void join_from_prefixes() {
    constexpr Index stride = std::same_as<T, double> ? 1 : 4;
    const auto term = [&](Index position) -> const T& {
      range_.visit(position);
      return values_.number(term_);
    };
    const auto continued = [&](T total, Index from, Index to) {
      for (Index t = from; t < to; ++t) total = joined(total, term(t));
      return total;
    };
    const Index affordable = operations_for_prefixes<T> / values_.script()[node_.operands[0]].cost;
    const Index nearest = min(range_.count() - 1, affordable) / stride;
    // Entry i joins 1 + i * stride terms.
    std::vector<T>& known = values_.prefixes(node_);
    while (std::ssize(known) <= nearest) {
      values_.unbilled([&] {
        if (known.empty()) known.push_back(term(0));
        for (Index i = std::ssize(known), last = min(nearest, i + 1000); i <= last; ++i) {
          known.push_back(continued(known.back(), 1 + (i - 1) * stride, 1 + i * stride));
        }
      });
    }
    cell_.number = continued(known[nearest], 1 + nearest * stride, range_.count());
  }

  Evaluator<T>& values_;
  Cell<T>& cell_;
  const Node& node_;
  Cell<T>& term_;
  bool adds_;
  const Function& join_;
  Traversal<T> range_;
};

}  // namespace

template <Number T>
Traversal<T>::Traversal(Evaluator<T>& values, const Domain& domain, VariableId variable,
                        NodeId filter, Index cost)
    : values_(values),
      domain_(domain),
      variable_(variable),
      filter_(filter),
      cost_(1 + cost + (filter == none ? 0 : values.script()[filter].cost)) {
  if (domain.family->shape == Family::Shape::integers) {
    first_ = values.integer(domain.operands[0]);
    count_ = max<Index>(0, values.integer(domain.operands[1]) - first_ + 1);
    values.count_terms(count_, domain.text);
    if (domain.sizes.empty()) {
      values.assign(variable, T(first_));
      return;
    }
    for (Index i = 0; i < count_; ++i) elements_.emplace_back(first_ + i);
  } else {
    for (const NodeId id : domain.operands) {
      const T& x = values.number(id);
      values.spend(std::ssize(elements_), domain.text);
      if (std::ranges::none_of(elements_, [&](const T& y) { return is_same_element(x, y); })) {
        elements_.push_back(x);
      }
    }
  }
  shape_ = values.shape(domain.sizes, domain.text);
  count_ = 1;
  for (Index i = 0; i < shape_.first * shape_.second && count_ <= most_terms; ++i) {
    count_ *= std::ssize(elements_);
  }
  values.count_terms(count_, domain.text);
  if (elements_.empty()) elements_.emplace_back();
}

/// The last entry changes fastest.
template <Number T>
void Traversal<T>::assign_elements(Index position) {
  Cell<T>& cell = values_.variable(variable_);
  const Grid<T> point =
      values_.make(cell, static_cast<int>(domain_.sizes.size()), shape_, domain_.text);
  for (Index i = point.size() - 1; i >= 0; --i, position /= std::ssize(elements_)) {
    point[i] = elements_[position % std::ssize(elements_)];
  }
  values_.assign(variable_, cell.view);
}

template <Number T>
void compute_fold(Evaluator<T>& values, Cell<T>& cell) {
  Fold<T>(values, cell).compute();
}

template <Number T>
void compute_collection(Evaluator<T>& values, Cell<T>& cell) {
  Traversal<T> range(values, *cell.node);
  Stack<T> stack(values, cell, range.count());
  range.each([&] {
    stack.push(values.array(*cell.operands[0]));
    return true;
  });
  stack.finish(values.script()[cell.node->operands[0]].sizes);
}

template <Number T>
void compute_best(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  Traversal<T> range(values, node);
  std::vector<T> terms;
  std::vector<Index> positions;
  for (Index position = 0; position < range.count(); ++position) {
    if (!range.visit(position)) continue;
    terms.push_back(values.number(*cell.operands[0]));
    positions.push_back(position);
  }
  const T best = first_best<T>(values, {terms.data(), std::ssize(terms), 1},
                               node.function->joins == "max", node.text);
  if constexpr (std::same_as<T, Symbol>) {
    if (!node.domain->is_integer_range() || node.operands.size() > 1)
      throw Opaque("an argmin or an argmax depends on it", node.text);
    const Index first = values.integer(node.domain->operands[0]);
    cell.number = first == 1 ? best : best + (first - 1);
  } else {
    range.visit(positions[std::llround(to_double(best)) - 1]);
    values.share(cell, values.variable(node.variable).view);
  }
}

template <Number T>
T first_best(Evaluator<T>& values, View<T> x, bool largest, std::string_view place) {
  if (x.size() == 0) throw Undefined("argmin and argmax need at least one term");
  if constexpr (std::same_as<T, Symbol>) {
    if (values.lottery == nullptr) throw Opaque("an argmin or an argmax depends on it", place);
    Symbol best = x[0];
    Symbol position = 1;
    for (Index i = 1; i < x.size(); ++i) {
      position = apply("(if)", largest ? apply("(<)", best, x[i]) : apply("(<)", x[i], best), i + 1,
                       position);
      best = largest ? greatest(best, x[i]) : least(best, x[i]);
    }
    values.lottery->note_position(position, x.size());
    return position;
  } else {
    const auto better = [&](const T& a, const T& b) { return largest ? b < a : a < b; };
    // Enclosures that overlap matter only at the top, so the top is found first.
    Index best = 0;
    for (Index i = 1; i < x.size(); ++i) {
      if (largest ? certainly_less(x[best], x[i]) : certainly_less(x[i], x[best])) best = i;
    }
    for (Index i = 0; i < x.size(); ++i) {
      if (std::same_as<T, double> && std::isnan(to_double(x[i])))
        throw Undefined("a term has no value");
      if (i != best && (i < best ? !better(x[best], x[i]) : better(x[i], x[best]))) {
        throw Undecided("the first of the best terms cannot be told");
      }
    }
    return T(best + 1);
  }
}

#define LEMMACHECK_INSTANTIATE(T)                            \
  template class Traversal<T>;                               \
  template void compute_fold(Evaluator<T>&, Cell<T>&);       \
  template void compute_collection(Evaluator<T>&, Cell<T>&); \
  template void compute_best(Evaluator<T>&, Cell<T>&);       \
  template T first_best<T>(Evaluator<T>&, View<T>, bool, std::string_view);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
