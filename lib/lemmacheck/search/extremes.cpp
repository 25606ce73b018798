// Takes inputs beyond the range of `double`: out to 1e100000, or that close to an end or to zero.
#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::array ladder{500L, 5000L, largest_exponent, 60L};
/// An offset from any point but zero must outlast a subtraction at the judge's highest precision.
constexpr long deepest_offset = 20'000;
/// Anything milder is left to `double`.
constexpr long least_depth = 16;
constexpr int most_digits = 4000;
constexpr int most_steps = 60;

/// A way for a number to be extreme: on one side of `centre`, close to it or far from it.
struct Approach {
  Real centre;
  int side = 1;
  bool outward = false;
};

struct Push {
  Index segment = 0;
  Approach approach;
  long exponent = 0;
  std::optional<Index> entry;  ///< Without one, all entries go.
};

using Plan = std::vector<Push>;

std::vector<Approach> approaches(const Block<Real>& block) {
  if (block.kind == Block<Real>::Kind::distributions) return {{0, 1}};
  std::vector<Approach> all;
  if (block.high.to_double() > largest_integer) all.push_back({anchor(block), 1, true});
  if (block.low.to_double() < -largest_integer) all.push_back({anchor(block), -1, true});
  if (block.kind == Block<Real>::Kind::integers || block.low == block.high) return all;
  if (is_finite(block.low)) all.push_back({block.low, 1});
  if (is_finite(block.high)) all.push_back({block.high, -1});
  if (block.low < 0 && block.high > 0) all.insert(all.end(), {{0, 1}, {0, -1}});
  return all;
}

long depth_of(const Push& push) {
  const bool offset = !push.approach.outward && push.approach.centre != 0;
  return std::clamp(push.exponent, least_depth, offset ? deepest_offset : largest_exponent);
}

Real extreme_value(const Push& push, const Block<Real>& block) {
  const auto& [centre, side, outward] = push.approach;
  if (outward) {
    const long start = abs(centre) > 1 ? decade(centre) : 0;
    return side * power_of_ten(std::min(start + depth_of(push), largest_exponent));
  }
  const Real width = block.high - block.low;
  const long start = width > 0 && width < 1 ? decade(width) : 0;
  return centre + side * power_of_ten(std::max(start - depth_of(push), -largest_exponent));
}

void apply(Push push, Segment<Real>& segment) {
  // The largest weight of a distribution becomes an offset from a simple number.
  if (segment.is_distribution()) push.exponent = std::min(push.exponent, deepest_offset);
  const Real x = extreme_value(push, segment.block);
  if (push.entry) {
    segment.values[*push.entry] = x;
  } else {
    std::ranges::fill(segment.values, x);
  }
  for (Index row = 0; segment.is_distribution() && row < segment.block.rows; ++row)
    balance(segment, row, push.entry.value_or(-1));
}

class Extremist {
 public:
  Extremist(Inquiry& inquiry, Tape<Real> base, std::span<const Real> landmarks)
      : inquiry_(inquiry), dice_(inquiry.dice), base_(std::move(base)), landmarks_(landmarks) {
    inquiry.glimpse(base_, Inquiry::steering_digits);
    for (Index s = 0; s < std::ssize(base_); ++s) {
      if (base_[s].size() > 0 && !approaches(base_[s].block).empty()) movable_.push_back(s);
    }
  }

  bool can_move() const { return !movable_.empty(); }

  /// Each input alone in each way, and then all of them together.
  void climb_ladder() {
    for (const long exponent : ladder) {
      Plan together;
      for (const Index s : movable_) {
        for (const Approach& approach : approaches(base_[s].block)) {
          play({{s, approach, exponent, 0}});
          if (base_[s].size() > 1) play({{s, approach, exponent, std::nullopt}});
        }
        together.push_back({s, approaches(base_[s].block).front(), exponent, std::nullopt});
      }
      if (together.size() > 1) play(together);
    }
  }

  /// A random plan, whose exponents then move toward a smaller slack.
  void wander() {
    Plan plan;
    const long exponent = random_exponent();
    const Index surely = dice_.one_of(movable_);
    for (const Index s : movable_) {
      for (bool more = s == surely || dice_.chance(0.6); more;
           more = base_[s].size() > 1 && dice_.chance(0.4)) {
        plan.push_back(random_push(s, dice_.chance(0.5) ? exponent : random_exponent()));
      }
    }
    const auto ranked = inquiry_.archive.ranked();
    const Goal goal{ranked.empty() ? 0 : dice_.one_of(ranked)->goal.link, Lens::relative};
    const bool finely = dice_.chance(0.2);
    Score best = play(plan, goal, finely);
    for (int step = 0, misses = 0; step < most_steps && misses < 6 && !inquiry_.stage_over();
         ++step) {
      Plan next = plan;
      const double factor = std::exp2(dice_.sign() * 2 * dice_.fraction(1.5));
      const Index chosen = dice_.below(std::ssize(next) + 1);
      for (Index i = 0; i < std::ssize(next); ++i) {
        if (chosen == i || chosen == std::ssize(next))
          next[i].exponent = std::lround(factor * static_cast<double>(depth_of(next[i])));
      }
      const Score result = play(next, goal, finely);
      // Sliding into an equality is no gain.
      misses = result < best && best.value > 1e-9 ? 0 : misses + 1;
      if (result < best) std::tie(plan, best) = std::pair(std::move(next), result);
    }
  }

 private:
  long random_exponent() {
    return std::lround(20 / dice_.fraction(dice_.chance(0.85) ? 2.2 : 3.7));
  }

  Push random_push(Index s, long exponent) {
    const Segment<Real>& segment = base_[s];
    Push push{s, dice_.one_of(approaches(segment.block)), exponent, std::nullopt};
    if (dice_.chance(0.7)) push.entry = dice_.below(segment.size());
    if (segment.block.kind == Block<Real>::Kind::reals && !landmarks_.empty() &&
        dice_.chance(0.15)) {
      const Real& landmark = landmarks_[dice_.below(std::ssize(landmarks_))];
      if (landmark.is_exact() && is_finite(landmark)) push.approach = {landmark, dice_.sign()};
    }
    return push;
  }

  /// `finely` takes enough digits to see a slack as small as the cube of the offsets.
  Score play(const Plan& plan, const Goal& goal = {}, bool finely = false) {
    if (inquiry_.stage_over()) return {};
    Tape<Real> tape = base_;
    long digits = 0;
    for (const Push& push : plan) {
      apply(push, tape[push.segment]);
      digits = std::max(
          digits, finely ? 3 * depth_of(push) : std::min(depth_of(push), deepest_offset) / 10);
    }
    digits = std::min<long>(digits + Inquiry::steering_digits, most_digits);
    return score(inquiry_.glimpse(tape, static_cast<int>(digits)), goal);
  }

  Inquiry& inquiry_;
  Dice& dice_;
  Tape<Real> base_;
  std::span<const Real> landmarks_;
  std::vector<Index> movable_;
};

/// The numbers of the claim that `double` could not visit.
void visit_long_landmarks(Inquiry& inquiry, const Tape<Real>& base,
                          std::span<const Real> landmarks) {
  for (const Real& landmark : landmarks) {
    if (!landmark.is_exact() || bit_length(landmark) < 64) continue;
    for (std::size_t s = 0; s < base.size(); ++s) {
      for (const Real& x : {landmark, -landmark}) {
        if (base[s].size() == 0 || inquiry.stage_over()) continue;
        Tape<Real> tape = base;
        tape[s].values[0] = x;
        inquiry.glimpse(tape, Inquiry::steering_digits);
      }
    }
  }
}

/// A small case that meets the assumptions, if there is one at hand.
Tape<Real> everyday_case(Inquiry& inquiry) {
  Dice& dice = inquiry.dice;
  Tape<Real> tape;
  inquiry.sizes.reach = dice.chance(0.7) ? 0.3 : 0.6;
  const bool accepted =
      inquiry.run(tape, {.mood = dice.chance(0.5) ? Mood::plain : Mood::simple}).accepted();
  inquiry.sizes.reach = 1;
  return accepted || inquiry.accepted.empty() ? tape
                                              : to_exact(dice.one_of(inquiry.accepted.tapes()));
}

}  // namespace

void go_beyond_double(Inquiry& inquiry, std::span<const Real> landmarks) {
  for (int visit = 0; !inquiry.stage_over(); ++visit) {
    const Tape<Real> base = everyday_case(inquiry);
    Extremist extremist(inquiry, base, landmarks);
    if (!extremist.can_move()) {
      if (visit >= 3) return;
    } else if (visit == 0 || visit == 8) {
      inquiry.for_a_share(0.4, [&] {
        visit_long_landmarks(inquiry, base, landmarks);
        extremist.climb_ladder();
      });
    } else {
      extremist.wander();
    }
  }
}

}  // namespace lemmacheck::detail
