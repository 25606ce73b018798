#include <lemmacheck/convex/floored_simplex.hpp>
#include <lemmacheck/learn/slate_learners.hpp>

#include "exact_values.hpp"

namespace lemmacheck::fixtures {
namespace {

static_assert(Learner<MultiplicativeWeights<CappedSimplex<Real>>>);
static_assert(Learner<SlateLearner<double>> && Learner<SlatePolicyLearner<Real>>);

const auto doubles = numbers<double>;

/// A user's set: the distributions on three points whose first two entries are equal.
struct TiedPair {
  using Number = Real;
  static Index size() { return 3; }
  static Projection<Real> project_log(Vector<Real> log_weights) {
    log_weights(0) = log_weights(1) = (log_weights(0) + log_weights(1)) / 2;
    return {.point = distribution_of(log_weights)};
  }
};

TEST(MultiplicativeWeights, RunsOverAUsersSet) {
  MultiplicativeWeights mw(TiedPair(), log(Real(2)));
  mw.update(numbers("2 0 0"));
  mw.update(numbers("0 0 -1"));
  EXPECT_TRUE(near(mw.distribution(), numbers("1/6 1/6 2/3"), number("1e-45")));
}

TEST(MultiplicativeWeights, RefusesAProjectionThatDidNotConverge) {
  struct Stalled : TiedPair {
    static Projection<Real> project_log(const Vector<Real>& log_weights) {
      return {.point = distribution_of(log_weights), .converged = false};
    }
  };
  EXPECT_THROW(MultiplicativeWeights(Stalled(), Real(1)), Undecided);
}

template <ConvexSet Set>
void expect_narrow_after_a_long_game(const Set& P) {
  MultiplicativeWeights mw(P, 1 / sqrt(Real(2)));
  for (Index t = 0; t < 400; ++t) {
    Vector<Real> losses(P.size());
    for (Index i = 0; i < P.size(); ++i)
      losses(i) = Real::ratio((t / 7 * 5 + i * i * t) % 7 - 3, 3);
    mw.update(losses);
  }
  for (const Real& p : mw.distribution()) EXPECT_LT(p.width(), number("1e-44"));
  EXPECT_LT(mw.total_gap(), number("1e-38"));
}

TEST(MultiplicativeWeights, StaysNarrowOverHundredsOfRounds) {
  expect_narrow_after_a_long_game(CappedSimplex(6, number("1/4")));
  expect_narrow_after_a_long_game(FlooredSimplex(6, number("1/10")));
  expect_narrow_after_a_long_game(Subpermutations<Real>(2, 3));
}

TEST(MultiplicativeWeights, RecoversFromWeightsThatUnderflow) {
  MultiplicativeWeights mw(CappedSimplex(3, 0.5), 1e4);
  mw.update(doubles("0 1 2"));
  EXPECT_TRUE(near(mw.distribution(), doubles("1/2 1/2 0"), 1e-12));
  mw.update(doubles("1 1 0"));
  EXPECT_TRUE(near(mw.distribution(), doubles("1/3 1/3 1/3"), 1e-11));
}

TEST(SlateRound, PutsTheExplorationMassWhereItBelongs) {
  const SlateRound round(SlateSet<Real>(SlateKind::unordered, 1, 3), numbers("2/4 1/4 1/4"),
                         number("0.3"));
  EXPECT_TRUE(exactly(round.marginals(), "0.45 0.275 0.275"));
}

TEST(SlateRound, DividesByTheMixedProbability) {
  const SlateRound round(SlateSet<Real>(SlateKind::unordered, 1, 2), numbers("9/10 1/10"),
                         number("0.2"));
  EXPECT_TRUE(
      exactly(round.estimate(round.slates().sample(0.99), entries_of(numbers("1 1"))), "0 50/9"));
}

TEST(SlateRound, PlaysAnEnclosureThatMissesTheSetByAResidual) {
  const SlateSet<Real> P(SlateKind::ordered, 2, 2);
  Vector<Real> p = numbers("1/4 1/4 1/4 1/4");
  const Real residual = exp(Real(-100));
  p(0) += residual;
  p(1) -= residual;
  EXPECT_TRUE(
      near(SlateRound(P, p, Real(0)).marginals(), numbers("1/2 1/2 1/2 1/2"), number("1e-40")));
  p(0) += number("1/8");
  p(1) -= number("1/8");
  EXPECT_REFUSED(SlateRound(P, p, Real(0)), "column 1 sums to 1.25");
}

TEST(SlateLearner, StaysFiniteAtAnExtremeRate) {
  for (const SlateKind kind : {SlateKind::unordered, SlateKind::ordered}) {
    const SlateSet<double> P(kind, 3, 7);
    SlateLearner<double> learner(P, {.eta = 1e4, .gamma = 1e-3});
    for (int t = 0; t < 2000; ++t) {
      Vector<double> z(P.size());
      for (Index i = 0; i < z.size(); ++i) z(i) = std::sin(static_cast<double>(t * t + i));
      learner.update(learner.sample(std::fmod(t * 0.618, 1)), entries_of(z));
      ASSERT_EQ(P.objection_to(learner.distribution()), std::nullopt);
    }
  }
}

TEST(SlateLearner, HasNoRegretWhenThereIsNothingToLearn) {
  const SlateSet<Real> all(SlateKind::unordered, 3, 3);
  const Vector<Real> z = numbers("1 -1/2 1/4");
  SlateLearner<Real> learner(all, 5);
  learner.update(0, entries_of(z));
  ASSERT_EQ(learner.outcomes(), 1);
  EXPECT_EQ(learner.probability(0) * learner.loss(0, entries_of(z)), number("3/4"));

  const SlateSet<Real> P(SlateKind::unordered, 2, 3);
  SlatePolicyLearner<Real> follower({P, table(1, "1/2 1/6 1/3")}, 5);
  follower.update(0, entries_of(z));
  EXPECT_TRUE(exactly(follower.round().marginals(), "1 1/3 2/3"));
}

TEST(SlatePolicyLearner, FollowsPoliciesThatChange) {
  const SlateSet<Real> P(SlateKind::unordered, 1, 2);
  const Policies<Real> policies(P, 2,
                                [](Index t) { return table(2, t == 0 ? "1 0 0 1" : "0 1 1 0"); });
  SlatePolicyLearner<Real> learner(policies, {.eta = log(Real(2)), .gamma = 0});
  const Vector<Real> z = numbers("1 0");
  learner.update(learner.sample(0), entries_of(z));
  EXPECT_TRUE(near(learner.distribution(), numbers("4/5 1/5"), number("1e-45")));
  EXPECT_TRUE(exactly(policies.losses(1, entries_of(z)), "0 1"));
  EXPECT_EQ(learner.best_fixed_loss(entries_of(numbers("2 0 1 1"))), 1);
  EXPECT_REFUSED(learner.best_fixed_loss(entries_of(z)), "must end in the policies' losses");
  learner.update(0, entries_of(z));
  EXPECT_REFUSED(learner.update(0, entries_of(z)), "ended with round 2");
}

TEST(SlateInput, IsRefusedWithItsCause) {
  const CappedSimplex capped(3, 0.5);
  EXPECT_REFUSED(MultiplicativeWeights(capped, 0.0), "η must be a positive number");
  EXPECT_REFUSED(MultiplicativeWeights(capped, 1.0, doubles("0.1 0.7 0.2")), "entry 2 is 0.7");
  EXPECT_REFUSED(MultiplicativeWeights(capped, 1.0).update(doubles("0 0 inf")), "entry 3 is inf");
  EXPECT_REFUSED(SlateSet<double>(SlateKind::ordered, 4, 3), "s = 4");
  const SlateSet<double> P(SlateKind::ordered, 2, 2);
  EXPECT_REFUSED(SlateLearner<double>(P, {.eta = 1, .gamma = 2}), "γ must be from 0 to 1");
  EXPECT_REFUSED(SlateLearner<double>(P, 9).loss(0, entries_of(doubles("1 1"))),
                 "2 entries, not 4");
  EXPECT_REFUSED(Policies<double>(P, table<double>(2, "0.5 0 0 0.5  0.5 0 0.5 0")),
                 "policy in row 2");
  EXPECT_REFUSED(Policies<double>(P, table<double>(1, "1 0 0 1")), "divide them by the size");
}

}  // namespace
}  // namespace lemmacheck::fixtures
