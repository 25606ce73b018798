#pragma once

// What the bounds of the three forms of Geometric Hedge share.

#include <lemmacheck/bound.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {

/// `geohedge-coordinate`, with the printed η and γ. Sets the constants "delta" and "M", the
/// largest |a_j z_t^(j)|.
Algorithm coordinate_exploration();
/// `geohedge-least-squares`, with γ = 0 and the printed η.
Algorithm least_squares_alone();
/// `geohedge-design`, with the η and γ of fix.design-tuned. It explores with the game's
/// `exploration` if that is set, and otherwise finds a design. Sets the constants "g", "rank" and
/// "rho", which is 2 for signed losses and 1 otherwise.
Algorithm design_exploration();

/// Losses in [0, 1], and actions in [−1, 1]^k that include each δe_j.
template <ClaimScalar T>
void require_set_up(const Game<T>& game, Hypotheses<T>& require);

/// n ≥ `fewest_rounds` and N ≤ (3n)^k.
template <ClaimScalar T>
void require_sizes(const Game<T>& game, Hypotheses<T>& require, Index fewest_rounds);

/// Both of the above.
Generic<signature::Require> standing_hypotheses(Index fewest_rounds);

template <ClaimScalar T>
T log_actions(const Game<T>& game) {
  return log(T(game.actions().rows()));
}

/// B = k^(3/2) n^(2/3) √(ln n).
template <ClaimScalar T>
T first_rate(const Game<T>& game) {
  const T n(game.n());
  return pow(n, ratio<T>(2, 3)) * sqrt(pow(T(game.k()), T(3)) * log(n));
}

/// k √(n ln n).
inline constexpr auto second_rate = []<ClaimScalar T>(const Game<T>& game) -> T {
  return T(game.k()) * sqrt(T(game.n()) * log(T(game.n())));
};

/// The second theorem, with the constant that its proof gives.
inline constexpr auto second_bound = []<ClaimScalar T>(const Game<T>& game) -> T {
  return 2 * second_rate(game);
};

/// η = 2 √(ln n/n).
template <ClaimScalar T>
T second_theorem_eta(const Game<T>& game) {
  return 2 * sqrt(log(T(game.n())) / T(game.n()));
}

/// Throws `InputError` unless k = 2.
void require_plane(const Size& size);

/// 𝒜 = {e₁, e₂, (1 − 2/n, 1/n)} and z_t = (1/2, 1), which defeat least squares with γ = 0.
Family instance_l(std::vector<Size> sizes, std::string control = {});
/// 𝒜 = {δe₁, δe₂, (1, −1)} and z_t = (1/δ, 1/δ) with δ = 1/(2n), which defeat coordinate
/// exploration.
Family instance_d(std::vector<Size> sizes, std::string control = {});

}  // namespace lemmacheck
