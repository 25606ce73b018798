#pragma once

// The stages of a search, in order. Each runs until the inquiry says that its stage is over.

#include <lemmacheck/search/detail/inquiry.hpp>

namespace lemmacheck::detail {

/// Random cases, in `double`.
void generate(Inquiry& inquiry);

/// Sets each input in turn to each number that the claim mentions, where poles and kinks lie.
void visit_landmarks(Inquiry& inquiry, std::span<const Real> landmarks);

/// Runs a case with every size at its highest, which shows at once if that is past a limit.
void try_largest(Inquiry& inquiry);

/// Huge numbers, and tiny offsets from ends, zero and landmarks, in `Real`.
void go_beyond_double(Inquiry& inquiry, std::span<const Real> landmarks);

/// Patterns and greedy sequences in the arrays of a case, over ever longer horizons.
void pursue_sequences(Inquiry& inquiry);

/// Local optimisation from many starts, in `double`.
void optimise(Inquiry& inquiry);

/// Judges corners, the tightest cases and a random sample, until `wanted` are certified.
void certify_sample(Inquiry& inquiry, std::int64_t wanted);

/// Judges small and simple cases, each with all the work that is left, until enough for a verdict
/// are certified.
void certify_some(Inquiry& inquiry);

/// Probes and optimises in `Real` around the cases whose slack is too small for `double`.
void refine(Inquiry& inquiry);

/// Hands over ever simpler cases that have, like `tape`, the outcome `wanted`.
void shrink(Inquiry& inquiry, Tape<Real> tape, Outcome wanted);

/// Hands over the largest violation within reach of a `violating` case.
void worsen(Inquiry& inquiry, Tape<double> violating);

/// A point near which a divisor seems to vanish.
std::optional<std::string> find_pole(Inquiry& inquiry);

/// Each value replaced by the simplest fraction that agrees with it to about `digits` digits.
Tape<Real> snapped(Tape<Real> tape, int digits);

}  // namespace lemmacheck::detail
