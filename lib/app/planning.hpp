#pragma once

#include "check_run.hpp"
#include "task.hpp"

namespace lemmacheck::app {

/// This shard's tasks, in order. Notes in `--out` what is to be checked. A selector that is at
/// fault goes to `complain`, and hides no other.
std::vector<Task> plan_tasks(const CheckRequest& request,
                             const std::function<void(std::string_view)>& complain);

}  // namespace lemmacheck::app
