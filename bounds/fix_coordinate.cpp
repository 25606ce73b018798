// What is true of Geometric Hedge with coordinate exploration. M is the largest |a_j z_t^(j)|.
#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

constexpr const char* coordinate_part = "Repaired theorems";
const std::string coordinate_set_up =
    R"($N$ actions in $[-1, 1]^k$, among them each $\delta e_j$. Losses in $[0, 1]$, fixed in advance. )";

template <ClaimScalar T>
T k_times_m(const Game<T>& game) {
  return T(game.k()) * game.constants.at("M");
}

/// k²M², with M raised to 1 if it is less.
template <ClaimScalar T>
T variance_scale(const Game<T>& game) {
  return square(max(k_times_m(game), T(game.k())));
}

template <ClaimScalar T>
T given_gamma(Trial<T>& given) {
  return given("gamma", reals(ratio<T>(1, 1000), 1));
}

std::vector<Size> coordinate_sizes() {
  return {{10'000, 2}, {100'000, 2, When::always, 32}, {10'000, 4}, {1'000'000, 2, When::thorough}};
}

}  // namespace
}  // namespace lemmacheck

BOUND(
    "fix.coordinate",
    .about =
        {.source = lecture(coordinate_part, 6020),
         .statement =
             R"(\mathbb E\,R_n \le \gamma n + \frac{\ln N}{\eta} + (e - 2)\frac{\eta n k^2 M^2}{\gamma})",
         .title = "Coordinate exploration at any rates",
         .hypotheses =
             coordinate_set_up +
             R"($M = \max |a_j z_t^{(j)}|$, $0 < \gamma \le 1$ and $0 < \eta \le \gamma/(kM)$.)",
         .rests_on = {"fix.pathwise", "geohedge.unbiased", "geohedge.quad.repaired"},
         .theorem = true},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require.that(game.eta > 0, "η > 0");
          require.at_most(game.eta * k_times_m(game), game.gamma, "ηkM ≤ γ");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const T n(game.n());
      return game.gamma * n + log_actions(game) / game.eta +
             (exp(T(1)) - 2) * game.eta * n * square(k_times_m(game)) / game.gamma;
    },
    .exponent = 2.0 / 3, .quoted = Quoted::if_no_other, .short_games = short_linear_games(),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.given.gamma = given_gamma(given);
          coordinate_exploration().tune.in<T>()(game);
          const T largest = *game.given.gamma / max(k_times_m(game), ratio<T>(1, 1000));
          game.given.eta = given("eta", reals(T(largest / 1000), largest));
        },
    .families = linear_families(), .sizes = coordinate_sizes());

BOUND(
    "fix.coordinate-nonneg",
    .about = {.source = lecture(coordinate_part, 6030),
              .statement =
                  R"(\mathbb E\,R_n \le \gamma n + \frac{\ln N}{\eta} + \frac{\eta nk}{2\gamma})",
              .title = "Coordinate exploration of nonnegative actions",
              .hypotheses = coordinate_set_up +
                            R"(The actions are nonnegative, $0 < \gamma \le 1$ and $\eta > 0$.)",
              .rests_on = {"fix.pathwise", "geohedge.unbiased", "geohedge.quad.repaired"},
              .theorem = true},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require.actions_within(0, 1);
          require.that(game.eta > 0, "η > 0");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const T n(game.n());
      return game.gamma * n + log_actions(game) / game.eta +
             game.eta * n * T(game.k()) / (2 * game.gamma);
    },
    .exponent = 2.0 / 3, .quoted = Quoted::if_no_other,
    .short_games = short_linear_games({.nonnegative_actions = true}),
    .parameters =
        []<class T>(Trial<T>& given, Game<T>& game) {
          game.given.gamma = given_gamma(given);
          game.given.eta = given("eta", reals(ratio<T>(1, 1000), 20));
        },
    .families = linear_families({.nonnegative_actions = true}), .sizes = coordinate_sizes());

BOUND(
    "fix.coordinate-printed",
    .about =
        {.source = lecture(coordinate_part, 6040),
         .statement =
             R"(\mathbb E\,R_n \le n^{2/3} + \bigl(2 + (e - 2)M^2\bigr)\,k^{3/2} n^{2/3} \sqrt{\ln n})",
         .title = "Coordinate exploration at the printed rates",
         .hypotheses =
             coordinate_set_up +
             R"($M = \max |a_j z_t^{(j)}| \le 1/\delta$. The printed $\gamma$ and $\eta$, $n \ge 3$ and $N \le (3n)^k$.)",
         .note = R"(So the first theorem keeps its rate for a fixed $\delta$.)",
         .rests_on = {"fix.coordinate"},
         .theorem = true},
    .algorithm = coordinate_exploration(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require_sizes(game, require, 3);
          require.tuned();
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      const T constant = 2 + (exp(T(1)) - 2) * square(game.constants.at("M"));
      return pow(T(game.n()), ratio<T>(2, 3)) + constant * first_rate(game);
    },
    .exponent = 2.0 / 3, .short_games = short_linear_games({.fewest_rounds = 3}),
    .families = linear_families(),
    .sizes = {{100'000, 2, When::always, 48},
              {10'000, 2},
              {100'000, 1, When::always, 32},
              {1'000'000, 2, When::thorough},
              {100'000, 3, When::thorough}});

BOUND(
    "fix.coordinate-tuned",
    .about =
        {.source = lecture(coordinate_part, 6050),
         .statement = R"(\mathbb E\,R_n \le 3\,(k^2 M^2 n^2 \ln N)^{1/3})",
         .title = "Coordinate exploration, tuned",
         .hypotheses =
             coordinate_set_up +
             R"($N \ge 2$, $M = \max(1, |a_j z_t^{(j)}|)$, $\gamma = \min(1, (k^2 M^2 \ln N/n)^{1/3})$ and $\eta = \gamma^2/(kM)^2$.)",
         .rests_on = {"fix.coordinate"},
         .theorem = true},
    .algorithm = coordinate_exploration(),
    .retune =
        []<class T>(Game<T>& game) {
          const T scale = variance_scale(game);
          game.gamma = min(T(1), T(pow(scale * log_actions(game) / T(game.n()), ratio<T>(1, 3))));
          game.eta = square(game.gamma) / scale;
        },
    .hypotheses =
        [](const auto& game, auto& require) {
          require_set_up(game, require);
          require.that(game.actions().rows() >= 2, "there are at least two actions");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return 3 *
             pow(variance_scale(game) * square(T(game.n())) * log_actions(game), ratio<T>(1, 3));
    },
    .exponent = 2.0 / 3, .short_games = short_linear_games(), .families = linear_families(),
    .sizes = coordinate_sizes());
