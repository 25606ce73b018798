// The stages of the search that run in double.
#include <rapidcheck/Gen.h>
#include <rapidcheck/shrinkable/Create.h>

#include <lemmacheck/search/detail/mend.hpp>
#include <lemmacheck/search/detail/optimise.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

Mood random_mood(Dice& dice) {
  return dice.chance(0.55) ? Mood::mixed : static_cast<Mood>(dice.below(3));
}

/// Completes the tape at random, and mends it if that is worth the runs.
const Reading<double>& complete(Inquiry& inquiry, Tape<double>& tape, const Style& style) {
  const Reading<double>& reading = inquiry.run(tape, style);
  const bool scarce = inquiry.tally.accepted * 10 < inquiry.tally.cases;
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
      dice.chance(0.8) ? entry.tape : dice.one_of(inquiry.accepted), entry.goal, {}, {}};
  climber.score = score(inquiry.run(climber.tape), climber.goal);
  return climber;
}

void choose_free_segments(Dice& dice, Climber<double>& climber) {
  const Index count = std::ssize(climber.tape);
  const bool hold_integers = dice.chance(0.5);
  const Index held = count > 1 && dice.chance(0.35) ? dice.below(count) : -1;
  for (Index s = 0; s < count; ++s) {
    const Segment<double>& segment = climber.tape[s];
    if (s == held || (hold_integers && segment.is_integer() && segment.size() == 1)) continue;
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
  // The domains say what to draw only as the claim runs, so generating a case also runs it.
  const rc::Gen<Tape<double>> cases([&inquiry](const rc::Random& random, int size) {
    inquiry.dice = Dice(random);
    Tape<double> tape;
    complete(inquiry, tape, {.mood = random_mood(inquiry.dice), .size = size});
    return rc::shrinkable::just(std::move(tape));
  });
  for (int i = 0; !inquiry.stage_over(); ++i) {
    cases(inquiry.dice.split(), i % (rc::kNominalSize + 1)).value();
  }
}

void visit_landmarks(Inquiry& inquiry, std::span<const Real> landmarks) {
  const std::vector<Tape<double>> starts = inquiry.accepted;
  for (std::size_t start = 0; start < std::clamp<std::size_t>(starts.size(), 1, 3); ++start) {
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
  while (!inquiry.stage_over()) episode(inquiry);
}

}  // namespace lemmacheck::detail
