#pragma once

#include <lemmacheck/convex/subpermutations.hpp>

namespace lemmacheck {
namespace detail {

/// M with `rows` more rows, which share equally what each column lacks of 1.
template <Field T>
Matrix<T> with_defect_rows(const Matrix<T>& M, Index rows) {
  const Vector<T> sums = column_sums(M);
  Matrix<T> full(M.rows() + rows, M.cols());
  for (Index j = 0; j < M.cols(); ++j) {
    T defect = T(1) - sums(j);
    if constexpr (Rounded<T>) defect = max(defect, T(0));
    for (Index i = 0; i < M.rows(); ++i) full(i, j) = M(i, j);
    for (Index i = M.rows(); i < full.rows(); ++i) full(i, j) = defect / T(rows);
  }
  return full;
}

}  // namespace detail

/// The K×K doubly stochastic matrix whose first s rows are M, a matrix of 𝓜, and whose other rows
/// are equal. If s = K it is M.
template <Field T>
Matrix<T> complete(const Matrix<T>& M) {
  detail::refuse("cannot complete the matrix", objection_to_subpermutation_mixture(M));
  return detail::with_defect_rows(M, M.cols() - M.rows());
}

extern template Matrix<double> complete(const Matrix<double>&);
extern template Matrix<Real> complete(const Matrix<Real>&);

}  // namespace lemmacheck
