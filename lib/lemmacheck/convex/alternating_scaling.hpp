#pragma once

#include <lemmacheck/convex/subpermutations.hpp>

namespace lemmacheck {

/// The two moves of the plain iteration toward 𝓜, which needs only a field. Alternated from
/// `normalise_rows` they tend to the projection, if slowly; from `shrink_columns` they may not.
template <Field T>
class AlternatingScaling {
 public:
  explicit AlternatingScaling(const Matrix<T>& weights);

  const Matrix<T>& matrix() const { return M_; }
  /// All that each row and column has been multiplied by so far.
  const Vector<T>& row_factors() const { return row_factors_; }
  const Vector<T>& column_factors() const { return column_factors_; }

  void normalise_rows();
  /// Divides each column whose sum is above 1 by that sum.
  void shrink_columns();

 private:
  Matrix<T> M_;
  Vector<T> row_factors_;
  Vector<T> column_factors_;
};

template <Field T>
AlternatingScaling<T>::AlternatingScaling(const Matrix<T>& weights)
    : M_(weights),
      row_factors_(Vector<T>::Constant(weights.rows(), T(1))),
      column_factors_(Vector<T>::Constant(weights.cols(), T(1))) {
  detail::require_slate_size(M_.rows(), M_.cols());
  detail::require_weights(flattened(M_), M_.size(), M_.cols());
}

template <Field T>
void AlternatingScaling<T>::normalise_rows() {
  const Vector<T> sums = row_sums(M_);
  for (Index i = 0; i < M_.rows(); ++i) {
    if (sums(i) == T(0)) detail::refuse_projection(fmt::format("row {} has weight 0", i + 1));
    row_factors_(i) /= sums(i);
    for (Index j = 0; j < M_.cols(); ++j) M_(i, j) /= sums(i);
  }
}

template <Field T>
void AlternatingScaling<T>::shrink_columns() {
  const Vector<T> sums = column_sums(M_);
  for (Index j = 0; j < M_.cols(); ++j) {
    const T divisor = max(sums(j), T(1));
    column_factors_(j) /= divisor;
    for (Index i = 0; i < M_.rows(); ++i) M_(i, j) /= divisor;
  }
}

extern template class AlternatingScaling<double>;
extern template class AlternatingScaling<Real>;

}  // namespace lemmacheck
