#pragma once

#include <lemmacheck/language/detail/steps.hpp>

namespace lemmacheck::detail::language {

/// Makes the claim run, prove and simulate the step. `alone` says that its file has no other.
void give_body(const std::shared_ptr<const Script>& script, Step step, bool alone, Claim& claim);

}  // namespace lemmacheck::detail::language
