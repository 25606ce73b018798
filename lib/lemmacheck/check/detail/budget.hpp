#pragma once

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/search/search.hpp>

namespace lemmacheck::detail {

inline constexpr std::int64_t usual_cases = 10'000;
inline constexpr std::int64_t usual_certified = 200;

/// One turn of each way to a verdict, in this order. The limits of an exhaustion include what it
/// did in earlier rounds.
struct Round {
  std::int64_t exhausted_cases = 0;
  std::uint64_t exhaust_work = 0;
  std::uint64_t proof_work = 0;
  std::optional<SearchBudget> search{};
};

/// Cheap rounds come first, so that an easy claim gets its verdict at once.
std::vector<Round> plan_rounds(const Claim& claim, const CheckOptions& options);

/// For the simulations of a claim file.
double share_of_usual_runs(const CheckOptions& options);

/// "default", or the flags that changed it.
std::string budget_name(const CheckOptions& options);

}  // namespace lemmacheck::detail
