#pragma once

// Plays a schedule in `double`, for many runs side by side.

#include <lemmacheck/language/detail/schedule.hpp>

namespace lemmacheck::detail::language {

class Runs {
 public:
  static constexpr Index side_by_side = 64;

  explicit Runs(const Schedule& schedule);

  /// Plays the runs from `first` on, and gives all of the first output, then all of the next. One
  /// that has no value is NaN. `log`, if given, gets every result of the first run, in order.
  std::vector<double> play(std::uint64_t seed, Index first,
                           std::vector<double>* log = nullptr) const;
  /// What `play` charges, apart from its detours.
  std::uint64_t work() const { return work_; }

 private:
  class Batch;
  enum class Operation : std::uint8_t;

  struct Step {
    Operation operation;
    Schedule::Slot result;
    std::array<Schedule::Slot, 3> operands;  ///< A negative one is `~` a place in `constants_`.
  };

  const Schedule& schedule_;
  std::vector<Step> steps_;
  std::vector<double> constants_{0, 1};
  std::uint64_t work_ = 500;
};

}  // namespace lemmacheck::detail::language
