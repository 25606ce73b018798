#pragma once

// The language of .claim files; docs/claim-language.md describes it.

#include <string>
#include <string_view>

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck {

/// The claim that `text` states. `name` is the file's name, for messages; its stem is the id.
/// Throws `InputError` with the line, a caret and the likely fix.
Claim parse_claim(std::string_view text, std::string_view name);

/// The text with `value` as the right side of `let constant = ...`, and every line where it was.
/// Throws `InputError` unless there is such a line, and it defines a number that no input affects.
std::string with_constant(std::string_view text, std::string_view name, std::string_view constant,
                          const Real& value);

}  // namespace lemmacheck
