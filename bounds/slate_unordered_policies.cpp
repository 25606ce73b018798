#include "bounds/slate_games.hpp"

static const lemmacheck::SlateGames unordered_policies_slates{lemmacheck::SlateKind::unordered,
                                                              lemmacheck::Rivals::policies};

BOUND(
    "slate.unordered-policies",
    .about = unordered_policies_slates.about(90,
                                             "The regret on unordered slates, against N policies",
                                             R"(\mathbb E\,R_T \le 4\sqrt{sKT\ln N})"),
    .algorithm = unordered_policies_slates.algorithm(),
    .hypotheses = unordered_policies_slates.tuned_hypotheses(),
    .formula =
        [](const auto& game) {
          const auto [s, K, T] = slate_sizes(game);
          return 4 * sqrt(s * K * T * log(count_policies(game)));
        },
    .trivial = trivial_slate_bound(), .exponent = 0.5,
    .short_games = unordered_policies_slates.short_games(), .families = box_families(-1, 1),
    .sizes = unordered_policies_slates.sizes());
