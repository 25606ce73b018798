#pragma once

// The language of .claim files; docs/claim-language.md describes it.

#include <filesystem>
#include <string>
#include <string_view>

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck {

/// The steps that `text` states, in its order, remarks included. `name` is the file's name, for
/// messages; an id is its stem, then '.' and the step's name. Tables are read from `folder`.
/// Throws `InputError` with the line, a caret and the likely fix.
std::vector<Claim> parse_claims(std::string_view text, std::string_view name,
                                const std::filesystem::path& folder = {});

/// The same for a file that has one result.
Claim parse_claim(std::string_view text, std::string_view name);

/// The text with `value` as the right side of `let constant = ...`, and every line where it was.
/// Throws `InputError` unless there is such a line, and it defines a number that no input affects.
std::string with_constant(std::string_view text, std::string_view name, std::string_view constant,
                          const Real& value, std::string_view step = {},
                          const std::filesystem::path& folder = {});

}  // namespace lemmacheck
