#pragma once

// Points of a slate polytope as mixtures of its vertices. All three are exact on rationals. A
// scalar that rounds may miss each sum by the square root of its epsilon, and gets a `residual`.
// An enclosure cannot be tested for zero, so `Real` input must be exact.

#include <lemmacheck/decompose/completion.hpp>
#include <lemmacheck/decompose/detail/greedy.hpp>
#include <lemmacheck/decompose/mixture.hpp>

namespace lemmacheck {
namespace detail {

/// Slates from the greedy terms of M and its defect. M has a row for each position, or one row
/// for all s of them. The K - s equal rows of the completion act as one, which is why an ordered
/// slate needs at most s(K - 1) + 1 terms, and not about K².
template <Field T>
Mixture<T> greedy_slates(const Matrix<T>& M, Index s, const T& negligible) {
  const Index K = M.cols();
  const Index per_row = s / M.rows();
  std::vector<Index> quotas(M.rows(), per_row);
  quotas.push_back(K - s);
  GreedyTerms<T> terms(with_defect_rows(M, 1), std::move(quotas), negligible);
  Mixture<T> mixture{s, K};
  mixture.actions.reserve((M.rows() * (K - 1) + 1) * s);
  std::vector<Index> slate(s + 1);  // Unplayed actions fall on the extra position.
  while (terms.next()) {
    const std::vector<Index>& owners = terms.owners();
    if (per_row == 1) {
      for (Index j = 0; j < K; ++j) slate[owners[j]] = j;
    } else {
      for (Index j = 0, i = 0; j < K; i += owners[j++] == 0 ? 1 : 0) slate[i] = j;
    }
    mixture.weights.push_back(terms.weight());
    mixture.actions.insert(mixture.actions.end(), slate.begin(), slate.end() - 1);
  }
  return mixture;
}

template <Field T>
Mixture<T> checked_slates(const Matrix<T>& M, Index s) {
  const T negligible = Rounded<T> ? T(8 * working_epsilon<T>()) : T(0);
  Mixture<T> mixture = greedy_slates(M, s, negligible);
  if constexpr (Rounded<T>) {
    const Vector<T> given = flattened(M);
    const Vector<T> rebuilt = M.rows() == s ? flattened(mixture.matrix()) : mixture.marginals();
    for (Index i = 0; i < given.size(); ++i) {
      mixture.residual = max(mixture.residual, T(abs(given(i) - rebuilt(i))));
    }
  }
  return mixture;
}

template <Field T>
Objection objection_to_marginals(const Vector<T>& marginals, Index s) {
  require_slate_size(s, marginals.size());
  if (auto objection = negative_entry(marginals)) return objection;
  for (Index j = 0; j < marginals.size(); ++j) {
    if (!exceeds(marginals(j), T(1))) continue;
    return fmt::format("{} is {}, more than 1", entry_name(j), to_text(marginals(j)));
  }
  if (!misses(total(marginals), T(s))) return std::nullopt;
  return fmt::format("the entries sum to {}, not s = {}", to_text(total(marginals)), s);
}

}  // namespace detail

/// A matrix of 𝓜 as a mixture of at most s(K - 1) + 1 ordered slates.
template <Field T>
Mixture<T> decompose_ordered(const Matrix<T>& M) {
  detail::refuse("cannot decompose the matrix", objection_to_subpermutation_mixture(M));
  return detail::checked_slates(M, M.rows());
}

/// A doubly stochastic matrix as a mixture of at most K² - 2K + 2 permutations.
template <Field T>
Mixture<T> birkhoff(const Matrix<T>& A) {
  if (A.rows() != A.cols()) {
    throw InputError(
        fmt::format("a doubly stochastic matrix is square, not {}×{}", A.rows(), A.cols()));
  }
  return decompose_ordered(A);
}

/// Numbers in [0, 1] that sum to s, as the marginals of a mixture of at most K unordered slates.
template <Field T>
Mixture<T> peel(const Vector<T>& marginals, Index s) {
  detail::refuse("cannot peel the marginals", detail::objection_to_marginals(marginals, s));
  return detail::checked_slates(unflattened(marginals, 1), s);
}

#define LEMMACHECK_BIRKHOFF(prefix, T)                                                 \
  prefix template Mixture<T> detail::greedy_slates(const Matrix<T>&, Index, const T&); \
  prefix template Mixture<T> decompose_ordered(const Matrix<T>&);                      \
  prefix template Mixture<T> birkhoff(const Matrix<T>&);                               \
  prefix template Mixture<T> peel(const Vector<T>&, Index);
LEMMACHECK_BIRKHOFF(extern, double)
LEMMACHECK_BIRKHOFF(extern, Real)

}  // namespace lemmacheck
