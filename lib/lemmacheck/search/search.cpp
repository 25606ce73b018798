#include <lemmacheck/search/search.hpp>

#include <utility>

#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::uint64_t shrink_work = second * 4 / 5;
constexpr std::uint64_t worsen_work = second / 100;
constexpr std::uint64_t largest_work = second / 2;
constexpr std::uint64_t pole_work = second / 10;
constexpr std::uint64_t least_extreme_work = second / 25;
/// Once a case is past a limit, only a witness that is found at once saves the file from refusal.
constexpr SearchBudget last_look{
    .generated = 3000, .optimised = 3000, .double_work = second / 8, .certify_work = second / 10};
constexpr std::int64_t most_sequence_cases = 20'000;
constexpr std::int64_t any_number = std::int64_t{1} << 60;

void run_stages(Inquiry& inquiry, const SearchBudget& budget, std::span<const Real> landmarks,
                double earlier_share) {
  inquiry.begin_round(budget);
  const auto begin = [&](std::int64_t cases, std::uint64_t work, double share_of_round) {
    inquiry.begin_stage(cases, work,
                        std::lerp(earlier_share, budget.share_of_time, share_of_round));
  };
  const bool generating = budget.generated > 0;
  if (generating) {
    begin(budget.generated, budget.double_work * 3 / 10, 0.15);
    generate(inquiry);
    begin(budget.generated / 10, budget.double_work / 16, 0.2);
    visit_landmarks(inquiry, landmarks);
    begin(any_number, largest_work, 0.2);
    try_largest(inquiry);
  }
  if (budget.refined > 0) {
    begin(std::min<std::int64_t>(budget.refined, 1500),
          std::max(budget.refine_work / 6, least_extreme_work), 0.3);
    go_beyond_double(inquiry, landmarks);
  }
  begin(std::min<std::int64_t>(budget.optimised, most_sequence_cases), budget.double_work / 4, 0.4);
  pursue_sequences(inquiry);
  const std::uint64_t optimise_work = budget.double_work * (generating ? 9 : 15) / 20;
  begin(budget.optimised, optimise_work + inquiry.work_left(), 0.6);
  optimise(inquiry);
  begin(any_number, budget.certify_work / 3, 0.85);
  certify_sample(inquiry, budget.certified);
  begin(any_number, budget.last_resort_work, 0.9);
  certify_some(inquiry);
  begin(budget.refined, budget.refine_work, 1);
  refine(inquiry);
}

}  // namespace

Search::Search(Examiner& examiner, std::span<const Real> landmarks, std::uint64_t seed,
               const Deadline& deadline)
    : inquiry_(std::make_unique<Inquiry>(examiner, seed, deadline)), landmarks_(landmarks) {}

Search::~Search() = default;

void Search::go_on(const SearchBudget& budget) {
  const KeepExact exact;
  Inquiry& inquiry = *inquiry_;
  run_stages(inquiry, budget, landmarks_, std::exchange(share_of_time_, budget.share_of_time));
  if (inquiry.past_limit() && !inquiry.violating) run_stages(inquiry, last_look, landmarks_, 1);

  if (const std::optional<Tape<Real>> violating = std::exchange(inquiry.violating, std::nullopt)) {
    inquiry.begin_stage(any_number, shrink_work, 1.2);
    shrink(inquiry, *violating, Outcome::violated);
    inquiry.begin_stage(any_number, worsen_work, 1.2);
    worsen(inquiry, to_rounded(*violating));
  } else if (inquiry.undefined && !inquiry.past_limit() && !std::exchange(shrunk_error_, true)) {
    inquiry.begin_stage(any_number, shrink_work, 1.2);
    shrink(inquiry, *inquiry.undefined, Outcome::undefined);
  }
}

std::optional<std::string> Search::find_pole() {
  const KeepExact exact;
  inquiry_->begin_stage(any_number, pole_work, 1);
  return detail::find_pole(*inquiry_);
}

}  // namespace lemmacheck::detail
