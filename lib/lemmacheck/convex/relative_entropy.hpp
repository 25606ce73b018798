#pragma once

#include <lemmacheck/convex/detail/validate.hpp>

namespace lemmacheck {
namespace detail {

template <Scalar T>
T log_of_ratio(const T& a, const T& b) {
  const T quotient = a / b;
  if constexpr (Rounded<T>) {
    const bool in_range = is_finite(quotient) && quotient >= std::numeric_limits<T>::min();
    if (!in_range) return log(a) - log(b);
  }
  return log(quotient);
}

}  // namespace detail

/// RE(u‖p) = Σ u_i ln(u_i/p_i) for nonnegative u and p, where 0 ln 0 = 0. It is infinite if some
/// u_i > 0 meets p_i = 0.
template <Scalar T>
T relative_entropy(const Vector<T>& u, const Vector<T>& p) {
  detail::refuse("first argument of RE", detail::negative_entry(u));
  detail::refuse("second argument of RE", detail::wrong_size(p.size(), u.size()));
  detail::refuse("second argument of RE", detail::negative_entry(p));
  T sum(0);
  for (Index i = 0; i < u.size(); ++i) {
    if (u(i) == T(0)) continue;
    if (p(i) == T(0)) return infinity<T>();
    sum += u(i) * detail::log_of_ratio(u(i), p(i));
  }
  return sum;
}

extern template double relative_entropy(const Vector<double>&, const Vector<double>&);
extern template Real relative_entropy(const Vector<Real>&, const Vector<Real>&);

}  // namespace lemmacheck
