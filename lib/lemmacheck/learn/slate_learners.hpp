#pragma once

// Bandit learners that play a slate, pay the sum of its entries, and see those entries only.
// Each takes either kind of `SlateSet`. An outcome is the number of a slate in `round().slates()`.

#include <functional>

#include <lemmacheck/learn/multiplicative_weights.hpp>
#include <lemmacheck/learn/slate_round.hpp>

namespace lemmacheck {

/// Competes with the best fixed slate, by MW(P) on the estimated losses.
template <Scalar T>
class SlateLearner {
 public:
  using Number = T;

  SlateLearner(const SlateSet<T>& P, const SlateRates<T>& rates);
  /// With the rates tuned to the horizon.
  SlateLearner(const SlateSet<T>& P, Index horizon);

  /// p, before the uniform distribution is mixed in.
  const Vector<T>& distribution() const { return weights_.distribution(); }
  const SlateRound<T>& round() const { return round_; }
  /// As in `MultiplicativeWeights`.
  const T& total_gap() const { return weights_.total_gap(); }

  Index outcomes() const { return round_.slates().size(); }
  T probability(Index outcome) const { return round_.slates().weights.at(outcome); }
  Index sample(double uniform) const { return round_.slates().sample(uniform); }
  T loss(Index outcome, LossRow<T> z) const { return round_.loss(outcome, z); }
  void update(Index outcome, LossRow<T> z);
  T best_fixed_loss(LossRow<T> total) const { return weights_.set().least_slate_loss(total); }

 private:
  MultiplicativeWeights<SlateSet<T>> weights_;
  T gamma_;
  SlateRound<T> round_;
};

template <Scalar T>
SlateLearner<T>::SlateLearner(const SlateSet<T>& P, const SlateRates<T>& rates)
    : weights_(P, rates.eta), gamma_(rates.gamma), round_(P, distribution(), gamma_) {}

template <Scalar T>
SlateLearner<T>::SlateLearner(const SlateSet<T>& P, Index horizon)
    : SlateLearner(P, tuned_slate_rates(P.D(), P.L(), horizon)) {}

template <Scalar T>
void SlateLearner<T>::update(Index outcome, LossRow<T> z) {
  weights_.update(round_.estimate(outcome, z));
  round_ = SlateRound<T>(weights_.set(), distribution(), gamma_);
}

/// N policies, each of which proposes a point of P in every round: one row of a matrix.
template <Scalar T>
class Policies {
 public:
  /// The proposals of round t, counted from 0. It must depend on t alone.
  using Rule = std::function<Matrix<T>(Index t)>;

  /// Policies that never change.
  Policies(const SlateSet<T>& P, const Matrix<T>& proposals);
  /// Policies for `rounds` rounds.
  Policies(const SlateSet<T>& P, Index rounds, Rule rule);

  const SlateSet<T>& set() const { return P_; }
  Index count() const { return first_->rows(); }
  T L() const { return log(T(count())); }
  bool change() const { return static_cast<bool>(rule_); }
  bool have_round(Index t) const { return !change() || t < rounds_; }
  std::shared_ptr<const Matrix<T>> at(Index t) const;

  /// What each policy pays on the losses z of round t: s·φ_r(t)·z.
  Vector<T> losses(Index t, LossRow<T> z) const;

 private:
  std::shared_ptr<const Matrix<T>> checked(Matrix<T> proposals, std::string_view when) const;

  SlateSet<T> P_;
  Index rounds_ = 0;
  Rule rule_;
  std::shared_ptr<const Matrix<T>> first_;
};

template <Scalar T>
Policies<T>::Policies(const SlateSet<T>& P, const Matrix<T>& proposals)
    : P_(P), first_(checked(proposals, "")) {}

template <Scalar T>
Policies<T>::Policies(const SlateSet<T>& P, Index rounds, Rule rule)
    : P_(P), rounds_(rounds), rule_(std::move(rule)) {
  if (rounds < 1 || !rule_) throw InputError("changing policies need a rule and at least 1 round");
  first_ = checked(rule_(0), " in round 1");
}

template <Scalar T>
std::shared_ptr<const Matrix<T>> Policies<T>::at(Index t) const {
  if (t < 0 || !have_round(t))
    throw InputError(fmt::format("the policies have no round {}", t + 1));
  if (t == 0 || !change()) return first_;
  auto proposals = checked(rule_(t), fmt::format(" in round {}", t + 1));
  if (proposals->rows() == count()) return proposals;
  throw InputError(
      fmt::format("round {} has {} policies, not {}", t + 1, proposals->rows(), count()));
}

template <Scalar T>
std::shared_ptr<const Matrix<T>> Policies<T>::checked(Matrix<T> proposals,
                                                      std::string_view when) const {
  if (proposals.rows() == 0) throw InputError("there must be at least one policy");
  for (Index r = 0; r < proposals.rows(); ++r) {
    const Vector<T> proposal = proposals.row(r).transpose();
    const Objection objection = P_.objection_to(proposal);
    if (!objection) continue;
    const bool marginals = !P_.objection_to(scaled(proposal, ratio<T>(1, P_.s())));
    throw InputError(fmt::format("the policy in row {}{}: {}{}", r + 1, when, *objection,
                                 marginals ? "; divide them by the size of a slate" : ""));
  }
  return std::make_shared<const Matrix<T>>(std::move(proposals));
}

namespace detail {

template <Scalar T>
Vector<T> charges(const Matrix<T>& proposals, const Vector<T>& losses) {
  require_finite("losses", losses, proposals.cols());
  Vector<T> paid = Vector<T>::Constant(proposals.rows(), T(0));
  for (Index j = 0; j < losses.size(); ++j) {
    if (certainly_equal(losses(j), T(0))) continue;
    for (Index r = 0; r < paid.size(); ++r) paid(r) += proposals(r, j) * losses(j);
  }
  return paid;
}

}  // namespace detail

template <Scalar T>
Vector<T> Policies<T>::losses(Index t, LossRow<T> z) const {
  return scaled(detail::charges(*at(t), copy_of(z)), T(P_.s()));
}

/// Competes with the best policy, by plain MW over the policies: p = Σ w_r φ_r.
///
/// The sum of the rows does not tell which changing policy is best. So each row may end in N more
/// entries, `policies.losses(t, z)`, which only `best_fixed_loss` reads.
template <Scalar T>
class SlatePolicyLearner {
 public:
  using Number = T;

  SlatePolicyLearner(const Policies<T>& policies, const SlateRates<T>& rates);
  /// With the rates tuned to the horizon.
  SlatePolicyLearner(const Policies<T>& policies, Index horizon);

  /// w, over the policies.
  const Vector<T>& weights() const { return weights_.distribution(); }
  /// p, before the uniform distribution is mixed in.
  Vector<T> distribution() const;
  const SlateRound<T>& round() const { return round_; }
  /// As in `MultiplicativeWeights`.
  const T& total_gap() const { return weights_.total_gap(); }
  /// ℓ̂·φ_r for each policy r: what `update` gives to MW.
  Vector<T> charges(Index outcome, LossRow<T> z) const;

  Index outcomes() const { return round_.slates().size(); }
  T probability(Index outcome) const { return round_.slates().weights.at(outcome); }
  Index sample(double uniform) const { return round_.slates().sample(uniform); }
  T loss(Index outcome, LossRow<T> z) const { return round_.loss(outcome, entries(z)); }
  void update(Index outcome, LossRow<T> z);
  T best_fixed_loss(LossRow<T> total) const;
  /// Exploration plays slates that no policy proposes.
  std::pair<T, T> loss_range(LossRow<T> z) const;

 private:
  /// The row without the policies' own losses.
  LossRow<T> entries(LossRow<T> z) const;

  Policies<T> policies_;
  Index t_ = 0;
  std::shared_ptr<const Matrix<T>> proposals_;
  MultiplicativeWeights<Simplex<T>> weights_;
  T gamma_;
  SlateRound<T> round_;
};

template <Scalar T>
SlatePolicyLearner<T>::SlatePolicyLearner(const Policies<T>& policies, const SlateRates<T>& rates)
    : policies_(policies),
      proposals_(policies.at(0)),
      weights_(Simplex<T>(policies.count()), rates.eta),
      gamma_(rates.gamma),
      round_(policies.set(), distribution(), gamma_) {}

template <Scalar T>
SlatePolicyLearner<T>::SlatePolicyLearner(const Policies<T>& policies, Index horizon)
    : SlatePolicyLearner(policies, tuned_slate_rates(policies.set().D(), policies.L(), horizon)) {}

template <Scalar T>
Vector<T> SlatePolicyLearner<T>::distribution() const {
  Vector<T> p = Vector<T>::Constant(proposals_->cols(), T(0));
  for (Index j = 0; j < p.size(); ++j) {
    for (Index r = 0; r < proposals_->rows(); ++r) p(j) += weights()(r) * (*proposals_)(r, j);
  }
  return p;
}

template <Scalar T>
Vector<T> SlatePolicyLearner<T>::charges(Index outcome, LossRow<T> z) const {
  return detail::charges(*proposals_, round_.estimate(outcome, entries(z)));
}

template <Scalar T>
void SlatePolicyLearner<T>::update(Index outcome, LossRow<T> z) {
  if (!policies_.have_round(t_)) {
    throw InputError(fmt::format("the policies ended with round {}", t_));
  }
  weights_.update(charges(outcome, z));
  if (!policies_.have_round(++t_)) return;
  proposals_ = policies_.at(t_);
  round_ = SlateRound<T>(policies_.set(), distribution(), gamma_);
}

template <Scalar T>
T SlatePolicyLearner<T>::best_fixed_loss(LossRow<T> total) const {
  const Simplex<T>& mixtures = weights_.set();
  if (entries(total).size() < total.size()) {
    return mixtures.least_cost(copy_of(total.last(policies_.count())));
  }
  if (policies_.change()) {
    throw InputError("to find the best changing policy, each row must end in the policies' losses");
  }
  return mixtures.least_cost(policies_.losses(0, total));
}

template <Scalar T>
std::pair<T, T> SlatePolicyLearner<T>::loss_range(LossRow<T> z) const {
  const SlateSet<T>& P = policies_.set();
  return {P.least_slate_loss(entries(z)), P.greatest_slate_loss(entries(z))};
}

template <Scalar T>
LossRow<T> SlatePolicyLearner<T>::entries(LossRow<T> z) const {
  const Index size = policies_.set().size();
  return std::ssize(z) == size + policies_.count() ? z.first(size) : z;
}

#define LEMMACHECK_SLATE_LEARNERS(prefix, T) \
  prefix template class SlateLearner<T>;     \
  prefix template class Policies<T>;         \
  prefix template class SlatePolicyLearner<T>;
LEMMACHECK_SLATE_LEARNERS(extern, double)
LEMMACHECK_SLATE_LEARNERS(extern, Real)

}  // namespace lemmacheck
