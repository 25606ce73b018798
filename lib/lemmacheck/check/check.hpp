#pragma once

#include <optional>

#include <lemmacheck/check/result.hpp>

namespace lemmacheck {

struct CheckOptions {
  std::uint64_t seed = 1;
  std::optional<std::int64_t> cases{};  ///< In place of the claim's own budget.
  std::optional<double> seconds{};      ///< Stops the search early. Results then vary.
  std::optional<Inputs> at{};           ///< Judges this case alone.
  bool thorough = false;                ///< A report's long simulations.
  bool stored_witness = true;           ///< If false, the search must refute an erratum itself.
  bool search = true;
  bool prove = true;
  /// Handed the result so far, a few times a second. That is never `survived`.
  std::function<void(const Result&)> progress{};
  bool simulate = true;  ///< The means of a claim file that are too large to sum.
};

/// The result before anything has run: an `error` that says what the claim and the options are.
Result blank_result(const Claim& claim, const CheckOptions& options);

/// Runs one claim. What the claim throws becomes a verdict; a bad `at` throws `InputError`.
Result check(const Claim& claim, const CheckOptions& options = {});

}  // namespace lemmacheck
