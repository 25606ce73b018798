#pragma once

// Games with a loss for each expert, arm or entry of a slate, each from one interval.

#include <lemmacheck/bound/declaration.hpp>

namespace lemmacheck {

/// The longest horizon, at most 24, whose tree has about `positions` positions or fewer.
Index longest_short_game(Index outcomes, Index positions = 300);

/// Inputs k, n and z. With full feedback, k is 2 to 5 and n is up to 24.
ShortGames short_expert_games(Real low, Real high);
/// Inputs k, n and z. With an outcome for each arm, k is 2 to 4 and n is up to 8.
ShortGames short_bandit_games(Real low, Real high);

/// Fixed: constant, alternating, random, switching, small gap and late winner. For the search:
/// gaps, alternation, phases and table. As many columns are favoured as a slate or a cap needs.
Families box_families(Real low, Real high);
/// A few rows with entries from that interval, again and again.
Family periodic_family(Real low, Real high);

}  // namespace lemmacheck
