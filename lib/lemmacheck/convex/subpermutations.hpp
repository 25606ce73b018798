#pragma once

// The polytope 𝓜 of nonnegative s×K matrices whose rows sum to 1 and columns to at most 1.

#include <lemmacheck/convex/detail/assignment.hpp>
#include <lemmacheck/convex/detail/faint_flows.hpp>

namespace lemmacheck {

template <Field T>
Vector<T> column_sums(const Matrix<T>& M) {
  Vector<T> sums = Vector<T>::Constant(M.cols(), T(0));
  for (Index j = 0; j < M.cols(); ++j) {
    for (Index i = 0; i < M.rows(); ++i) sums(j) += M(i, j);
  }
  return sums;
}

template <Field T>
Vector<T> row_sums(const Matrix<T>& M) {
  return column_sums<T>(M.transpose());
}

/// Why M is not in 𝓜. A square matrix is in 𝓜 exactly if it is doubly stochastic.
template <Field T>
Objection objection_to_subpermutation_mixture(const Matrix<T>& M) {
  detail::require_slate_size(M.rows(), M.cols());
  if (auto objection = detail::negative_entry(flattened(M), M.cols())) return objection;
  const Vector<T> rows = row_sums(M);
  for (Index i = 0; i < rows.size(); ++i) {
    if (!detail::misses(rows(i), T(1))) continue;
    return fmt::format("row {} sums to {}, not 1", i + 1, to_text(rows(i)));
  }
  const Vector<T> columns = column_sums(M);
  for (Index j = 0; j < columns.size(); ++j) {
    if (!detail::exceeds(columns(j), T(1))) continue;
    return fmt::format("column {} sums to {}, more than 1", j + 1, to_text(columns(j)));
  }
  return std::nullopt;
}

namespace detail {

/// That s distributions on K points add up to at most 1 at each point.
template <Scalar T>
struct ColumnLimits {
  Index s;
  Index K;

  Index blocks() const { return s; }
  Index count() const { return K; }
  ColumnLimits<double> in_double() const { return {s, K}; }
  Vector<T> pressure(const Vector<T>& multipliers) const { return multipliers; }

  Vector<T> slack(const Vector<T>& M) const {
    Vector<T> room = Vector<T>::Constant(K, T(1));
    for (Index i = 0; i < s; ++i) {
      for (Index j = 0; j < K; ++j) room(j) -= M(i * K + j);
    }
    return room;
  }

  Matrix<T> curvature(const Vector<T>& M, const std::vector<Index>& chosen) const {
    const Index n = std::ssize(chosen);
    Matrix<T> H = Matrix<T>::Constant(n, n, T(0));
    for (Index i = 0; i < s; ++i) {
      for (Index a = 0; a < n; ++a) {
        const T& entry = M(i * K + chosen[a]);
        H(a, a) += entry;
        for (Index b = a; b < n; ++b) H(b, a) -= entry * M(i * K + chosen[b]);
      }
    }
    return H;
  }
};

}  // namespace detail

/// Whether an entry far below the working precision need only be small, or have the right
/// logarithm.
enum class Accuracy { absolute, relative };

/// 𝓜/s, a set of distributions on the s·K entries taken row by row. With s = K it is the doubly
/// stochastic matrices.
template <Scalar T>
class Subpermutations {
 public:
  using Number = T;

  Subpermutations(Index s, Index K) : s_(s), K_(K) { detail::require_slate_size(s, K); }

  Index size() const { return s_ * K_; }
  Index rows() const { return s_; }
  Index columns() const { return K_; }
  /// The matrix of 𝓜 that a point stands for.
  Matrix<T> matrix_of(const Vector<T>& p) const;
  Objection objection_to(const Vector<T>& p) const;
  T least_cost(const Vector<T>& cost) const;

  /// Iterative. Multiplier j scales column j by exp(-λ_j), and the infeasibility is the largest
  /// excess of a column sum of `matrix_of(point)` over 1.
  Projection<T> project(const Vector<T>& weights) const;
  Projection<T> project_log(const Vector<T>& log_weights,
                            Accuracy accuracy = Accuracy::absolute) const;

 private:
  void require_a_slate_in_support(const Vector<T>& log_weights) const;

  Index s_;
  Index K_;
};

template <Scalar T>
Matrix<T> Subpermutations<T>::matrix_of(const Vector<T>& p) const {
  detail::refuse("point", detail::wrong_size(p.size(), size()));
  return unflattened(scaled(p, T(s_)), s_);
}

template <Scalar T>
Objection Subpermutations<T>::objection_to(const Vector<T>& p) const {
  if (auto objection = detail::not_a_distribution(p, size())) return objection;
  const Objection objection = objection_to_subpermutation_mixture(matrix_of(p));
  if (!objection) return std::nullopt;
  return fmt::format("as a {}×{} matrix times {}, its {}", s_, K_, s_, *objection);
}

template <Scalar T>
T Subpermutations<T>::least_cost(const Vector<T>& cost) const {
  detail::require_finite("costs", cost, size(), K_);
  return detail::Assignment<T>(unflattened(cost, s_)).total_cost() / T(s_);
}

template <Scalar T>
Projection<T> Subpermutations<T>::project(const Vector<T>& weights) const {
  detail::require_weights(weights, size(), K_);
  return project_log(logarithms(weights));
}

template <Scalar T>
Projection<T> Subpermutations<T>::project_log(const Vector<T>& log_weights,
                                              Accuracy accuracy) const {
  detail::require_log_weights(log_weights, size(), K_);
  require_a_slate_in_support(log_weights);
  const detail::ColumnLimits<T> limits{s_, K_};
  const auto refine = [&](detail::DualPoint<T>& at, const T& tolerance) {
    if (accuracy == Accuracy::absolute) return true;
    // The residuals hold however early the sweeps end, and `double` promises no more.
    constexpr bool rough = std::floating_point<T>;
    const bool settled = detail::FaintFlows<T>(at, s_, tolerance).balance(rough ? 500 : 50'000);
    at.slack = limits.slack(at.blocks);
    return settled || rough;
  };
  auto [result, slack] = detail::project_by_dual(limits, log_weights, refine);
  for (Index i = 0; i < size(); ++i) result.point(i) /= T(s_);
  for (Index j = 0; j < K_; ++j) result.infeasibility = max(result.infeasibility, T(-slack(j)));
  result.gap /= T(s_);
  return std::move(result);
}

template <Scalar T>
void Subpermutations<T>::require_a_slate_in_support(const Vector<T>& log_weights) const {
  if (std::all_of(log_weights.data(), log_weights.data() + size(), is_finite<T>)) return;
  Matrix<double> zeros(s_, K_);
  for (Index i = 0; i < size(); ++i) zeros(i / K_, i % K_) = is_finite(log_weights(i)) ? 0 : 1;
  if (detail::Assignment<double>(zeros).total_cost() > 0) {
    detail::refuse_projection("every slate has an entry of weight 0");
  }
}

#define LEMMACHECK_SUBPERMUTATIONS(prefix, T)                                      \
  prefix template Vector<T> column_sums(const Matrix<T>&);                         \
  prefix template Vector<T> row_sums(const Matrix<T>&);                            \
  prefix template Objection objection_to_subpermutation_mixture(const Matrix<T>&); \
  prefix template class Subpermutations<T>;
LEMMACHECK_SUBPERMUTATIONS(extern, double)
LEMMACHECK_SUBPERMUTATIONS(extern, Real)

}  // namespace lemmacheck
