#pragma once

#include <lemmacheck/certify/tally.hpp>

namespace lemmacheck::detail {

struct Exhaustion {
  enum class End { complete, violated, not_finite, too_many, too_costly };
  End end = End::not_finite;
  Tally tally;
  /// Each input's domain; where it depends on earlier inputs, the first and the last.
  std::vector<std::string> domain;

  /// Every case was judged, some met the assumptions, and all of those certainly hold.
  bool proves() const;
};

/// Judges every case of a claim whose inputs are all integers or arrays of them, in increasing
/// order, up to the first violation.
Exhaustion exhaust(const Claim& claim, std::int64_t most_cases, std::uint64_t most_work,
                   const Deadline& deadline);

}  // namespace lemmacheck::detail
