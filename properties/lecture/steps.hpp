#pragma once

// The lecture's chains of steps, and the parameters that its theorems print.

#include <lemmacheck/claim.hpp>

#include "properties/sources.hpp"

namespace lemmacheck::lecture21 {

inline Source preliminaries(int step) { return lecture("Preliminaries", 3000 + step); }
inline Source first_proof(int step) { return lecture("Coordinate exploration", 4000 + step); }
inline Source second_proof(int step) {
  return lecture("Least squares without exploration", 5000 + step);
}
inline Source repairs(int step) { return lecture("Repaired theorems", 6000 + step); }
inline Source definitions(int step) { return lecture("The learners, as defined", 6500 + step); }

template <ClaimScalar T>
T first_gamma(Index n) {
  return 1 / pow(T(n), ratio<T>(1, 3));
}

template <ClaimScalar T>
T first_eta(Index n, Index k) {
  return sqrt(log(T(n)) / (T(k) * pow(T(n), ratio<T>(4, 3))));
}

template <ClaimScalar T>
T second_eta(Index n) {
  return 2 * sqrt(log(T(n)) / T(n));
}

}  // namespace lemmacheck::lecture21
