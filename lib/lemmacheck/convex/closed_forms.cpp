#include <lemmacheck/convex/capped_simplex.hpp>
#include <lemmacheck/convex/floored_simplex.hpp>
#include <lemmacheck/convex/relative_entropy.hpp>

namespace lemmacheck {

LEMMACHECK_WEIGHTS(, double)
LEMMACHECK_WEIGHTS(, Real)
template double relative_entropy(const Vector<double>&, const Vector<double>&);
template Real relative_entropy(const Vector<Real>&, const Vector<Real>&);
template class Simplex<double>;
template class Simplex<Real>;
template class CappedSimplex<double>;
template class CappedSimplex<Real>;
template class FlooredSimplex<double>;
template class FlooredSimplex<Real>;

}  // namespace lemmacheck
