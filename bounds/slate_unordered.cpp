#include "bounds/slate_games.hpp"

static const lemmacheck::SlateGames unordered_slates{lemmacheck::SlateKind::unordered,
                                                     lemmacheck::Rivals::fixed_slates};

BOUND(
    "slate.unordered",
    .about = unordered_slates.about(70, "The regret on unordered slates",
                                    R"(\mathbb E\,R_T \le 4\sqrt{sKT\ln(K/s)})"),
    .algorithm = unordered_slates.algorithm(), .hypotheses = unordered_slates.tuned_hypotheses(),
    .formula =
        [](const auto& game) {
          const auto [s, K, T] = slate_sizes(game);
          return 4 * sqrt(s * K * T * log(K / s));
        },
    .trivial = trivial_slate_bound(), .exponent = 0.5,
    .short_games = unordered_slates.short_games(), .families = box_families(-1, 1),
    .sizes = unordered_slates.sizes());
