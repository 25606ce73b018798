#pragma once

// Slates and their mixtures, in claims.

#include <numeric>

#include <lemmacheck/claim.hpp>
#include <lemmacheck/decompose/mixture.hpp>

namespace lemmacheck {

/// The s actions with the least keys, in that order.
template <ClaimScalar T>
std::vector<Index> least_keys(const Vector<T>& keys, Index s) {
  std::vector<Index> order(keys.size());
  std::iota(order.begin(), order.end(), Index{0});
  std::ranges::sort(
      order, [&](Index a, Index b) { return keys(a) == keys(b) ? a < b : keys(a) < keys(b); });
  order.resize(s);
  return order;
}

template <ClaimScalar T>
std::vector<Index> given_slate(Trial<T>& given, std::string_view name, Index s, Index K) {
  return least_keys<T>(given(name, vectors(reals(0, 1), K)), s);
}

/// That the weights are a distribution, and that no slate repeats an action.
template <ClaimScalar T>
void claim_mixture_of_slates(Trial<T>& given, const Mixture<T>& mixture) {
  const Vector<T> weights = copy_of<T>(mixture.weights);
  CLAIM(weights > 0);
  CLAIM(weights.sum() == 1);
  Index repeats = 0;
  std::vector<Index> last_slate(mixture.K, -1);
  for (Index k = 0; k < mixture.size(); ++k) {
    for (const Index action : mixture.slate(k)) {
      if (std::exchange(last_slate.at(action), k) == k) ++repeats;
    }
  }
  CLAIM(repeats == 0);
}

}  // namespace lemmacheck
