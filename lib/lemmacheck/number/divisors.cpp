#include <lemmacheck/number/detail/divisors.hpp>

#include <utility>

#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_divisors = 32;

thread_local DivisorWatch* watch = nullptr;

}  // namespace

DivisorWatch::DivisorWatch() : previous_(std::exchange(watch, this)) {}

DivisorWatch::~DivisorWatch() { watch = previous_; }

void DivisorWatch::note(const Real& divisor) {
  // What is kept exact is the drawing of an input, which is no part of the claim.
  if (watch != nullptr && watch->divisors_.size() < most_divisors && !KeepExact::active())
    watch->divisors_.push_back(divisor);
}

}  // namespace lemmacheck::detail
