#pragma once

// The greedy decomposition behind Birkhoff's theorem and slate peeling.
//
// Each column of a nonnegative matrix sums to 1, and row i sums to an integer, its quota. A term
// gives every column to one row within the support, and each row its quota of columns. It is
// removed with the weight of its smallest entry. The next term is not matched afresh: only the
// columns whose entries ran out are given away again, along augmenting paths.

#include <vector>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

template <Field T>
class GreedyTerms {
 public:
  /// What is left of an entry counts as zero once it is at most `negligible`.
  GreedyTerms(const Matrix<T>& A, std::vector<Index> quotas, const T& negligible)
      : rows_(A.rows()),
        columns_(A.cols()),
        negligible_(negligible),
        left_(A.size()),
        support_(A.size()),
        wanted_(std::move(quotas)),
        owner_(columns_, nobody),
        expiry_(columns_),
        reached_by_(rows_),
        visit_(rows_, 0) {
    for (Index j = 0; j < columns_; ++j) {
      unowned_.push_back(j);
      for (Index i = 0; i < rows_; ++i) set_left(i, j, A(i, j));
    }
  }

  /// Moves to the next term. False if the support holds none, which in exact arithmetic means
  /// that nothing is left.
  bool next() {
    for (Index i = 0; i < rows_ && !unowned_.empty(); ++i) {
      for (; wanted_[i] > 0; --wanted_[i]) {
        if (!augment(i)) return false;
      }
    }
    term_ = owner_;
    remove_term();
    return true;
  }

  const T& weight() const { return weight_; }
  /// The row that each column has in this term.
  const std::vector<Index>& owners() const { return term_; }

 private:
  static constexpr Index nobody = -1;

  /// A row on an augmenting path gives up `column` to `row`.
  struct Link {
    Index row;
    Index column;
  };

  void set_left(Index i, Index j, const T& amount) {
    left_[i * columns_ + j] = amount;
    support_[i * columns_ + j] = amount > negligible_ ? 1 : 0;
  }

  /// An entry in use is kept as the total weight at which it runs out, which spares a subtraction
  /// for every column of every term.
  void give(Index column, Index row) {
    if (owner_[column] != nobody) set_left(owner_[column], column, T(expiry_[column] - removed_));
    owner_[column] = row;
    expiry_[column] = removed_ + left_[row * columns_ + column];
  }

  void remove_term() {
    const T first = *std::min_element(expiry_.begin(), expiry_.end());
    weight_ = first - removed_;
    removed_ = first;
    const T horizon = removed_ + negligible_;
    for (Index j = 0; j < columns_; ++j) {
      if (horizon < expiry_[j]) continue;
      support_[owner_[j] * columns_ + j] = 0;
      ++wanted_[owner_[j]];
      owner_[j] = nobody;
      unowned_.push_back(j);
    }
  }

  /// Finds one more column for `start`, breadth first.
  bool augment(Index start) {
    ++visits_;
    queue_.clear();
    if (reach(start, {nobody, nobody})) return true;
    for (std::size_t head = 0; head < queue_.size(); ++head) {
      const Index row = queue_[head];
      const char* in_support = &support_[row * columns_];
      for (Index j = 0; j < columns_; ++j) {
        if (in_support[j] && visit_[owner_[j]] != visits_ && reach(owner_[j], {row, j}))
          return true;
      }
    }
    return false;
  }

  /// Adds `row` to the search. If it can take an unowned column, shifts the whole path.
  bool reach(Index row, Link link) {
    visit_[row] = visits_;
    reached_by_[row] = link;
    queue_.push_back(row);
    const auto open =
        std::ranges::find_if(unowned_, [&](Index j) { return support_[row * columns_ + j] != 0; });
    if (open == unowned_.end()) return false;
    give(*open, row);
    unowned_.erase(open);
    for (; link.row != nobody; link = reached_by_[link.row]) give(link.column, link.row);
    return true;
  }

  Index rows_;
  Index columns_;
  T negligible_;
  std::vector<T> left_;  ///< Row by row. Stale for the entries in use.
  std::vector<char> support_;
  std::vector<Index> wanted_;
  std::vector<Index> owner_;
  std::vector<Index> unowned_;
  std::vector<T> expiry_;
  T removed_ = T(0);

  std::vector<Index> term_;
  T weight_ = T(0);

  std::vector<Link> reached_by_;
  std::vector<Index> queue_;
  std::vector<Index> visit_;
  Index visits_ = 0;
};

}  // namespace lemmacheck::detail
