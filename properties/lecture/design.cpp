// The steps of the repair that explores with a design π, and builds C_t from the mixture q_t.
#include "properties/lecture/rounds.hpp"

using namespace lemmacheck;
using namespace lemmacheck::lecture21;

namespace {

constexpr const char* any_design =
    R"(Losses in $[-1, 1]$ and actions of any rank $r$. The support of $\pi$ spans them, )"
    R"($q_t = (1 - \gamma) p_t + \gamma \pi$ and $C_t = \mathbb{E}_{q_t}[a a^\top]$.)";

/// Hands `claims` one round from any p, with any design and ηg ≤ γ.
template <ClaimScalar T>
void with_design(Trial<T>& given,
                 const std::function<void(const LeastSquaresRound<T>&, const Design<T>&)>& claims) {
  const auto game = Instance<T>::any_rank(given);
  const Vector<T> pi = given("pi", simplex(game.N));
  ASSUME(rank(second_moment(game.A, pi)) == rank(game.A));
  const Design<T> design = evaluate_design(game.A, pi);
  const T gamma = given("gamma", reals(0, 1).open_below());
  const T eta = given("eta", reals(0, T(gamma / max(design.g, T(1)))).open_below());
  LeastSquaresRound<T> round(game, {game.A, design, eta, gamma});
  round.start_at_given(given);
  claims(round, design);
}

}  // namespace

LEMMA(
    "fix.design.optimal", .source = repairs(52),
    .statement = R"(r \le g = \max_a a^\top \Sigma_\pi^+ a \le 1.001 \, r)",
    .title = "The computed design is nearly G-optimal",
    .hypotheses = R"($\Sigma_\pi = \mathbb{E}_\pi[a a^\top]$, and $r$ is the rank of the actions.)",
    .note =
        "Kiefer and Wolfowitz show that $g = r$ is attained. The bounds use the $g$ achieved.") {
  const Index k = given("k", integers(1, 3));
  const Matrix<T> A = given("A", actions_of_any_rank(given("N", integers(1, 6)), k));
  const Design<T> design = g_optimal_design(A);
  const Vector<T> leverages = quadratic_forms(A, pseudo_inverse(second_moment(A, design.weights)));
  CLAIM(design.g == leverages.maxCoeff());
  CLAIM(design.rank == rank(A));
  CLAIM(design.rank <= design.g <= ratio<T>(1001 * design.rank, 1000));
}

LEMMA("fix.design.unbiased", .source = repairs(53),
      .statement = R"(a^\top \mathbb{E}[\hat z_t] = a^\top z_t)",
      .title = "The estimator is unbiased", .hypotheses = any_design, .rests_on = {"ls.pinv"}) {
  with_design<T>(given, [&](const auto& round, const auto& design) {
    const T& gamma = round.learner.gamma();
    Vector<T> q = scaled(round.p(), T(1 - gamma));
    q += scaled(design.weights, gamma);
    CLAIM(round.learner.played_distribution() == q);
    CLAIM(times(round.instance.A, round.mean_z_hat()) == times(round.instance.A, round.z));
  });
}

LEMMA("fix.design.second-moment", .source = repairs(54),
      .statement =
          R"(\mathbb{E}[(a^\top \hat z_t)^2] = \sum_b q_t(b) (b^\top z_t)^2 (a^\top C_t^+ b)^2)",
      .title = "The estimator's second moment", .hypotheses = any_design,
      .rests_on = {"ls.outer-product"}) {
  with_design<T>(given, [&](const auto& round, const auto&) {
    const Matrix<T>& A = round.instance.A;
    Vector<T> weights = round.learner.played_distribution();
    const Matrix<T> solved = product(A, pseudo_inverse(second_moment(A, weights)));
    const Vector<T> losses = times(A, round.z);
    for (Index b = 0; b < A.rows(); ++b) weights(b) *= square(losses(b));
    CLAIM(round.mean_squares() == quadratic_forms(solved, second_moment(A, weights)));
  });
}

LEMMA(
    "fix.design.step-size", .source = repairs(55),
    .statement = R"(\eta g \le \gamma \implies |\eta a^\top \hat z_t| \le 1)",
    .title = "Exploration bounds every estimate", .hypotheses = any_design,
    .note =
        R"(Since $C_t \succeq \gamma \Sigma_\pi$, $|a^\top C_t^+ b| \le g/\gamma$. This is what the second theorem lacks.)") {
  with_design<T>(given, [&](const auto& round, const auto&) {
    const Index played = given("played", integers(1, round.instance.N)) - 1;
    CLAIM(-1 <= scaled(round.estimates(played), round.learner.eta()) <= 1);
  });
}

LEMMA("fix.design.variance", .source = repairs(56),
      .statement = R"((1 - \gamma) \, \mathbb{E} V_t \le r)", .title = "The quadratic term",
      .hypotheses = any_design,
      .note = R"(It holds after any past, so $(1 - \gamma) \, \mathbb{E} \sum_t V_t \le nr$.)",
      .rests_on = {"fix.design.second-moment", "ls.trace"}) {
  with_design<T>(given, [&](const auto& round, const auto& design) {
    CLAIM((1 - round.learner.gamma()) * round.mean_V() <= design.rank);
  });
}
