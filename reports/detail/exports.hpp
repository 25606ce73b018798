#pragma once

// The forms of a report that programs read.

#include <string>

#include <reports/detail/outline.hpp>

namespace lemmacheck::reports::detail {

/// One table, with a row for each gap, claim, measurement and point of a slack curve.
std::string results_csv(const Outline& outline);
std::string junit_xml(const Outline& outline);

}  // namespace lemmacheck::reports::detail
