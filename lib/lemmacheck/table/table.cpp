#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>

#include <lemmacheck/table/detail/cell.hpp>
#include <lemmacheck/table/detail/heading.hpp>
#include <lemmacheck/table/table.hpp>

namespace lemmacheck {
namespace {

using namespace detail;

constexpr std::size_t chunk_size = std::size_t{1} << 16;
constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Watches for a point or a comma that may separate thousands and not decimals.
class DecimalMarks {
 public:
  void see(const std::string& cell, Index row, Index column) {
    const auto at = std::ranges::find_if(cell, [](char c) { return c == '.' || c == ','; });
    if (at == cell.end()) return;
    Mark& mark = *at == '.' ? point_ : comma_;
    if (!may_group_thousands(cell, at - cell.begin())) {
      mark.decimal = true;
    } else if (!mark.doubt) {
      mark.doubt = table_error(row, column,
                               shown(cell) +
                                   " is ambiguous in this file: its mark may separate "
                                   "thousands or decimals; write decimal points only");
    }
  }

  void require_clear(char separator) const {
    const bool unexplained = separator == ',' && !comma_.decimal;
    if (comma_.doubt && (point_.used() || unexplained)) throw *comma_.doubt;
    if (point_.doubt && comma_.used()) throw *point_.doubt;
  }

 private:
  struct Mark {
    bool decimal = false;
    std::optional<InputError> doubt;

    bool used() const { return decimal || doubt; }
  };

  Mark point_;
  Mark comma_;
};

/// As pandas and R leave it, or as people head it.
bool names_a_counter(const std::string& name) {
  constexpr std::array<std::string_view, 10> names{"",      "#",    "t",   "round",  "time",
                                                   "index", "step", "row", "action", "policy"};
  return std::ranges::count(names, lower_case(name)) > 0;
}

template <TableScalar T>
class Builder {
 public:
  Builder(std::string_view start, char separator)
      : heading_(start, separator), separator_(separator) {}

  void add(Index row, Cells cells) {
    if (table_.width == 0) {
      if (heading_.takes(row, cells)) return;
      begin(row, cells);
    }
    require_shape(row, cells);
    if (std::ssize(table_.entries) + table_.width > most_table_entries<T>) {
      throw TableTooLarge(
          fmt::format("row {}: the table has over {} numbers", row, most_table_entries<T>));
    }
    if (row != last_row_ + 1) table_.layout.jumps.emplace(table_.rows() + 1, row);
    last_row_ = row;
    for (Index j = table_.layout.margin; j < std::ssize(cells); ++j) {
      std::optional<T> x = number_in<T>(cells[j]);
      if (!x) throw table_error(row, j + 1, why_no_number(cells[j]));
      table_.entries.push_back(std::move(*x));
      marks_.see(cells[j], row, j + 1);
    }
  }

  /// Spares a long table the copying, and the memory, of growing step by step.
  void expect_times_more(double factor) {
    const double count = 1.1 * factor * static_cast<double>(table_.entries.size());
    const double most = static_cast<double>(most_table_entries<T>) / 4;
    table_.entries.reserve(static_cast<std::size_t>(std::min(count, most)));
  }

  Table<T> finish() {
    if (table_.width == 0) heading_.refuse();
    marks_.require_clear(separator_);
    if (may_be_numbered_ && first_column_counts()) drop_first_column();
    return std::move(table_);
  }

 private:
  void begin(Index row, Cells cells) {
    const std::vector<std::string> names = heading_.names(row, cells);
    Index& margin = table_.layout.margin;
    while (cells[margin].empty() && (names.empty() || names[margin].empty())) ++margin;
    table_.width = std::ssize(cells) - margin;
    first_row_ = row;
    may_be_numbered_ = table_.width > 1 && !names.empty() && names_a_counter(names[margin]);
  }

  void require_shape(Index row, Cells cells) const {
    for (Index j = 0; j < std::min(table_.layout.margin, std::ssize(cells)); ++j) {
      if (cells[j].empty()) continue;
      throw table_error(first_row_, j + 1,
                        fmt::format("the cell is empty, and that of row {} is not", row));
    }
    const Index columns = table_.layout.file_column(table_.width);
    if (std::ssize(cells) == columns) return;
    if (cells.size() == 1 && !number_in<T>(cells[0]))
      throw table_error(row, 1, why_no_number(cells[0]));
    throw table_error(row, std::min(columns, std::ssize(cells)) + 1,
                      fmt::format("the row ends at column {}, and row {} at column {}",
                                  cells.size(), first_row_, columns));
  }

  bool first_column_counts() const {
    const Index start = table_.entries[0] == T(0) ? 0 : 1;
    for (Index t = 0; t < table_.rows(); ++t) {
      if (table_.entries[t * table_.width] != T(start + t)) return false;
    }
    return true;
  }

  void drop_first_column() {
    std::vector<T>& entries = table_.entries;
    Index kept = 0;
    for (Index i = 0; i < std::ssize(entries); ++i) {
      if (i % table_.width != 0) entries[kept++] = std::move(entries[i]);
    }
    entries.resize(kept);
    --table_.width;
    ++table_.layout.margin;
    table_.layout.numbered = true;
  }

  Table<T> table_;
  Heading heading_;
  DecimalMarks marks_;
  char separator_;
  Index first_row_ = 0;
  Index last_row_ = 0;
  bool may_be_numbered_ = false;
};

std::string_view read_chunk(std::istream& in, std::string& buffer) {
  buffer.resize(chunk_size);
  in.read(buffer.data(), std::ssize(buffer));
  if (in.bad()) throw InputError(fmt::format("it cannot be read: {}", std::strerror(errno)));
  return {buffer.data(), static_cast<std::size_t>(in.gcount())};
}

template <TableScalar T>
Table<T> read_stream(std::istream& in, std::uintmax_t size) {
  std::string first_chunk;
  std::string_view start = read_chunk(in, first_chunk);
  if (start.find('\0') != start.npos) {
    throw table_error(1, 1,
                      "this is a workbook, UTF-16 or other binary data; save it as CSV in UTF-8");
  }
  if (start.starts_with(byte_order_mark)) start.remove_prefix(byte_order_mark.size());
  const char separator = separator_of(start);
  Builder<T> builder(start, separator);
  Records records(separator, [&](Index row, Cells cells) { builder.add(row, cells); });
  records.feed(start);
  builder.expect_times_more(static_cast<double>(size) / chunk_size);
  for (std::string buffer; in;) records.feed(read_chunk(in, buffer));
  records.finish();
  return builder.finish();
}

template <TableScalar T>
Table<T> read_named(std::istream& in, const std::string& name, std::uintmax_t size) {
  try {
    return read_stream<T>(in, size);
  } catch (const TableTooLarge& error) {
    throw TableTooLarge(name + ": " + error.what());
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  } catch (const std::bad_alloc&) {
    throw InputError(name + ": there is not enough memory for the table");
  }
}

}  // namespace

Index TableLayout::file_row(Index row) const {
  const auto after = jumps.upper_bound(row);
  if (after == jumps.begin()) return row;
  const auto& [from, to] = *std::prev(after);
  return to + (row - from);
}

template <TableScalar T>
Table<T> read_table(std::istream& in, const std::string& name) {
  return read_named<T>(in, name, 0);
}

template <TableScalar T>
Table<T> read_table(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  if (!in) throw InputError(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  std::error_code unknown;
  const std::uintmax_t size = std::filesystem::file_size(file, unknown);
  return read_named<T>(in, file.string(), unknown ? 0 : size);
}

template Table<double> read_table(std::istream&, const std::string&);
template Table<Real> read_table(std::istream&, const std::string&);
template Table<double> read_table(const std::filesystem::path&);
template Table<Real> read_table(const std::filesystem::path&);

}  // namespace lemmacheck
