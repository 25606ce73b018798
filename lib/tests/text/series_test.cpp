// The prover's series, against values at points.
#include <gtest/gtest.h>

#include <random>

#include <lemmacheck/language/detail/function.hpp>
#include <lemmacheck/language/detail/piece.hpp>

#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

/// Random functions of two variables, each both as a series over a box and at one point inside it.
class RandomFunctions {
 public:
  struct Both {
    detail::Series series;
    Real value;
  };

  explicit RandomFunctions(unsigned seed)
      : random_(seed), expansion_(pick({1, 2, 3, 6}), pick({false, true})) {
    for (int i = pick({1, 1, 2}); i > 0; --i) add_variable();
  }

  /// Throws where the series cannot show that the function is defined.
  Both function(int depth) {
    if (depth == 0)
      return pick({true, true, false}) ? variables_[random_() % variables_.size()] : constant();
    // Every pointwise row, and more often those that lemmas are made of.
    static const auto rows = detail::language::pointwise_functions();
    const auto& row = pick({true, false, false})
                          ? rows[random_() % rows.size()]
                          : detail::language::pointwise_row(
                                pick({"exp", "log", "sqrt", "+", "-", "*", "/", "^"}));
    std::vector<detail::Series> series;
    std::vector<Real> values;
    for (int i = 0; i < row.arity(); ++i) {
      Both operand = function(i == 0 ? depth - 1 : static_cast<int>(random_() % depth));
      if (i == 0 && row.name() == "(if)") operand = constant(pick({0, 1}));
      series.push_back(operand.series);
      values.push_back(operand.value);
    }
    Both result{apply(expansion_, row, series), 0};
    try {
      result.value = row.pointwise->enclosed(values.data());
    } catch (const Undefined& error) {
      ADD_FAILURE() << "a series exists, but at the point: " << error.what();
    }
    return result;
  }

  void expect_enclosed(const Both& f) {
    Real sum;
    for (const detail::Term& term : f.series) sum += term.coefficient * at_point(term.monomial);
    for (const Real& enclosure : {sum, expansion_.range(f.series)}) {
      EXPECT_FALSE(certainly_less(enclosure, f.value) || certainly_less(f.value, enclosure))
          << f.value << " is not in " << enclosure;
    }
    const detail::Signs signs = expansion_.compare(f.series, {});
    EXPECT_TRUE(signs.negative || !certainly_less(f.value, 0));
    EXPECT_TRUE(signs.zero || !certainly_equal(f.value, 0));
    EXPECT_TRUE(signs.positive || !certainly_less(0, f.value));
  }

 private:
  template <std::copyable T>
  T pick(std::initializer_list<T> options) {
    return options.begin()[random_() % options.size()];
  }

  static Both constant(const Real& c) { return {detail::constant_series(c), c}; }
  Both constant() {
    return constant(Real::ratio(pick({-3, -1, 0, 1, 1, 2, 5}), pick({1, 1, 2, 3, 11})));
  }

  void add_variable() {
    const Real h = Real::ratio(1, pick({1, 3, 4, 10, 50}));
    const Real t = h * Real::ratio(pick({1, 100, 500, 999}), 1000);
    const Real side = pick({-1, 1, 1});
    const Real anchor = Real::ratio(pick({-1, 0, 0, 1, 2, 6}), 2);
    const bool tail = pick({true, false, false});
    const detail::Piece piece = tail ? detail::Piece{side * Real::infinity(), side / h}
                                     : detail::Piece{anchor, anchor + side * h};
    variables_.push_back({series_over(piece, expansion_), tail ? side / t : anchor + side * t});
    reciprocals_.push_back(1 / t);
  }

  Real at_point(const detail::Monomial& monomial) const {
    Real logarithm;
    for (std::size_t i = 0; i < reciprocals_.size(); ++i) {
      const Real& s = reciprocals_[i];
      const Real logarithms[] = {s * s, s, sqrt(s), log(s), log(log(s))};
      for (std::size_t k = 0; k < std::size(logarithms); ++k)
        logarithm += monomial[i][k] * logarithms[k];
    }
    return exp(logarithm / detail::scale_unit);
  }

  std::mt19937 random_;
  detail::Expansion expansion_;
  std::vector<Both> variables_;
  std::vector<Real> reciprocals_;
};

TEST(Series, EncloseRandomFunctionsAtRandomPoints) {
  const int cases = fuzz_cases(6000);
  int defined = 0;
  for (int seed = 0; seed < cases && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    try {
      RandomFunctions functions(seed);
      functions.expect_enclosed(functions.function(1 + seed % 5));
      ++defined;
    } catch (const Undecided&) {  // A series may decline, and then it has claimed nothing.
    } catch (const Undefined&) {
    }
  }
  EXPECT_GT(defined, cases / 3);
}

}  // namespace
}  // namespace lemmacheck::test
