#include "bounds/slate_games.hpp"

static const lemmacheck::SlateGames ordered_policies_slates{lemmacheck::SlateKind::ordered,
                                                            lemmacheck::Rivals::policies};

BOUND(
    "slate.ordered-policies",
    .about = ordered_policies_slates.about(100, "The regret on ordered slates, against N policies",
                                           R"(\mathbb E\,R_T \le 4s\sqrt{KT\ln N})"),
    .algorithm = ordered_policies_slates.algorithm(),
    .hypotheses = ordered_policies_slates.tuned_hypotheses(),
    .formula =
        [](const auto& game) {
          const auto [s, K, T] = slate_sizes(game);
          return 4 * s * sqrt(K * T * log(count_policies(game)));
        },
    .trivial = trivial_slate_bound(), .exponent = 0.5,
    .short_games = ordered_policies_slates.short_games(), .families = box_families(-1, 1),
    .sizes = ordered_policies_slates.sizes());
