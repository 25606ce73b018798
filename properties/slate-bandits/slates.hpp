#pragma once

// Slate problems as inputs of a claim.

#include <lemmacheck/claim.hpp>
#include <lemmacheck/claim/set_domains.hpp>
#include <lemmacheck/learn/slate_learners.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {

inline Source slate_step(int position) { return slate_bandits("Slate bandits", 9000 + position); }

template <ClaimScalar T>
SlateSet<T> given_slates(Trial<T>& given, SlateKind kind, Index most_actions) {
  const Index K = given("K", integers(1, most_actions));
  return {kind, given("s", integers(1, K)), K};
}

template <ClaimScalar T>
SlateSet<T> given_either_slates(Trial<T>& given, Index most_actions) {
  const bool ordered = given("ordered", integers(0, 1)) == 1;
  return given_slates(given, ordered ? SlateKind::ordered : SlateKind::unordered, most_actions);
}

template <ClaimScalar T>
Vector<T> given_point(Trial<T>& given, std::string_view name, const SlateSet<T>& P) {
  if (P.kind() == SlateKind::ordered)
    return given(name, points_of(Subpermutations<T>(P.s(), P.K())));
  return given(name, points_of(CappedSimplex<T>(P.K(), ratio<T>(1, P.s()))));
}

/// Proposals phi1, phi2, ..., a row each.
template <ClaimScalar T>
Matrix<T> given_proposals(Trial<T>& given, const SlateSet<T>& P, Index most_policies) {
  Matrix<T> proposals(given("N", integers(1, most_policies)), P.size());
  for (Index r = 0; r < proposals.rows(); ++r) {
    proposals.row(r) = given_point(given, fmt::format("phi{}", r + 1), P);
  }
  return proposals;
}

/// Policies that change: in round t, each proposal has its actions rotated by t·shift.
template <ClaimScalar T>
Policies<T> rotating_policies(const SlateSet<T>& P, const Matrix<T>& first, Index shift,
                              Index rounds) {
  return {P, rounds, [first, shift, K = P.K()](Index t) {
            Matrix<T> now = first;
            for (Index j = 0; j < first.cols(); ++j) {
              now.col(j - j % K + (j + t * shift) % K) = first.col(j);
            }
            return now;
          }};
}

}  // namespace lemmacheck
