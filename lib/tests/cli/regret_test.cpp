#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

double number(const json& decimal) { return std::stod(decimal.get<std::string>()); }

class Regret : public testing::Test {
 protected:
  void SetUp() override {
    box.write("two.csv", "1,0\n0,1\n");
    box.write("three.csv", "1,0,1/2\n0,1/3,1\n1/4,1,0\n");
    box.write("z.csv", "1/2,0\n0,1/2\n1/4,1/2\n");
    box.write("actions.csv", "1,0\n0,1\n1,1\n");
    box.write("ordered.csv", "1,0,0,0,1,1\n0,1,0,1,0,1/2\n");
    box.write("policies.csv", "1/2,1/2,0\n0,1/2,1/2\n");
  }

  Output run(const std::string& arguments) const {
    return box.run("lemmacheck regret " + arguments);
  }

  json result(const std::string& arguments) const {
    const Output output = run(arguments + " --json");
    EXPECT_EQ(output.status, 0) << arguments << ": " << output.err;
    return json::parse(output.out);
  }

  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    const Output output = run(arguments);
    EXPECT_EQ(output.status, 2) << arguments;
    EXPECT_THAT(output.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(output.out, "");
  }

  Sandbox box;
};

// Hedge loses 1/2, and then 1/(1 + e^-η), where either column loses 1.
TEST_F(Regret, HedgeAgreesWithItsClosedForm) {
  EXPECT_EQ(result("hedge --losses two.csv --eta 1 --exact --digits 35")["regret"],
            "0.23105857863000487925115924182183627");
  const json tuned = result("hedge --losses two.csv");
  EXPECT_NEAR(number(tuned["regret"]), 1 / (1 + std::exp(-std::sqrt(std::log(2)))) - 0.5, 1e-15);
  EXPECT_NEAR(number(tuned["bound"]), std::sqrt(4 * std::log(2)), 1e-15);
  EXPECT_EQ(tuned["trivial_bound"], "2");
  EXPECT_FALSE(tuned.contains("interval"));
}

TEST_F(Regret, EveryLearnerSimulatesWhatItsTreeGives) {
  for (const std::string game :
       {"hedge --losses three.csv", "mw --losses three.csv --cap 1/2", "exp3 --losses three.csv",
        "geohedge-coordinate --losses z.csv --actions actions.csv --delta 1",
        "geohedge-least-squares --losses z.csv --actions actions.csv",
        "geohedge-design --losses z.csv --actions actions.csv",
        "slate-unordered --losses three.csv --slate 2",
        "slate-unordered --losses three.csv --slate 2 --policies policies.csv",
        "slate-ordered --losses ordered.csv --slate 2"}) {
    SCOPED_TRACE(game);
    const double exact = number(result(game + " --exact")["regret"]);
    const json interval = result(game + " --runs 20000")["interval"];
    EXPECT_LE(number(interval[0]), exact);
    EXPECT_GE(number(interval[1]), exact);
    EXPECT_LT(number(interval[1]) - number(interval[0]), 0.2);
  }
}

TEST_F(Regret, ARandomLearnerPlaysAThousandRunsOfItsSeed) {
  const json first = result("exp3 --losses three.csv");
  EXPECT_EQ(first["runs"], 1000);
  EXPECT_EQ(first, result("exp3 --losses three.csv --seed 1 --out plot"));
  EXPECT_NE(first["regret"], result("exp3 --losses three.csv --seed 2")["regret"]);
}

TEST_F(Regret, ASpreadsheetGivesTheSameResult) {
  box.write(
      "saved.csv",
      "\xef\xbb\xbfMy losses, March;;\r\n\r\na;b;c\r\n1;0;0,5\r\n\r\n0;\"1/3\";1\r\n0,25;1;0\r\n");
  EXPECT_EQ(result("exp3 --losses saved.csv --exact"), result("exp3 --losses three.csv --exact"));
  EXPECT_EQ(result("hedge --losses <(cat saved.csv)"), result("hedge --losses three.csv"));
}

TEST_F(Regret, NamesTheHypothesisThatFailsAndStillMeasures) {
  box.write("signed.csv", "a,b\n0,1\n1,-3/2\n");
  const json found = result("hedge --losses signed.csv --exact");
  EXPECT_TRUE(found["bound"].is_null());
  EXPECT_GT(number(found["regret"]), 0);
  EXPECT_EQ(found["failed_hypothesis"]["round"], 2);
  EXPECT_THAT(run("hedge --losses signed.csv").out,
              AllOf(HasSubstr("[-1, 1]"), HasSubstr("row 3, column 2"), HasSubstr("round 2")));
  EXPECT_THAT(run("mw --losses signed.csv --eta 1").out, HasSubstr("row 3, column 2"));
}

TEST_F(Regret, AGivenRateGetsTheBoundForAnyRateAndSaysWhy) {
  const json found = result("hedge --losses two.csv --eta 1");
  EXPECT_EQ(found["theorem"], "pre.hedge.untuned");
  EXPECT_NEAR(number(found["bound"]), std::log(2) + 1, 1e-15);
  EXPECT_THAT(found["notes"].dump(), AllOf(HasSubstr("pre.hedge does not apply"), HasSubstr("η")));
  EXPECT_TRUE(result("hedge --losses two.csv")["notes"].empty());
}

TEST_F(Regret, WeightsDoNotOverflow) {
  // After the first round the log-weights are 710 and 709.
  box.write("gains.csv", "-710,-709\n0,1\n");
  EXPECT_NEAR(number(result("hedge --losses gains.csv --eta 1")["regret"]), 0.5 + 0.2689414214,
              1e-10);
}

TEST_F(Regret, ExtremeRatesGiveRightAnswers) {
  // Following the leader, who is always about to lose, costs 1/2 and 1 in turn.
  box.run("yes $'1,0\\n0,1' | head -n 2000 > long.csv");
  EXPECT_NEAR(number(result("hedge --losses long.csv --eta 1e4")["regret"]), 500, 1e-9);
  EXPECT_NEAR(number(result("mw --losses long.csv --eta 1e4")["regret"]), 500, 1e-9);
  EXPECT_EQ(result("hedge --losses long.csv --eta 1e4 --exact")["regret"], "500");
  EXPECT_EQ(result("exp3 --losses two.csv --eta 1e4 --exact")["regret"], "0.25");
}

TEST_F(Regret, ARegretOfZeroIsPrintedAsZero) {
  box.write("level.csv", "1/3,1/3\n1/2,1/2\n1,1\n");
  EXPECT_EQ(result("exp3 --losses level.csv --exact")["regret"], "0");
}

TEST_F(Regret, DrawsRegretAgainstTime) {
  ASSERT_EQ(run("hedge --losses two.csv --out plot").status, 0);
  EXPECT_THAT(box.read("plot/regret.csv"),
              testing::StartsWith("round,regret,low,high\n1,0.5,0.5,0.5\n2,"));
  EXPECT_THAT(box.read("plot/regret.svg"), HasSubstr("bound after all 2 rounds"));
  EXPECT_EQ(json::parse(box.read("plot/regret.json")), result("hedge --losses two.csv"));
  const Output bare = box.run("PATH=$PROGRAMS lemmacheck regret hedge --losses two.csv --out bare");
  EXPECT_EQ(bare.status, 2);
  EXPECT_THAT(bare.err, HasSubstr("gnuplot"));
  EXPECT_THAT(bare.out, HasSubstr("trivial bound"));
}

TEST_F(Regret, RefusesWhatItCannotUse) {
  box.run("yes 1,1/2,1/3 | head -n 60 > long.csv; printf '0,1\\n0\\n' > ragged.csv");
  expect_refusal("exp3 --losses long.csv --exact", "--runs");
  expect_refusal("hedge --losses ragged.csv", "ragged.csv: row 2, column 2");
  expect_refusal("geohedge-design --losses z.csv --actions ragged.csv",
                 "ragged.csv: row 2, column 2");
  expect_refusal("geohedge-design --losses z.csv", "--actions");
  expect_refusal("hedg --losses two.csv", "hedge");
  expect_refusal("hedge --losses two.csv --slate 1", "does not take --slate");
  expect_refusal("hedge --losses two.csv --eta fast", "--eta");
  expect_refusal("hedge --losses two.csv --exact --runs 5", "--runs");
}

}  // namespace
}  // namespace lemmacheck::test
