#pragma once

// What one cell of a table holds.

#include <optional>
#include <string>
#include <string_view>

#include <lemmacheck/table/table.hpp>

namespace lemmacheck::detail {

/// Without spaces at its ends, no-break spaces included.
std::string_view trimmed(std::string_view cell);
std::string lower_case(std::string cell);

/// A finite decimal or fraction, with a decimal point or a decimal comma.
template <TableScalar T>
std::optional<T> number_in(std::string_view cell);
template <>
std::optional<double> number_in(std::string_view cell);
template <>
std::optional<Real> number_in(std::string_view cell);

/// A number, a botched one, or a word such as NaN that stands for one. It is then no heading.
bool stands_for_number(const std::string& cell);

/// Whether the point or comma at `mark` could be separating thousands, as in 1,250.
bool may_group_thousands(std::string_view cell, std::size_t mark);

/// The cell in quotes, short and fit for a terminal.
std::string shown(std::string_view cell);
std::string why_no_number(const std::string& cell);

}  // namespace lemmacheck::detail
