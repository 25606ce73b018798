#pragma once

#include <span>
#include <vector>

#include <lemmacheck/convex/subpermutations.hpp>

namespace lemmacheck {

/// Distinct actions, numbered from 0. In an ordered slate, or a permutation, entry i is the action
/// at position i; an unordered slate lists its actions in increasing order.
using Slate = std::span<const Index>;

/// Slates of `s` out of `K` actions, each with a positive weight.
template <Field T>
struct Mixture {
  Index s = 0;
  Index K = 0;
  std::vector<T> weights{};
  std::vector<Index> actions{};  ///< The slates, one after another.
  /// The largest entry of |what was decomposed - what the mixture rebuilds|. Zero if exact.
  T residual = T(0);

  Index size() const { return std::ssize(weights); }
  Slate slate(Index k) const { return Slate(actions).subspan(k * s, s); }

  /// The slate that a draw from [0, 1) selects. The last one takes any mass lost to rounding.
  Index sample(double uniform) const;
  /// The weighted sum of the slates' s×K subpermutation matrices.
  Matrix<T> matrix() const;
  /// For each action, the total weight of the slates that hold it.
  Vector<T> marginals() const { return column_sums(matrix()); }
};

template <Field T>
Index Mixture<T>::sample(double uniform) const {
  Index k = 0;
  for (; k + 1 < size(); ++k) {
    uniform -= to_double(weights[k]);
    if (uniform < 0) break;
  }
  return k;
}

template <Field T>
Matrix<T> Mixture<T>::matrix() const {
  Matrix<T> M = Matrix<T>::Constant(s, K, T(0));
  for (Index k = 0; k < size(); ++k) {
    for (Index i = 0; i < s; ++i) M(i, actions[k * s + i]) += weights[k];
  }
  return M;
}

/// The first `s` positions of every slate, with the weights unchanged.
template <Field T>
Mixture<T> truncate(const Mixture<T>& mixture, Index s) {
  if (s < 1 || s > mixture.s) {
    throw InputError(fmt::format("cannot keep {} of {} positions", s, mixture.s));
  }
  Mixture<T> top{s, mixture.K, mixture.weights, {}, mixture.residual};
  for (Index k = 0; k < mixture.size(); ++k) {
    const Slate kept = mixture.slate(k).first(s);
    top.actions.insert(top.actions.end(), kept.begin(), kept.end());
  }
  return top;
}

/// The s×K matrix with a 1 at (i, slate[i]) and zeros elsewhere.
template <Field T>
Matrix<T> subpermutation_matrix(Slate slate, Index K) {
  detail::require_slate_size(std::ssize(slate), K);
  for (auto action = slate.begin(); action != slate.end(); ++action) {
    if (*action < 0 || *action >= K || std::find(slate.begin(), action, *action) != action) {
      throw InputError(fmt::format("slate: entry {} is {}, not a new action from 0 to {}",
                                   action - slate.begin() + 1, *action, K - 1));
    }
  }
  return Mixture<T>{std::ssize(slate), K, {T(1)}, {slate.begin(), slate.end()}}.matrix();
}

#define LEMMACHECK_MIXTURE(prefix, T)                            \
  prefix template struct Mixture<T>;                             \
  prefix template Mixture<T> truncate(const Mixture<T>&, Index); \
  prefix template Matrix<T> subpermutation_matrix(Slate, Index);
LEMMACHECK_MIXTURE(extern, double)
LEMMACHECK_MIXTURE(extern, Real)

}  // namespace lemmacheck
