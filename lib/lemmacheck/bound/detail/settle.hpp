#pragma once

#include <lemmacheck/bound/measure.hpp>

namespace lemmacheck::detail {

struct SettledGame {
  SuspectGame game;
  bool breaks_bound = false;
};

/// Plays a computed game in `Real`, and puts its regret and bound into `measurement`. Nothing if
/// that does not decide it.
std::optional<SettledGame> settle(const Bound& bound, const Pick& pick, Measurement& measurement);

}  // namespace lemmacheck::detail
