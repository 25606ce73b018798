#pragma once

#include <lemmacheck/convex/weights.hpp>

namespace lemmacheck {

/// The point of a set that is nearest to some weights in relative entropy.
///
/// A closed form leaves the certificate at its defaults, and in `Real` encloses the projection.
/// An iteration onto {Ap ≤ b} returns p ∝ weights·exp(-Aᵀλ) for the multipliers λ ≥ 0 that it
/// found; in `Real` it encloses that p, and the residuals say how nearly p is the projection.
template <Field T>
struct Projection {
  Vector<T> point{};
  /// Set by `project_log`: ln(point), up to terms that projecting ignores, such as a constant.
  /// Unlike `point` it does not underflow, and it stays narrow when projected again and again.
  Vector<T> log_weights{};

  Vector<T> multipliers{};
  /// The largest amount by which `point` breaks a constraint.
  T infeasibility = T(0);
  /// Σ λ_j |b - Ap|_j. For every u in the set, RE(u‖p) + RE(p‖q) ≤ RE(u‖q) + gap.
  T gap = T(0);
  /// Whether the optimality conditions hold to the working precision.
  bool converged = true;
};

/// A closed convex set of distributions on `size()` points. `project_log` takes the logarithms of
/// weights, with -inf for 0, and need only fill in `point`.
template <class P>
concept ConvexSet = Scalar<typename P::Number> && std::copyable<P> &&
                    requires(const P& set, const Vector<typename P::Number>& log_weights) {
                      { set.size() } -> std::convertible_to<Index>;
                      {
                        set.project_log(log_weights)
                      } -> std::same_as<Projection<typename P::Number>>;
                    };

/// A set that can test a point. A scalar that rounds is allowed the square root of its epsilon.
template <class P>
concept TestsMembership = requires(const P& set, const Vector<typename P::Number>& p) {
  { set.objection_to(p) } -> std::same_as<Objection>;
};

/// A set that knows the least value of cost·u over its points u.
template <class P>
concept MinimisesCosts = requires(const P& set, const Vector<typename P::Number>& cost) {
  { set.least_cost(cost) } -> std::convertible_to<typename P::Number>;
};

}  // namespace lemmacheck
