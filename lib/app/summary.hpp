#pragma once

#include "task.hpp"

namespace lemmacheck::app {

/// What `check` prints. Claims that stand alone come first, and of those the ones that need
/// attention; then a table for each file of several steps.
std::string summary(const std::vector<Task>& tasks, bool colour);

}  // namespace lemmacheck::app
