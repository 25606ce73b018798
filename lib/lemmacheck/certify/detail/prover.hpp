#pragma once

#include <lemmacheck/claim/claim.hpp>
#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail {

/// Tries to show that the claims of a file are defined and true on the whole of its domain, and
/// that some point meets all its assumptions. It handles a few variables that are single numbers.
std::optional<Proof> prove(const language::Script& script, const language::Statements& statements,
                           std::uint64_t work);

}  // namespace lemmacheck::detail
