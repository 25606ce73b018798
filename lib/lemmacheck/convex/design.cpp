#include <lemmacheck/convex/design.hpp>

namespace lemmacheck {
namespace {

constexpr int most_steps = 20'000;
constexpr double count_of_all = 720'720'000;

/// Maximises ln det Σ_π by moving weight between two actions at a time.
class Exchange {
 public:
  /// Starts from the uniform design on the basis, where Σ_π = I/r.
  explicit Exchange(const Basis<double>& basis)
      : weights(Vector<double>::Zero(basis.coordinates.rows())),
        c_(basis.coordinates),
        r_(static_cast<double>(basis.rank())),
        inverse_(r_ * Matrix<double>::Identity(basis.rank(), basis.rank())),
        leverage_(r_ * c_.rowwise().squaredNorm()) {
    for (const Index a : basis.members) weights(a) = 1 / r_;
  }

  /// Moves the best amount from the least to the most leveraged action, unless g is small enough.
  bool step(double excess) {
    Index to = 0;
    if (leverage_.maxCoeff(&to) <= (1 + excess) * r_) return false;
    Index from = to;
    for (Index a = 0; a < weights.size(); ++a) {
      if (weights(a) > 0 && leverage_(a) < leverage_(from)) from = a;
    }
    // Moving m multiplies the determinant by 1 + m · slope − m² · curvature.
    const double slope = leverage_(to) - leverage_(from);
    const double curvature = leverage_(to) * leverage_(from) - square(c_.row(from).dot(solved(to)));
    if (slope <= 0) return false;
    const double moved =
        slope < 2 * curvature * weights(from) ? slope / (2 * curvature) : weights(from);
    add(to, moved);
    add(from, -moved);
    return true;
  }

  Vector<double> weights;

 private:
  Vector<double> solved(Index a) const { return inverse_.lazyProduct(c_.row(a).transpose()); }

  /// Sherman and Morrison's formula.
  void add(Index a, double amount) {
    const Vector<double> x = solved(a);
    const double factor = amount / (1 + amount * leverage_(a));
    weights(a) += amount;
    inverse_ -= factor * x.lazyProduct(x.transpose());
    leverage_ -= factor * c_.lazyProduct(x).cwiseAbs2();
  }

  const Matrix<double>& c_;
  double r_;
  Matrix<double> inverse_;
  Vector<double> leverage_;  ///< aᵀ Σ_π⁻¹ a for each action.
};

}  // namespace

std::vector<std::int64_t> detail::design_counts(const Basis<double>& basis, double excess) {
  std::vector<std::int64_t> counts(static_cast<std::size_t>(basis.coordinates.rows()), 1);
  if (basis.rank() == 0) return counts;
  Exchange exchange(basis);
  int steps = 0;
  while (steps < most_steps && exchange.step(excess)) ++steps;
  for (Index a = 0; a < std::ssize(counts); ++a) {
    counts[a] = std::llround(exchange.weights(a) * count_of_all);
  }
  return counts;
}

template Basis<double> heaviest_basis(const Matrix<double>&, const Vector<double>&);
template Basis<Real> heaviest_basis(const Matrix<Real>&, const Vector<double>&);
LEMMACHECK_DESIGN(, double)
LEMMACHECK_DESIGN(, Real)

}  // namespace lemmacheck
