#pragma once

// Reasons to give up on a case that say nothing against the claim.

#include <cstdint>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// A root of something that ties with zero, as the sides of `>=` may.
struct RootOfTie : Undecided {
  using Undecided::Undecided;
};

/// Enclosures have widened, as over a long recurrence, until they cannot be ordered.
struct TooWide : Undecided {
  using Undecided::Undecided;
};

/// A value exists only under a condition, such as convexity, that could not be established. Unlike
/// the others here it is never passed over, since `double` only guesses at such a value.
struct Unestablished : Undecided {
  using Undecided::Undecided;
};

struct TooCostly : Undecided {
  using Undecided::Undecided;
};

/// A mean has too many outcomes to be summed, so it can only be simulated.
struct TooManyOutcomes : TooCostly {
  using TooCostly::TooCostly;
};

/// The same at every size.
struct ContinuousLaw : TooManyOutcomes {
  using TooManyOutcomes::TooManyOutcomes;
};

/// The case is larger than a claim file may ask for.
struct PastLimit : InputError {
  explicit PastLimit(const InputError& refusal) : InputError(refusal) {}
};

/// While it lives, this thread's arithmetic on `Real` throws `TooCostly` after that much more work.
class WorkLimit {
 public:
  explicit WorkLimit(std::uint64_t work);
  ~WorkLimit();
  WorkLimit(const WorkLimit&) = delete;
  WorkLimit& operator=(const WorkLimit&) = delete;

  static void enforce();
  static std::uint64_t left();

 private:
  std::uint64_t previous_;
};

/// While it lives, this thread's rationals stay exact up to millions of bits, as inputs must.
class KeepExact {
 public:
  explicit KeepExact(bool on = true);
  ~KeepExact();
  KeepExact(const KeepExact&) = delete;
  KeepExact& operator=(const KeepExact&) = delete;

  static bool active();

 private:
  bool previous_;
};

/// Whether `x` is known not to be zero, yet too small for an enclosure to leave zero out.
bool has_underflowed(const Real& x);

}  // namespace lemmacheck::detail
