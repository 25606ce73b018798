#pragma once

#include <memory>

#include <lemmacheck/convex/design.hpp>
#include <lemmacheck/learn/least_squares.hpp>

namespace lemmacheck {

/// Geometric Hedge with the least-squares estimator. An outcome is the action played, drawn from
/// q_t = (1 − γ) p_t + γπ, and ẑ = (a_t·z) C_t⁺ a_t with C_t = Σ_a q_t(a) a aᵀ.
template <Scalar T>
class LeastSquaresGeometricHedge : public WeightedLearner<T> {
 public:
  /// γ = 0, as in the second theorem of MIT 18.657 lecture 21. Its regret can be linear.
  LeastSquaresGeometricHedge(const ActionSet<T>& actions, const T& eta);
  /// The repaired form, which explores with a design π for these actions, from `g_optimal_design`
  /// or `evaluate_design`. Its regret bound needs ηg ≤ γ.
  LeastSquaresGeometricHedge(const ActionSet<T>& actions, const Design<T>& design, const T& eta,
                             const T& gamma);

  /// Starts again at a positive distribution, with w_1 = 1.
  void start_from(const Vector<T>& p) { this->weights_.start_from(p); }
  const ActionSet<T>& actions() const { return actions_; }
  const T& gamma() const { return gamma_; }
  /// q_t.
  Vector<T> played_distribution() const;

  Index outcomes() const { return actions_.size(); }
  T probability(Index a) const;
  Index sample(double uniform) const;
  T loss(Index a, LossRow<T> z) const;
  void update(Index a, LossRow<T> z);
  T best_fixed_loss(LossRow<T> total) const { return actions_.least_loss(total); }

  /// ẑ_t, and b·ẑ_t for every action b, if a is played.
  Vector<T> estimate(Index a, LossRow<T> z) const;
  Vector<T> estimated_losses(Index a, LossRow<T> z) const;

 private:
  void observe(LeastSquaresEstimator<T>& estimator, Index a, LossRow<T> z) const;

  ActionSet<T> actions_;
  T gamma_ = T(0);
  std::shared_ptr<const detail::WeightTable<T>> design_;  ///< Null if γ = 0.
  LeastSquaresEstimator<T> estimator_;
};

template <Scalar T>
LeastSquaresGeometricHedge<T>::LeastSquaresGeometricHedge(const ActionSet<T>& actions, const T& eta)
    : WeightedLearner<T>(actions.size(), eta), actions_(actions), estimator_(actions) {}

template <Scalar T>
LeastSquaresGeometricHedge<T>::LeastSquaresGeometricHedge(const ActionSet<T>& actions,
                                                          const Design<T>& design, const T& eta,
                                                          const T& gamma)
    : LeastSquaresGeometricHedge(actions, eta) {
  detail::require_share(gamma);
  detail::refuse("the design", detail::not_a_distribution(design.weights, actions.size()));
  if (certainly_equal(gamma, T(0))) return;
  gamma_ = gamma;
  auto table = std::make_shared<detail::WeightTable<T>>(actions.size());
  table->set_all([&](Eigen::Map<Vector<T>> weights) { weights = design.weights; });
  design_ = std::move(table);
}

template <Scalar T>
Vector<T> LeastSquaresGeometricHedge<T>::played_distribution() const {
  if constexpr (std::floating_point<T>) {
    if (design_) {
      const ExponentialWeights<T>& p = this->weights_;
      return (1 - gamma_) / p.scaled_total() * detail::as_vector(p.scaled()) +
             gamma_ * detail::as_vector(design_->weights());
    }
  }
  Vector<T> q(outcomes());
  for (Index a = 0; a < outcomes(); ++a) q(a) = probability(a);
  return q;
}

template <Scalar T>
T LeastSquaresGeometricHedge<T>::probability(Index a) const {
  detail::require_outcome(a, outcomes());
  const T p = this->weights_.probability(a);
  return design_ ? T((1 - gamma_) * p + gamma_ * design_->weights()[a]) : p;
}

template <Scalar T>
Index LeastSquaresGeometricHedge<T>::sample(double uniform) const {
  const double gamma = to_double(gamma_);
  if (uniform < gamma) return design_->sample(uniform / gamma);
  return this->weights_.sample((uniform - gamma) / (1 - gamma));
}

template <Scalar T>
T LeastSquaresGeometricHedge<T>::loss(Index a, LossRow<T> z) const {
  detail::require_outcome(a, outcomes());
  return actions_.loss(a, z);
}

template <Scalar T>
void LeastSquaresGeometricHedge<T>::observe(LeastSquaresEstimator<T>& estimator, Index a,
                                            LossRow<T> z) const {
  const ExponentialWeights<T>& p = this->weights_;
  if (!design_) {
    const auto log_weight = [&p](Index b) { return p.log_scaled(b); };
    estimator.observe({p.scaled(), p.scaled_total(), log_weight}, a, loss(a, z));
    return;
  }
  const Vector<T> q = played_distribution();
  const auto log_q = [this, &q](Index b) -> T {
    if (design_->weights()[b] > T(0)) return log(q(b));
    return log((1 - gamma_) / this->weights_.scaled_total()) + this->weights_.log_scaled(b);
  };
  estimator.observe({as_row(q), T(1), log_q}, a, loss(a, z));
}

template <Scalar T>
void LeastSquaresGeometricHedge<T>::update(Index a, LossRow<T> z) {
  observe(estimator_, a, z);
  this->weights_.charge(as_row(estimator_.estimated_losses()));
}

template <Scalar T>
Vector<T> LeastSquaresGeometricHedge<T>::estimate(Index a, LossRow<T> z) const {
  LeastSquaresEstimator<T> estimator = estimator_;
  observe(estimator, a, z);
  return estimator.estimate();
}

template <Scalar T>
Vector<T> LeastSquaresGeometricHedge<T>::estimated_losses(Index a, LossRow<T> z) const {
  LeastSquaresEstimator<T> estimator = estimator_;
  observe(estimator, a, z);
  return estimator.estimated_losses();
}

extern template class LeastSquaresGeometricHedge<double>;
extern template class LeastSquaresGeometricHedge<Real>;

}  // namespace lemmacheck
