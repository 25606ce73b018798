#pragma once

// Finds a candidate for the minimiser of a convex function. It certifies nothing.

#include <lemmacheck/language/detail/calculus.hpp>

namespace lemmacheck::detail::language {

/// F with its derivatives. On the simplex they are taken along eᵢ - eₖ, where k is the `anchor`.
/// On the ball they are those of F + λ|x|²/2.
struct Derivatives {
  explicit Derivatives(const Objective& objective);

  const Objective& F;
  std::vector<bool> held;  ///< At 0, where F is finite.
  std::vector<Symbol> gradient;
  std::vector<Symbol> hessian;
};

template <ClaimScalar T>
class Slopes {
 public:
  explicit Slopes(const Derivatives& derivatives);

  Index size() const { return std::ssize(of_.gradient); }
  bool is_held(Index i) const { return of_.held[i]; }

  /// Each gives nothing where there is or may be no value.
  std::optional<T> value(std::span<const T> x);
  void take_gradient(std::span<const T> x) { gradient_.run(point_ = x); }
  std::optional<T> slope(Index i) const;
  void take_hessian(std::span<const T> x) { hessian_.run(x); }
  std::optional<T> bend(Index i, Index j) const;

  Index anchor = none;
  T lambda = T(0);

 private:
  const Derivatives& of_;
  Program<T> value_;
  Program<T> gradient_;
  Program<T> hessian_;
  std::span<const T> point_;
};

/// From x, or from the middle if x is empty. It leaves `anchor` and `lambda` as they are at the
/// end. A coordinate that rests on a bound equals it exactly, so the bounds must not be wide.
template <ClaimScalar T>
void descend(Slopes<T>& slopes, const Region<T>& region, std::vector<T>& x);

extern template class Slopes<double>;
extern template class Slopes<Real>;

}  // namespace lemmacheck::detail::language
