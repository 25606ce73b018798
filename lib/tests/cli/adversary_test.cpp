#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "program.hpp"

namespace lemmacheck::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class AdversaryCommand : public testing::Test {
 protected:
  json first_result(const std::string& arguments) const {
    const Output output = box.run("lemmacheck " + arguments + " --json");
    EXPECT_EQ(output.status, 0) << output.err;
    return json::parse(output.lines().at(0));
  }

  Sandbox box;
};

double as_double(const json& text) { return std::stod(text.get<std::string>()); }

TEST_F(AdversaryCommand, ComesCloseToHedgesBoundAndSavesTheLosses) {
  const json found = first_result("adversary pre.hedge -n 100 -k 2 --out worst");
  EXPECT_GE(found["ratio"], 0.90);
  EXPECT_EQ(found["certified"], true);
  EXPECT_NEAR(as_double(first_result("regret hedge --losses worst/losses.csv")["regret"]),
              as_double(found["regret"]), 1e-9);
}

TEST_F(AdversaryCommand, ComesCloseToTheSupplementsTheorem) {
  const json found = first_result("adversary mw.theorem -n 100 --tries 1500 --out worst");
  EXPECT_GE(found["ratio"], 0.95);
  EXPECT_GE(as_double(found["bound"]), 1);
  const Output again = box.run("cd worst && $(cat command.txt) --json");
  EXPECT_NEAR(as_double(json::parse(again.out)["bound"]) / as_double(found["bound"]), 1, 1e-9);
}

TEST_F(AdversaryCommand, ContradictsTheSecondTheoremUnaided) {
  const json found = first_result("adversary ls.theorem -n 10000 --tries 150 --runs 100");
  EXPECT_EQ(found["verdict"], "contradicted");
  EXPECT_NE(found["family"], "instance L");
}

TEST_F(AdversaryCommand, ReplaysWhatItStoredForExp3) {
  EXPECT_GE(
      first_result("adversary pre.exp3 --replay --family gaps -n 100000 -k 10 --runs 200")["ratio"],
      0.80);
}

TEST_F(AdversaryCommand, SavesActionsAndRatesThatGiveTheSameRegret) {
  const json found =
      first_result("adversary fix.coordinate-tuned --replay --family switching -n 5 --out worst");
  const Output again = box.run("cd worst && $(cat command.txt) --exact --json");
  EXPECT_NEAR(as_double(json::parse(again.out)["regret"]), as_double(found["regret"]), 1e-9);
}

TEST_F(AdversaryCommand, AddsToAFileOfStoredInstances) {
  first_result("adversary pre.hedge -n 20 --tries 20 --store found.cpp");
  first_result("adversary pre.exp3 -n 3 -k 2 --tries 20 --store found.cpp");
  EXPECT_THAT(box.read("found.cpp"),
              testing::MatchesRegex("#include <lemmacheck/bound.hpp>\n\nFOUND.\"pre.hedge\", "
                                    "[^\n]*;\nFOUND.\"pre.exp3\", [^\n]*;\n"));
}

TEST_F(AdversaryCommand, ExplainsBadInput) {
  box.write("taken", "");
  for (const auto& [arguments, cause] :
       {std::pair("pre.hedg", "pre.hedge"),
        {"geohedge.taylor", "not a regret bound"},
        {"pre.hedge -n 0", "-n takes a whole number"},
        {"pre.hedge --family waves", "'phases'"},
        {"pre.hedge --family constant", "--replay"},
        {"pre.hedge --replay --family gaps -n 7", "without --replay"},
        {"pre.hedge --store notes.txt", ".cpp"},
        {"pre.hedge --out taken/worst", "cannot make the folder"}}) {
    const Output output = box.run(std::string("lemmacheck adversary ") + arguments);
    EXPECT_EQ(output.status, 2) << arguments;
    EXPECT_THAT(output.err, HasSubstr(cause));
  }
}

TEST(LectureBounds, AreContradictedOnOtherSeeds) {
  for (const char* seed : {"2", "18446744073709551615"}) {
    const Output output = Sandbox().run(
        std::string("lemmacheck check ls.6-4 pre.exp3.without-hypothesis --seed ") + seed);
    EXPECT_EQ(output.status, 0) << output.out;
  }
}

TEST(LectureBounds, ShowTheRepairedLearnerSurvivingOnBothInstances) {
  for (const char* instance : {"L", "D"}) {
    const Output output =
        Sandbox().run(std::string("lemmacheck adversary fix.design-printed --replay -n 10000 "
                                  "--json --family 'instance ") +
                      instance + "'");
    const json result = json::parse(output.out);
    EXPECT_LT(as_double(result["interval"][1]), as_double(result["bound"]));
    EXPECT_LT(as_double(result["bound"]), as_double(result["trivial_bound"]));
  }
}

}  // namespace
}  // namespace lemmacheck::test
