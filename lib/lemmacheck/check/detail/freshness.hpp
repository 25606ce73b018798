#pragma once

// Whether a saved result still speaks for a claim whose file may have been edited.

#include <filesystem>

#include <lemmacheck/check/result.hpp>

namespace lemmacheck::detail {

/// FNV-1a, which unlike `std::hash` is the same on every machine.
std::string digest(std::string_view text);

/// The steps of a user's claim file. Throws `InputError` if it cannot be read or parsed.
std::vector<Claim> load_claim_file(const std::filesystem::path& path,
                                   const std::vector<std::string>& folders = {});

/// What the claim says of itself, with the digest of its basis and no findings.
Result description_of(const Claim& claim);

/// Whether `saved` was earned by what the description now states.
bool is_current(const Result& saved, const Result& description);

/// Gives the result the description's words, lines and place in its file.
void restate(Result& result, const Result& description);

}  // namespace lemmacheck::detail
