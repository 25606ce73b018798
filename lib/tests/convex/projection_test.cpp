#include <random>

#include <lemmacheck/convex/capped_simplex.hpp>
#include <lemmacheck/convex/floored_simplex.hpp>
#include <lemmacheck/convex/polytope.hpp>
#include <lemmacheck/convex/relative_entropy.hpp>
#include <lemmacheck/convex/subpermutations.hpp>

#include "exact_values.hpp"

namespace lemmacheck::fixtures {
namespace {

const double not_a_number = std::nan("");
const auto doubles = numbers<double>;

TEST(RelativeEntropy, HasZeroLogZeroAndAnHonestInfinity) {
  EXPECT_TRUE(certainly_equal(relative_entropy(numbers("1 0"), numbers("1 0")), Real(0)));
  EXPECT_EQ(relative_entropy(numbers("1/2 1/2"), numbers("1 0")), Real::infinity());
  EXPECT_EQ(relative_entropy(doubles("1e-300 1"), doubles("0 1")), infinity<double>());
}

TEST(RelativeEntropy, IsFiniteAtASubnormal) {
  Vector<double> p = doubles("0 1");
  p(0) = std::numeric_limits<double>::denorm_min();
  EXPECT_NEAR(relative_entropy(doubles("1/2 1/2"), p), 371.52689, 1e-5);
}

TEST(Projection, SurvivesWeightsThatOverflow) {
  const Simplex<double> P(2);
  EXPECT_TRUE(
      near(P.project_log(doubles("710 709")).point, doubles("0.7310585786 0.2689414214"), 1e-10));
  EXPECT_TRUE(near(P.project(doubles("1.5e308 0.5e308")).point, doubles("3/4 1/4"), 1e-12));
  EXPECT_NEAR(log_total_weight(doubles("710 710")), 710 + std::log(2), 1e-12);
}

TEST(Projection, CapsAgainWhatRescalingLifts) {
  const CappedSimplex<Real> P(4, number("1/3"));
  EXPECT_TRUE(exactly(P.project(numbers("12/20 6/20 1/20 1/20")).point, "1/3 1/3 1/6 1/6"));
}

TEST(Projection, KeepsTheTotalAmongTinyWeights) {
  const CappedSimplex<double> P(3, 0.5);
  EXPECT_TRUE(near(P.project(doubles("1 1e-200 3e-200")).point, doubles("1/2 1/8 3/8"), 1e-13));
  EXPECT_TRUE(near(P.project_log(doubles("0 -1e6 -1e6")).point, doubles("1/2 1/4 1/4"), 1e-10));
}

TEST(Projection, AcceptsACapOrFloorOfOneOverKAsRounded) {
  for (Index K = 1; K <= 200; ++K) {
    const double level = 1.0 / static_cast<double>(K);
    const Vector<double> weights = Vector<double>::LinSpaced(K, 1, 9);
    const Vector<double> uniform = Vector<double>::Constant(K, level);
    EXPECT_TRUE(near(CappedSimplex(K, level).project(weights).point, uniform, 1e-14)) << K;
    EXPECT_TRUE(near(FlooredSimplex(K, level).project(weights).point, uniform, 1e-13)) << K;
  }
}

TEST(Projection, EnclosesTheProjectionOfEveryPointOfOverlappingEnclosures) {
  const Vector<Real> centre = numbers("5 5 4 1 1");
  Vector<Real> wide = centre;
  for (Index i = 0; i < 5; ++i) wide(i) = Real::hull(centre(i) - number("3/4"), centre(i) + 1);
  const auto check = [&](const auto& P) {
    const Vector<Real> from_weights = P.project(wide).point;
    const Vector<Real> from_logs = P.project_log(logarithms(wide)).point;
    for (int corner = 0; corner < 32; ++corner) {
      Vector<Real> weights = centre;
      for (Index i = 0; i < 5; ++i) weights(i) += (corner >> i) % 2 == 1 ? 1 : number("-3/4");
      const Vector<Real> p = P.project(weights).point;
      for (Index i = 0; i < 5; ++i) {
        EXPECT_TRUE(from_weights(i).lower() <= p(i) && p(i) <= from_weights(i).upper());
        EXPECT_TRUE(from_logs(i).lower() <= p(i) && p(i) <= from_logs(i).upper());
      }
    }
  };
  check(CappedSimplex(5, number("3/10")));
  check(FlooredSimplex(5, number("1/10")));
}

TEST(Projection, ReachesTheBoundaryWhereScalingCrawls) {
  const Subpermutations<double> P(2, 2);
  const Projection<double> result = P.project(doubles("1 1 0 1"));
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(near(result.point, doubles("1/2 0 0 1/2"), 1e-12));

  const Precision precision(1000);
  const Projection<Real> fine = Subpermutations<Real>(2, 2).project(numbers("1 1 0 1"));
  EXPECT_TRUE(fine.converged);
  EXPECT_TRUE(near(fine.point, numbers("1/2 0 0 1/2"), number("1e-990")));
}

TEST(Projection, TakesAKernelThatUnderflowsAsLogarithms) {
  const auto result = Subpermutations<double>(2, 2).project_log(doubles("-1000 -2000 -2000 -1000"));
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(near(result.point, doubles("1/2 0 0 1/2"), 1e-16));
}

TEST(Projection, HandlesEquationsRedundantRowsAndForcedZerosToAThousandDigits) {
  const Precision precision(1000);
  const Polytope P(table(5, "1 -1 0 0  -1 1 0 0  2 -2 0 0  0 0 0 1  0 0 0 0"),
                   numbers("0 0 0 0 1"));
  const Projection<Real> result = P.project(numbers("1 4 6 5"));
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(near(result.point, numbers("1/5 1/5 3/5 0"), number("1e-990")));
  EXPECT_TRUE(near(result.infeasibility + result.gap, Real(0), number("1e-985")));
}

TEST(Projection, ChoosesBetweenTwoRowsThatNearlyCoincide) {
  const Polytope P(table(2, "-3 4  0 1"), numbers("-1.59999999998 1/5"));
  const Projection<Real> result = P.project(numbers("1 99999"));
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(near(result.point, numbers("4/5 1/5"), number("1e-40")));
  EXPECT_EQ(result.multipliers(0), 0);
}

TEST(Projection, ConvergesWhateverTheSpreadOfTheLogWeights) {
  std::mt19937 random(1);
  for (const double spread : {1.0, 1e2, 1e4, 1e7, 1e12}) {
    for (int trial = 0; trial < 300; ++trial) {
      const Index K = 2 + trial % 11;
      const Subpermutations<double> P(1 + static_cast<Index>(random() % K), K);
      Vector<double> log_weights(P.size());
      for (double& x : log_weights) x = -spread * static_cast<double>(random() % 50) / 50;
      const Projection<double> result = P.project_log(log_weights);
      ASSERT_TRUE(result.converged) << spread << " " << trial;
      ASSERT_EQ(P.objection_to(result.point), std::nullopt);
    }
  }
}

TEST(Projection, BalancesEntriesThatNoColumnSumShows) {
  const auto result =
      Subpermutations<double>(2, 3).project_log(doubles("0 -1e4 -1e4  0 0 0"), Accuracy::relative);
  EXPECT_NEAR(result.multipliers(0), 5000 - std::log(2), 1e-6);
}

/// At 400 digits nothing here is too small for Newton's method alone.
TEST(Projection, FindsTheLogarithmsOfFaintEntriesAsAHigherPrecisionDoes) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 36; ++trial) {
    const Index s = 2 + trial % 4;
    const Index K = s + 1 + trial % 3 / 2;
    Vector<Real> log_weights(s * K);
    for (Real& x : log_weights) x = -static_cast<int>(random() % 8) * (trial % 2 == 0 ? 60 : 13);
    const auto rough = Subpermutations<double>(s, K).project_log(
        log_weights.unaryExpr(&to_double<Real>), Accuracy::relative);
    const auto fine = Subpermutations<Real>(s, K).project_log(log_weights, Accuracy::relative);
    EXPECT_TRUE(fine.converged);
    EXPECT_TRUE(near(fine.gap + fine.infeasibility, Real(0), number("1e-38")));
    const Precision precision(400);
    const Vector<Real> truth = Subpermutations<Real>(s, K).project_log(log_weights).multipliers;
    EXPECT_TRUE(near(fine.multipliers, truth, number("1e-33"))) << trial;
    EXPECT_TRUE(near<double>(rough.multipliers, truth.unaryExpr(&to_double<Real>), 1e-4)) << trial;
  }
}

TEST(LeastCost, AgreesBetweenEachSetAndItsInequalities) {
  const Matrix<Real> I = Matrix<Real>::Identity(6, 6);
  const Polytope<Real> capped(I, Vector<Real>::Constant(6, number("2/7")));
  const Polytope<Real> floored(-I, Vector<Real>::Constant(6, number("-1/9")));
  const Polytope slates(table(5, "1 1 1 0 0 0  0 0 0 1 1 1  1 0 0 1 0 0  0 1 0 0 1 0  0 0 1 0 0 1"),
                        Vector<Real>(Vector<Real>::Constant(5, number("1/2"))));
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    Vector<Real> cost(6);
    for (Real& x : cost) x = static_cast<int>(random() % 9) - 4;
    EXPECT_EQ(CappedSimplex(6, number("2/7")).least_cost(cost), capped.least_cost(cost));
    EXPECT_EQ(FlooredSimplex(6, number("1/9")).least_cost(cost), floored.least_cost(cost));
    EXPECT_EQ(Subpermutations<Real>(2, 3).least_cost(cost), slates.least_cost(cost));
  }
}

TEST(LeastCost, FindsTheBestOfAllOrderedSlates) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 200; ++trial) {
    const Index s = 1 + trial % 6;
    Vector<double> cost(s * 6);
    for (double& x : cost) x = static_cast<double>(random() % 19) - 9;
    std::vector<Index> order{0, 1, 2, 3, 4, 5};
    double best = infinity<double>();
    do {
      double sum = 0;
      for (Index i = 0; i < s; ++i) sum += cost(i * 6 + order[i]);
      best = min(best, sum);
    } while (std::ranges::next_permutation(order).found);
    EXPECT_DOUBLE_EQ(Subpermutations<double>(s, 6).least_cost(cost), best / static_cast<double>(s));
  }
}

TEST(BadInput, AnEmptySetIsRefused) {
  EXPECT_REFUSED(Simplex<double>(0), "empty");
  EXPECT_REFUSED(CappedSimplex(3, 0.3), "empty");
  EXPECT_REFUSED(FlooredSimplex(3, 0.34), "empty");
  EXPECT_REFUSED(Subpermutations<double>(4, 3), "s = 4");
  EXPECT_REFUSED(Polytope(table(2, "1 0 0 1"), numbers("1/2 0.4999999999999999999999")), "empty");
}

TEST(BadInput, NoProjectionOfFiniteEntropyIsRefused) {
  const std::string words = "no projection with finite relative entropy";
  EXPECT_REFUSED(Simplex<Real>(2).project(numbers("0 0")), words);
  EXPECT_REFUSED(CappedSimplex(3, 0.5).project(doubles("1 0 0")), words);
  EXPECT_REFUSED(FlooredSimplex(3, 0.1).project(doubles("1 0 1")), "entry 2 has weight 0");
  EXPECT_REFUSED(Subpermutations<Real>(2, 3).project(numbers("1 0 0 1 0 0")), words);
  EXPECT_REFUSED(Polytope(table(1, "1 0"), numbers("1/2")).project(numbers("1 0")), words);
}

TEST(BadInput, TheEntryIsNamed) {
  Vector<double> x = doubles("1 1 1 1");
  x(2) = not_a_number;
  EXPECT_REFUSED(Simplex<double>(4).project(x), "entry 3 is nan");
  EXPECT_REFUSED(CappedSimplex(4, 0.5).project_log(x), "entry 3 is nan");
  EXPECT_REFUSED(Subpermutations<double>(2, 2).project(x), "entry (2, 1) is nan");
  EXPECT_REFUSED(Polytope(unflattened(x, 2), doubles("1 1")), "A: entry (2, 1) is nan");
  EXPECT_REFUSED(relative_entropy(doubles("1 0 0 0"), x), "entry 3 is nan");
  EXPECT_REFUSED(CappedSimplex(4, not_a_number), "cap is nan");
  EXPECT_REFUSED(FlooredSimplex(2, 0.1).project(doubles("1 -2")), "entry 2 is -2");
  EXPECT_REFUSED(Simplex<double>(2).project_log(doubles("0 inf")), "entry 2 is inf");
  EXPECT_REFUSED(Simplex<double>(2).project(doubles("1 1 1")), "3 entries, not 2");
}

}  // namespace
}  // namespace lemmacheck::fixtures
