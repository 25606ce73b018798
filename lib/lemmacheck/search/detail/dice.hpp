#pragma once

#include <rapidcheck/Random.h>

#include <cmath>
#include <cstdint>
#include <vector>

namespace lemmacheck::detail {

/// Draws from RapidCheck's generator that, unlike the standard distributions, repeat everywhere.
class Dice {
 public:
  explicit Dice(const rc::Random& random) : random_(random) {}

  rc::Random split() { return {random_.next()}; }

  double unit() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }
  double between(double low, double high) { return low + (high - low) * unit(); }
  std::int64_t below(std::int64_t n) { return static_cast<std::int64_t>(random_.next() % n); }
  bool chance(double p) { return unit() < p; }
  int sign() { return chance(0.5) ? 1 : -1; }

  /// A number below 1, spread evenly over `decades` powers of ten.
  double fraction(double decades) { return std::pow(10.0, -decades * unit()); }

  template <class Item>
  const Item& one_of(const std::vector<Item>& items) {
    return items[below(std::ssize(items))];
  }

 private:
  rc::Random random_;
};

}  // namespace lemmacheck::detail
