// Means that are simulated, and their confidence limits.
#include <gmock/gmock.h>
#include <oneapi/tbb/global_control.h>

#include <lemmacheck/bound/detail/claim_measure.hpp>
#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/runner.hpp>

#include "text/cases.hpp"

namespace lemmacheck::test {
namespace {

/// For a file with no inputs.
detail::Measured measured(std::string_view text, const detail::Simulating& settings) {
  const auto script = detail::language::read_script(text, "test.claim");
  const Claim claim = parse(text);
  const auto replay = [&](detail::Transcript<Real>& transcript) {
    const Inputs none;
    Trial<Real> trial(transcript, none);
    claim.in_real(trial);
  };
  return detail::measure_claim(*script, replay, settings).value();
}

struct KnownMean {
  std::string_view draws;
  std::string_view value;
  double mean;

  /// A continuous draw keeps it from being summed.
  std::string text() const {
    return fmt::format("draw U ~ uniform([0, 1])\n{}\nclaim E[(U <= 1) * ({})] <= 100", draws,
                       value);
  }
};

const std::vector<KnownMean> known_means{{"", "U", 0.5},
                                         {"", "U^50", 1.0 / 51},
                                         {"", "1 - U^50", 50.0 / 51},
                                         {"draw X ~ bernoulli(1/100)", "50 * X", 0.5},
                                         {"draw X ~ bernoulli(99/100)", "X", 0.99},
                                         {"draw X ~ [1/10, 0, 7/10, 1/5]", "X", 3},
                                         {"draw X ~ binomial(30, 1/3)", "X", 10},
                                         {"draw X ~ uniform(2..7)", "X", 4.5},
                                         {"draw X ~ uniform({-1, 0, 4})", "X", 1},
                                         {"draw X ~ exponential(4)", "X", 0.25},
                                         {"draw X ~ exponential(3/2)", "exp(X / 2)", 1.5},
                                         {"draw X ~ normal(1, 4)", "X^2", 5},
                                         {"draw X ~ normal(0, 1)", "-exp(X)", -std::exp(0.5)},
                                         {"draw X ~ beta(1/5, 5)", "X", 1.0 / 26},
                                         {"draw X ~ gumbel()", "exp(-X)", 1},
                                         {"draw X ~ gumbel()^2", "argmax(X + log([1, 3]))", 1.75}};

TEST(Simulation, EachLawHasItsMean) {
  for (const KnownMean& known : known_means) {
    const Measurement m = measured(known.text(), {.runs = 200'000}).measurement;
    EXPECT_GE(m.runs, 200'000);
    EXPECT_NEAR(m.regret, known.mean, 0.1 * std::min(1.0, std::abs(known.mean))) << known.text();
    EXPECT_TRUE(m.low < known.mean && known.mean < m.high) << known.text();
    EXPECT_LT(std::min(m.high - known.mean, known.mean - m.low), 0.2 * std::abs(known.mean))
        << known.text();
  }
}

TEST(Simulation, LimitsCoverAsOftenAsTheySay) {
  constexpr int seeds = 100;
  for (const KnownMean& known : known_means) {
    int misses = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      const Measurement m = measured(known.text(), {seed, 128, 0.1}).measurement;
      misses += known.mean < m.low || m.high < known.mean ? 1 : 0;
    }
    EXPECT_LE(misses, seeds / 10) << known.text();
  }
}

TEST(Simulation, ALimitNeedsARangeOnItsSide) {
  const auto of = [](std::string_view claim) {
    return measured(fmt::format("draw X ~ normal(0, 1)\nclaim {}", claim), {.runs = 10'000})
        .measurement;
  };
  EXPECT_TRUE(of("E[X^2] <= 1/2").breaks_bound());
  EXPECT_TRUE(of("E[min(X^2, 1e50)] <= 1/2").breaks_bound());
  EXPECT_TRUE(of("E[X^2] == 1/2").breaks_bound());
  EXPECT_TRUE(of("P[X > 0] >= 3/4").breaks_bound());
  for (const char* untested : {"E[X^2] >= 2", "E[X] <= -1", "E[X] == 1"})
    EXPECT_FALSE(of(untested).is_tested() || of(untested).breaks_bound()) << untested;
}

TEST(Simulation, RunsAgreeWithTheSumOverOutcomes) {
  for (const char* value : {"x + y", "x - y", "x * y", "x / (y + 3)", "-x", "min(x, y)",
                            "max(x, y)", "exp(x)", "(x < y)", "(x <= y)", "(x == y)",
                            "if x > 0 then y else 2", "log(x + 3)", "sort([x, y, 0])[2]",
                            "[5, 7, 9][argmin([x, y, 0])]", "root(v^3 + v - x for v in [-5, 5])"}) {
    const std::string draws = "draw x, y ~ uniform({-2, 0, 1/2, 1})";
    const double exact =
        judged(fmt::format("{}\nclaim E[{}] <= 100", draws, value)).comparison->left.to_double();
    const Measurement m = measured(KnownMean{draws, value, 0}.text(), {.runs = 40'000}).measurement;
    EXPECT_NEAR(m.regret, exact, 0.04) << value;
    EXPECT_TRUE(m.low < exact && exact < m.high) << value;
  }
}

TEST(Simulation, ThreadsChangeNothing) {
  const std::string text = "draw X ~ normal(0, 1)^50\nclaim E[max(abs(X))] <= 9";
  const Measurement many = measured(text, {.runs = 20'000}).measurement;
  const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
  const Measurement one = measured(text, {.runs = 20'000}).measurement;
  EXPECT_EQ(std::tie(one.regret, one.low), std::tie(many.regret, many.low));
  EXPECT_NE(measured(text, {.seed = 2, .runs = 20'000}).measurement.regret, one.regret);
}

TEST(Simulation, TheAuditNoticesAViolationThatRoundingMade) {
  const auto objection = [](std::string_view lines) {
    const detail::Measured found = measured(fmt::format("draw U ~ uniform([0, 1])\n{}", lines),
                                            {.runs = 100'000, .work_of_audits = 100'000'000});
    EXPECT_TRUE(found.measurement.breaks_bound()) << lines;
    return found.objection.reason;
  };
  for (const char* truth :
       {"claim P[(U + 1e20) - 1e20 < U / 2] <= 1/2", "claim E[log(1 + U / 1e20)] >= 1 / 4e20",
        "draw K ~ uniform(1..100)\nclaim P[K * 0.1 > 0.3 and U < 2] <= 0.97",
        "draw X ~ beta(1/20, 1/20)\nclaim P[X < 1] >= 0.99",
        "draw X ~ normal(1, 1e-40)\nclaim P[X > 1] >= 0.4",
        "draw X ~ uniform({1, 1 + 1e-20, 2})\nclaim E[X + U] <= 1.9"})
    EXPECT_THAT(objection(truth), testing::HasSubstr("floating point")) << truth;
  EXPECT_EQ(objection("claim P[(U + 1) - 1 < 3/4] <= 1/2"), "");
}

TEST(Simulation, ARunWithNoValueCountsForTheClaim) {
  const detail::Measured found = measured(
      "draw U ~ uniform([0, 1])\nclaim E[min(1, max(0, exp(1400 * U) / exp(1400 * U)))] <= 3/4",
      {.runs = 10'000});
  EXPECT_NEAR(static_cast<double>(found.runs_without_value), 5000, 500);
  EXPECT_FALSE(found.measurement.breaks_bound());
  EXPECT_FALSE(
      measured("draw X ~ exponential(1/200)\nclaim E[log(1 + exp(X))] <= 250", {.runs = 10'000})
          .measurement.breaks_bound());
}

TEST(Simulation, EachRoundHasAMeanOfItsOwn) {
  EXPECT_FALSE(measured("each t in 1..2:\n  draw X ~ uniform([0, 1])\n  step \"a\":\n    let y[1] "
                        "= t\n    claim E[X * y[1]] >= t / 2 - 0.1",
                        {.runs = 10'000})
                   .looks_false);
}

TEST(Simulation, AnEstimateBeyondTheBoundNeedsAnExcuse) {
  for (const char* text :
       {"draw U ~ uniform([0, 1])\ndraw B ~ bernoulli(1/2)\nlet m = E[U]\nclaim E[B + m] <= 0.6",
        "draw X ~ normal(0, 1)\nclaim E[X * exp(3 * X)] <= 1"})
    EXPECT_TRUE(measured(text, {.runs = 10'000}).looks_false) << text;
  EXPECT_TRUE(measured("draw X ~ uniform([0, 1])\nclaim E[1 / X] <= 2", {.runs = 10'000})
                  .measurement.breaks_bound());
}

}  // namespace
}  // namespace lemmacheck::test
