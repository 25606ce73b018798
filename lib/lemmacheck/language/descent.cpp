#include <lemmacheck/language/detail/descent.hpp>

#include <numeric>

#include <lemmacheck/language/detail/bracket.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr int most_iterations = 60;

/// Newton's method, helped by exact steps along one coordinate at a time. Those reach bounds,
/// kinks, and weights as small as e^-1000, which Newton's steps would approach only slowly.
template <ClaimScalar T>
class Descent {
 public:
  Descent(Slopes<T>& slopes, const Region<T>& region, std::vector<T>& x)
      : slopes_(slopes), region_(region), x_(x), on_simplex_(region.body == Body::simplex) {}

  void run() {
    const T converged = sqrt(working_epsilon<T>()) / 16;
    for (int iteration = 0, idle = 0; iteration < most_iterations && idle < 2; ++iteration) {
      choose_anchor();
      const std::optional<T> step = newton_step();
      if (step && !certainly_less(converged, *step)) break;
      if (step && certainly_less(*step, ratio<T>(1, 4))) continue;
      const std::vector<T> before = x_;
      for (Index i = 0; i < slopes_.size(); ++i) {
        if (can_move(i)) minimise_along(i);
      }
      T moved(0);
      for (Index i = 0; i < slopes_.size(); ++i) moved = max(moved, T(abs(x_[i] - before[i])));
      idle = certainly_less(T(1000 * working_epsilon<T>() * largest()), moved) ? 0 : idle + 1;
    }
    choose_anchor();
  }

 private:
  bool can_move(Index i) const { return i != slopes_.anchor && !slopes_.is_held(i); }

  T largest() const {
    T size(0);
    for (const T& y : x_) size = max(size, T(abs(y)));
    return size;
  }

  void choose_anchor() {
    if (!on_simplex_) return;
    slopes_.anchor = std::ranges::max_element(x_, std::less()) - x_.begin();
    x_[slopes_.anchor] = T(0);
    x_[slopes_.anchor] = settled(T(1 - std::accumulate(x_.begin(), x_.end(), T(0))));
  }

  void minimise_along(Index i) {
    const T total = on_simplex_ ? settled(T(x_[i] + x_[slopes_.anchor])) : region_.high;
    const auto move_to = [&](const T& y) {
      x_[i] = y;
      if (on_simplex_) x_[slopes_.anchor] = max(T(0), settled(T(total - y)));
    };
    const auto slope = [&](const T& y) {
      move_to(y);
      slopes_.take_gradient(x_);
      return slopes_.slope(i);
    };
    T start = x_[i];
    if (!slope(start)) start = inside(region_.low, total);
    move_to(zero_of<T>(slope, region_.low, total, start));
    choose_anchor();
  }

  bool pushes_outward(Index i, const T& direction) const {
    return (x_[i] == region_.low && !certainly_less(T(0), direction)) ||
           (x_[i] == region_.high && !certainly_less(direction, T(0)));
  }

  std::optional<std::vector<T>> newton_direction() {
    slopes_.take_gradient(x_);
    std::vector<Index> free;
    for (Index i = 0; i < slopes_.size(); ++i) {
      if (!can_move(i)) continue;
      const std::optional<T> slope = slopes_.slope(i);
      // A weight that has underflowed stays where it is.
      if constexpr (std::same_as<T, double>) {
        if (x_[i] < 1e-290 && x_[i] > 0 && region_.low == 0) continue;
      }
      if (!slope || !is_finite(*slope)) return std::nullopt;
      if (!pushes_outward(i, -*slope)) free.push_back(i);
    }
    if (!free.empty()) slopes_.take_hessian(x_);
    std::vector<T> direction(x_.size(), T(0));
    while (!free.empty()) {
      const auto step = solved(free);
      if (!step) return std::nullopt;
      const std::vector<Index> tried = std::exchange(free, {});
      for (Index k = 0; k < std::ssize(tried); ++k) {
        if (!pushes_outward(tried[k], (*step)(k, 0))) free.push_back(tried[k]);
      }
      if (free.size() < tried.size()) continue;
      for (Index k = 0; k < std::ssize(free); ++k) {
        direction[free[k]] = settled((*step)(k, 0));
        if (on_simplex_)
          direction[slopes_.anchor] = settled(T(direction[slopes_.anchor] - direction[free[k]]));
      }
      break;
    }
    return direction;
  }

  std::optional<Matrix<T>> solved(const std::vector<Index>& free) const {
    const Index n = std::ssize(free);
    Matrix<T> H(n, n);
    Matrix<T> g(n, 1);
    for (Index a = 0; a < n; ++a) {
      for (Index b = 0; b < n; ++b) {
        const std::optional<T> bend = slopes_.bend(free[a], free[b]);
        if (!bend || !is_finite(*bend) || (a == b && !certainly_less(T(0), *bend)))
          return std::nullopt;
        H(a, b) = settled(*bend);
      }
      // Rows are scaled alike, and a flat direction gets a long step and not an infinite one.
      const T diagonal = H(a, a);
      for (Index b = 0; b < n; ++b) H(a, b) = settled(T(H(a, b) / diagonal));
      H(a, a) += 256 * working_epsilon<T>();
      g(a, 0) = settled(T(-*slopes_.slope(free[a]) / diagonal));
    }
    charge_work(200 + static_cast<std::uint64_t>(n * n * n));
    try {
      return solve(H, g);
    } catch (const Undefined&) {
    } catch (const Undecided&) {
    }
    return std::nullopt;
  }

  /// The largest change that it asked for, as a share of the room that the coordinate had.
  std::optional<T> newton_step() {
    const auto direction = newton_direction();
    if (!direction) return std::nullopt;
    T share(0);
    T length(1);
    const T size = largest();
    for (Index i = 0; i < slopes_.size(); ++i) {
      const T& d = (*direction)[i];
      if (d == 0) continue;
      if (!is_finite(d)) return std::nullopt;
      const T ahead = settled(T(d < 0 ? x_[i] - region_.low : region_.high - x_[i]));
      const T room = min(size, settled(min(T(x_[i] - region_.low), T(region_.high - x_[i]))));
      share = max(share, room > 0 ? settled(T(abs(d) / room)) : T(1));
      if (abs(d) >= ahead) length = min(length, settled(T(ratio<T>(99, 100) * ahead / abs(d))));
    }
    const T before =
        share < ratio<T>(1, 1000) ? infinity<T>() : slopes_.value(x_).value_or(infinity<T>());
    for (int halvings = 0; halvings < 30; ++halvings, length /= 2) {
      std::vector<T> next = x_;
      for (Index i = 0; i < slopes_.size(); ++i)
        next[i] = settled(T(x_[i] + length * (*direction)[i]));
      if (is_finite(before) && certainly_less(T(before + 8 * working_epsilon<T>() * abs(before)),
                                              slopes_.value(next).value_or(infinity<T>()))) {
        continue;
      }
      x_ = std::move(next);
      return halvings > 0 ? T(1) : share;
    }
    return std::nullopt;
  }

  Slopes<T>& slopes_;
  const Region<T>& region_;
  std::vector<T>& x_;
  bool on_simplex_;
};

}  // namespace

Derivatives::Derivatives(const Objective& objective)
    : F(objective),
      held(held_at_zero(F)),
      gradient(F.circuit.derivatives({&F.value, 1}, F.inputs)),
      hessian(F.circuit.derivatives(gradient, F.inputs)) {}

template <ClaimScalar T>
Slopes<T>::Slopes(const Derivatives& derivatives)
    : of_(derivatives),
      value_(of_.F.circuit, {&of_.F.value, 1}, of_.F.inputs),
      gradient_(of_.F.circuit, of_.gradient, of_.F.inputs),
      hessian_(of_.F.circuit, of_.hessian, of_.F.inputs) {}

template <ClaimScalar T>
std::optional<T> Slopes<T>::value(std::span<const T> x) {
  value_.run(x);
  std::optional<T> y = value_.find(of_.F.value);
  if (y && !certainly_equal(lambda, T(0))) {
    for (const T& entry : x) *y += lambda * square(entry) / 2;
  }
  return y;
}

template <ClaimScalar T>
std::optional<T> Slopes<T>::slope(Index i) const {
  const std::optional<T> own = gradient_.find(of_.gradient[i]);
  const std::optional<T> other =
      anchor == none ? -lambda * point_[i] : gradient_.find(of_.gradient[anchor]);
  if (!own || !other || (!is_finite(*own) && !is_finite(*other))) return std::nullopt;
  return *own - *other;
}

template <ClaimScalar T>
std::optional<T> Slopes<T>::bend(Index i, Index j) const {
  T total = i == j ? lambda : T(0);
  for (const auto& [a, b] : {std::pair(i, j), {i, anchor}, {anchor, j}, {anchor, anchor}}) {
    if (a == none || b == none) continue;
    const std::optional<T> entry = hessian_.find(of_.hessian[a * size() + b]);
    if (!entry || !is_finite(*entry)) return std::nullopt;
    total += (a == anchor) == (b == anchor) ? *entry : T(-*entry);
  }
  return total;
}

template <ClaimScalar T>
void descend(Slopes<T>& slopes, const Region<T>& region, std::vector<T>& x) {
  if (x.empty()) {
    Index free = 0;
    for (Index i = 0; i < slopes.size(); ++i) free += slopes.is_held(i) ? 0 : 1;
    const T middle = region.body == Body::simplex ? settled(ratio<T>(1, max<Index>(free, 1)))
                                                  : inside(region.low, region.high);
    for (Index i = 0; i < slopes.size(); ++i) x.push_back(slopes.is_held(i) ? T(0) : middle);
  }
  if (region.body != Body::ball) return Descent<T>(slopes, region, x).run();
  // The multiplier λ is where the minimiser of F + λ|x|²/2 enters the ball.
  const Region<T> around{Body::box, 2 * region.low, 2 * region.high};
  const auto room = [&](const T& lambda) {
    slopes.lambda = lambda;
    Descent<T>(slopes, around, x).run();
    T squares(0);
    for (const T& y : x) squares += square(y);
    // This is nearly linear in λ.
    return std::optional(squares == 0 ? infinity<T>() : T(region.high / sqrt(squares) - 1));
  };
  const T start = slopes.lambda;
  room(zero_of<T>(room, T(0), infinity<T>(), start));
}

template class Slopes<double>;
template class Slopes<Real>;
template void descend(Slopes<double>&, const Region<double>&, std::vector<double>&);
template void descend(Slopes<Real>&, const Region<Real>&, std::vector<Real>&);

Minimum<double> minimum(const Objective& F, const Region<double>& region) {
  const Derivatives derivatives(F);
  Slopes<double> slopes(derivatives);
  std::vector<double> x;
  descend(slopes, region, x);
  slopes.lambda = 0;
  const double value = slopes.value(x).value_or(NAN);
  return {std::move(x), value};
}

}  // namespace lemmacheck::detail::language
