#pragma once

// The entries of a projection onto 𝓜 that are too small to show in any column sum.
//
// If n rows have nearly all their mass in n columns, those columns are full to the working
// precision over a whole range of multipliers, and Newton's method stops anywhere in it. The true
// multipliers make what other rows put into the block equal to what its own rows put outside. A
// learner at an extreme rate can bring such entries back, so it needs their logarithms right.
// Blocks nest, and are found by joining rows and columns from the largest entry down.

#include <numeric>

#include <lemmacheck/convex/detail/dual_newton.hpp>

namespace lemmacheck::detail {

template <Scalar T>
class FaintFlows {
 public:
  /// `at` solves the dual for an s×K matrix, to within `tolerance` in every column sum.
  FaintFlows(DualPoint<T>& at, Index s, const T& tolerance)
      : at_(at),
        s_(s),
        K_(at.slack.size()),
        accuracy_(tolerance * from_double<T>(exp(-log_faint))) {}

  /// Moves all of `at` but its slack. False if they did not settle.
  bool balance(Index most_sweeps) {
    const auto roomy = [&](const T& slack) {
      return to_double(slack) > exp(log_faint) * to_double(T(s_ * K_));
    };
    if (std::ranges::all_of(entries_of(at_.slack), roomy)) return true;
    for (Index i = 0; i < s_; ++i) {
      const T log_sum = log_total_weight<T>(at_.log_weights.segment(i * K_, K_));
      for (Index j = 0; j < K_; ++j) log_entry(i, j) = midpoint(T(log_entry(i, j) - log_sum));
    }
    Index sweeps = 0;
    while (sweeps < most_sweeps && sweep()) ++sweeps;
    if (sweeps > 0) at_.blocks = normalise_blocks(at_.log_weights, s_);
    return sweeps < most_sweeps;
  }

 private:
  /// A larger flow shows in the column sums, and Newton's method has settled it.
  static constexpr double log_faint = -16;

  T& log_entry(Index i, Index j) { return at_.log_weights(i * K_ + j); }

  /// Balances each block once. False if none moved.
  bool sweep() {
    std::vector<std::pair<double, Index>> edges;
    for (Index e = 0; e < s_ * K_; ++e) edges.emplace_back(to_double(at_.log_weights(e)), e);
    std::ranges::make_heap(edges);
    block_of_.resize(s_ + K_);
    std::iota(block_of_.begin(), block_of_.end(), Index{0});
    std::vector<Index> spare_columns(s_ + K_, 1);
    std::fill_n(spare_columns.begin(), s_, -1);
    const auto has_room = [&](Index block) { return spare_columns[block] > 0; };
    bool moved = false;
    while (!edges.empty() && !std::all_of(block_of_.begin(), block_of_.begin() + s_, has_room)) {
      std::ranges::pop_heap(edges);
      const auto [log_size, e] = edges.back();
      edges.pop_back();
      const Index a = block_of_[e / K_];
      const Index b = block_of_[s_ + e % K_];
      if (a == b) continue;
      for (const Index block : {a, b}) {
        if (log_size < log_faint && spare_columns[block] == 0 && balance_block(block)) moved = true;
      }
      std::ranges::replace(block_of_, b, a);
      spare_columns[a] += spare_columns[b];
    }
    return moved;
  }

  /// Raising the block's multipliers by δ scales its inflow by exp(-δ) and its outflow by exp(δ).
  bool balance_block(Index block) {
    // 1 for an entry that leaves the block, -1 for one that enters it.
    const auto crossing = [&](Index i, Index j) {
      return (block_of_[i] == block ? 1 : 0) - (block_of_[s_ + j] == block ? 1 : 0);
    };
    ShiftedSum<T> inflow;
    ShiftedSum<T> outflow;
    for (Index i = 0; i < s_; ++i) {
      for (Index j = 0; j < K_; ++j) {
        if (crossing(i, j) != 0) (crossing(i, j) > 0 ? outflow : inflow).add(log_entry(i, j));
      }
    }
    if (!is_finite(outflow.shift)) return false;
    T delta = midpoint(T((inflow.log_sum() - outflow.log_sum()) / 2));
    for (Index j = 0; j < K_; ++j) {
      if (block_of_[s_ + j] == block) delta = max(delta, T(-midpoint(at_.multipliers(j))));
    }
    if (!certainly_less(T(accuracy_ + 8 * working_epsilon<T>() * abs(outflow.shift)),
                        T(abs(delta))))
      return false;
    for (Index j = 0; j < K_; ++j) {
      if (block_of_[s_ + j] == block) at_.multipliers(j) = midpoint(at_.multipliers(j)) + delta;
      for (Index i = 0; i < s_; ++i) log_entry(i, j) += T(crossing(i, j)) * delta;
    }
    return true;
  }

  DualPoint<T>& at_;
  Index s_;
  Index K_;
  T accuracy_;
  std::vector<Index> block_of_;  ///< Of each row, and then of each column.
};

}  // namespace lemmacheck::detail
