#pragma once

// All that a bound's file includes, besides its learner.
//
//   BOUND("hedge.regret",
//         .about = {.source = "My paper", .statement = R"(R_n \le \sqrt{2n \ln k})"},
//         .algorithm = {.name = "my-hedge",
//                       .holds = Holds::along_every_path,
//                       .tune = []<class T>(Game<T>& game) {
//                         game.eta = sqrt(2 * log(T(game.k())) / game.n());
//                       },
//                       .learner = []<class T>(const Game<T>& game) {
//                         return Hedge<T>(game.k(), game.eta);
//                       }},
//         .hypotheses = [](const auto&, auto& require) { require.losses_within(-1, 1); },
//         .formula = []<class T>(const Game<T>& game) -> T {
//           return sqrt(2 * game.n() * log(T(game.k())));
//         },
//         .short_games = short_expert_games(-1, 1),
//         .families = box_families(-1, 1),
//         .sizes = {{100, 2}, {10'000, 10}, {1'000'000, 10, When::thorough}});
//
// The arguments after the id are the fields of `Bound` from `about` on, in their order. That one
// declaration gives a claim, a name for `lemmacheck regret` and a target for
// `lemmacheck adversary`.

#include <lemmacheck/bound/box_games.hpp>
#include <lemmacheck/bound/declaration.hpp>
#include <lemmacheck/bound/linear_games.hpp>
#include <lemmacheck/claim.hpp>

#define LEMMACHECK_DETAIL_BOUND(declared, bound_kind, bound_id, ...)                               \
  using namespace ::lemmacheck;                                                                    \
  static const ::lemmacheck::Bound& declared() {                                                   \
    static const ::lemmacheck::Bound bound{.id = bound_id,                                         \
                                           .kind = ::lemmacheck::Kind::bound_kind,                 \
                                           .file = __FILE__,                                       \
                                           .line = __LINE__,                                       \
                                           __VA_ARGS__};                                           \
    return bound;                                                                                  \
  }                                                                                                \
  static const ::lemmacheck::BoundRegistration LEMMACHECK_DETAIL_JOIN(declared, _bound)(declared); \
  static const ::lemmacheck::Registration LEMMACHECK_DETAIL_JOIN(                                  \
      declared, _claim)([] { return ::lemmacheck::to_claim(declared()); })

/// A regret bound that should hold. It ends in a semicolon.
#define BOUND(id, ...) LEMMACHECK_DETAIL_BOUND(LEMMACHECK_DETAIL_UNIQUE, bound, id, __VA_ARGS__)

/// A regret bound known to be false. It passes if `.about.witness` is certified to break it or,
/// without short games, if one of its long instances contradicts it.
#define FALSE_BOUND(id, ...) \
  LEMMACHECK_DETAIL_BOUND(LEMMACHECK_DETAIL_UNIQUE, erratum, id, __VA_ARGS__)

/// An instance for a bound's checks to replay, as `lemmacheck adversary --store` writes it.
#define FOUND(bound_id, family, n, k, ...)                                  \
  static const ::lemmacheck::InstanceRegistration LEMMACHECK_DETAIL_UNIQUE( \
      {bound_id, family, n, k, {__VA_ARGS__}})
