#include <random>

#include <lemmacheck/convex/design.hpp>
#include <lemmacheck/convex/net.hpp>

#include "exact_values.hpp"

namespace lemmacheck {
namespace {

using Points = Matrix<double>;

void expect_basis_of_rank(const Points& A, Index r) {
  for (const double lightest : {0.0, -1e4}) {
    const Basis<double> basis =
        heaviest_basis<double>(A, Vector<double>::LinSpaced(A.rows(), 0, lightest));
    EXPECT_EQ(basis.rank(), r);
    const Points rebuilt = product<double>(basis.coordinates, A(basis.members, Eigen::all));
    EXPECT_LT((rebuilt - A).cwiseAbs().maxCoeff(), 1e-8) << "at rank " << r;
  }
}

TEST(Basis, FindsTheRankAndTheCoordinatesOfRoundedPoints) {
  std::mt19937_64 random(5);
  const auto entry = [&] { return static_cast<double>(random() % 2001) - 1000; };
  for (const Index r : {1, 2, 5, 20, 40, 60, 90}) {
    for (int draw = 0; draw < 5; ++draw) {
      const Points left = Points::NullaryExpr(100, r, entry);
      const Points right = Points::NullaryExpr(r, r + 3, entry);
      expect_basis_of_rank(left / 1000, r);
      // The product of whole numbers is exact, so each entry is rounded once.
      expect_basis_of_rank(product<double>(left, right) / 1e6, r);
    }
  }
}

TEST(Design, IsExactOnSimpleSetsAndNearlyOptimalOnLargeOnes) {
  const Design<Real> pair = g_optimal_design(fixtures::table(3, "1 0  0 1  0.999998 0.000001"));
  EXPECT_EQ(pair.g, 2);
  EXPECT_EQ(pair.weights(2), 0);
  EXPECT_EQ(g_optimal_design(fixtures::table(3, "1 0  0 1  1 1"), 1e-12).g, 2);
  EXPECT_EQ(g_optimal_design(fixtures::table(2, "1 2  2 4")).g, 1);
  EXPECT_EQ(g_optimal_design(fixtures::table(1, "0 0")).g, 0);

  std::mt19937_64 random(6);
  const Points many = Points::NullaryExpr(
      1000, 20, [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); });
  EXPECT_NEAR(g_optimal_design(many).g, 20.001, 0.001 + 1e-9);
}

TEST(Nets, HaveTheExpectedPoints) {
  EXPECT_EQ(cube_net(1, 0.5), (Points{{-0.5}, {0.5}}));
  EXPECT_EQ(cube_net(4, Real(1)).rows(), 16);
  EXPECT_EQ(hull_grid(Points{{0, 0}, {1, 0}, {0, 1}}, 4).rows(), 15);
  const auto onto_unit = [](const Vector<double>& x) -> Vector<double> { return x.cwiseMax(0); };
  EXPECT_EQ(convex_net<double>(1, 0.25, onto_unit), (Points{{0}, {0.25}, {0.75}}));
  EXPECT_EQ(separated_subset(Points{{0}, {0.5}, {0.75}, {1}}, 0.5), (Points{{0}, {0.75}}));
  const Points functionals = hull_norm_functionals(Points{{1, 0}, {0, 1}, {1, 1}, {0.5, 0}});
  EXPECT_EQ(product(Points{{1, -1}}, functionals).cwiseAbs().maxCoeff(), 2);
  EXPECT_EQ(product(Points{{3, 2}}, functionals).cwiseAbs().maxCoeff(), 3);
}

TEST(DesignsAndNets, RefuseBadInputWithItsCause) {
  const Points axes{{1, 0}, {0, 1}};
  EXPECT_REFUSED(evaluate_design<double>(axes, Eigen::Vector2d(1, 0)), "does not span action 2");
  EXPECT_REFUSED(evaluate_design<double>(axes, Eigen::Vector2d(1, 1)), "sum to 2");
  EXPECT_REFUSED(cube_net(2, 0.0), "radius");
  EXPECT_REFUSED(cube_net(30, 0.1), "exceed");
  EXPECT_REFUSED(hull_norm_functionals(Points{{1, 1}}), "do not span");
  EXPECT_REFUSED(hull_grid(axes, 0), "at least one step");
  EXPECT_REFUSED(hull_grid(axes, 1'000'000'000), "exceed");
}

}  // namespace
}  // namespace lemmacheck
