#include <lemmacheck/certify/exhaust.hpp>

#include <ranges>

#include <lemmacheck/game/detail/parallel.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_stretches = 16;
constexpr std::uint64_t work_of_a_turn = second / 100;
constexpr std::uint64_t work_beside_a_case = 1500;
/// A span overstates a domain whose ranges depend on each other, but seldom by this much.
constexpr double most_overstatement = 16;

std::vector<std::string> describe_domain(const Claim& claim, const Inputs& first_case,
                                         const Inputs& last_case) {
  if (first_case.empty() && last_case.empty()) return {};
  const Judgement first = judge(claim, first_case);
  const Judgement last = judge(claim, last_case);
  std::vector<std::string> lines;
  for (std::size_t i = 0; i < last.domains.size(); ++i) {
    const bool varies = i < first.domains.size() && first.domains[i] != last.domains[i];
    lines.push_back(varies ? fmt::format("{} in its range, from {} at first to {} at last",
                                         last.inputs[i].name, first.domains[i], last.domains[i])
                           : fmt::format("{} in {}", last.inputs[i].name, last.domains[i]));
  }
  return lines;
}

bool comes_before(const Inputs& a, const Inputs& b) {
  return std::ranges::lexicographical_compare(a, b, [](const Input& x, const Input& y) {
    return std::lexicographical_compare(x.entries.data(), x.entries.data() + x.entries.size(),
                                        y.entries.data(), y.entries.data() + y.entries.size());
  });
}

}  // namespace

bool Exhaustion::proves() const {
  return complete() && tally_.certified > 0 && tally_.ties == 0 && !tally_.error &&
         !tally_.suspicion && !tally_.strict_tie && tally_.out_of_reach == 0;
}

void Exhaustion::go_on(std::int64_t most_cases, std::uint64_t most_work, const Deadline& deadline) {
  const double largest_span = 2 * static_cast<double>(most_cases);
  const auto is_hopeless = [&] {
    const double span = std::ranges::max(
        stretches_ | std::views::transform([](const Stretch& s) { return s.odometer.span(); }));
    return work_ > most_work / 32 &&
           span * static_cast<double>(work_) > most_overstatement * static_cast<double>(most_work) *
                                                   static_cast<double>(tally_.cases + 1);
  };
  while (finite_ && !stretches_.empty() && tally_.cases <= most_cases && work_ < most_work &&
         !deadline.passed() && !is_hopeless()) {
    const std::uint64_t share = (most_work - work_) / stretches_.size();
    const auto turn = [&](Index i) {
      take_turn(stretches_[i], std::min(share, work_of_a_turn), std::max(share, most_work / 3),
                largest_span);
    };
    const std::uint64_t own_work = work_done();
    const std::uint64_t earlier_work = work_;
    // The body of a C++ claim has never had to be safe on several threads.
    if (claim_.is_claim_file() && stretches_.size() > 1) {
      in_parallel(std::ssize(stretches_), turn);
    } else {
      for (Index i = 0; i < std::ssize(stretches_); ++i) turn(i);
    }
    for (const Stretch& stretch : stretches_) work_ += stretch.work;
    // This thread is charged for all the turns, whichever of them it took.
    charge_work(own_work + (work_ - earlier_work) - work_done());
    const bool going = gather(largest_span);
    if (tick_) tick_();
    if (!going) break;
    if (most_work > 8 * work_of_a_turn) divide();
  }
  if (failure_ && !tally_.violation) std::rethrow_exception(failure_);
  if (proves() && first_ && domain_.empty() && claim_.domain.empty())
    domain_ = describe_domain(claim_, *first_, *last_);
}

void Exhaustion::take_turn(Stretch& stretch, std::uint64_t work, std::uint64_t most_work_of_a_case,
                           double largest_span) const {
  using State = Stretch::State;
  stretch = {.odometer = std::move(stretch.odometer)};
  Odometer& odometer = stretch.odometer;
  CaseTally& tally = stretch.tally;
  const auto next_case = [&] {
    charge_work(work_beside_a_case);
    Judgement judgement =
        judge(claim_, [&]() -> Choices<Real>& { return odometer.rewind(); }, most_work_of_a_case);
    if (!odometer.finite() || !judgement.enumerable) return State::not_finite;
    if (judgement.too_costly || judgement.stopped_short) return State::too_costly;
    ++tally.cases;
    tally.add(judgement);
    tally.accepted = tally.cases - tally.excluded;
    if (judgement.outcome == Outcome::violated) return State::violated;
    if (judgement.outcome == Outcome::tie && !judgement.admitted) ++tally.out_of_reach;
    if (judgement.outcome == Outcome::holds) {
      if (!stretch.first) stretch.first = judgement.inputs;
      stretch.last = std::move(judgement.inputs);
    }
    return odometer.advance() ? State::open : State::finished;
  };
  const std::uint64_t start = work_done();
  try {
    do {
      stretch.state = next_case();
    } while (stretch.state == State::open && work_done() - start < work &&
             odometer.span() <= largest_span);
  } catch (const InputError&) {
    stretch.state = State::threw;
    stretch.failure = std::current_exception();
  }
  stretch.work = work_done() - start;
}

bool Exhaustion::gather(double largest_span) {
  using State = Stretch::State;
  bool going = true;
  std::vector<Stretch> left;
  for (Stretch& stretch : stretches_) {
    tally_.add(stretch.tally);
    note_ends(stretch);
    if (stretch.state == State::threw) failure_ = stretch.failure;
    // Only an earlier case can still matter.
    if (stretch.state == State::violated || stretch.state == State::threw) break;
    if (stretch.state == State::finished) continue;
    finite_ = finite_ && stretch.state != State::not_finite;
    going = going && stretch.state == State::open && stretch.odometer.span() <= largest_span;
    left.push_back(std::move(stretch));
  }
  stretches_ = std::move(left);
  return going;
}

void Exhaustion::note_ends(const Stretch& stretch) {
  if (stretch.first && (!first_ || comes_before(*stretch.first, *first_))) first_ = stretch.first;
  if (stretch.last && (!last_ || comes_before(*last_, *stretch.last))) last_ = stretch.last;
}

void Exhaustion::divide() {
  for (std::size_t i = stretches_.size(); i-- > 0 && stretches_.size() < most_stretches;) {
    if (std::optional<Odometer> later = stretches_[i].odometer.split()) {
      stretches_.insert(stretches_.begin() + static_cast<std::ptrdiff_t>(i + 1),
                        {.odometer = std::move(*later)});
    }
  }
}

}  // namespace lemmacheck::detail
