#pragma once

// Evaluates the expressions of a claim file for one case.

#include <map>

#include <lemmacheck/claim/detail/operations.hpp>

namespace lemmacheck::detail {

/// A matrix row by row, a vector as one column, or a number as one entry.
template <ClaimScalar T>
struct Entrywise {
  Index rows = 0;
  Index columns = 0;
  std::vector<T> entries;

  Index size() const { return rows * columns; }
  bool is_like(const Entrywise& other) const {
    return rows == other.rows && columns == other.columns;
  }
  T& operator()(Index i, Index j) { return entries[i * columns + j]; }
  const T& operator()(Index i, Index j) const { return entries[i * columns + j]; }
};

/// The operands of an entrywise operation, where a number stands for every entry.
template <ClaimScalar T>
struct Paired {
  const Entrywise<T>& shape;
  const T* left_entries;
  const T* right_entries;
  Index left_step;
  Index right_step;

  const T& left(Index i) const { return left_entries[i * left_step]; }
  const T& right(Index i) const { return right_entries[i * right_step]; }
};

/// What a thread keeps from case to case, so that a case allocates nothing.
template <ClaimScalar T>
struct Workspace {
  std::uint64_t serial = 0;
  std::vector<T> numbers;             ///< By variable.
  std::vector<Entrywise<T>> arrays;   ///< By variable.
  std::vector<Entrywise<T>> results;  ///< By node.
  Index entries = 0;                  ///< That those have room for.
  /// By node and precision, partial results of a sum whose term depends on its index alone.
  std::map<std::pair<NodeId, int>, std::vector<T>> prefixes{};
  /// What making them may cost unbilled, so that a case's work does not depend on earlier cases.
  std::uint64_t allowance = 3'000'000'000;
};

/// A thread has one at a time for each scalar.
template <ClaimScalar T>
class Evaluator {
 public:
  static constexpr Index most_entries = 100'000;
  static constexpr Index most_entries_in_all = 5'000'000;
  static constexpr Index most_eliminated = 100;
  static constexpr Index most_terms = 2'000'000;
  static constexpr Index most_steps = 100'000'000;
  static constexpr std::uint64_t most_work = 5'000'000'000;
  static constexpr Index largest_integer = 1'000'000'000'000'000;

  explicit Evaluator(const Script& script);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator() { charge_work(static_cast<std::uint64_t>(steps_) * work_of_a_step); }

  /// Of a node without axes.
  T number(NodeId id) {
    const Node& node = script_[id];
    if (node.op == Op::variable) return space_.numbers[node.variable];
    if constexpr (std::same_as<T, double>) {
      if (node.op == Op::number) return node.rounded;
    }
    return is_binary(node.op) ? binary_number(node) : computed_number(id);
  }
  Index integer(NodeId id) {
    const T x = number(id);
    if constexpr (std::same_as<T, double>) {
      if (abs(x) <= largest_integer && T(static_cast<Index>(x)) == x) return static_cast<Index>(x);
    }
    return nearest_integer(x, script_[id].text);
  }
  /// Of any node; valid until that node is evaluated again.
  const Entrywise<T>& array(NodeId id) {
    const Node& node = script_[id];
    if (node.sizes.empty()) return computed_array(id);
    if (node.op == Op::variable) return space_.arrays[node.variable];
    return node.op == Op::index ? take_row(node, space_.results[id]) : computed_array(id);
  }
  Paired<T> pair(NodeId left, NodeId right, std::string_view place);
  /// The rows and columns that `sizes` give.
  std::pair<Index, Index> shape(const std::vector<NodeId>& sizes, std::string_view place);

  T& number_of(int variable) { return space_.numbers[variable]; }
  Entrywise<T>& array_of(int variable) { return space_.arrays[variable]; }
  void resize(Entrywise<T>& out, Index rows, Index columns, std::string_view place) {
    if (rows != out.rows || columns != out.columns) reshape(out, rows, columns, place);
    count_steps(4 + rows * columns, place);
  }
  void count_steps(Index steps, std::string_view place) {
    steps_ += steps;
    if (std::same_as<T, Real> || steps_ > most_steps) require_work_left(place);
  }
  /// Before Gaussian elimination, which cannot be interrupted.
  void count_elimination(Index size, std::string_view place);

 private:
  static constexpr std::uint64_t work_of_a_step = std::same_as<T, double> ? 3 : 20;

  static constexpr Index prefix_stride = std::same_as<T, double> ? 1 : 4;
  static constexpr Index fewest_terms_for_prefixes = 16;

  struct Span {
    Index first;
    Index count;
  };

  T binary_number(const Node& node);
  [[gnu::noinline]] T computed_number(NodeId id);
  const Entrywise<T>& computed_array(NodeId id);
  Span span(const Node& range);
  T term(const Node& range, Index index);
  [[gnu::noinline]] T fold(NodeId id);
  T fold_from_prefixes(NodeId id, Span span);
  Index nearest_integer(const T& x, std::string_view place) const;
  Index position(NodeId index, Index size) {
    const Index i = integer(index);
    if (i < 1 || i > size) outside(index, i, size);
    return i - 1;
  }

  T summary(const Node& node);
  T norm(const Node& node);
  T kl(const Node& node);
  void entrywise(const Node& node, Entrywise<T>& out);
  const Entrywise<T>& take_row(const Node& node, Entrywise<T>& out);
  void rearrange(const Node& node, Entrywise<T>& out);
  void multiply(const Node& node, Entrywise<T>& out);
  void invert(const Node& node, Entrywise<T>& out);
  void stack(const Node& node, Entrywise<T>& out);
  void fold_arrays(const Node& node, Entrywise<T>& out);

  const Entrywise<T>& square_operand(const Node& node);
  Matrix<T> matrix_to_eliminate(const Node& node);
  void reshape(Entrywise<T>& out, Index rows, Index columns, std::string_view place);
  void require_work_left(std::string_view place) const;
  void require_entries(Index rows, Index columns, std::string_view place) const;
  [[noreturn]] void outside(NodeId index, Index i, Index size) const;
  [[noreturn]] void mismatch(const Entrywise<T>& a, const Entrywise<T>& b, int axes,
                             std::string_view place) const;
  [[noreturn]] void misfit(std::string_view place, const std::string& message,
                           std::string_view fix = {}) const;

  const Script& script_;
  Workspace<T>& space_;
  std::uint64_t start_ = work_done();
  Index steps_ = 0;
  Index terms_ = 0;
};

extern template class Evaluator<double>;
extern template class Evaluator<Real>;

}  // namespace lemmacheck::detail
