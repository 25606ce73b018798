#pragma once

// Designs: distributions π on a finite set of actions, the rows of a matrix, judged by
// g = max_a aᵀ Σ_π⁺ a. No design has g below the rank r of the actions, and a G-optimal one has
// g = r (Kiefer and Wolfowitz).

#include <cstdint>
#include <vector>

#include <lemmacheck/convex/basis.hpp>
#include <lemmacheck/convex/detail/points.hpp>
#include <lemmacheck/convex/detail/validate.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {

template <Field T>
struct Design {
  Vector<T> weights;
  T g;         ///< What these weights achieve: exact for rational actions.
  Index rank;  ///< The dimension of the span of the actions.
};

/// Σ_a weights(a) a aᵀ.
template <Field T>
Matrix<T> second_moment(const Matrix<T>& actions, const Vector<T>& weights) {
  if (weights.size() != actions.rows()) {
    throw InputError(fmt::format("{} actions have {} weights", actions.rows(), weights.size()));
  }
  Matrix<T> weighted(actions.cols(), actions.rows());
  for (Index a = 0; a < actions.rows(); ++a) {
    for (Index j = 0; j < actions.cols(); ++j) weighted(j, a) = weights(a) * actions(a, j);
  }
  return product(weighted, actions);
}

/// The design with these weights. Throws `InputError` unless its support spans the actions.
template <Field T>
Design<T> evaluate_design(const Matrix<T>& actions, const Vector<T>& weights) {
  detail::require_points(actions, "action");
  detail::refuse("the design", detail::not_a_distribution(weights, actions.rows()));
  Vector<double> log_weights(weights.size());
  for (Index a = 0; a < weights.size(); ++a) {
    const double least = certainly_less(T(0), weights(a)) ? std::numeric_limits<double>::min() : 0;
    log_weights(a) = log(max(to_double(weights(a)), least));
  }
  // g does not depend on the coordinates, and in these Σ_π is invertible and well scaled.
  const Basis<T> basis = heaviest_basis(actions, log_weights);
  for (const Index a : basis.members) {
    if (is_finite(log_weights(a))) continue;
    throw InputError(fmt::format("the design's support does not span action {}", a + 1));
  }
  const Matrix<T>& c = basis.coordinates;
  const Matrix<T> solved = solve<T>(second_moment(c, weights), c.transpose());
  T g(0);
  for (Index a = 0; a < c.rows(); ++a) {
    T leverage(0);
    for (Index i = 0; i < c.cols(); ++i) leverage += c(a, i) * solved(i, a);
    g = max(g, leverage);
  }
  return {weights, g, basis.rank()};
}

namespace detail {

/// Whole numbers in proportion to a nearly G-optimal design.
std::vector<std::int64_t> design_counts(const Basis<double>& basis, double excess);

}  // namespace detail

/// A design with rational weights that aims at g ≤ (1 + excess) r. The search runs in `double`
/// and gives up after 20,000 steps; the g returned is computed in T from the weights returned.
template <Field T>
Design<T> g_optimal_design(const Matrix<T>& actions, double excess = 1e-4) {
  detail::require_points(actions, "action");
  const Basis<T> basis = heaviest_basis<T>(actions, Vector<double>::Zero(actions.rows()));
  Basis<double> rounded{basis.members, Matrix<double>(actions.rows(), basis.rank())};
  for (Index i = 0; i < rounded.coordinates.size(); ++i) {
    rounded.coordinates(i) = to_double(basis.coordinates(i));
  }
  const std::vector<std::int64_t> counts = detail::design_counts(rounded, excess);
  const std::int64_t total = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
  Vector<T> weights(actions.rows());
  for (Index a = 0; a < weights.size(); ++a) weights(a) = ratio<T>(counts[a], total);
  return evaluate_design(actions, weights);
}

#define LEMMACHECK_DESIGN(prefix, T)                                             \
  prefix template Matrix<T> second_moment(const Matrix<T>&, const Vector<T>&);   \
  prefix template Design<T> evaluate_design(const Matrix<T>&, const Vector<T>&); \
  prefix template Design<T> g_optimal_design(const Matrix<T>&, double);
LEMMACHECK_DESIGN(extern, double)
LEMMACHECK_DESIGN(extern, Real)

}  // namespace lemmacheck
