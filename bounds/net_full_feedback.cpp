// Hedge on a 1/n-net of a convex set, with full feedback. The set is the ℓ₁ ball: it lies in the
// Euclidean ball, as the lecture asks, and |a·z| ≤ 1 on it exactly when z is in [−1, 1]^k.
#include <lemmacheck/bound.hpp>
#include <lemmacheck/convex/net.hpp>
#include <lemmacheck/learn/hedge.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {
namespace {

template <ClaimScalar T>
Vector<T> nearest_in_ball(const Vector<T>& x) {
  std::vector<T> sizes;
  for (const T& entry : x) sizes.push_back(abs(entry));
  std::ranges::sort(sizes, std::greater());
  T threshold(0);
  T sum(0);
  for (Index j = 0; j < x.size(); ++j) {
    sum += sizes[j];
    threshold = max(threshold, T((sum - 1) / T(j + 1)));
  }
  return x.unaryExpr(
      [&](const T& entry) -> T { return entry - max(T(-threshold), min(entry, threshold)); });
}

/// Plays on the net, and is compared with the whole ball.
template <ClaimScalar T>
struct HedgeOnNet : LinearHedge<T> {
  using LinearHedge<T>::LinearHedge;

  T best_fixed_loss(LossRow<T> total) const {
    T least(0);
    for (const T& entry : total) least = min(least, T(-abs(entry)));
    return least;
  }
};

Algorithm hedge_on_net() {
  return {.name = "hedge-on-a-net",
          .holds = Holds::along_every_path,
          .learner =
              []<class T>(const Game<T>& game) {
                const Matrix<T> net =
                    convex_net<T>(game.k(), ratio<T>(1, game.n()), nearest_in_ball<T>);
                return HedgeOnNet<T>(net, sqrt(2 * log(T(net.rows())) / T(game.n())));
              },
          .offered = false};
}

const auto short_games = []<class T>(Trial<T>& given) {
  const Index k = given("k", integers(1, 2));
  const Index n = given("n", integers(1, k == 1 ? 16 : 5));
  return Game<T>{Losses<T>(given("z", matrices(reals(-1, 1), n, k)))};
};

constexpr const char* net_hypotheses =
    R"($\mathcal A$ is the $\ell_1$ ball and $z_t \in [-1, 1]^k$. Hedge plays on a Euclidean $1/n$-net of $N$ points, with $\eta = \sqrt{2 \ln N/n}$, against the best point of all $\mathcal A$.)";

}  // namespace
}  // namespace lemmacheck

FALSE_BOUND(
    "net.full-feedback",
    .about =
        {.source = lecture("Preliminaries", 3100),
         .statement = R"(R_n \le \sqrt{2n \ln n^k})",
         .title = "Full feedback on a net",
         .hypotheses = net_hypotheses,
         .note =
             R"(At $n = 1$ the bound is 0, and on $[-1, 1]$ one of $z = \pm 1$ costs every learner at least 1. The order $\sqrt{kn \ln n}$ is right.)",
         .rests_on = {"pre.hedge", "net.ball", "net.error"},
         .witness = "k=1, n=1, z=[[1]]"},
    .algorithm = hedge_on_net(),
    .formula = []<class T>(const Game<T>& game) -> T {
      return sqrt(2 * T(game.n() * game.k()) * log(T(game.n())));
    },
    .short_games = short_games, .families = box_families(-1, 1));

BOUND(
    "net.full-feedback.repaired",
    .about = {.source = lecture("Preliminaries", 3101),
              .statement = R"(R_n \le \sqrt{2nk \ln(2n + 1)} + \max_t \|z_t\|_2)",
              .title = "Full feedback on a net, with the net's size and error",
              .hypotheses = net_hypotheses,
              .rests_on = {"pre.hedge", "net.ball"}},
    .algorithm = hedge_on_net(),
    .hypotheses =
        [](const auto& game, auto& require) {
          require.losses_within(-1, 1);
          require.that(game.k() <= 4,
                       "k ≤ 4, where the net that is built has at most (2n + 1)^k points");
        },
    .formula = []<class T>(const Game<T>& game) -> T {
      T longest(0);
      game.losses.for_each_row([&](Index, LossRow<T> z) {
        T squares(0);
        for (const T& entry : z) squares += square(entry);
        longest = max(longest, squares);
      });
      return sqrt(2 * T(game.n() * game.k()) * log(T(2 * game.n() + 1))) + sqrt(longest);
    },
    .trivial = []<class T>(const Game<T>& game) { return T(2 * game.n()); }, .exponent = 0.5,
    .short_games = short_games, .families = box_families(-1, 1),
    .sizes = {{100, 1},
              {300, 1},
              {1000, 1},
              {100, 2},
              {3000, 1, When::thorough},
              {10'000, 1, When::thorough},
              {300, 2, When::thorough}});
