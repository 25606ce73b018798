#pragma once

// The inputs that many steps share, and the terms of one round. Inputs count from 1: `j` and
// the entries of `path` name the coordinate explored (k + 1 exploits), or the action played.

#include <lemmacheck/convex/weights.hpp>
#include <lemmacheck/learn/coordinate_hedge.hpp>
#include <lemmacheck/learn/least_squares_hedge.hpp>

#include "properties/lecture/domains.hpp"
#include "properties/lecture/steps.hpp"

namespace lemmacheck::lecture21 {

template <ClaimScalar T>
struct Instance {
  Index k;
  Index N;
  T delta;      ///< 0 for a set that need not hold the δe_j.
  Matrix<T> A;  ///< A row for each action.
  Matrix<T> Z;  ///< A row for each round.

  Vector<T> action(Index a) const;
  Vector<T> z(Index t) const;
  /// M = max |a_j z_t^(j)|.
  T largest_product() const;
  bool is_nonnegative() const;

  /// The lecture's set-up: k, N, delta, the losses z of one round or Z of several, and A.
  static Instance one_round(Trial<T>& given, Signs signs = Signs::any);
  static Instance rounds(Trial<T>& given, Index n, Signs signs = Signs::any);
  /// Actions of any rank, and losses in [−1, 1]: k, N, A, and z or Z.
  static Instance any_rank(Trial<T>& given);
  static Instance any_rank(Trial<T>& given, Index n);
  /// Actions that hold the δe_j, and losses in [−1, 1]: k, N, delta, A and Z.
  static Instance signed_rounds(Trial<T>& given, Index n);
};

/// A learner about to play one round of an instance.
template <EstimatingLearner L>
struct Round {
  using T = typename L::Number;

  Round(const Instance<T>& game, L player, Index t = 0);

  /// Starts the learner at the input p, any positive rational distribution.
  void start_at_given(Trial<T>& given);
  /// Plays an outcome, and moves on to the next row of Z.
  void play(Index outcome);
  /// Plays the input `path` up to the last row of Z, and returns its outcome for that row.
  Index follow_given_path(Trial<T>& given);
  /// The same, for a `path` that leaves the last outcome open.
  void follow_given_history(Trial<T>& given);

  Vector<T> p() const { return learner.distribution(); }
  /// ẑ_t, and a·ẑ_t for every action.
  Vector<T> z_hat(Index outcome) const;
  Vector<T> estimates(Index outcome) const;
  /// Σ_a p_t(a) a·ẑ_t and V_t = Σ_a p_t(a) (a·ẑ_t)².
  T linear(Index outcome) const;
  T V(Index outcome) const;
  /// Σ_a p_t(a) exp(−η a·ẑ_t).
  T mean_factor(Index outcome) const;
  /// ln(w_{t+1}/w_t), from the learner's own weights.
  T log_ratio(Index outcome) const;
  /// −η Σ_a p_t(a) a·ẑ_t + c η² V_t.
  T expansion(Index outcome, const T& c) const;

  /// Exact expectations over the round's outcomes.
  T mean(const std::function<T(Index)>& quantity) const;
  Vector<T> mean_z_hat() const;
  /// E (a·ẑ_t)² for every action.
  Vector<T> mean_squares() const;
  T mean_V() const;

  Instance<T> instance;
  L learner;
  Index round;
  Vector<T> z;
};

template <ClaimScalar T>
using CoordinateRound = Round<CoordinateGeometricHedge<T>>;
template <ClaimScalar T>
using LeastSquaresRound = Round<LeastSquaresGeometricHedge<T>>;

/// The first theorem's learner, with the inputs eta and gamma.
template <ClaimScalar T>
CoordinateRound<T> coordinate_start(Trial<T>& given, const Instance<T>& instance);
/// One round of it from any p, with the inputs gamma and p, for steps in which η plays no part.
template <ClaimScalar T>
CoordinateRound<T> coordinate_round(Trial<T>& given, Signs signs = Signs::any);
/// One round of the second theorem's learner, from the input p.
template <ClaimScalar T>
LeastSquaresRound<T> least_squares_round(Trial<T>& given, const Instance<T>& instance);

/// X x, and aᵀ X a for every row a of A.
template <ClaimScalar T>
Vector<T> times(const Matrix<T>& X, const Vector<T>& x);
template <ClaimScalar T>
Vector<T> quadratic_forms(const Matrix<T>& A, const Matrix<T>& X);

/// The outcome that an entry of `path` names.
template <ClaimScalar T>
Index outcome_named(const T& entry) {
  return std::lround(to_double(entry)) - 1;
}

#define LEMMACHECK_LECTURE_ROUNDS(prefix, T)                                               \
  prefix template struct Instance<T>;                                                      \
  prefix template struct Round<CoordinateGeometricHedge<T>>;                               \
  prefix template struct Round<LeastSquaresGeometricHedge<T>>;                             \
  prefix template CoordinateRound<T> coordinate_start(Trial<T>&, const Instance<T>&);      \
  prefix template CoordinateRound<T> coordinate_round(Trial<T>&, Signs);                   \
  prefix template LeastSquaresRound<T> least_squares_round(Trial<T>&, const Instance<T>&); \
  prefix template Vector<T> times(const Matrix<T>&, const Vector<T>&);                     \
  prefix template Vector<T> quadratic_forms(const Matrix<T>&, const Matrix<T>&);
LEMMACHECK_LECTURE_ROUNDS(extern, double)
LEMMACHECK_LECTURE_ROUNDS(extern, Real)

}  // namespace lemmacheck::lecture21
