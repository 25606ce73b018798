#pragma once

// Looks for where an increasing function of one number changes sign. It certifies nothing.

#include <lemmacheck/number/detail/special.hpp>
#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail::language {

/// F gives nothing where it has no value, which is taken to lie beyond the zero.
template <Scalar T, std::invocable<const T&> F>
class Bracket {
 public:
  Bracket(F f, const T& low, const T& high) : f_(f), low_(low), high_(high) {}

  /// An end, exactly as given, if F has no zero before it.
  T zero_from(const T& start) {
    const int sign = sign_at(start, 0);
    if (sign == 0) return start;
    T end = sign > 0 ? low_ : high_;
    if (is_finite(end)) {
      if (sign_at(end, -sign) != -sign) return end;
    } else {
      T reach = max(T(1), T(abs(start)));
      for (int tries = 0; true; ++tries, reach = settled(T(2 * reach * reach))) {
        end = settled(T(start - sign * reach));
        const int there = sign_at(end, -sign);
        if (there == 0 || tries == 12 || (there == sign && !is_finite(T(reach * reach))))
          return end;
        if (there == -sign) break;
      }
    }
    return narrowed(min(start, end), max(start, end), sign);
  }

 private:
  /// 0 also where an enclosure hides the sign.
  int sign_at(const T& x, int without_value) {
    const std::optional<T> y = f_(x);
    if (!y) return without_value;
    if (is_finite(*y)) older_ = std::exchange(newer_, std::pair(x, settled(*y)));
    return certainly_less(*y, T(0)) ? -1 : certainly_less(T(0), *y) ? 1 : 0;
  }

  /// Toward `low_`, where a zero may be extremely close, it is the logarithm that is halved.
  T middle(const T& a, const T& b) {
    if (a < 0 && b > 0) return T(0);
    const T origin = is_finite(low_) && low_ <= a ? low_ : a;
    const T near = a - origin;
    const T far = b - origin;
    if (certainly_equal(a, low_)) return origin + far * (shrink_ = settled(T(shrink_ * shrink_)));
    return certainly_less(T(0), near) && certainly_less(T(4 * near), far)
               ? T(origin + sqrt(near) * sqrt(far))
               : T((a + b) / 2);
  }

  /// The secant method while its steps keep shrinking, and otherwise bisection.
  T narrowed(T a, T b, int sign_at_start) {
    const T epsilon = 4 * working_epsilon<T>();
    T x = sign_at_start > 0 ? b : a;
    T last_step = b - a;
    T step_before = last_step;
    const long most_steps = std::same_as<T, double> ? 300 : 300 + 2 * Precision::bits();
    for (long steps = 0; steps < most_steps; ++steps) {
      std::optional<T> next;
      if (older_ && older_->second != newer_->second) {
        const auto& [u, fu] = *newer_;
        const T slope = (fu - older_->second) / (u - older_->first);
        next = settled(T(u - fu / slope));
        if (!certainly_less(T(epsilon * abs(u)), T(abs(*next - u))) && certainly_equal(u, x) &&
            steps > 1)
          return x;
      }
      const auto is_inside = [&] { return certainly_less(a, *next) && certainly_less(*next, b); };
      if (!next || !is_inside() || !certainly_less(T(2 * abs(*next - x)), step_before))
        next = settled(middle(a, b));
      if (!is_inside()) next = settled(T((a + b) / 2));
      if (!is_inside()) break;
      step_before = std::exchange(last_step, T(abs(*next - x)));
      x = *next;
      const int sign = sign_at(x, -sign_at_start);
      if (sign == 0) break;
      (sign > 0 ? b : a) = x;
    }
    return x;
  }

  F f_;
  T low_;
  T high_;
  T shrink_ = ratio<T>(7, 10);
  std::optional<std::pair<T, T>> older_;
  std::optional<std::pair<T, T>> newer_;
};

template <Scalar T, std::invocable<const T&> F>
T zero_of(F f, const T& low, const T& high, const T& start) {
  return Bracket<T, F>(f, low, high).zero_from(start);
}

/// A point well inside the interval.
template <Scalar T>
T inside(const T& low, const T& high) {
  if (is_finite(low)) return settled(T(is_finite(high) ? (low + high) / 2 : low + 1 + abs(low)));
  return is_finite(high) ? settled(T(high - 1 - abs(high))) : T(0);
}

}  // namespace lemmacheck::detail::language
