#include <lemmacheck/search/detail/inquiry.hpp>

#include <cfenv>
#include <utility>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/search/detail/chord.hpp>
#include <lemmacheck/search/detail/coarsen.hpp>
#include <lemmacheck/search/detail/mend.hpp>

namespace lemmacheck::detail {
namespace {

constexpr double least_rounding = 1e-13;
constexpr double most_rounding = 1e-6;
constexpr std::size_t most_admitted = 8;
constexpr Index most_entries_judged_as_found = 100;

std::size_t fingerprint(const Tape<Real>& tape) {
  std::size_t hash = 1;
  for (const Segment<Real>& segment : tape) {
    for (const Real& x : segment.values) mix_into(hash, x);
  }
  return hash;
}

bool clearly_fails(const Margin& margin) { return margin.slack < -1e-20 * (1 + margin.size); }

}  // namespace

template <ClaimScalar T>
Ending Inquiry::play(Tape<T>& tape, const Style& style, Transcript<T>& transcript,
                     Reading<T>& reading, bool at_any_size) {
  using State = typename Reading<T>::State;
  const KeepExact only_for_inputs(false);
  Player<T> player(tape, dice, style, at_any_size ? nullptr : &sizes);
  const std::uint64_t start = work_done();
  const Ending ending = examiner_.rehearse(player, transcript, work_of_a_case());
  if (!at_any_size) sizes.learn(tape, ending, work_done() - start);
  if (ending == Ending::returned) {
    read(transcript, links_, reading);
    if (reading.accepted()) player.trim();
  } else {
    const bool skipped = ending == Ending::skipped || ending == Ending::too_costly;
    reading.state = skipped ? State::empty : State::broken;
  }
  return ending;
}

const Reading<double>& Inquiry::measure(Tape<double>& tape, const Style& style) {
  play(tape, style, rounded_transcript_, rounded_);
  ++runs_;
  return rounded_;
}

const Reading<double>& Inquiry::run(Tape<double>& tape, const Style& style) {
  measure(tape, style);
  if (rounded_.state == Reading<double>::State::broken && due(broken_seen_, 1)) certify(tape);
  if (!rounded_.accepted()) return rounded_;
  accepted.offer(tape, dice);
  if (rounded_.infinite && due(infinite_seen_, 0.5)) certify(tape);
  for (Margin& margin : rounded_.margins) {
    if (!violating) examine(tape, margin);
  }
  archive.offer(tape, rounded_.margins);
  return rounded_;
}

const Reading<Real>& Inquiry::run(Tape<Real>& tape, const Style& style) {
  {
    const Precision precision(steering_digits);
    Transcript<Real> transcript;
    play(tape, style, transcript, exact_);
  }
  ++runs_;
  const bool broken = exact_.state == Reading<Real>::State::broken;
  const auto& margins = exact_.margins;
  const bool negative = exact_.accepted() &&
                        std::ranges::any_of(margins, [](const Margin& m) { return m.slack < 0; });
  const bool level = exact_.accepted() && std::ranges::any_of(margins, &Margin::fails);
  if (negative || (level && due(faint_seen_, 20)) || (broken && due(broken_seen_, 1)))
    certify(tape);
  return exact_;
}

const Reading<Real>& Inquiry::glimpse(Tape<Real>& tape, int digits) {
  const Precision precision(digits);
  Transcript<Real> transcript;
  const Ending ending = play(tape, {}, transcript, exact_, true);
  ++runs_;
  const bool fails = std::ranges::any_of(transcript.claims, certainly_fails);
  if ((fails && due(clear_seen_, 20)) || (ending == Ending::undefined && !undefined)) certify(tape);
  return exact_;
}

/// Has an apparent violation judged. One that is only rounding must not attract the optimisers, so
/// its sign is dropped.
void Inquiry::examine(const Tape<double>& tape, Margin& margin) {
  const double depth = std::abs(margin.relative());
  if (margin.relation != Relation::equal && depth <= least_rounding) drowned.offer(tape, dice);
  if (!margin.fails()) return;
  double& rounding = rounding_.try_emplace(margin.link, least_rounding).first->second;
  if (depth <= rounding || !outlasts_rounding(tape, margin)) {
    if (due(faint_seen_, 1)) certify(tape);
  } else if (due(clear_seen_, 2) || dwarfs_those_judged(margin)) {
    widest_judged_[margin.link] = std::max(widest_judged_[margin.link], std::abs(margin.slack));
    urgent_ = true;
    const Outcome outcome = certify_failure(tape, margin);
    urgent_ = false;
    if (outcome == Outcome::holds || outcome == Outcome::tie) {
      rounding = std::max(rounding, std::min(2 * depth, most_rounding));
    }
  }
  margin.slack = std::abs(margin.slack);
}

/// False alarms of one size, however many, must not hide a failure of another.
bool Inquiry::dwarfs_those_judged(const Margin& margin) {
  return judging_in_round() < 2 * budget_.certify_work &&
         std::abs(margin.slack) > 100 * widest_judged_[margin.link];
}

Outcome Inquiry::certify_failure(const Tape<double>& tape, const Margin& margin) {
  if (entries_of(tape) <= most_entries_judged_as_found) return certify(tape);
  const double deep_enough = std::max(margin.relative() / 2, -most_rounding);
  const std::uint64_t last_work = work_done() + second / 2;
  Reading<double> reading;
  const Tape<double> coarse = coarsened(tape, [&](Tape<double>& next) {
    if (work_done() > last_work) return false;
    play(next, {}, rounded_transcript_, reading, true);
    const auto now = std::ranges::find(reading.margins, margin.link, &Margin::link);
    return reading.accepted() && now != reading.margins.end() && now->relative() < deep_enough &&
           outlasts_rounding(next, *now);
  });
  const Outcome outcome = certify(to_exact(coarse));
  return outcome == Outcome::violated ? outcome : certify(tape);
}

/// Whether the slack stays the same when every operation rounds up, and when every one rounds down.
bool Inquiry::outlasts_rounding(const Tape<double>& tape, const Margin& margin) {
  Reading<double> reading;
  return std::ranges::all_of(std::array{FE_UPWARD, FE_DOWNWARD}, [&](int direction) {
    Tape<double> copy = tape;
    std::fesetround(direction);
    play(copy, {}, rounded_transcript_, reading, true);
    std::fesetround(FE_TONEAREST);
    // On the edge of an assumption this test says nothing.
    if (reading.rejected()) return true;
    const Score other = score(reading, {margin.link, Lens::absolute});
    return other.obstacles == 0 && std::abs(other.value - margin.slack) < -margin.slack / 4;
  });
}

/// Picks the first few cases of a kind, and then ever fewer, so that no kind floods the judge.
bool Inquiry::due(std::int64_t& seen, double eagerness) {
  if (judging_in_round() >= budget_.certify_work * (eagerness > 1 ? 3 : 1) / 2) return false;
  const double quota = eagerness * std::max(0.5, static_cast<double>(budget_.certified) / 50);
  return ++seen == 1 || dice.chance(quota / static_cast<double>(seen));
}

Judgement Inquiry::judge(Tape<Real>& tape, const Style& style,
                         std::optional<std::uint64_t> most_work) {
  const KeepExact only_for_inputs(false);
  Player<Real> player(tape, dice, style);
  return examiner_.submit([&]() -> Choices<Real>& { return player.rewind(); },
                          most_work.value_or(work_of_a_case()));
}

Outcome Inquiry::certify(Tape<Real> tape) {
  const std::size_t mark = fingerprint(tape);
  if (!judged_.insert(mark).second) return Outcome::outside;
  const std::uint64_t start = work_done();
  const Judgement judgement = judge(tape);
  judging_ += work_done() - start;
  if (judgement.too_costly) {
    ++cut_short_;
    judged_.erase(mark);  // A later round may afford it.
  }
  if (judgement.outcome == Outcome::holds && judgement.assumed && admitted_.size() < most_admitted)
    admitted_.push_back(tape);
  if (judgement.outcome == Outcome::violated && !violating) violating = tape;
  if (judgement.outcome == Outcome::undefined && !undefined) undefined = tape;
  return judgement.outcome;
}

Outcome Inquiry::certify(const Tape<double>& tape) {
  const std::uint64_t start = work_done();
  const std::uint64_t earlier = judging_;
  const Tape<Real> exact = to_exact(tape);
  Outcome outcome = certify(exact);
  if (outcome == Outcome::excluded) outcome = certify_near(exact);
  judging_ = earlier + (work_done() - start);
  return outcome;
}

Outcome Inquiry::certify_near(const Tape<Real>& excluded) {
  Tape<Real> mended = excluded;
  Reading<Real> reading = Mender<Real>(*this).mend(mended, run(mended));
  for (int retry = 0; urgent_ && retry < 3 && reading.rejected(); ++retry)
    reading = Mender<Real>(*this).mend(mended, reading);
  if (reading.accepted()) {
    const Outcome outcome = certify(mended);
    if (std::ranges::none_of(reading.margins, clearly_fails)) return outcome;
  } else if (!reading.rejected() || reading.gap_relation != Relation::equal) {
    return Outcome::excluded;
  }
  for (const int places : {1, 3, 6}) {
    if (violating || admitted_.empty()) break;
    const auto solution = along_chord(*this, dice.one_of(admitted_), excluded, places);
    if (solution) certify(*solution);
  }
  // The case is only near the one asked about, so that it holds says nothing of rounding.
  return violating ? Outcome::violated : Outcome::excluded;
}

void Inquiry::begin_round(const SearchBudget& budget) {
  budget_ = budget;
  judging_before_round_ = judging_;
  past_limit_before_round_ = past_limit();
  accepted.make_room(budget.certified);
  drowned.make_room(budget.certified);
}

void Inquiry::begin_stage(std::int64_t cases, std::uint64_t work, double share_of_time) {
  last_run_ = runs_ + cases;
  stage_work_ = work;
  last_work_ = own_work() + work;
  share_of_time_ = share_of_time;
}

void Inquiry::for_a_share(double share, const std::function<void()>& task) {
  const auto work = static_cast<std::uint64_t>(share * static_cast<double>(stage_work_));
  const std::uint64_t stage_end =
      std::exchange(last_work_, std::min(last_work_, own_work() + work));
  task();
  last_work_ = stage_end;
}

bool Inquiry::stopped() const {
  const bool newly_refused = past_limit() && !past_limit_before_round_ && !tally().violation;
  return violating || newly_refused || deadline_.passed(share_of_time_);
}

bool Inquiry::stage_over() const {
  return runs_ >= last_run_ || own_work() >= last_work_ || stopped();
}

}  // namespace lemmacheck::detail
