#pragma once

// Action sets and losses for claims about linear bandits. Actions are the rows of A, and the
// losses z_t are the rows of Z.

#include <lemmacheck/claim/domains.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck {

/// Whether the coordinates of an action lie in [−1, 1] or in [0, 1].
enum class Signs { any = -1, nonnegative = 0 };

namespace detail {

template <ClaimScalar T>
bool all_between(const Matrix<T>& x, int low, int high) {
  return std::all_of(x.data(), x.data() + x.size(),
                     [&](const T& entry) { return T(low) <= entry && entry <= T(high); });
}

template <ClaimScalar T>
T largest_modulus(const Matrix<T>& x) {
  T largest(0);
  for (Index i = 0; i < x.size(); ++i) largest = max(largest, abs(x(i)));
  return largest;
}

template <ClaimScalar T>
bool has_axes(const Matrix<T>& A, const T& delta) {
  std::vector<bool> found(static_cast<std::size_t>(A.cols()));
  for (Index a = 0; a < A.rows(); ++a) {
    Index zeros = 0;
    for (Index j = 0; j < A.cols(); ++j) zeros += A(a, j) == T(0);
    for (Index j = 0; j < A.cols(); ++j) {
      if (zeros + 1 == A.cols() && A(a, j) == delta) found[j] = true;
    }
  }
  return std::ranges::count(found, false) == 0;
}

}  // namespace detail

/// The lecture's set-up: sets of N actions in the cube that hold every δe_j, and whose losses
/// under Z all lie in [0, 1]. Draw Z first, from [0, 1/δ], which those actions force: most signed
/// action sets admit no loss but zero, whereas any such Z admits many action sets.
template <ClaimScalar T>
struct LectureActions {
  Index N;
  T delta;
  Matrix<T> Z;
  Signs signs;

  Matrix<T> draw(Choices<T>& choices) const {
    const Index k = Z.cols();
    const Matrix<T> free = matrices(reals(static_cast<int>(signs), 1), N - k, k).draw(choices);
    Matrix<T> A = Matrix<T>::Zero(N, k);
    for (Index j = 0; j < k; ++j) A(j, j) = delta;
    const T centre = delta / T(2 * k);
    for (Index a = 0; a < free.rows(); ++a) {
      const T kept = admissible_share(free, a, centre);
      for (Index j = 0; j < k; ++j) A(k + a, j) = kept * free(a, j) + (1 - kept) * centre;
    }
    return A;
  }

  bool contains(const Matrix<T>& A) const {
    return A.rows() == N && A.cols() == Z.cols() && detail::has_axes(A, delta) &&
           detail::all_between(A, static_cast<int>(signs), 1) &&
           detail::all_between(product<T>(A, Z.transpose()), 0, 1);
  }

  std::string describe() const {
    return fmt::format("{} actions in [{}, 1]^{}, among them each δe_j{}", N,
                       static_cast<int>(signs), Z.cols(),
                       Z.rows() > 0 ? ", with losses in [0, 1]" : "");
  }

 private:
  /// How far one can go from the centre toward row a before a loss leaves [0, 1].
  T admissible_share(const Matrix<T>& free, Index a, const T& centre) const {
    T share(1);
    for (Index t = 0; t < Z.rows(); ++t) {
      T inner(0);
      T outer(0);
      for (Index j = 0; j < Z.cols(); ++j) {
        inner += centre * Z(t, j);
        outer += free(a, j) * Z(t, j);
      }
      if (outer < T(0)) share = min(share, T(inner / (inner - outer)));
      if (outer > T(1)) share = min(share, T((1 - inner) / (outer - inner)));
    }
    return share;
  }
};

/// N is at least the number of columns of Z.
template <ClaimScalar T>
LectureActions<T> lecture_actions(Index N, const T& delta, const Matrix<T>& Z,
                                  Signs signs = Signs::any) {
  return {N, delta, Z, signs};
}

/// Any N actions in [−1, 1]^k. Every rank is drawn, where random entries would give only the full.
struct ActionsOfAnyRank {
  Index N;
  Index k;

  template <ClaimScalar T>
  Matrix<T> draw(Choices<T>& choices) const {
    const Index defect = integers(0, k - 1).draw(choices);
    Matrix<T> A = matrices(reals(-1, 1), N, k).draw(choices);
    const Matrix<T> mixing = matrices(reals(-1, 1), k - 1, k - 1).draw(choices);
    const Index rank = k - defect;
    for (Index j = rank; j < k; ++j) {
      for (Index a = 0; a < N; ++a) {
        A(a, j) = T(0);
        for (Index i = 0; i < rank; ++i) A(a, j) += A(a, i) * mixing(i, j - 1) / T(rank);
      }
    }
    return A;
  }

  bool contains(const Matrix<Real>& A) const { return matrices(reals(-1, 1), N, k).contains(A); }
  std::string describe() const { return fmt::format("{} actions in [-1, 1]^{}", N, k); }
};

inline ActionsOfAnyRank actions_of_any_rank(Index N, Index k) { return {N, k}; }

/// Any N points of the Euclidean unit ball. A point of the cube outside it is reflected inside.
struct PointsInBall {
  Index N;
  Index k;

  template <ClaimScalar T>
  Matrix<T> draw(Choices<T>& choices) const {
    Matrix<T> A = matrices(reals(-1, 1), N, k).draw(choices);
    for (Index a = 0; a < N; ++a) A.row(a) /= max(T(1), T(A.row(a).squaredNorm()));
    return A;
  }

  bool contains(const Matrix<Real>& A) const {
    bool inside = A.rows() == N && A.cols() == k;
    for (Index a = 0; inside && a < N; ++a) inside = A.row(a).squaredNorm() <= 1;
    return inside;
  }
  std::string describe() const { return fmt::format("{} points of the unit ball in R^{}", N, k); }
};

inline PointsInBall points_in_ball(Index N, Index k) { return {N, k}; }

/// The n rows z_t under which every action of A loses between −1 and 1.
template <ClaimScalar T>
struct BoundedLosses {
  Matrix<T> A;
  Index n;

  /// A row's direction is that of a point of the cube, and its largest loss is that point's size.
  Matrix<T> draw(Choices<T>& choices) const {
    Matrix<T> Z = matrices(reals(-1, 1), n, A.cols()).draw(choices);
    for (Index t = 0; t < n; ++t) {
      const Matrix<T> z = Z.row(t).transpose();
      const T largest = detail::largest_modulus(product(A, z));
      if (largest > T(0)) Z.row(t) *= detail::largest_modulus(z) / largest;
    }
    return Z;
  }

  bool contains(const Matrix<T>& Z) const {
    return Z.rows() == n && Z.cols() == A.cols() &&
           detail::all_between(product<T>(A, Z.transpose()), -1, 1);
  }
  std::string describe() const { return fmt::format("{} rows z_t with every |a·z_t| ≤ 1", n); }
};

template <ClaimScalar T>
BoundedLosses<T> bounded_losses(const Matrix<T>& A, Index n) {
  return {A, n};
}

}  // namespace lemmacheck
