#pragma once

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/store.hpp>

namespace lemmacheck::app {

struct CheckRequest {
  std::vector<std::string> selectors;
  CheckOptions options;
  int jobs = 1;
  Shard shard;
  std::optional<std::filesystem::path> out;
  bool resume = false;
  bool json = false;
};

/// Checks, saves and prints the claims asked for, and gives the exit status.
int run_checks(const CheckRequest& request);

}  // namespace lemmacheck::app
