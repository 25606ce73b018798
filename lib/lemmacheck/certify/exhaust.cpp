#include <lemmacheck/certify/exhaust.hpp>

namespace lemmacheck::detail {
namespace {

/// Counts through all choices. The range of a digit may depend on the digits before it.
class Odometer : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override {
    if (block.kind != Block<Real>::Kind::integers) give_up();
    const Real first = block.low_open ? floor(block.low) + 1 : ceil(block.low);
    const Real last = block.high_open ? ceil(block.high) - 1 : floor(block.high);
    if (!first.is_integer() || !last.is_integer()) give_up();
    const auto size = static_cast<std::size_t>(block.rows * block.columns);
    if (size > 0 && last < first) throw EmptyDomain();
    const std::size_t start = position_;
    position_ += size;
    if (digits_.size() < position_) {
      digits_.resize(position_, first);
      lasts_.resize(position_, last);
    }
    span_ *= std::pow((last - first + 1).to_double(), static_cast<double>(size));
    return std::span(digits_).subspan(start, size);
  }

  Odometer& rewind() {
    position_ = 0;
    span_ = 1;
    return *this;
  }

  bool advance() {
    while (!digits_.empty() && digits_.back() == lasts_.back()) {
      digits_.pop_back();
      lasts_.pop_back();
    }
    if (digits_.empty()) return false;
    digits_.back() += 1;
    return true;
  }

  bool finite() const { return finite_; }
  /// The number of cases, were every range as large as in this one.
  double span() const { return span_; }

 private:
  [[noreturn]] void give_up() {
    finite_ = false;
    throw EmptyDomain();
  }

  std::vector<Real> digits_;
  std::vector<Real> lasts_;
  std::size_t position_ = 0;
  double span_ = 1;
  bool finite_ = true;
};

std::vector<std::string> describe_domain(const Claim& claim, const Inputs& first_case,
                                         const Inputs& last_case) {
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

}  // namespace

bool Exhaustion::proves() const {
  return end == End::complete && tally.certified > 0 && tally.ties == 0 && !tally.violation &&
         !tally.error && !tally.suspicion && tally.out_of_reach == 0;
}

Exhaustion exhaust(const Claim& claim, std::int64_t most_cases, std::uint64_t most_work,
                   const Deadline& deadline) {
  using End = Exhaustion::End;
  const std::uint64_t start = work_done();
  Exhaustion result;
  Tally& tally = result.tally;
  const auto ending = [&](End end) {
    result.end = end;
    return result;
  };
  Odometer odometer;
  std::optional<Inputs> first;
  Inputs last;
  do {
    Judgement judgement =
        judge(claim, [&]() -> Choices<Real>& { return odometer.rewind(); }, most_work);
    if (judgement.too_costly) return ending(End::too_costly);
    if (!odometer.finite() || !judgement.enumerable) return ending(End::not_finite);
    ++tally.cases;
    tally.add(judgement);
    tally.accepted = tally.cases - tally.excluded;
    if (judgement.outcome == Outcome::violated) return ending(End::violated);
    if (judgement.outcome == Outcome::tie && !judgement.admitted) ++tally.out_of_reach;
    if (tally.cases > most_cases || odometer.span() > 2 * static_cast<double>(most_cases)) {
      return ending(End::too_many);
    }
    charge_work(1500);
    if (work_done() - start > most_work || deadline.passed()) return ending(End::too_costly);
    if (judgement.outcome == Outcome::holds) {
      if (!first) first = judgement.inputs;
      last = std::move(judgement.inputs);
    }
  } while (odometer.advance());
  if (first) result.domain = describe_domain(claim, *first, last);
  return ending(End::complete);
}

}  // namespace lemmacheck::detail
