#include <lemmacheck/bound/box_games.hpp>
#include <lemmacheck/bound/linear_games.hpp>

namespace lemmacheck {
namespace {

using Actions = LinearGames::Actions;

bool has_axes(const LinearGames& games) {
  return games.actions == Actions::with_axes || games.actions == Actions::with_unit_axes;
}

/// Moves each action as little as its losses on the rows z need to lie in [lowest, 1]: for
/// lowest = 0, where z ≥ 0, it first shrinks the negative entries. One that fits is left alone.
template <ClaimScalar T>
Matrix<T> fitted(Matrix<T> actions, const Matrix<T>& z, Index lowest) {
  for (Index a = 0; a < actions.rows(); ++a) {
    std::vector<T> gains(z.rows(), T(0));
    std::vector<T> costs(z.rows(), T(0));
    T kept(1);
    for (Index t = 0; t < z.rows(); ++t) {
      for (Index j = 0; j < z.cols(); ++j)
        (actions(a, j) < 0 ? gains : costs)[t] += abs(actions(a, j)) * z(t, j);
      if (lowest == 0 && kept * gains[t] > costs[t]) kept = costs[t] / gains[t];
    }
    T largest(1);
    for (Index t = 0; t < z.rows(); ++t) largest = max(largest, T(abs(costs[t] - kept * gains[t])));
    for (Index j = 0; j < z.cols(); ++j)
      actions(a, j) *= (actions(a, j) < 0 ? kept : T(1)) / largest;
  }
  return actions;
}

template <ClaimScalar T>
Matrix<T> stacked(const Matrix<T>& top, const Matrix<T>& bottom) {
  Matrix<T> both(top.rows() + bottom.rows(), bottom.cols());
  both.topRows(top.rows()) = top;
  both.bottomRows(bottom.rows()) = bottom;
  return both;
}

template <ClaimScalar T>
Matrix<T> all_actions(const LinearGames& games, const T& delta, const Matrix<T>& others) {
  if (!has_axes(games)) return others;
  Matrix<T> axes = Matrix<T>::Zero(others.cols(), others.cols());
  for (Index j = 0; j < axes.rows(); ++j) axes(j, j) = delta;
  return stacked(axes, others);
}

/// The sets of m actions whose losses on the rows z lie in [lowest, 1].
template <ClaimScalar T>
struct FittingActions {
  const Matrix<T>& z;
  Index m;
  Index least_entry;
  Index lowest;

  auto box() const { return matrices(reals(least_entry, 1), m, z.cols()); }
  Matrix<T> draw(Choices<T>& choices) const { return fitted(box().draw(choices), z, lowest); }
  bool contains(const Matrix<T>& A) const { return box().contains(A) && fitted(A, z, lowest) == A; }
  std::string describe() const {
    return fmt::format("{} with every a·z in [{}, 1]", box().describe(), lowest);
  }
};

template <ClaimScalar T>
Game<T> short_game(const LinearGames& games, Trial<T>& given) {
  const bool square = games.actions == Actions::as_many_as_k;
  const Index k = given("k", integers(square ? 2 : 1, 3));
  const Index axes = has_axes(games) ? k : 0;
  const Index m = given("m", square ? integers(k, k) : integers(max<Index>(2 - axes, 0), 5 - axes));
  const Index longest =
      std::clamp(longest_short_game(axes + m, 130), games.fewest_rounds, games.most_rounds);
  const Index n = given("n", integers(games.fewest_rounds, longest));
  const T delta =
      games.actions == Actions::with_axes ? given("delta", reals(ratio<T>(1, 1000), 1)) : T(1);
  const Index lowest = games.signed_losses ? given("lowest", integers(-1, 0)) : 0;
  const Matrix<T> z = given("z", matrices(reals(lowest, T(1 / delta)), n, k));
  const Matrix<T> A =
      given("A", FittingActions<T>{z, m, games.nonnegative_actions ? 0 : -1, lowest});
  return {Losses<T>(z), {.actions = all_actions(games, delta, A)}};
}

/// An instance before it is made to fit: rows from [0, 1]^k, and actions from anywhere.
struct Sketch {
  std::vector<Phase<Real>> phases;
  Matrix<Real> actions;
  Real delta = 1;
  Index lowest = 0;
};

Instance finish(const LinearGames& games, Sketch sketch, Options<Real> options) {
  const Real delta = games.actions == Actions::with_axes ? sketch.delta : 1;
  const Index lowest = games.signed_losses ? sketch.lowest : 0;
  Matrix<Real> rows(0, sketch.actions.cols());
  for (Phase<Real>& phase : sketch.phases) {
    for (Real& z : phase.pattern.reshaped()) z = (lowest + (1 - lowest) * z) / delta;
    if (phase.rounds > 0) rows = stacked(rows, phase.pattern);
  }
  for (Real& entry : sketch.actions.reshaped())
    entry = min(Real(1), games.nonnegative_actions ? abs(entry) : max(entry, Real(-1)));
  options.actions = all_actions(games, delta, fitted(std::move(sketch.actions), rows, lowest));
  return {std::move(sketch.phases), std::move(options)};
}

/// Makes the parts of a sketch of one size.
struct Shape {
  Index n;
  Index k;
  Index m;  ///< The actions besides the axes.

  Matrix<Real> row(const Real& first, const Real& rest) const {
    Matrix<Real> z = Matrix<Real>::Constant(1, k, rest);
    z(0) = first;
    return z;
  }

  /// Each leans on one axis, against the next, and a little on the others.
  Matrix<Real> fixed_actions() const {
    Matrix<Real> A = Matrix<Real>::Constant(m, k, Real::ratio(1, 8 * k));
    for (Index a = 0; a < m; ++a) {
      A(a, (a + 1) % k) = Real::ratio(a < k ? -1 : 1, 4);
      A(a, a % k) = Real::ratio(a < k ? 3 : 2, 4);
    }
    return A;
  }

  double log_horizon() const { return std::log10(static_cast<double>(n)); }
};

Matrix<Real> free_matrix(Knobs& knobs, Index rows, Index columns, const Real& low) {
  Matrix<Real> A(rows, columns);
  for (Real& entry : A.reshaped()) entry = knobs.between(low, 1);
  return A;
}

Matrix<Real> opposite_rows(const Shape& s) {
  return stacked(s.row(1, Real::ratio(1, 10)), s.row(Real::ratio(1, 10), 1));
}

Sketch sketch_constant(const Shape& s, Knobs&) {
  return {{{s.n, s.row(Real::ratio(1, 10), 1)}}, s.fixed_actions()};
}

Sketch sketch_alternating(const Shape& s, Knobs&) {
  return {{{s.n, opposite_rows(s)}}, s.fixed_actions(), 1, -1};
}

Sketch sketch_random(const Shape& s, Knobs&) {
  return {{{s.n, opposite_rows(s), Order::random_rows}}, s.fixed_actions()};
}

Sketch sketch_switching(const Shape& s, Knobs&) {
  const Matrix<Real> z = opposite_rows(s);
  return {{{s.n / 3, z.row(0)}, {s.n - s.n / 3, z.row(1)}}, s.fixed_actions(), 1, -1};
}

Sketch sketch_small_gap(const Shape& s, Knobs&) {
  const Real gap = min(short_decimal(6 * sqrt(1.0 * s.k / s.n)), Real(1));
  return {{{s.n, s.row(1 - gap, 1)}}, Matrix<Real>::Identity(s.m, s.k)};
}

/// Adds the knobs that every searched family has.
Sketch searched(const Shape& s, Knobs& knobs, Sketch sketch) {
  // Half of this knob's range gives δ = 1.
  sketch.delta = min(Real(1), knobs.magnitude(-s.log_horizon() - 1, s.log_horizon() + 1));
  sketch.lowest = knobs.whole(-1, 0);
  return sketch;
}

/// Each action is a small step from an axis or from an earlier action.
Sketch near_parallel(const Shape& s, Knobs& knobs) {
  Matrix<Real> A = Matrix<Real>::Identity(s.k, s.k);
  for (Index a = 0; a < s.m; ++a) {
    Matrix<Real> action = A.row(knobs.whole(0, A.rows() - 1));
    const Real step = knobs.magnitude(-s.log_horizon() - 1, 0);
    for (Real& entry : action.reshaped()) entry += step * knobs.between(-1, 1);
    A = stacked(A, action);
  }
  return searched(s, knobs, {{{s.n, free_matrix(knobs, 1, s.k, 0)}}, A.bottomRows(s.m)});
}

Sketch sketch_phases(const Shape& s, Knobs& knobs) {
  const Index first = floor(knobs.magnitude(-s.log_horizon(), 0) * s.n).to_integer();
  Sketch sketch{{}, free_matrix(knobs, s.m, s.k, -1)};
  for (const Index rounds : {first, s.n - first}) {
    const Matrix<Real> z = free_matrix(knobs, 2, s.k, 0);
    sketch.phases.push_back({rounds, z.topRows(knobs.whole(1, 2))});
  }
  return searched(s, knobs, std::move(sketch));
}

Sketch sketch_table(const Shape& s, Knobs& knobs) {
  const Matrix<Real> z = free_matrix(knobs, s.n, s.k, 0);
  return searched(s, knobs, {{{s.n, z}}, free_matrix(knobs, s.m, s.k, -1)});
}

}  // namespace

ShortGames short_linear_games(LinearGames games) {
  return [games](auto& given) { return short_game(games, given); };
}

Families linear_families(LinearGames games) {
  const auto from = [&](Sketch (*sketch)(const Shape&, Knobs&)) {
    return [=](const Size& size, Knobs& knobs) {
      const Index m = games.actions == Actions::any ? 2 * size.k : size.k;
      return finish(games, sketch({size.n, size.k, m}, knobs), size.options);
    };
  };
  return {{"constant", from(sketch_constant)},
          {"alternating", from(sketch_alternating)},
          {"random", from(sketch_random)},
          {"switching", from(sketch_switching)},
          {"small gap", from(sketch_small_gap)},
          {"near-parallel actions", from(near_parallel)},
          {"phases", from(sketch_phases)},
          {.name = "table", .make = from(sketch_table), .most_entries = 48}};
}

}  // namespace lemmacheck
