// The lecture's second theorem, on Geometric Hedge with least squares and no exploration.
#include <lemmacheck/number/elimination.hpp>

#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

constexpr const char* ls_part = "Least squares without exploration";
constexpr const char* ls_rate = R"(\mathbb E\,R_n \le C\,k \sqrt{n \ln n})";
constexpr const char* printed_6_4 =
    R"(\mathbb E\,R_n \le \frac{\eta}{2}\,\mathbb E \sum_{t=1}^n \sum_a p_t(a)(a \cdot \hat z_t)^2 + \frac{2k \ln n}{\eta})";
const std::string ls_set_up =
    R"(At most $(3n)^k$ actions in $[-1, 1]^k$, among them each $\delta e_j$. Losses in $[0, 1]$, fixed in advance. $\gamma = 0$ and $\eta = 2\sqrt{\ln n/n}$.)";

template <ClaimScalar T>
void require_independence(const Game<T>& game, Hypotheses<T>& require) {
  require.losses_within(0, 1);
  require.that(rank(game.actions()) == game.actions().rows(),
               "the actions are linearly independent");
}

LinearGames independent_actions(Index fewest_rounds) {
  return {.actions = LinearGames::Actions::as_many_as_k, .fewest_rounds = fewest_rounds};
}

}  // namespace
}  // namespace lemmacheck

FALSE_BOUND(
    "ls.6-4",
    .about =
        {.source = lecture(ls_part, 5070),
         .statement = printed_6_4,
         .title = "Inequality (6.4), for least squares",
         .hypotheses = ls_set_up + R"( $n \ge 3$.)",
         .note =
             R"(It is tested with $nk$ for the expected sum, which by ls.quad only raises the right side. Instance L is described under ls.theorem.)",
         .rests_on = {"ls.only-unbiasedness", "ls.one-step"}},
    .algorithm = least_squares_alone(), .hypotheses = standing_hypotheses(3),
    .formula = []<class T>(const Game<T>& game) -> T {
      const T n(game.n());
      const T k(game.k());
      return game.eta * n * k / 2 + 2 * k * log(n) / game.eta;
    },
    .exponent = 0.5, .families = Families{instance_l({})} + linear_families(),
    .sizes = {{10'000, 2, When::always, 120},
              {1000, 2, When::always, 200},
              {100'000, 2, When::thorough}});

BOUND(
    "ls.6-4.repaired",
    .about =
        {.source = lecture(ls_part, 5071),
         .statement = printed_6_4,
         .title = "Inequality (6.4), for independent actions",
         .hypotheses =
             R"(Linearly independent actions. Losses in $[0, 1]$, fixed in advance. $n \ge 3$, $\gamma = 0$ and $\eta > 0$.)",
         .note =
             R"(The learner is then Exp3, and the expected sum is exactly $\sum_t \sum_a (a \cdot z_t)^2$.)"},
    .algorithm = least_squares_alone(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_independence(game, require);
          require_sizes(game, require, 3);
          require.that(game.eta > 0, "η > 0");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const Matrix<T>& actions = game.actions();
      T squares(0);
      game.losses.for_each_row([&](Index, LossRow<T> z) {
        for (Index a = 0; a < actions.rows(); ++a) {
          T loss(0);
          for (Index j = 0; j < game.k(); ++j) loss += actions(a, j) * z[j];
          squares += square(loss);
        }
      });
      return game.eta * squares / 2 + 2 * T(game.k()) * log(T(game.n())) / game.eta;
    },
    .exponent = 0.5, .quoted = Quoted::if_no_other,
    .short_games = short_linear_games(independent_actions(3)),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.given.eta = given("eta", reals(ratio<T>(1, 1000), 4));
        },
    .families = linear_families(independent_actions(3)),
    .sizes = {{1000, 2, When::always, 300},
              {10'000, 2, When::thorough},
              {1000, 4, When::thorough}});

FALSE_BOUND(
    "ls.theorem",
    .about =
        {.source = lecture(ls_part, 5160),
         .statement = ls_rate,
         .title = "The second theorem",
         .hypotheses = ls_set_up + R"( $n \ge 2$.)",
         .note =
             R"(The text leaves $C$ open. This tests the one that its proof gives, $C = 2$, and the plot of regret over rate shows it growing with $n$. Instance L has $\mathcal A = \{e_1, e_2, (1 - 2/n, 1/n)\}$ and $z_t = (1/2, 1)$: once $e_2$ is rare its loss is extrapolated from two nearly parallel actions, and it takes over. The control is the learner of fix.design-printed. The theorem is not refuted on a uniform grid of the whole square (ls.theorem.grid).)",
         .rests_on = {"ls.6-4", "ls.quad", "ls.constant"},
         .theorem = true},
    .algorithm = least_squares_alone(), .hypotheses = standing_hypotheses(2),
    .formula = second_bound, .rate = second_rate, .exponent = 0.5,
    .short_games = short_linear_games({.fewest_rounds = 2}),
    .families = Families{instance_l({{10'000, 2, When::always, 120},
                                     {1000, 2, When::always, 400},
                                     {100'000, 2, When::always, 40},
                                     {1'000'000, 2, When::thorough, 40}},
                                    "fix.design-printed")} +
                linear_families(),
    .sizes = {
        {10'000, 2, When::always, 40}, {1000, 2, When::always, 200}, {100'000, 2, When::thorough}});

FALSE_BOUND(
    "ls.theorem.n1",
    .about = {.source = lecture(ls_part, 5162),
              .statement = ls_rate,
              .title = "The second theorem after one round",
              .hypotheses = ls_set_up + " $n = 1$.",
              .note = "At $n = 1$ the bound is 0, whatever $C$ is.",
              .witness = "k=1, m=1, n=1, delta=1, z=[[1]], A=[[0]]",
              .repair = "ls.theorem.repaired"},
    .algorithm = least_squares_alone(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require_sizes(game, require, 1);
          require.that(game.n() == 1, "n = 1");
        },
    .formula = second_bound, .short_games = short_linear_games({.most_rounds = 1}),
    .families = linear_families());

BOUND(
    "ls.theorem.repaired",
    .about =
        {.source = lecture(ls_part, 5161),
         .statement = R"(\mathbb E\,R_n \le 2k \sqrt{n \ln n})",
         .title = "Keep to linearly independent actions",
         .hypotheses =
             R"(Linearly independent actions. Losses in $[0, 1]$, fixed in advance. $n \ge 2$, $\gamma = 0$ and $\eta = 2\sqrt{\ln n/n}$.)",
         .note = "For any set of actions, exploring with a design restores the rate: see "
                 "fix.design-printed.",
         .rests_on = {"ls.6-4.repaired"},
         .theorem = true},
    .algorithm = least_squares_alone(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_independence(game, require);
          require_sizes(game, require, 2);
          require.tuned();
        },
    .formula = second_bound, .rate = second_rate, .exponent = 0.5,
    .short_games = short_linear_games(independent_actions(2)),
    .families = linear_families(independent_actions(2)),
    .sizes = {{1000, 2, When::always, 200},
              {10'000, 2, When::always, 40},
              {1000, 4, When::always, 100},
              {100'000, 2, When::thorough},
              {1000, 8, When::thorough, 200}});
