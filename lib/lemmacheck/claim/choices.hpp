#pragma once

#include <span>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {

/// The two scalars of a claim: `double` searches and `Real` decides.
template <class T>
concept ClaimScalar = std::same_as<T, double> || std::same_as<T, Real>;

/// A block of numbers for the engine to choose.
template <ClaimScalar T>
struct Block {
  enum class Kind { integers, reals, distributions };

  Kind kind = Kind::reals;
  T low = T(0);
  T high = T(1);
  bool low_open = false;
  bool high_open = false;
  /// A vector is one row. Each row of `distributions` sums to 1.
  Index rows = 1;
  Index columns = 1;
};

/// Thrown by a domain that has no point for the earlier inputs. The case is skipped.
struct EmptyDomain {};

/// Where a domain gets its numbers. The engine generates, optimises and shrinks them block by
/// block, so a domain should draw a fixed number of blocks, and vary continuously with them.
template <ClaimScalar T>
class Choices {
 public:
  virtual ~Choices() = default;
  /// The entries row by row, valid until the next draw. In `Real` they are exact.
  virtual std::span<const T> draw(const Block<T>& block) = 0;
};

}  // namespace lemmacheck
