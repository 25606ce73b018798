#include <lemmacheck/bound.hpp>

#include "prod.hpp"

BOUND(
    "prod.regret",
    .about = {.source = {"Prod", "The regret bound", 3},
              .statement = R"(R_n \le \frac{\ln k}{\eta} + \eta n)",
              .title = "The regret of Prod",
              .hypotheses = R"(Losses in $[-1, 1]$, and $0 < \eta \le 1/2$.)",
              .rests_on = {"prod.potential"},
              .theorem = true},
    .algorithm = {.name = "prod",
                  .holds = Holds::along_every_path,
                  .options = {"eta"},
                  .tune =
                      []<class T>(Game<T>& game) {
                        const T best = sqrt(log(T(game.k())) / T(game.n()));
                        game.eta = game.given.eta.value_or(min(best, ratio<T>(1, 2)));
                      },
                  .learner =
                      []<class T>(const Game<T>& game) { return Prod<T>(game.k(), game.eta); }},
    .hypotheses =
        []<class T>(const Game<T>& game, Hypotheses<T>& require) {
          require.losses_within(-1, 1);
          require.that(game.eta > 0 && game.eta <= ratio<T>(1, 2), "0 < η ≤ 1/2");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return log(T(game.k())) / game.eta + game.eta * T(game.n());
    },
    .exponent = 0.5, .short_games = short_expert_games(-1, 1), .families = box_families(-1, 1),
    .sizes = {{100, 2}, {1000, 2}, {10'000, 2}, {1000, 10}, {100'000, 2, When::thorough}});
