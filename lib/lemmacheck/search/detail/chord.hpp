#pragma once

#include <optional>

#include <lemmacheck/search/detail/tape.hpp>

namespace lemmacheck::detail {

class Inquiry;

/// An exact solution of an assumed equation near `target`, given any one `solution`. A line through
/// a rational point of a sphere, or of another quadric, meets it again in a rational point. The
/// line runs through `target` rounded to `places` decimals.
std::optional<Tape<Real>> along_chord(Inquiry& inquiry, Tape<Real> solution, Tape<Real> target,
                                      int places);

}  // namespace lemmacheck::detail
