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
    if constexpr (Rounded<T>) {
      magnitude_ = points.cwiseAbs();
      operations_.setIdentity(points.cols(), points.cols());
    }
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
      operations_.col(i).swap(operations_.col(column));
      operations_.row(i).swap(operations_.row(column));
      operations_.col(i) /= pivot;
    }
    for (Index j = 0; j < work_.cols(); ++j) {
      if (j != i) clear(row, i, j);
    }
    members_.push_back(row);
    if constexpr (Rounded<T>) {
      for (Index j = rank(); j < work_.cols(); ++j) drop_rounding_errors(j);
    }
  }

  Basis<T> basis() const { return {members_, work_.leftCols(rank())}; }

 private:
  Index rank() const { return std::ssize(members_); }

  /// Subtracts the multiple of column i that clears column j in `row`.
  void clear(Index row, Index i, Index j) {
    const T factor = work_(row, j);
    work_(row, j) = T(0);
    for (Index a = 0; a < work_.rows(); ++a) {
      if (a != row) work_(a, j) -= factor * work_(a, i);
    }
    if constexpr (Rounded<T>) {
      if (j < i) return;
      magnitude_.col(j) += abs(factor) * work_.col(i).cwiseAbs();
      operations_.col(j) -= factor * operations_.col(i);
    }
  }

  /// An unreduced entry is uᵀAv, where u takes the members from the point and v is a column of
  /// `operations_`, so rounding moves it by about ε|u|ᵀ`magnitude_`|v|. An estimate carried from
  /// step to step would instead grow exponentially with the rank.
  void drop_rounding_errors(Index j) {
    const auto along_v = [&](Index a) {
      T sum = magnitude_(a, j);
      for (Index l = 0; l < rank(); ++l) sum += magnitude_(a, l) * abs(operations_(l, j));
      return sum;
    };
    std::vector<T> of_members;
    for (Index a = 0; a < work_.rows(); ++a) {
      const T size = abs(work_(a, j));
      const bool cancelled = 1024 * size < magnitude_(a, j);
      if (size == 0 || !cancelled) continue;
      while (std::ssize(of_members) < rank())
        of_members.push_back(along_v(members_[of_members.size()]));
      T reach = along_v(a);
      for (Index i = 0; i < rank(); ++i) reach += abs(work_(a, i)) * of_members[i];
      if (size <= 2 * working_epsilon<T>() * reach) work_(a, j) = T(0);
    }
  }

  Matrix<T> work_;
  Matrix<T> magnitude_;   ///< The sizes of the terms that made each entry while it was unreduced.
  Matrix<T> operations_;  ///< Its column j makes an unreduced column j from the points' columns.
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
