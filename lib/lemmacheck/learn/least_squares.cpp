#include <lemmacheck/learn/least_squares.hpp>

#include <lemmacheck/learn/least_squares_hedge.hpp>

namespace lemmacheck {
namespace {

template <int R>
bool solve_of_size(const Matrix<double>& S, Vector<double>& x) {
  if (x.size() != R) return false;
  Eigen::Matrix<double, R, R> square;
  Eigen::Matrix<double, R, 1> column;
  for (int i = 0; i < R * R; ++i) square(i) = S(i);
  for (int i = 0; i < R; ++i) column(i) = x(i);
  detail::solve_definite(square, column);
  for (int i = 0; i < R; ++i) x(i) = column(i);
  return true;
}

}  // namespace

bool detail::solve_if_small(const Matrix<double>& S, Vector<double>& x) {
  return solve_of_size<2>(S, x) || solve_of_size<3>(S, x) || solve_of_size<4>(S, x) ||
         solve_of_size<5>(S, x) || solve_of_size<6>(S, x);
}

std::shared_ptr<const detail::PackedBasis> detail::PackedBasis::of(const Matrix<double>& c) {
  constexpr Index fewest_actions = 8;
  constexpr Index most_products = Index{1} << 17;
  const Index pairs = c.cols() * (c.cols() + 1) / 2;
  if (c.rows() < fewest_actions || pairs * c.rows() > most_products) return nullptr;
  Matrix<double> products(pairs, c.rows());
  for (Index a = 0; a < c.rows(); ++a) {
    for (Index i = 0, pair = 0; i < c.cols(); ++i) {
      for (Index j = 0; j <= i; ++j) products(pair++, a) = c(a, i) * c(a, j);
    }
  }
  return std::make_shared<const PackedBasis>(PackedBasis{PackedMatrix(c), PackedMatrix(products)});
}

template class LeastSquaresEstimator<double>;
template class LeastSquaresEstimator<Real>;
template class LeastSquaresGeometricHedge<double>;
template class LeastSquaresGeometricHedge<Real>;

static_assert(EstimatingLearner<LeastSquaresGeometricHedge<Real>>);

}  // namespace lemmacheck
