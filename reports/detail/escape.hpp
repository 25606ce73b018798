#pragma once

// Keeps users' text as text, in each language that a report is written in.

#include <string>
#include <string_view>
#include <vector>

namespace lemmacheck::reports::detail {

/// The characters of UTF-8 text, without invalid bytes and controls other than a line break.
std::vector<std::string> characters(std::string_view text);

/// At most `limit` characters, and then an ellipsis.
std::string shortened(std::string_view text, std::size_t limit);
std::string one_line(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Serves XML too, in content and in attributes.
std::string html_text(std::string_view text);
std::string markdown_text(std::string_view text);
/// For pdflatex with its default fonts. A character that they lack is given as [U+4E2D].
std::string latex_text(std::string_view text);
/// Typewriter text that may break anywhere, and keeps its lines and spaces.
std::string latex_code(std::string_view text);
/// A cell that no spreadsheet takes for a formula.
std::string csv_cell(std::string_view text);
/// A string literal with nothing in it for gnuplot to substitute or run.
std::string gnuplot_string(std::string_view text);
/// A name for `id` that is safe in a URL, a file name and LaTeX. A well-formed id is its own name.
std::string anchor(std::string_view id);

}  // namespace lemmacheck::reports::detail
