#pragma once

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/search/search.hpp>

namespace lemmacheck::detail {

inline constexpr std::int64_t usual_cases = 10'000;
inline constexpr std::int64_t usual_certified = 200;

/// A second of nominal work.
inline constexpr std::uint64_t second = 1'000'000'000;

SearchBudget search_budget(const Claim& claim, const CheckOptions& options);

/// "default", or the flags that changed it.
std::string budget_name(const CheckOptions& options);

}  // namespace lemmacheck::detail
