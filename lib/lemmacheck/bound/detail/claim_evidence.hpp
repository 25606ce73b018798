#pragma once

#include <lemmacheck/claim/claim.hpp>
#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail {

/// Tunes the inputs of a claim file against it, simulates its means at a ladder of horizons, and
/// confirms the worst instance on fresh runs. `horizon` names the input that counts rounds; if it
/// is empty, the integer with the widest range does.
Evidence gather_evidence(const Claim& claim, const language::Script& script,
                         const std::string& horizon, const Effort& effort);

}  // namespace lemmacheck::detail
