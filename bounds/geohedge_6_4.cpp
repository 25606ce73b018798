// Inequality (6.4) of the lecture, for coordinate exploration.
#include <lemmacheck/learn/coordinate_hedge.hpp>

#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

constexpr const char* printed_6_4_statement =
    R"(\mathbb E\,R_n \le \frac{\gamma n}{1 - \gamma} + \frac{\eta}{2}\,\mathbb E \sum_{t=1}^n \sum_a p_t(a)(a \cdot \hat z_t)^2 + \frac{2k \ln n}{\eta})";

template <ClaimScalar T>
void require_any_signs(const Game<T>& game, Hypotheses<T>& require) {
  require_set_up(game, require);
  require_sizes(game, require, 3);
  require.that(game.eta > 0 && game.gamma < 1, "η > 0 and γ < 1");
}

const auto fixed_terms = []<class T>(const Game<T>& game) -> T {
  const T n(game.n());
  return game.gamma * n / (1 - game.gamma) + 2 * T(game.k()) * log(n) / game.eta;
};

/// Each round adds the mean of its term given the past, which varies far less than the term.
const auto quadratic_terms = []<class T>(const Game<T>& game) {
  using Hedge = CoordinateGeometricHedge<T>;
  const auto term = [](Hedge& hedge, LossRow<T> z) -> T {
    T mean(0);
    for (Index j = 0; j < hedge.exploitation(); ++j)
      mean += hedge.probability(j) * quadratic_term(hedge, j, z);
    return hedge.eta() * mean / 2;
  };
  const Hedge start(game.actions(), game.constants.at("delta"), game.eta, game.gamma);
  // The estimates do not depend on p_t, so no p_t does worse than the worst action of each outcome.
  const auto most = [start](LossRow<T> z) -> T {
    T mean(0);
    for (Index j = 0; j < start.exploitation(); ++j) {
      T largest(0);
      for (const T& estimate : start.estimated_losses(j, z))
        largest = max(largest, square(estimate));
      mean += start.probability(j) * largest;
    }
    return start.eta() * mean / 2;
  };
  return Tally(start, term, most);
};

const auto any_rates = []<class T>(Trial<T>& given, Game<T>& game) {
  game.given.eta = given("eta", reals(ratio<T>(1, 1000), 20));
  game.given.gamma = given("gamma", reals(ratio<T>(1, 1000), ratio<T>(999, 1000)));
};

/// The actions e_1 − e_j lose until they are too rare to count in the quadratic term. For a few
/// rounds every coordinate is then large, which costs them nothing, and exploring coordinate j
/// makes e_1 − e_j look better than the rounds that follow can undo.
Instance spike(const Size& size, Knobs& knobs) {
  const double log_horizon = std::log10(static_cast<double>(size.n));
  const auto share = [&] { return floor(knobs.magnitude(-log_horizon, 0) * size.n).to_integer(); };
  const Real height = knobs.magnitude(0, log_horizon + 1);
  const Index before = share();
  const Index during = min<Index>(size.n - before, share());
  Matrix<Real> actions = Matrix<Real>::Zero(2 * size.k - 1, size.k);
  for (Index j = 0; j < size.k; ++j) actions(j, j) = 1 / height;
  for (Index j = 1; j < size.k; ++j) {
    actions(size.k + j - 1, 0) = 1;
    actions(size.k + j - 1, j) = -1;
  }
  const Matrix<Real> quiet = Matrix<Real>::Identity(1, size.k);
  return {{{before, quiet},
           {during, Matrix<Real>::Constant(1, size.k, height)},
           {size.n - before - during, quiet}},
          {.eta = size.options.eta, .gamma = size.options.gamma, .actions = actions}};
}

std::vector<Size> sizes() {
  const Options<Real> rates{.eta = Real::ratio(1, 40), .gamma = Real::ratio(1, 5)};
  return {{3000, 2, When::always, 64, rates},
          {1000, 2, When::thorough, 200, rates},
          {10'000, 2, When::thorough, 64, rates},
          {3000, 3, When::thorough, 64, rates}};
}

}  // namespace
}  // namespace lemmacheck

BOUND(
    "geohedge.6-4",
    .about =
        {.source = lecture("Coordinate exploration", 4240),
         .statement = printed_6_4_statement,
         .title = "Inequality (6.4), for nonnegative actions",
         .hypotheses =
             R"(At most $(3n)^k$ actions in $[0, 1]^k$, among them each $\delta e_j$. Losses in $[0, 1]$, fixed in advance. $n \ge 3$, $\eta > 0$ and $0 < \gamma < 1$.)",
         .note = "The printed argument needs the actions to be nonnegative. For signed ones, "
                 "fix.coordinate is proved and geohedge.6-4.signed is open.",
         .rests_on = {"geohedge.6-1", "geohedge.6-2", "geohedge.6-3"}},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_any_signs(game, require);
          require.actions_within(0, 1);
        },
    .formula = fixed_terms, .variable_part = quadratic_terms, .quoted = Quoted::never,
    .short_games = short_linear_games({.nonnegative_actions = true, .fewest_rounds = 3}),
    .parameters = any_rates, .families = linear_families({.nonnegative_actions = true}),
    .sizes = sizes());

BOUND(
    "geohedge.6-4.signed",
    .about = {.source = lecture("Coordinate exploration", 4242),
              .statement = printed_6_4_statement,
              .title = "Inequality (6.4), for signed actions: open",
              .hypotheses = R"(As geohedge.6-4, with actions in $[-1, 1]^k$.)",
              .note = "The printed argument does not establish this, and we know of neither a "
                      "proof nor a counterexample."},
    .algorithm = coordinate_exploration(),
    .hypotheses = [](const auto& game, auto& require) { require_any_signs(game, require); },
    .formula = fixed_terms, .variable_part = quadratic_terms, .quoted = Quoted::never,
    .short_games = short_linear_games({.fewest_rounds = 3}), .parameters = any_rates,
    .families = linear_families() + Families{{"spike", spike}}, .sizes = sizes());
