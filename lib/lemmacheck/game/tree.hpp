#pragma once

// Exact expectations, by following every outcome of every round.

#include <functional>
#include <type_traits>
#include <vector>

#include <lemmacheck/game/losses.hpp>

namespace lemmacheck {

/// One outcome of one round, somewhere in the game tree.
template <Learner L>
struct Branch {
  using T = typename L::Number;
  Index round;  ///< From 0.
  LossRow<T> z;
  L& before;
  Index outcome;
  L& after;
};

/// A tree with more positions than this is refused with an `InputError`.
inline constexpr double largest_tree = 2e7;

/// About how many positions the tree has, judged along one path. It stops counting at 1e18.
template <Learner L>
double tree_size(L learner, const Losses<typename L::Number>& losses) {
  constexpr Index rounds_tried = 8;
  std::vector<typename L::Number> buffer;
  double size = 0;
  double level = 1;
  for (Index t = 0; t < losses.rounds() && size < 1e18; ++t) {
    size += level;
    level *= static_cast<double>(learner.outcomes());
    if (t + 1 < min(rounds_tried, losses.rounds()))
      learner.update(learner.sample(0.5), losses.rows(t, 1, buffer));
  }
  return min(size, 1e18);
}

namespace detail {

/// Below this a path is not followed: importance weights along it can outgrow any exponent.
template <Scalar T>
class Pruning {
 public:
  explicit Pruning(Index rounds) : mass_(rounds + 1, T(0)) {}

  /// Whether to give up a path, whose rounds from `round` on are then unknown.
  bool drops(const T& probability, Index round) {
    if (!certainly_less(probability, negligible_)) return false;
    mass_[round] += probability;
    return true;
  }

  /// Adds to each round's mean what the dropped paths could have added.
  template <std::invocable<Index> RangeOf>
  void widen(std::vector<T>& means, RangeOf range_of) const {
    if constexpr (std::same_as<T, Real>) {
      Real unknown = 0;
      for (Index t = 0; t < std::ssize(means); ++t) {
        unknown += mass_[t];
        if (certainly_equal(unknown, 0)) continue;
        const Range<Real> range = range_of(t);
        means[t] += unknown * Real::hull(range.low, range.high);
      }
    }
  }

 private:
  T negligible_ = working_epsilon<T>();
  std::vector<T> mass_;
};

template <Learner L>
struct Position {
  L learner;
  Index round;
  typename L::Number probability;
};

/// Calls `expand(position, z, open)` on every position that an earlier call has put on `open`.
template <Learner L, class Expand>
void walk(const L& start, const Losses<typename L::Number>& losses, Expand expand) {
  using T = typename L::Number;
  std::vector<Position<L>> open;
  if (losses.rounds() > 0) open.push_back({start, 0, T(1)});
  std::vector<T> buffer;
  for (double visited = 1; !open.empty(); ++visited) {
    if (visited > largest_tree) {
      throw InputError(fmt::format("the game tree has over {:g} positions", largest_tree));
    }
    Position<L> here = std::move(open.back());
    open.pop_back();
    expand(here, losses.rows(here.round, 1, buffer), open);
  }
}

}  // namespace detail

/// The learner's expected loss in each round. In `Real` each encloses the true value: a path less
/// likely than the working precision is dropped, and the result widened by all it could lose.
template <Learner L, Scalar T = typename L::Number>
std::vector<T> expected_losses(L learner, const Losses<typename L::Number>& losses) {
  std::vector<T> means(losses.rounds(), T(0));
  detail::Pruning<T> pruning(losses.rounds());
  detail::walk(learner, losses, [&](detail::Position<L>& here, LossRow<T> z, auto& open) {
    const Index next = here.round + 1;
    for (Index outcome = 0; outcome < here.learner.outcomes(); ++outcome) {
      const T probability = here.probability * here.learner.probability(outcome);
      if (certainly_equal(probability, T(0))) continue;
      means[here.round] += probability * here.learner.loss(outcome, z);
      if (next == losses.rounds() || pruning.drops(probability, next)) continue;
      open.push_back({here.learner, next, probability});
      open.back().learner.update(outcome, z);
    }
  });
  std::vector<T> buffer;
  pruning.widen(means, [&](Index t) { return loss_range(learner, losses.rows(t, 1, buffer)); });
  return means;
}

/// The expected total loss, less that of the best comparator.
template <Learner L, Scalar T = typename L::Number>
T expected_regret(L learner, const Losses<typename L::Number>& losses) {
  const std::vector<T> total = losses.total();
  T regret = -learner.best_fixed_loss(LossRow<T>(total));
  for (const T& mean : expected_losses(learner, losses)) regret += mean;
  return regret;
}

/// The expectation of the sum over the rounds of `quantity(branch)`. `range` bounds the quantity
/// on any one branch; without it, an enclosure is unbounded once a path is dropped.
template <Learner L, std::invocable<const Branch<L>&> Quantity, Scalar T = typename L::Number>
T expectation(const L& learner, const Losses<typename L::Number>& losses, Quantity quantity,
              const Range<typename L::Number>& range = {T(-infinity<T>()), infinity<T>()}) {
  std::vector<T> means(losses.rounds(), T(0));
  detail::Pruning<T> pruning(losses.rounds());
  detail::walk(learner, losses, [&](detail::Position<L>& here, LossRow<T> z, auto& open) {
    const Index t = here.round;
    for (Index outcome = 0; outcome < here.learner.outcomes(); ++outcome) {
      const T probability = here.probability * here.learner.probability(outcome);
      if (pruning.drops(probability, t)) continue;
      L after = here.learner;
      after.update(outcome, z);
      means[t] += probability * quantity(Branch<L>{t, z, here.learner, outcome, after});
      if (t + 1 < losses.rounds()) open.push_back({std::move(after), t + 1, probability});
    }
  });
  pruning.widen(means, [&](Index) { return range; });
  T sum(0);
  for (const T& mean : means) sum += mean;
  return sum;
}

}  // namespace lemmacheck
