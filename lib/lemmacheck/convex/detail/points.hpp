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

/// Throws `InputError` unless `weights` is a distribution on `size` points, up to rounding.
template <Field T>
void require_weights(const Vector<T>& weights, Index size, std::string_view name) {
  if (weights.size() != size) {
    throw InputError(fmt::format("{} has {} entries, not {}", name, weights.size(), size));
  }
  T sum(0);
  for (Index a = 0; a < size; ++a) {
    if (!is_finite(weights(a)) || certainly_less(weights(a), T(0))) {
      throw InputError(
          fmt::format("entry {} of {} is {}, not a probability", a + 1, name, to_text(weights(a))));
    }
    sum += weights(a);
  }
  const T rounding = Rounded<T> ? T(T(4 * size) * working_epsilon<T>()) : T(0);
  if (certainly_less(rounding, T(abs(sum - T(1))))) {
    throw InputError(fmt::format("{} sums to {}, not 1", name, to_text(sum)));
  }
}

}  // namespace lemmacheck::detail
