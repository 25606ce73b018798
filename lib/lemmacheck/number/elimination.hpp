#pragma once

// Gaussian elimination that accepts any pivot known to be non-zero. Eigen's pivot search compares
// candidates with each other, which tied enclosures cannot answer.

#include <fmt/core.h>

#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {
namespace detail {

/// Reduces `work` to triangular form with pivots from its first `width` columns.
template <Field T>
class Elimination {
 public:
  /// Entries no larger than `negligible` count as zero.
  Elimination(Matrix<T> matrix, Index width, const T& negligible = T(0))
      : work(std::move(matrix)), columns(static_cast<std::size_t>(width)), width_(width) {
    std::iota(columns.begin(), columns.end(), Index{0});
    while (const auto pivot = largest_pivot(negligible)) eliminate(pivot->first, pivot->second);
  }

  /// An upper bound on the size of the determinant of the block in which no pivot was found.
  T remainder_bound() const {
    T bound(1);
    for (Index i = rank; i < work.rows(); ++i) bound *= remainder_row_sum(i);
    return bound;
  }

  /// Throws `Undecided` if an enclosure may hide one more pivot.
  void require_known_rank() const {
    if constexpr (std::same_as<T, Real>) {
      for (Index i = rank; i < work.rows(); ++i) {
        if (!certainly_equal(remainder_row_sum(i), T(0))) {
          throw Undecided("the enclosures leave the rank of a matrix open");
        }
      }
    }
  }

  Matrix<T> work;
  std::vector<Index> columns;  ///< The original position of each column.
  Index rank = 0;
  int sign = 1;

 private:
  T remainder_row_sum(Index i) const {
    T sum(0);
    for (Index j = rank; j < width_; ++j) sum += abs(work(i, j));
    return sum;
  }

  std::optional<std::pair<Index, Index>> largest_pivot(const T& negligible) const {
    std::optional<std::pair<Index, Index>> best;
    T best_size = negligible;
    for (Index j = rank; j < width_; ++j) {
      for (Index i = rank; i < work.rows(); ++i) {
        T size = abs(work(i, j));
        if (!certainly_less(best_size, size)) continue;
        best = {i, j};
        if (is_exact(size)) return best;  // Exact arithmetic needs no stability.
        best_size = std::move(size);
      }
    }
    return best;
  }

  void eliminate(Index row, Index column) {
    if ((row != rank) != (column != rank)) sign = -sign;
    for (Index j = 0; j < work.cols(); ++j) std::swap(work(row, j), work(rank, j));
    for (Index i = 0; i < work.rows(); ++i) std::swap(work(i, column), work(i, rank));
    std::swap(columns[column], columns[rank]);
    for (Index i = rank + 1; i < work.rows(); ++i) {
      const T factor = work(i, rank) / work(rank, rank);
      for (Index j = rank + 1; j < work.cols(); ++j) work(i, j) -= factor * work(rank, j);
    }
    ++rank;
  }

  Index width_;
};

inline void require_square(Index rows, Index columns) {
  if (rows != columns) {
    throw InputError(fmt::format("a square matrix is needed, not {}×{}", rows, columns));
  }
}

}  // namespace detail

/// The X with A X = B. Throws `Undefined` if A is singular.
template <Field T>
Matrix<T> solve(const Matrix<T>& A, const Matrix<T>& B) {
  detail::require_square(A.rows(), A.cols());
  const Index n = A.rows();
  if (B.rows() != n) {
    throw InputError(fmt::format("{} equations have {} right-hand sides", n, B.rows()));
  }
  Matrix<T> both(n, n + B.cols());
  both.leftCols(n) = A;
  both.rightCols(B.cols()) = B;
  const detail::Elimination<T> reduced(std::move(both), n);
  reduced.require_known_rank();
  if (reduced.rank < n) throw Undefined("the matrix is singular");
  Matrix<T> X(n, B.cols());
  for (Index c = 0; c < B.cols(); ++c) {
    for (Index i = n - 1; i >= 0; --i) {
      T sum = reduced.work(i, n + c);
      for (Index j = i + 1; j < n; ++j) sum -= reduced.work(i, j) * X(reduced.columns[j], c);
      X(reduced.columns[i], c) = sum / reduced.work(i, i);
    }
  }
  return X;
}

template <Field T>
Matrix<T> inverse(const Matrix<T>& A) {
  return solve<T>(A, Matrix<T>::Identity(A.rows(), A.rows()));
}

template <Field T>
T determinant(const Matrix<T>& A) {
  detail::require_square(A.rows(), A.cols());
  const detail::Elimination<T> reduced(A, A.cols());
  T product(reduced.sign);
  for (Index i = 0; i < reduced.rank; ++i) product *= reduced.work(i, i);
  if (reduced.rank == A.rows()) return product;
  if constexpr (std::same_as<T, Real>) {
    const Real bound = reduced.remainder_bound();
    return product * Real::hull(-bound, bound);
  } else {
    return T(0);
  }
}

/// Columns of A that form a basis of its range. A scalar that rounds takes what is within
/// rounding of zero for zero.
template <Field T>
std::vector<Index> independent_columns(const Matrix<T>& A) {
  T negligible(0);
  if constexpr (Rounded<T>) {
    for (Index i = 0; i < A.size(); ++i) negligible = max(negligible, T(abs(A(i))));
    negligible *= working_epsilon<T>() * T(8 * max(A.rows(), A.cols()));
  }
  detail::Elimination<T> reduced(A, A.cols(), negligible);
  reduced.require_known_rank();
  reduced.columns.resize(static_cast<std::size_t>(reduced.rank));
  std::ranges::sort(reduced.columns);
  return reduced.columns;
}

template <Field T>
Index rank(const Matrix<T>& A) {
  return std::ssize(independent_columns(A));
}

/// A B, by plain loops: Eigen's product kernels are slow to compile and gain nothing on `Real`.
template <Field T>
Matrix<T> product(const Matrix<T>& A, const Matrix<T>& B) {
  if (A.cols() != B.rows()) {
    throw InputError(
        fmt::format("cannot multiply {}×{} by {}×{}", A.rows(), A.cols(), B.rows(), B.cols()));
  }
  Matrix<T> result = Matrix<T>::Zero(A.rows(), B.cols());
  for (Index j = 0; j < B.cols(); ++j) {
    for (Index k = 0; k < A.cols(); ++k) {
      for (Index i = 0; i < A.rows(); ++i) result(i, j) += A(i, k) * B(k, j);
    }
  }
  return result;
}

/// The Moore-Penrose inverse, exact on rationals. With C and R bases of the column and row
/// spaces, it is R (Cᵀ A R)⁻¹ Cᵀ.
template <Field T>
Matrix<T> pseudo_inverse(const Matrix<T>& A) {
  const std::vector<Index> columns = independent_columns(A);
  const Index r = std::ssize(columns);
  if (r == A.rows() && r == A.cols()) return inverse(A);
  Matrix<T> C_transposed(r, A.rows());
  for (Index i = 0; i < r; ++i) C_transposed.row(i) = A.col(columns[i]).transpose();
  const Matrix<T> R_transposed = product(C_transposed, A);
  const Matrix<T> R = R_transposed.transpose();
  return product(R, solve(product(R_transposed, R), C_transposed));
}

#define LEMMACHECK_ELIMINATION(prefix, T)                                   \
  prefix template Matrix<T> solve(const Matrix<T>&, const Matrix<T>&);      \
  prefix template Matrix<T> inverse(const Matrix<T>&);                      \
  prefix template T determinant(const Matrix<T>&);                          \
  prefix template std::vector<Index> independent_columns(const Matrix<T>&); \
  prefix template Matrix<T> product(const Matrix<T>&, const Matrix<T>&);    \
  prefix template Matrix<T> pseudo_inverse(const Matrix<T>&);
LEMMACHECK_ELIMINATION(extern, double)
LEMMACHECK_ELIMINATION(extern, Real)

}  // namespace lemmacheck
