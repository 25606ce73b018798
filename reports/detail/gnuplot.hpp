#pragma once

#include <string>
#include <string_view>

#include <reports/figure.hpp>

namespace lemmacheck::reports::detail {

/// The commands that draw `figure` on the current terminal.
std::string plot_commands(const Figure& figure);
/// Its height in pixels, key included.
int plot_height(const Figure& figure);

/// What gnuplot prints when it runs `script`. No shell is involved.
std::string run_gnuplot(std::string_view script);

}  // namespace lemmacheck::reports::detail
