#pragma once

// What the bounds of the four slate learners share.

#include <array>

#include <lemmacheck/bound.hpp>
#include <lemmacheck/learn/slate_round.hpp>

namespace lemmacheck {

enum class Rivals { fixed_slates, policies, either };

struct SlateGames {
  SlateKind kind;
  Rivals rivals;

  /// About a bound for the tuned rates.
  About about(int position, std::string title, std::string statement) const;
  /// `slate-unordered` or `slate-ordered`, which plays with policies if it is given some. It sets
  /// the game's constants s, K, D and L.
  Algorithm algorithm() const;
  Generic<signature::Require> tuned_hypotheses() const;
  ShortGames short_games() const;
  /// Long enough that the bound is below the trivial one.
  std::vector<Size> sizes() const;
};

/// 2sT, or more if some loss is outside [-1, 1].
Generic<signature::Formula> trivial_slate_bound();

/// s, K and T.
template <ClaimScalar T>
std::array<T, 3> slate_sizes(const Game<T>& game) {
  return {game.constants.at("s"), game.constants.at("K"), T(game.n())};
}

template <ClaimScalar T>
T count_policies(const Game<T>& game) {
  return T(game.given.policies->rows());
}

}  // namespace lemmacheck
