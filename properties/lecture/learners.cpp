// That the learners are the ones defined: their weights, Exp3's estimator, and their draws.
#include <lemmacheck/learn/exp3.hpp>
#include <lemmacheck/learn/hedge.hpp>

#include "properties/lecture/rounds.hpp"

using namespace lemmacheck;
using namespace lemmacheck::lecture21;

namespace {

constexpr const char* weights =
    R"(p_t(a) = \frac{\exp(-\eta \sum_{s<t} a^\top \hat z_s)}{\sum_b \exp(-\eta \sum_{s<t} b^\top \hat z_s)})";
constexpr const char* frequencies =
    R"(\bigl|\#\{i < 256 : u_i \text{ selects } a\} - 256 \, q_t(a)\bigr| \le 3, \quad u_i = \frac{i + 1/2}{256})";
constexpr const char* why_three =
    "The draws that select an outcome form at most two intervals. Each may gain or lose one of "
    "these evenly spaced draws, and rounding at their ends one more.";

/// Plays the input `path` on the rows of Z, compares p with its definition, and returns the
/// learner.
template <ClaimScalar T, EstimatingLearner L>
L claim_weights(Trial<T>& given, L learner, const Matrix<T>& Z) {
  const Vector<T> path = given("path", vectors(integers(1, learner.outcomes()), Z.rows()));
  Vector<T> w = Vector<T>::Zero(learner.distribution().size());
  for (Index t = 0; t < Z.rows(); ++t) {
    const Vector<T> z = Z.row(t).transpose();
    w += learner.estimated_losses(outcome_named(path(t)), as_row(z));
    learner.update(outcome_named(path(t)), as_row(z));
  }
  for (T& x : w) x = exp(-learner.eta() * x);
  CLAIM(learner.distribution() == scaled(w, T(1 / w.sum())));
  return learner;
}

template <ClaimScalar T>
void claim_frequencies(Trial<T>& given, const std::function<Index(double)>& select,
                       const Vector<T>& q) {
  constexpr int draws = 256;
  std::vector<int> counts(q.size());
  for (int i = 0; i < draws; ++i) ++counts.at(select((i + 0.5) / draws));
  for (Index a = 0; a < q.size(); ++a) CLAIM(abs(counts[a] - draws * q(a)) <= 3);
}

template <ClaimScalar T>
Exp3<T> exp3_at_any_p(Trial<T>& given) {
  const Index k = given("k", integers(1, 20));
  Exp3<T> exp3(k, T(1), given("gamma", reals(0, 1)));
  exp3.start_from(given("p", interior(simplex(k))));
  return exp3;
}

}  // namespace

LEMMA("hedge.weights", .source = definitions(10), .statement = weights,
      .title = "Hedge's distribution", .hypotheses = R"(Full feedback: $\hat z_s = z_s$.)") {
  const auto game = Instance<T>::any_rank(given, given("n", integers(1, 4)));
  claim_weights(given, LinearHedge<T>(game.A, given("eta", reals(0, 4))), game.Z);
}

LEMMA("hedge.loss", .source = definitions(15),
      .statement = R"(\mathbb{E}[a_t^\top z_t] = \sum_a p_t(a) a^\top z_t)",
      .title = "Hedge's loss") {
  const auto game = Instance<T>::any_rank(given);
  const Vector<T> p = given("p", interior(simplex(game.N)));
  LinearHedge<T> hedge(game.A, T(1));
  hedge.start_from(p);
  CLAIM(hedge.loss(0, as_row(game.z(0))) == inner(p, times(game.A, game.z(0))));
}

LEMMA("exp3.weights", .source = definitions(20), .statement = weights,
      .title = "Exp3's distribution") {
  const Index n = given("n", integers(1, 3));
  const Index k = given("k", integers(1, 6));
  const T eta = given("eta", reals(0, ratio<T>(1, 2)));
  const Exp3<T> exp3(k, eta, given("gamma", reals(0, 1)));
  claim_weights(given, exp3, given("Z", matrices(reals(0, 1), n, k)));
}

LEMMA("exp3.unbiased", .source = definitions(30),
      .statement = R"(\mathbb{E}[\hat z_t] = z_t, \quad q_t = (1 - \gamma) p_t + \gamma/k)",
      .title = "Exp3's estimator is unbiased") {
  const Exp3<T> exp3 = exp3_at_any_p(given);
  const Index k = exp3.outcomes();
  const Vector<T> z = given("z", vectors(reals(-1, 1), k));
  Vector<T> q = exp3.distribution();
  for (T& x : q) x = (1 - exp3.gamma()) * x + exp3.gamma() / T(k);
  CLAIM(exp3.played_distribution() == q);
  Vector<T> mean = Vector<T>::Zero(k);
  for (Index arm = 0; arm < k; ++arm) mean += scaled(exp3.estimated_losses(arm, as_row(z)), q(arm));
  CLAIM(mean == z);
}

LEMMA(
    "exp3.second-moment", .source = definitions(40),
    .statement =
        R"(\mathbb{E} V_t = \sum_j \frac{p_t(j)}{q_t(j)} \bigl(z_t^{(j)}\bigr)^2, \quad (1 - \gamma) \, \mathbb{E} V_t \le k)",
    .title = "Exp3's second moment", .hypotheses = "Losses in $[-1, 1]$.") {
  const Exp3<T> exp3 = exp3_at_any_p(given);
  const Index k = exp3.outcomes();
  const Vector<T> z = given("z", vectors(reals(-1, 1), k));
  const Vector<T> p = exp3.distribution();
  T mean_V(0);
  T sum(0);
  for (Index arm = 0; arm < k; ++arm) {
    mean_V += exp3.probability(arm) * quadratic_term(exp3, arm, as_row(z));
    sum += p(arm) / exp3.probability(arm) * square(z(arm));
  }
  CLAIM(mean_V == sum);
  CLAIM((1 - exp3.gamma()) * mean_V <= k);
}

LEMMA("exp3.sampler", .source = definitions(50), .statement = frequencies,
      .title = "Exp3 draws from its distribution", .note = why_three) {
  const Exp3<T> exp3 = exp3_at_any_p(given);
  claim_frequencies(given, [&](double u) { return exp3.sample(u); }, exp3.played_distribution());
}

LEMMA("geohedge.weights", .source = definitions(60), .statement = weights,
      .title = "Geometric Hedge's distribution, with coordinate exploration") {
  const auto game = Instance<T>::signed_rounds(given, given("n", integers(1, 4)));
  const auto learner = claim_weights(given, coordinate_start(given, game).learner, game.Z);
  const Vector<T> z = game.z(0);
  CLAIM(learner.loss(learner.exploitation(), as_row(z)) ==
        inner(learner.distribution(), times(game.A, z)));
}

LEMMA("geohedge.sampler", .source = definitions(70), .statement = frequencies,
      .title = "It explores, and exploits, as often as defined", .note = why_three) {
  const auto round = coordinate_round(given);
  const auto& learner = round.learner;
  Vector<T> coin(learner.outcomes());
  for (Index o = 0; o < coin.size(); ++o) coin(o) = learner.probability(o);
  claim_frequencies(given, [&](double u) { return learner.sample(u); }, coin);
  const auto exploit = [&](double u) { return learner.draw_action(learner.exploitation(), u); };
  claim_frequencies(given, exploit, round.p());
}

LEMMA("ls.weights", .source = definitions(80), .statement = weights,
      .title = "Geometric Hedge's distribution, with least squares") {
  const auto game = Instance<T>::any_rank(given, given("n", integers(1, 2)));
  const T eta = given("eta", reals(0, ratio<T>(1, 2)));
  claim_weights(given, LeastSquaresGeometricHedge<T>(game.A, eta), game.Z);
}

LEMMA("ls.sampler", .source = definitions(90), .statement = frequencies,
      .title = "It draws from the mixture with its design", .note = why_three) {
  const Index N = given("N", integers(1, 12));
  const Matrix<T> A = Matrix<T>::Ones(N, 1);
  const Design<T> design = evaluate_design(A, given("pi", simplex(N)));
  LeastSquaresGeometricHedge<T> learner(A, design, T(1), given("gamma", reals(0, 1)));
  learner.start_from(given("p", interior(simplex(N))));
  claim_frequencies(
      given, [&](double u) { return learner.sample(u); }, learner.played_distribution());
}
