// Built for this processor's own vector instructions, and with Eigen under another name, because
// those instructions change its alignment.
#include "least_squares_baseline.hpp"

#include <Eigen/Cholesky>
#include <random>

double baseline::least_squares_run(std::span<const double> actions, std::span<const double> losses,
                                   int k, double eta, std::uint64_t seed) {
  using Eigen::MatrixXd;
  using Eigen::VectorXd;
  const MatrixXd A = Eigen::Map<const MatrixXd>(actions.data(), std::ssize(actions) / k, k);
  std::mt19937_64 random(seed);
  VectorXd totals = VectorXd::Zero(A.rows());
  double total = 0;
  for (std::size_t row = 0; row < losses.size(); row += k) {
    VectorXd p = (-eta * (totals.array() - totals.minCoeff())).exp();
    p /= p.sum();
    const int played = std::discrete_distribution<int>(p.begin(), p.end())(random);
    const double loss = A.row(played).dot(Eigen::Map<const VectorXd>(&losses[row], k));
    const MatrixXd C = A.transpose() * p.asDiagonal() * A;
    const VectorXd z_hat = loss * C.ldlt().solve(A.row(played).transpose());
    totals += A * z_hat;
    total += loss;
  }
  return total;
}
