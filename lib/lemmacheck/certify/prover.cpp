// Branch and bound: cuts the domain into boxes until series settle every statement on each.
#include <lemmacheck/certify/detail/prover.hpp>

#include <deque>

#include <lemmacheck/certify/detail/attempt.hpp>

namespace lemmacheck::detail {
namespace {

using namespace cover;
using language::Script;
using language::Statement;
using language::Statements;

constexpr int few_cuts = 2;
constexpr int most_cuts = 250;
constexpr int most_enumerated = 16;

constexpr Method methods[] = {
    {0}, {3}, {8, Centre::zero}, {8, Centre::infinity}, {6, Centre::anchor, true}, {12}};

/// Short ranges of integers come first, and then the side that has been cut least.
std::optional<std::size_t> side_to_cut(const Box& box) {
  const auto rank = [&](const Side& side) {
    const Piece& piece = side.piece;
    if (!piece.far || box.scales_next(&side - box.sides.data())) return most_cuts;
    const bool few = piece.whole && abs(*piece.far - piece.anchor) <= most_enumerated;
    return few ? -1 : piece.cuts;
  };
  const auto best = std::ranges::min_element(box.sides, {}, rank);
  if (best == box.sides.end() || rank(*best) >= most_cuts) return std::nullopt;
  return best - box.sides.begin();
}

/// Whether the piece spans a factor of 2 or more, and has an anchor that is not 0 or infinite.
bool is_wide(const Side& side) {
  const Real a = abs(side.piece.anchor);
  if (!side.piece.far || a.is_infinite() || certainly_equal(a, 0)) return false;
  const Real b = abs(*side.piece.far);
  return certainly_less_equal(2 * min(a, b), max(a, b));
}

class Cover {
 public:
  explicit Cover(const Task& task) : task_(task) {}

  std::optional<Proof> build() {
    while (!pending_.empty() || (!inhabited_ && !perhaps_inhabited_.empty())) {
      if (work_done() > task_.deadline) return std::nullopt;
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
        "a cover of {} box{}, with interval arithmetic{}", boxes_, boxes_ == 1 ? "" : "es",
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
      const Attempt found = attempt(task_, box, method);
      if (found.state == State::extended) return replace(box, box.sides.size(), found.next_sides);
      if (found.state != State::open) {
        inhabited_ |= found.state == State::settled && found.all_assumptions_hold;
        highest_order_ = max(highest_order_, method.order);
        ++boxes_;
        if (!inhabited_ && found.state == State::settled) perhaps_inhabited_.push_back(box);
        return;
      }
      if (own && method.order > 0) wants_higher_order = stubborn || found.wants_higher_order;
    }
    divide(box);
  }

  void divide(const Box& box) {
    const auto position = side_to_cut(box);
    if (!position) throw GiveUp{};
    std::vector<Side> parts;
    const Side& side = box.sides[*position];
    for (Piece& piece : cut(side.piece)) {
      parts.push_back({std::move(piece), side.relative, side.power});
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

  Task task_;
  std::vector<Box> pending_{Box{}};
  /// Settled boxes that may hold a point which meets the assumptions, until one is known to.
  std::deque<Box> perhaps_inhabited_;
  bool inhabited_ = false;
  std::int64_t boxes_ = 0;
  int highest_order_ = 0;
};

std::optional<Proof> cover_with(const Script& script, const Statements& statements,
                                std::uint64_t work, int power) {
  try {
    return Cover({script, statements, work_done() + min(work, ~work_done()), power}).build();
  } catch (const GiveUp&) {
  } catch (const Undecided&) {
  } catch (const Undefined&) {
  }
  return std::nullopt;
}

std::size_t count_inputs(const Statements& statements) {
  std::size_t count = 0;
  for (const Statement& statement : statements) {
    if (statement.kind == Statement::Kind::given) count += statement.variables.size();
  }
  return count;
}

}  // namespace

std::optional<Proof> prove(const Script& script, const Statements& statements, std::uint64_t work) {
  const Precision precision(60);
  const RememberFormulas formulas;
  if (count_inputs(statements) < 2) return cover_with(script, statements, work, 0);
  // Where scaling helps it needs little work, so most is kept for the variables as they stand.
  const std::uint64_t brief = work / 16;
  for (const int power : {0, 1, -1}) {
    if (auto proof = cover_with(script, statements, brief, power)) return proof;
  }
  return cover_with(script, statements, work - 3 * brief, 0);
}

}  // namespace lemmacheck::detail
