#pragma once

// The rows above a table's numbers: titles, details of an export, and a header.

#include <lemmacheck/table/detail/records.hpp>

namespace lemmacheck::detail {

class Heading {
 public:
  /// `start` is the start of the file, and must outlive this.
  Heading(std::string_view start, char separator) : start_(start), separator_(separator) {}

  /// False if the row has no text in it, and so is the first of the numbers.
  bool takes(Index row, Cells cells);

  /// The names of the columns, if there are any, given the first row of numbers. Throws if a row
  /// above it may be a damaged row of numbers, or is a header that does not fit.
  std::vector<std::string> names(Index row, Cells first) const;

  /// Says why there is no table.
  [[noreturn]] void refuse() const;

 private:
  struct Line {
    Index row;
    std::vector<std::string> cells;
    bool has_numbers;
  };

  static InputError text_among_numbers(const Line& line);
  bool is_prose(const Line& line) const;

  std::string_view start_;
  char separator_;
  std::vector<Line> lines_;
};

}  // namespace lemmacheck::detail
