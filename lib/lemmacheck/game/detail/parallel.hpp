#pragma once

#include <functional>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

Index available_threads();

/// Calls `work` with each index below `count`, on the available threads, and passes on an
/// exception.
void in_parallel(Index count, const std::function<void(Index)>& work);

}  // namespace lemmacheck::detail
