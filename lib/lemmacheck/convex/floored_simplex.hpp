#pragma once

#include <lemmacheck/convex/detail/clipping.hpp>

namespace lemmacheck {

/// The distributions on `size` points with every entry at least `floor`.
template <Field T>
class FlooredSimplex {
 public:
  using Number = T;

  FlooredSimplex(Index size, const T& floor);

  Index size() const { return size_; }
  const T& floor() const { return clipping_.level; }
  Objection objection_to(const Vector<T>& p) const;
  T least_cost(const Vector<T>& cost) const;

  /// max(floor, λ·weights) with the total 1. Exact on rationals.
  Projection<T> project(const Vector<T>& weights) const;
  Projection<T> project_log(const Vector<T>& log_weights) const
    requires Scalar<T>;

 private:
  void refuse_zero_weight(Index i) const;

  Index size_;
  detail::Clipping<T> clipping_;
};

template <Field T>
FlooredSimplex<T>::FlooredSimplex(Index size, const T& floor)
    : size_(size), clipping_{detail::Limit::floor, floor} {
  detail::require_coordinates(size);
  if (!detail::is_nonnegative_number(floor)) {
    throw InputError(fmt::format("the floor is {}, not a nonnegative number", to_text(floor)));
  }
  const T rounding = Rounded<T> ? T(4 * working_epsilon<T>()) : T(0);
  if (clipping_.mass_left(size) + rounding < T(0)) {
    throw InputError(fmt::format("the set is empty: {} entries with the floor {} sum to over 1",
                                 size, to_text(floor)));
  }
}

template <Field T>
Objection FlooredSimplex<T>::objection_to(const Vector<T>& p) const {
  return clipping_.objection_to(p, size_);
}

template <Field T>
T FlooredSimplex<T>::least_cost(const Vector<T>& cost) const {
  const T cheapest = Simplex<T>(size_).least_cost(cost);
  return floor() * detail::total(cost) + clipping_.mass_left(size_) * cheapest;
}

template <Field T>
Projection<T> FlooredSimplex<T>::project(const Vector<T>& weights) const {
  detail::require_weights(weights, size_);
  for (Index i = 0; i < size_; ++i) {
    if (weights(i) == T(0)) refuse_zero_weight(i);
  }
  return floor() == T(0) ? Simplex<T>(size_).project(weights) : clipping_.project(weights);
}

template <Field T>
Projection<T> FlooredSimplex<T>::project_log(const Vector<T>& log_weights) const
  requires Scalar<T>
{
  detail::require_log_weights(log_weights, size_);
  for (Index i = 0; i < size_; ++i) {
    if (!is_finite(log_weights(i))) refuse_zero_weight(i);
  }
  return clipping_.project_log(log_weights);
}

template <Field T>
void FlooredSimplex<T>::refuse_zero_weight(Index i) const {
  if (floor() == T(0)) return;
  detail::refuse_projection(fmt::format("{} has weight 0 but must reach the floor {}",
                                        detail::entry_name(i), to_text(floor())));
}

extern template class FlooredSimplex<double>;
extern template class FlooredSimplex<Real>;

}  // namespace lemmacheck
