#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace lemmacheck {

/// Random draws from [0, 1), each a function of the seed, the run and its own position. Runs are
/// therefore independent of each other and of the thread that plays them.
struct Stream {
  std::uint64_t seed = 1;
  std::uint64_t run = 0;

  double at(std::uint64_t position) const;
  /// The draws from position `first` on.
  void fill(std::uint64_t first, std::span<double> draws) const;
};

/// A seed whose streams are independent of those of `seed`, and of those for any other purpose.
std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose);

}  // namespace lemmacheck
