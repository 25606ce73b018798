#pragma once

// What each kind of node computes, apart from the rows of the table of functions.

#include <lemmacheck/language/detail/evaluator.hpp>

namespace lemmacheck::detail::language {

/// None for a node that needs no computing.
template <Number T>
Kernel<T> kernel_for(const Script& script, const Node& node);

// traversal.cpp
template <Number T>
void compute_fold(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_collection(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_best(Evaluator<T>& values, Cell<T>& cell);

// conditions.cpp
template <Number T>
void compute_truth(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_choice(Evaluator<T>& values, Cell<T>& cell);

// calculus.cpp
template <Number T>
void compute_derivative(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_over_reals(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_projection(Evaluator<T>& values, Cell<T>& cell);

// mean.cpp
template <Number T>
void compute_draw(Evaluator<T>& values, Cell<T>& cell);
template <Number T>
void compute_mean(Evaluator<T>& values, Cell<T>& cell);

/// Makes the rows, which were gathered in the cell's storage, its value.
template <Number T>
class Stack {
 public:
  Stack(Evaluator<T>& values, Cell<T>& cell, Index most_rows)
      : values_(values), cell_(cell), most_rows_(most_rows) {}

  void push(View<T> row) {
    const std::string_view place = cell_.node->text;
    if (rows_ == 0) out_ = values_.make(cell_, most_rows_, row.rows, place);
    if (row.rows != out_.columns) {
      values_.misfit(place, fmt::format("shapes do not match: rows of sizes {} and {}",
                                        out_.columns, row.rows));
    }
    std::ranges::copy(row, out_.data + rows_++ * out_.columns);
  }

  /// `row_sizes` say how wide a result with no rows is.
  void finish(const Sizes& row_sizes) {
    const std::string_view place = cell_.node->text;
    if (rows_ == 0) values_.make(cell_, 0, values_.shape(row_sizes, place).first, place);
    cell_.view.rows = rows_;
  }

 private:
  Evaluator<T>& values_;
  Cell<T>& cell_;
  Index most_rows_;
  Index rows_ = 0;
  Grid<T> out_;
};

/// The position, from 1, of the first of the least or the largest entries.
template <Number T>
T first_best(Evaluator<T>& values, View<T> x, bool largest, std::string_view place);

/// The value of the node, if it is a number that depends on a draw of the lottery being written.
template <Number T>
std::optional<Symbol> random_value(Evaluator<T>& values, NodeId id);

/// Ascending. Enclosures that overlap give enclosures of the k-th smallest.
template <Number T>
void sort_entries(std::span<T> x);

}  // namespace lemmacheck::detail::language
