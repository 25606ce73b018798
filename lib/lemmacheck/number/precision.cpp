#include <lemmacheck/number/precision.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck {
namespace {

constexpr int most_digits = 100'000;
thread_local int current_digits = Precision::default_digits;
thread_local bool keeping_exact = false;
thread_local std::uint64_t work = 0;
thread_local std::uint64_t last_work = std::numeric_limits<std::uint64_t>::max();

}  // namespace

Precision::Precision(int digits) : previous_(current_digits) {
  if (digits < 1 || digits > most_digits) {
    throw InputError(fmt::format("precision must be 1 to {} digits, not {}", most_digits, digits));
  }
  current_digits = digits;
}

Precision::~Precision() { current_digits = previous_; }

int Precision::digits() { return current_digits; }

long Precision::bits() { return current_digits * 3322L / 1000 + 8; }

std::uint64_t work_done() { return work; }

void charge_work(std::uint64_t nanoseconds) { work += nanoseconds; }

detail::WorkLimit::WorkLimit(std::uint64_t more) : previous_(last_work) {
  last_work = work + std::min(more, ~work);
}

detail::WorkLimit::~WorkLimit() { last_work = previous_; }

void detail::WorkLimit::enforce() {
  if (work > last_work) throw TooCostly("the case is too costly to finish; --at has no such limit");
}

std::uint64_t detail::WorkLimit::left() { return last_work - std::min(last_work, work); }

detail::KeepExact::KeepExact(bool on) : previous_(std::exchange(keeping_exact, on)) {}

detail::KeepExact::~KeepExact() { keeping_exact = previous_; }

bool detail::KeepExact::active() { return keeping_exact; }

}  // namespace lemmacheck
