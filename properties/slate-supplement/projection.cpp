// Theorem 1.1's proof, from the projection to the sum over the rounds.
#include <lemmacheck/claim.hpp>
#include <lemmacheck/learn/multiplicative_weights.hpp>

#include "properties/convex_sets.hpp"
#include "properties/slate-supplement/proof.hpp"

namespace lemmacheck {
namespace {

constexpr const char* pythagoras =
    R"(\mathrm{RE}(u\|p^+) + \mathrm{RE}(p^+\|\hat p) \le \mathrm{RE}(u\|\hat p))";

template <ClaimScalar T>
void claim_pythagoras(Trial<T>& given, const ChosenSet<T>& P) {
  const Vector<T> p_hat = given("p_hat", interior(simplex(P.size())));
  const Projection<T> projection = P.project_log(logarithms(p_hat));
  const Vector<T>& p = projection.point;
  CLAIM(relative_entropy(P.u, p) + relative_entropy(p, p_hat) <=
        relative_entropy(P.u, p_hat) + projection.gap);
  claim_small_residuals(given, projection);
}

std::string any_set_and(const char* more) { return std::string(any_of_five_sets) + more; }

}  // namespace
}  // namespace lemmacheck

LEMMA(
    "mw.projection-exists", .source = proof_step(10),
    .statement = R"(p^+ \in P, \qquad \mathrm{RE}(p^+\|\hat p) \le \mathrm{RE}(u\|\hat p))",
    .title = "The projection exists",
    .hypotheses = R"($P$ is closed as well as convex, and $u \in P$.)",
    .note =
        R"(The text leaves closedness tacit. Checked on $\{p : p_i \le c\}$, where the minimiser is exact.)") {
  const Index K = given("K", integers(2, 12));
  const CappedSimplex<T> P(K, given("cap", reals(ratio<T>(1, K), 1)));
  const Vector<T> p_hat = given("p_hat", interior(simplex(K)));
  const Vector<T> u = given("u", points_of(P));
  const Vector<T> p = P.project(p_hat).point;
  CLAIM(!P.objection_to(p));
  CLAIM(relative_entropy(p, p_hat) <= relative_entropy(u, p_hat));
}

ERRATUM("mw.projection-exists.without-hypothesis", .source = proof_step(11),
        .statement = R"(p^+ \in P = \{p : p_i < c\})",
        .title = "An open set may have no nearest point",
        .hypotheses = R"($p^+$ is the projection of $\hat p$ onto the closure of $P$.)",
        .note =
            "By strict convexity no other point can be nearest in $P$, so where this one lies "
            "outside $P$ there is no minimiser.",
        .witness = "K=2, cap=2/3, p_hat=[1/4, 3/4], u=[1/2, 1/2]",
        .repair = "mw.projection-exists") {
  const Index K = given("K", integers(2, 12));
  const CappedSimplex<T> closure(K, given("cap", reals(ratio<T>(1, K), 1)));
  const Vector<T> p_hat = given("p_hat", interior(simplex(K)));
  ASSUME(given("u", points_of(closure)) < closure.cap());  // P is not empty.
  CLAIM(closure.project(p_hat).point < closure.cap());
}

LEMMA("mw.pythagoras", .source = proof_step(80), .statement = pythagoras,
      .title = "The generalized Pythagorean inequality",
      .hypotheses = any_set_and(R"($p^+$ is the projection of $\hat p > 0$ onto $P$.)"),
      .note = gap_is_carried, .rests_on = {"mw.projection-exists"}) {
  claim_pythagoras(given, given_any_set(given, 6));
}

LEMMA("mw.pythagoras.simplex", .source = proof_step(81), .statement = pythagoras,
      .title = "Pythagoras on the simplex",
      .hypotheses = R"($u$ is a distribution, and $\hat p > 0$.)") {
  claim_pythagoras(given, given_set(given, SetKind::simplex, 6));
}

LEMMA("mw.pythagoras.capped", .source = proof_step(82), .statement = pythagoras,
      .title = "Pythagoras on the capped simplex",
      .hypotheses = R"($u \in P = \{p : p_i \le c\}$ and $\hat p > 0$.)") {
  claim_pythagoras(given, given_set(given, SetKind::capped, 8));
}

LEMMA("mw.pythagoras.floored", .source = proof_step(83), .statement = pythagoras,
      .title = "Pythagoras on the simplex with a floor",
      .hypotheses = R"($u \in P = \{p : p_i \ge c\}$ and $\hat p > 0$.)") {
  claim_pythagoras(given, given_set(given, SetKind::floored, 8));
}

LEMMA("mw.pythagoras.subpermutations", .source = proof_step(84), .statement = pythagoras,
      .title = "Pythagoras on the subpermutation polytope",
      .hypotheses = R"($u \in P = \mathcal M/s$ and $\hat p > 0$.)", .note = gap_is_carried) {
  claim_pythagoras(given, given_set(given, SetKind::subpermutations, 4));
}

LEMMA("mw.pythagoras.polytope", .source = proof_step(85), .statement = pythagoras,
      .title = "Pythagoras on a general polytope",
      .hypotheses = R"($P = \{p : Ap \le b\}$ with $b = Au + \text{slack}$, and $\hat p > 0$.)",
      .note = gap_is_carried) {
  claim_pythagoras(given, given_set(given, SetKind::polytope, 6));
}

ERRATUM(
    "mw.pythagoras.without-hypothesis", .source = proof_step(86), .statement = pythagoras,
    .title = "Pythagoras needs a convex set",
    .hypotheses = R"($P$ is the two points $p^+$ and $u$, and $p^+$ is the nearer to $\hat p$.)",
    .note = "The supplement assumes convexity, so this is no fault of the text.",
    .witness = "K=2, p=[1/2, 1/2], u=[0, 1], p_hat=[2/5, 3/5]", .repair = "mw.pythagoras") {
  const Index K = given("K", integers(2, 6));
  const Vector<T> p = given("p", simplex(K));
  const Vector<T> u = given("u", simplex(K));
  const Vector<T> p_hat = given("p_hat", interior(simplex(K)));
  ASSUME(relative_entropy(p, p_hat) < relative_entropy(u, p_hat));
  CLAIM(relative_entropy(u, p) + relative_entropy(p, p_hat) <= relative_entropy(u, p_hat));
}

LEMMA(
    "mw.step", .source = proof_step(100),
    .statement =
        R"(\mathrm{RE}(u\|p(t+1)) - \mathrm{RE}(u\|p) \le \eta\,\ell\cdot(u - p) + \eta^2\,\ell^2\cdot p)",
    .title = "One step of the algorithm", .hypotheses = any_set_and(within_range),
    .note = gap_is_carried, .rests_on = {"mw.step-unprojected", "mw.pythagoras", "mw.re-nonneg"}) {
  const ChosenSet<T> P = given_any_set(given, 6);
  const Vector<T> p = given("p", interior(simplex(P.size())));
  const T eta = given_rate(given);
  const Vector<T> l = given("l", vectors(losses_from(T(-1), eta), P.size()));
  MultiplicativeWeights mw(P, eta, p);
  mw.update(l);
  CLAIM(relative_entropy(P.u, mw.distribution()) - relative_entropy(P.u, p) <=
        step_bound(eta, l, P.u, p) + mw.total_gap());
  claim_small_residuals(given, mw.projection());
}

LEMMA(
    "mw.telescope", .source = proof_step(110),
    .statement =
        R"(0 \le \mathrm{RE}(u\|p(T+1)) \le \mathrm{RE}(u\|p(1)) + \sum_t \bigl(\eta\,\ell(t)\cdot(u - p(t)) + \eta^2\,\ell(t)^2\cdot p(t)\bigr))",
    .title = "The steps add up", .hypotheses = any_set_and(within_range),
    .note = std::string(R"(Dropping the middle term and dividing by $\eta$ gives the theorem. )") +
            gap_is_carried,
    .rests_on = {"mw.step", "mw.re-nonneg"}) {
  const ChosenSet<T> P = given_any_set(given, 4);
  const Vector<T> start = given("p", interior(simplex(P.size())));
  const T eta = given_rate(given);
  const Index rounds = given("T", integers(1, 4));
  const Matrix<T> losses = given("l", matrices(losses_from(T(-1), eta), rounds, P.size()));
  MultiplicativeWeights mw(P, eta, start);
  T steps(0);
  for (Index t = 0; t < rounds; ++t) {
    const Vector<T> l = losses.row(t).transpose();
    steps += step_bound(eta, l, P.u, mw.distribution());
    mw.update(l);
    claim_small_residuals(given, mw.projection());
  }
  CLAIM(0 <= relative_entropy(P.u, mw.distribution()) <=
        relative_entropy(P.u, start) + steps + mw.total_gap());
}
