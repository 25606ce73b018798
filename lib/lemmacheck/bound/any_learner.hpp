#pragma once

#include <functional>
#include <memory>

#include <lemmacheck/claim/choices.hpp>
#include <lemmacheck/game/simulate.hpp>
#include <lemmacheck/game/tree.hpp>

namespace lemmacheck {

/// Any learner before its first round, with the ways to play it. `simulate` is for `double` only.
template <ClaimScalar T>
struct AnyLearner {
  template <Learner L>
    requires std::same_as<typename L::Number, T>
  AnyLearner(L learner) {
    const auto start = std::make_shared<L>(std::move(learner));
    random = start->outcomes() > 1;
    best_fixed_loss = [start](LossRow<T> total) -> T { return start->best_fixed_loss(total); };
    tree_size = [start](const Losses<T>& z) { return lemmacheck::tree_size(*start, z); };
    expected_losses = [start](const Losses<T>& z) {
      return lemmacheck::expected_losses(*start, z);
    };
    if constexpr (std::same_as<T, double>) {
      simulate = [start](const Losses<T>& z, const Sampling& sampling) {
        return lemmacheck::simulate(*start, z, sampling);
      };
    }
  }

  bool random = false;  ///< Its first round has several outcomes.
  std::function<T(LossRow<T>)> best_fixed_loss;
  std::function<double(const Losses<T>&)> tree_size;
  std::function<std::vector<T>(const Losses<T>&)> expected_losses;
  std::function<std::vector<Checkpoint>(const Losses<T>&, const Sampling&)> simulate;
};

/// Plays as the learner does, but is charged `term(learner, z)` each round, from the state before
/// it, and has no comparator. Its regret is thus the expected sum of the terms.
template <Learner L>
class Tally {
 public:
  using Number = typename L::Number;
  using Row = LossRow<Number>;

  /// Whatever the state, the term lies between 0 and `most(z)`.
  Tally(L learner, std::function<Number(L&, Row)> term, std::function<Number(Row)> most)
      : learner_(std::move(learner)), term_(std::move(term)), most_(std::move(most)) {}

  Index outcomes() { return learner_.outcomes(); }
  Number probability(Index outcome) { return learner_.probability(outcome); }
  Index sample(double uniform) { return learner_.sample(uniform); }
  Number loss(Index, Row z) { return term_(learner_, z); }
  void update(Index outcome, Row z) { learner_.update(outcome, z); }
  Number best_fixed_loss(Row) const { return Number(0); }
  Range<Number> loss_range(Row z) const { return {Number(0), most_(z)}; }

 private:
  L learner_;
  std::function<Number(L&, Row)> term_;
  std::function<Number(Row)> most_;
};

template <Learner L, class Term, class Most>
Tally(L, Term, Most) -> Tally<L>;

}  // namespace lemmacheck
