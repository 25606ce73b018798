// Exp3 over k arms with bandit feedback, which the lecture quotes.
#include <lemmacheck/bound.hpp>
#include <lemmacheck/learn/exp3.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {
namespace {

template <ClaimScalar T>
T tuned_rate(Index n, Index k) {
  return sqrt(2 * log(T(k)) / T(n * k));
}

Algorithm exp3() {
  return {.name = "exp3",
          .options = {"eta", "gamma"},
          .tune =
              []<class T>(Game<T>& game) {
                game.eta = game.given.eta.value_or(tuned_rate<T>(game.n(), game.k()));
              },
          .learner =
              []<class T>(const Game<T>& game) { return Exp3<T>(game.k(), game.eta, game.gamma); }};
}

constexpr const char* exp3_statement = R"(\mathbb E\,R_n \le \sqrt{2nk \ln k})";
const auto exp3_bound = []<class T>(const Game<T>& game) -> T {
  return sqrt(2 * T(game.n() * game.k()) * log(T(game.k())));
};

/// The first arm gains until the second has a weight of about 1/n, and then only the second gains.
Instance instance_s(const Size& size, Knobs&) {
  const double needed = ceil(log(static_cast<double>(size.n)) / tuned_rate<double>(size.n, size.k));
  const Index first = min(size.n, static_cast<Index>(needed));
  const Matrix<Real> gains = -Matrix<Real>::Identity(2, size.k);
  return {{{first, gains.row(0)}, {size.n - first, gains.row(1)}}};
}

}  // namespace
}  // namespace lemmacheck

BOUND(
    "pre.exp3",
    .about =
        {.source = lecture("Preliminaries", 3060),
         .statement = exp3_statement,
         .title = "The regret of Exp3",
         .hypotheses = R"(Losses in $[0, 1]$, fixed in advance, and $\eta = \sqrt{2 \ln k/(nk)}$.)",
         .note = "The text allows signed losses. Rescaling them to $[0, 1]$ gives twice the bound.",
         .rests_on = {"pre.exp3.untuned"},
         .theorem = true},
    .algorithm = exp3(),
    .hypotheses =
        [](const auto&, auto& require) {
          require.losses_within(0, 1);
          require.tuned();
        },
    .formula = exp3_bound, .exponent = 0.5, .short_games = short_bandit_games(0, 1),
    .families = box_families(0, 1),
    .sizes = {{100'000, 10, When::always, 48},
              {1000, 10, When::always, 400},
              {10'000, 10},
              {10'000, 2},
              {10'000, 50, When::thorough},
              {1'000'000, 10, When::thorough}});

FALSE_BOUND(
    "pre.exp3.without-hypothesis",
    .about =
        {.source = lecture("Preliminaries", 3062),
         .statement = exp3_statement,
         .title = "Exp3 on signed losses",
         .hypotheses =
             R"(Losses in $[-1, 1]$, fixed in advance, and $\eta = \sqrt{2 \ln k/(nk)}$.)",
         .note =
             R"(Instance S has the losses $(-1, 0)$ for $\lceil \ln n/\eta \rceil$ rounds and then $(0, -1)$. The second arm is by then too rare to be noticed. This contradicts the bound for Exp3, not for every learner.)",
         .repair = "pre.exp3"},
    .algorithm = exp3(),
    .hypotheses = [](const auto&, auto& require) { require.losses_within(-1, 1); },
    .formula = exp3_bound, .exponent = 0.5,
    .families = Families{{"instance S", instance_s}} + box_families(-1, 1),
    .sizes = {{1000, 2, When::always, 400}, {10'000, 2}, {100'000, 2, When::thorough, 100}});

BOUND(
    "pre.exp3.untuned",
    .about =
        {.source = lecture("Preliminaries", 3059),
         .statement =
             R"(\mathbb E\,R_n \le \gamma n + (1 - \gamma)\frac{\ln k}{\eta} + \frac{\eta nk}{2})",
         .title = "Exp3 at any rates",
         .hypotheses =
             R"(Losses in $[0, 1]$, fixed in advance, and $\eta > 0$. A share $\gamma$ of the play is uniform.)",
         .note = "Not printed in the text."},
    .algorithm = exp3(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require.losses_within(0, 1);
          require.that(game.eta > 0, "η > 0");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const T n(game.n());
      const T k(game.k());
      return game.gamma * n + (1 - game.gamma) * log(k) / game.eta + game.eta * n * k / 2;
    },
    .exponent = 0.5, .quoted = Quoted::if_no_other, .short_games = short_bandit_games(0, 1),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.given.eta = given("eta", reals(0, 2).open_below());
          game.given.gamma = given("gamma", reals(0, 1));
        },
    .families = box_families(0, 1), .sizes = {{1000, 3, When::always, 400}, {10'000, 3}});
