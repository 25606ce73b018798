#pragma once

#include <lemmacheck/learn/exponential_weights.hpp>

namespace lemmacheck {

/// Exp3 on losses. An outcome is the arm played, drawn from q_t = (1 − γ) p_t + γ/k; that arm
/// alone is charged, with its loss over q_t(arm).
template <Scalar T>
class Exp3 : public WeightedLearner<T> {
 public:
  Exp3(Index k, const T& eta, const T& gamma = T(0));

  /// Starts again at a positive distribution, with w_1 = 1.
  void start_from(const Vector<T>& p) { this->weights_.start_from(p); }
  const T& gamma() const { return gamma_; }
  /// q_t.
  Vector<T> played_distribution() const;

  Index outcomes() const { return this->weights_.size(); }
  T probability(Index arm) const;
  Index sample(double uniform) const;
  T loss(Index arm, LossRow<T> z) const;
  void update(Index arm, LossRow<T> z);
  T best_fixed_loss(LossRow<T> total) const;

  Vector<T> estimated_losses(Index arm, LossRow<T> z) const;

 private:
  T importance_weighted(Index arm, LossRow<T> z) const;

  T gamma_;
  bool explores_;
};

template <Scalar T>
Exp3<T>::Exp3(Index k, const T& eta, const T& gamma)
    : WeightedLearner<T>(k, eta), gamma_(gamma), explores_(!certainly_equal(gamma, T(0))) {
  detail::require_share(gamma);
}

template <Scalar T>
Vector<T> Exp3<T>::played_distribution() const {
  Vector<T> q(outcomes());
  for (Index arm = 0; arm < outcomes(); ++arm) q(arm) = probability(arm);
  return q;
}

template <Scalar T>
inline T Exp3<T>::probability(Index arm) const {
  detail::require_outcome(arm, outcomes());
  const T p = this->weights_.probability(arm);
  return explores_ ? T((1 - gamma_) * p + gamma_ / T(outcomes())) : p;
}

template <Scalar T>
Index Exp3<T>::sample(double uniform) const {
  if (!explores_) return this->weights_.sample(uniform);
  const double gamma = to_double(gamma_);
  if (uniform >= gamma) return this->weights_.sample((uniform - gamma) / (1 - gamma));
  return min(static_cast<Index>(uniform / gamma * static_cast<double>(outcomes())), outcomes() - 1);
}

template <Scalar T>
inline T Exp3<T>::loss(Index arm, LossRow<T> z) const {
  detail::require_row(z, outcomes());
  detail::require_outcome(arm, outcomes());
  if (!is_finite(z[arm])) detail::throw_not_finite(arm, to_double(z[arm]));
  return z[arm];
}

template <Scalar T>
inline T Exp3<T>::importance_weighted(Index arm, LossRow<T> z) const {
  const T seen = loss(arm, z);
  // A probability that has underflowed must not turn a zero loss into 0/0.
  return certainly_equal(seen, T(0)) ? seen : T(seen / probability(arm));
}

template <Scalar T>
void Exp3<T>::update(Index arm, LossRow<T> z) {
  this->weights_.charge(arm, importance_weighted(arm, z));
}

template <Scalar T>
T Exp3<T>::best_fixed_loss(LossRow<T> total) const {
  detail::require_row(total, outcomes());
  return detail::least(total);
}

template <Scalar T>
Vector<T> Exp3<T>::estimated_losses(Index arm, LossRow<T> z) const {
  const T estimate = importance_weighted(arm, z);
  Vector<T> estimates = Vector<T>::Zero(outcomes());
  estimates(arm) = estimate;
  return estimates;
}

extern template class Exp3<double>;
extern template class Exp3<Real>;

}  // namespace lemmacheck
