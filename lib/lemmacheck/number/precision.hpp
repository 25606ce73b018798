#pragma once

#include <cstdint>

namespace lemmacheck {

/// Sets this thread's precision of `Real`, in decimal digits, until it is destroyed.
class Precision {
 public:
  static constexpr int default_digits = 50;

  explicit Precision(int digits);
  ~Precision();
  Precision(const Precision&) = delete;
  Precision& operator=(const Precision&) = delete;

  static int digits();
  static long bits();

 private:
  int previous_;
};

/// Work done on this thread, in nominal nanoseconds. Unlike a clock it repeats exactly, so budgets
/// count it. `Real` charges for itself; other code may charge for what it does in `double`.
std::uint64_t work_done();
void charge_work(std::uint64_t nanoseconds);

}  // namespace lemmacheck
