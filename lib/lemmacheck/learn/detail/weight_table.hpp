#pragma once

#include <array>
#include <span>
#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// Nonnegative weights under a tree of sums, so that drawing an index or changing one weight takes
/// logarithmic time. Sums are always rebuilt by addition: nothing ever cancels.
template <Scalar T>
class WeightTable {
 public:
  explicit WeightTable(Index size) : size_(static_cast<std::size_t>(size)) {
    while (3 * first_leaf_ + 1 < size_) first_leaf_ = first_child(first_leaf_);
    sums_.assign(first_leaf_ + (size_ + 3) / 4 * 4, T(0));
  }

  std::span<const T> weights() const { return {&sums_[first_leaf_], size_}; }
  const T& total() const { return sums_[0]; }

  void set(Index i, const T& weight) {
    std::size_t node = first_leaf_ + static_cast<std::size_t>(i);
    sums_[node] = weight;
    do {
      node = parent(node);
      add_up(node);
    } while (node > 0);
  }

  /// Calls `write` with all the weights, as an Eigen vector.
  template <std::invocable<Eigen::Map<Vector<T>>> Write>
  void set_all(const Write& write) {
    write(Eigen::Map<Vector<T>>(&sums_[first_leaf_], static_cast<Index>(size_)));
    for (std::size_t first = first_leaf_, last = sums_.size() - 1; first > 0;) {
      first = parent(first);
      last = parent(last);
      for (std::size_t node = first; node <= last; ++node) add_up(node);
    }
  }

  /// Inverts the distribution function, to the accuracy of `double`. Never a weight of zero.
  Index sample(double uniform) const {
    double target = uniform * to_double(total());
    std::size_t node = 0;
    do {
      const T* children = &sums_[first_child(node)];
      std::array<double, 4> before{0, to_double(children[0])};
      before[2] = before[1] + to_double(children[1]);
      before[3] = before[2] + to_double(children[2]);
      // Counting instead of searching leaves no branch to mispredict.
      std::size_t child = (before[1] <= target) + (before[2] <= target) + (before[3] <= target);
      while (!(to_double(children[child]) > 0) && child > 0) [[unlikely]]
        --child;
      target -= before[child];
      node = first_child(node) + child;
    } while (node < first_leaf_);
    return static_cast<Index>(node - first_leaf_);
  }

 private:
  static std::size_t first_child(std::size_t node) { return 4 * node + 1; }
  static std::size_t parent(std::size_t node) { return (node - 1) / 4; }

  void add_up(std::size_t node) {
    const T* children = &sums_[first_child(node)];
    sums_[node] = (children[0] + children[1]) + (children[2] + children[3]);
  }

  std::size_t size_;
  std::size_t first_leaf_ = 1;
  std::vector<T> sums_;  ///< Level by level, four children to a node. Unused nodes hold zero.
};

}  // namespace lemmacheck::detail
