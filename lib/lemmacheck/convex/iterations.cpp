#include <lemmacheck/convex/alternating_scaling.hpp>
#include <lemmacheck/convex/polytope.hpp>

namespace lemmacheck {

LEMMACHECK_SUBPERMUTATIONS(, double)
LEMMACHECK_SUBPERMUTATIONS(, Real)
template class Polytope<double>;
template class Polytope<Real>;
template class AlternatingScaling<double>;
template class AlternatingScaling<Real>;

}  // namespace lemmacheck
