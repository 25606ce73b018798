#include <lemmacheck/learn/least_squares.hpp>

#include <lemmacheck/learn/least_squares_hedge.hpp>

namespace lemmacheck {

template class LeastSquaresEstimator<double>;
template class LeastSquaresEstimator<Real>;
template class LeastSquaresGeometricHedge<double>;
template class LeastSquaresGeometricHedge<Real>;

static_assert(EstimatingLearner<LeastSquaresGeometricHedge<Real>>);

}  // namespace lemmacheck
