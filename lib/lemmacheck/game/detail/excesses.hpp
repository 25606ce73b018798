#pragma once

#include <cstdint>
#include <unordered_map>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// By how much independent samples exceed a bound that they cannot fall below. They need no upper
/// bound. Each is rounded down to 13 bits and counted, so memory does not grow with their number.
class Excesses {
 public:
  /// One that is negative, or no number, counts as 0.
  void add(double x);
  /// A lower limit on their mean, by the method of `confidence_limits`.
  double least_mean(double error_probability) const;

 private:
  std::unordered_map<std::uint64_t, Index> counts_;
};

}  // namespace lemmacheck::detail
