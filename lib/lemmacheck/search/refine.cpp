// The stages of the search that run in Real.
#include <numeric>

#include <lemmacheck/search/detail/mend.hpp>
#include <lemmacheck/search/detail/mutate.hpp>
#include <lemmacheck/search/detail/optimise.hpp>
#include <lemmacheck/search/detail/simple_numbers.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

/// Below this relative slack, `double` may have missed the bottom.
constexpr double nearly_tight = 1e-5;
constexpr double deepest_decade = 48;

/// Exact arithmetic on many long fractions is slow, and a random case loses nothing by rounding.
Tape<double> shortened(Tape<double> tape) {
  for (Segment<double>& segment : tape) {
    if (segment.is_integer() || segment.size() < 16) continue;
    for (double& x : segment.values) x = roughly<Real>(x).to_double();
  }
  return tape;
}

/// Draws in `Real` itself, which reaches ends and offsets that `double` cannot tell apart.
void certify_fresh(Inquiry& inquiry, Mood mood) {
  Tape<Real> tape;
  const Reading<Real>& reading = inquiry.run(tape, {.mood = mood});
  if (!Mender<Real>(inquiry).mend(tape, reading).rejected()) inquiry.certify(tape);
}

/// Steps of every size from one point. Beside an equality the slack may turn negative only briefly.
void probe(Inquiry& inquiry, const Climber<Real>& centre, int steps) {
  for (int step = 0; step < steps && !inquiry.stage_over(); ++step) {
    Climber<Real> outing = centre;
    climb(inquiry, outing, 1, deepest_decade);
  }
}

/// Each pass gains about ten digits of the slack, and the next looks that much closer.
void zoom_in(Inquiry& inquiry, Climber<Real>& climber) {
  for (int pass = 0; pass < 8 && climber.score.obstacles == 0 && climber.score.value > 1e-90;
       ++pass) {
    const double before = climber.score.value;
    const auto gained = [&] { return climber.score.value < before / 4; };
    descend(inquiry, climber, {.zoom = std::min(1e-2, 4 * std::sqrt(before)), .most_steps = 40});
    if (!gained()) {
      descend(inquiry, climber,
              {.use_gradient = false, .zoom = std::min(1e-2, 100 * before), .most_steps = 50});
    }
    if (!gained()) break;
  }
}

void refine_around(Inquiry& inquiry, const Tape<double>& start, Goal goal, int visit) {
  Dice& dice = inquiry.dice;
  const bool snap = visit % 2 == 1;
  Climber<Real> climber{to_exact(start), goal, {}, std::vector<Index>(start.size())};
  std::iota(climber.free.begin(), climber.free.end(), Index{0});
  if (snap)
    climber.tape =
        snapped(climber.tape, 1 + static_cast<int>(dice.below(dice.chance(0.6) ? 3 : 8)));
  if (goal.lens == Lens::guarded) climber.goal.lens = Lens::relative;
  climber.score =
      score(Mender<Real>(inquiry).mend(climber.tape, inquiry.run(climber.tape)), climber.goal);
  if (snap || climber.score.value == 0) {
    probe(inquiry, climber, 40);
  } else {
    zoom_in(inquiry, climber);
  }
  if (visit >= 2) {
    climb(inquiry, climber, 40, deepest_decade);
    zoom_in(inquiry, climber);
  }
}

}  // namespace

Tape<Real> snapped(Tape<Real> tape, int digits) {
  const Real tolerance = pow(Real(10), -digits) / 2;
  for (Segment<Real>& segment : tape) {
    if (segment.is_integer()) continue;
    const Real scale = min(Real(1), segment.block.high - segment.block.low).midpoint();
    for (Real& x : segment.values) x = simplest_within(x, tolerance * max(scale, abs(x)));
  }
  return tape;
}

void certify_sample(Inquiry& inquiry, std::int64_t wanted) {
  const auto going = [&] { return !inquiry.stage_over() && !inquiry.judged_enough(); };
  std::vector<std::shared_ptr<const Tape<double>>> ranked;
  for (const Archive::Entry* entry : inquiry.archive.ranked()) ranked.push_back(entry->tape);
  const std::vector<Tape<double>>& sample = inquiry.accepted.tapes();
  const std::vector<Tape<double>>& drowned = inquiry.drowned.tapes();
  // The kinds take turns, and none may take much of the work, so a costly claim sees some of each.
  std::array<std::uint64_t, 3> spent{};
  const auto certify = [&](std::size_t kind, const Tape<double>& tape) {
    if (!going() || spent.at(kind) > inquiry.work_for_judging() / 6) return;
    if (!inquiry.sizes.affords_exactly(tape)) return;
    const std::uint64_t start = work_done();
    inquiry.certify(kind == 1 ? shortened(tape) : tape);
    spent.at(kind) += work_done() - start;
  };
  for (std::int64_t i = 0; going() && i < 4 * wanted; ++i) {
    if (i * 12 >= wanted && inquiry.tally().certified >= wanted) break;
    inquiry.exact_turns.take([&] {
      certify_fresh(inquiry, i % 2 == 0 ? Mood::corners : static_cast<Mood>(inquiry.dice.below(4)));
      return 1;
    });
    if (i == 0 && inquiry.largest) certify(1, *inquiry.largest);
    if (i < std::ssize(ranked)) certify(0, *ranked[i]);
    if (i < std::ssize(sample)) certify(1, sample[i]);
    if (i % 3 == 0 && i < std::ssize(drowned)) certify(2, drowned[i]);
  }
}

void certify_some(Inquiry& inquiry) {
  std::vector<const Tape<double>*> tapes;
  for (const Tape<double>& tape : inquiry.accepted.tapes()) tapes.push_back(&tape);
  std::ranges::stable_sort(tapes, {}, [](const Tape<double>* tape) { return entries_of(*tape); });
  for (const Tape<double>* tape : tapes) {
    if (inquiry.stage_over() || inquiry.tally().certified > inquiry.tally().out_of_reach) return;
    Tape<Real> exact = snapped(to_exact(*tape), 1);
    if (inquiry.judge(exact, {}, inquiry.work_left()).outcome > Outcome::tie) return;
  }
}

void refine(Inquiry& inquiry) {
  const Precision precision(Inquiry::steering_digits);
  std::vector<Archive::Entry> tight;
  for (const Archive::Entry* entry : inquiry.archive.ranked()) {
    if (entry->relative_slack < nearly_tight || entry->score < nearly_tight)
      tight.push_back(*entry);
  }
  // A strict inequality fails only exactly at its equality, which is likely a simple point.
  for (const Archive::Entry& entry :
       std::span(tight).first(std::min<std::size_t>(tight.size(), 6))) {
    for (int digits = 1; digits <= 11 && !inquiry.stage_over(); digits += 2) {
      Tape<Real> tape = snapped(to_exact(*entry.tape), digits);
      inquiry.run(tape);
    }
  }
  for (const Archive::Entry& entry :
       std::span(tight).first(std::min<std::size_t>(tight.size(), 6))) {
    if (!inquiry.stage_over())
      polish(inquiry, *entry.tape, entry.goal.link, inquiry.cases_left() / 2);
  }
  for (int visit = 0; !tight.empty() && !inquiry.stage_over(); ++visit) {
    const int share = std::min(static_cast<int>(tight.size()), 3 * (1 + visit / 2));
    for (int i = 0; i < share && !inquiry.stage_over(); ++i) {
      refine_around(inquiry, *tight[i].tape, tight[i].goal, visit);
    }
    if (!inquiry.drowned.empty() && !inquiry.stage_over()) {
      refine_around(inquiry, inquiry.dice.one_of(inquiry.drowned.tapes()),
                    inquiry.dice.one_of(tight).goal, visit);
    }
  }
}

}  // namespace lemmacheck::detail
