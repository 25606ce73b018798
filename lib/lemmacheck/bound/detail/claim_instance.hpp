#pragma once

// The inputs of a claim file, set by knobs. An array with a row for each round comes from one of
// the adversaries' families, and every other number has a knob of its own.

#include <lemmacheck/bound/measure.hpp>

namespace lemmacheck::detail {

/// The knobs that any one block of numbers may take.
inline constexpr Index most_knobs_of_a_block = 32;

/// What a block of numbers is to the claim that asks for it.
struct Part {
  enum class Role { other, horizon, rounds_in_rows, rounds_in_columns };
  Role role = Role::other;
  Index knobs = most_knobs_of_a_block;  ///< Where no family fills it.
  Index shortest = 0;                   ///< Of a horizon that has a knob.
};

/// The families for arrays by round, with entries from 0 to 1. All can be written in short form.
const Families& families_of_rounds();

/// The knobs that a pick of this family needs.
Index knobs_for(std::span<const Part> parts, const Family& family);

/// The horizon is `pick.size.n` or, if it has a knob, at most that.
template <ClaimScalar T>
class KnobChoices final : public Choices<T> {
 public:
  KnobChoices(std::span<const Part> parts, const Pick& pick) : parts_(parts), pick_(pick) {}

  std::span<const T> draw(const Block<T>& block) override;

 private:
  T integer(const Block<T>& block, const Part& part, Knobs& knobs) const;
  void fill_by_round(const Block<T>& block, bool in_rows, Knobs& knobs);

  std::span<const Part> parts_;
  const Pick& pick_;
  std::size_t place_ = 0;
  std::size_t first_knob_ = 0;
  std::vector<T> values_;
};

extern template class KnobChoices<double>;
extern template class KnobChoices<Real>;

}  // namespace lemmacheck::detail
