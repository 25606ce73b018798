#pragma once

#include <array>
#include <map>

#include <lemmacheck/certify/detail/examiner.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// Keeps single integers, which are mostly sizes, as small as the budget needs.
class Sizes {
 public:
  /// Of a range of n integers, only the first n^reach are used.
  double reach = 1;
  /// A case with draws may cost too much at any size. Its sizes in `Real` then start small, and
  /// grow.
  bool has_draws = false;

  /// `block`, which is at that place in a case, less the integers that are too large for now.
  template <ClaimScalar T>
  Block<T> narrowed(Block<T> block, std::size_t place) const;

  /// Whether no integer of the case is above its ceiling in `Real`.
  bool affords_exactly(const Tape<double>& tape) const;

  /// Lowers the ceiling of an integer with no upper end if the run was too costly, and raises one
  /// at which it was cheap.
  template <ClaimScalar T>
  void learn(const Tape<T>& tape, Ending ending, std::uint64_t work);

 private:
  struct Ceiling {
    double highest = largest_integer;
    double afforded = 1;
  };
  template <ClaimScalar T>
  bool has_ceiling(const Block<T>& block) const;
  template <ClaimScalar T>
  Ceiling ceiling_at(std::size_t place) const;
  template <ClaimScalar T>
  static constexpr std::size_t scalar = std::same_as<T, Real> ? 1 : 0;

  std::array<std::map<std::size_t, Ceiling>, 2> ceilings_;  ///< By scalar, and then by place.
};

/// Gives small, middling and full sizes equal work, where the full ones would take it all.
class SizeTurns {
 public:
  /// Cases count as cheap if they do less than `cheap_work` each.
  SizeTurns(Sizes& sizes, std::uint64_t cheap_work) : sizes_(sizes), cheap_work_(cheap_work) {}

  /// Does the task, which returns how many cases it ran, at the sizes whose turn it is.
  void take(const std::function<std::int64_t()>& task);
  bool costly() const {
    return work_.back() > cheap_work_ * static_cast<std::uint64_t>(full_cases_);
  }

 private:
  Sizes& sizes_;
  std::uint64_t cheap_work_;
  std::array<std::uint64_t, 3> work_{};
  std::int64_t full_cases_ = 0;
};

}  // namespace lemmacheck::detail
