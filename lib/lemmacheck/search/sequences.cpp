// Looks for bad sequences. Patterns compete at a short horizon and the best are played for longer,
// since a long horizon is too costly to search at. Others are built round by round.
#include <lemmacheck/search/detail/optimise.hpp>
#include <lemmacheck/search/detail/rounds.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr Index fewest_rounds = 8;
constexpr int entrants = 48;
constexpr int growth = 4;
/// A relative slack that rises by this much over a longer horizon will not come back.
constexpr double setback = 0.05;

/// Where a case has its sequences.
struct Layout {
  std::optional<Index> horizon;  ///< The integer that sets their length, unless that is fixed.
  std::vector<Index> sequences;
};

bool has_layout(const Tape<double>& tape, const Layout& layout) {
  return layout.sequences.back() < std::ssize(tape) &&
         (!layout.horizon || tape[*layout.horizon].is_size());
}

double& horizon_of(Tape<double>& tape, const Layout& layout) {
  return tape[*layout.horizon].values[0];
}

bool can_lengthen(const Tape<double>& tape, const Layout& layout) {
  return layout.horizon && tape[*layout.horizon].values[0] < tape[*layout.horizon].block.high;
}

/// The horizon is the integer of widest range that lengthens some array.
std::optional<Layout> layout_of(Inquiry& inquiry, const Tape<double>& tape) {
  std::vector<Index> sizes;
  for (Index s = 0; s < std::ssize(tape); ++s) {
    const Block<double>& block = tape[s].block;
    if (tape[s].is_size() && block.high >= fewest_rounds && block.low < block.high)
      sizes.push_back(s);
  }
  std::ranges::stable_sort(sizes, std::greater(), [&](Index s) { return tape[s].block.high; });
  for (const Index size : sizes) {
    Tape<double> shorter = tape;
    const Block<double>& block = tape[size].block;
    shorter[size].values[0] = std::clamp(3.0, block.low, block.high - 1);
    inquiry.run(shorter);
    Tape<double> longer = shorter;
    longer[size].values[0] += 1;
    inquiry.run(longer);
    Layout layout{size, {}};
    for (Index s = size + 1; s < std::min(std::ssize(shorter), std::ssize(longer)); ++s) {
      if (rounds_of(longer[s].block) > rounds_of(shorter[s].block)) layout.sequences.push_back(s);
    }
    if (!layout.sequences.empty()) return layout;
  }
  Layout fixed;
  for (Index s = 0; s < std::ssize(tape); ++s) {
    if (rounds_of(tape[s].block) >= fewest_rounds) fixed.sequences.push_back(s);
  }
  return fixed.sequences.empty() ? std::nullopt : std::optional(fixed);
}

Mood sequence_mood(Dice& dice) {
  return dice.chance(0.5) ? Mood::corners : dice.chance(0.5) ? Mood::simple : Mood::mixed;
}

/// `tape` at that horizon, with all but its sizes free to move.
Climber<double> entrant(Inquiry& inquiry, Tape<double> tape, const Layout& layout, Goal goal,
                        double horizon) {
  if (layout.horizon) horizon_of(tape, layout) = horizon;
  const Score result = score(inquiry.run(tape, {.resize = Resize::repeat}), goal);
  Climber<double> climber{std::move(tape), goal, result, {}};
  for (Index s = 0; s < std::ssize(climber.tape); ++s) {
    if (!climber.tape[s].is_size()) climber.free.push_back(s);
  }
  return climber;
}

void lengthen(Inquiry& inquiry, Climber<double>& climber, const Layout& layout) {
  const Tape<double> shorter = climber.tape;
  for (const Resize resize : {Resize::repeat, Resize::stretch}) {
    Tape<double> tape = shorter;
    horizon_of(tape, layout) = growth * std::max(horizon_of(tape, layout), 1.0);
    const Score result = score(inquiry.run(tape, {.resize = resize}), climber.goal);
    if (resize == Resize::repeat || result < climber.score) {
      climber.tape = std::move(tape);
      climber.score = result;
    }
  }
}

/// Each heat improves the best few, and plays them for longer.
void run_heats(Inquiry& inquiry, std::vector<Climber<double>> field, const Layout& layout) {
  std::optional<Score> before;
  while (!inquiry.stage_over()) {
    std::erase_if(field, [&](const Climber<double>& c) { return !has_layout(c.tape, layout); });
    if (field.empty()) return;
    std::ranges::stable_sort(field, {}, &Climber<double>::score);
    const Score best = field.front().score;
    if (before && best > Score{before->obstacles, before->value + setback}) return;
    before = best;
    field.resize((field.size() + growth - 1) / growth);
    const int steps = entries_of(field.front().tape) < 1000 ? 16 : 4;
    for (Climber<double>& climber : field) climb(inquiry, climber, steps, 2);
    std::erase_if(field, [&](const Climber<double>& c) {
      return !has_layout(c.tape, layout) || !can_lengthen(c.tape, layout);
    });
    for (Climber<double>& climber : field) {
      const double shorter = horizon_of(climber.tape, layout);
      if (!inquiry.stage_over()) lengthen(inquiry, climber, layout);
      // An open-ended horizon has met its ceiling.
      if (has_layout(climber.tape, layout) && horizon_of(climber.tape, layout) <= shorter) return;
    }
  }
}

void race_patterns(Inquiry& inquiry, const Tape<double>& base, const Layout& layout, Goal goal) {
  Dice& dice = inquiry.dice;
  const double horizon = std::round(12 / dice.fraction(dice.chance(0.8) ? 0.9 : 1.6));
  const Climber<double> model = entrant(inquiry, base, layout, goal, horizon);
  if (!has_layout(model.tape, layout)) return;
  std::vector<Climber<double>> field;
  for (int i = 0; i < entrants && !inquiry.stage_over(); ++i) {
    Climber<double>& climber = field.emplace_back(model);
    for (const Index s : model.free) {
      Segment<double>& segment = climber.tape[s];
      Sampler<double> sampler(dice, sequence_mood(dice), 0);
      if (std::ranges::count(layout.sequences, s) > 0) {
        segment.values = sampler.pattern(segment.block);
      } else if (dice.chance(0.5)) {
        segment.values = sampler.values(segment.block, {});
      }
    }
    climber.score = score(inquiry.run(climber.tape), goal);
  }
  run_heats(inquiry, std::move(field), layout);
}

/// Sets round `t` of each sequence to the best of a few choices, given the rounds before it.
void choose_round(Inquiry& inquiry, Climber<double>& climber, const Layout& layout, Index t) {
  Dice& dice = inquiry.dice;
  const Index width = width_of(climber.tape[layout.sequences.front()].block);
  const Index choices = 3 + 2 * std::min<Index>(width, 4) * std::ssize(layout.sequences);
  Tape<double> next;
  for (Index choice = 0; choice < choices && !inquiry.stage_over(); ++choice) {
    next = climber.tape;
    for (const Index s : layout.sequences) {
      const Block<double>& block = next[s].block;
      if (t >= rounds_of(block)) continue;
      const std::span<double> round = round_of(next[s], t);
      if (choice == 1 && std::isfinite(block.low + block.high)) {
        for (double& x : round) x = block.low + block.high - x;
      } else if (choice == 0 || dice.chance(0.7)) {
        Sampler<double> sampler(dice, choice == 0 ? Mood::corners : sequence_mood(dice), 0);
        std::ranges::copy(sampler.round(block), round.begin());
      }
    }
    const Score result = score(inquiry.run(next), climber.goal);
    if (has_layout(next, layout) && (choice == 0 || result < climber.score)) {
      std::swap(climber.tape, next);
      climber.score = result;
    }
  }
}

/// Builds a sequence greedily, as an adversary does that watches the iterate. It goes on while each
/// doubling of the horizon brings the claim nearer to failing.
void chase(Inquiry& inquiry, const Tape<double>& base, const Layout& layout, Goal goal) {
  Climber<double> climber = entrant(inquiry, base, layout, {goal.link, Lens::absolute}, 2);
  if (!has_layout(climber.tape, layout)) return;
  for (const Index s : layout.sequences)
    std::ranges::fill(climber.tape[s].values, anchor(climber.tape[s].block));
  const auto rounds = [&] { return rounds_of(climber.tape[layout.sequences.front()].block); };
  std::optional<Score> at_last_doubling;
  for (Index t = 0; !inquiry.stage_over(); ++t) {
    if (t >= 16 && (t & (t - 1)) == 0 && layout.horizon) {
      const Score now = score(inquiry.run(climber.tape), goal);
      if (at_last_doubling && !(now < *at_last_doubling)) return;
      at_last_doubling = now;
      if (t >= 64) run_heats(inquiry, {{climber.tape, goal, now, climber.free}}, layout);
    }
    if (t >= rounds() && can_lengthen(climber.tape, layout)) {
      horizon_of(climber.tape, layout) += 1;
      inquiry.run(climber.tape, {.resize = Resize::pad});
    }
    if (!has_layout(climber.tape, layout) || t >= rounds()) return;
    choose_round(inquiry, climber, layout, t);
  }
}

}  // namespace

void pursue_sequences(Inquiry& inquiry) {
  Dice& dice = inquiry.dice;
  std::array<std::uint64_t, 2> work{};
  for (int misses = 0; misses < 3 && !inquiry.accepted.empty() && !inquiry.stage_over();) {
    const Tape<double> base = dice.one_of(inquiry.accepted.tapes());
    const Goal goal{dice.one_of(inquiry.archive.ranked())->goal.link, Lens::relative};
    const std::optional<Layout> layout = layout_of(inquiry, base);
    misses = layout ? 0 : misses + 1;
    if (!layout) continue;
    const bool chasing = work[1] < work[0];
    const std::uint64_t start = work_done();
    inquiry.for_a_share(0.5,
                        [&] { (chasing ? chase : race_patterns)(inquiry, base, *layout, goal); });
    work[chasing ? 1 : 0] += work_done() - start;
  }
}

}  // namespace lemmacheck::detail
