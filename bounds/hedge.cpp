// Hedge over k experts with full feedback, which the lecture quotes.
#include <lemmacheck/bound.hpp>
#include <lemmacheck/learn/hedge.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {
namespace {

Algorithm hedge() {
  return {.name = "hedge",
          .holds = Holds::along_every_path,
          .options = {"eta"},
          .tune =
              []<class T>(Game<T>& game) {
                game.eta = game.given.eta.value_or(sqrt(2 * log(T(game.k())) / T(game.n())));
              },
          .learner = []<class T>(const Game<T>& game) { return Hedge<T>(game.k(), game.eta); }};
}

constexpr const char* hedge_statement = R"(R_n \le \sqrt{2n \ln k})";
const auto hedge_bound = []<class T>(const Game<T>& game) -> T {
  return sqrt(2 * T(game.n()) * log(T(game.k())));
};

}  // namespace
}  // namespace lemmacheck

BOUND(
    "pre.hedge",
    .about = {.source = lecture("Preliminaries", 3050),
              .statement = hedge_statement,
              .title = "The regret of Hedge",
              .hypotheses = R"(Losses in $[-1, 1]$, and $\eta = \sqrt{2 \ln k/n}$.)",
              .note = "The text bounds the losses from above only. A lower limit is needed too.",
              .rests_on = {"pre.hedge.untuned"},
              .theorem = true},
    .algorithm = hedge(),
    .hypotheses =
        [](const auto&, auto& require) {
          require.losses_within(-1, 1);
          require.tuned();
        },
    .formula = hedge_bound, .exponent = 0.5, .short_games = short_expert_games(-1, 1),
    .families = box_families(-1, 1),
    .sizes = {{100, 2},
              {1000, 2},
              {10'000, 2},
              {100'000, 2},
              {10'000, 10},
              {10'000, 100},
              {1'000'000, 2, When::thorough},
              {10'000'000, 2, When::thorough},
              {10'000, 1000, When::thorough}});

FALSE_BOUND("pre.hedge.without-hypothesis",
            .about = {.source = lecture("Preliminaries", 3052),
                      .statement = hedge_statement,
                      .title = "Hedge, with losses bounded only from above",
                      .hypotheses = R"(Losses of at most 1, and $\eta = \sqrt{2 \ln k/n}$.)",
                      .note = "In one round with the losses $(-3, 0)$ or $(0, -3)$, every learner "
                              "has regret at least $3/2$ on one of the two.",
                      .witness = "k=2, n=1, z=[[-3, 0]]",
                      .repair = "pre.hedge"},
            .algorithm = hedge(), .formula = hedge_bound, .short_games = short_expert_games(-4, 1),
            .families = box_families(-4, 1));

BOUND(
    "pre.hedge.untuned",
    .about = {.source = lecture("Preliminaries", 3049),
              .statement = R"(R_n \le \frac{\ln k}{\eta} + \frac{\eta n}{2})",
              .title = "Hedge at any rate",
              .hypotheses = R"(Losses in $[-1, 1]$, and $\eta > 0$.)",
              .note = "Not printed in the text. It follows from Hoeffding's lemma."},
    .algorithm = hedge(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require.losses_within(-1, 1);
          require.that(game.eta > 0, "η > 0");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return log(T(game.k())) / game.eta + game.eta * T(game.n()) / 2;
    },
    .exponent = 0.5, .quoted = Quoted::if_no_other, .short_games = short_expert_games(-1, 1),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.given.eta = given("eta", reals(0, 8).open_below());
        },
    .families = box_families(-1, 1), .sizes = {{1000, 2}, {100, 2}, {10'000, 2}});
