#include "bounds/slate_games.hpp"

#include "properties/slate-bandits/slates.hpp"

namespace lemmacheck {
namespace {

template <ClaimScalar T>
SlateSet<T> slate_set(SlateKind kind, const Game<T>& game) {
  if (!game.given.slate) throw InputError("this learner needs --slate, the size of a slate");
  const Index s = *game.given.slate;
  if (kind == SlateKind::unordered || s < 1) return {kind, s, game.k()};
  if (game.k() % s != 0) {
    throw InputError(
        fmt::format("a row has {} losses, which do not divide among {} positions", game.k(), s));
  }
  return {kind, s, game.k() / s};
}

template <ClaimScalar T>
T entropy(const SlateSet<T>& P, const Options<T>& options) {
  return options.policies ? Policies<T>(P, *options.policies).L() : P.L();
}

template <ClaimScalar T>
void tune(SlateKind kind, Game<T>& game) {
  const SlateSet<T> P = slate_set(kind, game);
  const T L = entropy(P, game.given);
  const SlateRates<T> tuned = tuned_slate_rates(P.D(), L, game.n(), game.given.gamma);
  game.eta = game.given.eta.value_or(tuned.eta);
  game.gamma = tuned.gamma;
  game.constants = {{"s", T(P.s())}, {"K", T(P.K())}, {"D", P.D()}, {"L", L}};
}

template <ClaimScalar T>
AnyLearner<T> start(SlateKind kind, const Game<T>& game) {
  const SlateSet<T> P = slate_set(kind, game);
  const SlateRates<T> rates{game.eta, game.gamma};
  if (!game.given.policies) return SlateLearner<T>(P, rates);
  return SlatePolicyLearner<T>(Policies<T>(P, *game.given.policies), rates);
}

/// One fixed slate for each action that a slate can begin with.
Matrix<Real> consecutive_slates(const SlateSet<Real>& P) {
  Matrix<Real> proposals(P.K(), P.size());
  for (Index r = 0; r < P.K(); ++r) {
    for (Index i = 0; i < P.s(); ++i)
      proposals(r, P.coordinate(i, (r + i) % P.K())) = Real::ratio(1, P.s());
  }
  return proposals;
}

}  // namespace

About SlateGames::about(int position, std::string title, std::string statement) const {
  const bool ordered = kind == SlateKind::ordered;
  const char* L = rivals == Rivals::policies ? R"(\ln N)" : ordered ? R"(\ln K)" : R"(\ln(K/s))";
  return {
      .source = slate_step(position),
      .statement = std::move(statement),
      .title = std::move(title),
      .hypotheses = fmt::format(
          R"(Losses in $[-1, 1]$, fixed in advance. $D = {}$, $L = {}$, $T > DL$, $\gamma = \sqrt{{DL/T}}$ and $\eta = \sqrt{{(1 - \gamma)L/(DT)}}$.)",
          ordered ? "K" : "K/s", L),
      .note =
          "Derived from Theorem 1.1 of the supplement; it is not printed there. It is below the "
          "trivial $2sT$ only when $T > 4DL$.",
      .rests_on = {"mw.theorem", "slate.unbiased", "slate.step-size", "slate.second-moment",
                   "slate.start"},
      .theorem = true,
      .cases = 400,
      .certified = 24};
}

Algorithm SlateGames::algorithm() const {
  return {.name = kind == SlateKind::ordered ? "slate-ordered" : "slate-unordered",
          .options = {"eta", "gamma", "slate", "policies"},
          .tune = [kind = kind](auto& game) { tune(kind, game); },
          .learner = [kind = kind](const auto& game) { return start(kind, game); }};
}

Generic<signature::Require> SlateGames::tuned_hypotheses() const {
  return [rivals = rivals]<class T>(const Game<T>& game, Hypotheses<T>& require) {
    require.that(game.given.policies || rivals != Rivals::policies, "there are policies");
    require.that(!game.given.policies || rivals != Rivals::fixed_slates, "there are no policies");
    require.losses_within(T(-1), T(1));
    require.tuned();
    const T DL = game.constants.at("D") * game.constants.at("L");
    if (T(game.n()) > DL) return;
    require.fail({"T > DL", fmt::format("T = {} and DL = {:.6g}", game.n(), to_double(DL))});
  };
}

ShortGames SlateGames::short_games() const {
  return [*this]<class T>(Trial<T>& given) {
    const bool ordered = kind == SlateKind::ordered;
    const Index K = given("K", integers(2, ordered ? 3 : 4));
    // Single actions out of four would need six rounds for T > DL.
    const SlateSet<T> P(kind, given("s", integers(K / 2, K)), K);
    Options<T> options{.slate = P.s()};
    if (rivals == Rivals::policies ||
        (rivals == Rivals::either && given("policies", integers(0, 1)) == 1)) {
      options.policies = given_proposals(given, P, 3);
    }
    const Index most_slates = ordered && P.s() > 1 && K > 2 ? 5 : K;
    const auto shortest = static_cast<Index>(to_double(T(P.D() * entropy(P, options)))) + 1;
    const Index rounds = given("T", integers(rivals == Rivals::either ? 1 : shortest,
                                             max(shortest, longest_short_game(most_slates, 50))));
    return Game<T>{Losses<T>(given("l", matrices(reals(-1, 1), rounds, P.size()))), options};
  };
}

std::vector<Size> SlateGames::sizes() const {
  const auto size = [this](Index n, Index K, When when, Index runs) {
    const SlateSet<Real> P(kind, 2, K);
    Size result{.n = n, .k = K, .when = when, .runs = runs, .options = {.slate = P.s()}};
    if (kind == SlateKind::ordered) result.width = P.size();
    if (rivals == Rivals::policies) result.options.policies = consecutive_slates(P);
    return result;
  };
  return {size(200, 4, When::always, 250),   size(1000, 4, When::always, 30),
          size(5000, 4, When::thorough, 30), size(25'000, 4, When::thorough, 8),
          size(1000, 3, When::thorough, 60), size(1000, 8, When::thorough, 60)};
}

Generic<signature::Formula> trivial_slate_bound() {
  return []<class T>(const Game<T>& game) -> T {
    const auto [low, high] = loss_extent(game);
    return game.constants.at("s") * T(game.n()) * (max(high, T(1)) - min(low, T(-1)));
  };
}

}  // namespace lemmacheck
