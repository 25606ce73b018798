#pragma once

#include <functional>

#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// A case that `still_fails`, with smaller sizes, fewer digits and more zeros. Exact arithmetic on
/// a large case of long fractions can take minutes, so this much shrinking is done in `double`
/// first.
Tape<double> coarsened(Tape<double> tape, const std::function<bool(Tape<double>&)>& still_fails);

}  // namespace lemmacheck::detail
