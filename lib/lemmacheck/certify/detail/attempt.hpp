#pragma once

// One pass through the statements of a claim file, over one box and by one method.

#include <lemmacheck/language/detail/piece.hpp>
#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail::cover {

/// No amount of cutting would give a proof, or the work has run out.
struct GiveUp {};

struct Side {
  Piece piece;
  /// The piece is not of the input itself, but of its position between ends that vary.
  bool relative = false;
  /// The input is a point of the piece times this power of the size of the input before it.
  int power = 0;
};

struct Box {
  /// For the first inputs; the others range over all of their domains.
  std::vector<Side> sides;
  /// For each comparison in the order in which they are made, whether it is shown on all the box.
  std::vector<bool> holds;

  /// Such a side is kept as one power of its parameter, so that it cancels exactly.
  bool scales_next(std::size_t side) const {
    return side + 1 < sides.size() && sides[side + 1].power != 0;
  }
};

struct Method {
  int order;  ///< 0 is plain interval arithmetic.
  Centre centre = Centre::anchor;
  bool from_above = false;
};

struct Task {
  const language::Script& script;
  const language::Statements& statements;
  std::uint64_t deadline;  ///< In work done.
  /// The `Side::power` of half-lines, which scaling maps onto themselves. With 1 a lemma in y / x
  /// becomes a lemma in one variable, and with -1 a lemma in x y does.
  int power;
};

enum class State { settled, excluded, extended, open };

struct Attempt {
  State state = State::open;
  std::vector<Side> next_sides{};  ///< If `extended`, those that make up the next input's domain.
  bool all_assumptions_hold = true;
  bool wants_higher_order = false;
};

/// Records in the box what it shows.
Attempt attempt(const Task& task, Box& box, Method method);

}  // namespace lemmacheck::detail::cover
