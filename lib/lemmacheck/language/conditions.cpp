#include <lemmacheck/language/detail/conditions.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/language/detail/kernels.hpp>
#include <lemmacheck/language/detail/matrices.hpp>
#include <lemmacheck/language/detail/traversal.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr Index operations_to_record = 10;

/// One comparison that has the truth of a whole condition. On symbols it says that its left side,
/// which is 1 or 0, is 1.
template <Number T>
struct Finding {
  T left = T(1);
  Relation relation = Relation::greater;
  T right = T(0);
  std::optional<bool> truth = true;
  Origin origin{};
};

template <ClaimScalar T>
Comparison<T> comparison_of(const Finding<T>& finding) {
  return {finding.left, finding.relation, finding.right, nullptr, 0};
}

Finding<double> compared(double left, Relation relation, double right, Origin origin) {
  if (std::isunordered(left, right)) throw Undefined("a condition has no value");
  const double margin = slack(Comparison<double>{left, relation, right, nullptr, 0});
  return {left, relation, right, margin > 0 || (margin == 0 && !is_strict(relation)), origin};
}

Finding<Real> compared(const Real& left, Relation relation, const Real& right, Origin origin) {
  Finding<Real> finding{left, relation, right, std::nullopt, origin};
  if (certainly_holds(comparison_of(finding))) finding.truth = true;
  if (certainly_fails(comparison_of(finding))) finding.truth = false;
  return finding;
}

Finding<Symbol> asserting(Symbol indicator, Origin origin) {
  return {indicator, Relation::equal, 1, Circuit::latest().truth(indicator), origin};
}

Finding<Symbol> compared(Symbol left, Relation relation, Symbol right, Origin origin) {
  if (points_down(relation)) std::swap(left, right);
  const char* const row = relation == Relation::equal ? "(==)"
                          : is_strict(relation)       ? "(<)"
                                                      : "(<=)";
  return asserting(apply(row, left, right), origin);
}

template <Number T>
T as_number(const Finding<T>& finding) {
  if (finding.truth) return T(*finding.truth ? 1 : 0);
  if constexpr (std::same_as<T, Real>) return Real::hull(0, 1);
  return finding.left;
}

template <Number T>
Finding<T> negated(const Finding<T>& finding) {
  if constexpr (std::same_as<T, Symbol>) {
    return asserting(1 - as_number(finding), finding.origin);
  } else {
    if (finding.relation == Relation::equal) {
      return compared(abs(difference(comparison_of(finding))), Relation::greater, T(0),
                      finding.origin);
    }
    const bool down = points_down(finding.relation);
    const Relation opposite = is_strict(finding.relation)
                                  ? (down ? Relation::less_equal : Relation::greater_equal)
                                  : (down ? Relation::less : Relation::greater);
    return compared(finding.left, opposite, finding.right, finding.origin);
  }
}

/// Lower is nearer to false. Of those left open, a wide enclosure is less of a tie than a narrow.
template <ClaimScalar T>
std::pair<int, double> strength(const Finding<T>& finding) {
  const double size = std::abs(to_double(finding.left)) + std::abs(to_double(finding.right));
  const T margin = slack(comparison_of(finding));
  if constexpr (std::same_as<T, Real>) {
    if (!finding.truth) {
      const double doubt = (log(margin.width()) / Precision::digits()).to_double();
      return {1, -doubt - (is_strict(finding.relation) ? 1 : 0)};
    }
  }
  const double relative = to_double(margin) / size;
  return {*finding.truth ? 2 : 0, std::isnan(relative) ? 0 : relative};
}

/// The conjunction of what it is given.
template <Number T>
class Weakest : public Listener<T> {
 public:
  bool hear(const T& left, Relation relation, const T& right, Origin origin) override {
    return add(compared(left, relation, right, origin));
  }

  /// False once the conjunction is.
  bool add(const Finding<T>& next) {
    const bool prevails = std::exchange(empty_, false) || next.truth == false;
    if constexpr (std::same_as<T, Symbol>) {
      finding_ =
          prevails ? next
                   : asserting(apply("(if)", as_number(finding_), as_number(next), 0), next.origin);
    } else if (prevails || strength(next) < strength(finding_)) {
      finding_ = next;
    }
    return finding_.truth != false;
  }

  /// What `gather` adds after an open condition may never have been reached.
  Finding<T> of(const std::invocable auto& gather) {
    try {
      gather();
    } catch (const Undefined& undefined) {
      if (finding_.truth) throw;
      throw Undecided(fmt::format("if a condition that is open holds: {}", undefined.what()));
    }
    return finding_;
  }

 private:
  Finding<T> finding_ = compared(T(1), Relation::greater, T(0), {});
  bool empty_ = true;
};

template <Number T>
Finding<T> decide(Evaluator<T>& values, NodeId condition) {
  Weakest<T> all;
  return all.of([&] { state(values, condition, all); });
}

template <Number T>
class Speaker {
 public:
  Speaker(Evaluator<T>& values, NodeId id, Listener<T>& listener)
      : values_(values), id_(id), node_(values.script()[id]), listener_(listener) {}

  bool speak() {
    const std::vector<NodeId>& operands = node_.operands;
    switch (node_.op) {
      case Op::chain:
        return chain();
      case Op::member:
        return state_membership(values_, *node_.domain, values_.array(operands[0]), listener_,
                                {&node_});
      case Op::negation:
        return tell(negated(decide(values_, operands[0])));
      case Op::conjunction:
        return std::ranges::all_of(operands,
                                   [&](NodeId id) { return state(values_, id, listener_); });
      case Op::disjunction:
        return any_of([&](const auto& consider) { std::ranges::all_of(operands, consider); });
      case Op::implication:
        return implication();
      case Op::forall:
        return for_all();
      case Op::exists:
        return any_of([&](const auto& consider) {
          Traversal<T>(values_, node_).each([&] { return consider(operands[0]); });
        });
      case Op::call:
        for (std::size_t i = 0; i < node_.parameters.size(); ++i) {
          values_.assign(node_.parameters[i], values_.array(operands[i]));
        }
        return state(values_, operands.back(), listener_);
      case Op::choice:
        if (const auto taken = truth(values_, operands[0])) {
          return state(values_, operands[*taken ? 1 : 2], listener_);
        }
        break;
      case Op::number:
      case Op::table:
      case Op::variable:
      case Op::term:
      case Op::terms:
      case Op::index:
      case Op::list:
      case Op::function:
      case Op::draw:
      case Op::mean:
      case Op::fold:
      case Op::collect:
      case Op::best:
      case Op::optimum:
      case Op::optimiser:
      case Op::root:
      case Op::integral:
      case Op::project:
      case Op::derivative:
        break;
    }
    // A condition that was kept as a number.
    return std::ranges::all_of(values_.array(id_), [&](const T& x) {
      return listener_.hear(x, Relation::greater, T(0), {&node_});
    });
  }

 private:
  bool tell(const Finding<T>& finding) {
    const Origin origin = finding.origin.node != nullptr ? finding.origin : Origin{&node_};
    return listener_.hear(finding.left, finding.relation, finding.right, origin);
  }

  bool any_of(const auto& each_alternative) {
    Weakest<T> none_holds;
    Finding<T> best = negated(none_holds.of([&] {
      each_alternative([&](NodeId id) { return none_holds.add(negated(decide(values_, id))); });
    }));
    // No one alternative is at fault, and the indices have moved on since.
    best.origin = {&node_};
    return tell(best);
  }

  bool for_all() {
    bool any = false;
    const bool going = Traversal<T>(values_, node_).each([&] {
      any = true;
      return state(values_, node_.operands[0], listener_);
    });
    return any ? going : tell(compared(T(1), Relation::greater, T(0), {}));
  }

  bool implication() {
    const Finding<T> premise = decide(values_, node_.operands[0]);
    if (premise.truth == true) return state(values_, node_.operands[1], listener_);
    Weakest<T> fails;
    return tell(negated(fails.of([&] {
      if (fails.add(premise)) fails.add(negated(decide(values_, node_.operands[1])));
    })));
  }

  bool chain() {
    const Script& script = values_.script();
    View<T> left = values_.array(node_.operands[0]);
    for (std::size_t i = 0; i < node_.links.size(); ++i) {
      const Link& link = node_.links[i];
      const View<T> right = values_.array(node_.operands[i + 1]);
      const int left_axes = script[node_.operands[i]].axes();
      const int right_axes = script[node_.operands[i + 1]].axes();
      if (min(left_axes, right_axes) > 0 && !left.is_like(right)) {
        values_.mismatch(left, right, left_axes, link.text);
      }
      const Paired<T> both{left_axes > 0 ? left : right, left.data, right.data, min(left_axes, 1),
                           min(right_axes, 1)};
      if (!state_link(both, link)) return false;
      left = right;
    }
    return true;
  }

  bool state_link(const Paired<T>& both, const Link& link) {
    values_.spend(operations_to_record * both.shape.size(), link.text);
    const Origin origin{&node_, &link};
    const auto entrywise = [&](Relation relation, Listener<T>& listener) {
      for (Index i = 0; i < both.shape.size(); ++i) {
        if (!listener.hear(both.left(i), relation, both.right(i), origin)) return false;
      }
      return true;
    };
    if (link.sign < Sign::unequal) return entrywise(static_cast<Relation>(link.sign), listener_);
    if (link.sign != Sign::unequal) return loewner(both, origin);
    Weakest<T> equal;
    return tell(negated(equal.of([&] { entrywise(Relation::equal, equal); })));
  }

  bool loewner(const Paired<T>& both, Origin origin) {
    std::vector<T> gap;
    double scale = 0;
    for (Index i = 0; i < both.shape.size(); ++i) {
      const T &a = both.left(i), &b = both.right(i);
      gap.push_back(origin.link->sign == Sign::below ? b - a : a - b);
      if constexpr (std::same_as<T, double>) scale = max({scale, abs(a), abs(b)});
    }
    const View<T> difference{gap.data(), both.shape.rows, both.shape.columns};
    if (gap.empty()) return tell(compared(T(1), Relation::greater, T(0), origin));
    const T lowest = least_eigenvalue_of(values_, difference, origin.link->text, scale);
    // The search judges a slack by the size of the sides, so in `double` they get the matrices'.
    if constexpr (std::same_as<T, double>) {
      return listener_.hear(scale, Relation::less_equal, scale + lowest, origin);
    }
    return listener_.hear(T(0), Relation::less_equal, lowest, origin);
  }

  Evaluator<T>& values_;
  NodeId id_;
  const Node& node_;
  Listener<T>& listener_;
};

}  // namespace

template <Number T>
bool state(Evaluator<T>& values, NodeId condition, Listener<T>& listener) {
  return Speaker<T>(values, condition, listener).speak();
}

template <Number T>
std::optional<bool> truth(Evaluator<T>& values, NodeId condition) {
  return decide(values, condition).truth;
}

template <Number T>
T indicator(Evaluator<T>& values, NodeId condition) {
  return as_number(decide(values, condition));
}

template <Number T>
bool holds(Evaluator<T>& values, NodeId condition) {
  if (const auto known = truth(values, condition)) return *known;
  const std::string_view text = values.script()[condition].text;
  if (values.host.index() > 0) throw Opaque("the filter of a range depends on it", text);
  throw Undecided(fmt::format("whether {:.80} holds cannot be decided", on_one_line(text)));
}

template <Number T>
void compute_truth(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  if (node.axes() == 0) {
    cell.number = indicator(values, values.script().id_of(node));
    return;
  }
  const Paired<T> both = values.pair(node.operands[0], node.operands[1], node.text);
  const Grid<T> out = values.make(cell, both.shape.rows, both.shape.columns, node.text);
  const Sign sign = node.links[0].sign;
  const Relation relation = sign == Sign::unequal ? Relation::equal : static_cast<Relation>(sign);
  for (Index i = 0; i < out.size(); ++i) {
    const Finding<T> finding = compared(both.left(i), relation, both.right(i), {});
    out[i] = as_number(sign == Sign::unequal ? negated(finding) : finding);
  }
}

/// Where the condition is open, the value is one of the two.
template <Number T>
void compute_choice(Evaluator<T>& values, Cell<T>& cell) {
  const Node& node = *cell.node;
  const Finding<T> condition = decide(values, node.operands[0]);
  if (condition.truth)
    return values.share(cell, values.array(node.operands[*condition.truth ? 1 : 2]));
  try {
    const Paired<T> both = values.pair(node.operands[1], node.operands[2], node.text);
    const Grid<T> out =
        values.make(cell, node.axes(), {both.shape.rows, both.shape.columns}, node.text);
    for (Index i = 0; i < out.size(); ++i) {
      if constexpr (std::same_as<T, Symbol>) {
        out[i] = apply("(if)", condition.left, both.left(i), both.right(i));
      } else if constexpr (std::same_as<T, Real>) {
        out[i] = core().choose.pointwise->enclosed(
            std::array{as_number(condition), both.left(i), both.right(i)}.data());
      }
    }
    return;
  } catch (const Undefined&) {
  } catch (const InputError&) {
  }
  throw Undecided(fmt::format("whether {:.80} holds cannot be decided, and one branch has no value",
                              on_one_line(values.script()[node.operands[0]].text)));
}

#define LEMMACHECK_INSTANTIATE(T)                            \
  template bool state(Evaluator<T>&, NodeId, Listener<T>&);  \
  template std::optional<bool> truth(Evaluator<T>&, NodeId); \
  template T indicator(Evaluator<T>&, NodeId);               \
  template bool holds(Evaluator<T>&, NodeId);                \
  template void compute_truth(Evaluator<T>&, Cell<T>&);      \
  template void compute_choice(Evaluator<T>&, Cell<T>&);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
