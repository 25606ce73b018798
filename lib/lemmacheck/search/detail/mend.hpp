#pragma once

#include <map>

#include <lemmacheck/search/detail/reading.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

class Inquiry;

/// Moves a rejected case to the edge of the assumption that it fails, by the secant method along a
/// line. That reaches narrow assumptions and equations, and edges are where claims fail. In `Real`
/// it lands exactly if the assumption is linear along the line.
template <ClaimScalar T>
class Mender {
 public:
  /// A `steady` mender follows each assumption's gradient and keeps it, so that the mended case
  /// varies smoothly with the given one. Otherwise it tries single entries.
  explicit Mender(Inquiry& inquiry, bool steady = false) : inquiry_(inquiry), steady_(steady) {}

  /// `reading` is that of `tape`. Returns the reading of the tape as it is left. It stops once
  /// the case has no more than `obstacles` (see `Score`).
  const Reading<T>& mend(Tape<T>& tape, const Reading<T>& reading, int obstacles = 0);

 private:
  using Line = std::vector<std::pair<Position, T>>;

  Line random_line(const Tape<T>& tape);
  Line gradient(const Tape<T>& tape, const Reading<T>& reading);
  const Reading<T>& follow(Tape<T>& tape, const Line& line, Reading<T> start);

  Inquiry& inquiry_;
  bool steady_;
  std::map<int, Line> gradients_;
};

}  // namespace lemmacheck::detail
