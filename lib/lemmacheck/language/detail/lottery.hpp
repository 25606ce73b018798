#pragma once

// A random value at fixed inputs, as a circuit whose inputs are draws. The evaluator writes one on
// `Symbol`, with every loop unrolled. Sums over outcomes, runs and ranges all work on it.

#include <unordered_map>

#include <lemmacheck/language/detail/evaluator.hpp>
#include <lemmacheck/language/detail/law.hpp>

namespace lemmacheck::detail::language {

/// A node that no circuit can hold, such as a root. The evaluator computes it for each outcome.
struct Detour {
  struct Constants {
    std::vector<double> rounded;
    std::vector<Real> exact;
  };
  /// The value of a variable, or a term of a sequence.
  struct Capture {
    VariableId variable;
    std::optional<Index> term;
    Index rows;
    Index columns;
    std::shared_ptr<const Constants> constants{};  ///< Without them it takes the next operands.
  };

  NodeId node = none;
  std::vector<Capture> captures{};
  Index results = 1;
  std::pair<Real, Real> ends{-Real::infinity(), Real::infinity()};  ///< Of every result.

  template <ClaimScalar T>
  std::vector<T> take(const Script& script, std::span<const T> operands) const;
};

/// A draw or a detour. Its results are inputs of the circuit, in a row.
struct Event {
  const Law* law = nullptr;
  std::shared_ptr<const Detour> detour{};
  std::vector<Symbol> operands{};
  Symbol first{};

  int results() const { return law != nullptr ? 1 : static_cast<int>(detour->results); }
};

class Lottery {
 public:
  static constexpr std::size_t most_steps = 6'000'000;

  Lottery(const Script& script, const Rerun& rerun, bool exact)
      : script(script), rerun(rerun), circuit(exact, most_steps) {}

  bool is_random(Symbol x) const { return !circuit[x].constant; }
  /// Gives the first result.
  Symbol add(Event event);
  /// 1 where `index` is i, which counts from 1, and otherwise 0.
  Symbol is_at(Symbol index, Index i);
  void note_position(Symbol index, Index count) { positions_[index.id].count = count; }
  /// `entry(index)`, which has no value unless the index is from `first` to `last`.
  Symbol select(Symbol index, Index first, Index last, const std::function<Symbol(Index)>& entry);
  /// A step that has no value.
  Symbol no_value();
  /// The mean of `x` over the draws from that event on.
  Symbol mean_since(std::size_t first_event, Symbol x);

  const Script& script;
  const Rerun& rerun;
  Circuit circuit;
  std::vector<Event> events;
  std::map<VariableId, std::size_t> round_starts;  ///< By a loop's index, its round's first event.
  std::map<VariableId, Detour::Capture> lasting_captures;

 private:
  struct Position {
    Index count = 0;  ///< If positive, the index is known to be from 1 to this.
    std::vector<Symbol> indicators{};
  };

  Symbol with_outcome(Symbol x, std::size_t event, Symbol outcome);

  std::unordered_map<int, Position> positions_;
  Symbol no_value_;
};

/// Makes the cell's node a detour. False if it cannot be one.
bool make_detour(Evaluator<Symbol>& tracer, Cell<Symbol>& cell);

/// A draw's parameters, for each entry of its value.
template <Number T>
class Draws {
 public:
  Draws(Evaluator<T>& values, Cell<T>& cell);
  std::span<const T> parameters(Index entry);

  Grid<T> out;

 private:
  std::vector<View<T>> arrays_;
  std::vector<T> parameters_;
  bool weights_;
};

}  // namespace lemmacheck::detail::language
