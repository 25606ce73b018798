#pragma once

#include <span>

#include "task.hpp"

namespace lemmacheck::app {

/// One file's steps: a row for each in order, those that need attention in full, and a count.
std::string step_table(std::span<const Task> steps, bool colour);

}  // namespace lemmacheck::app
