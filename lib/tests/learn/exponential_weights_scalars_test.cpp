// The same learners, designs and nets on Boost's numbers.
#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include <lemmacheck/convex/net.hpp>
#include <lemmacheck/learn/coordinate_hedge.hpp>
#include <lemmacheck/learn/exp3.hpp>
#include <lemmacheck/learn/hedge.hpp>
#include <lemmacheck/learn/least_squares_hedge.hpp>

namespace lemmacheck {
namespace {

template <Field T>
Matrix<T> four_actions() {
  Matrix<T> A(4, 2);
  A << T(1), T(0), T(0), T(1), T(1), ratio<T>(-1, 2), ratio<T>(1, 3), ratio<T>(1, 2);
  return A;
}

/// One number from each design and net. No distance among these points ties with a radius.
template <Field T>
std::vector<T> designs_and_nets() {
  const Matrix<T> A = four_actions<T>();
  const T radius = ratio<T>(31, 71);
  const auto onto_quadrant = [](Vector<T> x) {
    for (T& entry : x) entry = max(entry, T(0));
    return x;
  };
  return {g_optimal_design(A).g,
          evaluate_design<T>(A, Vector<T>::Constant(4, ratio<T>(1, 4))).g,
          pseudo_inverse(A)(0, 3),
          separated_subset(cube_net(2, radius), T(radius * 2)).sum(),
          convex_net<T>(2, radius, onto_quadrant).sum(),
          separated_in_hull_norm(hull_grid(A, 3), radius, A).sum()};
}

template <Learner L, Scalar T = typename L::Number>
T regret_on_one_path(L learner) {
  const std::vector<T> z{ratio<T>(3, 4), ratio<T>(1, 3)};
  T regret(0);
  for (int t = 0; t < 20; ++t) {
    const Index outcome = learner.sample(std::fmod(0.618 * t, 1));
    regret += learner.loss(outcome, z) - learner.best_fixed_loss(z);
    learner.update(outcome, z);
  }
  return regret + learner.log_total_weight();
}

template <Scalar T>
std::vector<T> results() {
  const Matrix<T> A = four_actions<T>();
  const T eta = ratio<T>(1, 5);
  const T gamma = ratio<T>(2, 5);
  const Design<T> design = g_optimal_design(A);
  std::vector<T> all = designs_and_nets<T>();
  all.insert(all.end(),
             {regret_on_one_path(Hedge<T>(2, eta)), regret_on_one_path(LinearHedge<T>(A, eta)),
              regret_on_one_path(Exp3<T>(2, eta, gamma)),
              regret_on_one_path(CoordinateGeometricHedge<T>(A, T(1), eta, gamma)),
              regret_on_one_path(LeastSquaresGeometricHedge<T>(A, eta)),
              regret_on_one_path(LeastSquaresGeometricHedge<T>(A, design, eta, gamma))});
  return all;
}

template <Scalar T>
void expect_digits(double tolerance) {
  const Precision precision(150);
  const std::vector<Real> truth = results<Real>();
  const std::vector<T> rounded = results<T>();
  for (std::size_t i = 0; i < truth.size(); ++i)
    EXPECT_LT(to_double<T>(abs(rounded[i] - from_real<T>(truth[i]))), tolerance) << i;
}

TEST(ExponentialWeightsOn, Double) { expect_digits<double>(1e-12); }
TEST(ExponentialWeightsOn, BinFloat50) {
  expect_digits<boost::multiprecision::cpp_bin_float_50>(1e-45);
}
TEST(ExponentialWeightsOn, Mpfr100) { expect_digits<boost::multiprecision::mpfr_float_100>(1e-95); }

TEST(DesignsAndNetsOn, BoostRational) {
  const std::vector<Real> truth = designs_and_nets<Real>();
  const auto rational = designs_and_nets<boost::multiprecision::mpq_rational>();
  for (std::size_t i = 0; i < truth.size(); ++i) EXPECT_EQ(rational[i].str(), truth[i].str());
}

}  // namespace
}  // namespace lemmacheck
