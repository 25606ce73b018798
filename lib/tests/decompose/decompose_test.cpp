#include <lemmacheck/decompose/birkhoff.hpp>

#include "exact_values.hpp"

namespace lemmacheck::fixtures {
namespace {

using Actions = std::vector<Index>;

TEST(Birkhoff, SurvivesTheResidueOfRounding) {
  const Matrix<double> A = table<double>(3, "0.1 0.2 0.7  0.3 0.6 0.1  0.6 0.2 0.2");
  const Mixture<double> mixture = birkhoff(A);
  EXPECT_LE(mixture.size(), 5);
  EXPECT_GT(std::ranges::min(mixture.weights), 0);
  EXPECT_TRUE(near(flattened(mixture.matrix()), flattened(A), mixture.residual));
  EXPECT_LT(mixture.residual, 1e-15);
}

TEST(Birkhoff, TakesANearMissInDoubleAndRefusesItWhenExact) {
  const std::string entries = "0.5 0.500000000001  0.5 0.499999999999";
  const Mixture<double> mixture = birkhoff(table<double>(2, entries));
  EXPECT_EQ(mixture.size(), 2);
  EXPECT_NEAR(mixture.residual, 1e-12, 1e-15);
  EXPECT_REFUSED(birkhoff(table(2, entries)), "row 1 sums to");
}

TEST(Birkhoff, FollowsASupportThatFallsIntoBlocks) {
  const Mixture<Real> mixture = birkhoff(table(3, "1 0 0  0 1/4 3/4  0 3/4 1/4"));
  EXPECT_TRUE(exactly(copy_of<Real>(mixture.weights), "1/4 3/4"));
  EXPECT_EQ(mixture.actions, (Actions{0, 1, 2, 0, 2, 1}));
}

TEST(Birkhoff, RebuildsALargeDenseMatrixInDouble) {
  const Subpermutations<double> P(60, 60);
  Vector<double> log_weights(P.size());
  for (Index i = 0; i < P.size(); ++i) log_weights(i) = 3 * std::sin(static_cast<double>(i * i));
  const Mixture<double> mixture = birkhoff(P.matrix_of(P.project_log(log_weights).point));
  EXPECT_LE(mixture.size(), 60 * 60 - 2 * 60 + 2);
  EXPECT_LT(mixture.residual, 1e-10);
}

TEST(Birkhoff, DoesNotGuessWhetherAnEnclosureIsZero) {
  const Real x = exp(Real(-1));
  Matrix<Real> A(2, 2);
  A << x, 1 - x, 1 - x, x;
  EXPECT_THROW(birkhoff(A), Undecided);
}

TEST(Peeling, DrawsOneItemFromMarginalsThatMissOneByRounding) {
  const Mixture<double> mixture = peel<double>(Vector<double>::Constant(10, 0.1), 1);
  ASSERT_EQ(mixture.size(), 10);
  for (Index k = 0; k < 10; ++k) {
    const Slate slate = mixture.slate(mixture.sample((static_cast<double>(k) + 0.5) / 10));
    EXPECT_EQ(Actions(slate.begin(), slate.end()), Actions{k});
  }
  EXPECT_EQ(mixture.sample(0), 0);
  EXPECT_EQ(mixture.sample(std::nextafter(1.0, 0.0)), 9);
}

TEST(Completion, LeavesASquareMatrixAlone) {
  EXPECT_TRUE(exactly(flattened(complete(table(2, "1/3 2/3 2/3 1/3"))), "1/3 2/3 2/3 1/3"));
}

TEST(BadInput, ThePlaceIsNamed) {
  EXPECT_REFUSED(birkhoff(table(2, "3/2 -1/2 -1/2 3/2")), "entry (1, 2) is -1/2");
  EXPECT_REFUSED(birkhoff(table(1, "1/2 1/2")), "square, not 1×2");
  EXPECT_REFUSED(birkhoff(Matrix<double>(0, 0)), "s = 0");
  EXPECT_REFUSED(birkhoff<double>(Matrix<double>::Constant(1, 1, std::nan(""))), "(1, 1) is nan");
  EXPECT_REFUSED(complete(table(2, "1 0 0  1/2 1/3 0")), "row 2 sums to 5/6");
  EXPECT_REFUSED(complete(table(2, "0 1 0  1/2 1/2 0")), "column 2 sums to 3/2");
  EXPECT_REFUSED(complete(table(3, "1 0 0 1 1 0")), "s = 3");
  EXPECT_REFUSED(peel(numbers("3/2 1/2 0"), 2), "entry 1 is 3/2");
  EXPECT_REFUSED(peel(numbers("1/2 1/2 0"), 2), "sum to 1, not s = 2");
  EXPECT_REFUSED(truncate(birkhoff(table(1, "1")), 2), "2 of 1 positions");
  EXPECT_REFUSED(subpermutation_matrix<Real>(Actions{1, 1}, 3), "entry 2 is 1");
}

}  // namespace
}  // namespace lemmacheck::fixtures
