#pragma once

// An array as a sequence of rounds: the entries of a vector, or the rows of a matrix.

#include <optional>

#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

template <ClaimScalar T>
Index rounds_of(const Block<T>& block) {
  return block.rows == 1 && block.kind != Block<T>::Kind::distributions ? block.columns
                                                                        : block.rows;
}

/// The entries in one round.
template <ClaimScalar T>
Index width_of(const Block<T>& block) {
  return block.rows == 1 && block.kind != Block<T>::Kind::distributions ? 1 : block.columns;
}

template <ClaimScalar T>
std::span<T> round_of(Segment<T>& segment, Index t) {
  const Index width = width_of(segment.block);
  return std::span(segment.values).subspan(t * width, width);
}

/// From round `start` on, the sequence repeats itself every `length` rounds.
struct Period {
  Index start = 0;
  Index length = 1;
};

/// The shortest period that covers the second half of the sequence, and comes at least twice.
template <ClaimScalar T>
std::optional<Period> period_of(const Segment<T>& segment) {
  constexpr Index longest = 256;
  const Index rounds = rounds_of(segment.block);
  const Index width = width_of(segment.block);
  for (Index length = 1; width > 0 && length <= std::min(rounds / 2, longest); ++length) {
    const Index shift = length * width;
    Index first = segment.size() - shift;
    while (first > 0 &&
           certainly_equal(segment.values[first - 1], segment.values[first - 1 + shift]))
      --first;
    const Index start = (first + width - 1) / width;
    if (start <= rounds / 2 && start + 2 * length <= rounds) return Period{start, length};
  }
  return std::nullopt;
}

}  // namespace lemmacheck::detail
