#include "bounds/geometric_hedge.hpp"

#include <lemmacheck/learn/coordinate_hedge.hpp>
#include <lemmacheck/learn/least_squares_hedge.hpp>

namespace lemmacheck {
namespace {

template <ClaimScalar T>
T largest_product(const Game<T>& game) {
  std::vector<T> largest_loss(game.k(), T(0));
  game.losses.for_each_row([&](Index, LossRow<T> z) {
    for (Index j = 0; j < game.k(); ++j) largest_loss[j] = max(largest_loss[j], T(abs(z[j])));
  });
  const Matrix<T>& actions = game.actions();
  T M(0);
  for (Index a = 0; a < actions.rows(); ++a) {
    for (Index j = 0; j < game.k(); ++j) M = max(M, T(abs(actions(a, j)) * largest_loss[j]));
  }
  return M;
}

template <ClaimScalar T>
void tune_coordinates(Game<T>& game) {
  const std::optional<T> delta =
      game.given.delta ? game.given.delta : ActionSet<T>(game.actions()).largest_delta();
  if (!delta) {
    throw InputError(
        "coordinate exploration needs the actions δe_1, ..., δe_k for one δ > 0; add them, or use "
        "geohedge-design");
  }
  const T n(game.n());
  game.gamma = game.given.gamma.value_or(pow(n, ratio<T>(-1, 3)));
  game.eta = game.given.eta.value_or(sqrt(log(n) / (T(game.k()) * pow(n, ratio<T>(4, 3)))));
  game.constants = {{"delta", *delta}, {"M", largest_product(game)}};
}

template <ClaimScalar T>
void tune_design(Game<T>& game) {
  const Design<T> design = game.exploration.size() > 0
                               ? evaluate_design(game.actions(), game.exploration)
                               : g_optimal_design(game.actions());
  const T rho(loss_extent(game).low < 0 ? 2 : 1);
  // The sum is 0 only if every action is.
  const T spread = max(T(rho * design.g + T(design.rank)), T(1));
  game.eta = game.given.eta.value_or(sqrt(log_actions(game) / (T(game.n()) * spread)));
  game.gamma = game.given.gamma.value_or(min(T(1), T(abs(game.eta) * design.g)));
  game.exploration = design.weights;
  game.constants = {{"g", design.g}, {"rank", T(design.rank)}, {"rho", rho}};
}

template <ClaimScalar T>
AnyLearner<T> start_design(const Game<T>& game) {
  const auto rank = static_cast<Index>(to_double(game.constants.at("rank")));
  const Design<T> design{game.exploration, game.constants.at("g"), rank};
  return LeastSquaresGeometricHedge<T>(game.actions(), design, game.eta, game.gamma);
}

}  // namespace

Algorithm coordinate_exploration() {
  return {.name = "geohedge-coordinate",
          .options = {"eta", "gamma", "delta", "actions"},
          .tune = [](auto& game) { tune_coordinates(game); },
          .learner =
              []<class T>(const Game<T>& game) {
                return CoordinateGeometricHedge<T>(game.actions(), game.constants.at("delta"),
                                                   game.eta, game.gamma);
              }};
}

Algorithm least_squares_alone() {
  return {.name = "geohedge-least-squares",
          .options = {"eta", "actions"},
          .tune = [](auto& game) { game.eta = game.given.eta.value_or(second_theorem_eta(game)); },
          .learner =
              []<class T>(const Game<T>& game) {
                return LeastSquaresGeometricHedge<T>(game.actions(), game.eta);
              }};
}

Algorithm design_exploration() {
  return {.name = "geohedge-design",
          .options = {"eta", "gamma", "actions"},
          .tune = [](auto& game) { tune_design(game); },
          .learner = [](const auto& game) { return start_design(game); }};
}

template <ClaimScalar T>
void require_set_up(const Game<T>& game, Hypotheses<T>& require) {
  require.losses_within(0, 1);
  require.actions_within(-1, 1);
  require.that(ActionSet<T>(game.actions()).largest_delta().has_value(),
               "the actions include each δe_j");
}

template <ClaimScalar T>
void require_sizes(const Game<T>& game, Hypotheses<T>& require, Index fewest_rounds) {
  require.that(game.n() >= fewest_rounds, fmt::format("n ≥ {}", fewest_rounds));
  const Index N = game.actions().rows();
  Index allowed = 1;
  for (Index j = 0; j < game.k() && allowed < N; ++j) allowed *= 3 * game.n();
  require.at_most(T(N), T(allowed), "there are at most (3n)^k actions");
}

template void require_set_up(const Game<double>&, Hypotheses<double>&);
template void require_set_up(const Game<Real>&, Hypotheses<Real>&);
template void require_sizes(const Game<double>&, Hypotheses<double>&, Index);
template void require_sizes(const Game<Real>&, Hypotheses<Real>&, Index);

Generic<signature::Require> standing_hypotheses(Index fewest_rounds) {
  return [=](const auto& game, auto& require) {
    require_set_up(game, require);
    require_sizes(game, require, fewest_rounds);
  };
}

void require_plane(const Size& size) {
  if (size.k != 2) throw InputError(fmt::format("this instance has dimension 2, not {}", size.k));
}

Family instance_l(std::vector<Size> sizes, std::string control) {
  const auto make = [](const Size& size, Knobs&) {
    require_plane(size);
    const Real epsilon = Real::ratio(1, size.n);
    return Instance{{{size.n, Matrix<Real>{{Real::ratio(1, 2), 1}}}},
                    {.actions = Matrix<Real>{{1, 0}, {0, 1}, {1 - 2 * epsilon, epsilon}}}};
  };
  return {
      .name = "instance L", .make = make, .sizes = std::move(sizes), .control = std::move(control)};
}

Family instance_d(std::vector<Size> sizes, std::string control) {
  const auto make = [](const Size& size, Knobs&) {
    require_plane(size);
    const Real delta = Real::ratio(1, 2 * size.n);
    return Instance{{{size.n, Matrix<Real>::Constant(1, 2, 1 / delta)}},
                    {.actions = Matrix<Real>{{delta, 0}, {0, delta}, {1, -1}}}};
  };
  return {
      .name = "instance D", .make = make, .sizes = std::move(sizes), .control = std::move(control)};
}

}  // namespace lemmacheck
