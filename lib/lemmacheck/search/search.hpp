#pragma once

// Looks for a case that breaks a claim. Nothing here is trusted: it only proposes cases to `judge`.

#include <lemmacheck/certify/tally.hpp>

namespace lemmacheck::detail {

/// Each stage ends at its number of cases or at its work (see `work_done`), whichever comes first.
struct SearchBudget {
  std::int64_t generated = 0;  ///< Cases drawn at random, in `double`.
  std::int64_t optimised = 0;  ///< Cases spent on optimising the slack, in `double`.
  std::int64_t certified = 0;  ///< Cases judged in `Real`.
  std::int64_t refined = 0;    ///< Cases spent in `Real` where the slack drowns in rounding.
  std::uint64_t double_work = 0;
  std::uint64_t certify_work = 0;
  std::uint64_t refine_work = 0;
};

Tally search(const Claim& claim, std::uint64_t seed, const SearchBudget& budget,
             const Deadline& deadline);

}  // namespace lemmacheck::detail
