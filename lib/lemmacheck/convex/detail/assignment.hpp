#pragma once

#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// The Hungarian method: gives each row its own column, at the least total cost.
template <Field T>
class Assignment {
 public:
  /// `cost` has no more rows than columns.
  explicit Assignment(const Matrix<T>& cost)
      : cost_(cost),
        root_(cost.cols()),
        row_price_(cost.rows(), T(0)),
        column_price_(root_ + 1, T(0)),
        owner_(root_ + 1, nobody) {
    for (Index i = 0; i < cost.rows(); ++i) seat(i);
  }

  T total_cost() const {
    T sum(0);
    for (Index j = 0; j < root_; ++j) {
      if (owner_[j] != nobody) sum += cost_(owner_[j], j);
    }
    return sum;
  }

 private:
  static constexpr Index nobody = -1;

  /// Shortest paths, in reduced costs, from an extra column that holds the new row.
  struct Paths {
    std::vector<T> distance;
    std::vector<Index> previous;
    std::vector<bool> settled;
  };

  void seat(Index row) {
    Paths paths{std::vector<T>(root_ + 1, T(0)), std::vector<Index>(root_ + 1, nobody),
                std::vector<bool>(root_ + 1, false)};
    owner_[root_] = row;
    Index column = root_;
    while (owner_[column] != nobody) column = settle(paths, column);
    for (Index j = 0; j <= root_; ++j) {
      if (!paths.settled[j]) continue;
      const T gain = paths.distance[column] - paths.distance[j];
      row_price_[owner_[j]] += gain;
      column_price_[j] -= gain;
    }
    for (; column != root_; column = paths.previous[column]) {
      owner_[column] = owner_[paths.previous[column]];
    }
  }

  /// Extends the paths through `column`, and returns the nearest column not yet settled.
  Index settle(Paths& paths, Index column) const {
    paths.settled[column] = true;
    const Index i = owner_[column];
    Index nearest = nobody;
    for (Index j = 0; j < root_; ++j) {
      if (paths.settled[j]) continue;
      const T through = paths.distance[column] + cost_(i, j) - row_price_[i] - column_price_[j];
      if (paths.previous[j] == nobody || through < paths.distance[j]) {
        paths.distance[j] = through;
        paths.previous[j] = column;
      }
      if (nearest == nobody || paths.distance[j] < paths.distance[nearest]) nearest = j;
    }
    return nearest;
  }

  Matrix<T> cost_;
  Index root_;
  std::vector<T> row_price_;
  std::vector<T> column_price_;
  std::vector<Index> owner_;
};

}  // namespace lemmacheck::detail
