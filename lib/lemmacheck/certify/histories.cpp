#include <lemmacheck/certify/detail/histories.hpp>

#include <lemmacheck/certify/detail/odometer.hpp>
#include <lemmacheck/certify/tally.hpp>
#include <lemmacheck/game/stream.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::int64_t most_histories = 5000;
constexpr std::uint64_t work_on_histories = 3 * second;

/// Counts through the integers of short histories, and takes anything else at random.
class OutcomeChoices : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override {
    asked = true;
    const bool whole = block.kind == Block<Real>::Kind::integers;
    if (whole && counts_) return odometer_.draw(block);
    sampled_ = true;
    values_.clear();
    for (Index i = 0; i < block.rows * block.columns; ++i) {
      const Real u =
          Real::ratio(1 + static_cast<Index>(999 * Stream{1, history_}.at(position_++)), 1000);
      values_.push_back(whole                   ? floor(u * (block.high + 1))
                        : is_finite(block.high) ? u
                        : is_finite(block.low)  ? 4 * u
                                                : 8 * u - 4);
    }
    return values_;
  }

  Choices<Real>& rewind() {
    position_ = 0;
    odometer_.rewind();
    return *this;
  }

  /// False if there is no other.
  bool advance() {
    ++history_;
    counts_ = counts_ && !sampled_ && odometer_.span() <= most_histories;
    return !counts_ || odometer_.advance();
  }

  bool asked = false;

 private:
  Odometer odometer_;
  bool counts_ = true;
  bool sampled_ = false;
  std::uint64_t history_ = 0;
  std::uint64_t position_ = 0;
  std::vector<Real> values_;
};

/// An outcome that is out of reach, or that an assumption excludes, says the least.
auto gravity(const Judgement& judgement) {
  const Outcome outcome = judgement.outcome;
  return std::tuple(outcome == Outcome::violated, outcome == Outcome::undefined,
                    outcome == Outcome::strict_tie, outcome <= Outcome::tie,
                    outcome == Outcome::unsettled, -judgement.closeness);
}

}  // namespace

Judgement judge_some_histories(const std::function<Judgement(const FromStart&)>& judge_one) {
  OutcomeChoices choices;
  const FromStart from_start = [&]() -> Choices<Real>& { return choices.rewind(); };
  const std::uint64_t start = work_done();
  Judgement worst = judge_one(from_start);
  std::int64_t count = choices.asked ? 1 : 0;
  while (choices.asked && worst.outcome != Outcome::violated && !worst.too_costly &&
         count < most_histories && work_done() - start < work_on_histories && choices.advance()) {
    ++count;
    if (Judgement next = judge_one(from_start); gravity(next) > gravity(worst))
      worst = std::move(next);
  }
  worst.histories = count;
  return worst;
}

}  // namespace lemmacheck::detail
