#pragma once

#include <lemmacheck/check/result.hpp>

namespace lemmacheck::app {

/// What `check` prints: what needs attention first and in full, then the rest, then the totals.
std::string summary(std::vector<Result> results, bool colour);

}  // namespace lemmacheck::app
