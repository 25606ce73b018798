#include <lemmacheck/certify/detail/attempt.hpp>

#include <lemmacheck/language/detail/runner.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::cover {
namespace {

using namespace language;

constexpr std::size_t most_inputs = 8;
constexpr int most_steps = 50'000;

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
    case Relation::greater:
      break;
  }
  return !zero && !negative;
}

bool must_fail(Relation relation, Signs s) {
  return !(s.negative && must_hold(relation, {.negative = true})) &&
         !(s.zero && must_hold(relation, {.zero = true})) &&
         !(s.positive && must_hold(relation, {.positive = true}));
}

/// (-inf, 0) or (0, inf).
bool is_half_line(const Piece& piece) {
  if (!piece.far) return false;
  const Real a = abs(piece.anchor);
  const Real b = abs(*piece.far);
  return certainly_equal(min(a, b), 0) && max(a, b).is_infinite();
}

/// The evaluator runs the statements on symbols, and each step that it writes gets its series.
class Pass final : public Runner<Symbol, Pass> {
 public:
  Pass(const Task& task, Box& box, Method method, Circuit& circuit)
      : Runner(task.script),
        task_(task),
        box_(box),
        circuit_(circuit),
        centre_(method.centre),
        expansion_(method.order, method.from_above) {
    circuit.oracle = [this](Symbol condition) {
      branched_ = true;
      const Real truth = expansion_.range(series(condition));
      return truth.is_exact() ? std::optional(truth == 1) : std::nullopt;
    };
  }

  Attempt run_all() && {
    found_.state = State::open;
    try {
      run(task_.statements);
      expand_all();
      // A claim binds every case that reaches it, whatever is assumed or ranged over below it.
      if (all_claims_hold_) found_.state = ending_;
      return std::move(found_);
    } catch (const Opaque&) {
      throw GiveUp{};
    } catch (const TooCostly&) {
      throw GiveUp{};
    } catch (const InputError&) {
      throw GiveUp{};
    } catch (const Undecided&) {
    } catch (const Undefined&) {
    }
    found_.wants_higher_order = true;
    return std::move(found_);
  }

  /// False, with the reason in `ending_`, if the pass can go no further.
  bool enter(const Statement& statement, VariableId variable) {
    const language::Domain& domain = *statement.domain;
    const bool whole = domain.is_integer_range();
    if (statement.repeats || !domain.sizes.empty() || input_ == most_inputs ||
        !(whole || domain.family->shape == Family::Shape::interval)) {
      throw GiveUp{};
    }
    const Symbol low = values_.number(domain.operands[0]);
    const Symbol high = values_.number(domain.operands[1]);
    expand_all();
    if (input_ == box_.sides.size()) {
      extend(domain, whole ? whole_end(low) : series(low), whole ? whole_end(high) : series(high));
      return end_with(State::extended);
    }
    const std::optional<Series> x = input_on_side(domain, series(low), series(high));
    if (!x) return end_with(State::excluded);
    previous_input_ = *x;
    const auto point = as_constant(*x);
    const Symbol symbol = point && point->is_exact() ? circuit_.constant(*point) : circuit_.input();
    if (!circuit_[symbol].constant) series_.push_back(*x);
    values_.assign(variable, symbol);
    return true;
  }

  /// False if it is an assumption that fails on all of the box.
  bool hear(const Symbol& a, Relation relation, const Symbol& b, Origin /*origin*/) override {
    if (link_ == box_.holds.size()) box_.holds.push_back(false);
    // Which comparisons follow a condition may differ from one method to the next.
    const std::size_t link = link_++;
    if (box_.holds[link] && !branched_) return true;
    const Series left = series(a);
    const Series right = series(b);
    const Signs signs = expansion_.compare(left, right);
    if (must_hold(relation, signs)) {
      if (!branched_) box_.holds[link] = true;
      return true;
    }
    const bool assumed = current_->kind == Statement::Kind::assume;
    if (must_fail(relation, signs)) {
      if (assumed) return end_with(State::excluded);
      if (found_.all_assumptions_hold) throw GiveUp{};
    }
    (assumed ? found_.all_assumptions_hold : all_claims_hold_) = false;
    // Cutting is cheaper, and enough once the leading term has a sign.
    const Series gap = apply(expansion_, core().subtract, std::array{left, right});
    found_.wants_higher_order |= gap.empty() || !certainly_less(0, abs(gap[0].coefficient));
    return true;
  }

 private:
  bool end_with(State state) {
    ending_ = state;
    return false;
  }

  /// Shows that every step so far is defined, whether or not a claim reads it.
  void expand_all() {
    if (circuit_.size() > most_steps) throw GiveUp{};
    for (Symbol y; (y.id = static_cast<int>(series_.size())) < circuit_.size();) {
      if (work_done() > task_.deadline) throw GiveUp{};
      if (circuit_[y].function == nullptr) {
        series_.push_back(constant_series(circuit_.value<Real>(y)));
        continue;
      }
      std::vector<Series> operands;
      for (const Symbol x : circuit_.operands(y)) operands.push_back(series_[x.id]);
      series_.push_back(apply(expansion_, *circuit_[y].function, operands));
    }
  }

  Series series(Symbol x) {
    expand_all();
    return series_[x.id];
  }

  Series whole_end(Symbol x) {
    const Real end = expansion_.range(series(x));
    if (!end.is_integer() && !end.is_infinite()) throw Undecided("an end is not a known integer");
    return constant_series(end);
  }

  /// Nothing if the domain is empty on all of the box.
  std::optional<Series> input_on_side(const language::Domain& domain, const Series& low,
                                      const Series& high) {
    const Side& side = box_.sides[input_];
    Series x = box_.scales_next(input_++) ? single_power_over(side.piece, expansion_)
                                          : series_over(recentred(side.piece, centre_), expansion_);
    if (side.power != 0) {
      const Series size = expansion_.absolute(*previous_input_);
      x = side.power > 0 ? expansion_.multiply(x, size) : expansion_.divide(x, size);
    }
    if (!side.relative) return x;
    const Signs width = expansion_.compare(high, low);
    if (must_hold(domain.low_open || domain.high_open ? Relation::less_equal : Relation::less,
                  width)) {
      return std::nullopt;
    }
    // Where the interval may be empty, the box holds more than the domain.
    found_.all_assumptions_hold &= must_hold(Relation::greater, width);
    if (is_infinite(low) && is_infinite(high)) throw GiveUp{};
    if (!is_infinite(low) && !is_infinite(high))
      x = expansion_.multiply(x, expansion_.add(high, expansion_.negate(low)));
    return expansion_.add(is_infinite(low) ? high : low, x);
  }

  void extend(const language::Domain& domain, const Series& low, const Series& high) {
    const bool whole = domain.is_integer_range();
    auto from = as_constant(low);
    auto to = as_constant(high);
    const auto is_definite = [](const auto& x) { return x && (x->is_exact() || has_formula(*x)); };
    const bool relative = !is_definite(from) || !is_definite(to);
    if (relative) {
      from = is_infinite(low) ? -Real::infinity() : 0;
      to = is_infinite(high) ? Real::infinity() : is_infinite(low) ? 0 : 1;
    }
    const bool scaled = !whole && !relative && can_scale();
    for (const Piece& piece : pieces_of(*from, *to, domain.low_open, domain.high_open, whole)) {
      for (const Piece& part : scaled ? cut_at_zero(piece) : std::vector{piece}) {
        found_.next_sides.push_back(
            {part, relative, scaled && is_half_line(part) ? task_.power : 0});
      }
    }
  }

  /// Scaling by 0 would lose points, so a box on which the input before may be 0 is cut first.
  bool can_scale() {
    if (task_.power == 0 || !previous_input_ || previous_input_->empty()) return false;
    if (expansion_.compare(*previous_input_, {}).zero) throw Undecided("it may be 0");
    return true;
  }

  const Task& task_;
  Box& box_;
  Circuit& circuit_;
  Centre centre_;
  Expansion expansion_;
  std::vector<Series> series_;  ///< By step.
  std::optional<Series> previous_input_;
  std::size_t input_ = 0;
  std::size_t link_ = 0;
  bool branched_ = false;
  bool all_claims_hold_ = true;
  State ending_ = State::settled;
  Attempt found_;
};

}  // namespace

Attempt attempt(const Task& task, Box& box, Method method) {
  const WorkLimit limit(task.deadline - min(task.deadline, work_done()));
  Circuit circuit(true);
  return Pass(task, box, method, circuit).run_all();
}

}  // namespace lemmacheck::detail::cover
