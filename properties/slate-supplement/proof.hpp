#pragma once

// The inputs and the terms that recur in Theorem 1.1 and its proof.

#include <lemmacheck/claim.hpp>
#include <lemmacheck/convex/weights.hpp>

#include "properties/sources.hpp"

namespace lemmacheck {

inline Source proof_step(int position) {
  return supplement("Proof of Theorem 1.1", 1000 + position);
}

inline constexpr const char* within_range =
    R"($p > 0$, $\eta > 0$ and $-1 \le \eta\ell_i \le 300$.)";

template <ClaimScalar T>
T given_rate(Trial<T>& given) {
  return given("eta", reals(0, 100).open_below());
}

/// The losses with ηℓ from `least` to 300.
template <ClaimScalar T>
auto losses_from(const T& least, const T& eta) {
  return reals(T(least / eta), T(300 / eta));
}

/// ℓ²·p.
template <ClaimScalar T>
T second_moment(const Vector<T>& l, const Vector<T>& p) {
  T sum(0);
  for (Index i = 0; i < l.size(); ++i) sum += square(l(i)) * p(i);
  return sum;
}

/// ηℓ·(u - p) + η²ℓ²·p.
template <ClaimScalar T>
T step_bound(const T& eta, const Vector<T>& l, const Vector<T>& u, const Vector<T>& p) {
  return eta * (inner(l, u) - inner(l, p)) + square(eta) * second_moment(l, p);
}

}  // namespace lemmacheck
