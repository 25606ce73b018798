#pragma once

// The weights w(a) = exp(−η Σ_s loss_s(a)) that Hedge, Exp3 and Geometric Hedge share.

#include <fmt/core.h>

#include <span>

#include <lemmacheck/convex/detail/validate.hpp>
#include <lemmacheck/learn/detail/weight_table.hpp>
#include <lemmacheck/learn/detail/wide.hpp>
#include <lemmacheck/learn/learner.hpp>

namespace lemmacheck {

namespace detail {

inline constexpr const char* losses_overflowed = "the total losses have left the scalar's range";

/// Returns `count`, or throws `InputError` unless it is 1 to 100 million.
Index checked_count(Index count);
[[noreturn]] void throw_row_size(std::size_t size, Index expected);
[[noreturn]] void throw_outcome(Index outcome, Index outcomes);
[[noreturn]] void throw_not_finite(Index entry, double value);

template <Scalar T>
void require_row(LossRow<T> z, Index size) {
  if (std::ssize(z) != size) throw_row_size(z.size(), size);
}

inline void require_outcome(Index outcome, Index outcomes) {
  if (outcome < 0 || outcome >= outcomes) throw_outcome(outcome, outcomes);
}

template <Scalar T>
void require_share(const T& gamma) {
  if (!is_finite(gamma) || certainly_less(gamma, T(0)) || certainly_less(T(1), gamma)) {
    throw InputError(fmt::format("γ must lie in [0, 1], not {}", to_text(gamma)));
  }
}

template <Scalar T>
Eigen::Map<const Vector<T>> as_vector(std::span<const T> entries) {
  return {entries.data(), std::ssize(entries)};
}

/// The least entry. Enclosures may overlap.
template <Scalar T>
T least(std::span<const T> entries) {
  if constexpr (std::floating_point<T>) {
    return as_vector(entries).minCoeff();
  } else {
    T result = entries[0];
    for (const T& x : entries) result = min(result, x);
    return result;
  }
}

}  // namespace detail

/// A vector as the row that a learner takes. The vector must outlive the row.
template <Scalar T>
LossRow<T> as_row(const Vector<T>& z) {
  return {z.data(), static_cast<std::size_t>(z.size())};
}

/// What is stored is each action's total loss, less a common offset that keeps the leader's near
/// zero. Weights are computed from those afresh, so they neither overflow nor drift.
template <Scalar T>
class ExponentialWeights {
 public:
  /// Starts with every weight 1. Throws `InputError` unless η is finite and at least 0.
  ExponentialWeights(Index size, const T& eta);

  /// Starts again with the weights p, a positive distribution.
  void start_from(const Vector<T>& p);
  /// Adds to one action's loss, in logarithmic time.
  void charge(Index a, const T& loss);
  /// Adds to every action's loss.
  void charge(LossRow<T> losses);

  Index size() const { return behind_.size(); }
  const T& eta() const { return eta_; }
  /// p_t(a) = w_t(a)/w_t.
  T probability(Index a) const;
  Vector<T> distribution() const;
  /// The action that a draw from [0, 1) selects under p_t.
  Index sample(double uniform) const;
  /// ln w_t, where w_t is the sum of the weights.
  T log_total() const;

  /// The weights times a common factor, their sum, and the logarithm of one of them, which is
  /// accurate even where the weight underflows.
  std::span<const T> scaled() const { return table_.weights(); }
  const T& scaled_total() const { return table_.total(); }
  T log_scaled(Index a) const;

 private:
  /// Adds the losses, if any, and computes every weight afresh.
  void recentre(LossRow<T> losses = {});

  T eta_;
  T offset_ = T(0);
  Vector<T> behind_;  ///< Total losses, less `offset_`.
  Vector<T> start_;
  detail::WeightTable<T> table_;
};

template <Scalar T>
ExponentialWeights<T>::ExponentialWeights(Index size, const T& eta)
    : eta_(eta),
      behind_(Vector<T>::Zero(detail::checked_count(size))),
      start_(Vector<T>::Ones(size)),
      table_(size) {
  if (!is_finite(eta) || certainly_less(eta, T(0))) {
    throw InputError(fmt::format("η must be finite and at least 0, not {}", to_text(eta)));
  }
  recentre();
}

template <Scalar T>
void ExponentialWeights<T>::start_from(const Vector<T>& p) {
  detail::refuse("the starting distribution", detail::not_a_distribution(p, size()));
  for (Index a = 0; a < size(); ++a) {
    if (p(a) > T(0)) continue;
    throw InputError(fmt::format("entry {} of the starting distribution is 0", a + 1));
  }
  start_ = p;
  offset_ = T(0);
  behind_.setZero();
  recentre();
}

template <Scalar T>
inline void ExponentialWeights<T>::charge(Index a, const T& loss) {
  behind_(a) += loss;
  table_.set(a, T(start_(a) * exp(-eta_ * behind_(a))));
  const double total = to_double(table_.total());
  if (!(0x1p-32 < total && total < 0x1p64)) recentre();
}

template <Scalar T>
void ExponentialWeights<T>::charge(LossRow<T> losses) {
  detail::require_row(losses, size());
  if (!std::floating_point<T> || !is_finite<T>(detail::as_vector(losses).sum())) {
    for (Index a = 0; a < size(); ++a) {
      if (!is_finite(losses[a])) detail::throw_not_finite(a, to_double(losses[a]));
    }
  }
  recentre(losses);
}

template <Scalar T>
void ExponentialWeights<T>::recentre(LossRow<T> losses) {
  table_.set_all([&](Eigen::Map<Vector<T>> weights) {
    if constexpr (std::same_as<T, double>) {
      offset_ += detail::reweigh(behind_, losses.data(), start_, eta_, weights.data());
      if (!is_finite(offset_)) throw Undefined(detail::losses_overflowed);
    } else {
      if (!losses.empty()) behind_ += detail::as_vector(losses);
      // A midpoint is exact, so subtracting it round after round widens no enclosure.
      const T lead = midpoint(detail::least(as_row(behind_)));
      // An enclosure that has overflowed still stands for a finite number.
      using Error = std::conditional_t<std::same_as<T, Real>, Undecided, Undefined>;
      if (!is_finite(lead)) throw Error(detail::losses_overflowed);
      offset_ += lead;
      for (Index a = 0; a < size(); ++a) {
        behind_(a) -= lead;
        weights(a) = start_(a) * exp(-eta_ * behind_(a));
      }
    }
  });
}

template <Scalar T>
inline T ExponentialWeights<T>::probability(Index a) const {
  const T& weight = scaled()[a];
  if constexpr (std::same_as<T, Real>) {
    // A dominant weight above and below the line would count its width twice instead of never.
    if (certainly_less(scaled_total(), 2 * weight)) {
      T rest(0);
      for (Index b = 0; b < size(); ++b) rest += b == a ? T(0) : scaled()[b];
      return 1 / (1 + rest / weight);
    }
  }
  return weight / scaled_total();
}

template <Scalar T>
Vector<T> ExponentialWeights<T>::distribution() const {
  Vector<T> p(size());
  for (Index a = 0; a < size(); ++a) p(a) = probability(a);
  return p;
}

template <Scalar T>
inline Index ExponentialWeights<T>::sample(double uniform) const {
  return table_.sample(uniform);
}

template <Scalar T>
T ExponentialWeights<T>::log_total() const {
  return log(scaled_total()) - eta_ * offset_;
}

template <Scalar T>
T ExponentialWeights<T>::log_scaled(Index a) const {
  return log(start_(a)) - eta_ * behind_(a);
}

extern template class ExponentialWeights<double>;
extern template class ExponentialWeights<Real>;

/// What every learner built on exponential weights offers besides `Learner`.
template <Scalar T>
class WeightedLearner {
 public:
  using Number = T;

  const T& eta() const { return weights_.eta(); }
  /// p_t, before any exploration is mixed in.
  Vector<T> distribution() const { return weights_.distribution(); }
  /// ln w_t, where w_t = Σ_a exp(−η Σ_{s<t} a·ẑ_s).
  T log_total_weight() const { return weights_.log_total(); }

 protected:
  WeightedLearner(Index actions, const T& eta) : weights_(actions, eta) {}

  ExponentialWeights<T> weights_;
};

/// A learner that charges each action a its `estimated_losses`, a·ẑ_t.
template <class L>
concept EstimatingLearner =
    Learner<L> && std::derived_from<L, WeightedLearner<typename L::Number>> &&
    requires(const L& learner, Index outcome, LossRow<typename L::Number> z) {
      { learner.estimated_losses(outcome, z) } -> std::same_as<Vector<typename L::Number>>;
    };

/// V_t = Σ_a p_t(a) (a·ẑ_t)², if this round has that outcome.
template <EstimatingLearner L>
typename L::Number quadratic_term(const L& learner, Index outcome, LossRow<typename L::Number> z) {
  using T = typename L::Number;
  const Vector<T> p = learner.distribution();
  const Vector<T> estimates = learner.estimated_losses(outcome, z);
  T sum(0);
  for (Index a = 0; a < p.size(); ++a) sum += p(a) * square(estimates(a));
  return sum;
}

}  // namespace lemmacheck
