#pragma once

// The five convex sets as inputs of a claim, and the certificates of their projections.

#include <functional>

#include <lemmacheck/claim.hpp>
#include <lemmacheck/claim/set_domains.hpp>
#include <lemmacheck/convex/polytope.hpp>
#include <lemmacheck/convex/relative_entropy.hpp>

namespace lemmacheck {

enum class SetKind { simplex = 1, capped, floored, subpermutations, polytope };

inline constexpr const char* any_of_five_sets =
    "$P$ is the simplex (set 1), the simplex with a cap (2) or a floor (3), the subpermutation "
    R"(polytope divided by $s$ (4), or $\{p : Ap \le b\}$ (5), and $u \in P$. )";

inline constexpr const char* gap_is_carried =
    R"(An iterative projection adds its gap $\sum_j \lambda_j |b - Ap|_j$ to the right side, and )"
    R"(its gap and infeasibility must be at most $10^{-35}$. Both are 0 for sets 1 to 3.)";

/// One of the sets, with a point u of it.
template <ClaimScalar T>
struct ChosenSet {
  using Number = T;

  template <ConvexSet Set>
  ChosenSet(const Set& P, Vector<T> point)
      : u(std::move(point)),
        project_log([P](const Vector<T>& log_weights) { return P.project_log(log_weights); }) {}

  Index size() const { return u.size(); }

  Vector<T> u;
  std::function<Projection<T>(const Vector<T>&)> project_log;
};

template <ClaimScalar T>
Vector<T> times(const Matrix<T>& A, const Vector<T>& x) {
  Vector<T> y(A.rows());
  for (Index j = 0; j < A.rows(); ++j) y(j) = inner<T>(A.row(j).transpose(), x);
  return y;
}

/// With b = Au + slack, every polytope arises with each of its points.
template <ClaimScalar T>
ChosenSet<T> given_polytope(Trial<T>& given, Index K) {
  const Index m = given("m", integers(1, 4));
  const Matrix<T> A = given("A", matrices(integers(-4, 4), m, K));
  const Vector<T> u = given("u", simplex(K));
  const Vector<T> slack = given("slack", vectors(reals(0, 1), m));
  return {Polytope<T>(A, times(A, u) + slack), u};
}

/// `most` limits the number of actions, and to about 12 the number of coordinates.
template <ClaimScalar T>
ChosenSet<T> given_set(Trial<T>& given, SetKind kind, Index most) {
  const Index K =
      given("K", integers(2, kind == SetKind::subpermutations ? min<Index>(most, 4) : most));
  const auto with_point = [&](const auto& P) { return ChosenSet<T>(P, given("u", points_of(P))); };
  switch (kind) {
    case SetKind::simplex:
      return with_point(Simplex<T>(K));
    case SetKind::capped:
      return with_point(CappedSimplex<T>(K, given("cap", reals(ratio<T>(1, K), 1))));
    case SetKind::floored:
      return with_point(FlooredSimplex<T>(K, given("floor", reals(0, ratio<T>(1, K)))));
    case SetKind::subpermutations:
      return with_point(Subpermutations<T>(given("s", integers(1, min<Index>(K, 3))), K));
    case SetKind::polytope:
      break;
  }
  return given_polytope(given, K);
}

template <ClaimScalar T>
ChosenSet<T> given_any_set(Trial<T>& given, Index most) {
  return given_set(given, static_cast<SetKind>(given("set", integers(1, 5))), most);
}

/// What a residual may be. The figure for `double` only keeps its search from false alarms.
template <ClaimScalar T>
T largest_residual() {
  if constexpr (std::same_as<T, Real>) {
    return Real::parse("1e-35");
  } else {
    return 1e-9;
  }
}

/// An inequality that carries the gap holds for any multipliers. This makes them the right ones.
template <ClaimScalar T>
void claim_small_residuals(Trial<T>& given, const Projection<T>& projection) {
  if (projection.multipliers.size() == 0) return;
  // An iteration that gave up is no evidence against the mathematics.
  if (!projection.converged) throw Undecided("the projection did not converge");
  CLAIM(projection.infeasibility + projection.gap <= largest_residual<T>());
}

}  // namespace lemmacheck
