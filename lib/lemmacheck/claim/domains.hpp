#pragma once

// The sets that a claim's inputs range over.

#include <fmt/core.h>

#include <string>
#include <type_traits>

#include <lemmacheck/claim/choices.hpp>

namespace lemmacheck {

/// A set of integers (`Index`), numbers, vectors or matrices. Write your own with three members:
///   draw(choices)    builds a point by field operations alone, so that it is exact in `Real`;
///   contains(point)  decides membership, whatever the point's size; only ever called in `Real`;
///   describe()       names the set for a reader; only ever called in `Real`.
template <class D, class T>
concept Domain = ClaimScalar<T> && requires(const D& domain, Choices<T>& choices) {
  domain.draw(choices);
  { domain.describe() } -> std::convertible_to<std::string>;
};

/// An end of an interval: an integer or a scalar. A `double` literal does not compile in `Real`.
template <class E>
concept End = std::integral<E> || ClaimScalar<E>;

namespace detail {

template <End Low, End High>
using EndScalar =
    std::conditional_t<std::same_as<Low, double> || std::same_as<High, double>, double, Real>;

bool block_contains(const Block<Real>& block, const Matrix<Real>& point);
std::string describe_interval(const Block<Real>& block);
std::string describe_interval(const Block<double>& block);

/// Throws `TooCostly` if an `Index` cannot hold the integer, so that the case is skipped.
Index to_index(const Real& x);

/// Throws `InputError` on a negative or enormous size.
void require_shape(Index rows, Index columns);

template <ClaimScalar T>
Matrix<T> draw_matrix(Choices<T>& choices, const Block<T>& block) {
  require_shape(block.rows, block.columns);
  const std::span<const T> entries = choices.draw(block);
  Matrix<T> result(block.rows, block.columns);
  for (Index i = 0; i < block.rows; ++i) {
    for (Index j = 0; j < block.columns; ++j) result(i, j) = entries[i * block.columns + j];
  }
  return result;
}

template <ClaimScalar T>
Vector<T> draw_vector(Choices<T>& choices, const Block<T>& block) {
  require_shape(1, block.columns);
  const std::span<const T> entries = choices.draw(block);
  Vector<T> result(block.columns);
  for (Index j = 0; j < block.columns; ++j) result(j) = entries[j];
  return result;
}

/// Base of the domains whose points are exactly the blocks they draw, which can be enumerated.
struct DirectDomain {};

}  // namespace detail

/// An interval of the reals or, if `Whole`, of the integers.
template <End Low, End High, bool Whole>
struct Interval : detail::DirectDomain {
  Low low;
  High high;
  bool low_open = false;
  bool high_open = false;

  Interval open_below() const { return {{}, low, high, true, high_open}; }
  Interval open_above() const { return {{}, low, high, low_open, true}; }
  Interval open() const { return {{}, low, high, true, true}; }

  template <ClaimScalar T>
  Block<T> block(Index rows = 1, Index columns = 1) const {
    using Kind = typename Block<T>::Kind;
    return {
        Whole ? Kind::integers : Kind::reals, T(low), T(high), low_open, high_open, rows, columns};
  }

  template <ClaimScalar T>
  auto draw(Choices<T>& choices) const {
    const T x = choices.draw(block<T>())[0];
    if constexpr (!Whole) {
      return x;
    } else if constexpr (std::same_as<T, Real>) {
      return detail::to_index(x);
    } else {
      return static_cast<Index>(x);
    }
  }

  bool contains(const Real& x) const {
    return detail::block_contains(block<Real>(), Matrix<Real>::Constant(1, 1, x));
  }

  std::string describe() const {
    return detail::describe_interval(block<detail::EndScalar<Low, High>>());
  }
};

/// low, low + 1, ..., high. One of them is given as an `Index`; arrays of them hold scalars.
template <End Low, End High>
Interval<Low, High, true> integers(Low low, High high) {
  return {{}, low, high};
}

/// [low, high], or with `.open()`, `.open_below()` or `.open_above()` less its ends. An end may be
/// `infinity<T>()`, which is never a point.
template <End Low, End High>
Interval<Low, High, false> reals(Low low, High high) {
  return {{}, low, high};
}

template <class E>
concept Entries = requires(const E& entries) { entries.template block<double>(1, 1); };

template <Entries E>
struct Vectors : detail::DirectDomain {
  E entries;
  Index size;

  template <ClaimScalar T>
  Vector<T> draw(Choices<T>& choices) const {
    return detail::draw_vector(choices, entries.template block<T>(1, size));
  }
  bool contains(const Vector<Real>& x) const {
    return detail::block_contains(entries.template block<Real>(1, size), x.transpose());
  }
  std::string describe() const { return fmt::format("{}^{}", entries.describe(), size); }
};

template <Entries E>
Vectors<E> vectors(E entries, Index size) {
  return {{}, entries, size};
}

template <Entries E>
struct Matrices : detail::DirectDomain {
  E entries;
  Index rows;
  Index columns;

  template <ClaimScalar T>
  Matrix<T> draw(Choices<T>& choices) const {
    return detail::draw_matrix(choices, entries.template block<T>(rows, columns));
  }
  bool contains(const Matrix<Real>& x) const {
    return detail::block_contains(entries.template block<Real>(rows, columns), x);
  }
  std::string describe() const {
    return fmt::format("{}^({}, {})", entries.describe(), rows, columns);
  }
};

template <Entries E>
Matrices<E> matrices(E entries, Index rows, Index columns) {
  return {{}, entries, rows, columns};
}

/// The distributions on `size` points.
struct Distributions {
  Index size;
  bool positive = false;

  template <ClaimScalar T>
  Block<T> rows_of(Index rows) const {
    return {Block<T>::Kind::distributions, T(0), T(1), positive, false, rows, size};
  }
  template <ClaimScalar T>
  Vector<T> draw(Choices<T>& choices) const {
    return detail::draw_vector(choices, rows_of<T>(1));
  }
  bool contains(const Vector<Real>& p) const;
  std::string describe() const;
};

inline Distributions simplex(Index size) { return {size}; }
inline Distributions interior(Distributions all) { return {all.size, true}; }

/// The matrices with `rows` rows, each from `row`.
struct StochasticMatrices {
  Distributions row;
  Index rows;

  template <ClaimScalar T>
  Matrix<T> draw(Choices<T>& choices) const {
    return detail::draw_matrix(choices, row.rows_of<T>(rows));
  }
  bool contains(const Matrix<Real>& P) const;
  std::string describe() const;
};

inline StochasticMatrices rows_from(Distributions row, Index rows) { return {row, rows}; }

/// The symmetric positive semidefinite matrices of one size, singular ones included.
struct PositiveSemidefinite {
  /// Its draws need no test of membership, which is slow.
  static constexpr bool draws_are_members = true;

  Index size;

  Matrix<double> draw(Choices<double>& choices) const;
  Matrix<Real> draw(Choices<Real>& choices) const;
  bool contains(const Matrix<Real>& A) const;
  std::string describe() const;
};

inline PositiveSemidefinite psd(Index size) { return {size}; }

}  // namespace lemmacheck
