#pragma once

#include <lemmacheck/convex/detail/clipping.hpp>

namespace lemmacheck {

/// The distributions on `size` points with every entry at most `cap`.
template <Field T>
class CappedSimplex {
 public:
  using Number = T;

  CappedSimplex(Index size, const T& cap);

  Index size() const { return size_; }
  const T& cap() const { return clipping_.level; }
  Objection objection_to(const Vector<T>& p) const;
  T least_cost(const Vector<T>& cost) const;

  /// min(cap, λ·weights) with the total 1. Exact on rationals.
  Projection<T> project(const Vector<T>& weights) const;
  Projection<T> project_log(const Vector<T>& log_weights) const
    requires Scalar<T>;

 private:
  void require_support(Index positive) const;

  Index size_;
  detail::Clipping<T> clipping_;
};

template <Field T>
CappedSimplex<T>::CappedSimplex(Index size, const T& cap)
    : size_(size), clipping_{detail::Limit::cap, cap} {
  detail::require_coordinates(size);
  if (!is_finite(cap)) throw InputError(fmt::format("the cap is {}", to_text(cap)));
  if (clipping_.leaves_mass(size)) {
    throw InputError(fmt::format("the set is empty: {} entries with the cap {} cannot sum to 1",
                                 size, to_text(cap)));
  }
}

template <Field T>
Objection CappedSimplex<T>::objection_to(const Vector<T>& p) const {
  return clipping_.objection_to(p, size_);
}

template <Field T>
T CappedSimplex<T>::least_cost(const Vector<T>& cost) const {
  detail::require_finite("costs", cost, size_);
  const std::vector<T> cheapest = detail::order_statistics(cost);
  T least(0);
  for (Index k = 0; clipping_.leaves_mass(k); ++k) {
    least += cheapest[k] * min(cap(), clipping_.mass_left(k));
  }
  return least;
}

template <Field T>
Projection<T> CappedSimplex<T>::project(const Vector<T>& weights) const {
  detail::require_weights(weights, size_);
  require_support(
      std::count_if(weights.data(), weights.data() + size_, [](const T& w) { return w > T(0); }));
  return clipping_.project(weights);
}

template <Field T>
Projection<T> CappedSimplex<T>::project_log(const Vector<T>& log_weights) const
  requires Scalar<T>
{
  detail::require_log_weights(log_weights, size_);
  require_support(std::count_if(log_weights.data(), log_weights.data() + size_, is_finite<T>));
  return clipping_.project_log(log_weights);
}

template <Field T>
void CappedSimplex<T>::require_support(Index positive) const {
  if (!clipping_.leaves_mass(positive)) return;
  detail::refuse_projection(
      fmt::format("the weights are positive on {} of {} entries, too few "
                  "to hold a total of 1 under the cap {}",
                  positive, size_, to_text(cap())));
}

extern template class CappedSimplex<double>;
extern template class CappedSimplex<Real>;

}  // namespace lemmacheck
