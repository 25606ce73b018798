#include <lemmacheck/convex/net.hpp>

namespace lemmacheck {
namespace detail {

void require_net_size(double points, Index dimension) {
  if (points * static_cast<double>(dimension) <= largest_net) return;
  throw InputError(fmt::format("at least {:.3g} points of {} entries exceed a net's {:g} entries",
                               points, dimension, largest_net));
}

std::vector<std::vector<Index>> compositions(Index total, Index parts, Index most,
                                             Index dimension) {
  if (parts > 1 && most >= total) require_net_size(static_cast<double>(total), dimension);
  std::vector<std::vector<Index>> all;
  std::vector<Index> counts(static_cast<std::size_t>(parts), 0);
  Index loose = total;
  while (true) {
    // Pile what is loose on the first parts, then carry one unit to the first part that has room.
    for (Index i = 0; loose > 0; ++i) loose -= counts[i] = min(most, loose);
    all.push_back(counts);
    require_net_size(static_cast<double>(all.size()), max(parts, dimension));
    Index i = 0;
    while (i < parts && (loose == 0 || counts[i] == most)) loose += std::exchange(counts[i++], 0);
    if (i == parts) return all;
    ++counts[i];
    --loose;
  }
}

}  // namespace detail

LEMMACHECK_NET(, double)
LEMMACHECK_NET(, Real)

}  // namespace lemmacheck
