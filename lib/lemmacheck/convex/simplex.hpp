#pragma once

#include <lemmacheck/convex/convex_set.hpp>

namespace lemmacheck {

/// All the distributions on `size` points.
template <Field T>
class Simplex {
 public:
  using Number = T;

  explicit Simplex(Index size) : size_(size) { detail::require_coordinates(size); }

  Index size() const { return size_; }
  Objection objection_to(const Vector<T>& p) const;
  T least_cost(const Vector<T>& cost) const;

  /// Exact on rationals.
  Projection<T> project(const Vector<T>& weights) const;
  Projection<T> project_log(const Vector<T>& log_weights) const
    requires Scalar<T>;

 private:
  Index size_;
};

template <Field T>
Objection Simplex<T>::objection_to(const Vector<T>& p) const {
  return detail::not_a_distribution(p, size_);
}

template <Field T>
T Simplex<T>::least_cost(const Vector<T>& cost) const {
  detail::require_finite("costs", cost, size_);
  T least = cost(0);
  for (Index i = 1; i < size_; ++i) least = min(least, cost(i));
  return least;
}

template <Field T>
Projection<T> Simplex<T>::project(const Vector<T>& weights) const {
  detail::require_weights(weights, size_);
  const T sum = detail::total(weights);
  if (sum == T(0)) detail::refuse_projection("every weight is 0");
  if constexpr (Rounded<T>) {
    if (!is_finite(sum)) return project_log(logarithms(weights));
  }
  Projection<T> result{.point = weights};
  for (Index i = 0; i < size_; ++i) result.point(i) /= sum;
  return result;
}

template <Field T>
Projection<T> Simplex<T>::project_log(const Vector<T>& log_weights) const
  requires Scalar<T>
{
  detail::require_log_weights(log_weights, size_);
  Projection<T> result{.log_weights = log_weights};
  result.point = detail::normalise_blocks(result.log_weights, 1);
  return result;
}

extern template class Simplex<double>;
extern template class Simplex<Real>;

}  // namespace lemmacheck
