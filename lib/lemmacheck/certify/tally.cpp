#include <lemmacheck/certify/tally.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck::detail {
namespace {

void keep_shorter(std::optional<Judgement>& kept, const Judgement& other) {
  if (!kept || format_inputs(other.inputs).size() < format_inputs(kept->inputs).size()) {
    kept = other;
  }
}

void keep_tighter(std::optional<Judgement>& kept, const Judgement& other) {
  const double margin = relative_slack(*other.comparison);
  const double kept_margin = kept ? relative_slack(*kept->comparison) : 2;
  if (margin < kept_margin) kept.reset();
  if (margin <= kept_margin) keep_shorter(kept, other);
}

}  // namespace

void Tally::add(const Judgement& judgement) {
  digits = std::max(digits, judgement.digits);
  switch (judgement.outcome) {
    case Outcome::tie:
    case Outcome::holds:
      if (!judgement.admitted) {
        ++excluded;
        break;
      }
      ++certified;
      if (judgement.outcome == Outcome::tie) {
        const Precision precision(judgement.digits);
        ++ties;
        tie_width = max(tie_width, difference(*judgement.comparison).width());
      }
      keep_tighter(tightest, judgement);
      break;
    case Outcome::violated:
      ++certified;
      keep_shorter(violation, judgement);
      break;
    case Outcome::excluded:
    case Outcome::outside:
      ++excluded;
      break;
    case Outcome::strict_tie:
    case Outcome::unsettled:
      keep_shorter(suspicion, judgement);
      break;
    case Outcome::undefined:
      keep_shorter(error, judgement);
      break;
  }
}

}  // namespace lemmacheck::detail
