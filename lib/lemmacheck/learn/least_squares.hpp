#pragma once

// The estimator ẑ = (a_t·z) C⁺ a_t, where C = Σ_a q(a) a aᵀ.
//
// With exponential weights C is singular to any fixed precision within a few thousand rounds, so
// it is never formed in the given coordinates. In a basis of heavy actions it is, up to a scaling
// of its rows, the identity plus a bounded positive semidefinite matrix, however small the
// weights are. That basis also settles the rank, from the actions alone.

#include <functional>
#include <memory>

#include <lemmacheck/convex/basis.hpp>
#include <lemmacheck/learn/action_set.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {

/// The distribution q(a) = weights[a]/total, whose support must span the actions.
template <Scalar T>
struct ActionLaw {
  std::span<const T> weights;
  T total;
  /// ln weights[a], accurate even where the weight has underflowed.
  std::function<T(Index)> log_weight;
};

template <Scalar T>
class LeastSquaresEstimator {
 public:
  explicit LeastSquaresEstimator(ActionSet<T> actions) : actions_(std::move(actions)) {}

  /// Finds ẑ when `played` was drawn from q and cost `loss`.
  void observe(const ActionLaw<T>& q, Index played, const T& loss);
  /// a·ẑ for every action.
  const Vector<T>& estimated_losses() const { return losses_; }
  /// ẑ, which lies in the span of the actions.
  Vector<T> estimate() const;

 private:
  void choose_basis(const ActionLaw<T>& q);
  /// Returns whether the basis still suits q.
  bool build_system(const ActionLaw<T>& q, Index played);
  void build_faint_row(const ActionLaw<T>& q, Index i);
  void solve_system();

  ActionSet<T> actions_;
  std::shared_ptr<const Basis<T>> basis_;
  Matrix<T> system_;  ///< C in the basis.
  Vector<T> x_;       ///< The right side, and then b·ẑ for each member b of the basis.
  Vector<T> losses_;
};

template <Scalar T>
void LeastSquaresEstimator<T>::observe(const ActionLaw<T>& q, Index played, const T& loss) {
  detail::require_row(q.weights, actions_.size());
  detail::require_outcome(played, actions_.size());
  if (!basis_ || !build_system(q, played)) {
    choose_basis(q);
    build_system(q, played);
  }
  solve_system();
  losses_.setZero();
  for (Index i = 0; i < x_.size(); ++i) {
    x_(i) *= loss;
    losses_ += x_(i) * basis_->coordinates.col(i);
  }
}

template <Scalar T>
Vector<T> LeastSquaresEstimator<T>::estimate() const {
  if (x_.size() == 0) return Vector<T>::Zero(actions_.dimension());
  Matrix<T> members(x_.size(), actions_.dimension());
  for (Index i = 0; i < x_.size(); ++i) members.row(i) = actions_.matrix().row(basis_->members[i]);
  return product<T>(members.rows() == members.cols() ? inverse(members) : pseudo_inverse(members),
                    x_);
}

template <Scalar T>
void LeastSquaresEstimator<T>::choose_basis(const ActionLaw<T>& q) {
  Vector<double> log_weights(actions_.size());
  for (Index a = 0; a < actions_.size(); ++a) {
    const double weight = to_double(q.weights[a]);
    log_weights(a) = std::isnormal(weight) ? log(weight) : to_double(q.log_weight(a));
  }
  basis_ = std::make_shared<const Basis<T>>(heaviest_basis(actions_.matrix(), log_weights));
  system_.resize(basis_->rank(), basis_->rank());
  x_.resize(basis_->rank());
  losses_.resize(actions_.size());
}

template <Scalar T>
bool LeastSquaresEstimator<T>::build_system(const ActionLaw<T>& q, Index played) {
  const Matrix<T>& c = basis_->coordinates;
  for (Index i = 0; i < c.cols(); ++i) {
    losses_ = c.col(i).cwiseProduct(detail::as_vector(q.weights));
    for (Index j = 0; j <= i; ++j) {
      system_(j, i) = system_(i, j) = losses_.cwiseProduct(c.col(j)).sum();
    }
    x_(i) = c(played, i) * q.total;
  }
  bool suits = true;
  for (Index i = 0; i < c.cols(); ++i) {
    T own = q.weights[basis_->members[i]];
    if (!is_exact(own) && to_double(own) < 1e-150) {
      build_faint_row(q, i);
      own = T(1);
    }
    suits = suits && certainly_less_equal(system_(i, i), T(T(8 * c.rows()) * own));
  }
  return suits;
}

/// Equation i divided by its member's weight, which is done on the logarithms.
template <Scalar T>
void LeastSquaresEstimator<T>::build_faint_row(const ActionLaw<T>& q, Index i) {
  const Matrix<T>& c = basis_->coordinates;
  const Index member = basis_->members[i];
  const T log_own = q.log_weight(member);
  system_.row(i) = c.row(member);
  for (Index a = 0; a < c.rows(); ++a) {
    if (a == member || certainly_equal(c(a, i), T(0))) continue;
    const T share = c(a, i) * exp(q.log_weight(a) - log_own);
    for (Index j = 0; j < c.cols(); ++j) system_(i, j) += share * c(a, j);
  }
  if (!certainly_equal(x_(i), T(0))) x_(i) *= exp(-log_own);
}

/// A positive definite matrix needs no pivoting, whatever the scale of its rows.
template <Scalar T>
void LeastSquaresEstimator<T>::solve_system() {
  const Index r = x_.size();
  for (Index i = 0; i < r; ++i) {
    const T reciprocal = 1 / system_(i, i);
    x_(i) *= reciprocal;
    for (Index j = i + 1; j < r; ++j) {
      const T factor = system_(i, j) *= reciprocal;
      for (Index m = i + 1; m < r; ++m) system_(m, j) -= system_(m, i) * factor;
      x_(j) -= system_(j, i) * x_(i);
    }
  }
  for (Index j = r - 1; j > 0; --j) {
    for (Index i = 0; i < j; ++i) x_(i) -= system_(i, j) * x_(j);
  }
}

extern template class LeastSquaresEstimator<double>;
extern template class LeastSquaresEstimator<Real>;

}  // namespace lemmacheck
