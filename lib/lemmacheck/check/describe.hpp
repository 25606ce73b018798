#pragma once

#include <lemmacheck/check/result.hpp>

namespace lemmacheck {

/// The verdict, the id and the gist, on one line. `colour` adds terminal escapes.
std::string headline(const Result& result, bool colour = false);

/// The headline, and under it all that a reader needs: inputs, sides, source line and replay.
std::string describe(const Result& result, bool colour = false);

}  // namespace lemmacheck
