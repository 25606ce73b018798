#pragma once

// The one case that --at gives.

#include <variant>

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck::app {

/// Reads "K=2, p=[1/4, 0.75]", or "@FILE" for a file that holds such values or a saved result.
Inputs read_given_case(const std::string& text);

/// For each step of one file, the values that it takes, or why it cannot be judged at them.
/// Throws `InputError` if no step can be judged, or none takes one of the values.
std::vector<std::variant<Inputs, std::string>> share_given_case(const Inputs& given,
                                                                const std::vector<Claim>& steps);

}  // namespace lemmacheck::app
