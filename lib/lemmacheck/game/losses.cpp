#include <lemmacheck/game/phases.hpp>

namespace lemmacheck {

template class Losses<double>;
template class Losses<Real>;
template Losses<double> phased_losses(std::vector<Phase<double>>, std::uint64_t);
template Losses<Real> phased_losses(std::vector<Phase<Real>>, std::uint64_t);

}  // namespace lemmacheck
