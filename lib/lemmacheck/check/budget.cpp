#include <lemmacheck/check/detail/budget.hpp>

#include <fmt/format.h>

namespace lemmacheck::detail {

SearchBudget search_budget(const Claim& claim, const CheckOptions& options) {
  constexpr std::uint64_t any_work = std::uint64_t{1} << 58;
  const std::int64_t certified =
      claim.about.certified > 0 ? claim.about.certified : usual_certified;
  if (options.cases) {
    const std::int64_t n = *options.cases;
    return {.generated = n - n / 3,
            .optimised = n / 3,
            .certified = std::clamp<std::int64_t>(n / 10, 1,
                                                  std::max(certified, n / 10'000 * certified / 10)),
            .refined = n / 50,
            .double_work = any_work,
            .certify_work = 10 * second + n * 10'000,
            .refine_work = second / 5 + n * 5'000};
  }
  // A claim file counts its work in `double` too, so it can safely be given far more cases.
  if (claim.is_claim_file() && claim.about.cases == 0) {
    return {.generated = 100'000,
            .optimised = 500'000,
            .certified = certified,
            .refined = 30'000,
            .double_work = 3 * second,
            .certify_work = 3 * second,
            .refine_work = 2 * second};
  }
  const std::int64_t cases = claim.about.cases > 0 ? claim.about.cases : usual_cases;
  return {.generated = cases,
          .optimised = cases / 2,
          .certified = certified,
          .refined = 3 * certified,
          .double_work = any_work,
          .certify_work = 10 * second,
          .refine_work = second / 10};
}

std::string budget_name(const CheckOptions& options) {
  std::vector<std::string> words;
  if (options.thorough) words.emplace_back("thorough");
  if (options.cases) words.push_back(fmt::format("--cases {}", *options.cases));
  if (options.seconds) words.push_back(fmt::format("--seconds {}", *options.seconds));
  if (!options.stored_witness) words.emplace_back("--no-witness");
  if (!options.search) words.emplace_back("--no-search");
  if (!options.prove) words.emplace_back("--no-proof");
  return words.empty() ? "default" : fmt::format("{}", fmt::join(words, " "));
}

}  // namespace lemmacheck::detail
