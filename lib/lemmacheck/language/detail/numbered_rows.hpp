#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lemmacheck::detail::language {

/// Numbers rows of words from 0, and gives equal rows one number. The rows lie in one array, since
/// a node for each, as the standard containers have, would cost more than all else in a sum.
class NumberedRows {
 public:
  explicit NumberedRows(std::size_t width, std::size_t expected = 0) : width_(width) {
    std::size_t size = 16;
    while (size < 2 * expected) size *= 2;
    table_.assign(size, empty);
  }

  std::size_t size() const { return count_; }

  /// A new row gets the number `size()`.
  std::uint32_t number_of(std::span<const std::uint64_t> row) {
    if (2 * count_ >= table_.size()) grow();
    std::uint32_t& entry = find(row);
    if (entry != empty) return entry;
    words_.insert(words_.end(), row.begin(), row.end());
    return entry = count_++;
  }

 private:
  static constexpr std::uint32_t empty = ~std::uint32_t{0};

  std::uint32_t& find(std::span<const std::uint64_t> row) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : row) {
      hash = (hash ^ word ^ (word >> 32)) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 29;
    }
    for (;; ++hash) {
      std::uint32_t& entry = table_[hash & (table_.size() - 1)];
      if (entry == empty) return entry;
      std::size_t same = 0;
      while (same < width_ && words_[entry * width_ + same] == row[same]) ++same;
      if (same == width_) return entry;
    }
  }

  void grow() {
    table_.assign(2 * table_.size(), empty);
    for (std::uint32_t i = 0; i < count_; ++i)
      find(std::span(words_).subspan(i * width_, width_)) = i;
  }

  std::size_t width_;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> table_;
  std::vector<std::uint64_t> words_;
};

}  // namespace lemmacheck::detail::language
