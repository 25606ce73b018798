// Geometric Hedge with least squares, repaired: it explores with a design π. The actions have rank
// r, and g is the largest aᵀ Σ_π⁺ a.
#include <lemmacheck/convex/design.hpp>

#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

constexpr const char* design_part = "Repaired theorems";
const std::string design_set_up =
    R"($N$ actions of rank $r$. Losses fixed in advance, in $[0, 1]$ with $\rho = 1$ or in $[-1, 1]$ with $\rho = 2$. The learner plays $q_t = (1 - \gamma)p_t + \gamma\pi$ and builds $C_t$ from $q_t$, and $g = \max_a a^\top \Sigma_\pi^+ a$. )";

constexpr LinearGames any_actions{.actions = LinearGames::Actions::any, .signed_losses = true};

/// Instances L and D, which defeat the two printed learners, and then the usual families.
Families families(const LinearGames& games, Index runs) {
  const std::vector<Size> sizes{{10'000, 2, When::always, runs},
                                {1000, 2, When::always, 800},
                                {100'000, 2, When::thorough, 100}};
  return Families{instance_l(sizes), instance_d(sizes)} + linear_families(games);
}

template <ClaimScalar T>
T g_or_k(const Game<T>& game) {
  return max(game.constants.at("g"), T(game.k()));
}

}  // namespace
}  // namespace lemmacheck

BOUND(
    "fix.design",
    .about =
        {.source = lecture(design_part, 6060),
         .statement = R"(\mathbb E\,R_n \le \rho\gamma n + \frac{\ln N}{\eta} + (e - 2)\eta nr)",
         .title = "Exploration with a design, at any rates",
         .hypotheses = design_set_up + R"($\eta > 0$ and $\eta g \le \gamma \le 1$.)",
         .note = R"(Short games draw any positive $\pi$; long ones use a nearly G-optimal design.)",
         .rests_on = {"fix.pathwise", "fix.design.step-size", "fix.design.variance"},
         .theorem = true},
    .algorithm = design_exploration(),
    .hypotheses =
        []<class T>(const Game<T>& game, Hypotheses<T>& require) {
          require.losses_within(-1, 1);
          require.that(game.eta > 0, "η > 0");
          // Unless it is given, γ is ηg itself, as far as 1.
          require.at_most(game.eta * game.constants.at("g"), game.given.gamma.value_or(T(1)),
                          "ηg ≤ γ");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const T n(game.n());
      return game.constants.at("rho") * game.gamma * n + log_actions(game) / game.eta +
             (exp(T(1)) - 2) * game.eta * n * game.constants.at("rank");
    },
    .exponent = 0.5, .quoted = Quoted::if_no_other, .short_games = short_linear_games(any_actions),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.exploration = given("pi", interior(simplex(game.actions().rows())));
          game.given.gamma = given("gamma", reals(ratio<T>(1, 1000), 1));
          const T largest =
              *game.given.gamma / max(evaluate_design(game.actions(), game.exploration).g, T(1));
          game.given.eta = given("eta", reals(T(largest / 1000), largest));
        },
    .families = families(any_actions, 100),
    .sizes = {{1000, 2, When::always, 300},
              {10'000, 2, When::thorough},
              {1000, 4, When::thorough, 400}});

BOUND(
    "fix.design-tuned",
    .about =
        {.source = lecture(design_part, 6070),
         .statement = R"(\mathbb E\,R_n \le 2\sqrt{(\rho g + r)\,n \ln N})",
         .title = "Exploration with a design, tuned",
         .hypotheses = design_set_up +
                       R"($\eta = \sqrt{\ln N/(n(\rho g + r))}$ and $\gamma = \min(1, \eta g)$.)",
         .note =
             R"(A G-optimal design has $g = r$. The learner finds one within 0.01% where it can, and the bound uses the $g$ that it achieved.)",
         .rests_on = {"fix.design"},
         .theorem = true},
    .algorithm = design_exploration(),
    .hypotheses =
        [](const auto&, auto& require) {
          require.losses_within(-1, 1);
          require.tuned();
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const auto& c = game.constants;
      return 2 * sqrt((c.at("rho") * c.at("g") + c.at("rank")) * T(game.n()) * log_actions(game));
    },
    .exponent = 0.5, .short_games = short_linear_games(any_actions),
    .families = families(any_actions, 1500),
    .sizes = {{1000, 2, When::always, 300},
              {10'000, 2, When::always, 100},
              {1000, 4, When::always, 100},
              {100'000, 2, When::thorough},
              {1000, 8, When::thorough, 200}});

BOUND(
    "fix.design-printed",
    .about =
        {.source = lecture(design_part, 6080),
         .statement = R"(\mathbb E\,R_n \le (2e - 1)\,k\sqrt{n \ln n})",
         .title = "Exploration with a design, at the printed rate",
         .hypotheses =
             R"(At most $(3n)^k$ actions, and a G-optimal design. Losses in $[0, 1]$, fixed in advance. $n \ge 3$, $\eta = 2\sqrt{\ln n/n}$ and $\gamma = \min(1, \eta k)$.)",
         .note =
             R"(Where the computed design has a $g$ just above $k$, $\gamma$ uses $g$ and the bound gains $2(g - k)\sqrt{n \ln n}$.)",
         .rests_on = {"fix.design"},
         .theorem = true},
    .algorithm = design_exploration(),
    .retune =
        []<class T>(Game<T>& game) {
          game.eta = second_theorem_eta(game);
          game.gamma = min(T(1), T(game.eta * g_or_k(game)));
        },
    .hypotheses =
        [](const auto& game, auto& require) {
          require.losses_within(0, 1);
          require_sizes(game, require, 3);
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return (2 * exp(T(1)) - 3 + 2 * g_or_k(game) / T(game.k())) * second_rate(game);
    },
    .rate = second_rate, .exponent = 0.5,
    .short_games = short_linear_games({.actions = LinearGames::Actions::any, .fewest_rounds = 3}),
    .families = families({.actions = LinearGames::Actions::any}, 160),
    .sizes = {{10'000, 2, When::always, 100},
              {1000, 2, When::always, 200},
              {100'000, 2, When::thorough},
              {10'000, 4, When::thorough, 100}});
