// Theorem 1.1's proof, up to the projection: what the multiplicative update does to RE(u‖p).
#include <lemmacheck/claim.hpp>
#include <lemmacheck/convex/relative_entropy.hpp>
#include <lemmacheck/convex/simplex.hpp>
#include <lemmacheck/learn/multiplicative_weights.hpp>

#include "properties/slate-supplement/proof.hpp"

namespace lemmacheck {
namespace {

/// One multiplicative update from any positive p, as the library makes it.
template <ClaimScalar T>
struct Update {
  Update(Trial<T>& given, int least_eta_l)
      : K(given("K", integers(1, 6))),
        p(given("p", interior(simplex(K)))),
        eta(given_rate(given)),
        l(given("l", vectors(losses_from(T(least_eta_l), eta), K))),
        mw(Simplex<T>(K), eta, p) {}

  Index K;
  Vector<T> p;
  T eta;
  Vector<T> l;
  MultiplicativeWeights<Simplex<T>> mw;
};

}  // namespace
}  // namespace lemmacheck

LEMMA(
    "mw.potential-identity", .source = proof_step(20),
    .statement =
        R"(\mathrm{RE}(u\|\hat p) - \mathrm{RE}(u\|p) = \sum_i u_i \ln\frac{p_i}{\hat p_i} = \eta\,\ell\cdot u + \ln Z)",
    .title = "The change in the potential",
    .hypotheses =
        R"($p > 0$, so that both entropies are finite. Checked for $|\eta\ell_i| \le 300$.)") {
  const auto [K, p, eta, l, mw] = Update<T>(given, -300);
  const Vector<T> u = given("u", simplex(K));
  const Vector<T> p_hat = mw.unprojected(l);
  T log_ratios(0);
  for (Index i = 0; i < K; ++i) log_ratios += u(i) * log(p(i) / p_hat(i));
  CLAIM(relative_entropy(u, p_hat) - relative_entropy(u, p) == log_ratios);
  CLAIM(log_ratios == eta * inner(l, u) + mw.log_normaliser(l));
}

ERRATUM(
    "mw.potential-identity.without-hypothesis", .source = proof_step(21),
    .statement = R"(\mathrm{RE}(u\|p) < \infty)",
    .title = "The potential needs a start that covers the comparator",
    .hypotheses = "$u$ and $p$ are any distributions.",
    .note =
        R"(Where $u_i > 0 = p_i$, the identity's left side is $\infty - \infty$. A positive $p(1)$ avoids this, and the theorem holds regardless, with an infinite right side.)",
    .witness = "K=2, p=[1, 0], u=[0, 1]", .repair = "mw.potential-identity") {
  const Index K = given("K", integers(1, 6));
  const Vector<T> p = given("p", simplex(K));
  CLAIM(relative_entropy(given("u", simplex(K)), p) < infinity<T>());
}

LEMMA(
    "mw.normaliser", .source = proof_step(30),
    .statement = R"(Z = \sum_i p_i e^{-\eta\ell_i}, \qquad \hat p_i = p_i e^{-\eta\ell_i}/Z)",
    .title = "The normaliser", .hypotheses = R"($p > 0$. Checked for $|\eta\ell_i| \le 300$.)",
    .note = "A definition. The check shows that the algorithm under test is the one it defines.") {
  auto [K, p, eta, l, mw] = Update<T>(given, -300);
  Vector<T> weights(K);
  T Z(0);
  for (Index i = 0; i < K; ++i) {
    weights(i) = p(i) * exp(-eta * l(i));
    Z += weights(i);
  }
  CLAIM(mw.log_normaliser(l) == log(Z));
  mw.update(l);
  CLAIM(mw.distribution() == scaled(weights, T(1 / Z)));
}

LEMMA(
    "mw.logz-upper", .source = proof_step(50),
    .statement =
        R"(\ln Z \le \ln\sum_i p_i(1 - \eta\ell_i + \eta^2\ell_i^2) = \ln(1 - \eta\,\ell\cdot p + \eta^2\,\ell^2\cdot p))",
    .title = "A quadratic bound on the normaliser", .hypotheses = within_range,
    .rests_on = {"mw.normaliser", "mw.exp-quadratic"}) {
  const auto [K, p, eta, l, mw] = Update<T>(given, -1);
  T termwise(0);
  for (Index i = 0; i < K; ++i) termwise += p(i) * (1 - eta * l(i) + square(eta * l(i)));
  CLAIM(mw.log_normaliser(l) <= log(termwise));
  CLAIM(termwise == 1 - eta * inner(l, p) + square(eta) * second_moment(l, p));
}

LEMMA(
    "mw.log-linear.applied", .source = proof_step(61),
    .statement =
        R"(\ln Z \le \ln(1 + x) \le x, \qquad x = -\eta\,\ell\cdot p + \eta^2\,\ell^2\cdot p \ge -\tfrac14)",
    .title = "The logarithm's bound, applied to the normaliser", .hypotheses = within_range,
    .rests_on = {"mw.logz-upper", "mw.log-linear"}) {
  const auto [K, p, eta, l, mw] = Update<T>(given, -1);
  const T x = square(eta) * second_moment(l, p) - eta * inner(l, p);
  CLAIM(x >= ratio<T>(-1, 4));
  CLAIM(mw.log_normaliser(l) <= log1p(x) <= x);
}

LEMMA(
    "mw.step-unprojected", .source = proof_step(70),
    .statement =
        R"(\mathrm{RE}(u\|\hat p) - \mathrm{RE}(u\|p) \le \eta\,\ell\cdot(u - p) + \eta^2\,\ell^2\cdot p)",
    .title = "One step, before projecting", .hypotheses = within_range,
    .rests_on = {"mw.potential-identity", "mw.log-linear.applied"}) {
  const auto [K, p, eta, l, mw] = Update<T>(given, -1);
  const Vector<T> u = given("u", simplex(K));
  CLAIM(relative_entropy(u, mw.unprojected(l)) - relative_entropy(u, p) <=
        step_bound(eta, l, u, p));
}

LEMMA("mw.re-nonneg", .source = proof_step(90), .statement = R"(\mathrm{RE}(u\|p) \ge 0)",
      .title = "Relative entropy is nonnegative", .hypotheses = "$u$ and $p$ are distributions.") {
  const Index K = given("K", integers(1, 12));
  const Vector<T> u = given("u", simplex(K));
  CLAIM(relative_entropy(u, given("p", simplex(K))) >= 0);
}
