#pragma once

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <vector>

#include <lemmacheck/learn/learner.hpp>

namespace lemmacheck {

/// A row of losses for each round, fixed in advance: a table, or a rule that takes no memory.
/// Copies share the table, and any number of threads may read at once.
template <Scalar T>
class Losses {
 public:
  /// Writes the row of round t, counted from 0. It must depend on t alone.
  using Rule = std::function<void(Index t, std::span<T> row)>;

  Losses() = default;
  Losses(Index rounds, Index width, Rule rule);
  /// A table, row after row.
  Losses(Index width, std::vector<T> entries);
  /// A table with a row for each round.
  explicit Losses(const Matrix<T>& table);

  Index rounds() const { return rounds_; }
  Index width() const { return width_; }

  /// `count` rows from round `first`, end to end. They may lie in `buffer`.
  std::span<const T> rows(Index first, Index count, std::vector<T>& buffer) const;

  template <std::invocable<Index, LossRow<T>> Visit>
  void for_each_row(Visit visit) const {
    std::vector<T> buffer;
    for (Index t = 0; t < rounds_; ++t) visit(t, rows(t, 1, buffer));
  }

  /// The sum of all the rows.
  std::vector<T> total() const;

 private:
  Index rounds_ = 0;
  Index width_ = 0;
  std::shared_ptr<const std::vector<T>> table_;
  Rule rule_;
};

template <Scalar T>
Losses<T>::Losses(Index rounds, Index width, Rule rule)
    : rounds_(rounds), width_(width), rule_(std::move(rule)) {
  if (rounds < 0 || width < 1) {
    throw InputError(fmt::format("losses cannot have {} rounds and {} columns", rounds, width));
  }
}

template <Scalar T>
Losses<T>::Losses(Index width, std::vector<T> entries) : width_(width) {
  if (width < 1 || std::ssize(entries) % width != 0) {
    throw InputError(fmt::format("{} losses do not fill rows of {}", entries.size(), width));
  }
  rounds_ = std::ssize(entries) / width;
  for (Index i = 0; i < std::ssize(entries); ++i) {
    if (is_finite(entries[i])) continue;
    throw InputError(
        fmt::format("the loss in row {}, column {} is not finite", i / width + 1, i % width + 1));
  }
  table_ = std::make_shared<const std::vector<T>>(std::move(entries));
}

template <Scalar T>
Losses<T>::Losses(const Matrix<T>& table) {
  std::vector<T> entries;
  entries.reserve(table.size());
  for (Index t = 0; t < table.rows(); ++t) {
    for (Index j = 0; j < table.cols(); ++j) entries.push_back(table(t, j));
  }
  *this = Losses(table.cols(), std::move(entries));
}

template <Scalar T>
std::span<const T> Losses<T>::rows(Index first, Index count, std::vector<T>& buffer) const {
  if (first < 0 || count < 0 || first + count > rounds_) {
    throw InputError(fmt::format("there is no round {} among {}", first + count, rounds_));
  }
  if (table_) return std::span(*table_).subspan(first * width_, count * width_);
  buffer.resize(count * width_);
  for (Index i = 0; i < count; ++i) rule_(first + i, std::span(buffer).subspan(i * width_, width_));
  return buffer;
}

template <Scalar T>
std::vector<T> Losses<T>::total() const {
  std::vector<T> sum(width_, T(0));
  for_each_row([&](Index, LossRow<T> z) {
    for (Index j = 0; j < width_; ++j) sum[j] += z[j];
  });
  return sum;
}

extern template class Losses<double>;
extern template class Losses<Real>;

/// The least and the most that something can be.
template <Scalar T>
struct Range {
  T low;
  T high;
};

/// What any play of the learner can lose on the row z. A learner that may play outside the convex
/// hull of its comparators must say so with a member `loss_range(z)` that gives the two numbers.
template <Learner L, Scalar T = typename L::Number>
Range<T> loss_range(L& learner, LossRow<typename L::Number> z) {
  if constexpr (requires { learner.loss_range(z); }) {
    const auto [low, high] = learner.loss_range(z);
    return {low, high};
  } else {
    std::vector<T> gains(z.begin(), z.end());
    for (T& gain : gains) gain = -gain;
    return {learner.best_fixed_loss(z), T(-learner.best_fixed_loss(LossRow<T>(gains)))};
  }
}

}  // namespace lemmacheck
