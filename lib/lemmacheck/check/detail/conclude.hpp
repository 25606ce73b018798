#pragma once

#include <lemmacheck/certify/tally.hpp>
#include <lemmacheck/check/result.hpp>

namespace lemmacheck::detail {

/// Copies the counts and cases into the result, and sets the verdict that they give without a
/// proof. `whole` says that the cases were all there are, or all that were asked for.
void conclude(Result& result, const Tally& tally, bool whole);

/// Why a case is outside the domain or the assumptions.
std::string why_excluded(const Judgement& judgement);

}  // namespace lemmacheck::detail
