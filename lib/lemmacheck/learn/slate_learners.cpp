#include <lemmacheck/learn/slate_learners.hpp>

namespace lemmacheck {

LEMMACHECK_SLATE_ROUND(, double)
LEMMACHECK_SLATE_ROUND(, Real)
LEMMACHECK_SLATE_LEARNERS(, double)
LEMMACHECK_SLATE_LEARNERS(, Real)

}  // namespace lemmacheck
