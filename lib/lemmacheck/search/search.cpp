#include <lemmacheck/search/search.hpp>

#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::uint64_t shrink_work = 800'000'000;
constexpr std::int64_t any_number = std::int64_t{1} << 60;

/// Replaces `found` by a simpler case with the same outcome.
void simplify(Inquiry& inquiry, const Tape<Real>& tape, std::optional<Judgement>& found) {
  inquiry.violating.reset();
  inquiry.begin_stage(any_number, shrink_work, 1.2);
  const Judgement simplest = shrink(inquiry, tape);
  if (simplest.outcome == found->outcome) found = simplest;
}

}  // namespace

Tally search(const Claim& claim, std::uint64_t seed, const SearchBudget& budget,
             const Deadline& deadline) {
  Inquiry inquiry(claim, seed, budget, deadline);
  inquiry.begin_stage(budget.generated, budget.double_work / 4, 0.15);
  generate(inquiry);
  inquiry.begin_stage(budget.generated / 10, budget.double_work / 16, 0.2);
  visit_landmarks(inquiry, claim.landmarks);
  // A first share of the optimising comes before the slow stages, and the rest after them.
  inquiry.begin_stage(budget.optimised / 2, budget.double_work * 3 / 8, 0.35);
  optimise(inquiry);
  inquiry.begin_stage(any_number, budget.certify_work, 0.6);
  certify_sample(inquiry, budget.certified);
  inquiry.begin_stage(budget.refined / 2, budget.refine_work / 2, 0.7);
  refine(inquiry);
  inquiry.begin_stage(budget.optimised - budget.optimised / 2, budget.double_work * 3 / 8, 0.8);
  optimise(inquiry);
  inquiry.begin_stage(budget.refined - budget.refined / 2, budget.refine_work / 2, 0.9);
  refine(inquiry);
  const auto ranked = inquiry.archive.ranked();
  for (std::size_t i = 0;
       i < std::min<std::size_t>(ranked.size(), lenses) && !inquiry.violating && !deadline.passed();
       ++i) {
    inquiry.certify(ranked[i]->tape);
  }

  if (inquiry.violating) {
    simplify(inquiry, Tape<Real>(*inquiry.violating), inquiry.tally.violation);
  } else if (inquiry.past_limit) {
    std::rethrow_exception(inquiry.past_limit);
  } else if (inquiry.undefined) {
    simplify(inquiry, *inquiry.undefined, inquiry.tally.error);
  }
  return inquiry.tally;
}

}  // namespace lemmacheck::detail
