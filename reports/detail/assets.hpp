#pragma once

#include <string>
#include <string_view>

namespace lemmacheck::reports::detail {

/// A file of reports/assets or of KaTeX, embedded at build time.
std::string_view asset(std::string_view name);

/// KaTeX's style sheet with its fonts inside it.
std::string katex_style();

}  // namespace lemmacheck::reports::detail
