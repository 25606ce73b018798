#include <lemmacheck/number/detail/spectrum.hpp>

#include <utility>

#include <lemmacheck/number/detail/special.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_sweeps = 40;

/// Jacobi's method, which clusters of eigenvalues do not slow. Leaves D nearly diagonal, and
/// applies the same rotations to the columns of Q, which may have no rows.
template <Scalar T>
void diagonalise(Matrix<T>& D, Matrix<T>& Q) {
  T size(0);
  for (Index i = 0; i < D.size(); ++i) size = max(size, T(abs(D(i) = settled(D(i)))));
  const T negligible = settled(T(size * working_epsilon<T>()));
  bool rotated = true;
  for (int sweep = 0; sweep < most_sweeps && std::exchange(rotated, false); ++sweep) {
    for (Index q = 0; q < D.rows(); ++q) {
      for (Index p = 0; p < q; ++p) {
        if (!certainly_less(negligible, T(abs(D(p, q))))) continue;
        rotated = true;
        const T theta = settled(T((D(q, q) - D(p, p)) / (2 * D(p, q))));
        const T t = (theta < 0 ? -1 : 1) / (abs(theta) + sqrt(1 + theta * theta));
        const T c = settled(T(1 / sqrt(1 + t * t)));
        const T s = settled(T(t * c));
        const auto rotate = [&](T& a, T& b) {
          const T turned = settled(T(c * a - s * b));
          b = settled(T(s * a + c * b));
          a = turned;
        };
        const T shift = t * D(p, q);
        D(p, p) = settled(T(D(p, p) - shift));
        D(q, q) = settled(T(D(q, q) + shift));
        D(p, q) = D(q, p) = T(0);
        for (Index k = 0; k < D.rows(); ++k) {
          if (k == p || k == q) continue;
          rotate(D(k, p), D(k, q));
          D(p, k) = D(k, p);
          D(q, k) = D(k, q);
        }
        for (Index k = 0; k < Q.rows(); ++k) rotate(Q(k, p), Q(k, q));
      }
    }
  }
}

template <Scalar T>
T least_on_diagonal(const Matrix<T>& A) {
  T least = A(0, 0);
  for (Index i = 1; i < A.rows(); ++i) least = min(least, A(i, i));
  return least;
}

/// Kahan: for any Q of full rank, the ordered eigenvalues of the symmetric A and H differ by at
/// most √2 ‖AQ - QH‖ / σ, with σ the least singular value of Q. Here ‖QᵀQ - I‖ ≤ 1/2, so σ ≥ 1/√2.
Real enclose_least(const Matrix<Real>& A) {
  const Index n = A.rows();
  Matrix<Real> D = A;
  Matrix<Real> Q = Matrix<Real>::Identity(n, n);
  diagonalise(D, Q);
  const Matrix<Real> AQ = product(A, Q);
  const Matrix<Real> gram = product<Real>(Q.transpose(), Q);
  Real residual;
  Real skew;
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) {
      residual += square(AQ(i, j) - Q(i, j) * D(j, j));
      skew += square(gram(i, j) - (i == j ? 1 : 0));
    }
  }
  if (!certainly_less(4 * skew, 1)) throw Undecided("the eigenvectors could not be found");
  const Real radius = 2 * sqrt(residual);
  return least_on_diagonal(D) + Real::hull(-radius, radius);
}

}  // namespace

double least_eigenvalue(const Matrix<double>& A) {
  Matrix<double> D = A;
  Matrix<double> none(0, A.cols());
  diagonalise(D, none);
  return least_on_diagonal(D);
}

Real least_eigenvalue(const Matrix<Real>& A) {
  bool diagonal = true;
  bool exact = true;
  for (Index i = 0; i < A.size(); ++i) {
    diagonal = diagonal && (i % (A.rows() + 1) == 0 || certainly_equal(A(i), 0));
    exact = exact && A(i).is_exact();
  }
  if (diagonal) return least_on_diagonal(A);
  Real enclosure = enclose_least(A);
  if (!exact) return enclosure;
  try {
    Real guess = simplest_in(enclosure);
    // Any enclosure holds some fraction that is this long.
    if (!certainly_less(square(guess.denominator()) * enclosure.width() * 1000, 1))
      return enclosure;
    Matrix<Real> shifted = A;
    for (Index i = 0; i < A.rows(); ++i) shifted(i, i) -= guess;
    if (is_positive_semidefinite(shifted) && determinant(shifted) == 0) return guess;
  } catch (const Undecided&) {  // The rationals have outgrown exactness.
  }
  return enclosure;
}

/// Each Schur complement must start with a positive pivot or with a row of zeros.
bool is_positive_semidefinite(Matrix<Real> S) {
  for (Index k = 0; k < S.rows(); ++k) {
    if (S(k, k) < 0) return false;
    for (Index i = k + 1; i < S.rows(); ++i) {
      if (certainly_equal(S(i, k), 0)) continue;
      if (S(k, k) == 0 && S(i, k) != 0) return false;
      const Real factor = S(i, k) / S(k, k);
      for (Index j = k + 1; j <= i; ++j) S(i, j) -= factor * S(j, k);
    }
  }
  return true;
}

}  // namespace lemmacheck::detail
