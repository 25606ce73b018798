#pragma once

#include <vector>

#include <lemmacheck/learn/action_set.hpp>
#include <lemmacheck/learn/exponential_weights.hpp>

namespace lemmacheck {

/// Geometric Hedge with coordinate exploration, as in the first theorem of MIT 18.657 lecture 21.
///
/// Outcome j < k, of probability γ/k, explores: it plays δe_j and sets ẑ = k (a_t·z) a_t/(δ²γ).
/// Outcome k exploits: it plays from p_t and sets ẑ = 0. Which action that is changes nothing
/// later, so it is one outcome, whose loss is the mean under p_t.
template <Scalar T>
class CoordinateGeometricHedge : public WeightedLearner<T> {
 public:
  /// Throws `InputError` unless 0 < γ ≤ 1, δ > 0 and every δe_j is an action.
  CoordinateGeometricHedge(const ActionSet<T>& actions, const T& delta, const T& eta,
                           const T& gamma);

  /// Starts again at a positive distribution, with w_1 = 1.
  void start_from(const Vector<T>& p);
  const ActionSet<T>& actions() const { return actions_; }
  const T& delta() const { return delta_; }
  const T& gamma() const { return gamma_; }
  /// q_t, the law of the action played.
  Vector<T> played_distribution() const;
  /// The action played under an outcome. Exploitation needs a second draw from [0, 1).
  Index draw_action(Index outcome, double uniform) const;

  Index exploitation() const { return actions_.dimension(); }
  Index outcomes() const { return exploitation() + 1; }
  T probability(Index outcome) const;
  Index sample(double uniform) const;
  T loss(Index outcome, LossRow<T> z) const;
  void update(Index outcome, LossRow<T> z);
  T best_fixed_loss(LossRow<T> total) const { return actions_.least_loss(total); }

  /// ẑ_t, and a·ẑ_t for every action.
  Vector<T> estimate(Index outcome, LossRow<T> z) const;
  Vector<T> estimated_losses(Index outcome, LossRow<T> z) const;

 private:
  void average_actions();

  ActionSet<T> actions_;
  T delta_;
  T gamma_;
  std::vector<Index> axes_;  ///< The action δe_j, for each j.
  Vector<T> mean_action_;    ///< Σ_a p_t(a) a.
};

template <Scalar T>
CoordinateGeometricHedge<T>::CoordinateGeometricHedge(const ActionSet<T>& actions, const T& delta,
                                                      const T& eta, const T& gamma)
    : WeightedLearner<T>(actions.size(), eta),
      actions_(actions),
      delta_(delta),
      gamma_(gamma),
      mean_action_(actions.dimension()) {
  detail::require_share(gamma);
  if (!(gamma > T(0))) throw InputError("coordinate exploration needs γ > 0");
  if (!(delta > T(0))) throw InputError(fmt::format("δ must be positive, not {}", to_text(delta)));
  for (Index j = 0; j < actions.dimension(); ++j) {
    const std::optional<Index> axis = actions.find_axis(j, delta);
    if (!axis) {
      throw InputError(fmt::format("coordinate exploration needs the action δe_{}, with δ = {}",
                                   j + 1, to_text(delta)));
    }
    axes_.push_back(*axis);
  }
  average_actions();
}

template <Scalar T>
void CoordinateGeometricHedge<T>::start_from(const Vector<T>& p) {
  this->weights_.start_from(p);
  average_actions();
}

template <Scalar T>
Vector<T> CoordinateGeometricHedge<T>::played_distribution() const {
  Vector<T> q = probability(exploitation()) * this->distribution();
  for (Index j = 0; j < exploitation(); ++j) q(axes_[j]) += probability(j);
  return q;
}

template <Scalar T>
Index CoordinateGeometricHedge<T>::draw_action(Index outcome, double uniform) const {
  detail::require_outcome(outcome, outcomes());
  return outcome == exploitation() ? this->weights_.sample(uniform) : axes_[outcome];
}

template <Scalar T>
T CoordinateGeometricHedge<T>::probability(Index outcome) const {
  detail::require_outcome(outcome, outcomes());
  return outcome == exploitation() ? T(1 - gamma_) : T(gamma_ / T(actions_.dimension()));
}

template <Scalar T>
Index CoordinateGeometricHedge<T>::sample(double uniform) const {
  const double gamma = to_double(gamma_);
  const Index k = actions_.dimension();
  if (uniform >= gamma) return exploitation();
  return min(static_cast<Index>(uniform / gamma * static_cast<double>(k)), k - 1);
}

template <Scalar T>
T CoordinateGeometricHedge<T>::loss(Index outcome, LossRow<T> z) const {
  detail::require_outcome(outcome, outcomes());
  if (outcome != exploitation()) return actions_.loss(axes_[outcome], z);
  return detail::linear_loss(mean_action_, z);
}

template <Scalar T>
void CoordinateGeometricHedge<T>::update(Index outcome, LossRow<T> z) {
  if (outcome == exploitation()) return;
  this->weights_.charge(as_row(estimated_losses(outcome, z)));
  average_actions();
}

template <Scalar T>
Vector<T> CoordinateGeometricHedge<T>::estimate(Index outcome, LossRow<T> z) const {
  const Index k = actions_.dimension();
  Vector<T> z_hat = Vector<T>::Zero(k);
  if (outcome == exploitation()) return z_hat;
  const T seen = loss(outcome, z);
  z_hat(outcome) = T(k) * seen / (delta_ * gamma_);
  return z_hat;
}

template <Scalar T>
Vector<T> CoordinateGeometricHedge<T>::estimated_losses(Index outcome, LossRow<T> z) const {
  if (outcome == exploitation()) return Vector<T>::Zero(actions_.size());
  const Vector<T> z_hat = estimate(outcome, z);
  return z_hat(outcome) * actions_.matrix().col(outcome);
}

template <Scalar T>
void CoordinateGeometricHedge<T>::average_actions() {
  const auto weights = detail::as_vector(this->weights_.scaled());
  for (Index j = 0; j < mean_action_.size(); ++j) {
    mean_action_(j) =
        actions_.matrix().col(j).cwiseProduct(weights).sum() / this->weights_.scaled_total();
  }
}

extern template class CoordinateGeometricHedge<double>;
extern template class CoordinateGeometricHedge<Real>;

}  // namespace lemmacheck
