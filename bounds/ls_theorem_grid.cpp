// The lecture's second theorem where the actions are the points of a uniform grid: open on the
// whole square, and false on a convex set in general.
#include "bounds/geometric_hedge.hpp"

namespace lemmacheck {
namespace {

/// The points (i, j)/steps of the unit square that are `inside`.
template <std::predicate<Index, Index> Region>
Matrix<Real> grid(Index steps, Region inside) {
  std::vector<Real> entries;
  for (Index i = 0; i <= steps; ++i) {
    for (Index j = 0; j <= steps; ++j) {
      if (inside(i, j))
        entries.insert(entries.end(), {Real::ratio(i, steps), Real::ratio(j, steps)});
    }
  }
  return Eigen::Map<const Matrix<Real>>(entries.data(), 2, std::ssize(entries) / 2).transpose();
}

Matrix<Real> square_grid(Index steps) {
  return grid(steps, [](Index, Index) { return true; });
}

/// Two phases of constant or alternating losses, for actions whose coordinates sum to at most
/// `largest_sum`, which is from 1 to 2.
Instance two_phases(const Size& size, Knobs& knobs, Matrix<Real> actions, const Real& largest_sum) {
  require_plane(size);
  const Index first = floor(knobs.between(0, 1) * size.n).to_integer();
  Instance instance{{}, {.actions = std::move(actions)}};
  for (const Index rounds : {first, size.n - first}) {
    Matrix<Real> z(2, 2);
    for (Real& entry : z.reshaped()) entry = knobs.between(0, 1);
    for (Index t = 0; t < 2; ++t) {
      const Real largest = max(z(t, 0), z(t, 1)) + (largest_sum - 1) * min(z(t, 0), z(t, 1));
      z.row(t) /= max(largest, Real(1));
    }
    instance.phases.push_back({rounds, z.topRows(knobs.whole(1, 2))});
  }
  return instance;
}

Instance constant(const Size& size, Knobs&) {
  require_plane(size);
  return {{{size.n, Matrix<Real>{{Real::ratio(1, 3), Real::ratio(2, 3)}}}},
          {.actions = square_grid(6)}};
}

Instance coarse_square(const Size& size, Knobs& knobs) {
  const Index steps = knobs.whole(1, 16);
  return two_phases(size, knobs, square_grid(steps), 2);
}

Instance fine_square(const Size& size, Knobs& knobs) {
  return two_phases(size, knobs, square_grid(size.n), 2);
}

/// Around the segment from e₁ to e₂: neighbours are nearly parallel, and few enough to play for
/// long.
Instance band(const Size& size, Knobs& knobs) {
  const Index steps = ceil(knobs.magnitude(1, 2)).to_integer();
  const Index least = steps - knobs.whole(0, 2);
  const Index most = steps + knobs.whole(0, 2);
  const auto inside = [&](Index i, Index j) { return least <= i + j && i + j <= most; };
  return two_phases(size, knobs, grid(steps, inside), Real::ratio(most, steps));
}

/// With the corners e₁, e₂ and (p, q)/steps. The last can be the best action and have neighbours on
/// both sides of its ray, and playing one of them gives the other a large negative estimate.
Matrix<Real> triangle_grid(Index steps, Index p, Index q) {
  return grid(steps, [&](Index i, Index j) {
    return i + j <= steps && q * (steps - i) <= (steps - p) * j &&
           p * (steps - j) <= (steps - q) * i;
  });
}

Instance triangle(const Size& size, Knobs& knobs) {
  const Index steps = knobs.whole(3, 40);
  const Index sum = knobs.whole(2, steps - 1);
  const Index p = knobs.whole(1, sum - 1);
  return two_phases(size, knobs, triangle_grid(steps, p, sum - p), 1);
}

Instance wide_triangle(const Size& size, Knobs&) {
  require_plane(size);
  return {{{size.n, Matrix<Real>{{1, 1}}}}, {.actions = triangle_grid(14, 1, 1)}};
}

/// Instance L in other coordinates. Its area is half a cell of the grid of spacing δ, so by Pick's
/// theorem its corners are its only grid points.
Instance thin_triangle(const Size& size, Knobs&) {
  require_plane(size);
  const Real delta = Real::ratio(1, size.n);
  const Real z = Real::ratio(size.n, 2);
  return {{{size.n, Matrix<Real>{{z, z}}}},
          {.actions = Matrix<Real>{{delta, 0}, {0, delta}, {2 * delta - 1, 1}}}};
}

constexpr const char* grid_part = "Least squares without exploration";
constexpr const char* grid_statement = R"(\mathbb E\,R_n \le 2k \sqrt{n \ln n})";

}  // namespace
}  // namespace lemmacheck

BOUND(
    "ls.theorem.grid",
    .about =
        {.source = lecture(grid_part, 5163),
         .statement = grid_statement,
         .title = "The second theorem on a uniform grid of the square: open",
         .hypotheses =
             R"(As ls.theorem, where the actions are all the points of a uniform grid in $[0, 1]^2$.)",
         .note = "The printed argument does not establish this, and we know of neither a proof nor "
                 "a counterexample."},
    .algorithm = least_squares_alone(), .hypotheses = standing_hypotheses(2),
    .formula = second_bound, .rate = second_rate, .exponent = 0.5, .quoted = Quoted::never,
    .families = {{"constant", constant},
                 {"coarse square", coarse_square},
                 {.name = "fine square", .make = fine_square, .most_entries = 600}},
    .sizes = {{3000, 2, When::always, 120},
              {300, 2, When::always, 120},
              {30'000, 2, When::thorough, 120}});

FALSE_BOUND(
    "ls.theorem.convex-grid",
    .about =
        {.source = lecture(grid_part, 5164),
         .statement = grid_statement,
         .title = "The second theorem on the grid points of a convex set",
         .hypotheses =
             R"(As ls.theorem, where the actions are all the points of a uniform grid that lie in a convex set.)",
         .note =
             R"(The text does not state this case apart; it shows that taking the net to be a grid is no repair. The thin triangle has the corners $\delta e_1$, $\delta e_2$ and $(2\delta - 1, 1)$ with $\delta = 1/n$, holds no other point of the grid of spacing $\delta$, and has $z_t = (n/2, n/2)$: it is instance L in other coordinates. The wide triangle has the corners $e_1$, $e_2$ and $(1/14, 1/14)$, the spacing $1/14$ and $z_t = (1, 1)$. It crosses the bound only on games longer than those run here.)",
         .repair = "ls.theorem.repaired"},
    .algorithm = least_squares_alone(), .hypotheses = standing_hypotheses(2),
    .formula = second_bound, .rate = second_rate, .exponent = 0.5,
    .families = {{"thin triangle", thin_triangle},
                 {"wide triangle", wide_triangle},
                 {"band", band},
                 {"triangle", triangle}},
    .sizes = {{10'000, 2, When::always, 120},
              {1000, 2, When::always, 200},
              {30'000, 2, When::thorough, 120}});
