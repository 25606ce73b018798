#pragma once

// Nets: finite subsets that come within a radius of every point of a set. Points are rows.

#include <functional>
#include <map>
#include <vector>

#include <lemmacheck/convex/detail/points.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {

/// A net with more entries than this, over all its points, is refused with an `InputError`.
inline constexpr double largest_net = 2e7;

namespace detail {

void require_net_size(double points, Index dimension);

/// Every way to write `total` as an ordered sum of `parts` whole numbers, each at most `most`.
/// They are to become points with `dimension` coordinates.
std::vector<std::vector<Index>> compositions(Index total, Index parts, Index most, Index dimension);

template <Field T>
void require_radius(const T& radius) {
  if (is_finite(radius) && radius > T(0)) return;
  throw InputError(fmt::format("a net's radius must be positive, not {}", to_text(radius)));
}

template <Field T>
Matrix<T> select_rows(const Matrix<T>& points, const std::vector<Index>& rows) {
  Matrix<T> selected(std::ssize(rows), points.cols());
  for (Index i = 0; i < selected.rows(); ++i) selected.row(i) = points.row(rows[i]);
  return selected;
}

/// Keeps each point, in order, that is near none of those kept before it.
template <Field T, std::predicate<Index, Index> Near>
Matrix<T> keep_separated(const Matrix<T>& points, const Near& near) {
  std::vector<Index> kept;
  for (Index a = 0; a < points.rows(); ++a) {
    if (std::ranges::none_of(kept, [&](Index b) { return near(a, b); })) kept.push_back(a);
  }
  return select_rows(points, kept);
}

}  // namespace detail

/// A Euclidean net of [−1, 1]^k: the centres of the coarsest regular grid that is one.
template <Field T>
Matrix<T> cube_net(Index k, const T& radius) {
  detail::require_radius(radius);
  if (k < 1) throw InputError(fmt::format("a cube needs at least one dimension, not {}", k));
  const double estimate = max(std::floor(sqrt(static_cast<double>(k)) / to_double(radius)), 1.0);
  detail::require_net_size(pow(estimate, k), k);
  auto cells = static_cast<Index>(estimate);
  while (square(T(T(cells) * radius)) < T(k)) ++cells;
  detail::require_net_size(pow(cells, k), k);
  Matrix<T> net(std::llround(pow(cells, k)), k);
  for (Index a = 0; a < net.rows(); ++a) {
    for (Index j = 0, rest = a; j < k; ++j, rest /= cells) {
      net(a, j) = ratio<T>(2 * (rest % cells) + 1 - cells, cells);
    }
  }
  return net;
}

/// A Euclidean net of a closed convex subset of [−1, 1]^k, inside that set. `nearest` projects
/// onto the set, which moves a net of the cube no farther from any of the set's points.
template <Field T>
Matrix<T> convex_net(Index k, const T& radius,
                     const std::function<Vector<T>(const Vector<T>&)>& nearest) {
  Matrix<T> net = cube_net(k, radius);
  std::vector<Index> kept;
  std::map<std::vector<double>, Index> first_at;
  for (Index a = 0; a < net.rows(); ++a) {
    const Vector<T> point = nearest(net.row(a).transpose());
    if (point.size() != k) {
      throw InputError(fmt::format("a projection has {} coordinates, not {}", point.size(), k));
    }
    net.row(a) = point.transpose();
    std::vector<double> place;
    for (const T& x : point) place.push_back(to_double(x));
    const Index first = first_at.try_emplace(std::move(place), a).first->second;
    Index j = 0;
    while (j < k && certainly_equal(net(first, j), point(j))) ++j;
    if (first == a || j < k) kept.push_back(a);
  }
  detail::require_points(net, "projected point");
  return detail::select_rows(net, kept);
}

/// The mixtures of the vertices whose weights are multiples of 1/steps.
template <Field T>
Matrix<T> hull_grid(const Matrix<T>& vertices, Index steps) {
  detail::require_points(vertices, "vertex");
  if (steps < 1) throw InputError(fmt::format("a grid needs at least one step, not {}", steps));
  const auto counts = detail::compositions(steps, vertices.rows(), steps, vertices.cols());
  Matrix<T> weights(std::ssize(counts), vertices.rows());
  for (Index a = 0; a < weights.rows(); ++a) {
    for (Index v = 0; v < weights.cols(); ++v) weights(a, v) = ratio<T>(counts[a][v], steps);
  }
  return product(weights, vertices);
}

/// A maximal subset of the points whose Euclidean distances all exceed `radius`, and so a net.
template <Field T>
Matrix<T> separated_subset(const Matrix<T>& points, const T& radius) {
  detail::require_points(points, "point");
  detail::require_radius(radius);
  const T limit = square(radius);
  return detail::keep_separated(points, [&](Index a, Index b) {
    T sum(0);
    for (Index j = 0; j < points.cols(); ++j) sum += square(T(points(a, j) - points(b, j)));
    return sum <= limit;
  });
}

/// Columns y such that max |x·y| is the norm of x whose unit ball is conv(V ∪ −V), for vertices V
/// that span the space. There is one for each k of the vertices and each choice of their signs.
template <Field T>
Matrix<T> hull_norm_functionals(const Matrix<T>& vertices) {
  detail::require_points(vertices, "vertex");
  const Index k = vertices.cols();
  if (rank(vertices) < k) throw InputError("the vertices do not span, so they define no norm");
  detail::require_net_size(pow(2.0, k - 1), k);
  Matrix<T> signs(k, Index{1} << (k - 1));
  for (Index i = 0; i < signs.size(); ++i) signs(i) = T((i / k) >> (i % k) & 1 ? -1 : 1);
  std::vector<T> entries;
  for (const auto& chosen : detail::compositions(k, vertices.rows(), 1, signs.size())) {
    std::vector<Index> rows;
    for (Index v = 0; v < vertices.rows(); ++v) rows.insert(rows.end(), chosen[v], v);
    const Matrix<T> face = detail::select_rows(vertices, rows);
    if (rank(face) < k) continue;
    // A plane that cuts the ball is moved out until it touches, which spares a comparison.
    const Matrix<T> planes = solve(face, signs);
    const Matrix<T> heights = product(vertices, planes);
    for (Index c = 0; c < planes.cols(); ++c) {
      T height(1);
      for (Index v = 0; v < vertices.rows(); ++v) height = max(height, T(abs(heights(v, c))));
      for (Index j = 0; j < k; ++j) entries.push_back(planes(j, c) / height);
    }
  }
  return Eigen::Map<const Matrix<T>>(entries.data(), k, std::ssize(entries) / k);
}

/// As `separated_subset`, in the norm whose unit ball is conv(V ∪ −V). A loss of at most 1 in
/// modulus on the vertices V then differs by at most `radius` between a point and the net.
template <Field T>
Matrix<T> separated_in_hull_norm(const Matrix<T>& points, const T& radius,
                                 const Matrix<T>& vertices) {
  detail::require_points(points, "point");
  detail::require_radius(radius);
  const Matrix<T> heights = product(points, hull_norm_functionals(vertices));
  return detail::keep_separated(points, [&](Index a, Index b) {
    Index c = 0;
    while (c < heights.cols() && abs(heights(a, c) - heights(b, c)) <= radius) ++c;
    return c == heights.cols();
  });
}

#define LEMMACHECK_NET(prefix, T)                                                          \
  prefix template Matrix<T> cube_net(Index, const T&);                                     \
  prefix template Matrix<T> convex_net(Index, const T&,                                    \
                                       const std::function<Vector<T>(const Vector<T>&)>&); \
  prefix template Matrix<T> hull_grid(const Matrix<T>&, Index);                            \
  prefix template Matrix<T> separated_subset(const Matrix<T>&, const T&);                  \
  prefix template Matrix<T> hull_norm_functionals(const Matrix<T>&);                       \
  prefix template Matrix<T> separated_in_hull_norm(const Matrix<T>&, const T&, const Matrix<T>&);
LEMMACHECK_NET(extern, double)
LEMMACHECK_NET(extern, Real)

}  // namespace lemmacheck
