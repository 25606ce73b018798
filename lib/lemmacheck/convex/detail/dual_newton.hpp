#pragma once

// Relative-entropy projection onto linear constraints, by Newton's method on the dual.
//
// The unknown is one or more distributions ("blocks") on the same points, and the constraints
// A·c ≤ b bind their sum c. For multipliers λ ≥ 0 each block is proportional to exp(θ - Aᵀλ). The
// dual objective is convex, with the slack b - A·c as its gradient. Only that gradient is used,
// since near the solution rounding hides every change in the objective itself.

#include <vector>

#include <lemmacheck/convex/convex_set.hpp>

namespace lemmacheck::detail {

template <class C, class T>
concept LinearConstraints =
    requires(const C& constraints, const Vector<T>& x, const std::vector<Index>& chosen) {
      { constraints.blocks() } -> std::same_as<Index>;
      { constraints.count() } -> std::same_as<Index>;
      // Aᵀx, b - A·c for the blocks x, and the chosen rows and columns of the dual's Hessian.
      { constraints.pressure(x) } -> std::same_as<Vector<T>>;
      { constraints.slack(x) } -> std::same_as<Vector<T>>;
      { constraints.curvature(x, chosen) } -> std::same_as<Matrix<T>>;
      constraints.in_double();
    };

template <Scalar T>
struct DualPoint {
  Vector<T> multipliers;
  Vector<T> log_weights;
  Vector<T> blocks{};
  Vector<T> slack{};
  /// The largest |min(λ_j, slack_j)|, which is zero exactly at the solution.
  T residual = T(0);
  /// The multiple of a Newton step that led here.
  double stride = 0;
};

/// Solves (H + damping·I) x = y from the lower triangle of a positive semidefinite H. No pivot is
/// below the damping in exact arithmetic, so none is let fall below it by rounding.
template <Scalar T>
Vector<T> solve_damped(Matrix<T> H, const T& damping, Vector<T> y) {
  const Index n = y.size();
  for (Index k = 0; k < n; ++k) {
    H(k, k) = max(H(k, k), T(0)) + damping;
    for (Index j = k + 1; j < n; ++j) {
      const T factor = H(j, k) / H(k, k);
      for (Index i = j; i < n; ++i) H(i, j) -= factor * H(i, k);
      y(j) -= factor * y(k);
    }
  }
  for (Index k = n - 1; k >= 0; --k) {
    for (Index j = k + 1; j < n; ++j) y(k) -= H(j, k) * y(j);
    y(k) = midpoint(T(y(k) / H(k, k)));
  }
  return y;
}

template <Scalar T, LinearConstraints<T> C>
class DualNewton {
 public:
  explicit DualNewton(const C& constraints)
      : constraints_(constraints),
        tolerance_(working_epsilon<T>() * T(constraints.blocks()) *
                   T(std::floating_point<T> ? 1 << 8 : 1 << 24)) {}

  const T& tolerance() const { return tolerance_; }
  bool solved(const DualPoint<T>& at) const { return !certainly_less(tolerance_, at.residual); }

  DualPoint<T> point_at(const Vector<T>& log_weights, const Vector<T>& multipliers) const {
    return moved({Vector<T>::Constant(multipliers.size(), T(0)), log_weights}, multipliers);
  }

  DualPoint<T> solve(const Vector<T>& log_weights) const {
    DualPoint<T> at = descend(log_weights, first_guess(log_weights));
    if constexpr (std::floating_point<T>) {
      if (!solved(at)) return annealed(log_weights);
    }
    return at;
  }

 private:
  DualPoint<T> descend(const Vector<T>& log_weights, const Vector<T>& guess) const {
    DualPoint<T> at = point_at(log_weights, guess);
    const Index most_steps = 200 + 20 * constraints_.count();
    constexpr double most_damping = 1.0 / 16;
    double damping = most_damping;
    for (Index step = 0; step < most_steps && !solved(at); ++step) {
      at = search_line(at, newton_direction(at, damping));
      // Nearly redundant constraints make a long valley, which a damped step only zigzags down.
      damping = std::clamp(at.stride > 1 ? damping / 8 : damping * 2, 1e-10, most_damping);
    }
    return at;
  }

  /// With enormous log-weights the dual is nearly piecewise linear, and Newton's method zigzags.
  /// Its solution is then nearly proportional to them, so a milder problem gives a good start.
  DualPoint<T> annealed(const Vector<T>& log_weights) const {
    const bool mild = std::ranges::all_of(entries_of(log_weights),
                                          [](const T& x) { return !is_finite(x) || abs(x) < 64; });
    if (mild) return descend(log_weights, first_guess(log_weights));
    return descend(log_weights, scaled(annealed(scaled(log_weights, T(0.25))).multipliers, T(4)));
  }

  /// The answer at half the precision, from which one or two steps finish.
  Vector<T> first_guess(const Vector<T>& log_weights) const {
    Vector<T> guess = Vector<T>::Constant(constraints_.count(), T(0));
    if constexpr (std::same_as<T, Real>) {
      if (Precision::digits() > 100) {
        const Precision half(Precision::digits() / 2 + 15);
        guess = DualNewton(constraints_).solve(log_weights).multipliers;
        for (Index j = 0; j < guess.size(); ++j) guess(j) = midpoint(guess(j));
        return guess;
      }
    }
    if constexpr (!std::floating_point<T>) {
      Vector<double> rough(log_weights.size());
      for (Index i = 0; i < rough.size(); ++i) {
        rough(i) = to_double(log_weights(i));
        if (is_finite(rough(i)) != is_finite(log_weights(i))) return guess;
      }
      const auto constraints = constraints_.in_double();
      rough = DualNewton<double, decltype(constraints)>(constraints).solve(rough).multipliers;
      for (Index j = 0; j < guess.size(); ++j) {
        if (is_finite(rough(j))) guess(j) = from_double<T>(rough(j));
      }
    }
    return guess;
  }

  /// The log-weights move with the multipliers, so large ones cost no accuracy in later steps.
  DualPoint<T> moved(const DualPoint<T>& from, const Vector<T>& change) const {
    DualPoint<T> to{from.multipliers, from.log_weights};
    const Vector<T> pressure = constraints_.pressure(change);
    for (Index first = 0; first < to.log_weights.size(); first += pressure.size()) {
      for (Index i = 0; i < pressure.size(); ++i) to.log_weights(first + i) -= pressure(i);
    }
    to.blocks = normalise_blocks(to.log_weights, constraints_.blocks());
    to.slack = constraints_.slack(to.blocks);
    for (Index j = 0; j < change.size(); ++j) {
      to.multipliers(j) = max(T(to.multipliers(j) + change(j)), T(0));
      to.residual = max(to.residual, T(abs(min(to.multipliers(j), to.slack(j)))));
    }
    return to;
  }

  /// Damping by the residual copes with redundant constraints and keeps convergence quadratic.
  Vector<T> newton_direction(const DualPoint<T>& at, double damping) const {
    const auto at_zero = [&](Index j) { return !certainly_less(T(0), at.multipliers(j)); };
    std::vector<Index> free;
    for (Index j = 0; j < constraints_.count(); ++j) {
      if (!at_zero(j) || certainly_less(at.slack(j), T(0))) free.push_back(j);
    }
    while (true) {
      Vector<T> step(std::ssize(free));
      for (Index k = 0; k < step.size(); ++k) step(k) = -at.slack(free[k]);
      step = solve_damped(constraints_.curvature(at.blocks, free),
                          T(at.residual * from_double<T>(damping)), step);
      Vector<T> direction = Vector<T>::Constant(constraints_.count(), T(0));
      for (Index k = 0; k < step.size(); ++k) direction(free[k]) = step(k);
      const auto blocked = [&](Index j) { return at_zero(j) && direction(j) < T(0); };
      if (std::erase_if(free, blocked) == 0) return direction;
    }
  }

  /// The step along `direction` at which multiplier j reaches zero.
  static double room(const DualPoint<T>& at, const Vector<T>& direction, Index j) {
    if (!(direction(j) < T(0))) return infinity<double>();
    return to_double(T(at.multipliers(j) / -direction(j)));
  }

  DualPoint<T> stepped(const DualPoint<T>& at, const Vector<T>& direction, double t) const {
    Vector<T> change = scaled(direction, from_double<T>(t));
    for (Index j = 0; j < change.size(); ++j) {
      if (room(at, direction, j) <= t) change(j) = -at.multipliers(j);
    }
    DualPoint<T> to = moved(at, change);
    to.stride = t;
    return to;
  }

  /// No multiplier may pass zero, nor outgrow the others by far: where the objective is nearly
  /// flat they would run off, and multiply the gap.
  static double longest_stride(const DualPoint<T>& at, const Vector<T>& direction) {
    double largest = 0;
    double fastest = 0;
    double longest = 1e300;
    for (Index j = 0; j < direction.size(); ++j) {
      largest = max(largest, to_double(at.multipliers(j)));
      fastest = max(fastest, abs(to_double(direction(j))));
      longest = min(longest, room(at, direction, j));
    }
    return min(longest, (64 + 4 * largest) / fastest);
  }

  /// How far a unit step moves two log-weights apart. While that is at most 1 the curvature
  /// changes by at most a factor e, and a Newton step is sure to descend.
  double reach(const Vector<T>& direction) const {
    const Vector<T> pressure = constraints_.pressure(direction);
    const auto [low, high] =
        std::minmax_element(pressure.data(), pressure.data() + pressure.size(),
                            [](const T& a, const T& b) { return certainly_less(a, b); });
    return to_double(T(*high - *low));
  }

  /// Doubles the step while the objective falls, which follows multipliers that run to infinity
  /// at a face of the simplex; then bisects, which finds the kinks that extreme weights make.
  DualPoint<T> search_line(const DualPoint<T>& at, const Vector<T>& direction) const {
    const T first_slope = midpoint(inner(at.slack, direction));
    if (!(first_slope < T(0))) return stepped(at, direction, 0);
    const double unit_reach = reach(direction);
    const double longest = longest_stride(at, direction);

    DualPoint<T> best = at;
    best.stride = 0;
    double low = 0;
    double high = infinity<double>();
    double t = min(1.0, longest);
    for (int trial = 0; trial < 200; ++trial) {
      DualPoint<T> next = stepped(at, direction, t);
      // The part of the first slope that is left; negative beyond the minimum.
      const double left = to_double(T(inner(next.slack, direction) / first_slope));
      const bool safe = t <= 1 && t * unit_reach <= 1;
      const bool doubling = t > 1 && !is_finite(high);
      const bool flat = left <= (doubling ? 0 : 0.25) && (safe || left >= 0);
      if (solved(next) || flat || (left >= 0 && t == longest)) return next;
      (left > 0 ? low : high) = t;
      if (left > 0) best = std::move(next);
      if (low > 0 && (high - low) * unit_reach <= 0.5) break;
      t = is_finite(high) ? (low + high) / 2 : min(2 * t, longest);
    }
    return best;
  }

  const C& constraints_;
  T tolerance_;
};

/// The blocks as `point`, with the certificate of the multipliers found, and its slack.
/// `refine(solution, tolerance)` may move them further, and says whether they settled.
template <Scalar T, LinearConstraints<T> C, std::predicate<DualPoint<T>&, const T&> Refine>
std::pair<Projection<T>, Vector<T>> project_by_dual(const C& constraints,
                                                    const Vector<T>& log_weights, Refine refine) {
  const DualNewton<T, C> newton(constraints);
  Vector<T> centre = log_weights;
  for (Index i = 0; i < centre.size(); ++i) centre(i) = midpoint(centre(i));
  DualPoint<T> at = newton.solve(centre);
  const bool converged =
      newton.solved(at) && is_finite(total(at.blocks)) && refine(at, newton.tolerance());
  if constexpr (std::same_as<T, Real>) {
    // The search only proposes multipliers. This evaluation of them is what the result rests on.
    for (Index j = 0; j < at.multipliers.size(); ++j)
      at.multipliers(j) = midpoint(at.multipliers(j));
    at = newton.point_at(log_weights, at.multipliers);
  }
  Projection<T> result{at.blocks, at.log_weights, at.multipliers, T(0), T(0), converged};
  for (Index j = 0; j < at.slack.size(); ++j) result.gap += at.multipliers(j) * abs(at.slack(j));
  return {std::move(result), std::move(at.slack)};
}

}  // namespace lemmacheck::detail
