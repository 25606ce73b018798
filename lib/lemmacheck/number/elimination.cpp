#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {

LEMMACHECK_ELIMINATION(, double)
LEMMACHECK_ELIMINATION(, Real)

}  // namespace lemmacheck
