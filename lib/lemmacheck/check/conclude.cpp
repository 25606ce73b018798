#include <lemmacheck/check/detail/conclude.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t longest_fraction = 40;
constexpr std::int64_t fewest_accepted = 20;

/// Enough digits to show where the two sides part.
int digits_to_tell_apart(const Comparison<Real>& c, int available) {
  const double closeness = std::abs(relative_slack(c));
  const int needed = closeness > 0 ? 4 - static_cast<int>(std::log10(closeness)) : 0;
  return std::clamp(needed, 12, std::min(available, 100));
}

std::string show(const Real& x, int digits) {
  if (!x.is_exact() && x.width().is_infinite()) return x.str();
  return x.is_exact() && x.str().size() <= longest_fraction ? x.str() : x.decimal(digits);
}

Case to_case(const Judgement& judgement) {
  Case result{.inputs = judgement.inputs};
  if (!judgement.comparison) return result;
  const Precision precision(judgement.digits);
  const Comparison<Real>& c = *judgement.comparison;
  const int digits = digits_to_tell_apart(c, judgement.digits);
  const Real margin = slack(c);
  result.left = show(c.left, digits);
  result.relation = symbol(c.relation);
  result.right = show(c.right, digits);
  result.slack = certainly_less(0, abs(margin)) ? margin.decimal(6) : "0";
  result.file = c.site->file;
  result.line = c.site->line;
  result.code = c.site->text;
  result.circumstances = judgement.circumstances;
  return result;
}

void give(Result& result, Verdict verdict, const Judgement& judgement) {
  result.verdict = verdict;
  result.witness = to_case(judgement);
  if (verdict == Verdict::undecided) {
    result.message = fmt::format("at {} digits, {}", judgement.digits, judgement.message);
  } else if (verdict == Verdict::error) {
    result.message = judgement.message;
  }
}

}  // namespace

void conclude(Result& result, const Tally& tally, bool whole) {
  result.cases = std::max(tally.cases, tally.certified);
  result.accepted = std::max(tally.accepted, tally.certified);
  result.certified = tally.certified;
  result.ties = tally.ties;
  result.digits = tally.digits;
  if (tally.ties > 0) result.tie_width = tally.tie_width.decimal(2);
  if (tally.tightest && !tally.violation) result.tightest = to_case(*tally.tightest);
  if (tally.out_of_reach > 0 && !tally.violation) {
    result.notes.push_back(
        fmt::format("{} cases with no sign of a violation were beyond the reach of the arithmetic, "
                    "and are not counted as certified.",
                    tally.out_of_reach));
  }
  // `double` lets through cases on the edge of an assumption, which `Real` may then exclude.
  const bool too_few = whole ? tally.certified == 0
                             : tally.accepted < std::min(fewest_accepted, 1 + tally.cases / 10) ||
                                   (tally.certified < 3 && tally.excluded > fewest_accepted);
  if (tally.violation) {
    give(result, Verdict::refuted, *tally.violation);
  } else if (tally.error) {
    give(result, Verdict::error, *tally.error);
  } else if (tally.suspicion) {
    give(result, Verdict::undecided, *tally.suspicion);
  } else if (too_few && tally.out_of_reach == 0 && tally.cases > 0) {
    result.verdict = Verdict::vacuous;
    result.message = fmt::format(
        "too few cases met the assumptions ({} certified of {} tried); build them into the "
        "domains, or see whether they can hold at all",
        tally.certified, tally.cases);
  } else if (tally.certified <= tally.out_of_reach) {
    result.verdict = Verdict::undecided;
    result.message = fmt::format("only {} cases could be certified", tally.certified);
  } else {
    result.verdict = Verdict::survived;
  }
}

std::string why_excluded(const Judgement& judgement) {
  if (judgement.outcome == Outcome::outside) return judgement.message;
  if (!judgement.comparison) return "the claim states nothing there";
  return fmt::format("the assumption `{}` does not hold", judgement.comparison->site->text);
}

}  // namespace lemmacheck::detail
