#pragma once

#include <lemmacheck/check/result.hpp>

namespace lemmacheck::detail {

/// The slack of a claim whose one input is a number, over its domain and closely around `focus`.
/// After a quick check it is traced quickly too.
std::optional<SlackCurve> trace_slack(const Claim& claim, const Inputs& focus,
                                      std::uint64_t work_so_far);

}  // namespace lemmacheck::detail
