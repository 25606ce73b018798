#pragma once

// Exponential weights with full feedback. Nothing that they learn from is random, so a round has
// one outcome, and its loss is the mean under p_t.

#include <lemmacheck/learn/action_set.hpp>
#include <lemmacheck/learn/exponential_weights.hpp>

namespace lemmacheck {

/// Hedge over k experts.
template <Scalar T>
class Hedge : public WeightedLearner<T> {
 public:
  Hedge(Index k, const T& eta) : WeightedLearner<T>(k, eta) {}

  /// Starts again at a positive distribution, with w_1 = 1.
  void start_from(const Vector<T>& p) { this->weights_.start_from(p); }
  /// The expert that a draw from [0, 1) selects under p_t.
  Index draw_action(double uniform) const { return this->weights_.sample(uniform); }

  Index outcomes() const { return 1; }
  T probability(Index) const { return T(1); }
  Index sample(double) const { return 0; }
  T loss(Index, LossRow<T> z) const;
  void update(Index, LossRow<T> z) { this->weights_.charge(z); }
  T best_fixed_loss(LossRow<T> total) const;

  Vector<T> estimated_losses(Index, LossRow<T> z) const { return detail::as_vector(z); }
};

template <Scalar T>
T Hedge<T>::loss(Index, LossRow<T> z) const {
  const ExponentialWeights<T>& weights = this->weights_;
  detail::require_row(z, weights.size());
  T sum(0);
  for (Index a = 0; a < weights.size(); ++a) sum += weights.scaled()[a] * z[a];
  return sum / weights.scaled_total();
}

template <Scalar T>
T Hedge<T>::best_fixed_loss(LossRow<T> total) const {
  detail::require_row(total, this->weights_.size());
  return detail::least(total);
}

/// Hedge with an expert for each action a, whose loss is a·z_t.
template <Scalar T>
class LinearHedge : public Hedge<T> {
 public:
  LinearHedge(const ActionSet<T>& actions, const T& eta)
      : Hedge<T>(actions.size(), eta), actions_(actions) {}

  const ActionSet<T>& actions() const { return actions_; }

  T loss(Index, LossRow<T> z) const { return Hedge<T>::loss(0, as_row(actions_.losses(z))); }
  void update(Index, LossRow<T> z) { Hedge<T>::update(0, as_row(actions_.losses(z))); }
  T best_fixed_loss(LossRow<T> total) const { return actions_.least_loss(total); }

  Vector<T> estimated_losses(Index, LossRow<T> z) const { return actions_.losses(z); }

 private:
  ActionSet<T> actions_;
};

extern template class Hedge<double>;
extern template class Hedge<Real>;
extern template class LinearHedge<double>;
extern template class LinearHedge<Real>;

}  // namespace lemmacheck
