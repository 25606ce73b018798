// One round of a slate learner: the steps from Theorem 1.1 to the four regret bounds.
#include <lemmacheck/claim.hpp>

#include "properties/convex_sets.hpp"
#include "properties/mixtures.hpp"
#include "properties/slate-bandits/slates.hpp"
#include "properties/slate-supplement/proof.hpp"

namespace lemmacheck {
namespace {

std::string either_kind(const char* more) {
  return std::string(
             R"(Unordered or ordered slates, any $p \in P$, and $p' = (1 - \gamma)p + \gamma u$ with $u$ uniform. )") +
         more;
}

/// s·p′.
template <ClaimScalar T>
Vector<T> mixed_marginals(const SlateSet<T>& P, Vector<T> p, const T& gamma) {
  for (Index i = 0; i < p.size(); ++i) p(i) = T(P.s()) * ((1 - gamma) * p(i) + gamma / T(P.size()));
  return p;
}

template <ClaimScalar T>
void claim_peels(Trial<T>& given, const Vector<T>& marginals, Index s) {
  const Mixture<T> mixture = peel(marginals, s);
  claim_mixture_of_slates(given, mixture);
  CLAIM(mixture.marginals() == marginals);
  CLAIM(mixture.size() <= marginals.size());
}

template <ClaimScalar T>
Vector<T> given_losses(Trial<T>& given, const SlateSet<T>& P) {
  return given("l", vectors(reals(-1, 1), P.size()));
}

}  // namespace
}  // namespace lemmacheck

LEMMA("slate.peel", .source = slate_step(10),
      .statement = R"(s\,p = \sum_{k=1}^{m} w_k \mathbf 1_{S_k}, \qquad |S_k| = s, \quad m \le K)",
      .title = "A point of the capped simplex is a mixture of slates",
      .hypotheses = R"($p$ is a distribution with every $p_i \le 1/s$, and $K \le 12$.)") {
  const SlateSet<T> P = given_slates(given, SlateKind::unordered, 12);
  claim_peels(given, scaled(given_point(given, "p", P), T(P.s())), P.s());
}

LEMMA(
    "slate.peel.small-cases", .source = slate_step(11),
    .statement = R"(s\,p = \sum_{k=1}^{m} w_k \mathbf 1_{S_k}, \qquad |S_k| = s, \quad m \le K)",
    .title = "Peeling, on every small case",
    .hypotheses =
        R"(Every vector $s\,p$ of $K \le 5$ entries $m_j/n \le 1$ whose sum $s$ is a positive integer, for $n \le 4$.)") {
  const Index K = given("K", integers(1, 5));
  const Index s = given("s", integers(1, K));
  const Index n = given("n", integers(1, 4));
  Vector<T> marginals(K);
  for (Index j = 0, missing = s * n; j < K; ++j) {
    const Index m = given(fmt::format("m{}", j + 1),
                          integers(max<Index>(0, missing - (K - 1 - j) * n), min(missing, n)));
    missing -= m;
    marginals(j) = ratio<T>(m, n);
  }
  claim_peels(given, marginals, s);
}

LEMMA(
    "slate.marginals", .source = slate_step(20), .statement = R"(\Pr[i \in S] = s\,p'_i)",
    .title = "The slate holds each entry with the intended probability",
    .hypotheses = either_kind(R"($0 \le \gamma \le 1$.)"),
    .note = "Also checked: a uniform draw selects each slate on an interval as long as its weight.",
    .rests_on = {"slate.peel", "hull.polytope"}) {
  const SlateSet<T> P = given_either_slates(given, 6);
  const Vector<T> p = given_point(given, "p", P);
  const T gamma = given("gamma", reals(0, 1));
  const SlateRound<T> round(P, p, gamma);
  const Mixture<T>& slates = round.slates();
  claim_mixture_of_slates(given, slates);
  Vector<T> held = Vector<T>::Zero(P.size());
  double below = 0;
  for (Index k = 0; k < slates.size(); ++k) {
    for (Index i = 0; i < P.s(); ++i)
      held(P.coordinate(i, slates.slate(k)[i])) += slates.weights[k];
    const double weight = to_double(slates.weights[k]);
    const double inset = 1e-12;  // A draw is a `double`.
    if (weight > 2 * inset) {
      CLAIM(slates.sample(below + inset) == k);
      CLAIM(slates.sample(below + weight - inset) == k);
    }
    below += weight;
  }
  CLAIM(held == mixed_marginals(P, p, gamma));
}

LEMMA("slate.unbiased", .source = slate_step(30),
      .statement =
          R"(\mathbb E\,\hat\ell = \ell, \qquad \mathbb E\sum_{i \in S}\ell_i = s\,\ell\cdot p')",
      .title = "The estimate is unbiased",
      .hypotheses = either_kind(
          R"($\gamma > 0$; $\hat\ell_i = \ell_i/(s\,p'_i)$ on the slate, and 0 elsewhere.)"),
      .rests_on = {"slate.marginals"}) {
  const SlateSet<T> P = given_either_slates(given, 5);
  const Vector<T> p = given_point(given, "p", P);
  const T gamma = given("gamma", reals(0, 1).open_below());
  const Vector<T> l = given_losses(given, P);
  const SlateRound<T> round(P, p, gamma);
  Vector<T> mean = Vector<T>::Zero(P.size());
  T mean_loss(0);
  for (Index k = 0; k < round.slates().size(); ++k) {
    mean += scaled(round.estimate(k, entries_of(l)), round.slates().weights[k]);
    mean_loss += round.slates().weights[k] * round.loss(k, entries_of(l));
  }
  CLAIM(mean == l);
  CLAIM(mean_loss == inner(l, mixed_marginals(P, p, gamma)));
}

LEMMA(
    "slate.step-size", .source = slate_step(40),
    .statement = R"(\eta\,|\hat\ell_i| \le \sqrt{1 - \gamma})",
    .title = "The estimates meet the hypothesis of Theorem 1.1",
    .hypotheses = either_kind(
        R"($|\ell_i| \le 1$, $\gamma = \sqrt{DL/T} < 1$ and $\eta = \sqrt{(1 - \gamma)L/(DT)}$, for any $L > 0$.)"),
    .note = R"($L$ is derived from a rational $\gamma$, which keeps the round exact.)",
    .rests_on = {"slate.marginals"}) {
  const SlateSet<T> P = given_either_slates(given, 5);
  const Vector<T> p = given_point(given, "p", P);
  const T gamma = given("gamma", reals(0, 1).open());
  const Index horizon = given("T", integers(1, 1'000'000));
  const Vector<T> l = given_losses(given, P);
  const T L = square(gamma) * T(horizon) / P.D();
  const SlateRates<T> rates = tuned_slate_rates(P.D(), L, horizon);
  CLAIM(rates.gamma == gamma);
  CLAIM(rates.eta == gamma * sqrt(1 - gamma) / P.D());
  const SlateRound<T> round(P, p, rates.gamma);
  T largest(0);
  for (Index k = 0; k < round.slates().size(); ++k) {
    for (const T& x : round.estimate(k, entries_of(l))) largest = max(largest, T(abs(x)));
  }
  CLAIM(rates.eta * largest <= sqrt(1 - gamma));
}

namespace lemmacheck {
namespace {

/// The inputs of a path of up to 12 rounds, on which the adversary also picks the draws.
template <ClaimScalar T>
struct Path {
  Path(Trial<T>& given, const SlateSet<T>& P)
      : gamma(given("gamma", reals(ratio<T>(1, 100), 1))),
        eta(given("eta", reals(T(gamma / P.D() / 100), T(gamma / P.D())))),
        rounds(given("T", integers(1, 12))),
        losses(given("l", matrices(reals(-1, 1), rounds, P.size()))),
        draws(given("draws", vectors(reals(0, 1).open_above(), rounds))) {}

  T gamma;
  T eta;
  Index rounds;
  Matrix<T> losses;
  Vector<T> draws;
};

/// Theorem 1.1 along the path, for the weights that `weights_of` reads from the learner and the
/// losses that `charged` says they are given.
template <ClaimScalar T, Learner L, class Weights, class Charged, MinimisesCosts Set>
void claim_along(Trial<T>& given, const Path<T>& path, const SlateSet<T>& P, L learner,
                 const Set& comparators, const T& entropy, Weights weights_of, Charged charged) {
  Vector<T> totals = Vector<T>::Zero(comparators.size());
  T paid(0);
  T moments(0);
  for (Index t = 0; t < path.rounds; ++t) {
    const Vector<T> l = path.losses.row(t).transpose();
    const Vector<T> miss =
        learner.round().marginals() - mixed_marginals<T>(P, learner.distribution(), path.gamma);
    CLAIM(inner(miss, miss) <= square(largest_residual<T>()));
    const Index outcome = learner.sample(to_double(path.draws(t)));
    const Vector<T> estimate = charged(learner, outcome, entries_of(l));
    paid += inner(estimate, weights_of(learner));
    moments += second_moment(estimate, weights_of(learner));
    totals += estimate;
    learner.update(outcome, entries_of(l));
  }
  const T steps = path.eta * (paid - comparators.least_cost(totals)) - square(path.eta) * moments;
  CLAIM(steps <= entropy + learner.total_gap());
}

}  // namespace
}  // namespace lemmacheck

LEMMA(
    "slate.step-size.applied", .source = slate_step(41),
    .statement =
        R"(\eta\sum_t \hat\ell(t)\cdot(p(t) - v) - \eta^2\sum_t \hat\ell(t)^2\cdot p(t) \le L \quad\text{for all } v \in P)",
    .title = "Theorem 1.1 holds along every path of a slate learner",
    .hypotheses =
        R"(Unordered or ordered slates, $|\ell_i| \le 1$, $\eta \le \gamma/D$, and any draws.)",
    .note =
        R"(Unlike a tuned bound, this can fail on a short game. In each round the marginals must be within $10^{-35}$ of $s\,p'$. The gaps of the iterative projections are added to the right side.)",
    .rests_on = {"mw.theorem", "slate.step-size", "slate.start"}) {
  const SlateSet<T> P = given_either_slates(given, 4);
  const Path<T> path(given, P);
  claim_along(
      given, path, P, SlateLearner<T>(P, {path.eta, path.gamma}), P, P.L(),
      [](const SlateLearner<T>& learner) { return learner.distribution(); },
      [](const SlateLearner<T>& learner, Index k, LossRow<T> l) {
        return learner.round().estimate(k, l);
      });
}

LEMMA(
    "slate.step-size.applied-policies", .source = slate_step(42),
    .statement =
        R"(\eta\sum_t \Bigl(\hat\ell(t)\cdot p(t) - \hat\ell(t)\cdot\varphi_{r^*}(t)\Bigr) - \eta^2\sum_t\sum_r w_r(t)\bigl(\hat\ell(t)\cdot\varphi_r(t)\bigr)^2 \le \ln N)",
    .title = "Theorem 1.1 holds along every path of a learner with policies",
    .hypotheses =
        R"(As without policies. In each round every policy's actions rotate by one more shift.)",
    .rests_on = {"mw.theorem", "slate.step-size"}) {
  const SlateSet<T> P = given_either_slates(given, 4);
  const Matrix<T> first = given_proposals(given, P, 3);
  const Index shift = given("shift", integers(0, 1));
  const Path<T> path(given, P);
  const Policies<T> policies = rotating_policies(P, first, shift, path.rounds);
  using Policed = SlatePolicyLearner<T>;
  Index t = 0;
  claim_along(
      given, path, P, Policed(policies, {path.eta, path.gamma}), Simplex<T>(first.rows()),
      policies.L(), [](const Policed& learner) { return learner.weights(); },
      [&](const Policed& learner, Index k, LossRow<T> l) {
        const Matrix<T> proposals = *policies.at(t++);
        const Vector<T> miss =
            learner.distribution() - times<T>(proposals.transpose(), learner.weights());
        CLAIM(inner(miss, miss) <= square(largest_residual<T>()));
        return times(proposals, learner.round().estimate(k, l));
      });
}

LEMMA(
    "slate.second-moment", .source = slate_step(50),
    .statement =
        R"(\mathbb E\sum_r w_r(\hat\ell\cdot\varphi_r)^2 \le \mathbb E\,\hat\ell^2\cdot p \le \frac{D}{1 - \gamma})",
    .title = "The second moment of the estimate",
    .hypotheses = either_kind(
        R"($p = \sum_r w_r\varphi_r$ for points $\varphi_r$ of $P$; $|\ell_i| \le 1$ and $0 < \gamma < 1$.)"),
    .note = "With one policy, $p$ is any point of $P$.", .rests_on = {"slate.marginals"}) {
  const SlateSet<T> P = given_either_slates(given, 5);
  const Matrix<T> proposals = given_proposals(given, P, 3);
  const Vector<T> w = given("w", simplex(proposals.rows()));
  const T gamma = given("gamma", reals(0, 1).open());
  const Vector<T> l = given_losses(given, P);
  const Vector<T> p = times<T>(proposals.transpose(), w);
  const SlateRound<T> round(P, p, gamma);
  T of_policies(0);
  T of_entries(0);
  for (Index k = 0; k < round.slates().size(); ++k) {
    const Vector<T> estimate = round.estimate(k, entries_of(l));
    of_policies += round.slates().weights[k] * second_moment(times(proposals, estimate), w);
    of_entries += round.slates().weights[k] * second_moment(estimate, p);
  }
  CLAIM(of_policies <= of_entries <= P.D() / (1 - gamma));
}

LEMMA(
    "slate.start", .source = slate_step(60), .statement = R"(\mathrm{RE}(v\|u) = L)",
    .title = "Every slate is equally far from the start",
    .hypotheses =
        R"($v$ is a vertex of $P$ and $u$ is the learner's first $p$. $L$ is $\ln(K/s)$ for unordered slates and $\ln K$ for ordered ones.)") {
  const SlateSet<T> P = given_either_slates(given, 8);
  const std::vector<Index> slate = given_slate(given, "keys", P.s(), P.K());
  Vector<T> vertex = Vector<T>::Zero(P.size());
  for (Index i = 0; i < P.s(); ++i) vertex(P.coordinate(i, slate[i])) = ratio<T>(1, P.s());
  CLAIM(relative_entropy(vertex, SlateLearner<T>(P, 100).distribution()) == P.L());
}
