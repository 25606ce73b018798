#include "properties/lecture/rounds.hpp"

namespace lemmacheck::lecture21 {
namespace {

/// Draws k, N and delta.
template <ClaimScalar T>
Instance<T> with_axes(Trial<T>& given) {
  const Index k = given("k", integers(1, 3));
  const Index N = given("N", integers(k, k + 3));
  return {k, N, given("delta", reals(0, 1).open_below()), {}, {}};
}

/// Draws k, N and A.
template <ClaimScalar T>
Instance<T> without_axes(Trial<T>& given) {
  const Index k = given("k", integers(1, 3));
  const Index N = given("N", integers(1, 5));
  return {k, N, T(0), given("A", actions_of_any_rank(N, k)), {}};
}

/// The one row of a domain of matrices, as a vector.
template <ClaimScalar T>
struct OneRow {
  BoundedLosses<T> rows;

  Vector<T> draw(Choices<T>& choices) const { return flattened(rows.draw(choices)); }
  bool contains(const Vector<T>& z) const { return rows.contains(unflattened(z, 1)); }
  std::string describe() const { return "the z with every |a·z| ≤ 1"; }
};

}  // namespace

template <ClaimScalar T>
Vector<T> Instance<T>::action(Index a) const {
  return A.row(a).transpose();
}

template <ClaimScalar T>
Vector<T> Instance<T>::z(Index t) const {
  return Z.row(t).transpose();
}

template <ClaimScalar T>
T Instance<T>::largest_product() const {
  T M(0);
  for (Index j = 0; j < k; ++j) {
    M = max(M, T(detail::largest_modulus<T>(A.col(j)) * detail::largest_modulus<T>(Z.col(j))));
  }
  return M;
}

template <ClaimScalar T>
bool Instance<T>::is_nonnegative() const {
  return detail::all_between(A, 0, 1);
}

template <ClaimScalar T>
Instance<T> Instance<T>::one_round(Trial<T>& given, Signs signs) {
  Instance game = with_axes(given);
  game.Z = unflattened(given("z", vectors(reals(0, T(1 / game.delta)), game.k)), 1);
  game.A = given("A", lecture_actions(game.N, game.delta, game.Z, signs));
  return game;
}

template <ClaimScalar T>
Instance<T> Instance<T>::rounds(Trial<T>& given, Index n, Signs signs) {
  Instance game = with_axes(given);
  game.Z = given("Z", matrices(reals(0, T(1 / game.delta)), n, game.k));
  game.A = given("A", lecture_actions(game.N, game.delta, game.Z, signs));
  return game;
}

template <ClaimScalar T>
Instance<T> Instance<T>::any_rank(Trial<T>& given) {
  Instance game = without_axes(given);
  game.Z = unflattened(given("z", OneRow<T>{bounded_losses(game.A, 1)}), 1);
  return game;
}

template <ClaimScalar T>
Instance<T> Instance<T>::any_rank(Trial<T>& given, Index n) {
  Instance game = without_axes(given);
  game.Z = given("Z", bounded_losses(game.A, n));
  return game;
}

template <ClaimScalar T>
Instance<T> Instance<T>::signed_rounds(Trial<T>& given, Index n) {
  Instance game = with_axes(given);
  game.A = given("A", lecture_actions(game.N, game.delta, Matrix<T>(0, game.k)));
  game.Z = given("Z", bounded_losses(game.A, n));
  return game;
}

template <EstimatingLearner L>
Round<L>::Round(const Instance<T>& game, L player, Index t)
    : instance(game), learner(std::move(player)), round(t), z(game.z(t)) {}

template <EstimatingLearner L>
void Round<L>::start_at_given(Trial<T>& given) {
  learner.start_from(given("p", interior(simplex(instance.N))));
}

template <EstimatingLearner L>
void Round<L>::play(Index outcome) {
  learner.update(outcome, as_row(z));
  if (++round < instance.Z.rows()) z = instance.z(round);
}

template <EstimatingLearner L>
Index Round<L>::follow_given_path(Trial<T>& given) {
  const Index t = instance.Z.rows();
  const Vector<T> path = given("path", vectors(integers(1, learner.outcomes()), t));
  while (round < t - 1) play(outcome_named(path(round)));
  return outcome_named(path(round));
}

template <EstimatingLearner L>
void Round<L>::follow_given_history(Trial<T>& given) {
  const Index past = instance.Z.rows() - 1;
  const Vector<T> path = given("path", vectors(integers(1, learner.outcomes()), past));
  while (round < past) play(outcome_named(path(round)));
}

template <EstimatingLearner L>
auto Round<L>::z_hat(Index outcome) const -> Vector<T> {
  return learner.estimate(outcome, as_row(z));
}

template <EstimatingLearner L>
auto Round<L>::estimates(Index outcome) const -> Vector<T> {
  return learner.estimated_losses(outcome, as_row(z));
}

template <EstimatingLearner L>
auto Round<L>::linear(Index outcome) const -> T {
  return inner(p(), estimates(outcome));
}

template <EstimatingLearner L>
auto Round<L>::V(Index outcome) const -> T {
  return quadratic_term(learner, outcome, as_row(z));
}

template <EstimatingLearner L>
auto Round<L>::mean_factor(Index outcome) const -> T {
  Vector<T> factors = estimates(outcome);
  for (T& x : factors) x = exp(-learner.eta() * x);
  return inner(p(), factors);
}

template <EstimatingLearner L>
auto Round<L>::log_ratio(Index outcome) const -> T {
  L after = learner;
  after.update(outcome, as_row(z));
  return after.log_total_weight() - learner.log_total_weight();
}

template <EstimatingLearner L>
auto Round<L>::expansion(Index outcome, const T& c) const -> T {
  return -learner.eta() * linear(outcome) + c * square(learner.eta()) * V(outcome);
}

template <EstimatingLearner L>
auto Round<L>::mean(const std::function<T(Index)>& quantity) const -> T {
  T sum(0);
  for (Index o = 0; o < learner.outcomes(); ++o) sum += learner.probability(o) * quantity(o);
  return sum;
}

template <EstimatingLearner L>
auto Round<L>::mean_z_hat() const -> Vector<T> {
  Vector<T> sum = Vector<T>::Zero(instance.k);
  for (Index o = 0; o < learner.outcomes(); ++o) sum += scaled(z_hat(o), learner.probability(o));
  return sum;
}

template <EstimatingLearner L>
auto Round<L>::mean_squares() const -> Vector<T> {
  Vector<T> sum = Vector<T>::Zero(instance.N);
  for (Index o = 0; o < learner.outcomes(); ++o) {
    const Vector<T> x = estimates(o);
    const T probability = learner.probability(o);
    for (Index a = 0; a < instance.N; ++a) sum(a) += probability * square(x(a));
  }
  return sum;
}

template <EstimatingLearner L>
auto Round<L>::mean_V() const -> T {
  return mean([this](Index o) { return V(o); });
}

template <ClaimScalar T>
CoordinateRound<T> coordinate_start(Trial<T>& given, const Instance<T>& instance) {
  const T eta = given("eta", reals(0, 4).open_below());
  const T gamma = given("gamma", reals(0, 1).open());
  return {instance, {instance.A, instance.delta, eta, gamma}};
}

template <ClaimScalar T>
CoordinateRound<T> coordinate_round(Trial<T>& given, Signs signs) {
  const auto instance = Instance<T>::one_round(given, signs);
  const T gamma = given("gamma", reals(0, 1).open());
  CoordinateRound<T> round(instance, {instance.A, instance.delta, T(1), gamma});
  round.start_at_given(given);
  return round;
}

template <ClaimScalar T>
LeastSquaresRound<T> least_squares_round(Trial<T>& given, const Instance<T>& instance) {
  LeastSquaresRound<T> round(instance, {instance.A, T(1)});
  round.start_at_given(given);
  return round;
}

template <ClaimScalar T>
Vector<T> times(const Matrix<T>& X, const Vector<T>& x) {
  return product<T>(X, x);
}

template <ClaimScalar T>
Vector<T> quadratic_forms(const Matrix<T>& A, const Matrix<T>& X) {
  const Matrix<T> AX = product(A, X);
  Vector<T> forms = Vector<T>::Zero(A.rows());
  for (Index a = 0; a < A.rows(); ++a) {
    for (Index j = 0; j < A.cols(); ++j) forms(a) += AX(a, j) * A(a, j);
  }
  return forms;
}

LEMMACHECK_LECTURE_ROUNDS(, double)
LEMMACHECK_LECTURE_ROUNDS(, Real)

}  // namespace lemmacheck::lecture21
