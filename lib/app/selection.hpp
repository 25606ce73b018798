#pragma once

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck::app {

/// The claim in a file that the user named.
Claim load_claim_file(const std::string& path);

/// The built-in claim `id`. Throws `InputError`, with the nearest id, if there is none.
const Claim& require_claim(const std::string& id);

/// The claims that an id, a glob or a file name stands for. A glob passes over remarks.
std::vector<Claim> select_claims(const std::string& selector);

}  // namespace lemmacheck::app
