#pragma once

#include <chrono>
#include <optional>

#include <lemmacheck/certify/judge.hpp>

namespace lemmacheck::detail {

/// The time at which to stop early, if the user set one.
class Deadline {
 public:
  explicit Deadline(std::optional<double> seconds = std::nullopt) : seconds_(seconds) {}

  /// Whether that share of the time is gone.
  bool passed(double share = 1) const {
    if (!seconds_) return false;
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    return elapsed.count() >= share * *seconds_;
  }

 private:
  std::optional<double> seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// What the cases of one check add up to.
struct Tally {
  std::int64_t cases = 0;
  std::int64_t accepted = 0;
  std::int64_t certified = 0;
  std::int64_t excluded = 0;  ///< In `Real`.
  std::int64_t ties = 0;
  std::int64_t out_of_reach = 0;  ///< Unsettled, with no sign of a violation.
  Real tie_width;
  int digits = 0;

  // Of several cases, the one that is shortest to write.
  std::optional<Judgement> violation;
  std::optional<Judgement> error;
  std::optional<Judgement> suspicion;
  std::optional<Judgement> tightest;

  /// Counts a judgement. The caller counts `cases` and `accepted`.
  void add(const Judgement& judgement);
};

}  // namespace lemmacheck::detail
