#pragma once

#include <memory>
#include <optional>

#include <lemmacheck/convex/detail/points.hpp>
#include <lemmacheck/learn/exponential_weights.hpp>

namespace lemmacheck {
namespace detail {

template <class Derived, Scalar T>
T linear_loss(const Eigen::MatrixBase<Derived>& a, LossRow<T> z) {
  require_row(z, a.size());
  T sum(0);
  for (Index j = 0; j < a.size(); ++j) {
    if (!is_finite(z[j])) throw_not_finite(j, to_double(z[j]));
    sum += a(j) * z[j];
  }
  return sum;
}

}  // namespace detail

/// A finite set 𝒜 of actions with linear losses a·z. Copies share the actions.
template <Scalar T>
class ActionSet {
 public:
  /// A row for each action. Throws `InputError` if there is none, or an entry is not finite.
  ActionSet(Matrix<T> actions);

  const Matrix<T>& matrix() const { return *actions_; }
  Index size() const { return actions_->rows(); }
  Index dimension() const { return actions_->cols(); }

  /// a·z for one action and for all. They throw `InputError` unless z fits and is finite.
  T loss(Index a, LossRow<T> z) const;
  Vector<T> losses(LossRow<T> z) const;
  T least_loss(LossRow<T> z) const;

  /// The first action that is δe_j.
  std::optional<Index> find_axis(Index j, const T& delta) const;
  /// The largest δ > 0 for which every δe_j is an action.
  std::optional<T> largest_delta() const;

 private:
  std::shared_ptr<const Matrix<T>> actions_;
};

template <Scalar T>
ActionSet<T>::ActionSet(Matrix<T> actions)
    : actions_(std::make_shared<const Matrix<T>>(std::move(actions))) {
  detail::require_points(matrix(), "action");
}

template <Scalar T>
T ActionSet<T>::loss(Index a, LossRow<T> z) const {
  return detail::linear_loss(matrix().row(a), z);
}

template <Scalar T>
Vector<T> ActionSet<T>::losses(LossRow<T> z) const {
  detail::require_row(z, dimension());
  Vector<T> result = Vector<T>::Zero(size());
  for (Index j = 0; j < dimension(); ++j) {
    if (!is_finite(z[j])) detail::throw_not_finite(j, to_double(z[j]));
    result += z[j] * matrix().col(j);
  }
  return result;
}

template <Scalar T>
T ActionSet<T>::least_loss(LossRow<T> z) const {
  return detail::least(as_row(losses(z)));
}

template <Scalar T>
std::optional<Index> ActionSet<T>::find_axis(Index j, const T& delta) const {
  for (Index a = 0; a < size(); ++a) {
    Index i = 0;
    while (i < dimension() && certainly_equal(matrix()(a, i), i == j ? delta : T(0))) ++i;
    if (i == dimension()) return a;
  }
  return std::nullopt;
}

template <Scalar T>
std::optional<T> ActionSet<T>::largest_delta() const {
  T largest(0);
  for (Index a = 0; a < size(); ++a) {
    const T& delta = matrix()(a, 0);
    if (!certainly_less(largest, delta)) continue;
    Index j = 0;
    while (j < dimension() && find_axis(j, delta)) ++j;
    if (j == dimension()) largest = delta;
  }
  return largest > T(0) ? std::optional<T>(largest) : std::nullopt;
}

extern template class ActionSet<double>;
extern template class ActionSet<Real>;

}  // namespace lemmacheck
