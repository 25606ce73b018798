#pragma once

#include <vector>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// While it lives, it lists the first numbers that this thread divides by, so that poles can be
/// looked for.
class DivisorWatch {
 public:
  DivisorWatch();
  ~DivisorWatch();
  DivisorWatch(const DivisorWatch&) = delete;
  DivisorWatch& operator=(const DivisorWatch&) = delete;

  static void note(const Real& divisor);
  const std::vector<Real>& divisors() const { return divisors_; }

 private:
  DivisorWatch* previous_;
  std::vector<Real> divisors_;
};

}  // namespace lemmacheck::detail
