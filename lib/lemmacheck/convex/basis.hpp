#pragma once

// A basis chosen among weighted points, and every point's coordinates in it.

#include <optional>
#include <utility>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {

template <Field T>
struct Basis {
  std::vector<Index> members;  ///< The rows of the points that form the basis.
  Matrix<T> coordinates;       ///< Point a is Σ_i coordinates(a, i) · point members[i].

  Index rank() const { return std::ssize(members); }
};

namespace detail {

/// Gauss-Jordan elimination on the columns, which turns each pivot's row into a unit vector.
template <Field T>
class ColumnReduction {
 public:
  explicit ColumnReduction(const Matrix<T>& points) : work_(points) {
    if constexpr (Rounded<T>) magnitude_ = points.cwiseAbs();
  }

  /// The non-zero entry of the unreduced columns with the largest weight · entry².
  std::optional<std::pair<Index, Index>> best_pivot(const Vector<double>& log_weights) const {
    std::optional<std::pair<Index, Index>> best;
    double best_score = 0;
    for (Index j = rank(); j < work_.cols(); ++j) {
      for (Index a = 0; a < work_.rows(); ++a) {
        if (work_(a, j) == T(0)) continue;
        const double size = max(abs(to_double(work_(a, j))), std::numeric_limits<double>::min());
        const double score = log_weights(a) + 2 * log(size);
        if (best && score <= best_score) continue;
        best = {a, j};
        best_score = score;
      }
    }
    return best;
  }

  void reduce(Index row, Index column) {
    const Index i = rank();
    work_.col(i).swap(work_.col(column));
    const T pivot = work_(row, i);
    for (Index a = 0; a < work_.rows(); ++a) work_(a, i) /= pivot;
    work_(row, i) = T(1);
    if constexpr (Rounded<T>) {
      magnitude_.col(i).swap(magnitude_.col(column));
      for (Index a = 0; a < work_.rows(); ++a) {
        magnitude_(a, i) =
            (magnitude_(a, i) + abs(work_(a, i)) * (a == row ? T(0) : magnitude_(row, i))) /
            abs(pivot);
      }
    }
    for (Index j = 0; j < work_.cols(); ++j) {
      if (j != i) clear(row, i, j);
    }
    members_.push_back(row);
  }

  Basis<T> basis() const { return {members_, work_.leftCols(rank())}; }

 private:
  Index rank() const { return std::ssize(members_); }

  /// Subtracts the multiple of column i that clears column j in `row`.
  void clear(Index row, Index i, Index j) {
    const T factor = work_(row, j);
    work_(row, j) = T(0);
    for (Index a = 0; a < work_.rows(); ++a) {
      if (a == row) continue;
      work_(a, j) -= factor * work_(a, i);
      if constexpr (Rounded<T>) {
        magnitude_(a, j) += abs(factor) * magnitude_(a, i) + magnitude_(row, j) * abs(work_(a, i));
        if (abs(work_(a, j)) <= 2 * working_epsilon<T>() * magnitude_(a, j)) work_(a, j) = T(0);
      }
    }
    if constexpr (Rounded<T>) magnitude_(row, j) = T(0);
  }

  Matrix<T> work_;
  Matrix<T> magnitude_;  ///< Times one rounding, this estimates the error of `work_`.
  std::vector<Index> members_;
};

}  // namespace detail

/// A basis of the span of the rows, chosen greedily for weighted volume, so that a point has
/// hardly any component along a much lighter member. It is exact on rationals. A scalar that
/// rounds takes a cancellation down to rounding error for an exact zero.
template <Field T>
Basis<T> heaviest_basis(const Matrix<T>& points, const Vector<double>& log_weights) {
  detail::ColumnReduction<T> reduction(points);
  while (const auto pivot = reduction.best_pivot(log_weights)) {
    reduction.reduce(pivot->first, pivot->second);
  }
  return reduction.basis();
}

extern template Basis<double> heaviest_basis(const Matrix<double>&, const Vector<double>&);
extern template Basis<Real> heaviest_basis(const Matrix<Real>&, const Vector<double>&);

}  // namespace lemmacheck
