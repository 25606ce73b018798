#include <lemmacheck/decompose/birkhoff.hpp>

namespace lemmacheck {

template Matrix<double> complete(const Matrix<double>&);
template Matrix<Real> complete(const Matrix<Real>&);
LEMMACHECK_MIXTURE(, double)
LEMMACHECK_MIXTURE(, Real)
LEMMACHECK_BIRKHOFF(, double)
LEMMACHECK_BIRKHOFF(, Real)

}  // namespace lemmacheck
