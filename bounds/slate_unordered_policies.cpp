#include "bounds/slate_games.hpp"

static const lemmacheck::SlateGames games{lemmacheck::SlateKind::unordered,
                                          lemmacheck::Rivals::policies};

BOUND(
    "slate.unordered-policies",
    .about = games.about(90, "The regret on unordered slates, against N policies",
                         R"(\mathbb E\,R_T \le 4\sqrt{sKT\ln N})"),
    .algorithm = games.algorithm(), .hypotheses = games.tuned_hypotheses(),
    .formula =
        [](const auto& game) {
          const auto [s, K, T] = slate_sizes(game);
          return 4 * sqrt(s * K * T * log(count_policies(game)));
        },
    .trivial = trivial_slate_bound(), .exponent = 0.5, .short_games = games.short_games(),
    .families = box_families(-1, 1), .sizes = games.sizes());
