// What an implementation of MW(P) needs to know about relative-entropy projections.
#include <lemmacheck/claim.hpp>
#include <lemmacheck/convex/alternating_scaling.hpp>

#include "properties/convex_sets.hpp"
#include "properties/sources.hpp"

namespace lemmacheck {
namespace {

Source projection_step(int position) {
  return slate_bandits("Relative-entropy projections", 7000 + position);
}

constexpr const char* agreement_is_certified =
    R"(The iteration's answer $p$ is compared with this $u$, whose multipliers are $\lambda^*$, )"
    R"(through $\mathrm{RE}(u\|p) + \mathrm{RE}(p\|u) \le \text{gap} + \|\lambda^*\|_1 \cdot \text{infeasibility}$, )"
    R"(with both residuals at most $10^{-35}$.)";

/// That `found` is the known projection u, as nearly as its residuals promise.
template <ClaimScalar T>
void claim_agrees(Trial<T>& given, const Projection<T>& found, const Vector<T>& u,
                  const T& total_multiplier) {
  CLAIM(relative_entropy(u, found.point) + relative_entropy(found.point, u) <=
        found.gap + total_multiplier * found.infeasibility);
  claim_small_residuals(given, found);
}

template <ClaimScalar T>
Matrix<T> given_weights(Trial<T>& given, Index s, Index K) {
  return given("W", matrices(reals(0, 10).open_below(), s, K));
}

/// That both of P's projections are `clip(λ·p̂)`, with the λ of the entry `unclipped`.
template <ClaimScalar T, ConvexSet Set, std::invocable<const T&> Clip>
void claim_clips(Trial<T>& given, const Set& P, const Vector<T>& p_hat, Index unclipped,
                 Clip clip) {
  const Vector<T> p = P.project(p_hat).point;
  const T lambda = p(unclipped) / p_hat(unclipped);
  for (Index i = 0; i < p.size(); ++i) CLAIM(p(i) == clip(lambda * p_hat(i)));
  CLAIM(p.sum() == 1);
  CLAIM(P.project_log(logarithms(p_hat)).point == p);
}

}  // namespace
}  // namespace lemmacheck

LEMMA("proj.capped", .source = projection_step(10),
      .statement = R"(p_i = \min(c, \lambda\hat p_i), \qquad \sum_i p_i = 1)",
      .title = "Projection onto the capped simplex",
      .hypotheses = R"($\hat p > 0$ and $1/K \le c \le 1$.)",
      .note = "That this point is the nearest is the Pythagorean inequality on that set.",
      .rests_on = {"mw.pythagoras.capped"}) {
  const Index K = given("K", integers(1, 12));
  const T cap = given("cap", reals(ratio<T>(1, K), 1));
  const Vector<T> p_hat = given("p_hat", interior(simplex(K)));
  const Index least = std::min_element(p_hat.data(), p_hat.data() + K) - p_hat.data();
  claim_clips(given, CappedSimplex<T>(K, cap), p_hat, least,
              [&](const T& x) { return min(x, cap); });
}

LEMMA("proj.floored", .source = projection_step(11),
      .statement = R"(p_i = \max(c, \lambda\hat p_i), \qquad \sum_i p_i = 1)",
      .title = "Projection onto the simplex with a floor",
      .hypotheses = R"($\hat p > 0$ and $0 \le c \le 1/K$.)",
      .rests_on = {"mw.pythagoras.floored"}) {
  const Index K = given("K", integers(1, 12));
  const T least = given("floor", reals(0, ratio<T>(1, K)));
  const Vector<T> p_hat = given("p_hat", interior(simplex(K)));
  const Index greatest = std::max_element(p_hat.data(), p_hat.data() + K) - p_hat.data();
  claim_clips(given, FlooredSimplex<T>(K, least), p_hat, greatest,
              [&](const T& x) { return max(x, least); });
}

LEMMA(
    "proj.two-rows", .source = projection_step(20),
    .statement =
        R"(\text{at most one column } j \text{ binds, with the factor } \sqrt{\frac{\rho_1\rho_2}{W_{1j}W_{2j}}})",
    .title = "A closed form for two rows",
    .hypotheses = R"($s = 2$, $K \ge 3$ and $W > 0$; $\rho_i$ is the sum of the rest of row $i$.)",
    .note = agreement_is_certified) {
  const Index K = given("K", integers(3, 4));
  const Matrix<T> W = given_weights(given, 2, K);
  const Vector<T> rows = row_sums(W);
  Matrix<T> shrunk = W;
  Index binding = 0;
  T multiplier(0);
  for (Index j = 0; j < K; ++j) {
    const T squared = (rows(0) - W(0, j)) * (rows(1) - W(1, j)) / (W(0, j) * W(1, j));
    if (squared >= 1) continue;
    ++binding;
    multiplier = -log(squared) / 2;
    for (Index i = 0; i < 2; ++i) shrunk(i, j) *= sqrt(squared);
  }
  CLAIM(binding <= 1);
  AlternatingScaling<T> closed_form(shrunk);
  closed_form.normalise_rows();
  const Vector<T> u = scaled(flattened(closed_form.matrix()), ratio<T>(1, 2));
  claim_agrees(given, Subpermutations<T>(2, K).project(flattened(W)), u, T(multiplier / 2));
}

LEMMA(
    "proj.rows-first", .source = projection_step(30),
    .statement =
        R"(\mathrm{RE}(M^*\|M_n) \le \sum_j \lambda^*_j (c_{nj} - 1)^+, \qquad \prod_{m < n} \max(c_{mj}, 1) \le e^{\lambda^*_j})",
    .title = "Plain alternation converges if it starts with the rows",
    .hypotheses =
        R"($W > 0$. $M_n$ is the matrix after $n$ sweeps that end by normalising the rows, with column sums $c_n$; $M^*$ is the projection, with multipliers $\lambda^*$.)",
    .note =
        R"(A finite form of the limit: the product is bounded, so $(c_n - 1)^+ \to 0$, and so $M_n \to M^*$. Also checked: row factors only grow, and a column once shrunk stays full. The residuals of $M^*$ are carried.)") {
  const Index K = given("K", integers(2, 4));
  const Index s = given("s", integers(1, min<Index>(K, 3)));
  const Matrix<T> W = given_weights(given, s, K);
  const Index sweeps = given("sweeps", integers(0, 6));
  AlternatingScaling<T> scaling(W);
  scaling.normalise_rows();
  for (Index n = 0; n < sweeps; ++n) {
    const Vector<T> earlier = scaling.row_factors();
    scaling.shrink_columns();
    scaling.normalise_rows();
    CLAIM(scaling.row_factors() >= earlier);
  }
  const Subpermutations<T> P(s, K);
  const Projection<T> best = P.project(flattened(W));
  claim_small_residuals(given, best);
  const Vector<T> sums = column_sums(scaling.matrix());
  T distance_bound = T(s) * best.gap;
  for (Index j = 0; j < K; ++j) {
    const T shrinkage = -log(scaling.column_factors()(j));
    if (certainly_less(T(0), shrinkage)) CLAIM(sums(j) >= 1);
    CLAIM(shrinkage <= best.multipliers(j) + T(sweeps) * best.infeasibility);
    distance_bound +=
        best.multipliers(j) * max(T(sums(j) - 1), T(0)) + shrinkage * best.infeasibility;
  }
  CLAIM(relative_entropy(scaled(best.point, T(s)), flattened(scaling.matrix())) <= distance_bound);
}

ERRATUM(
    "proj.columns-first", .source = slate_bandits("Pitfalls for implementations", 7900),
    .statement = R"(\mathrm{RE}(M\|W) \le \mathrm{RE}(U\|W) \quad\text{for all } U \in \mathcal M)",
    .title = "Starting with the columns can stop at the wrong matrix",
    .hypotheses =
        R"(Shrinking the columns of $W > 0$ and then normalising the rows gives $M \in \mathcal M$, where the iteration stops.)",
    .note =
        "A pitfall for implementations, and no claim of the supplement. A column shrunk at the "
        "start may end up less than full, and nothing restores it.",
    .witness =
        "K=3, s=2, W=[[1, 1/4, 1/4], [1/8, 1/8, 1/4]], sweeps=1, U=[[2/3, 1/6, 1/6], [1/4, 1/4, "
        "1/2]]",
    .repair = "proj.rows-first") {
  const Index K = given("K", integers(2, 4));
  const Index s = given("s", integers(1, min<Index>(K, 3)));
  const Matrix<T> W = given_weights(given, s, K);
  const Index sweeps = given("sweeps", integers(1, 2));
  const Matrix<T> U = given("U", subpermutation_mixtures(s, K));
  AlternatingScaling<T> scaling(W);
  for (Index n = 0; n < sweeps; ++n) {
    scaling.shrink_columns();
    scaling.normalise_rows();
  }
  ASSUME(column_sums(scaling.matrix()) <= 1);
  CLAIM(relative_entropy(flattened(scaling.matrix()), flattened(W)) <=
        relative_entropy(flattened(U), flattened(W)));
}

LEMMA(
    "proj.planted-subpermutations", .source = projection_step(50),
    .statement = R"(W_{ij} = M_{ij} e^{\lambda^*_j} \implies M \text{ is the projection of } W)",
    .title = "The iteration finds a planted matrix",
    .hypotheses =
        R"($M \in \mathcal M$, and $\lambda^*_j \ge 0$ is zero unless column $j$ is full; $u = M/s$.)",
    .note = agreement_is_certified) {
  const Index K = given("K", integers(2, 5));
  const Index s = given("s", integers(1, min<Index>(K, 3)));
  const Matrix<T> M = given("M", subpermutation_mixtures(s, K));
  Vector<T> lambda = given("lambda", vectors(reals(0, 50), K));
  const Vector<T> sums = column_sums(M);
  for (Index j = 0; j < K; ++j) {
    if (sums(j) < 1) lambda(j) = T(0);
  }
  const Vector<T> u = scaled(flattened(M), ratio<T>(1, s));
  Vector<T> log_weights = logarithms(u);
  for (Index i = 0; i < u.size(); ++i) log_weights(i) += lambda(i % K);
  claim_agrees(given, Subpermutations<T>(s, K).project_log(log_weights), u, T(lambda.sum() / T(s)));
}

LEMMA(
    "proj.planted-polytope", .source = projection_step(60),
    .statement =
        R"(\hat p \propto u\,e^{A^\top\lambda^*} \implies u \text{ is the projection of } \hat p)",
    .title = "The iteration finds a planted point of a polytope",
    .hypotheses =
        R"($P = \{p : Ap \le b\}$, with $\lambda^* = \max(t, 0)$ and $b = Au + \max(-t, 0)$.)",
    .note = agreement_is_certified) {
  const Index K = given("K", integers(2, 6));
  const Index m = given("m", integers(1, 4));
  const Matrix<T> A = given("A", matrices(integers(-4, 4), m, K));
  const Vector<T> u = given("u", simplex(K));
  const Vector<T> t = given("t", vectors(reals(-2, 10), m));
  Vector<T> b = times(A, u);
  Vector<T> lambda(m);
  for (Index j = 0; j < m; ++j) {
    lambda(j) = max(t(j), T(0));
    b(j) += lambda(j) - t(j);
  }
  const Vector<T> log_weights = logarithms(u) + times<T>(A.transpose(), lambda);
  claim_agrees(given, Polytope<T>(A, b).project_log(log_weights), u, lambda.sum());
}
