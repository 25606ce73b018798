#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace lemmacheck::reports::detail {

/// How one output language writes each kind of users' content.
struct Markup {
  using Writer = std::string (*)(std::string_view);

  Writer text;
  Writer code;       ///< A name or a value, within a line.
  Writer listing;    ///< A command or a file, on lines of its own.
  Writer formula;    ///< LaTeX, within a line.
  Writer statement;  ///< LaTeX, on a line of its own.
  Writer link;       ///< To the claim with this id.

  using IsClaim = std::function<bool(const std::string& word)>;

  /// Text in which $...$ encloses LaTeX and \$ is a dollar, as is a $ with no partner.
  /// A dotted word that `is_claim` knows becomes a link.
  std::string prose(std::string_view source, const IsClaim& is_claim = {}) const;
};

extern const Markup html;
extern const Markup markdown;
extern const Markup latex;

}  // namespace lemmacheck::reports::detail
