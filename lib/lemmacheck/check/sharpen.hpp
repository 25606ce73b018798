#pragma once

// Brackets the value of a constant at which a claim file turns from true to false.

#include <filesystem>

#include <lemmacheck/check/result.hpp>

namespace lemmacheck {

struct SharpenOptions {
  std::string constant;  ///< The name in a line `let NAME = ...`.
  Real low;
  Real high;
  int digits = 8;  ///< The bracket closes to one unit of this significant digit.
  std::uint64_t seed = 1;
  /// Told the share of the narrowing that is done.
  std::function<void(double)> progress{};
  std::string step{};              ///< The step to sharpen, in a file that has several.
  std::filesystem::path folder{};  ///< Where the file's tables are.
};

/// What checking showed with the constant at one value.
struct Probe {
  Real value;
  Result result;

  /// It is contradicted, or in doubt, by simulated runs alone.
  bool rests_on_runs() const {
    return (result.verdict == Verdict::contradicted || result.verdict == Verdict::undecided) &&
           !result.witness && result.evidence;
  }
};

struct Bracket {
  Probe refuted;  ///< Or `contradicted`.
  Probe holds;    ///< `proved`, or `survived` at the full budget.
  /// A value between the two that is neither, if that stopped the narrowing.
  std::optional<Probe> obstacle{};
};

/// An end of the range neither holds nor is refuted.
struct UnsettledEnd : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `text` and `name` are as for `parse_claim`. Throws `InputError` unless the claim holds at one
/// end and is refuted at the other. If it changes more than once between them, finds one of the
/// changes.
Bracket sharpen(std::string_view text, std::string_view name, const SharpenOptions& options);

}  // namespace lemmacheck
