#pragma once

// Linear algebra on the evaluator's values.

#include <lemmacheck/language/detail/evaluator.hpp>

namespace lemmacheck::detail::language {

template <Number T>
void require_square(const Evaluator<T>& values, View<T> A, std::string_view place) {
  if (A.rows != A.columns)
    values.misfit(place, "this needs a square matrix, not " + size_text(A, 2));
}

template <Number T>
T determinant_of(Evaluator<T>& values, View<T> A, std::string_view place);

template <Number T>
void invert(Evaluator<T>& values, View<T> A, Cell<T>& out);

/// Of a matrix that is symmetric up to its enclosures. `double` allows for the rounding of the
/// numbers of size `scale` from which it was computed.
template <Number T>
T least_eigenvalue_of(Evaluator<T>& values, View<T> A, std::string_view place, double scale = 0);

/// Whether x @ A @ x is certainly never negative. Where the constants are rounded, it is taken so.
bool is_constant_and_positive(View<Symbol> A);

}  // namespace lemmacheck::detail::language
