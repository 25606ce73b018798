// The prover alone, with no search to stop it from proving something false.
#include <gtest/gtest.h>

#include <random>

#include <lemmacheck/certify/detail/piece.hpp>
#include <lemmacheck/claim/detail/operations.hpp>
#include <lemmacheck/text/claim_file.hpp>

#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

constexpr std::uint64_t usual_work = 4'000'000'000;

bool is_proved(std::string text) {
  std::ranges::replace(text, ';', '\n');
  return parse_claim(text, "twin.claim").prove(usual_work).has_value();
}

/// The line with the first or the second of each {first|second}.
std::string twin(std::string line, bool first) {
  for (std::size_t open = 0; (open = line.find('{')) != std::string::npos;) {
    const std::size_t bar = line.find('|', open);
    const std::size_t close = line.find('}', bar);
    line.replace(
        open, close - open + 1,
        first ? line.substr(open + 1, bar - open - 1) : line.substr(bar + 1, close - bar - 1));
  }
  return line;
}

std::vector<std::string> twin_lines() {
  std::ifstream in(TEST_DATA "/claims/proofs.txt");
  std::vector<std::string> lines;
  for (std::string line; std::getline(in, line);) {
    if (!line.empty() && line[0] != '#') lines.push_back(line);
  }
  return lines;
}

TEST(Prover, ProvesTheTrueTwins) {
  ASSERT_GT(twin_lines().size(), 100U);
  for (const std::string& line : twin_lines()) EXPECT_TRUE(is_proved(twin(line, true))) << line;
}

TEST(Prover, ProvesNoFalseTwin) {
  for (const std::string& line : twin_lines()) EXPECT_FALSE(is_proved(twin(line, false))) << line;
}

TEST(Prover, ProvesTheScalarSamples) {
  for (const char* name : {"exp_quadratic", "exp3ix_log", "bernstein_exp"}) {
    EXPECT_TRUE(parse_claim(sample(std::string("true/") + name), name).prove(usual_work)) << name;
  }
}

TEST(Prover, ProvesNoFalseSample) {
  for (const auto& [name, text] : samples("false")) {
    EXPECT_FALSE(parse_claim(text, name).prove(usual_work / 8)) << name;
  }
}

TEST(Prover, StopsAtItsWork) {
  const Claim hard = parse_claim(sample("true/binary_kl_refined"), "hard.claim");
  const std::uint64_t before = work_done();
  EXPECT_FALSE(hard.prove(10'000'000));
  EXPECT_LT(work_done() - before, 100'000'000U);
}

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
    using detail::Op;
    if (depth == 0)
      return pick({true, true, false}) ? variables_[random_() % variables_.size()] : constant();
    const Op op = pick({Op::exp, Op::exp, Op::log, Op::log, Op::sqrt, Op::abs, Op::floor, Op::ceil,
                        Op::add, Op::add, Op::subtract, Op::subtract, Op::multiply, Op::multiply,
                        Op::divide, Op::power, Op::power, Op::min, Op::max});
    const Both f = function(depth - 1);
    const Both g = is_unary(op) ? f : function(static_cast<int>(random_() % depth));
    Both result{
        is_unary(op) ? expansion_.unary(op, f.series) : expansion_.binary(op, f.series, g.series),
        0};
    try {
      result.value =
          is_unary(op) ? detail::unary(op, f.value) : detail::binary(op, f.value, g.value);
    } catch (const Undefined& error) {
      ADD_FAILURE() << "a series exists, but at the point: " << error.what();
    }
    return result;
  }

  void expect_enclosed(const Both& f) {
    Real sum;
    for (const detail::Term& term : f.series)
      sum += term.coefficient.value() * at_point(term.monomial);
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

  Both constant() {
    const Real c = Real::ratio(pick({-3, -1, 0, 1, 1, 2, 5}), pick({1, 1, 2, 3, 11}));
    return {detail::constant_series(c), c};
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

/// LEMMACHECK_FUZZ_CASES lengthens the run.
TEST(Series, EncloseRandomFunctionsAtRandomPoints) {
  const char* const asked = std::getenv("LEMMACHECK_FUZZ_CASES");
  const int cases = asked != nullptr ? std::stoi(asked) : 6000;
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
