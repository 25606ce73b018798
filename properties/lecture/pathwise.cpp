// The inequality behind every repaired theorem. Unlike a tuned bound it can fail in a short game.
#include <lemmacheck/learn/exp3.hpp>
#include <lemmacheck/learn/hedge.hpp>

#include "properties/lecture/rounds.hpp"

using namespace lemmacheck;
using namespace lemmacheck::lecture21;

namespace {

constexpr const char* pathwise =
    R"(\sum_t (\bar p_t - a^*)^\top \hat z_t \le \frac{\ln N}{\eta} + (e - 2) \eta \sum_t V_t)";
constexpr const char* pathwise_half =
    R"(\sum_t (\bar p_t - a^*)^\top \hat z_t \le \frac{\ln N}{\eta} + \frac{\eta}{2} \sum_t V_t)";

template <ClaimScalar T>
Index given_horizon(Trial<T>& given) {
  return given("n", integers(1, 200));
}

/// The sums along one path.
template <ClaimScalar T>
struct Path {
  Path(Index N, const T& rate) : eta(rate), totals(Vector<T>::Zero(N)) {}

  void add(const Vector<T>& p, const Vector<T>& estimates) {
    for (Index a = 0; a < p.size(); ++a) {
      linear += p(a) * estimates(a);
      V += p(a) * square(estimates(a));
      totals(a) += estimates(a);
      least_step = min(least_step, T(eta * estimates(a)));
    }
  }

  T regret() const { return linear - detail::least(as_row(totals)); }
  T bound(const T& c) const { return log(T(totals.size())) / eta + c * eta * V; }
  T bound() const { return bound(exp(T(1)) - 2); }

  T eta;
  Vector<T> totals;
  T linear = T(0);
  T V = T(0);
  T least_step = T(0);  ///< Of η a·ẑ_t, or 0.
};

/// Plays the rows of Z. Where there is a choice, the input `draws` selects the outcomes.
template <ClaimScalar T, EstimatingLearner L>
Path<T> play(Trial<T>& given, L learner, const Matrix<T>& Z) {
  Vector<T> draws = Vector<T>::Zero(Z.rows());
  if (learner.outcomes() > 1) draws = given("draws", vectors(reals(0, 1).open_above(), Z.rows()));
  Path<T> path(learner.distribution().size(), learner.eta());
  for (Index t = 0; t < Z.rows(); ++t) {
    const Vector<T> z = Z.row(t).transpose();
    const Index outcome = learner.sample(min(to_double(draws(t)), 1 - 0x1p-53));
    path.add(learner.distribution(), learner.estimated_losses(outcome, as_row(z)));
    learner.update(outcome, as_row(z));
  }
  return path;
}

/// Hedge on estimates of any origin, with η a·ẑ_t between `least` and 100.
template <ClaimScalar T>
Path<T> play_any_estimates(Trial<T>& given, int least) {
  const Index n = given_horizon(given);
  const Index N = given("N", integers(2, 5));
  const T eta = given("eta", reals(0, 4).open_below());
  const Matrix<T> X = given("estimates", matrices(reals(T(least / eta), T(100 / eta)), n, N));
  return play(given, Hedge<T>(N, eta), X);
}

}  // namespace

LEMMA("fix.pathwise", .source = repairs(10), .statement = pathwise,
      .title = "Exponential weights, along every path",
      .hypotheses =
          R"($\eta a^\top \hat z_t \ge -1$ for every action and round. $N = |\mathcal{A}|$, )"
          R"($\bar p_t = \sum_a p_t(a) a$ and $V_t = \sum_a p_t(a) (a^\top \hat z_t)^2$.)",
      .note =
          "Here the estimates are arbitrary numbers. The claims that follow play each learner "
          "on its own estimates, for up to 200 rounds.",
      .rests_on = {"geohedge.weight-ratio", "geohedge.taylor.repaired", "geohedge.log-linear",
                   "geohedge.telescope", "geohedge.lower"}) {
  const Path<T> path = play_any_estimates(given, -1);
  CLAIM(path.regret() <= path.bound());
}

ERRATUM("fix.pathwise.without-hypothesis", .source = repairs(11), .statement = pathwise,
        .title = "With very negative estimates",
        .note = "An action that has become rare can gain far more than it adds to $V_t$.",
        .witness = "n=2, N=2, eta=1, estimates=[[5, 0], [-50, 0]]", .repair = "fix.pathwise") {
  const Path<T> path = play_any_estimates(given, -100);
  CLAIM(path.regret() <= path.bound());
}

LEMMA("fix.pathwise.hedge", .source = repairs(12), .statement = pathwise,
      .title = "For Hedge over a set of actions",
      .hypotheses = R"(Full feedback, losses in $[-1, 1]$ and $\eta \le 1$.)",
      .rests_on = {"fix.pathwise"}) {
  const auto game = Instance<T>::any_rank(given, given_horizon(given));
  const T eta = given("eta", reals(0, 1).open_below());
  const Path<T> path = play(given, LinearHedge<T>(game.A, eta), game.Z);
  CLAIM(path.least_step >= -1);
  CLAIM(path.regret() <= path.bound());
}

LEMMA(
    "fix.pathwise.exp3", .source = repairs(13), .statement = pathwise_half, .title = "For Exp3",
    .hypotheses =
        R"(Losses in $[0, 1]$, so that the estimates are nonnegative. Any $\eta$, and no exploration.)",
    .rests_on = {"fix.pathwise"}) {
  const Index n = given_horizon(given);
  const Index k = given("k", integers(2, 5));
  const T eta = given("eta", reals(0, 4).open_below());
  const Matrix<T> Z = given("Z", matrices(reals(0, 1), n, k));
  const Path<T> path = play(given, Exp3<T>(k, eta), Z);
  CLAIM(path.regret() <= path.bound(ratio<T>(1, 2)));
}

LEMMA("fix.pathwise.exp3-signed", .source = repairs(14), .statement = pathwise,
      .title = "For Exp3 with exploration",
      .hypotheses = R"(Losses in $[-1, 1]$, and $\eta \le \gamma/k$.)",
      .rests_on = {"fix.pathwise"}) {
  const Index n = given_horizon(given);
  const Index k = given("k", integers(2, 5));
  const T gamma = given("gamma", reals(0, 1).open_below());
  const T eta = given("eta", reals(0, T(gamma / T(k))).open_below());
  const Matrix<T> Z = given("Z", matrices(reals(-1, 1), n, k));
  const Path<T> path = play(given, Exp3<T>(k, eta, gamma), Z);
  CLAIM(path.least_step >= -1);
  CLAIM(path.regret() <= path.bound());
}

LEMMA("fix.pathwise.coordinate", .source = repairs(15), .statement = pathwise,
      .title = "For coordinate exploration",
      .hypotheses = R"($\eta \le \gamma/(kM)$, where $M = \max |a^{(j)} z_t^{(j)}|$.)",
      .rests_on = {"fix.pathwise", "geohedge.estimator-forms"}) {
  const auto game = Instance<T>::signed_rounds(given, given_horizon(given));
  const T M = game.largest_product();
  ASSUME(M > 0);
  const T gamma = given("gamma", reals(0, 1).open_below());
  const T eta = given("eta", reals(0, T(gamma / (T(game.k) * M))).open_below());
  const Path<T> path =
      play(given, CoordinateGeometricHedge<T>(game.A, game.delta, eta, gamma), game.Z);
  CLAIM(path.least_step >= -1);
  CLAIM(path.regret() <= path.bound());
}

LEMMA("fix.pathwise.coordinate-nonneg", .source = repairs(16), .statement = pathwise_half,
      .title = "For coordinate exploration of nonnegative actions",
      .hypotheses = R"($\mathcal{A} \subset [0, 1]^k$, and any $\eta$.)",
      .rests_on = {"fix.pathwise", "geohedge.sign.repaired"}) {
  const auto game = Instance<T>::rounds(given, given_horizon(given), Signs::nonnegative);
  const Path<T> path = play(given, coordinate_start(given, game).learner, game.Z);
  CLAIM(path.regret() <= path.bound(ratio<T>(1, 2)));
}

LEMMA("fix.pathwise.least-squares", .source = repairs(17), .statement = pathwise,
      .title = "For least squares without exploration, on its tame paths",
      .hypotheses =
          R"($\eta a^\top \hat z_t \ge -1$ along the path. This learner does not ensure it.)",
      .rests_on = {"fix.pathwise", "ls.one-step.repaired"}) {
  const auto game = Instance<T>::any_rank(given, given_horizon(given));
  const T eta = given("eta", reals(0, 1).open_below());
  const Path<T> path = play(given, LeastSquaresGeometricHedge<T>(game.A, eta), game.Z);
  ASSUME(path.least_step >= -1);
  CLAIM(path.regret() <= path.bound());
}

LEMMA("fix.pathwise.design", .source = repairs(18), .statement = pathwise,
      .title = "For least squares that explores with a design",
      .hypotheses = R"($\eta g \le \gamma$.)", .rests_on = {"fix.pathwise"}) {
  const auto game = Instance<T>::any_rank(given, given_horizon(given));
  const Design<T> design = g_optimal_design(game.A);
  const T gamma = given("gamma", reals(0, 1).open_below());
  const T eta = given("eta", reals(0, T(gamma / max(design.g, T(1)))).open_below());
  const Path<T> path =
      play(given, LeastSquaresGeometricHedge<T>(game.A, design, eta, gamma), game.Z);
  CLAIM(path.least_step >= -1);
  CLAIM(path.regret() <= path.bound());
}
