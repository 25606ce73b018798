#pragma once

#include "check_run.hpp"

namespace lemmacheck::app {

/// Checks the claim files, and again whenever one of them or of their tables is saved, until the
/// program is interrupted.
int watch(const CheckRequest& request);

}  // namespace lemmacheck::app
