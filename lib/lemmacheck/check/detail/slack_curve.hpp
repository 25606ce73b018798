#pragma once

#include <lemmacheck/check/result.hpp>

namespace lemmacheck::detail {

/// The slack of a claim whose one input is a number, over its domain and closely around `focus`.
std::optional<SlackCurve> trace_slack(const Claim& claim, const Inputs& focus);

}  // namespace lemmacheck::detail
