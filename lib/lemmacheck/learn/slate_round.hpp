#pragma once

// What the four slate learners share: their set P, their rates, and one round of play.

#include <numeric>

#include <lemmacheck/convex/capped_simplex.hpp>
#include <lemmacheck/decompose/birkhoff.hpp>
#include <lemmacheck/learn/learner.hpp>

namespace lemmacheck {

enum class SlateKind { unordered, ordered };

/// The mixtures of slates of s out of K actions, divided by s. Unordered, it is the distributions
/// on K coordinates capped at 1/s. Ordered, it is 𝓜/s, on s·K coordinates position by position.
template <Scalar T>
class SlateSet {
 public:
  using Number = T;

  SlateSet(SlateKind kind, Index s, Index K)
      : kind_(kind), ordered_(s, K), unordered_(K, ratio<T>(1, s)) {}

  SlateKind kind() const { return kind_; }
  Index s() const { return ordered_.rows(); }
  Index K() const { return ordered_.columns(); }
  Index size() const { return is_ordered() ? ordered_.size() : K(); }
  /// The coordinate whose loss is paid for `action` at `position`.
  Index coordinate(Index position, Index action) const {
    return is_ordered() ? position * K() + action : action;
  }

  /// The coordinates for each entry of a slate: K/s, or K if ordered.
  T D() const { return ratio<T>(size(), s()); }
  /// The relative entropy from a slate to the uniform distribution.
  T L() const { return log(D()); }

  Objection objection_to(const Vector<T>& p) const {
    return is_ordered() ? ordered_.objection_to(p) : unordered_.objection_to(p);
  }
  T least_cost(const Vector<T>& cost) const {
    return is_ordered() ? ordered_.least_cost(cost) : unordered_.least_cost(cost);
  }
  Projection<T> project_log(const Vector<T>& log_weights) const {
    if (!is_ordered()) return unordered_.project_log(log_weights);
    // With s = K every column may be rescaled, so the next projection undoes any error.
    return ordered_.project_log(log_weights, s() < K() ? Accuracy::relative : Accuracy::absolute);
  }

  /// The loss of the best slate, and of the worst, on a row of losses.
  T least_slate_loss(LossRow<T> z) const;
  T greatest_slate_loss(LossRow<T> z) const;

 private:
  bool is_ordered() const { return kind_ == SlateKind::ordered; }

  SlateKind kind_;
  Subpermutations<T> ordered_;
  CappedSimplex<T> unordered_;
};

template <Scalar T>
T SlateSet<T>::least_slate_loss(LossRow<T> z) const {
  return T(s()) * least_cost(copy_of(z));
}

template <Scalar T>
T SlateSet<T>::greatest_slate_loss(LossRow<T> z) const {
  return T(-s()) * least_cost(scaled(copy_of(z), T(-1)));
}

template <Scalar T>
struct SlateRates {
  T eta;
  T gamma;
};

/// γ = √(DL/T), unless one is given, and η = √((1 - γ)L/(DT)). With L = 0 there is nothing to
/// learn, and γ = 0; with T ≤ DL there is no time to, and γ = 1. Either way η has no effect, and
/// is 1.
template <Scalar T>
SlateRates<T> tuned_slate_rates(const T& D, const T& L, Index horizon,
                                const std::optional<T>& given_gamma = std::nullopt) {
  if (horizon < 1) throw InputError(fmt::format("the horizon is {}, not at least 1", horizon));
  const T gamma = given_gamma           ? *given_gamma
                  : T(horizon) <= D * L ? T(1)
                                        : T(sqrt(D * L / T(horizon)));
  if (L == T(0) || !(gamma < T(1))) return {T(1), gamma};
  return {T(sqrt((1 - gamma) * L / (D * T(horizon)))), gamma};
}

/// One round: mixes p′ = (1 - γ)p + γu, and writes s·p′ as a mixture of slates.
///
/// Where s·p′ is not exact, amounts below min(ε^(3/4), 2⁴⁸ε) count as ties, so that every
/// precision breaks them alike. The mixture is then that of a point of P about that near to p′,
/// exact in `Real`, and the estimate divides by that point's marginals, so it stays exactly
/// unbiased.
template <Scalar T>
class SlateRound {
 public:
  SlateRound(const SlateSet<T>& P, const Vector<T>& p, const T& gamma);

  const Mixture<T>& slates() const { return slates_; }
  /// For each coordinate, the probability that the slate holds it.
  const Vector<T>& marginals() const { return marginals_; }

  /// The loss of slate number `outcome`. In `Real` it is widened by what the mixture's distance
  /// from p′ can change of the round's mean, so that an expectation claims no false digits.
  T loss(Index outcome, LossRow<T> z) const;
  /// ℓ̂: the loss over its marginal on that slate's entries, which are all it reads, and else 0.
  Vector<T> estimate(Index outcome, LossRow<T> z) const;

 private:
  static void require_point(const SlateSet<T>& P, const Vector<T>& p);
  static T tie_width();
  Slate played(Index outcome, LossRow<T> z) const;

  SlateSet<T> P_;
  Mixture<T> slates_;
  Vector<T> marginals_;
  bool exact_ = true;
};

template <Scalar T>
SlateRound<T>::SlateRound(const SlateSet<T>& P, const Vector<T>& p, const T& gamma) : P_(P) {
  if (!(T(0) <= gamma && gamma <= T(1))) {
    throw InputError(fmt::format("γ must be from 0 to 1, not {}", to_text(gamma)));
  }
  require_point(P, p);
  Vector<T> target = scaled(p, T((1 - gamma) * T(P.s())));
  const T exploration = gamma / P.D();
  for (Index i = 0; i < target.size(); ++i) {
    target(i) += exploration;
    exact_ = exact_ && is_exact(target(i));
    target(i) = midpoint(target(i));
  }
  slates_ = detail::greedy_slates(unflattened(target, P.size() / P.K()), P.s(),
                                  exact_ ? T(0) : tie_width());
  if (!exact_) {
    std::vector<T>& weights = slates_.weights;
    const T sum = std::accumulate(weights.begin(), weights.end(), T(0));
    *std::max_element(weights.begin(), weights.end()) += 1 - sum;
  }
  marginals_ = P.kind() == SlateKind::ordered ? flattened(slates_.matrix()) : slates_.marginals();
}

/// An enclosure may come from an iteration, and lie certainly outside P by its residual.
template <Scalar T>
void SlateRound<T>::require_point(const SlateSet<T>& P, const Vector<T>& p) {
  if (std::same_as<T, Real> && !std::ranges::all_of(entries_of(p), is_exact<T>)) {
    const SlateSet<double> rounded(P.kind(), P.s(), P.K());
    detail::refuse("the point to play", rounded.objection_to(p.unaryExpr(&to_double<T>)));
  } else {
    detail::refuse("the point to play", P.objection_to(p));
  }
}

template <Scalar T>
T SlateRound<T>::tie_width() {
  const T root = sqrt(working_epsilon<T>());
  return midpoint(min(T(root * sqrt(root)), T(working_epsilon<T>() * T(Index{1} << 48))));
}

template <Scalar T>
Slate SlateRound<T>::played(Index outcome, LossRow<T> z) const {
  detail::refuse("losses", detail::wrong_size(std::ssize(z), P_.size()));
  if (outcome < 0 || outcome >= slates_.size()) {
    throw InputError(fmt::format("there is no outcome {} among {}", outcome, slates_.size()));
  }
  return slates_.slate(outcome);
}

template <Scalar T>
T SlateRound<T>::loss(Index outcome, LossRow<T> z) const {
  const Slate slate = played(outcome, z);
  T sum(0);
  for (Index i = 0; i < P_.s(); ++i) sum += z[P_.coordinate(i, slate[i])];
  if constexpr (std::same_as<T, Real>) {
    if (exact_) return sum;
    Real spread;
    for (const Real& entry : z) spread += abs(entry - z.front());
    sum += Real::hull(-spread, spread) * P_.size() * tie_width();
  }
  return sum;
}

template <Scalar T>
Vector<T> SlateRound<T>::estimate(Index outcome, LossRow<T> z) const {
  const Slate slate = played(outcome, z);
  Vector<T> estimated = Vector<T>::Constant(P_.size(), T(0));
  for (Index i = 0; i < P_.s(); ++i) {
    const Index j = P_.coordinate(i, slate[i]);
    estimated(j) = z[j] / marginals_(j);
  }
  return estimated;
}

#define LEMMACHECK_SLATE_ROUND(prefix, T)                                    \
  prefix template class SlateSet<T>;                                         \
  prefix template SlateRates<T> tuned_slate_rates(const T&, const T&, Index, \
                                                  const std::optional<T>&);  \
  prefix template class SlateRound<T>;
LEMMACHECK_SLATE_ROUND(extern, double)
LEMMACHECK_SLATE_ROUND(extern, Real)

}  // namespace lemmacheck
