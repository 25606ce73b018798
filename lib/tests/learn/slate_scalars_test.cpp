// The projections, decompositions and learners on every scalar, and against reference values.
#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/gmp.hpp>
#include <boost/multiprecision/mpfr.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include <lemmacheck/convex/alternating_scaling.hpp>
#include <lemmacheck/convex/floored_simplex.hpp>
#include <lemmacheck/convex/polytope.hpp>
#include <lemmacheck/convex/relative_entropy.hpp>
#include <lemmacheck/learn/slate_learners.hpp>

#include "exact_values.hpp"

namespace lemmacheck::fixtures {
namespace {

namespace mp = boost::multiprecision;
using Json = nlohmann::json;

/// 35 digits, or what the scalar has: none may be lost on rationals, and 4 in `double`.
template <Field T>
T accuracy() {
  if constexpr (!Scalar<T>) return T(0);
  return number<T>(std::same_as<T, double> ? "1e-12" : "1e-37");
}

std::vector<Json> reference_cases(const std::string& type) {
  const Json file = Json::parse(std::ifstream(TEST_DATA "/reference_values.json"));
  std::vector<Json> cases;
  for (const Json& entry : file.at("cases")) {
    if (entry.at("type") == type) cases.push_back(entry);
  }
  return cases;
}

/// The numbers in a string or in nested arrays of them.
std::string words_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  std::string words;
  for (const Json& entry : value) words += words_of(entry) + " ";
  return words;
}

template <Field T>
void expect_values(const Vector<T>& values, const std::string& expected) {
  EXPECT_TRUE(near(values, numbers<T>(expected), accuracy<T>())) << expected;
}

template <Field T>
void expect_value(const T& value, const std::string& expected) {
  expect_values<T>(Vector<T>::Constant(1, value), expected);
}

template <class T>
struct EveryField : ::testing::Test {};
using Fields =
    ::testing::Types<double, mp::cpp_bin_float_50, mp::mpfr_float_100, Real, mp::mpq_rational>;
TYPED_TEST_SUITE(EveryField, Fields);

TYPED_TEST(EveryField, ProjectsInClosedForm) {
  using T = TypeParam;
  const Json b = reference_cases("project_capped").at(0);
  const Vector<T> q = numbers<T>(words_of(b["inputs"]["p_hat"]));
  const Vector<T> p = CappedSimplex<T>(5, number<T>(b["inputs"]["cap"])).project(q).point;
  expect_values(p, words_of(b["expected"]["p_exact"]));
  if constexpr (Scalar<T>) expect_value(relative_entropy(p, q), b["expected"]["relative_entropy"]);

  expect_values(Simplex<T>(3).project(numbers<T>("2 0 4")).point, "1/3 0 2/3");
  expect_values(FlooredSimplex<T>(4, number<T>("1/5")).project(numbers<T>("1 4 8 7")).point,
                "1/5 1/5 8/25 7/25");
}

TYPED_TEST(EveryField, ScalesCompletesDecomposesAndPeels) {
  using T = TypeParam;
  AlternatingScaling<T> scaling(table<T>(2, "1 1/4 1/4  1/8 1/8 1/4"));
  scaling.shrink_columns();
  scaling.normalise_rows();
  const std::string entries = "16/25 9/50 9/50  8/35 9/35 18/35";
  expect_values(flattened(scaling.matrix()), entries);

  const Matrix<T> full = complete(scaling.matrix());
  expect_values(flattened(full), entries + "  23/175 197/350 107/350");
  expect_values(flattened(truncate(birkhoff(full), 2).matrix()), entries);
  expect_values(flattened(decompose_ordered(scaling.matrix()).matrix()), entries);
  expect_values(peel(numbers<T>("1 1/3 0 1/2 1/6"), 2).marginals(), "1 1/3 0 1/2 1/6");
}

template <class T>
struct EveryScalar : ::testing::Test {};
using Scalars = ::testing::Types<double, mp::cpp_bin_float_50, mp::mpfr_float_100, Real>;
TYPED_TEST_SUITE(EveryScalar, Scalars);

TYPED_TEST(EveryScalar, FollowsTheReferenceTraceOfMW) {
  using T = TypeParam;
  const Json a = reference_cases("mw_capped").at(0);
  const Json& inputs = a["inputs"];
  const T eta = number<T>(inputs["eta"]);
  const Vector<T> u = numbers<T>(words_of(inputs["comparator"]));
  MultiplicativeWeights mw(CappedSimplex<T>(4, number<T>(inputs["cap"])), eta,
                           numbers<T>(words_of(inputs["p1"])));
  T regret(0);
  T bound = relative_entropy(u, mw.distribution()) / eta;
  for (std::size_t t = 0; t < inputs["losses"].size(); ++t) {
    const Json& round = a["expected"]["rounds"].at(t);
    const Vector<T> l = numbers<T>(words_of(inputs["losses"][t]));
    const Vector<T> p = mw.distribution();
    const Vector<T> p_hat = mw.unprojected(l);
    T second_moment(0);
    for (Index i = 0; i < 4; ++i) second_moment += l(i) * l(i) * p(i);
    regret += inner(l, p) - inner(l, u);
    bound += eta * second_moment;
    expect_values(p, words_of(round["p"]));
    expect_value(mw.loss(0, entries_of(l)), round["loss"]);
    expect_value(second_moment, round["second_moment"]);
    expect_value(T(exp(mw.log_normaliser(l))), round["Z"]);
    expect_values(p_hat, words_of(round["p_hat"]));
    mw.update(l);
    expect_values(mw.distribution(), words_of(round["p_next"]));
    expect_value(relative_entropy(u, p), round["re_u_p"]);
    expect_value(relative_entropy(u, p_hat), round["re_u_phat"]);
    expect_value(relative_entropy(u, mw.distribution()), round["re_u_pnext"]);
    expect_value(relative_entropy(mw.distribution(), p_hat), round["re_pnext_phat"]);
  }
  expect_value(regret, a["expected"]["lhs"]);
  expect_value(bound, a["expected"]["rhs"]);
}

template <Scalar T>
T objective(const Vector<T>& M, const Vector<T>& W) {
  T sum = relative_entropy(M, W);
  for (Index i = 0; i < M.size(); ++i) sum += W(i) - M(i);
  return sum;
}

TYPED_TEST(EveryScalar, MatchesTheReferenceProjectionsOntoSubpermutations) {
  using T = TypeParam;
  const Subpermutations<T> P(2, 3);
  const Polytope<T> same(
      table<T>(5, "2 2 2 0 0 0  0 0 0 2 2 2  2 0 0 2 0 0  0 2 0 0 2 0  0 0 2 0 0 2"),
      numbers<T>("1 1 1 1 1"));
  const std::vector<Json> cases = reference_cases("project_subperm");
  ASSERT_EQ(cases.size(), 3);
  for (const Json& c : cases) {
    const Json& expected = c["expected"];
    const Vector<T> W = numbers<T>(words_of(c["inputs"]["W"]));
    Projection<T> result = P.project(W);
    EXPECT_TRUE(result.converged);
    expect_value(T(result.infeasibility + result.gap), "0");
    const Matrix<T> M = P.matrix_of(result.point);
    expect_values(flattened(M), words_of(expected["M"]));
    expect_values(column_sums(M), words_of(expected["column_sums"]));
    expect_value(objective(flattened(M), W), expected["objective"]);
    for (Index j = 0; j < 3; ++j) {
      expect_value(T(exp(-result.multipliers(j))), expected["column_factors"][j]);
    }
    expect_values(scaled(same.project(W).point, T(2)), words_of(expected["M"]));

    if constexpr (std::same_as<T, Real>) {
      const Precision room_for_widening(400);
      AlternatingScaling<T> naive(unflattened(W, 2));
      for (int sweep = 0; sweep < 170; ++sweep) {
        naive.shrink_columns();
        naive.normalise_rows();
      }
      const Vector<T> limit = flattened(naive.matrix());
      expect_values(limit, words_of(expected["naive_columns_first"]));
      expect_value(objective(limit, W), expected["naive_columns_first_objective"]);
    }
  }
}

/// Plays three rounds, and checks what `learner` then plays against the same learner in `double`.
template <Learner L, Learner Rough>
void expect_same_play(L learner, Rough rough, const std::string& losses) {
  using T = typename L::Number;
  for (const double draw : {0.15, 0.85, 0.45}) {
    learner.update(learner.sample(draw), entries_of(numbers<T>(losses)));
    rough.update(rough.sample(draw), entries_of(numbers<double>(losses)));
  }
  EXPECT_EQ(learner.round().slates().actions, rough.round().slates().actions);
  for (Index i = 0; i < rough.round().marginals().size(); ++i) {
    EXPECT_NEAR(to_double(learner.round().marginals()(i)), rough.round().marginals()(i), 1e-11);
  }
}

TYPED_TEST(EveryScalar, PlaysTheSameSlates) {
  using T = TypeParam;
  const std::string losses = "1 -1 1/2 0 -1 1";
  const std::string proposals = "1/2 0 0 0 1/2 0  0 1/4 1/4 1/2 0 0";
  for (const auto& [kind, K] : {std::pair(SlateKind::unordered, 6), {SlateKind::ordered, 3}}) {
    const SlateSet<T> P(kind, 2, K);
    const SlateSet<double> rough(kind, 2, K);
    expect_same_play(SlateLearner<T>(P, 10), SlateLearner<double>(rough, 10), losses);
    expect_same_play(SlatePolicyLearner<T>({P, table<T>(2, proposals)}, 10),
                     SlatePolicyLearner<double>({rough, table<double>(2, proposals)}, 10), losses);
  }
}

}  // namespace
}  // namespace lemmacheck::fixtures
