#pragma once

#include <array>
#include <compare>
#include <vector>

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck::detail {

/// Numbers the links of a claim's chains. Past a few dozen they share numbers, so that a very long
/// chain costs the search no more than a short one.
class Links {
 public:
  static constexpr int most = 64;
  int number_of(int line, int link);

 private:
  struct Slot {
    int line = 0;
    int link = 0;
    int number = -1;
  };
  std::array<Slot, most> slots_{};
  int count_ = 0;
};

/// The tightest of the comparisons that one link of one claim made in a run.
struct Margin {
  int link = 0;
  double slack = 0;
  double size = 0;  ///< Of the two sides together.
  Relation relation = Relation::less_equal;

  double relative() const { return size > 0 ? slack / size : 0; }
  bool fails() const;
};

/// What one run showed, for steering the search.
template <ClaimScalar T>
struct Reading {
  enum class State { accepted, rejected, empty, broken };
  State state = State::empty;
  std::vector<Margin> margins;
  bool infinite = false;  ///< A side was, perhaps by overflow.

  // Of a rejected case.
  int assumptions_met = 0;
  T gap = T(0);  ///< The failed assumption's larger side less its smaller.
  double gap_size = 0;
  Relation gap_relation = Relation::less_equal;

  bool accepted() const { return state == State::accepted; }
  bool rejected() const { return state == State::rejected; }
};

template <ClaimScalar T>
void read(const Transcript<T>& transcript, Links& links, Reading<T>& reading);

/// Ways to rank slack. Each has minima that mislead, and they differ.
enum class Lens {
  relative,  ///< Finds a wrong constant, at any scale.
  guarded,   ///< The same, but shuns sides so small that they may be rounding.
  absolute,  ///< Has a slope even when one side is zero.
};
inline constexpr int lenses = 3;

struct Goal {
  int link = 0;
  Lens lens = Lens::relative;
  bool operator==(const Goal&) const = default;
};

/// Lower is nearer to a violation. Any accepted case is nearer than any rejected one.
struct Score {
  int obstacles = 0;
  double value = 0;
  auto operator<=>(const Score&) const = default;
};

double score(const Margin& margin, Lens lens);
template <ClaimScalar T>
Score score(const Reading<T>& reading, const Goal& goal);

}  // namespace lemmacheck::detail
