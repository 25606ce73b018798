#pragma once

#include <span>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// Nonnegative weights with running sums on two levels, so that drawing an index or changing one
/// weight takes about √size steps. Sums are always rebuilt by addition: nothing ever cancels.
template <Scalar T>
class WeightTable {
 public:
  explicit WeightTable(Index size)
      : size_(size),
        width_(static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(size))))),
        blocks_((size + width_ - 1) / width_),
        weights_(static_cast<std::size_t>(width_ * blocks_), T(0)),
        within_(weights_),
        before_(static_cast<std::size_t>(blocks_ + 1), T(0)) {}

  std::span<const T> weights() const { return {weights_.data(), static_cast<std::size_t>(size_)}; }
  const T& total() const { return before_.back(); }

  void set(Index i, const T& weight) {
    weights_[i] = weight;
    sum_block(static_cast<unsigned>(i) / static_cast<unsigned>(width_));
    sum_blocks();
  }

  /// Calls `write` with all the weights, as an Eigen vector.
  template <std::invocable<Eigen::Map<Vector<T>>> Write>
  void set_all(const Write& write) {
    write(Eigen::Map<Vector<T>>(weights_.data(), size_));
    for (Index block = 0; block < blocks_; ++block) sum_block(block);
    sum_blocks();
  }

  /// Inverts the distribution function, to the accuracy of `double`. Never a weight of zero.
  Index sample(double uniform) const {
    // Counting instead of searching leaves no branch to mispredict.
    double target = uniform * to_double(total());
    Index block = 0;
    for (Index b = 1; b < blocks_; ++b) block += to_double(before_[b]) <= target;
    target -= to_double(before_[block]);
    const Index first = block * width_;
    Index i = first;
    for (Index j = first; j < first + width_ - 1; ++j) i += to_double(within_[j]) <= target;
    while (i > 0 && to_double(weights_[i]) == 0) --i;
    return i;
  }

 private:
  void sum_block(Index block) {
    T sum(0);
    for (Index i = block * width_; i < (block + 1) * width_; ++i) within_[i] = sum += weights_[i];
  }

  void sum_blocks() {
    T sum(0);
    for (Index b = 1; b <= blocks_; ++b) before_[b] = sum += within_[b * width_ - 1];
  }

  Index size_;
  Index width_;
  Index blocks_;
  std::vector<T> weights_;  ///< Padded with zeros to whole blocks.
  std::vector<T> within_;   ///< The sum from the start of the block up to and including an entry.
  std::vector<T> before_;   ///< The sum of the blocks before a block; the last is the total.
};

}  // namespace lemmacheck::detail
