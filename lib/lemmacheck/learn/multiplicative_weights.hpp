#pragma once

// MW(P) of the slate supplement: p̂ ∝ p(t)·exp(-ηℓ), and p(t+1) is the projection of p̂ onto P.

#include <memory>

#include <lemmacheck/convex/convex_set.hpp>
#include <lemmacheck/learn/learner.hpp>

namespace lemmacheck {

/// It keeps the log-weights that P returns and never renormalises them, so extreme rates do not
/// underflow and enclosures stay narrow. It is a `Learner` if P `MinimisesCosts`.
template <ConvexSet Set>
class MultiplicativeWeights {
 public:
  using Number = typename Set::Number;
  using T = Number;

  /// Starts from the point of P that is nearest to the uniform distribution.
  MultiplicativeWeights(Set P, const T& eta)
      : P_(std::make_shared<const Set>(std::move(P))), eta_(checked(eta)) {
    move_to(Vector<T>::Constant(P_->size(), T(0)));
  }

  MultiplicativeWeights(Set P, const T& eta, const Vector<T>& start)
      : P_(std::make_shared<const Set>(std::move(P))), eta_(checked(eta)) {
    detail::refuse("the start p(1)", detail::not_a_distribution(start, P_->size()));
    if constexpr (TestsMembership<Set>) detail::refuse("the start p(1)", P_->objection_to(start));
    now_ = {.point = start, .log_weights = logarithms(start)};
  }

  const Set& set() const { return *P_; }
  const T& eta() const { return eta_; }
  /// p(t).
  const Vector<T>& distribution() const { return now_.point; }
  /// The projection that gave p(t), with its certificate.
  const Projection<T>& projection() const { return now_; }
  /// The sum of the projections' gaps. Theorem 1.1 holds for the iterates as computed once this,
  /// divided by η, is added to its right side. It is zero if P projects in closed form.
  const T& total_gap() const { return total_gap_; }

  /// p̂ and ln Z, if this round's losses were those given.
  Vector<T> unprojected(const Vector<T>& losses) const {
    return distribution_of(penalised(logarithms(now_.point), losses));
  }
  T log_normaliser(const Vector<T>& losses) const {
    return log_total_weight(penalised(logarithms(now_.point), losses));
  }

  /// Throws `Undecided` if the projection does not converge.
  void update(const Vector<T>& losses) { move_to(penalised(now_.log_weights, losses)); }

  Index outcomes() const { return 1; }
  T probability(Index /*outcome*/) const { return T(1); }
  Index sample(double /*uniform*/) const { return 0; }
  T loss(Index /*outcome*/, LossRow<T> z) const { return inner(now_.point, copy_of(z)); }
  void update(Index /*outcome*/, LossRow<T> z) { update(copy_of(z)); }
  T best_fixed_loss(LossRow<T> total) const
    requires MinimisesCosts<Set>
  {
    return P_->least_cost(copy_of(total));
  }

 private:
  static const T& checked(const T& eta) {
    if (is_finite(eta) && eta > T(0)) return eta;
    throw InputError(fmt::format("η must be a positive number, not {}", to_text(eta)));
  }

  Vector<T> penalised(Vector<T> log_weights, const Vector<T>& losses) const {
    detail::require_finite("losses", losses, P_->size());
    for (Index i = 0; i < losses.size(); ++i) log_weights(i) -= eta_ * losses(i);
    return log_weights;
  }

  void move_to(const Vector<T>& log_weights) {
    Projection<T> next = P_->project_log(log_weights);
    if (!next.converged) {
      throw Undecided(fmt::format("a projection did not converge: infeasibility {}, gap {}",
                                  to_text(next.infeasibility), to_text(next.gap)));
    }
    detail::refuse("the projection", detail::wrong_size(next.point.size(), P_->size()));
    if (next.log_weights.size() == 0) next.log_weights = logarithms(next.point);
    total_gap_ += next.gap;
    now_ = std::move(next);
  }

  std::shared_ptr<const Set> P_;
  T eta_;
  Projection<T> now_;
  T total_gap_ = T(0);
};

}  // namespace lemmacheck
