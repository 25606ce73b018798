// Exponential weights, and the learners that need nothing more.
#include <lemmacheck/learn/exponential_weights.hpp>

#include <lemmacheck/learn/action_set.hpp>
#include <lemmacheck/learn/coordinate_hedge.hpp>
#include <lemmacheck/learn/exp3.hpp>
#include <lemmacheck/learn/hedge.hpp>

namespace lemmacheck {
namespace detail {

Index checked_count(Index count) {
  constexpr Index most = 100'000'000;
  if (count < 1 || count > most) {
    throw InputError(fmt::format("a learner needs 1 to {} actions, not {}", most, count));
  }
  return count;
}

void throw_row_size(std::size_t size, Index expected) {
  throw InputError(fmt::format("a row has {} entries, not {}", size, expected));
}

void throw_outcome(Index outcome, Index outcomes) {
  throw InputError(fmt::format("the outcomes are 0 to {}, not {}", outcomes - 1, outcome));
}

void throw_not_finite(Index entry, double value) {
  throw InputError(fmt::format("loss {} is {}, not a finite number", entry + 1, value));
}

}  // namespace detail

template class ExponentialWeights<double>;
template class ExponentialWeights<Real>;
template class ActionSet<double>;
template class ActionSet<Real>;
template class Hedge<double>;
template class Hedge<Real>;
template class LinearHedge<double>;
template class LinearHedge<Real>;
template class Exp3<double>;
template class Exp3<Real>;
template class CoordinateGeometricHedge<double>;
template class CoordinateGeometricHedge<Real>;

static_assert(EstimatingLearner<Hedge<Real>> && EstimatingLearner<LinearHedge<Real>> &&
              EstimatingLearner<Exp3<Real>> && EstimatingLearner<CoordinateGeometricHedge<Real>>);

}  // namespace lemmacheck
