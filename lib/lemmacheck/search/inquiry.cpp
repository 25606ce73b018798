#include <lemmacheck/search/detail/inquiry.hpp>

#include <cfenv>

#include <lemmacheck/claim/detail/comparison.hpp>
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
constexpr std::uint64_t work_past_a_limit = 1'500'000'000;

std::size_t fingerprint(const Tape<Real>& tape) {
  std::string text;
  for (const Segment<Real>& segment : tape) {
    for (const Real& x : segment.values) text += x.str() + ',';
  }
  return std::hash<std::string>()(text);
}

bool clearly_fails(const Margin& margin) { return margin.slack < -1e-20 * (1 + margin.size); }

}  // namespace

template <ClaimScalar T>
void Inquiry::play(Tape<T>& tape, const Style& style, Transcript<T>& transcript,
                   Reading<T>& reading) {
  using State = typename Reading<T>::State;
  transcript.assumptions.clear();
  transcript.claims.clear();
  transcript.rejected = false;
  Player<T> player(tape, dice, style);
  Trial<T> trial(transcript, player);
  charge_work(400);
  try {
    if constexpr (std::same_as<T, Real>) {
      const WorkLimit limit(work_of_a_case());
      claim_.in_real(trial);
    } else {
      claim_.in_double(trial);
    }
    read(transcript, reading);
    if (reading.accepted()) player.trim();
  } catch (const EmptyDomain&) {
    read(transcript, reading);
  } catch (const PastLimit&) {
    note_limit();
    reading.state = State::empty;
  } catch (const OutsideDomain&) {
    reading.state = State::empty;
  } catch (const TooCostly&) {
    reading.state = State::empty;
  } catch (...) {  // `judge` says what it means.
    charge_work(5000);
    reading.state = State::broken;
  }
}

const Reading<double>& Inquiry::run(Tape<double>& tape, const Style& style) {
  play(tape, style, rounded_transcript_, rounded_);
  ++tally.cases;
  if (rounded_.state == Reading<double>::State::broken) {
    ++tally.accepted;
    if (due(broken_seen_, 1)) certify(tape);
  }
  if (!rounded_.accepted()) return rounded_;
  ++tally.accepted;
  sample(accepted, accepted_seen_, tape);
  if (rounded_.infinite && due(infinite_seen_, 0.5)) certify(tape);
  for (Margin& margin : rounded_.margins) {
    examine(tape, margin);
    archive.offer(tape, margin);
  }
  return rounded_;
}

const Reading<Real>& Inquiry::run(Tape<Real>& tape, const Style& style) {
  {
    const Precision precision(steering_digits);
    Transcript<Real> transcript;
    play(tape, style, transcript, exact_);
  }
  ++tally.cases;
  if (exact_.accepted()) ++tally.accepted;
  const bool broken = exact_.state == Reading<Real>::State::broken;
  const auto& margins = exact_.margins;
  const bool negative = exact_.accepted() &&
                        std::ranges::any_of(margins, [](const Margin& m) { return m.slack < 0; });
  const bool level = exact_.accepted() && std::ranges::any_of(margins, &Margin::fails);
  if (negative || (level && due(faint_seen_, 20)) || (broken && due(broken_seen_, 1)))
    certify(tape);
  return exact_;
}

/// Has an apparent violation judged. One that is only rounding must not attract the optimisers, so
/// its sign is dropped.
void Inquiry::examine(const Tape<double>& tape, Margin& margin) {
  const double depth = std::abs(margin.relative());
  if (margin.relation != Relation::equal && depth <= least_rounding) {
    sample(drowned, drowned_seen_, tape);
  }
  if (!margin.fails()) return;
  double& rounding = rounding_.try_emplace(margin.link, least_rounding).first->second;
  if (depth <= rounding || !outlasts_rounding(tape, margin)) {
    if (due(faint_seen_, 1)) certify(tape);
  } else if (due(clear_seen_, 2) || dwarfs_those_judged(margin)) {
    widest_judged_[margin.link] = std::max(widest_judged_[margin.link], std::abs(margin.slack));
    urgent_ = true;
    const Outcome outcome = certify_failure(tape, margin);
    urgent_ = outcome == Outcome::violated;
    if (outcome == Outcome::holds || outcome == Outcome::tie) {
      rounding = std::max(rounding, std::min(2 * depth, most_rounding));
    }
  }
  margin.slack = std::abs(margin.slack);
}

/// False alarms of one size, however many, must not hide a failure of another.
bool Inquiry::dwarfs_those_judged(const Margin& margin) {
  return certify_work_ < 2 * budget_.certify_work &&
         std::abs(margin.slack) > 100 * widest_judged_[margin.link];
}

Outcome Inquiry::certify_failure(const Tape<double>& tape, const Margin& margin) {
  if (entries_of(tape) <= most_entries_judged_as_found) return certify(tape);
  const double deep_enough = std::max(margin.relative() / 2, -most_rounding);
  Reading<double> reading;
  const Tape<double> coarse = coarsened(tape, [&](Tape<double>& next) {
    play(next, {}, rounded_transcript_, reading);
    const auto now = std::ranges::find(reading.margins, margin.link, &Margin::link);
    return reading.accepted() && now != reading.margins.end() && now->relative() < deep_enough &&
           outlasts_rounding(next, *now);
  });
  const Outcome outcome = certify(to_exact(coarse));
  return outcome == Outcome::violated ? outcome : certify(tape);
}

void Inquiry::note_limit() {
  if (past_limit) return;
  past_limit = std::current_exception();
  work_at_limit_ = work_done();
}

/// Whether the slack stays the same when every operation rounds up, and when every one rounds down.
bool Inquiry::outlasts_rounding(const Tape<double>& tape, const Margin& margin) {
  Reading<double> reading;
  return std::ranges::all_of(std::array{FE_UPWARD, FE_DOWNWARD}, [&](int direction) {
    Tape<double> copy = tape;
    std::fesetround(direction);
    play(copy, {}, rounded_transcript_, reading);
    std::fesetround(FE_TONEAREST);
    // On the edge of an assumption this test says nothing.
    if (reading.rejected()) return true;
    const Score other = score(reading, {margin.link, Lens::absolute});
    return other.obstacles == 0 && std::abs(other.value - margin.slack) < -margin.slack / 4;
  });
}

/// Picks the first few cases of a kind, and then ever fewer, so that no kind floods the judge.
bool Inquiry::due(std::int64_t& seen, double eagerness) {
  if (certify_work_ >= budget_.certify_work * (eagerness > 1 ? 4 : 1) / 2) return false;
  const double quota = eagerness * std::max(0.5, static_cast<double>(budget_.certified) / 50);
  return ++seen == 1 || dice.chance(quota / static_cast<double>(seen));
}

void Inquiry::sample(std::vector<Tape<double>>& kept, std::int64_t& seen,
                     const Tape<double>& tape) {
  const std::int64_t room = std::max<std::int64_t>(budget_.certified, 16);
  if (++seen <= room) {
    kept.push_back(tape);
  } else if (const std::int64_t place = dice.below(seen); place < room) {
    kept[place] = tape;
  }
}

Judgement Inquiry::judge(Tape<Real>& tape, const Style& style) {
  Player<Real> player(tape, dice, style);
  try {
    return detail::judge(
        claim_, [&]() -> Choices<Real>& { return player.rewind(); }, work_of_a_case());
  } catch (const PastLimit&) {
    note_limit();
    Judgement skipped;
    skipped.outcome = Outcome::outside;
    return skipped;
  }
}

Outcome Inquiry::certify(Tape<Real> tape) {
  if (!judged_.insert(fingerprint(tape)).second) return Outcome::outside;
  const std::uint64_t start = work_done();
  const Judgement judgement = judge(tape);
  if (judgement.outcome == Outcome::unsettled && !is_suspicious(tape, judgement)) {
    ++tally.out_of_reach;
  } else {
    tally.add(judgement);
  }
  if (judgement.outcome == Outcome::holds && judgement.assumed && admitted_.size() < most_admitted)
    admitted_.push_back(tape);
  if (judgement.outcome == Outcome::violated && !violating) violating = tape;
  if (judgement.outcome == Outcome::undefined && !undefined) undefined = tape;
  // Judging has its own allowance, and takes nothing from the stage.
  certify_work_ += work_done() - start;
  last_work_ += work_done() - start;
  return judgement.outcome;
}

Outcome Inquiry::certify(const Tape<double>& tape) {
  Tape<Real> exact = to_exact(tape);
  const Outcome outcome = certify(exact);
  if (outcome != Outcome::excluded) return outcome;
  const std::uint64_t start = work_done();
  const std::uint64_t certify_work = certify_work_;
  const std::uint64_t last_work = last_work_;
  const Outcome nearby = certify_near(exact);
  certify_work_ = certify_work + (work_done() - start);
  last_work_ = last_work + (work_done() - start);
  return nearby;
}

Outcome Inquiry::certify_near(const Tape<Real>& excluded) {
  Tape<Real> mended = excluded;
  Reading<Real> reading = Mender<Real>(*this).mend(mended, run(mended));
  for (int retry = 0; urgent_ && retry < 3 && reading.rejected(); ++retry)
    reading = Mender<Real>(*this).mend(mended, reading);
  const bool fails = reading.accepted() && std::ranges::any_of(reading.margins, clearly_fails);
  if (reading.accepted()) {
    const Outcome outcome = certify(mended);
    if (!fails) return outcome;
  } else if (!reading.rejected() || reading.gap_relation != Relation::equal) {
    return Outcome::excluded;
  }
  for (const int places : {1, 3, 6}) {
    if (violating || admitted_.empty()) break;
    const auto solution = along_chord(*this, dice.one_of(admitted_), excluded, places);
    if (solution) certify(*solution);
  }
  if (violating) return Outcome::violated;
  if (fails) suspect(mended);
  // The case is only near the one asked about, so that it holds says nothing of rounding.
  return Outcome::excluded;
}

/// A case that breaks the claim and all but meets the assumptions is no witness, but is a doubt.
void Inquiry::suspect(Tape<Real> tape) {
  Judgement judgement = judge(tape);
  if (judgement.outcome != Outcome::excluded) return;
  judgement.outcome = Outcome::unsettled;
  judgement.message =
      "no rational point was found that meets this assumption exactly; the claim fails at one "
      "that meets it to 100 digits";
  tally.add(judgement);
}

/// Overlapping sides are suspicious, and so is a throw where `double` sees no margin. Neither is
/// where the numbers are so extreme that they leave the range of `double`.
bool Inquiry::is_suspicious(const Tape<Real>& tape, const Judgement& judgement) {
  if (judgement.too_costly) return urgent_;
  Tape<double> rounded = to_rounded(tape);
  Transcript<double> transcript;
  Reading<double> reading;
  std::feclearexcept(FE_OVERFLOW | FE_UNDERFLOW);
  play(rounded, {}, transcript, reading);
  if (std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0) return false;
  if (judgement.root_of_tie) {
    return reading.accepted() && std::ranges::any_of(reading.margins, [](const Margin& m) {
             return m.fails() && (is_strict(m.relation) || m.slack < -most_rounding);
           });
  }
  const auto clearly_holds = [](const Margin& m) {
    return m.relation == Relation::equal ? m.relative() > -least_rounding : !m.fails();
  };
  return judgement.comparison || !reading.accepted() ||
         !std::ranges::all_of(reading.margins, clearly_holds);
}

void Inquiry::begin_stage(std::int64_t cases, std::uint64_t work, double share_of_time) {
  last_case_ = tally.cases + cases;
  last_work_ = work_done() + work;
  share_of_time_ = share_of_time;
}

bool Inquiry::stage_over() const {
  if (past_limit && !tally.violation && work_done() > work_at_limit_ + work_past_a_limit)
    return true;
  return violating || tally.cases >= last_case_ || work_done() >= last_work_ ||
         deadline_.passed(share_of_time_);
}

}  // namespace lemmacheck::detail
