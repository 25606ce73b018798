#include <fmt/core.h>

#include <lemmacheck/table/detail/cell.hpp>
#include <lemmacheck/table/detail/heading.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_lines = 1000;

bool is_text(const std::string& cell) { return !cell.empty() && !stands_for_number(cell); }

}  // namespace

bool Heading::takes(Index row, Cells cells) {
  if (std::ranges::none_of(cells, is_text)) return false;
  for (Index j = 0; j < std::ssize(cells); ++j) {
    // After a stray quote, libcsv reads on to the next one, over any rows between.
    if (cells[j].find('"') != std::string::npos &&
        cells[j].find_first_of("\r\n") != std::string::npos) {
      throw table_error(row, j + 1, "a quote is not closed at the end of its cell");
    }
  }
  lines_.push_back(
      {row, {cells.begin(), cells.end()}, std::ranges::any_of(cells, stands_for_number)});
  if (lines_.size() > most_lines) refuse();
  return true;
}

std::vector<std::string> Heading::names(Index row, Cells first) const {
  const auto header = std::find_if(lines_.rbegin(), lines_.rend(), [&](const Line& line) {
    return !line.has_numbers && line.cells.size() == first.size();
  });
  const bool found = header != lines_.rend();
  for (auto line = header.base(); line != lines_.end(); ++line) {
    // "Losses, 2024" is a title, unless it is as wide as the table and could be a row of it.
    const bool fits = line->cells.size() == first.size();
    const bool apart = is_prose(*line) && lines_.back().row + 1 < row;
    const bool titled = is_text(line->cells[0]) && (!fits || apart);
    if (line->has_numbers && (found || !titled)) throw text_among_numbers(*line);
  }
  if (found) return header->cells;
  if (lines_.empty()) return {};
  const Line& last = lines_.back();
  const auto named = std::ranges::count_if(last.cells, is_text);
  if (named < 2 || last.row + 1 < row || is_prose(last)) return {};
  throw table_error(row, static_cast<Index>(std::min(last.cells.size(), first.size())) + 1,
                    fmt::format("the row has {} columns and the header in row {} has {}{}",
                                first.size(), last.row, last.cells.size(),
                                separator_ == ',' && first.size() > last.cells.size()
                                    ? "; decimal commas need semicolons or tabs between the columns"
                                    : ""));
}

void Heading::refuse() const {
  if (lines_.empty()) throw table_error(1, 1, "the file is empty");
  const auto mixed = std::ranges::find(lines_, true, &Line::has_numbers);
  if (mixed != lines_.end()) throw text_among_numbers(*mixed);
  throw table_error(lines_.back().row + 1, 1, "no row of numbers follows the text above");
}

InputError Heading::text_among_numbers(const Line& line) {
  const auto text = std::ranges::find_if(line.cells, is_text);
  return table_error(line.row, text - line.cells.begin() + 1,
                     shown(*text) +
                         " is not a number, in a row that has numbers; a header needs "
                         "a name for every column, and other rows only numbers");
}

/// A sentence has a space after its comma, and a saved header has none.
bool Heading::is_prose(const Line& line) const {
  return start_.find(line.cells[0] + separator_ + ' ') != start_.npos;
}

}  // namespace lemmacheck::detail
