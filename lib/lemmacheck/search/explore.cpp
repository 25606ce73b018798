// The stages of the search that run in double.
#include <utility>

#include <lemmacheck/search/detail/mend.hpp>
#include <lemmacheck/search/detail/mutate.hpp>
#include <lemmacheck/search/detail/optimise.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int worsening_steps = 600;
/// The worst case is for a reader, so it is not sought among far larger ones than were found.
constexpr Index most_entries_to_read = 60;

Mood random_mood(Dice& dice) {
  return dice.chance(0.55) ? Mood::mixed : static_cast<Mood>(dice.below(3));
}

/// Completes the tape at random, and mends it if that is worth the runs.
const Reading<double>& complete(Inquiry& inquiry, Tape<double>& tape, const Style& style) {
  const Reading<double>& reading = inquiry.run(tape, style);
  const bool scarce = inquiry.tally().accepted * 10 < inquiry.tally().cases;
  if (!reading.rejected() || !inquiry.dice.chance(scarce ? 0.5 : 0.1)) return reading;
  return Mender<double>(inquiry).mend(tape, reading);
}

/// The best of a few random cases that share their leading integers, so that large sizes get their
/// turn even where small ones are tighter.
Climber<double> fresh_start(Inquiry& inquiry, const Goal& goal) {
  Dice& dice = inquiry.dice;
  Climber<double> climber{{}, goal, {}, {}};
  climber.score = score(complete(inquiry, climber.tape, {.mood = random_mood(dice)}), goal);
  const Tape<double> sizes(climber.tape.begin(),
                           std::ranges::find_if_not(climber.tape, &Segment<double>::is_integer));
  const int rivals = sizes.size() == climber.tape.size() ? 0 : 1 << dice.below(7);
  const Mood mood = dice.chance(0.4) ? Mood::plain : Mood::mixed;
  for (int i = 0; i < rivals && !inquiry.stage_over(); ++i) {
    Tape<double> tape = sizes;
    const Score result = score(complete(inquiry, tape, {.mood = mood, .size = 0}), goal);
    if (i == 0 || result < climber.score) {
      climber.tape = std::move(tape);
      climber.score = result;
    }
  }
  return climber;
}

Climber<double> choose_start(Inquiry& inquiry) {
  Dice& dice = inquiry.dice;
  const auto ranked = inquiry.archive.ranked();
  if (ranked.empty()) return fresh_start(inquiry, {});
  const Archive::Entry& entry = *dice.one_of(ranked);
  if (dice.chance(0.6)) return fresh_start(inquiry, Goal(entry.goal));
  Climber<double> climber{
      dice.chance(0.8) ? *entry.tape : dice.one_of(inquiry.accepted.tapes()), entry.goal, {}, {}};
  climber.score = score(inquiry.run(climber.tape), climber.goal);
  return climber;
}

void choose_free_segments(Dice& dice, Climber<double>& climber) {
  const Index count = std::ssize(climber.tape);
  const bool hold_integers = dice.chance(0.5);
  const Index held = count > 1 && dice.chance(0.35) ? dice.below(count) : -1;
  for (Index s = 0; s < count; ++s) {
    const Segment<double>& segment = climber.tape[s];
    if (s == held || (hold_integers && segment.is_size())) continue;
    climber.free.push_back(s);
  }
  if (climber.free.empty() && count > 0) climber.free.push_back(dice.below(count));
}

void episode(Inquiry& inquiry) {
  Dice& dice = inquiry.dice;
  Climber<double> climber = choose_start(inquiry);
  choose_free_segments(dice, climber);
  const int steps = 30 + 4 * static_cast<int>(std::min<Index>(entries_of(climber.tape), 100));
  // Go on while the slack keeps falling, and not into an equality.
  for (int round = 0; round < 12 && !inquiry.stage_over(); ++round) {
    const Score before = climber.score;
    if (round > 0 || dice.chance(0.5)) climb(inquiry, climber, steps, dice.chance(0.6) ? 4 : 12);
    descend(inquiry, climber,
            {.use_gradient = dice.chance(0.85),
             .logarithmic = dice.chance(0.4),
             .zoom = dice.chance(0.5) ? 1 : dice.fraction(4),
             .most_steps = 25 + 10 * round});
    const bool progress = climber.score.obstacles < before.obstacles ||
                          climber.score.value < before.value - 0.03 * std::abs(before.value);
    if (!progress || (climber.score.obstacles == 0 && climber.score.value < 1e-14)) break;
  }
}

}  // namespace

void generate(Inquiry& inquiry) {
  for (int i = 0; !inquiry.stage_over(); ++i) {
    inquiry.rounded_turns.take([&] {
      const std::int64_t before = inquiry.runs();
      Tape<double> tape;
      complete(inquiry, tape, {.mood = random_mood(inquiry.dice), .size = i % 101});
      return inquiry.runs() - before;
    });
  }
}

void visit_landmarks(Inquiry& inquiry, std::span<const Real> landmarks) {
  const std::vector<Tape<double>> starts(
      inquiry.accepted.tapes().begin(),
      inquiry.accepted.tapes().begin() + std::min<Index>(std::ssize(inquiry.accepted.tapes()), 3));
  for (std::size_t start = 0; start < std::max<std::size_t>(starts.size(), 1); ++start) {
    if (inquiry.stage_over()) return;
    Tape<double> tape = starts.empty() ? Tape<double>() : starts[start];
    inquiry.run(tape);
    for (const Real& landmark : landmarks) {
      for (std::size_t s = 0; s < tape.size(); ++s) {
        for (const double x : {landmark.to_double(), -landmark.to_double()}) {
          if (inquiry.stage_over()) return;
          if (x < tape[s].block.low || x > tape[s].block.high || tape[s].size() == 0) continue;
          Tape<double> moved = tape;
          moved[s].values[0] = x;
          const Reading<double>& reading = inquiry.run(moved);
          // `double` divides by zero without complaint.
          if (start == 0 && reading.accepted() && reading.infinite) inquiry.certify(moved);
        }
      }
    }
  }
}

void optimise(Inquiry& inquiry) {
  while (!inquiry.stage_over()) {
    inquiry.rounded_turns.take([&] {
      const std::int64_t before = inquiry.runs();
      inquiry.for_a_share(inquiry.rounded_turns.costly() ? 0.1 : 1, [&] { episode(inquiry); });
      return inquiry.runs() - before;
    });
  }
}

void try_largest(Inquiry& inquiry) {
  if (inquiry.stage_over() || inquiry.largest || inquiry.past_limit()) return;
  Tape<double> tape;
  if (!inquiry.accepted.empty()) tape = inquiry.accepted.tapes().front();
  for (std::size_t s = 0; s < tape.size() && !inquiry.stage_over(); ++s) {
    if (!tape[s].is_size() || tape[s].block.high >= largest_integer) continue;
    tape[s].values[0] = tape[s].block.high;
    tape.resize(s + 1);
    inquiry.run(tape, {.mood = Mood::plain});
  }
  inquiry.largest = tape;
}

void worsen(Inquiry& inquiry, Tape<double> violating) {
  Dice& dice = inquiry.dice;
  const auto excess = [&](Tape<double>& tape) {
    const Reading<double>& reading =
        inquiry.measure(tape, {.resize = static_cast<Resize>(dice.below(resizes))});
    return reading.accepted() ? -std::ranges::min(reading.margins, {}, &Margin::slack).slack : 0;
  };
  if (violating.empty()) return;
  double most = excess(violating);
  std::vector<std::pair<Tape<double>, double>> records{{violating, most}};
  const Index most_entries = std::max(entries_of(violating), most_entries_to_read);
  for (int step = 0; step < worsening_steps && !inquiry.stage_over(); ++step) {
    const bool afresh = step % 4 == 0;
    Tape<double> next = afresh ? Tape<double>() : records.back().first;
    if (!afresh) mutate(next, dice.below(std::ssize(next)), dice, 2);
    inquiry.sizes.reach = afresh ? 0.5 : 1;
    const double amount = excess(next);
    if (amount <= 1.001 * most || entries_of(next) > most_entries) continue;
    most = amount;
    records.emplace_back(std::move(next), amount);
  }
  inquiry.sizes.reach = 1;
  // The very worst may be rounding, or too costly to certify.
  for (std::size_t count = records.size(); count > 0; count /= 2) {
    for (const int digits : {2, 4, 15}) {
      Tape<Real> exact = snapped(to_exact(records[count - 1].first), digits);
      Tape<double> rounded = to_rounded(exact);
      if (excess(rounded) <= 0.9 * records[count - 1].second) continue;
      inquiry.run(exact);
      break;
    }
    if (std::exchange(inquiry.violating, std::nullopt)) return;
  }
}

}  // namespace lemmacheck::detail
