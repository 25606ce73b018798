#pragma once

#include <lemmacheck/search/detail/dice.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// The flavour of a whole case. Drawn for each number alone, the chance that all of them are
/// simple, or on an end, would vanish with the dimension.
enum class Mood { plain, corners, simple, mixed };

/// Draws fresh values: ends, simple fractions, tiny offsets from both, and structured arrays.
template <ClaimScalar T>
class Sampler {
 public:
  /// `size`, from 0 to 100 says how extreme the values may be.
  Sampler(Dice& dice, Mood mood, int size = 100) : dice_(dice), mood_(mood), size_(size) {}

  T number(const Block<T>& block);
  /// It may copy one of the `earlier` segments, closely or exactly.
  std::vector<T> values(const Block<T>& block, std::span<const Segment<T>> earlier);
  /// The entries of one round (see rounds.hpp).
  std::vector<T> round(const Block<T>& block);
  /// Rounds that alternate, repeat, spike or switch.
  std::vector<T> pattern(const Block<T>& block);

 private:
  double offset();
  T uniform(const Block<T>& block);
  T end(const Block<T>& block);
  T simple(const Block<T>& block);
  T any_magnitude(const Block<T>& block);
  T near(const T& centre, const Block<T>& block);
  T integer(Block<T> block);
  std::vector<T> independent(const Block<T>& block, Index size);
  std::vector<T> profile(const Block<T>& block, Index size);
  std::vector<T> sequence(const Block<T>& block, Index size);
  std::vector<T> matrix(const Block<T>& block);
  void jitter(std::vector<T>& values, const Block<T>& block);

  Dice& dice_;
  Mood mood_;
  int size_;
};

}  // namespace lemmacheck::detail
