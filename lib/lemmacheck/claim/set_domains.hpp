#pragma once

// Domains for claims about convex sets and slates. Each reaches every point of its set, faces and
// vertices included, without calling a projection or a decomposition.

#include <lemmacheck/claim/domains.hpp>
#include <lemmacheck/convex/capped_simplex.hpp>
#include <lemmacheck/convex/floored_simplex.hpp>
#include <lemmacheck/convex/subpermutations.hpp>

namespace lemmacheck {
namespace detail {

/// Lowers the entries of x to fit in `room`, pours what that removes into the first entries that
/// can take it, and takes the result out of `room`. An x that already fits is unchanged.
template <ClaimScalar T>
Vector<T> poured(Vector<T> x, Vector<T>& room) {
  T spilled(0);
  for (Index j = 0; j < x.size(); ++j) {
    const T kept = min(x(j), room(j));
    spilled += x(j) - kept;
    x(j) = kept;
    room(j) -= kept;
  }
  for (Index j = 0; j < x.size(); ++j) {
    const T taken = min(spilled, room(j));
    x(j) += taken;
    room(j) -= taken;
    spilled -= taken;
  }
  return x;
}

}  // namespace detail

/// The s×K matrices of 𝓜; with s = K, the doubly stochastic matrices.
struct SubpermutationMixtures {
  Index s;
  Index K;

  template <ClaimScalar T>
  Matrix<T> draw(Choices<T>& choices) const {
    Matrix<T> M = rows_from(simplex(K), s).draw(choices);
    Vector<T> room = Vector<T>::Constant(K, T(1));
    for (Index i = 0; i < s; ++i) M.row(i) = detail::poured<T>(M.row(i).transpose(), room);
    return M;
  }
  bool contains(const Matrix<Real>& M) const {
    return M.rows() == s && M.cols() == K && !objection_to_subpermutation_mixture(M);
  }
  std::string describe() const {
    return fmt::format(
        "the nonnegative {}×{} matrices with rows summing to 1 and columns to at most 1", s, K);
  }
};

inline SubpermutationMixtures subpermutation_mixtures(Index s, Index K) { return {s, K}; }

namespace detail {

template <ClaimScalar T>
Vector<T> draw_point(const Simplex<T>& P, Choices<T>& choices) {
  return simplex(P.size()).draw(choices);
}

template <ClaimScalar T>
Vector<T> draw_point(const CappedSimplex<T>& P, Choices<T>& choices) {
  Vector<T> room = Vector<T>::Constant(P.size(), P.cap());
  return poured(simplex(P.size()).draw(choices), room);
}

template <ClaimScalar T>
Vector<T> draw_point(const FlooredSimplex<T>& P, Choices<T>& choices) {
  const T above = max(T(1 - T(P.size()) * P.floor()), T(0));
  Vector<T> p = scaled(simplex(P.size()).draw(choices), above);
  for (Index i = 0; i < p.size(); ++i) p(i) += P.floor();
  return p;
}

template <ClaimScalar T>
Vector<T> draw_point(const Subpermutations<T>& P, Choices<T>& choices) {
  const Matrix<T> M = subpermutation_mixtures(P.rows(), P.columns()).draw(choices);
  return scaled(flattened(M), ratio<T>(1, P.rows()));
}

template <ClaimScalar T>
std::string describe_set(const Simplex<T>& P) {
  return simplex(P.size()).describe();
}

template <ClaimScalar T>
std::string describe_set(const CappedSimplex<T>& P) {
  return fmt::format("simplex({}) with the cap {}", P.size(), to_text(P.cap()));
}

template <ClaimScalar T>
std::string describe_set(const FlooredSimplex<T>& P) {
  return fmt::format("simplex({}) with the floor {}", P.size(), to_text(P.floor()));
}

template <ClaimScalar T>
std::string describe_set(const Subpermutations<T>& P) {
  return fmt::format("{}, divided by {}, row by row",
                     subpermutation_mixtures(P.rows(), P.columns()).describe(), P.rows());
}

}  // namespace detail

template <TestsMembership Set>
struct PointsOf {
  using T = typename Set::Number;
  Set set;

  Vector<T> draw(Choices<T>& choices) const { return detail::draw_point(set, choices); }
  bool contains(const Vector<T>& p) const { return !set.objection_to(p); }
  std::string describe() const { return detail::describe_set(set); }
};

/// The points of a simplex, plain, capped or floored, or of `Subpermutations`. For a general
/// polytope draw the point u first, and then b = Au + slack.
template <TestsMembership Set>
PointsOf<Set> points_of(Set set) {
  return {std::move(set)};
}

}  // namespace lemmacheck
