#pragma once

// Linear games: a finite set of actions in [−1, 1]^k, and losses a·z_t.

#include <lemmacheck/bound/declaration.hpp>

namespace lemmacheck {

/// Which action sets and losses to generate. Every a·z_t lies in [0, 1] unless `signed_losses`.
struct LinearGames {
  enum class Actions {
    with_axes,       ///< δe_1, ..., δe_k for some δ in (0, 1], and more.
    with_unit_axes,  ///< The same with δ = 1.
    any,             ///< They need not span.
    as_many_as_k,    ///< k of them, nearly always independent.
  };
  Actions actions = Actions::with_axes;
  bool nonnegative_actions = false;
  bool signed_losses = false;  ///< Some games have losses in [−1, 1]. Needs `Actions::any`.
  Index fewest_rounds = 1;     ///< Of a short game.
  Index most_rounds = 24;      ///< Or fewer, where the tree would be large.
};

/// Inputs k, m, n, z and A, which holds the m actions besides the axes. Where they vary there are
/// also delta, and lowest, which is −1 for signed losses.
ShortGames short_linear_games(LinearGames games = {});

/// Fixed: constant, alternating, random, switching and small gap. For the search: near-parallel
/// actions, phases and table.
Families linear_families(LinearGames games = {});

}  // namespace lemmacheck
