#pragma once

// The stages of a search, in order. Each runs until the inquiry says that its stage is over.

#include <lemmacheck/search/detail/inquiry.hpp>

namespace lemmacheck::detail {

/// Random cases from RapidCheck, in `double`.
void generate(Inquiry& inquiry);

/// Sets each input in turn to each number that the claim mentions, where poles and kinks lie.
void visit_landmarks(Inquiry& inquiry, std::span<const Real> landmarks);

/// Local optimisation from many starts, in `double`.
void optimise(Inquiry& inquiry);

/// Judges corners, the tightest cases and a random sample, until `wanted` are certified.
void certify_sample(Inquiry& inquiry, std::int64_t wanted);

/// Probes and optimises in `Real` around the cases whose slack is too small for `double`.
void refine(Inquiry& inquiry);

/// The simplest case within reach that has the same outcome as `tape`.
Judgement shrink(Inquiry& inquiry, Tape<Real> tape);

/// Each value replaced by the simplest fraction that agrees with it to about `digits` digits.
Tape<Real> snapped(Tape<Real> tape, int digits);

}  // namespace lemmacheck::detail
