#pragma once

#include <vector>

#include <lemmacheck/claim/choices.hpp>

namespace lemmacheck::detail {

/// `double` holds every integer up to this.
inline constexpr double largest_integer = 0x1p53;

/// Whether it is one integer, as a size or a horizon is.
template <ClaimScalar T>
bool is_size(const Block<T>& block) {
  return block.kind == Block<T>::Kind::integers && block.rows * block.columns == 1;
}

/// The numbers chosen for one block, and the block as it was when they were last played.
template <ClaimScalar T>
struct Segment {
  Block<T> block;
  std::vector<T> values;

  bool is_integer() const { return block.kind == Block<T>::Kind::integers; }
  bool is_size() const { return detail::is_size(block); }
  bool is_distribution() const { return block.kind == Block<T>::Kind::distributions; }
  Index size() const { return std::ssize(values); }
};

/// A case, as the choices that build it. Any edit is allowed: playing fits it to the domains.
template <ClaimScalar T>
using Tape = std::vector<Segment<T>>;

template <ClaimScalar T>
Index entries_of(const Tape<T>& tape) {
  Index count = 0;
  for (const Segment<T>& segment : tape) count += segment.size();
  return count;
}

struct Position {
  Index segment = 0;
  Index entry = 0;
};

/// How an array follows a change of its size.
enum class Resize { keep_front, keep_back, stretch, pad, repeat };
inline constexpr int resizes = 5;

/// The same set with exact ends, closed if they are integers. Throws `EmptyDomain`.
template <ClaimScalar T>
Block<T> usable(Block<T> block);

/// Moves the values into `block`. One that lay on an end of the old block stays on that end.
template <ClaimScalar T>
void fit(Segment<T>& segment, const Block<T>& block, Resize resize);

/// Lets the largest entry of a row, other than `spared`, bring the row's sum back to 1.
void balance(Segment<Real>& segment, Index row, Index spared = -1);

/// The point of the block's closure nearest to zero.
template <ClaimScalar T>
T anchor(const Block<T>& block) {
  return max(block.low, min(T(0), block.high));
}

/// A step that is large for `value` in `block`: the width, unless that dwarfs the value.
template <ClaimScalar T>
double natural_scale(const Block<T>& block, const T& value) {
  return std::min(to_double(T(block.high - block.low)), 10 * (1 + std::abs(to_double(value))));
}

/// About `x`, and in `Real` short to write.
template <ClaimScalar T>
T roughly(double x);
template <>
double roughly(double x);
template <>
Real roughly(double x);

/// Each value as a simple fraction, where one rounds to it.
Tape<Real> to_exact(const Tape<double>& tape);
Tape<double> to_rounded(const Tape<Real>& tape);

}  // namespace lemmacheck::detail
