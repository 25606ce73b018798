// The inequality behind the four slate bounds, at any η and γ.
#include "bounds/slate_games.hpp"

namespace lemmacheck {
namespace {

const SlateGames unordered{SlateKind::unordered, Rivals::either};
const SlateGames ordered{SlateKind::ordered, Rivals::either};

About about(const SlateGames& games, int position, std::string title) {
  About result = games.about(
      position, std::move(title),
      R"(\mathbb E\,R_T \le s\Bigl(2\gamma T + \eta DT + \frac{(1 - \gamma)L}{\eta}\Bigr))");
  result.hypotheses =
      R"(Losses in $[-1, 1]$, fixed in advance, and $0 < \eta \le \gamma/D$. $D$ and $L$ are those of the tuned bounds, with or without policies.)";
  result.note =
      R"(Derived from Theorem 1.1 of the supplement. At the tuned rates it is $2s\sqrt{DLT}\,(1 + \sqrt{1 - \gamma})$.)";
  result.theorem = false;
  return result;
}

Generic<signature::Require> hypotheses(const SlateGames& games) {
  return [tuned = games.tuned_hypotheses()]<class T>(const Game<T>& game, Hypotheses<T>& require) {
    if (!game.given.eta && !game.given.gamma) return tuned.in<T>()(game, require);
    require.losses_within(T(-1), T(1));
    require.at_most(game.eta, game.gamma / game.constants.at("D"), "η ≤ γ/D");
  };
}

const auto formula = [](const auto& game) {
  const auto [s, K, T] = slate_sizes(game);
  const auto& D = game.constants.at("D");
  const auto& L = game.constants.at("L");
  return s * (2 * game.gamma * T + game.eta * D * T + (1 - game.gamma) * L / game.eta);
};

const auto parameters = []<class T>(Trial<T>& given, Game<T>& game) {
  const T gamma = given("gamma", reals(ratio<T>(1, 1000), 1));
  const T largest = gamma * ratio<T>(*game.given.slate, game.k());
  game.given.gamma = gamma;
  game.given.eta = given("eta", reals(T(largest / 1000), largest));
};

}  // namespace
}  // namespace lemmacheck

BOUND("slate.unordered.untuned", .about = about(unordered, 71, "Unordered slates, at any rates"),
      .algorithm = unordered.algorithm(), .hypotheses = hypotheses(unordered), .formula = formula,
      .trivial = trivial_slate_bound(), .exponent = 0.5, .quoted = Quoted::if_no_other,
      .short_games = unordered.short_games(), .parameters = parameters,
      .families = box_families(-1, 1), .sizes = {unordered.sizes().front()});

BOUND("slate.ordered.untuned", .about = about(ordered, 81, "Ordered slates, at any rates"),
      .algorithm = ordered.algorithm(), .hypotheses = hypotheses(ordered), .formula = formula,
      .trivial = trivial_slate_bound(), .exponent = 0.5, .quoted = Quoted::if_no_other,
      .short_games = ordered.short_games(), .parameters = parameters,
      .families = box_families(-1, 1), .sizes = {ordered.sizes().front()});
