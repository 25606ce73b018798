// The lecture's first theorem, on Geometric Hedge with coordinate exploration.
#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

constexpr const char* geohedge_part = "Coordinate exploration";
constexpr const char* geohedge_rate = R"(\mathbb E\,R_n \le C\,k^{3/2} n^{2/3} \sqrt{\ln n})";
const std::string geohedge_set_up =
    R"(At most $(3n)^k$ actions in $[-1, 1]^k$, among them each $\delta e_j$. Losses in $[0, 1]$, fixed in advance. $\gamma = n^{-1/3}$ and $\eta = \sqrt{\ln n/(k n^{4/3})}$.)";

const auto rate = [](const auto& game) { return first_rate(game); };

template <ClaimScalar T>
bool has_nonnegative_actions(const Game<T>& game) {
  Hypotheses<T> hypotheses(game);
  hypotheses.actions_within(0, 1);
  return !hypotheses.failure();
}

}  // namespace
}  // namespace lemmacheck

FALSE_BOUND(
    "geohedge.theorem",
    .about =
        {.source = lecture(geohedge_part, 4330),
         .statement = geohedge_rate,
         .title = "The first theorem",
         .hypotheses = geohedge_set_up + R"( $n \ge 2$.)",
         .note =
             R"(The text leaves $C$ open. This tests the one that its proof gives, $C = 5/2 + 1/(k^{3/2}\sqrt{\ln n})$, and the plot of regret over rate shows it growing with $n$. Instance D has $\mathcal A = \{\delta e_1, \delta e_2, (1, -1)\}$ and $z_t = (1/\delta, 1/\delta)$, where $\delta = 1/(2n)$ shrinks with $n$. For a fixed $\delta$ the printed rate is correct, with a constant that depends on $\delta$ (fix.coordinate-printed). The control is the learner of fix.design-printed.)",
         .rests_on = {"geohedge.6-4", "geohedge.quad", "geohedge.gamma-swap", "geohedge.constant"},
         .theorem = true},
    .algorithm = coordinate_exploration(), .hypotheses = standing_hypotheses(2),
    .formula = []<class T>(const Game<T>& game) -> T {
      return pow(T(game.n()), ratio<T>(2, 3)) + 5 * first_rate(game) / 2;
    },
    .rate = rate, .exponent = 2.0 / 3, .short_games = short_linear_games({.fewest_rounds = 2}),
    .families = Families{instance_d({{1'000'000, 2, When::always, 400},
                                     {10'000, 2, When::always, 400},
                                     {100'000, 2, When::always, 200},
                                     {10'000'000, 2, When::thorough, 100}},
                                    "fix.design-printed")} +
                linear_families(),
    .sizes = {{1'000'000, 2, When::thorough}, {100'000, 2, When::always, 32}, {10'000, 2}});

FALSE_BOUND(
    "geohedge.theorem.n1",
    .about = {.source = lecture(geohedge_part, 4332),
              .statement = geohedge_rate,
              .title = "The first theorem after one round",
              .hypotheses = geohedge_set_up + " $n = 1$.",
              .note = "At $n = 1$ the bound is 0, whatever $C$ is.",
              .witness = "k=1, m=1, n=1, delta=1, z=[[1]], A=[[0]]",
              .repair = "geohedge.theorem.repaired"},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require_sizes(game, require, 1);
          require.that(game.n() == 1, "n = 1");
        },
    .formula = rate, .short_games = short_linear_games({.most_rounds = 1}),
    .families = linear_families());

BOUND(
    "geohedge.theorem.repaired",
    .about =
        {.source = lecture(geohedge_part, 4331),
         .statement = R"(\mathbb E\,R_n \le 3.6724\,k^{3/2} n^{2/3} \sqrt{\ln n})",
         .title = "The first theorem, if each coordinate costs at most 1",
         .hypotheses = geohedge_set_up + R"( $n \ge 2$, and every $|a_j z_t^{(j)}| \le 1$.)",
         .note =
             R"(Where every action is nonnegative, 3.4541 is checked in place of 3.6724. The products are bounded if $\delta = 1$, if $k = 1$ or if the actions are nonnegative.)",
         .rests_on = {"fix.coordinate-printed", "fix.coordinate-nonneg"},
         .theorem = true},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require_sizes(game, require, 2);
          require.at_most(game.constants.at("M"), 1, "every |a_j z_j| is at most 1");
          require.tuned();
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return ratio<T>(has_nonnegative_actions(game) ? 34'541 : 36'724, 10'000) * first_rate(game);
    },
    .rate = rate, .exponent = 2.0 / 3,
    .short_games = short_linear_games({.actions = LinearGames::Actions::with_unit_axes,
                                       .fewest_rounds = 2}),
    .families = linear_families({.actions = LinearGames::Actions::with_unit_axes}),
    .sizes = {{100'000, 2, When::always, 40},
              {10'000, 2},
              {100'000, 1, When::always, 40},
              {1'000'000, 2, When::thorough},
              {100'000, 3, When::thorough}});
