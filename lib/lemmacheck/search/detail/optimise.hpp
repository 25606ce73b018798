#pragma once

// Local optimisers of the slack. Each leaves the best case it met in the climber.

#include <lemmacheck/search/detail/inquiry.hpp>

namespace lemmacheck::detail {

template <ClaimScalar T>
struct Climber {
  Tape<T> tape;
  Goal goal;
  Score score;
  /// The segments that may move. Holding one still keeps a case from sliding into a trivial
  /// equality, such as a zero rate or a single expert.
  std::vector<Index> free;
};

/// Random moves, each kept unless it is worse. It alone can change integers.
template <ClaimScalar T>
void climb(Inquiry& inquiry, Climber<T>& climber, int steps, double decades);

struct Descent {
  bool use_gradient = true;  ///< L-BFGS on finite differences; otherwise Subplex, for kinks.
  bool logarithmic = false;  ///< Moves multiply the distance from zero.
  double zoom = 1;           ///< The size of a step, as a share of the domain.
  int most_steps = 60;
};

/// NLopt on the real entries.
template <ClaimScalar T>
void descend(Inquiry& inquiry, Climber<T>& climber, const Descent& descent);

/// Takes a smooth minimum from the digits of `double` to those of `Real`, unless that needs more
/// than `most_cases` runs.
void polish(Inquiry& inquiry, const Tape<double>& start, int link, std::int64_t most_cases);

}  // namespace lemmacheck::detail
