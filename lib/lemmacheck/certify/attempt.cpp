#include <lemmacheck/certify/detail/attempt.hpp>

#include <lemmacheck/claim/detail/operations.hpp>

namespace lemmacheck::detail::cover {
namespace {

constexpr std::size_t most_inputs = 8;
constexpr std::int64_t most_terms = 10'000;

bool must_hold(Relation relation, Signs left_minus_right) {
  const auto [negative, zero, positive] = left_minus_right;
  switch (relation) {
    case Relation::less:
      return !zero && !positive;
    case Relation::less_equal:
      return !positive;
    case Relation::equal:
      return !negative && !positive;
    case Relation::greater_equal:
      return !negative;
    default:
      return !zero && !negative;
  }
}

bool must_fail(Relation relation, Signs s) {
  return !(s.negative && must_hold(relation, {.negative = true})) &&
         !(s.zero && must_hold(relation, {.zero = true})) &&
         !(s.positive && must_hold(relation, {.positive = true}));
}

/// (-inf, 0) or (0, inf).
bool is_half_line(const Piece& piece) {
  if (!piece.far) return false;
  const Real a = abs(piece.anchor.value());
  const Real b = abs(piece.far->value());
  return certainly_equal(min(a, b), 0) && max(a, b).is_infinite();
}

class Pass {
 public:
  Pass(const Task& task, Box& box, Method method)
      : task_(task),
        script_(task.script),
        box_(box),
        centre_(method.centre),
        expansion_(method.order, method.from_above),
        values_(script_.variables.size()) {}

  Attempt run() && {
    found_.state = execute_all();
    return std::move(found_);
  }

 private:
  State execute_all() {
    try {
      for (const Statement& statement : script_.statements) {
        // A claim binds every case that reaches it, whatever is assumed or ranged over below it.
        if (const auto state = execute(statement)) return all_claims_hold_ ? *state : State::open;
      }
      return all_claims_hold_ ? State::settled : State::open;
    } catch (const Undecided&) {
    } catch (const Undefined&) {
    }
    found_.wants_higher_order = true;
    return State::open;
  }

  std::optional<State> execute(const Statement& statement) {
    if (statement.kind == Statement::Kind::let) {
      values_[statement.variables[0]] = value(statement.sides[0]);
      return std::nullopt;
    }
    for (const int variable : statement.variables) {
      if (const auto state = enter(variable, statement.range)) return state;
      previous_input_ = variable;
    }
    for (std::size_t i = 0; i < statement.relations.size(); ++i, ++link_) {
      if (link_ == box_.holds.size()) box_.holds.push_back(false);
      if (!box_.holds[link_] && !compare(statement, i)) return State::excluded;
    }
    return std::nullopt;
  }

  /// False if it is an assumption that fails on all of the box.
  bool compare(const Statement& statement, std::size_t i) {
    const Series left = value(statement.sides[i]);
    const Series right = value(statement.sides[i + 1]);
    const Signs signs = expansion_.compare(left, right);
    box_.holds[link_] = must_hold(statement.relations[i], signs);
    if (box_.holds[link_]) return true;
    const bool assumed = statement.kind == Statement::Kind::assume;
    if (must_fail(statement.relations[i], signs)) {
      if (assumed) return false;
      if (found_.all_assumptions_hold) throw GiveUp{};
    }
    (assumed ? found_.all_assumptions_hold : all_claims_hold_) = false;
    // Cutting is cheaper, and enough once the leading term has a sign.
    const Series gap = expansion_.binary(Op::subtract, left, right);
    found_.wants_higher_order |= gap.empty() || !certainly_less(0, abs(gap[0].coefficient.value()));
    return true;
  }

  std::optional<State> enter(int variable, const Range& range) {
    if (!range.sizes.empty() || input_ == most_inputs) throw GiveUp{};
    if (input_ == box_.sides.size()) {
      extend(range);
      return State::extended;
    }
    const Side& side = box_.sides[input_];
    values_[variable] = box_.scales_next(input_++)
                            ? single_power_over(side.piece, expansion_)
                            : series_over(recentred(side.piece, centre_), expansion_);
    if (side.power != 0) {
      const Series size = expansion_.unary(Op::abs, values_[previous_input_.value()]);
      values_[variable] =
          expansion_.binary(side.power > 0 ? Op::multiply : Op::divide, values_[variable], size);
    }
    if (!side.relative) return std::nullopt;
    const Series low = value(range.low);
    const Series high = value(range.high);
    const Signs width = expansion_.compare(high, low);
    if (must_hold(range.low_open || range.high_open ? Relation::less_equal : Relation::less,
                  width)) {
      return State::excluded;
    }
    // Where the interval may be empty, the box holds more than the domain.
    found_.all_assumptions_hold &= must_hold(Relation::greater, width);
    Series step = values_[variable];
    if (!is_infinite(low) && !is_infinite(high)) {
      step = expansion_.binary(Op::multiply, step, expansion_.binary(Op::subtract, high, low));
    }
    values_[variable] = expansion_.binary(Op::add, is_infinite(low) ? high : low, step);
    return std::nullopt;
  }

  void extend(const Range& range) {
    const bool whole = range.kind == Range::Kind::integers;
    const Series low = whole ? constant_series(Real(integer(range.low))) : value(range.low);
    const Series high = whole ? constant_series(Real(integer(range.high))) : value(range.high);
    auto from = as_constant(low);
    auto to = as_constant(high);
    const bool relative = !from || !to || !from->definite() || !to->definite();
    if (relative) {
      from = is_infinite(low) ? -Real::infinity() : 0;
      to = is_infinite(high) ? Real::infinity() : is_infinite(low) ? 0 : 1;
    }
    const bool scaled = !whole && !relative && can_scale();
    for (const Piece& piece : pieces_of(*from, *to, range.low_open, range.high_open, whole)) {
      for (const Piece& part : scaled ? cut_at_zero(piece) : std::vector{piece}) {
        found_.next_sides.push_back(
            {part, relative, scaled && is_half_line(part) ? task_.power : 0});
      }
    }
  }

  /// Scaling by 0 would lose points, so a box on which the input before may be 0 is cut first.
  bool can_scale() {
    if (task_.power == 0 || !previous_input_ || values_[*previous_input_].empty()) return false;
    if (expansion_.compare(values_[*previous_input_], {}).zero) throw Undecided("it may be 0");
    return true;
  }

  std::int64_t integer(NodeId id) { return expansion_.range(value(id)).to_integer(); }

  Series value(NodeId id) {
    if (work_done() > task_.deadline) throw GiveUp{};
    const Node& node = script_[id];
    if (node.axes() > 0) throw GiveUp{};
    if (is_unary(node.op)) return expansion_.unary(node.op, value(node.operands[0]));
    if (is_binary(node.op)) {
      const Series left = value(node.operands[0]);
      return expansion_.binary(node.op, left, value(node.operands[1]));
    }
    switch (node.op) {
      case Op::number:
        return constant_series(node.exact);
      case Op::e:
        return constant_series(exp(ClosedForm(1)));
      case Op::pi:
        return constant_series(ClosedForm::pi());
      case Op::variable:
        return values_[node.variable];
      case Op::fold:
        return fold(node);
      case Op::kl:
        return kl(node.operands[0], node.operands[1]);
      case Op::entropy:
        return expansion_.unary(Op::negate, kl(node.operands[0], std::nullopt));
      default:
        throw GiveUp{};
    }
  }

  Series fold(const Node& node) {
    const std::int64_t first = integer(node.operands[1]);
    const std::int64_t last = integer(node.operands[2]);
    if (last < first) return constant_series(neutral<Real>(node.combine));
    if (Real(last) - first >= most_terms) throw GiveUp{};
    Series total;
    for (std::int64_t t = 0; t <= last - first; ++t) {
      values_[node.variable] = constant_series(Real(first + t));
      const Series term = value(node.operands[0]);
      total = t == 0 ? term : expansion_.binary(node.combine, total, term);
    }
    return total;
  }

  /// Of vectors that are written out, as in kl([p, 1 - p], [q, 1 - q]). Without `right`, q is 1.
  Series kl(NodeId left, std::optional<NodeId> right) {
    const Node& ps = script_[left];
    if (ps.op != Op::list || (right && script_[*right].op != Op::list)) throw GiveUp{};
    Series total;
    for (std::size_t i = 0; i < ps.operands.size(); ++i) {
      const Series p = value(ps.operands[i]);
      const Series q = right ? value(script_[*right].operands.at(i)) : constant_series(Real(1));
      if (expansion_.compare(p, {}).negative || expansion_.compare(q, {}).negative) {
        throw Undecided("an entry may be negative");
      }
      if (p.empty()) continue;
      const Series ratio =
          q.empty() ? constant_series(Real::infinity()) : expansion_.binary(Op::divide, p, q);
      const Series term = expansion_.binary(Op::multiply, p, expansion_.unary(Op::log, ratio));
      total = expansion_.binary(Op::add, total, term);
    }
    return total;
  }

  const Task& task_;
  const Script& script_;
  Box& box_;
  Centre centre_;
  Expansion expansion_;
  std::vector<Series> values_;  ///< By variable.
  std::optional<int> previous_input_;
  std::size_t input_ = 0;
  std::size_t link_ = 0;
  bool all_claims_hold_ = true;
  Attempt found_;
};

}  // namespace

Attempt attempt(const Task& task, Box& box, Method method) { return Pass(task, box, method).run(); }

}  // namespace lemmacheck::detail::cover
