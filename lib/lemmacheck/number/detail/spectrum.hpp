#pragma once

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// Of a symmetric matrix with finite entries and at least one row. In `Real` it encloses that of
/// every symmetric matrix within the entries, and is exact if it and they are short rationals.
double least_eigenvalue(const Matrix<double>& A);
Real least_eigenvalue(const Matrix<Real>& A);

/// Of a symmetric matrix, by elimination. Throws `Undecided` where the enclosures leave it open.
bool is_positive_semidefinite(Matrix<Real> A);

}  // namespace lemmacheck::detail
