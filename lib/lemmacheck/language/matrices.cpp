#include <lemmacheck/language/detail/matrices.hpp>

#include <lemmacheck/number/detail/spectrum.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck::detail::language {
namespace {

template <ClaimScalar T>
Matrix<T> finite_square(Evaluator<T>& values, View<T> x, std::string_view place) {
  require_square(values, x, place);
  values.spend_on_elimination(x.rows, place);
  Matrix<T> A(x.rows, x.rows);
  for (Index i = 0; i < x.rows; ++i) {
    for (Index j = 0; j < x.rows; ++j) {
      if (!is_finite(x(i, j))) throw Undefined("det, inv and eigenvalues need finite entries");
      A(i, j) = x(i, j);
    }
  }
  return A;
}

/// The determinant and the adjugate by Faddeev and LeVerrier, which needs no choice of a pivot.
std::pair<Symbol, std::vector<Symbol>> adjugate(Evaluator<Symbol>& values, View<Symbol> A,
                                                std::string_view place) {
  require_square(values, A, place);
  const Index n = A.rows;
  values.spend_on_elimination(n, place);
  std::vector<Symbol> M(n * n);
  std::vector<Symbol> AM(n * n);
  // The prover shows each step to be defined, and so by these that the entries are finite.
  for (const Symbol entry : A) apply("-", entry, entry);
  if (n == 2) return {A[0] * A[3] - A[1] * A[2], {A[3], -A[1], -A[2], A[0]}};
  // In `double`, larger ones need pivots.
  if (n > 2 && values.lottery != nullptr) throw Opaque("a pivot depends on it", place);
  Symbol coefficient = 1;
  for (Index k = 1; k <= n; ++k) {
    for (Index i = 0; i < n * n; ++i) M[i] = (i % (n + 1) == 0 ? coefficient : 0) - AM[i];
    Symbol trace;
    for (Index i = 0; i < n * n; ++i) {
      AM[i] = 0;
      for (Index j = 0; j < n; ++j) AM[i] += scaled(M[j * n + i % n], A(i / n, j));
      if (i % (n + 1) == 0) trace += AM[i];
    }
    coefficient = trace / k;
  }
  return {coefficient, M};
}

}  // namespace

template <Number T>
T determinant_of(Evaluator<T>& values, View<T> A, std::string_view place) {
  if constexpr (std::same_as<T, Symbol>) {
    return adjugate(values, A, place).first;
  } else {
    return determinant(finite_square(values, A, place));
  }
}

template <Number T>
void invert(Evaluator<T>& values, View<T> A, Cell<T>& cell) {
  const std::string_view place = cell.node->text;
  const Grid<T> out = values.make(cell, A.rows, A.columns, place);
  if constexpr (std::same_as<T, Symbol>) {
    const auto [det, cofactors] = adjugate(values, A, place);
    for (Index i = 0; i < out.size(); ++i) out[i] = cofactors[i] / det;
  } else {
    const Matrix<T> X = inverse(finite_square(values, A, place));
    for (Index i = 0; i < A.rows; ++i) {
      for (Index j = 0; j < A.rows; ++j) out(i, j) = X(i, j);
    }
  }
}

template <Number T>
T least_eigenvalue_of(Evaluator<T>& values, View<T> x, std::string_view place, double scale) {
  if constexpr (std::same_as<T, Symbol>) {
    throw Opaque("an eigenvalue depends on it", place);
  } else {
    Matrix<T> A = finite_square(values, x, place);
    if (x.rows == 0) throw Undefined("a matrix with no rows has no eigenvalue");
    T rounding(0);
    if constexpr (std::same_as<T, double>) rounding = 1e-7 * max(scale, A.cwiseAbs().maxCoeff());
    for (Index i = 0; i < x.rows; ++i) {
      for (Index j = 0; j < i; ++j) {
        if (certainly_less(rounding, T(abs(A(i, j) - A(j, i))))) {
          throw Undefined("eigenvalues and the Loewner order need a symmetric matrix");
        }
        A(i, j) = A(j, i) = (A(i, j) + A(j, i)) / 2;
      }
    }
    values.spend(20 * x.size() * x.rows, place);
    return least_eigenvalue(A);
  }
}

bool is_constant_and_positive(View<Symbol> A) {
  const Circuit& circuit = Circuit::latest();
  if (!std::ranges::all_of(A, [&](Symbol x) { return circuit[x].constant; })) return false;
  if (!circuit.is_exact()) return true;
  Matrix<Real> doubled(A.rows, A.rows);
  for (Index i = 0; i < A.size(); ++i) {
    doubled(i) = circuit.value<Real>(A[i]) + circuit.value<Real>(A(i % A.rows, i / A.rows));
  }
  try {
    return is_positive_semidefinite(doubled);
  } catch (const Undecided&) {
    return false;
  }
}

#define LEMMACHECK_INSTANTIATE(T)                                      \
  template T determinant_of(Evaluator<T>&, View<T>, std::string_view); \
  template void invert(Evaluator<T>&, View<T>, Cell<T>&);              \
  template T least_eigenvalue_of(Evaluator<T>&, View<T>, std::string_view, double);
LEMMACHECK_FOR_EACH_NUMBER(LEMMACHECK_INSTANTIATE)
#undef LEMMACHECK_INSTANTIATE

}  // namespace lemmacheck::detail::language
