#pragma once

// The table of functions. A row says all that the language knows of one: pointwise_functions.cpp
// has those of single numbers, and array_functions.cpp the rest.

#include <tuple>

#include <lemmacheck/language/detail/circuit.hpp>
#include <lemmacheck/language/detail/script.hpp>
#include <lemmacheck/language/detail/series.hpp>

namespace lemmacheck::detail {
class Ball;
}

namespace lemmacheck::detail::language {

template <Number T>
class Evaluator;
template <Number T>
struct Cell;

/// Computes a node into its cell.
template <Number T>
using Kernel = void (*)(Evaluator<T>&, Cell<T>&);

enum class Binding {
  quantifier,
  disjunction,
  conjunction,
  negation,
  relation,
  sum,
  product,
  power,
  atom
};

/// #0, #1 and #2 stand for the operands. After # a letter asks for parentheses around all that
/// binds less than a product (p), a power (w) or an atom (a).
struct Notation {
  std::string_view latex{};  ///< If empty, the name and the operands in parentheses.
  Binding binding = Binding::atom;
  std::string_view text{};  ///< The same, for claim text.
  Binding text_binding = Binding::atom;
};

using Sizes = std::vector<NodeId>;

struct ShapeRule {
  /// A letter for each operand: (n)umber, (v)ector, (m)atrix, (s)quare matrix, an (a)rray of
  /// either kind, a number or a vector (o), or anything (*).
  std::string_view operands{};
  /// The sizes of the result; it may refuse the operands. If it is null, the result is a number.
  Sizes (*result)(Script&, const Node&) = nullptr;
  std::string_view advice{};  ///< For one who gave it something else.
};

/// Where the derivatives of a function do not tell how it bends.
enum class Contour { smooth, convex, concave, jumps };

/// What a function of single numbers is in each arithmetic. Those of arrays are made of these, and
/// get their derivatives and series by being run on `Symbol`.
struct Pointwise {
  double (*rounded)(const double* x);  ///< NaN where `enclosed` throws `Undefined`.
  Real (*enclosed)(const Real* x);
  /// The change of y = f(x) for the changes dx. At a kink it encloses the slopes of both sides.
  Symbol (*tangent)(const Symbol* x, const Symbol* dx, Symbol y);
  Series (*series)(Expansion&, const Series* x);  ///< Of finite operands.
  /// Its continuation to complex balls, which is finite only where it is analytic on all of them.
  void (*analytic)(Ball& y, const Ball* const* x, long bits);
  Contour contour;
};

struct Function {
  /// Between spaces. One in parentheses cannot be typed.
  std::string_view spellings;
  ShapeRule shape;
  Notation notation;
  std::tuple<Kernel<double>, Kernel<Real>, Kernel<Symbol>> kernels;
  Kernel<double> on_numbers = nullptr;  ///< Quicker, where every operand is a number.
  std::optional<Pointwise> pointwise{};
  Index cost = 1;  ///< In additions, for the count of work.
  /// The pointwise row by which it joins the terms of a range, if it can run over one.
  std::string_view joins{};

  std::string_view name() const { return spellings.substr(0, spellings.find(' ')); }
  int arity() const { return static_cast<int>(shape.operands.size()); }
};

std::vector<Function> pointwise_functions();
std::vector<Function> array_functions();
const std::vector<Function>& all_functions();

/// The rows of that spelling, which differ in the number or the shapes of their operands.
std::span<const Function* const> rows_named(std::string_view spelling);
const Function& pointwise_row(std::string_view spelling);

/// The rows that the rest of the language must recognise.
struct Core {
  const Function& add = pointwise_row("+");
  const Function& subtract = pointwise_row("-");
  const Function& multiply = pointwise_row("*");
  const Function& divide = pointwise_row("/");
  const Function& power = pointwise_row("^");
  const Function& negate = pointwise_row("(-)");
  const Function& least = pointwise_row("min");
  const Function& greatest = pointwise_row("max");
  const Function& less = pointwise_row("(<)");
  const Function& at_most = pointwise_row("(<=)");
  const Function& equal = pointwise_row("(==)");
  const Function& choose = pointwise_row("(if)");
  const Function& kink = pointwise_row("(kink)");
  const Function& same = pointwise_row("(same)");
};
const Core& core();

/// A pointwise row on series, any of which may be infinite.
Series apply(Expansion& expansion, const Function& function, std::span<const Series> x);

}  // namespace lemmacheck::detail::language
