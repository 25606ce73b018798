#include "bounds/slate_games.hpp"

static const lemmacheck::SlateGames ordered_slates{lemmacheck::SlateKind::ordered,
                                                   lemmacheck::Rivals::fixed_slates};

BOUND(
    "slate.ordered",
    .about = ordered_slates.about(80, "The regret on ordered slates",
                                  R"(\mathbb E\,R_T \le 4s\sqrt{KT\ln K})"),
    .algorithm = ordered_slates.algorithm(), .hypotheses = ordered_slates.tuned_hypotheses(),
    .formula =
        [](const auto& game) {
          const auto [s, K, T] = slate_sizes(game);
          return 4 * s * sqrt(K * T * log(K));
        },
    .trivial = trivial_slate_bound(), .exponent = 0.5, .short_games = ordered_slates.short_games(),
    .families = box_families(-1, 1), .sizes = ordered_slates.sizes());
