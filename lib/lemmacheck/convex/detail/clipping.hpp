#pragma once

// Projection onto the distributions whose entries are all at most, or all at least, one level c.
//
// It clips the weights at a threshold τ and normalises. If the k most extreme weights are clipped
// and the others sum to S_k, then τ = c S_k/(1 - kc); the true τ is the least of these candidates
// for a cap, and the greatest for a floor. Every step from the weights to the clipped weights is
// monotone, so enclosures pass through without widening, and no tie needs to be decided.

#include <functional>
#include <utility>
#include <vector>

#include <lemmacheck/convex/simplex.hpp>

namespace lemmacheck::detail {

/// Increasing. In `Real`, entry k encloses the k-th smallest value even where enclosures overlap.
template <Field T>
std::vector<T> order_statistics(const Vector<T>& values) {
  std::vector<T> x(values.data(), values.data() + values.size());
  if constexpr (std::same_as<T, Real>) {
    std::ranges::stable_sort(x, std::less<>(), &Real::to_double);
    for (std::size_t i = 1; i < x.size(); ++i) {
      for (std::size_t j = i; j > 0 && !certainly_less_equal(x[j - 1], x[j]); --j) {
        x[j] = max(std::exchange(x[j - 1], min(x[j - 1], x[j])), x[j]);
      }
    }
  } else {
    std::sort(x.begin(), x.end());
  }
  return x;
}

enum class Limit { cap, floor };

template <Field T>
struct Clipping {
  Limit limit;
  T level;

  T clip(const T& x, const T& at) const { return limit == Limit::cap ? min(x, at) : max(x, at); }

  /// Whether x certainly needs no clipping at `at`.
  bool within(const T& x, const T& at) const {
    return limit == Limit::cap ? certainly_less_equal(x, at) : certainly_less_equal(at, x);
  }

  bool all_within_level(const Vector<T>& p) const {
    return std::all_of(p.data(), p.data() + p.size(), [&](const T& x) { return within(x, level); });
  }

  /// The mass left once k entries are at the level.
  T mass_left(Index k) const { return T(1) - T(k) * level; }

  /// False also where only rounding leaves any, as with k = 49 and a level of 1/49.
  bool leaves_mass(Index k) const {
    if constexpr (Rounded<T>) return mass_left(k) > 4 * working_epsilon<T>();
    return mass_left(k) > T(0);
  }

  /// The entries, from the last to be clipped to the first.
  std::vector<T> in_order(const Vector<T>& x) const {
    std::vector<T> order = order_statistics(x);
    if (limit == Limit::floor) std::ranges::reverse(order);
    return order;
  }

  /// `add(entry)` takes the next entry into S_k, and `candidate(factor)` gives factor·S_k.
  template <std::invocable<const T&> Add, std::invocable<const T&> Candidate>
  T threshold(const Vector<T>& x, Add add, Candidate candidate) const {
    std::optional<T> best;
    Index k = x.size();
    for (const T& entry : in_order(x)) {
      add(entry);
      if (!leaves_mass(--k)) continue;
      const T next = candidate(T(level / mass_left(k)));
      best = best ? clip(next, *best) : next;
    }
    return *best;
  }

  Vector<T> clipped(Vector<T> x, const T& at) const {
    for (Index i = 0; i < x.size(); ++i) x(i) = clip(x(i), at);
    return x;
  }

  /// Puts the entries that were certainly clipped exactly on the level, and none beyond it.
  void pin(Vector<T>& p, const Vector<T>& x, const T& at) const {
    for (Index i = 0; i < p.size(); ++i) p(i) = within(at, x(i)) ? level : clip(p(i), level);
  }

  Projection<T> project(const Vector<T>& weights) const {
    if constexpr (Rounded<T>) {
      return project_log(logarithms(weights));  // A threshold among subnormals has few digits.
    } else {
      T sum(0);
      const T at = threshold(
          weights, [&](const T& weight) { sum += weight; },
          [&](const T& factor) { return T(sum * factor); });
      Projection<T> result = Simplex<T>(weights.size()).project(clipped(weights, at));
      pin(result.point, weights, at);
      return result;
    }
  }

  Projection<T> project_log(const Vector<T>& log_weights) const
    requires Scalar<T>
  {
    const Simplex<T> simplex(log_weights.size());
    const Projection<T> plain = simplex.project_log(log_weights);
    if (all_within_level(plain.point)) return plain;
    ShiftedSum<T> rest;
    const T at = threshold(
        plain.log_weights, [&](const T& log_weight) { rest.add(log_weight); },
        [&](const T& factor) { return T(rest.shift + log(rest.sum * factor)); });
    Projection<T> result = simplex.project_log(clipped(plain.log_weights, at));
    pin(result.point, plain.log_weights, at);
    return result;
  }

  Objection objection_to(const Vector<T>& p, Index size) const {
    if (auto objection = not_a_distribution(p, size)) return objection;
    for (Index i = 0; i < size; ++i) {
      if (!(limit == Limit::cap ? exceeds(p(i), level) : exceeds(level, p(i)))) continue;
      return fmt::format("{} is {}, {} {}", entry_name(i), to_text(p(i)),
                         limit == Limit::cap ? "above the cap" : "below the floor", to_text(level));
    }
    return std::nullopt;
  }
};

}  // namespace lemmacheck::detail
