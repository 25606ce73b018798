#pragma once

#include <lemmacheck/check/check.hpp>

namespace lemmacheck::app {

/// One claim of a run, and what became of it.
struct Task {
  Claim claim;
  /// The claim file in whose table of steps it is shown. Empty if it stands alone.
  std::string table{};
  std::optional<Inputs> at{};  ///< The one case to judge.
  std::string passed_over{};   ///< Why it is not checked.
  std::optional<Result> result{};
  bool ended = false;
  bool kept = false;  ///< Its result is that of an earlier run.
};

}  // namespace lemmacheck::app
