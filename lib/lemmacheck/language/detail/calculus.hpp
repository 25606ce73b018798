#pragma once

// Optima, roots and integrals of a circuit. `double` gives a numerical answer, for the search.
// `Real` gives an enclosure, or throws `Undecided` with what it could not establish.

#include <lemmacheck/language/detail/function.hpp>

namespace lemmacheck::detail::language {

enum class Body { box, ball, simplex };

/// A convex set in which every coordinate lies between `low` and `high`, the radius of a ball.
template <ClaimScalar T>
struct Region {
  Body body = Body::box;
  T low;
  T high;
};

/// A function of the circuit's steps `inputs`.
struct Objective {
  Circuit& circuit;
  std::vector<Symbol> inputs;
  Symbol value;
};

template <ClaimScalar T>
struct Minimum {
  std::vector<T> point;  ///< In `Real` it encloses every minimiser.
  T value;
};

Minimum<double> minimum(const Objective& F, const Region<double>& region);
Minimum<Real> minimum(const Objective& F, const Region<Real>& region);

double root(const Objective& F, double low, double high);
Real root(const Objective& F, const Real& low, const Real& high);

double integral(const Objective& F, double low, double high);
Real integral(const Objective& F, const Real& low, const Real& high);

// curvature.cpp

/// Whether F is shown to be defined and convex inside the region, and to drop nowhere on its edge.
bool is_convex(const Objective& F, const Region<Real>& region);
/// The inputs that must be 0 for F to be finite, since it has a term kl(x, 0).
std::vector<bool> held_at_zero(const Objective& F);
/// The least value on the region of the linear function with these slopes.
Real least_on(const Region<Real>& region, std::span<const Real> slopes);
/// Whether some step of F jumps.
/// With every input between the two.
bool has_jump(const Objective& F, const Real& low, const Real& high);

// univariate.cpp: the input may be any step.

/// Whether F is shown to be defined at all points strictly between the ends and, unless `sign` is
/// 0, to have that sign or be 0 there.
bool keeps_sign(const Objective& F, const Real& low, const Real& high, int sign);
/// Encloses F strictly between the two, by series at `anchor`.
std::optional<Real> range_near(const Objective& F, const Real& anchor, const Real& far);

}  // namespace lemmacheck::detail::language
