// Newton's method on the slack, with the curvature from `double` and the slope from `Real`. In n
// dimensions a step gains about five digits for n runs in `Real`, far fewer than L-BFGS needs.
#include <lemmacheck/number/elimination.hpp>
#include <lemmacheck/search/detail/optimise.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_newton_steps = 10;
constexpr double curvature_step = 1e-3;
/// Keeps the step finite along directions in which the slack is flat.
constexpr double damping = 1e-6;

struct Axis {
  Position at;
  double unit;
};

/// The entries that can move both ways, each with its room to move as its unit.
std::vector<Axis> inner_axes(const Tape<double>& tape) {
  std::vector<Axis> axes;
  for (Index s = 0; s < std::ssize(tape); ++s) {
    const Block<double>& block = tape[s].block;
    for (Index i = 0; !tape[s].is_integer() && i < tape[s].size(); ++i) {
      const double x = tape[s].values[i];
      const double room = std::min({x - block.low, block.high - x, 1 + std::abs(x)});
      if (room > 1e-12) axes.push_back({{s, i}, room});
    }
  }
  return axes;
}

template <ClaimScalar T>
void shift(Tape<T>& tape, const Axis& axis, const T& units) {
  tape[axis.at.segment].values[axis.at.entry] += roughly<T>(axis.unit) * units;
}

Matrix<double> curvature(Inquiry& inquiry, const Tape<double>& centre,
                         const std::vector<Axis>& axes, const Goal& goal) {
  const auto both_ways = [&](Index i, Index j, double step) {
    double sum = 0;
    for (const double signed_step : {step, -step}) {
      Tape<double> tape = centre;
      shift(tape, axes[i], signed_step);
      shift(tape, axes[j], signed_step);
      const Score result = score(inquiry.run(tape), goal);
      sum += result.obstacles == 0 ? result.value : NAN;
    }
    return sum;
  };
  const Index n = std::ssize(axes);
  const double level = both_ways(0, 0, 0);
  const auto bend = [&](Index i, Index j, double step) {
    return (both_ways(i, j, step) - level) / square(curvature_step);
  };
  Matrix<double> H = Matrix<double>::Zero(n, n);
  for (Index i = 0; i < n && !inquiry.stage_over(); ++i) {
    H(i, i) = bend(i, i, curvature_step / 2);
    for (Index j = 0; j < i; ++j)
      H(i, j) = H(j, i) = (bend(i, j, curvature_step) - H(i, i) - H(j, j)) / 2;
  }
  return H;
}

}  // namespace

void polish(Inquiry& inquiry, const Tape<double>& start, int link, std::int64_t most_cases) {
  const Goal goal{link, Lens::absolute};
  const std::vector<Axis> axes = inner_axes(start);
  const Index n = std::ssize(axes);
  if (n < 2 || n * (n + most_newton_steps) > most_cases) return;
  Matrix<double> H = curvature(inquiry, start, axes, goal);
  if (!H.allFinite() || !(H.diagonal().maxCoeff() > 0) || inquiry.stage_over()) return;
  // With a unit diagonal, the damping is as slight for a faint entry as for a strong one.
  const Vector<double> scale = H.diagonal().cwiseMax(1e-12 * H.maxCoeff()).cwiseSqrt();
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) H(i, j) = H(i, j) / (scale(i) * scale(j)) + (i == j) * damping;
  }
  Matrix<double> H_inverse;
  try {
    H_inverse = inverse(H);
  } catch (const Undefined&) {
    return;
  }

  Tape<Real> centre = to_exact(start);
  double previous = INFINITY;
  for (int step = 0; step < most_newton_steps && !inquiry.stage_over(); ++step) {
    const Score here = score(inquiry.run(centre), goal);
    if (here.obstacles > 0 || !(here.value > 0 && here.value < previous / 4)) return;
    previous = here.value;
    // Slacks come back rounded to `double`, so the difference must not be far below the slack.
    const Real h = roughly<Real>(1e-7 * std::sqrt(here.value));
    Vector<double> slope = Vector<double>::Zero(n);
    for (Index i = 0; i < n && !inquiry.stage_over(); ++i) {
      Tape<Real> tape = centre;
      shift(tape, axes[i], h);
      slope(i) = (score(inquiry.run(tape), goal).value - here.value) / h.to_double() / scale(i);
    }
    for (Index i = 0; i < n; ++i) {
      const double move = H_inverse.row(i).dot(slope) / scale(i);
      if (!(std::abs(move) < 1)) return;
      shift(centre, axes[i], from_double<Real>(-move));
    }
  }
}

}  // namespace lemmacheck::detail
