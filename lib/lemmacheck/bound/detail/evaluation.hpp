#pragma once

// The parts of a bound, evaluated on one game.

#include <lemmacheck/bound/declaration.hpp>

namespace lemmacheck::detail {

template <ClaimScalar T>
void tune(const Algorithm& algorithm, Game<T>& game) {
  game.eta = game.given.eta.value_or(T(0));
  game.gamma = game.given.gamma.value_or(T(0));
  if (algorithm.tune) algorithm.tune.in<T>()(game);
}

template <ClaimScalar T>
void tune(const Bound& bound, Game<T>& game) {
  tune(bound.algorithm, game);
  if (bound.retune) bound.retune.in<T>()(game);
}

template <ClaimScalar T>
AnyLearner<T> start(const Algorithm& algorithm, const Game<T>& game) {
  AnyLearner<T> learner = algorithm.learner.in<T>()(game);
  // One run would pass for its exact regret.
  if (learner.random && algorithm.holds == Holds::along_every_path) {
    throw InputError(
        fmt::format("{} is random, so its bound needs Holds::in_expectation", algorithm.name));
  }
  return learner;
}

template <ClaimScalar T>
std::optional<Failure> failing_hypothesis(const Bound& bound, const Game<T>& game) {
  Hypotheses<T> hypotheses(game);
  if (bound.hypotheses) bound.hypotheses.in<T>()(game, hypotheses);
  return hypotheses.failure();
}

template <ClaimScalar T>
T trivial_bound(const Bound& bound, const Game<T>& game) {
  return bound.trivial ? bound.trivial.in<T>()(game) : T(game.n()) * loss_span(game);
}

template <ClaimScalar T>
T tree_regret(const AnyLearner<T>& learner, const Losses<T>& losses) {
  T regret = -learner.best_fixed_loss(losses.total());
  for (const T& mean : learner.expected_losses(losses)) regret += mean;
  return regret;
}

/// The right side, with any part that depends on the play taken over the whole tree.
template <ClaimScalar T>
T tree_bound(const Bound& bound, const Game<T>& game) {
  T value = bound.formula.in<T>()(game);
  if (bound.variable_part) value += tree_regret(bound.variable_part.in<T>()(game), game.losses);
  return value;
}

struct Sites {
  explicit Sites(const Bound& bound)
      : hypotheses{bound.file, bound.line, "hypotheses"},
        conclusion{bound.file, bound.line, "regret <= bound"} {}

  Site hypotheses;
  Site conclusion;
};

/// Tunes the game, assumes the hypotheses and claims the bound.
template <ClaimScalar T>
void claim_over_tree(const Bound& bound, Game<T>& game, const Sites& sites, Trial<T>& given) {
  tune(bound, game);
  const bool met = !failing_hypothesis(bound, game);
  if (!given.assume(T(met ? 1 : 0), Relation::equal, T(1), sites.hypotheses)) return;
  const T regret = tree_regret(start(bound.algorithm, game), game.losses);
  given.claim(regret, Relation::less_equal, tree_bound(bound, game), sites.conclusion);
}

/// The right side, with any such part simulated; the limits are then those of its expectation.
inline Checkpoint simulated_bound(const Bound& bound, const Game<double>& game, Sampling sampling) {
  const double value = bound.formula.in<double>()(game);
  sampling.checkpoints = 1;
  Checkpoint part;
  if (bound.variable_part)
    part = bound.variable_part.in<double>()(game).simulate(game.losses, sampling).back();
  return {game.n(), value + part.regret, value + part.low, value + part.high};
}

}  // namespace lemmacheck::detail
