// Draws and their means, summed over all outcomes.
#include <gmock/gmock.h>

#include <lemmacheck/game/tree.hpp>
#include <lemmacheck/language/detail/law.hpp>
#include <lemmacheck/learn/coordinate_hedge.hpp>
#include <lemmacheck/learn/exp3.hpp>
#include <lemmacheck/learn/least_squares_hedge.hpp>

#include "exact_values.hpp"
#include "text/expect_true.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::HasSubstr;

TEST(Chance, FiniteLawsHaveTheirMoments) {
  expect_true("draw A ~ [1/2, 1/4, 1/4]",
              {"E[A] == 7/4", "P[A == 1] == 1/2", "Var[A] == 11/16", "E[A given A > 1] == 5/2",
               "P[A == 3 given A > 1] == 1/2", "E[onehot(A, 3)] == [1/2, 1/4, 1/4]",
               "E[(A - E[A])^2] == 11/16"});
  expect_true("draw X ~ bernoulli(1/4)", {"E[X] == 1/4", "Var[X] == 3/16"});
  expect_true("draw X ~ binomial(4, 1/2)", {"E[X] == 2", "Var[X] == 1", "P[X >= 4] == 1/16"});
  expect_true("draw X ~ uniform({-1, 1})^4", {"E[sum(X)^2] == 4", "E[outer(X, X)] == eye(4)",
                                              "P[exists t in 1..4: cumsum(X)[t] >= 2] == 3/8"});
  expect_true("draw X ~ uniform(3..6)\ndraw Y ~ uniform(1..X)", {"E[X] == 9/2", "E[Y] == 11/4"});
}

TEST(Chance, AnOutcomeThatCannotHappenNeedsNoValue) {
  expect_true("let p = [1/2, 0, 1/2]\ndraw A ~ p", {"E[1 / p[A]] == 2"});
  EXPECT_EQ(outcome("draw X ~ bernoulli(1/2)\nclaim E[1 / X] >= 0"), Outcome::undefined);
  EXPECT_EQ(outcome("draw X ~ bernoulli(1/2)\nclaim E[X given X > 1] >= 0"), Outcome::undefined);
  for (const char* law : {"[1/2, 1/3]", "[3/2, -1/2]", "bernoulli(2)", "binomial(3/2, 1/2)"})
    EXPECT_EQ(outcome(fmt::format("draw X ~ {}\nclaim E[X] < 9", law)), Outcome::undefined) << law;
}

TEST(Chance, AnOutcomeCountsHoweverSmallItsProbability) {
  const std::string rare = "let q = exp(-2000)\ndraw X ~ bernoulli(q)\n";
  EXPECT_EQ(outcome(rare + "claim E[X / q] < 1/2"), Outcome::violated);
  EXPECT_EQ(outcome(rare + "claim X == 0"), Outcome::violated);
  EXPECT_EQ(outcome("draw X ~ bernoulli(0)\nclaim X == 0"), Outcome::holds);
  EXPECT_EQ(outcome("draw X ~ bernoulli(0)\nclaim X == 0", "X=1"), Outcome::outside);
}

TEST(Chance, InALoopAMeanIsOverOneRoundGivenThePast) {
  const std::string walk =
      "let S[0] = 0\neach t in 1..3:\n  draw X[t] ~ bernoulli(1/2)\n  let S[t] = S[t - 1] + X[t]\n";
  EXPECT_EQ(outcome(walk + "  claim E[S[t]] == S[t - 1] + 1/2"), Outcome::holds);
  EXPECT_EQ(outcome(walk + "  claim E[S[t]] == t / 2"), Outcome::violated);
  EXPECT_EQ(outcome(walk + "claim E[S[3]] == 3/2"), Outcome::holds);
  EXPECT_EQ(outcome(walk + "  let m[t] = E[S[t]]\nclaim Var[m[3]] == 1/2"), Outcome::holds);
}

TEST(Chance, AClaimAboutOneRoundCostsOneHistory) {
  const std::string text = sample("chance/exp3");
  const std::string at = "K=2, T=300, l=[[1/100, 1] x 300], A=[1 x 299, 2]";
  EXPECT_LE(detail::judge(parse_claims(text, "a.claim").at(0), parse_inputs(at)).outcome,
            Outcome::tie);
}

TEST(Chance, PathsThatMeetAreMerged) {
  const std::string coins = "draw X ~ bernoulli(1/2)^400\n";
  EXPECT_EQ(outcome(coins + "claim P[sum(X) == 200] == binom(400, 200) / 2^400"), Outcome::holds);
  EXPECT_EQ(outcome(coins + "claim P[sum(X) > 200] >= 1/2"), Outcome::violated);
}

TEST(Chance, AnOutcomeThatWasNotVisitedPreventsAProof) {
  const auto proves = [](int n, int offset) {
    return exhaust(parse(fmt::format("draw A, B ~ binomial({0}, 1/2)\ndraw C ~ bernoulli(A / "
                                     "{0})\ndraw D ~ bernoulli(B / {0})\n"
                                     "claim P[(C + D) / (A + B + {1}) > 1/50] <= 9/10",
                                     n, offset)))
        .proves;
  };
  EXPECT_TRUE(proves(30, 1));
  EXPECT_FALSE(proves(30, 0));
  EXPECT_FALSE(proves(80, 0));
}

TEST(Chance, AMeanInsideAnotherTestsItsLaw) {
  const auto with = [](std::string_view law) {
    return outcome(
        fmt::format("draw Y ~ bernoulli(1/2)\neach t in 1..1:\n  draw X ~ {}\n  let m[t] = "
                    "E[X]\nclaim E[m[1]] == 3/2",
                    law));
  };
  EXPECT_EQ(with("[1 - Y, Y]"), Outcome::holds);
  EXPECT_EQ(with("[1/2, Y]"), Outcome::undefined);
}

TEST(Chance, ADrawMayPickAnEntryOrAnEarlierTerm) {
  EXPECT_EQ(outcome("let L[0] = 0\neach t in 1..3:\n  draw A ~ uniform(0..t - 1)\n  let L[t] = "
                    "L[A] + 1\n  claim E[L[t]] <= t"),
            Outcome::holds);
  EXPECT_THAT(judged("let v = [1, 2]\ndraw A ~ uniform(1..3)\nclaim E[v[A]] <= 9").message,
              HasSubstr("index is out of range"));
}

TEST(Chance, UcbIsSummedOverHundredsOfRounds) {
  const Claim ucb = parse_claims(sample("chance/ucb1"), "a.claim").at(1);
  const auto judgement = detail::judge(ucb, parse_inputs("T=200, m=1/10, Δ=4/5"));
  EXPECT_EQ(judgement.outcome, Outcome::holds) << judgement.message;
}

TEST(Chance, ArgmaxTakesTheFirstOfTwoArmsWithTheSameHistory) {
  EXPECT_EQ(
      outcome(
          "draw X ~ bernoulli(1/2)^2\nclaim P[argmax(X + sqrt(2 * log(3) / [1, 1])) == 1] == 3/4"),
      Outcome::holds);
}

TEST(Chance, AContinuousLawIsNeverSummed) {
  const auto judgement = judged("draw X ~ uniform([0, 1])\nclaim E[X] >= 2");
  EXPECT_GT(judgement.outcome, Outcome::violated);
  EXPECT_TRUE(judgement.too_many_outcomes);
}

TEST(Chance, AFileMayDefineItsWords) {
  expect_true("let E = [1, 2]\nlet P(x) = 2 * x\nlet draw = 3\nlet given = 4",
              {"E[2] + P(draw) + given == 12"});
}

TEST(Chance, WhatHasNoClearMeaningIsRefused) {
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"draw X ~ bernoulli(1/2)\nfor y in [0, X]\nclaim y <= 1", "cannot depend on a draw"},
           {"draw X ~ bernouli(1/2)\nclaim X <= 1", "did you mean 'bernoulli'?"},
           {"draw X ~ uniform(R)\nclaim X <= 1", "finite"},
           {"draw X ~ normal(0)\nclaim X <= 1", "normal(mean, variance)"},
           {"draw X ~ bernoulli(1/2)\nassume X > 0\nclaim E[X] == 1", "given this event"}}) {
    EXPECT_THAT(refusal(text), testing::AllOf(HasSubstr("test.claim:"), HasSubstr(cause)));
  }
}

TEST(Chance, EveryLawIsInTheManual) {
  const std::string manual = text_of(TEST_DATA "/../../../docs/chance.md");
  for (const detail::language::Law& law : detail::language::all_laws()) {
    if (law.takes == detail::language::Law::Takes::numbers) {
      EXPECT_THAT(manual, HasSubstr(fmt::format("{}(", law.name)));
    }
  }
}

TEST(Chance, PrintedStepsReadBackTheSame) {
  for (const auto& [name, text] : samples("chance")) {
    for (const Claim& claim : parse_claims(text, name))
      EXPECT_EQ(parse_claims(claim.basis, name).at(0).basis, claim.basis);
  }
}

TEST(Chance, LongInputsHaveAShortFormThatReadsBack) {
  for (const char* text :
       {"l=[[0, 1] x 1000]", "l=[[0, 1] x 300, ([1, 0], [1/2, 1]) x 100]", "x=[1/3 x 500, 2]"})
    EXPECT_EQ(format_inputs(parse_inputs(text)), text);
  EXPECT_EQ(parse_inputs("l=[[0, 1] x 3, ([1, 0], [2, 2]) x 2]")[0].entries,
            fixtures::table(7, "0 1  0 1  0 1  1 0  2 2  1 0  2 2"));
  EXPECT_THROW(parse_inputs("x=[0 x 99999999999]"), InputError);
}

class TwoImplementations : public testing::Test {
 protected:
  static void expect_agreement(const std::string& file, const std::string& at, const Real& in_cpp) {
    const auto judgement = judged(sample("learners/" + file), at);
    ASSERT_TRUE(judgement.comparison) << judgement.message;
    EXPECT_GT(in_cpp, Real::ratio(1, 10));
    EXPECT_TRUE(
        fixtures::near(judgement.comparison->left, in_cpp, Real(in_cpp * Real::parse("1e-30"))));
  }

  const Real eta_ = Real::ratio(7, 10);
  const Matrix<Real> actions_ = fixtures::table(4, "1/2 0  0 1/2  1/3 2/3  -1/4 1");
  const Losses<Real> losses_{fixtures::table(5, "1/2 1  0 3/4  1 1/5  1/7 1  1/2 1")};
  const std::string game_ =
      "k=2, N=4, n=5, η=7/10, A=[[1/2, 0], [0, 1/2], [1/3, 2/3], [-1/4, 1]], "
      "z=[[1/2, 1], [0, 3/4], [1, 1/5], [1/7, 1], [1/2, 1]]";
};

TEST_F(TwoImplementations, OfExp3AgreeTo30Digits) {
  expect_agreement("exp3", "K=2, T=5, η=7/10, l=[[1/2, 1], [0, 3/4], [1, 1/5], [1/7, 1], [1/2, 1]]",
                   expected_regret(Exp3<Real>(2, eta_), losses_));
}

TEST_F(TwoImplementations, OfCoordinateExplorationAgreeTo30Digits) {
  const CoordinateGeometricHedge<Real> learner(actions_, Real::ratio(1, 2), eta_,
                                               Real::ratio(2, 5));
  expect_agreement("coordinate", game_ + ", δ=1/2, γ=2/5", expected_regret(learner, losses_));
}

TEST_F(TwoImplementations, OfLeastSquaresAgreeTo30Digits) {
  expect_agreement("least-squares", game_,
                   expected_regret(LeastSquaresGeometricHedge<Real>(actions_, eta_), losses_));
}

}  // namespace
}  // namespace lemmacheck::test
