#pragma once

// An expression at fixed sizes, as a straight line of operations on single numbers. The evaluator
// writes one when its scalar is `Symbol`. Derivatives, optima, integrals and the prover work on it,
// so they know nothing of arrays, sums or calls.

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <utility>

#include <lemmacheck/claim/choices.hpp>

namespace lemmacheck::detail::language {

struct Function;

/// The result of a step of this thread's latest `Circuit`.
struct Symbol {
  Symbol() = default;
  template <std::integral I>
  Symbol(I n) : id(whole(n)) {}

  static Symbol numbered(int id) {
    Symbol x;
    x.id = id;
    return x;
  }

  int id = 0;  ///< Every circuit starts with 0 and 1.

 private:
  static int whole(Index n);
};

/// The scalars of the evaluator.
template <class T>
concept Number = ClaimScalar<T> || std::same_as<T, Symbol>;

/// A part of an expression that no circuit can hold.
struct Opaque : Undecided {
  Opaque(const std::string& message, std::string_view where) : Undecided(message), place(where) {}
  std::string_view place;
};

class Circuit {
 public:
  struct Step {
    const Function* function = nullptr;  ///< None for an input or a given number.
    std::array<Symbol, 3> operands{};
    bool constant = false;  ///< Its value is known.
    bool is_share = false;  ///< Its value is known to be from 0 to 1.
    double rounded = 0;
  };

  /// Unless `exact`, its constants are kept in `double` alone.
  explicit Circuit(bool exact, std::size_t most_steps = 1'000'000);
  Circuit(const Circuit&) = delete;
  Circuit& operator=(const Circuit&) = delete;
  ~Circuit();
  static Circuit& latest();

  Symbol input();
  Symbol constant(double x);
  Symbol constant(const Real& x);
  Symbol apply(const Function& function, std::array<Symbol, 3> operands = {});

  void note_share(Symbol x) { steps_[x.id].is_share = true; }

  int size() const { return static_cast<int>(steps_.size()); }
  const Step& operator[](Symbol x) const { return steps_[x.id]; }
  std::span<const Symbol> operands(Symbol x) const;
  /// Of a constant.
  template <ClaimScalar T>
  T value(Symbol x) const {
    if constexpr (std::same_as<T, Real>) {
      return values_[x.id];
    } else {
      return steps_[x.id].rounded;
    }
  }
  bool is_exact() const { return exact_; }
  /// Whether a condition's value is known to be 1 or 0.
  std::optional<bool> truth(Symbol condition) const;

  /// The steps that the outputs need, in order. It does not look behind constants or `inputs`.
  std::vector<Symbol> steps_for(std::span<const Symbol> outputs,
                                std::span<const Symbol> inputs) const;
  /// Those of the outputs by each input in turn. An input may be any step.
  std::vector<Symbol> derivatives(std::span<const Symbol> outputs, std::span<const Symbol> inputs);
  Symbol derivative(Symbol output, Symbol input) {
    return derivatives({&output, 1}, {&input, 1})[0];
  }

  /// The prover's: decides a condition from what it knows of the inputs.
  std::function<std::optional<bool>(Symbol)> oracle;

 private:
  Symbol append(Step step, Real value = {});

  bool exact_;
  std::size_t most_steps_;
  Circuit* earlier_;
  std::vector<Step> steps_;
  std::vector<Real> values_;  ///< Beside the steps, if exact.
};

Symbol operator-(Symbol x);
Symbol operator+(Symbol a, Symbol b);
Symbol operator-(Symbol a, Symbol b);
Symbol operator*(Symbol a, Symbol b);
Symbol operator/(Symbol a, Symbol b);
inline Symbol& operator+=(Symbol& a, Symbol b) { return a = a + b; }
/// The row of the table with that spelling, on the operands.
Symbol apply(std::string_view spelling, Symbol a, Symbol b = {}, Symbol c = {});

inline bool is_zero(Symbol x) { return x.id == 0; }
/// dx times a slope. Where dx is 0 the slope need not be defined.
inline Symbol scaled(Symbol dx, Symbol slope) { return is_zero(dx) ? dx : dx * slope; }

/// Evaluates some steps of a circuit, at a point or over enclosures.
template <ClaimScalar T>
class Program {
 public:
  Program(const Circuit& circuit, std::span<const Symbol> outputs, std::span<const Symbol> inputs);

  void run(std::span<const T> point);
  /// Nothing where it is or may be undefined.
  std::optional<T> find(Symbol output) const;
  /// Throws there instead.
  T operator[](Symbol output) const;
  /// The slopes that were taken where a function may have a kink.
  std::vector<Symbol> open_kinks() const;

 private:
  void run_step(Symbol x);

  const Circuit& circuit_;
  std::vector<Symbol> inputs_;
  std::vector<Symbol> steps_;
  std::vector<T> values_;
  /// In `Real`. A fault is thrown only once it is read, since a branch not taken may have one.
  std::vector<std::exception_ptr> faults_;
};

template <>
void Program<double>::run_step(Symbol y);
template <>
void Program<Real>::run_step(Symbol y);
extern template class Program<double>;
extern template class Program<Real>;

}  // namespace lemmacheck::detail::language
