#pragma once

#include <fmt/core.h>

#include <string_view>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// Throws `InputError` unless `points` has a row, a column and only finite entries.
template <Field T>
void require_points(const Matrix<T>& points, std::string_view noun) {
  if (points.size() == 0) {
    throw InputError(fmt::format("at least one {} with at least one coordinate is needed", noun));
  }
  for (Index a = 0; a < points.rows(); ++a) {
    for (Index j = 0; j < points.cols(); ++j) {
      if (is_finite(points(a, j))) continue;
      throw InputError(fmt::format("coordinate {} of {} {} is {}, not a finite number", j + 1, noun,
                                   a + 1, to_text(points(a, j))));
    }
  }
}

}  // namespace lemmacheck::detail
