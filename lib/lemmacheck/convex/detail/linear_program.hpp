#pragma once

#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// Maximises gain·x over {x ≥ 0, Bx ≤ 0, Σx ≤ 1} by the simplex method, exactly on rationals.
/// With positive gains the maximum is at a distribution, or is 0 if none meets the constraints.
/// The start at 0 is degenerate, so Bland's rule chooses the pivots.
template <Field T>
class ConeProgram {
 public:
  /// The entries of B and of `gain` are of order 1.
  ConeProgram(const Matrix<T>& B, const Vector<T>& gain)
      : m_(B.rows() + 1),
        n_(gain.size()),
        table_(Matrix<T>::Constant(m_ + 1, n_ + 1, T(0))),
        basic_(m_),
        free_(n_) {
    for (Index j = 0; j < n_; ++j) {
      for (Index i = 0; i < B.rows(); ++i) table_(i, j) = B(i, j);
      table_(m_ - 1, j) = T(1);
      table_(m_, j) = -gain(j);
    }
    table_(m_ - 1, n_) = T(1);
    std::iota(free_.begin(), free_.end(), Index{0});
    std::iota(basic_.begin(), basic_.end(), n_);
    if constexpr (Rounded<T>) negligible_ = 4096 * working_epsilon<T>();
  }

  T maximum() {
    for (Index pivots = 0; pivots < 1000 * (m_ + n_); ++pivots) {
      const std::optional<Index> column = entering();
      if (!column) return table_(m_, n_);
      const std::optional<Index> row = leaving(*column);
      if (!row) break;
      exchange(*row, *column);
    }
    throw Undecided("rounding keeps a linear program over the polytope from ending");
  }

 private:
  std::optional<Index> entering() const {
    std::optional<Index> best;
    for (Index j = 0; j < n_; ++j) {
      if (table_(m_, j) < -negligible_ && (!best || free_[j] < free_[*best])) best = j;
    }
    return best;
  }

  std::optional<Index> leaving(Index column) const {
    std::optional<Index> best;
    T least(0);
    for (Index i = 0; i < m_; ++i) {
      if (!(table_(i, column) > negligible_)) continue;
      const T limit = table_(i, n_) > negligible_ ? T(table_(i, n_) / table_(i, column)) : T(0);
      if (best && (least < limit || (least == limit && basic_[*best] < basic_[i]))) continue;
      best = i;
      least = limit;
    }
    return best;
  }

  void exchange(Index row, Index column) {
    const T pivot = std::exchange(table_(row, column), T(1));
    for (Index j = 0; j <= n_; ++j) table_(row, j) /= pivot;
    for (Index i = 0; i <= m_; ++i) {
      if (i == row) continue;
      const T factor = std::exchange(table_(i, column), T(0));
      for (Index j = 0; j <= n_; ++j) table_(i, j) -= factor * table_(row, j);
    }
    std::swap(basic_[row], free_[column]);
  }

  Index m_;
  Index n_;
  Matrix<T> table_;  ///< The objective is its last row, the right-hand side its last column.
  std::vector<Index> basic_;
  std::vector<Index> free_;
  T negligible_ = T(0);
};

}  // namespace lemmacheck::detail
