#pragma once

#include <lemmacheck/convex/detail/dual_newton.hpp>
#include <lemmacheck/convex/detail/linear_program.hpp>

namespace lemmacheck {
namespace detail {

/// Bp ≤ 0 for one distribution p.
template <Scalar T>
struct Halfspaces {
  Matrix<T> B;

  Index blocks() const { return 1; }
  Index count() const { return B.rows(); }

  Halfspaces<double> in_double() const {
    Matrix<double> rough(B.rows(), B.cols());
    for (Index i = 0; i < B.size(); ++i) rough(i) = to_double(B(i));
    return {rough};
  }

  Vector<T> pressure(const Vector<T>& multipliers) const {
    Vector<T> sum = Vector<T>::Constant(B.cols(), T(0));
    for (Index i = 0; i < B.cols(); ++i) {
      for (Index j = 0; j < B.rows(); ++j) sum(i) += B(j, i) * multipliers(j);
    }
    return sum;
  }

  Vector<T> slack(const Vector<T>& p) const {
    Vector<T> room = Vector<T>::Constant(B.rows(), T(0));
    for (Index i = 0; i < B.cols(); ++i) {
      for (Index j = 0; j < B.rows(); ++j) room(j) -= B(j, i) * p(i);
    }
    return room;
  }

  /// The covariance of the chosen rows under p.
  Matrix<T> curvature(const Vector<T>& p, const std::vector<Index>& chosen) const {
    const Index n = std::ssize(chosen);
    const Vector<T> room = slack(p);
    Matrix<T> H = Matrix<T>::Constant(n, n, T(0));
    Vector<T> centred(n);
    for (Index i = 0; i < B.cols(); ++i) {
      for (Index a = 0; a < n; ++a) centred(a) = B(chosen[a], i) + room(chosen[a]);
      for (Index a = 0; a < n; ++a) {
        const T weighted = p(i) * centred(a);
        for (Index b = a; b < n; ++b) H(b, a) += weighted * centred(b);
      }
    }
    return H;
  }
};

}  // namespace detail

/// The distributions p with Ap ≤ b. Rows may be redundant, and an equation is two opposite rows.
template <Scalar T>
class Polytope {
 public:
  using Number = T;

  Polytope(const Matrix<T>& A, const Vector<T>& b);

  Index size() const { return rows_.B.cols(); }
  Objection objection_to(const Vector<T>& p) const;
  T least_cost(const Vector<T>& cost) const;

  /// Iterative, with a multiplier for each row of A.
  Projection<T> project(const Vector<T>& weights) const;
  Projection<T> project_log(const Vector<T>& log_weights) const;

 private:
  /// Whether some point of the set is zero wherever the weights are.
  bool meets_support(const Vector<T>& log_weights) const;

  /// Since p sums to 1, row j says (A_j - b_j)·p ≤ 0. It is kept divided by its largest entry.
  detail::Halfspaces<T> rows_;
  Vector<T> scales_;
};

template <Scalar T>
Polytope<T>::Polytope(const Matrix<T>& A, const Vector<T>& b) : rows_{A}, scales_(A.rows()) {
  detail::require_coordinates(A.cols());
  detail::require_finite("A", flattened(A), A.size(), A.cols());
  detail::require_finite("b", b, A.rows());
  for (Index j = 0; j < A.rows(); ++j) {
    T largest(0);
    for (Index i = 0; i < size(); ++i) largest = max(largest, T(abs(A(j, i) - b(j))));
    scales_(j) = certainly_less(T(0), largest) ? midpoint(largest) : T(1);
    for (Index i = 0; i < size(); ++i) rows_.B(j, i) = (A(j, i) - b(j)) / scales_(j);
  }
  if (!meets_support(Vector<T>::Constant(size(), T(0)))) {
    throw InputError("the set is empty: no distribution p has Ap ≤ b");
  }
}

template <Scalar T>
Objection Polytope<T>::objection_to(const Vector<T>& p) const {
  if (auto objection = detail::not_a_distribution(p, size())) return objection;
  const Vector<T> slack = rows_.slack(p);
  for (Index j = 0; j < slack.size(); ++j) {
    if (!detail::exceeds(T(0), slack(j))) continue;
    return fmt::format("row {} of Ap exceeds b by {}", j + 1, to_text(T(-slack(j) * scales_(j))));
  }
  return std::nullopt;
}

template <Scalar T>
T Polytope<T>::least_cost(const Vector<T>& cost) const {
  detail::require_finite("costs", cost, size());
  T unit(0);
  for (Index i = 0; i < size(); ++i) unit = max(unit, T(abs(cost(i))));
  if (unit == T(0)) return unit;
  Vector<T> gain(size());
  for (Index i = 0; i < size(); ++i) gain(i) = 2 - cost(i) / unit;
  return unit * (2 - detail::ConeProgram<T>(rows_.B, gain).maximum());
}

template <Scalar T>
Projection<T> Polytope<T>::project(const Vector<T>& weights) const {
  detail::require_weights(weights, size());
  return project_log(logarithms(weights));
}

template <Scalar T>
Projection<T> Polytope<T>::project_log(const Vector<T>& log_weights) const {
  detail::require_log_weights(log_weights, size());
  const bool positive = std::all_of(log_weights.data(), log_weights.data() + size(), is_finite<T>);
  if (!positive && !meets_support(log_weights)) {
    detail::refuse_projection("every point of the polytope has mass on an entry of weight 0");
  }
  auto [result, slack] =
      detail::project_by_dual(rows_, log_weights, [](const auto&...) { return true; });
  for (Index j = 0; j < slack.size(); ++j) {
    result.multipliers(j) /= scales_(j);
    result.infeasibility = max(result.infeasibility, T(-slack(j) * scales_(j)));
  }
  return std::move(result);
}

template <Scalar T>
bool Polytope<T>::meets_support(const Vector<T>& log_weights) const {
  Vector<T> inside(size());
  for (Index i = 0; i < size(); ++i) inside(i) = T(is_finite(log_weights(i)) ? 1 : 0);
  return !detail::exceeds(T(1), detail::ConeProgram<T>(rows_.B, inside).maximum());
}

extern template class Polytope<double>;
extern template class Polytope<Real>;

}  // namespace lemmacheck
