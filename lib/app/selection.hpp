#pragma once

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck::app {

/// What one word of the command line stands for.
struct Selection {
  std::vector<Claim> claims{};
  /// The claim file, if the claims are all its steps, in order and with its remarks.
  std::string file{};
};

/// Whether the word is the path of a claim file, and not an id or a glob.
bool names_a_file(const std::string& selector);

/// The built-in claim `id`. Throws `InputError`, with the nearest id, if there is none.
const Claim& require_claim(const std::string& id);

/// The claims that a path, a glob, an id or a built-in file's id stands for. A glob passes over
/// remarks.
Selection select_claims(const std::string& selector, const std::vector<std::string>& folders = {});

/// Keeps only the step with that name or id. Throws `InputError`, with the names, if there is none.
/// In a paper it keeps all the links with that label or line, unless `only_one` has that very name.
void narrow_to_step(Selection& selection, const std::string& step, bool only_one);

/// Throws `InputError` if there is nothing to check.
void require_checkable(const Selection& selection);

}  // namespace lemmacheck::app
