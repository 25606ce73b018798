// Theorem 1.1 of the slate supplement.
#include <lemmacheck/bound.hpp>
#include <lemmacheck/learn/multiplicative_weights.hpp>

#include "properties/convex_sets.hpp"
#include "properties/slate-supplement/proof.hpp"

namespace lemmacheck {
namespace {

template <ClaimScalar T>
CappedSimplex<T> capped_set(const Game<T>& game) {
  return {game.k(), game.given.cap.value_or(T(1))};
}

template <ClaimScalar T>
MultiplicativeWeights<CappedSimplex<T>> learner(const Game<T>& game) {
  return {capped_set(game), game.eta};
}

/// RE(u‖p(1)) for the best comparator u. It is a vertex, and all are equally far from uniform.
template <ClaimScalar T>
T distance_to_a_vertex(const Game<T>& game) {
  const T cap = capped_set(game).cap();
  Vector<T> vertex(game.k());
  for (Index i = 0; i < game.k(); ++i) vertex(i) = max(T(0), min(cap, T(1 - T(i) * cap)));
  const Vector<T> uniform = Vector<T>::Constant(game.k(), ratio<T>(1, game.k()));
  return max(relative_entropy(vertex, uniform), T(0));
}

/// The theorem leaves η free. This balances its two terms, as far as ηℓ ≥ -1 allows.
template <ClaimScalar T>
T balanced_rate(const Game<T>& game) {
  const auto [low, high] = loss_extent(game);
  const T largest = max(T(1), max(high, T(-low)));
  const T distance = distance_to_a_vertex(game);
  return (distance > 0 ? min(T(1), T(sqrt(distance / T(game.n())))) : T(1)) / largest;
}

enum class Reaction { none, punish_the_favourite, favour_the_comparator };

/// A row of the pattern or, for some actions, the edge ηℓ = -1. Which ones is decided from p(t)
/// as rounded; whatever the choice, the losses are exact and the theorem covers them.
template <ClaimScalar T>
Vector<T> react(Reaction reaction, Vector<T> l, const T& edge, const Vector<T>& p,
                const Vector<T>& u) {
  for (Index i = 0; i < l.size() && reaction != Reaction::none; ++i) {
    const T fair_share = reaction == Reaction::punish_the_favourite ? ratio<T>(1, l.size()) : u(i);
    if (to_double(p(i)) < to_double(fair_share)) l(i) = edge;
  }
  return l;
}

template <ClaimScalar T>
void claim_theorem(Trial<T>& given) {
  const ChosenSet<T> P = given_any_set(given, 4);
  const Vector<T> start = given("p", interior(simplex(P.size())));
  const T eta = given_rate(given);
  const Index rounds = given("T", integers(1, 250));
  const Index period = given("period", integers(1, 4));
  const Matrix<T> pattern = given("l", matrices(reals(T(-1 / eta), T(3 / eta)), period, P.size()));
  const auto reaction = static_cast<Reaction>(given("reaction", integers(0, 2)));
  MultiplicativeWeights mw(P, eta, start);
  T regret(0);
  T moments(0);
  for (Index t = 0; t < rounds; ++t) {
    const Vector<T>& p = mw.distribution();
    const Vector<T> l = react<T>(reaction, pattern.row(t % period).transpose(), -1 / eta, p, P.u);
    regret += inner(l, p) - inner(l, P.u);
    moments += second_moment(l, p);
    mw.update(l);
  }
  CLAIM(regret <= eta * moments + (relative_entropy(P.u, start) + mw.total_gap()) / eta);
  if (mw.projection().multipliers.size() > 0) CLAIM(mw.total_gap() <= largest_residual<T>());
  claim_small_residuals(given, mw.projection());
}

Size with_cap(Index n, Index k, Index slate, When when = When::always) {
  return {.n = n, .k = k, .when = when, .options = {.cap = Real::ratio(1, slate)}};
}

}  // namespace
}  // namespace lemmacheck

BOUND(
    "mw.theorem",
    .about =
        {.source = proof_step(120),
         .statement =
             R"(\sum_{t=1}^T \ell(t)\cdot(p(t) - u) \le \eta\sum_{t=1}^T \ell(t)^2\cdot p(t) + \frac{\mathrm{RE}(u\|p(1))}{\eta})",
         .title = "Theorem 1.1: the regret of MW(P)",
         .hypotheses = std::string(any_of_five_sets) +
                       R"($p(1) > 0$, $\eta > 0$ and every $\eta\ell_i(t) \ge -1$.)",
         .note =
             std::string(
                 R"(Certified on games of up to 250 rounds that repeat a few rows. With reaction 1 or 2, each action whose $p_i(t)$ is below $1/K$, or below $u_i$, gets the edge $\eta\ell_i = -1$ instead. )") +
             gap_is_carried + " The long runs use the capped simplex and a uniform start.",
         .rests_on = {"mw.telescope"},
         .theorem = true,
         .cases = 2000,
         .certified = 100},
    .algorithm = {.name = "mw",
                  .holds = Holds::along_every_path,
                  .options = {"eta", "cap"},
                  .tune =
                      []<class T>(Game<T>& game) {
                        game.eta = game.given.eta ? *game.given.eta : balanced_rate(game);
                      },
                  .learner = [](const auto& game) { return learner(game); }},
    .hypotheses =
        []<class T>(const Game<T>& game, Hypotheses<T>& require) {
          require.losses_within(-1 / game.eta, infinity<T>(), "every ηℓ is at least -1");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      return distance_to_a_vertex(game) / game.eta;
    },
    .variable_part =
        []<class T>(const Game<T>& game) {
          const auto term = [](auto& mw, LossRow<T> z) -> T {
            return mw.eta() * second_moment(copy_of(z), mw.distribution());
          };
          const auto most = [eta = game.eta](LossRow<T> z) -> T {
            return eta * inner(copy_of(z), copy_of(z));
          };
          return Tally(learner(game), term, most);
        },
    .exponent = 0.5,
    .parameters = []<class T>(Trial<T>& given,
                              Game<T>& game) { game.given.eta = given_rate(given); },
    .body = [](auto& given) { claim_theorem(given); }, .families = box_families(-1, 1),
    .sizes = {with_cap(1000, 8, 2), with_cap(100, 8, 2), with_cap(10'000, 8, 2),
              with_cap(100'000, 8, 2, When::thorough), with_cap(10'000, 4, 2, When::thorough),
              with_cap(10'000, 16, 2, When::thorough), with_cap(10'000, 64, 2, When::thorough)});
