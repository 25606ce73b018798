#pragma once

#include <concepts>
#include <span>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {

/// One round's losses: an entry for each expert or arm, or the vector z_t of a linear bandit.
template <Scalar T>
using LossRow = std::span<const T>;

/// A learner whose round has finitely many random outcomes. A simulation samples one; an exact
/// expectation copies the learner and follows them all. With full feedback there is one outcome.
/// `update` is handed the whole row and must read only what the outcome reveals.
template <class L>
concept Learner =
    Scalar<typename L::Number> && std::copyable<L> &&
    requires(L learner, Index outcome, double uniform, LossRow<typename L::Number> z) {
      { learner.outcomes() } -> std::same_as<Index>;
      { learner.probability(outcome) } -> std::convertible_to<typename L::Number>;
      // The outcome that a draw from [0, 1) selects, each with its probability.
      { learner.sample(uniform) } -> std::same_as<Index>;
      // The round's mean loss given the outcome.
      { learner.loss(outcome, z) } -> std::convertible_to<typename L::Number>;
      learner.update(outcome, z);
      // The loss of the best comparator, given the sum of all the rows.
      { learner.best_fixed_loss(z) } -> std::convertible_to<typename L::Number>;
    };

}  // namespace lemmacheck
