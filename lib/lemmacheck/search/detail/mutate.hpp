#pragma once

#include <lemmacheck/search/detail/dice.hpp>
#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

/// Makes one random move in the segment `index`, and sometimes in its fellows too. Step sizes are
/// spread evenly over `decades` powers of ten.
template <ClaimScalar T>
void mutate(Tape<T>& tape, Index index, Dice& dice, double decades);

}  // namespace lemmacheck::detail
