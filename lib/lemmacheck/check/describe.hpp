#pragma once

#include <lemmacheck/check/result.hpp>

namespace lemmacheck {

/// Users' text, made unable to steer a terminal.
std::string printable(std::string text);

/// The verdict, padded to the width of the longest.
std::string verdict_cell(const Result& result, bool colour = false);
/// A few words on how the verdict came about.
std::string gist(const Result& result);

/// The verdict, the id and the gist, on one line. `colour` adds terminal escapes.
std::string headline(const Result& result, bool colour = false);

/// The headline, and under it all that a reader needs: inputs, sides, source line and replay.
std::string describe(const Result& result, bool colour = false);

/// As "paper.tex:23:", which editors jump to.
std::string place_of(const Result& result);

}  // namespace lemmacheck
