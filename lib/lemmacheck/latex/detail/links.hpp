#pragma once

// The relations that a formula states, apart from its layout and its side remarks.

#include <lemmacheck/latex/detail/atoms.hpp>
#include <lemmacheck/latex/detail/paper.hpp>

namespace lemmacheck::detail::latex {

/// What is read as one value or one condition.
struct Phrase {
  std::string_view place{};  ///< Of a link, that of its sign.
  Atoms atoms{};
  std::vector<Atoms> conditions{};          ///< What it is said to hold for.
  std::vector<std::string_view> remarks{};  ///< Those beside it that have formulas in them.
  std::string label{};
  std::optional<std::size_t> sign{};  ///< The position of its sign's token.
  std::optional<Unreadable> fault{};
};

/// One for each relation sign or, where there are implications, for each of those. A formula that
/// cannot be taken apart gives one with a fault.
std::vector<Phrase> links_of(const Formula& formula);
/// A formula that cannot be taken apart may hold one too.
bool holds_a_relation(const Formula& formula, const std::vector<Phrase>& links);
/// For a formula within a statement.
Phrase phrase_of(const Formula& formula);

/// The formula as LaTeX that needs none of the paper's macros. The sign of each link is a piece of
/// its own, so the k-th is at 2 k + 1.
std::vector<std::string> pieces_of(const Formula& formula, std::span<const Phrase> links);

}  // namespace lemmacheck::detail::latex
