#pragma once

#include <map>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/store.hpp>

namespace lemmacheck::app {

struct CheckRequest {
  std::vector<std::string> folders{};  ///< That a paper may include from.
  std::vector<std::string> selectors;
  std::optional<std::string> step;
  CheckOptions options;
  int jobs = 1;
  Shard shard;
  std::optional<std::filesystem::path> out;
  bool resume = false;
  bool json = false;
  bool watch = false;
};

/// What carries over from one run to the next, while files are watched.
struct Rerun {
  std::map<std::pair<std::string, std::string>, Result> results{};  ///< By path and id.
  /// Asked often. If it says yes the run ends, and prints nothing more.
  std::function<bool()> is_overtaken{};
};

/// Checks, saves and prints the claims asked for, and gives the exit status.
int run_checks(const CheckRequest& request, Rerun& rerun);

}  // namespace lemmacheck::app
