// The members of `Evaluator` that work on numbers, and its limits.
#include <numbers>

#include <lemmacheck/claim/detail/evaluator_arrays.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {
namespace {

template <ClaimScalar T>
Workspace<T>& workspace_for(const Script& script) {
  thread_local Workspace<T> space;
  if (space.serial != script.serial) {
    space = {script.serial, std::vector<T>(script.variables.size()),
             std::vector<Entrywise<T>>(script.variables.size()),
             std::vector<Entrywise<T>>(script.nodes.size())};
  }
  return space;
}

template <ClaimScalar T>
T constant(const Node& node) {
  if constexpr (std::same_as<T, double>) {
    return node.op == Op::e ? std::numbers::e : std::numbers::pi;
  } else {
    if (node.op == Op::number) return node.exact;
    return node.op == Op::e ? exp(Real(1)) : Real::pi();
  }
}

}  // namespace

template <ClaimScalar T>
Evaluator<T>::Evaluator(const Script& script) : script_(script), space_(workspace_for<T>(script)) {}

template <ClaimScalar T>
void Evaluator<T>::misfit(std::string_view place, const std::string& message,
                          std::string_view fix) const {
  // Rounding may have caused it, so only `Real` blames the file.
  if constexpr (std::same_as<T, double>) throw Undecided(message);
  throw script_.mistake(place, message, fix);
}

template <ClaimScalar T>
void Evaluator<T>::require_work_left(std::string_view place) const {
  if (steps_ > most_steps) {
    throw PastLimit(script_.mistake(
        place, fmt::format("one case passes the limit of {} operations", most_steps),
        "use smaller sizes or shorter ranges"));
  }
  if constexpr (std::same_as<T, Real>) {
    if (work_done() - start_ <= most_work) return;
    if (Precision::digits() > Precision::default_digits) {
      throw Undecided(fmt::format("one case is too much work at {} digits", Precision::digits()));
    }
    throw PastLimit(script_.mistake(place, "one case passes the limit on work in exact arithmetic",
                                    "use smaller sizes or shorter ranges"));
  }
}

template <ClaimScalar T>
void Evaluator<T>::count_elimination(Index size, std::string_view place) {
  if (size > most_eliminated) {
    throw PastLimit(script_.mistake(
        place, fmt::format("a {0}×{0} matrix is past the limit of {1}×{1} for det, inv and psd",
                           size, most_eliminated)));
  }
  count_steps(40 + size * size * size / 2, place);
}

template <ClaimScalar T>
void Evaluator<T>::require_entries(Index rows, Index columns, std::string_view place) const {
  if (max(rows, columns) <= most_entries && rows * columns <= most_entries) return;
  throw PastLimit(
      script_.mistake(place, fmt::format("an array of {}×{} entries is past the limit of {}", rows,
                                         columns, most_entries)));
}

template <ClaimScalar T>
std::pair<Index, Index> Evaluator<T>::shape(const std::vector<NodeId>& sizes,
                                            std::string_view place) {
  const Index rows = sizes.empty() ? 1 : integer(sizes[0]);
  const Index columns = sizes.size() < 2 ? 1 : integer(sizes[1]);
  if (min(rows, columns) < 0)
    misfit(place, fmt::format("the size {} is negative", min(rows, columns)));
  require_entries(rows, columns, place);
  return {rows, columns};
}

template <ClaimScalar T>
T Evaluator<T>::binary_number(const Node& node) {
  count_steps(cost_of(node.op), node.text);
  const T left = number(node.operands[0]);
  return binary(node.op, left, number(node.operands[1]));
}

template <ClaimScalar T>
T Evaluator<T>::computed_number(NodeId id) {
  const Node& node = script_[id];
  if (node.op < Op::variable) return constant<T>(node);
  count_steps(cost_of(node.op), node.text);
  if (is_unary(node.op)) return unary(node.op, number(node.operands[0]));
  if (node.op == Op::index) {
    const Entrywise<T>& x = array(node.operands[0]);
    return x.entries[position(node.operands[1], x.rows)];
  }
  return node.op == Op::fold ? fold(id) : summary(node);
}

template <ClaimScalar T>
Index Evaluator<T>::nearest_integer(const T& x, std::string_view place) const {
  if (!(abs(x) <= T(largest_integer))) {
    misfit(place, "this is past the limit of 1e15 on sizes, indices and the ends of a range");
  }
  if constexpr (std::same_as<T, double>) {
    // `Real` refuses what is not whole, so rounding can only remove an error of `double`.
    const auto whole = static_cast<Index>(x + std::copysign(0.5, x));
    if (abs(x - static_cast<double>(whole)) <= 1e-9 * max(1.0, abs(x))) return whole;
  } else if (x.is_integer() || (!x.is_exact() && ceil(x.lower()) <= x.upper())) {
    return x.to_integer();
  }
  misfit(place, fmt::format("this must be a whole number, and is {:.6g}", to_double(x)),
         "round it with floor(...) or ceil(...)");
}

template <ClaimScalar T>
void Evaluator<T>::outside(NodeId index, Index i, Index size) const {
  misfit(script_[index].text, fmt::format("the index {} is outside 1..{}", i, size),
         i == 0 ? "indices count from 1" : "");
}

/// Leaves the index at its first value, which the sizes of an empty result may read.
template <ClaimScalar T>
typename Evaluator<T>::Span Evaluator<T>::span(const Node& range) {
  const Index first = integer(range.operands[1]);
  const Index count = max<Index>(0, integer(range.operands[2]) - first + 1);
  terms_ += count;
  if (terms_ > most_terms) {
    throw PastLimit(script_.mistake(
        range.text,
        fmt::format("one case has {} terms or more, past the limit of {}", terms_, most_terms),
        "use a shorter range, or a closed form"));
  }
  number_of(range.variable) = T(first);
  return {first, count};
}

template <ClaimScalar T>
T Evaluator<T>::term(const Node& range, Index index) {
  count_steps(1, range.text);
  number_of(range.variable) = T(index);
  return number(range.operands[0]);
}

template <ClaimScalar T>
T Evaluator<T>::fold(NodeId id) {
  const Node& node = script_[id];
  const Span terms = span(node);
  if (terms.count == 0) return neutral<T>(node.combine);
  if (terms.count > fewest_terms_for_prefixes && script_[node.operands[1]].constant() &&
      script_[node.operands[0]].earliest >= node.variable) {
    return fold_from_prefixes(id, terms);
  }
  T total = term(node, terms.first);
  for (Index t = 1; t < terms.count; ++t) {
    total = binary(node.combine, total, term(node, terms.first + t));
  }
  return total;
}

/// The terms are joined in the same order as without prefixes, so the value is the same.
template <ClaimScalar T>
T Evaluator<T>::fold_from_prefixes(NodeId id, Span span) {
  const Node& node = script_[id];
  const auto continued = [&](T total, Index from, Index to) {
    for (Index t = from; t < to; ++t)
      total = binary(node.combine, total, term(node, span.first + t));
    return total;
  };
  // Entry i joins 1 + i * prefix_stride terms.
  std::vector<T>& known = space_.prefixes[{id, Precision::digits()}];
  const Index nearest = (span.count - 1) / prefix_stride;
  const std::uint64_t work_before = work_done();
  const std::pair counts_before(steps_, terms_);
  if (known.empty()) known.push_back(term(node, span.first));
  while (std::ssize(known) <= nearest) {
    const Index joined = 1 + (std::ssize(known) - 1) * prefix_stride;
    known.push_back(continued(known.back(), joined, joined + prefix_stride));
  }
  const std::uint64_t charged = work_done() - work_before;
  const std::uint64_t cost =
      charged + static_cast<std::uint64_t>(steps_ - counts_before.first) * work_of_a_step;
  if (cost <= space_.allowance) {
    space_.allowance -= cost;
    std::tie(steps_, terms_) = counts_before;
    charge_work(-charged);
  }
  return continued(known[nearest], 1 + nearest * prefix_stride, span.count);
}

template class Evaluator<double>;
template class Evaluator<Real>;

}  // namespace lemmacheck::detail
