#pragma once

// A claim file as a tree, with its names resolved and the number of axes of every value known.

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck::detail {

// clang-format off
enum class Op {
  number, e, pi, variable,
  // Entry by entry.
  negate, exp, log, sqrt, abs, floor, ceil,
  add, subtract, multiply, divide, power, min, max,
  // From arrays to a number.
  reduce, dot, norm_1, norm_2, norm_inf, trace, det, kl, entropy,
  // Mostly to arrays.
  index, matmul, cumsum, outer, inv, transpose, diag, eye, list,
  // Over a range, with the operands term, first and last.
  fold, collect
};
// clang-format on

constexpr bool is_unary(Op op) { return op >= Op::negate && op <= Op::ceil; }
constexpr bool is_binary(Op op) { return op >= Op::add && op <= Op::max; }

/// A position in `Script::nodes`. Operands come before the nodes that use them.
using NodeId = int;

struct Node {
  static constexpr int no_variable = std::numeric_limits<int>::max();

  Op op = Op::number;
  std::vector<NodeId> operands{};
  std::string_view text{};  ///< Within `Script::text`.
  Op combine = Op::add;     ///< What a `reduce` or a `fold` joins its terms with.
  int variable = 0;         ///< The one that it reads, or that a range binds.
  Real exact{};
  double rounded = 0;
  /// An expression for the size along each axis: none for a number, two for a matrix.
  std::vector<NodeId> sizes{};
  /// The earliest input or index that the value depends on.
  int earliest = no_variable;
  int height = 0;

  int axes() const { return static_cast<int>(sizes.size()); }
  bool constant() const { return earliest == no_variable; }
};

/// What follows `in`.
struct Range {
  enum class Kind { integers, reals, simplex, psd };

  Kind kind = Kind::reals;
  NodeId low = 0;
  NodeId high = 0;
  bool low_open = false;
  bool high_open = false;
  std::vector<NodeId> sizes{};
};

struct Statement {
  enum class Kind { given, let, assume, claim };

  Kind kind = Kind::claim;
  std::string_view text{};
  Site site{};
  std::vector<int> variables{};  ///< Those that it introduces.
  Range range{};
  std::vector<NodeId> sides{};  ///< A `let` has one.
  std::vector<Relation> relations{};
  bool precedes_condition = false;  ///< A `for` or an `assume` comes later.
};

/// It is never copied or moved, since its parts point into its text.
struct Script {
  Script(std::string file, std::string content);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;

  const Node& operator[](NodeId id) const { return nodes[id]; }
  int line_of(std::string_view place) const;
  /// The message with the file, the line, a caret under `place` and, if given, the likely fix.
  InputError mistake(std::string_view place, std::string_view message,
                     std::string_view fix = {}) const;

  const std::string name;
  const std::string text;
  const std::uint64_t serial;  ///< Unlike the address, never that of an earlier script.
  std::vector<Node> nodes;
  std::vector<std::string_view> variables;
  std::vector<Statement> statements;
};

/// The body of the claim. Throws `InputError` where sizes do not fit or a limit is passed.
template <ClaimScalar T>
void run(const Script& script, Trial<T>& given);

}  // namespace lemmacheck::detail
