#pragma once

// The order of simplicity on cases, and the steps down it.

#include <lemmacheck/search/detail/player.hpp>

namespace lemmacheck::detail {

/// Fewer numbers are simpler, and then numbers that are shorter to write.
std::pair<Index, double> complexity(const Tape<Real>& tape);

/// An edit, made only when it is tried: a large case has too many to hold as copies.
struct Proposal {
  std::function<void(Tape<Real>&)> edit;
  Resize resize = Resize::keep_front;
};

/// Where a tape can be simplified: whole segments (entry -1) first, then single entries.
std::vector<Position> places(const Tape<Real>& tape);

/// Edits at one place that may be simpler, the boldest first.
std::vector<Proposal> proposals(const Tape<Real>& tape, Position place);

}  // namespace lemmacheck::detail
