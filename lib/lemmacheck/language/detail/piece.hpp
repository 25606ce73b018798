#pragma once

// The parts into which the prover cuts the range of one variable.

#include <lemmacheck/language/detail/series.hpp>

namespace lemmacheck::detail {

/// The point `anchor`, or the numbers strictly between `anchor` and `far`. Series are taken at the
/// anchor, and cutting keeps old ends as anchors, so that every end is one sooner or later.
struct Piece {
  Real anchor;
  std::optional<Real> far{};
  bool whole = false;  ///< Holds only the integers, of which there is at least one.
  int cuts = 0;
};

/// Pieces that make up the interval, which may be empty. Infinity is never a point.
std::vector<Piece> pieces_of(const Real& low, const Real& high, bool low_open, bool high_open,
                             bool whole);
/// Pieces that make up `piece`. They meet at a simple number, where equality is likeliest.
std::vector<Piece> cut(const Piece& piece);
/// Pieces that make up `piece`, cut once if 0 lies inside it.
std::vector<Piece> cut_at_zero(const Piece& piece);
/// Where series are taken. About 0 or infinity, a variable is a single power of its parameter.
enum class Centre { anchor, zero, infinity };
/// A piece that contains `piece`, and is anchored at the centre or, failing that, at the other.
Piece recentred(const Piece& piece, Centre centre);
/// A series that takes every value in the piece.
Series series_over(const Piece& piece, Expansion& expansion);
/// The same, as a multiple of one power of a parameter that is small enough to have a logarithm.
Series single_power_over(const Piece& piece, Expansion& expansion);

}  // namespace lemmacheck::detail
