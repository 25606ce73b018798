#pragma once

// Evaluates the expressions of a claim file for one case.

#include <map>
#include <variant>

#include <lemmacheck/language/detail/function.hpp>
#include <lemmacheck/language/detail/operations.hpp>

namespace lemmacheck::detail::language {

inline constexpr Index most_entries = 100'000;
inline constexpr Index most_entries_in_all = 5'000'000;
inline constexpr Index most_eliminated = 100;
inline constexpr Index most_terms = 2'000'000;
inline constexpr Index most_operations = 100'000'000;
inline constexpr Index largest_integer = 1'000'000'000'000'000;

/// A matrix row by row, a vector as one column, or a number as one entry.
template <class T>
  requires Number<std::remove_const_t<T>>
struct Grid {
  T* data = nullptr;
  Index rows = 0;
  Index columns = 0;

  Index size() const { return rows * columns; }
  T& operator[](Index i) const { return data[i]; }
  T& operator()(Index i, Index j) const { return data[i * columns + j]; }
  T* begin() const { return data; }
  T* end() const { return data + size(); }
  bool is_like(const Grid& other) const { return rows == other.rows && columns == other.columns; }
};

template <Number T>
using View = Grid<const T>;

/// The value of a node or a variable. Each call of a function has nodes of its own, so a cell is
/// never in use twice at once.
template <Number T>
struct Cell {
  Kernel<T> kernel = nullptr;  ///< None where the value is already there.
  std::array<Cell*, 2> operands{};
  T number{};
  View<T> view{};  ///< Of `storage`, of `number`, or of part of another cell.
  const Node* node = nullptr;
  std::vector<T> storage{};
};

/// The operands of an entrywise operation, where a number stands for every entry.
template <Number T>
struct Paired {
  View<T> shape;
  const T* left_entries;
  const T* right_entries;
  Index left_step;
  Index right_step;

  const T& left(Index i) const { return left_entries[i * left_step]; }
  const T& right(Index i) const { return right_entries[i * right_step]; }
};

template <Number T>
struct Sequence {
  struct Term {
    std::uint64_t epoch = 0;  ///< It is defined if this is the sequence's.
    Index rows = 0;
    std::vector<T> entries{};
    Index columns = 0;
    bool is_hosts = false;  ///< A copy, which a round that is run again may define anew.
  };

  std::uint64_t epoch = 0;
  Index count = 0;
  Index first = 0;  ///< The index of the first to be defined.
  Index lowest = 0;
  Index highest = 0;
  std::vector<Term> terms{};  ///< Those after the first and those before it, in turn.

  bool has(Index i) const {
    return count > 0 && place(i) < terms.size() && terms[place(i)].epoch == epoch;
  }
  std::size_t place(Index i) const { return i >= first ? 2 * (i - first) : 2 * (first - i) - 1; }
};

/// What a thread keeps from case to case, so that a case allocates nothing.
template <Number T>
struct Workspace {
  std::uint64_t serial = 0;
  bool busy = false;
  std::vector<Cell<T>> variables{};
  std::vector<Cell<T>> results{};
  std::vector<Cell<T>*> cells{};  ///< By node.
  std::map<VariableId, Sequence<T>> sequences{};
  Index entries = 0;  ///< That the cells have room for.
  std::map<const Node*, std::vector<T>> prefixes{};
};

/// Computes for an evaluator on `Symbol` whatever does not depend on a symbol.
using Host = std::variant<std::monostate, Evaluator<double>*, Evaluator<Real>*>;

class Lottery;

/// Gives a draw its outcome.
template <Number T>
class Drawer {
 public:
  virtual ~Drawer() = default;
  virtual void draw(Cell<T>& cell) = 0;
  /// A mean has not visited all its outcomes, so the case can be no part of a proof.
  virtual void note_skipped_outcomes() {}
};

/// A thread may have any number at once.
template <Number T>
class Evaluator {
 public:
  /// Is told each term and each call that is read, as "x[3]" or "η(3)", and its value.
  using Watcher = std::function<void(VariableId, const std::string& label, View<T>, int axes)>;

  explicit Evaluator(const Script& script);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  ~Evaluator();

  const Script& script() const { return script_; }
  Cell<T>& cell(NodeId id) { return *cells_[id]; }

  /// A value lasts until its node is evaluated again.
  const T& number(Cell<T>& cell) { return computed(cell).number; }
  const T& number(NodeId id) { return number(cell(id)); }
  View<T> array(Cell<T>& cell) { return computed(cell).view; }
  View<T> array(NodeId id) { return array(cell(id)); }
  Index integer(NodeId id) {
    const T& x = number(id);
    if constexpr (std::same_as<T, double>) {
      if (abs(x) <= largest_integer && T(static_cast<Index>(x)) == x) return static_cast<Index>(x);
    }
    return nearest_integer(x, script_[id].text);
  }
  /// The same, of any size, or an infinity.
  T whole(NodeId id);
  Index size(NodeId id) {
    const Index n = integer(id);
    if (n < 0) misfit(script_[id].text, fmt::format("the size {} is negative", n));
    return n;
  }
  /// Of the index among `count` entries, from 0.
  Index position(NodeId index, Index count) {
    const Index i = integer(index);
    if (i < 1 || i > count) outside(index, i, count);
    return i - 1;
  }
  Paired<T> pair(NodeId left, NodeId right, std::string_view place);
  /// The rows and columns that `sizes` give.
  std::pair<Index, Index> shape(const Sizes& sizes, std::string_view place) {
    return sizes.empty() ? std::pair<Index, Index>(1, 1) : array_shape(sizes, place);
  }

  /// Room for the cell's value, which is an array.
  Grid<T> make(Cell<T>& cell, Index rows, Index columns, std::string_view place) {
    if (rows != cell.view.rows || columns != cell.view.columns ||
        cell.view.data != cell.storage.data()) {
      reshape(cell, rows, columns, place);
    }
    spend(4 + rows * columns, place);
    return {cell.storage.data(), rows, columns};
  }
  /// The same for a value with any number of axes.
  Grid<T> make(Cell<T>& cell, int axes, std::pair<Index, Index> shape, std::string_view place) {
    return axes == 0 ? Grid<T>{&cell.number, 1, 1} : make(cell, shape.first, shape.second, place);
  }
  /// Gives the cell a value that outlasts it.
  static void share(Cell<T>& cell, View<T> value) {
    cell.view.data == &cell.number ? void(cell.number = value[0]) : void(cell.view = value);
  }

  Cell<T>& variable(VariableId id) { return space_.variables[id]; }
  void assign(VariableId id, View<T> value) {
    share(variable(id), value);
    if constexpr (std::same_as<T, Symbol>) hand_to_host(id);
  }
  void assign(VariableId id, const T& value) { assign(id, View<T>{&value, 1, 1}); }

  /// Starts from the other's variables, and reads its sequences.
  void stand_in_for(Evaluator& other);

  // For an evaluator on `Symbol` with a host.
  void withhold_from_host(VariableId id) { symbolic_.push_back(id); }
  bool is_for_host(const Node& node) const {
    return host.index() > 0 &&
           std::ranges::find_first_of(node.reads, symbolic_) == node.reads.end();
  }
  View<T> value_of(VariableId id);
  /// The lowest and the highest index of a sequence so far.
  std::pair<Index, Index> indices_of(VariableId sequence);
  bool has_term(VariableId sequence, Index index);

  Sequence<T>& sequence(VariableId id) { return (*sequences_)[id]; }
  void forget(VariableId sequence);
  Index sequences_forgotten() const { return forgotten_; }
  void define(VariableId sequence, Index index, View<T> value, std::string_view place);
  View<T> term(VariableId sequence, Index index, std::string_view place);

  void spend(Index operations, std::string_view place) {
    operations_ += operations;
    if (std::same_as<T, Real> || operations_ > most_operations) require_work_left(place);
  }
  /// Before Gaussian elimination, which cannot be interrupted.
  void spend_on_elimination(Index size, std::string_view place);
  /// For work that has a limit of its own.
  void allow_for(std::uint64_t work) { start_ += work; }
  void count_terms(Index count, std::string_view place);
  /// The partial results of a sum whose term depends on its index alone.
  std::vector<T>& prefixes(const Node& sum) { return space_.prefixes[&sum]; }
  /// For work that an earlier case may have done, which must not change what this one costs.
  void unbilled(const std::function<void()>& task);

  [[noreturn]] void misfit(std::string_view place, const std::string& message,
                           std::string_view fix = {}) const;
  [[noreturn]] void mismatch(View<T> a, View<T> b, int axes, std::string_view place) const;
  [[noreturn]] void past_limit(std::string_view place, const std::string& message,
                               std::string_view fix = {}) const;

  Host host{};
  Drawer<T>* drawer = nullptr;
  Lottery* lottery = nullptr;  ///< The one that it is writing.
  const Watcher* watcher = nullptr;
  /// An integer with no upper end has been drawn, so a case that is too large is no fault.
  bool unbounded = false;

 private:
  Cell<T>& computed(Cell<T>& cell) {
    if constexpr (std::same_as<T, Symbol>) {
      if (take_from_host(cell) || (lottery != nullptr && trace(cell))) return cell;
    }
    if (cell.kernel != nullptr) cell.kernel(*this, cell);
    return cell;
  }
  bool take_from_host(Cell<T>& cell);
  bool trace(Cell<T>& cell);
  bool sees_terms_of_host(VariableId sequence) const;
  void hand_to_host(VariableId id);
  Index nearest_integer(const T& x, std::string_view place) const;
  std::pair<Index, Index> array_shape(const Sizes& sizes, std::string_view place);
  void reshape(Cell<T>& cell, Index rows, Index columns, std::string_view place);
  void require_entries(Index rows, Index columns, std::string_view place) const;
  [[noreturn]] void outside(NodeId index, Index i, Index count) const;
  void require_work_left(std::string_view place) const;

  const Script& script_;
  Workspace<T>& space_;
  Cell<T>* const* cells_;
  std::map<VariableId, Sequence<T>>* sequences_ = &space_.sequences;
  std::uint64_t start_ = std::same_as<T, Real> ? work_done() : 0;
  Index operations_ = 0;
  Index terms_ = 0;
  Index forgotten_ = 0;
  Index sequence_entries_ = 0;
  std::vector<VariableId> symbolic_;  ///< The variables that the host does not have.
};

extern template class Evaluator<double>;
extern template class Evaluator<Real>;
extern template class Evaluator<Symbol>;

template <Number T>
std::string size_text(View<T> x, int axes) {
  return axes == 2 ? fmt::format("a {}×{} matrix", x.rows, x.columns)
                   : fmt::format("a vector of size {}", x.rows);
}

/// A pointwise row on single numbers.
template <Number T>
T apply(const Function& function, const T& a, const T& b) {
  if constexpr (std::same_as<T, Symbol>) {
    return Circuit::latest().apply(function, {a, b});
  } else if constexpr (std::same_as<T, Real>) {
    return function.pointwise->enclosed(std::array{a, b}.data());
  } else {
    return function.pointwise->rounded(std::array{a, b}.data());
  }
}

/// Calls `MACRO(T)` for each scalar of the evaluator.
#define LEMMACHECK_FOR_EACH_NUMBER(MACRO) MACRO(double) MACRO(Real) MACRO(Symbol)

}  // namespace lemmacheck::detail::language
