// Branch and bound: cuts the domain into boxes until series settle every statement on each.
#include <lemmacheck/certify/detail/prover.hpp>

#include <deque>

#include <lemmacheck/certify/detail/piece.hpp>
#include <lemmacheck/claim/detail/operations.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_inputs = 8;
constexpr int few_cuts = 2;
constexpr int most_cuts = 250;
constexpr int most_enumerated = 16;
constexpr std::int64_t most_terms = 10'000;

struct Method {
  int order;  ///< 0 is plain interval arithmetic.
  Centre centre = Centre::anchor;
  bool from_above = false;
};
constexpr Method methods[] = {
    {0}, {3}, {8, Centre::zero}, {8, Centre::infinity}, {6, Centre::anchor, true}, {12}};

struct GiveUp {};

struct Side {
  Piece piece;
  /// The piece is not of the input itself, but of its position between ends that vary.
  bool relative = false;
};

struct Box {
  std::vector<Side> sides;  ///< For the first inputs; the others range over all of their domains.
  std::vector<bool>
      holds;  ///< For each link of each statement, whether it is shown on all the box.
};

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

enum class Outcome { settled, excluded, extended, open };

/// One pass through the statements, over one box by one method.
class Attempt {
 public:
  Attempt(const Script& script, Box& box, Method method, std::uint64_t deadline)
      : script_(script),
        box_(box),
        centre_(method.centre),
        expansion_(method.order, method.from_above),
        deadline_(deadline),
        values_(script.variables.size()) {}

  Outcome run() {
    try {
      for (const Statement& statement : script_.statements) {
        // A claim binds every case that reaches it, whatever is assumed or ranged over below it.
        if (const auto outcome = execute(statement))
          return all_claims_hold_ ? *outcome : Outcome::open;
      }
      return all_claims_hold_ ? Outcome::settled : Outcome::open;
    } catch (const Undecided&) {
    } catch (const Undefined&) {
    }
    wants_higher_order = true;
    return Outcome::open;
  }

  std::vector<Side> next_sides;  ///< If `extended`, those that make up the next input's domain.
  bool all_assumptions_hold = true;
  bool wants_higher_order = false;

 private:
  std::optional<Outcome> execute(const Statement& statement) {
    if (statement.kind == Statement::Kind::let) {
      values_[statement.variables[0]] = value(statement.sides[0]);
      return std::nullopt;
    }
    for (const int variable : statement.variables) {
      if (const auto outcome = enter(variable, statement.range)) return outcome;
    }
    for (std::size_t i = 0; i < statement.relations.size(); ++i, ++link_) {
      if (link_ == box_.holds.size()) box_.holds.push_back(false);
      if (!box_.holds[link_] && !compare(statement, i)) return Outcome::excluded;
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
      if (all_assumptions_hold) throw GiveUp{};
    }
    (assumed ? all_assumptions_hold : all_claims_hold_) = false;
    // Cutting is cheaper, and enough once the leading term has a sign.
    const Series gap = expansion_.binary(Op::subtract, left, right);
    wants_higher_order |= gap.empty() || !certainly_less(0, abs(gap[0].coefficient.value()));
    return true;
  }

  std::optional<Outcome> enter(int variable, const Range& range) {
    if (!range.sizes.empty() || input_ == most_inputs) throw GiveUp{};
    if (input_ == box_.sides.size()) {
      extend(range);
      return Outcome::extended;
    }
    const Side& side = box_.sides[input_++];
    values_[variable] = series_over(recentred(side.piece, centre_), expansion_);
    if (!side.relative) return std::nullopt;
    const Series low = value(range.low);
    const Series high = value(range.high);
    const Signs width = expansion_.compare(high, low);
    if (must_hold(range.low_open || range.high_open ? Relation::less_equal : Relation::less,
                  width)) {
      return Outcome::excluded;
    }
    // Where the interval may be empty, the box holds more than the domain.
    all_assumptions_hold &= must_hold(Relation::greater, width);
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
    for (Piece& piece : pieces_of(*from, *to, range.low_open, range.high_open, whole)) {
      next_sides.push_back({std::move(piece), relative});
    }
  }

  std::int64_t integer(NodeId id) { return expansion_.range(value(id)).to_integer(); }

  Series value(NodeId id) {
    if (work_done() > deadline_) throw GiveUp{};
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

  const Script& script_;
  Box& box_;
  Centre centre_;
  Expansion expansion_;
  std::uint64_t deadline_;
  std::vector<Series> values_;  ///< By variable.
  std::size_t input_ = 0;
  std::size_t link_ = 0;
  bool all_claims_hold_ = true;
};

/// Short ranges of integers come first, and then the side that has been cut least.
std::optional<std::size_t> side_to_cut(const Box& box) {
  const auto rank = [](const Side& side) {
    const Piece& piece = side.piece;
    if (!piece.far) return most_cuts;
    const bool few =
        piece.whole && abs(piece.far->value() - piece.anchor.value()) <= most_enumerated;
    return few ? -1 : piece.cuts;
  };
  const auto best = std::ranges::min_element(box.sides, {}, rank);
  if (best == box.sides.end() || rank(*best) >= most_cuts) return std::nullopt;
  return best - box.sides.begin();
}

/// Whether the piece spans a factor of 2 or more, and has an anchor that is not 0 or infinite.
bool is_wide(const Side& side) {
  const Real a = abs(side.piece.anchor.value());
  if (!side.piece.far || a.is_infinite() || certainly_equal(a, 0)) return false;
  const Real b = abs(side.piece.far->value());
  return certainly_less_equal(2 * min(a, b), max(a, b));
}

class Cover {
 public:
  Cover(const Script& script, std::uint64_t work)
      : script_(script), deadline_(work_done() + min(work, ~work_done())) {}

  std::optional<Proof> build() {
    while (!pending_.empty() || (!inhabited_ && !perhaps_inhabited_.empty())) {
      if (work_done() > deadline_) return std::nullopt;
      if (pending_.empty()) {
        const Box& candidate = perhaps_inhabited_.front();
        if (side_to_cut(candidate)) divide(candidate);
        perhaps_inhabited_.pop_front();
        continue;
      }
      Box box = std::move(pending_.back());
      pending_.pop_back();
      examine(box);
    }
    if (!inhabited_) return std::nullopt;
    return Proof{fmt::format(
        "a cover by {} box{}, with interval arithmetic{}", boxes_, boxes_ == 1 ? "" : "es",
        highest_order_ == 0 ? "" : fmt::format(" and series to order {}", highest_order_))};
  }

 private:
  void examine(Box& box) {
    const auto dimension = std::ranges::count_if(
        box.sides, [](const Side& side) { return side.piece.far.has_value(); });
    const auto next = side_to_cut(box);
    const bool young = next && box.sides[*next].piece.cuts <= few_cuts;
    const bool stubborn = dimension == 1 && !young;
    const bool recentre =
        (young || box.sides.size() == 1) && std::ranges::any_of(box.sides, is_wide);
    bool wants_higher_order = true;
    for (const auto& method : methods) {
      const bool own = method.centre == Centre::anchor;
      if (!(own ? wants_higher_order : recentre)) continue;
      Attempt attempt(script_, box, method, deadline_);
      const Outcome outcome = attempt.run();
      if (outcome == Outcome::extended) return replace(box, box.sides.size(), attempt.next_sides);
      if (outcome != Outcome::open) {
        inhabited_ |= outcome == Outcome::settled && attempt.all_assumptions_hold;
        highest_order_ = max(highest_order_, method.order);
        ++boxes_;
        if (!inhabited_ && outcome == Outcome::settled) perhaps_inhabited_.push_back(box);
        return;
      }
      if (own && method.order > 0) wants_higher_order = stubborn || attempt.wants_higher_order;
    }
    divide(box);
  }

  void divide(const Box& box) {
    const auto position = side_to_cut(box);
    if (!position) throw GiveUp{};
    std::vector<Side> parts;
    for (Piece& piece : cut(box.sides[*position].piece)) {
      parts.push_back({std::move(piece), box.sides[*position].relative});
    }
    replace(box, *position, parts);
  }

  /// Points are examined first: where the claim is false, they show it soonest.
  void replace(const Box& box, std::size_t position, const std::vector<Side>& parts) {
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      std::vector<Side>& sides = pending_.emplace_back(box).sides;
      position < sides.size() ? void(sides[position] = *part) : sides.push_back(*part);
    }
  }

  const Script& script_;
  std::uint64_t deadline_;
  std::vector<Box> pending_{Box{}};
  /// Settled boxes that may hold a point which meets the assumptions, until one is known to.
  std::deque<Box> perhaps_inhabited_;
  bool inhabited_ = false;
  std::int64_t boxes_ = 0;
  int highest_order_ = 0;
};

}  // namespace

std::optional<Proof> prove(const Script& script, std::uint64_t work) {
  const Precision precision(60);
  try {
    return Cover(script, work).build();
  } catch (const GiveUp&) {
  } catch (const Undecided&) {
  } catch (const Undefined&) {
  }
  return std::nullopt;
}

}  // namespace lemmacheck::detail
