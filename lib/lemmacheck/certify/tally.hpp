#pragma once

#include <chrono>
#include <map>
#include <optional>

#include <lemmacheck/certify/judge.hpp>

namespace lemmacheck::detail {

/// A second of nominal work (see `work_done`).
inline constexpr std::uint64_t second = 1'000'000'000;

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
struct CaseTally {
  std::int64_t cases = 0;
  std::int64_t accepted = 0;
  std::int64_t certified = 0;
  std::int64_t excluded = 0;  ///< In `Real`.
  std::int64_t ties = 0;
  std::int64_t out_of_reach = 0;  ///< Unsettled, with no sign of a violation.
  Real tie_width;
  int digits = 0;
  std::map<std::string, Real> largest;  ///< Of each whole input, among the cases certified.

  // Of several cases, the one that is shortest to write.
  std::optional<Judgement> violation;
  std::optional<Judgement> error;
  std::optional<Judgement> suspicion;
  std::optional<Judgement> strict_tie;

  std::optional<Judgement> worst;  ///< The violation by the most.
  std::optional<Judgement> tightest;
  std::optional<Judgement> tightest_nontrivial;

  /// Counts a judgement. The caller counts `cases` and `accepted`.
  void add(const Judgement& judgement);
  void add(const CaseTally& other);
};

/// Whether both sides of the case's comparison, or all entries of one input, are all but zero.
bool is_trivial(const Judgement& judgement);

/// Whether `a` fails by more than `factor` times as much as `b` does.
bool fails_by_more(const Judgement& a, const Real& factor, const Judgement& b);

}  // namespace lemmacheck::detail
