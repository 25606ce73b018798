// A claim file of several steps, from `check` to its report.
#include <gmock/gmock.h>

#include <lemmacheck/check/store.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Steps : public testing::Test, protected Sandbox {
 protected:
  Steps() {
    write("p.claim",
          "for n in 1..9\n"
          "claim \"positive\": n > 0\n"
          "let c = 8\n"
          "claim \"capped\": n <= c\n"
          "remark \"aside\": This is only wording.\n"
          "for m in 1..3\n"
          "claim \"both\": n + m >= 2\n");
  }

  std::vector<std::string> verdicts(const std::string& arguments) const {
    std::vector<std::string> all;
    for (const std::string& line : run("lemmacheck check p.claim --json " + arguments).lines()) {
      const Result result = result_from_json(line);
      all.push_back(fmt::format("{} {}", result.id, name_of(result.verdict)));
    }
    return all;
  }

  Output report() const { return run("lemmacheck report r --out report"); }
};

TEST_F(Steps, PrintAsATableInFileOrderWithAClosingCount) {
  const Output output = run("lemmacheck check p.claim --jobs 3");
  EXPECT_EQ(output.status, 1);
  EXPECT_THAT(output.out, ContainsRegex("^proved +p.positive .*\nrefuted +p.capped .*\n"
                                        "not checked +p.aside .*\nproved +p.both "));
  EXPECT_THAT(output.out, HasSubstr("lemmacheck check p.claim --step capped --at 'n=9'\n"));
  EXPECT_THAT(output.out, EndsWith("4 steps of p.claim: 2 proved, 1 refuted, 1 not checked.\n"));
}

TEST_F(Steps, OneIsCheckedByName) {
  EXPECT_THAT(verdicts("--step both"), ElementsAre("p.both proved"));
  EXPECT_THAT(run("lemmacheck check p.claim --step all").err,
              HasSubstr("its steps are positive, capped, aside, both"));
  EXPECT_EQ(run("lemmacheck check p.claim --step aside").status, 2);
  run("lemmacheck check p.claim --step both --out r");
  EXPECT_THAT(report().out, HasSubstr("p.claim: Checked only in part."));
}

TEST_F(Steps, ACaseIsJudgedByEachStepWhoseInputsItGives) {
  EXPECT_THAT(verdicts("--at n=9"), ElementsAre("p.positive survived", "p.capped refuted"));
  EXPECT_EQ(verdicts("--at n=1,m=1").size(), 3U);
  EXPECT_THAT(run("lemmacheck check p.claim --at n=1,typo=1").err, HasSubstr("named typo"));
  EXPECT_THAT(run("lemmacheck check p.claim --at n=10").err, HasSubstr("no step of p.claim"));
}

TEST_F(Steps, ResumingRechecksOnlyWhatAnEditReaches) {
  // The mark stays in a result that is kept.
  run("lemmacheck check p.claim --out r; sed -i 's/\"digits\":[0-9]*/\"digits\":77/' r/*.json;"
      "sed -i 's/c = 8/c = 9/; 1i # Moved down' p.claim");
  EXPECT_THAT(report().err,
              AllOf(HasSubstr("p.capped: it is out of date"), Not(HasSubstr("p.both"))));
  EXPECT_THAT(run("lemmacheck check p.claim --out r --resume").out, HasSubstr("2 unchanged"));
  const Result kept = saved_result(path() / "r", "p.both").value();
  EXPECT_EQ(kept.digits, 77);
  EXPECT_EQ(kept.line, 8);
  EXPECT_EQ(kept.tightest->line, 8);
  EXPECT_EQ(kept.listing, read("p.claim"));
  EXPECT_EQ(saved_result(path() / "r", "p.capped")->verdict, Verdict::proved);
  EXPECT_EQ(report().status, 0);
}

TEST_F(Steps, ARenamedStepLeavesNoPassBehind) {
  run("lemmacheck check p.claim --out r; sed -i s/positive/above-zero/ p.claim");
  EXPECT_THAT(report().err, AllOf(HasSubstr("p.positive: it is out of date"),
                                  HasSubstr("p.above-zero: its result is missing")));
  run("lemmacheck check p.claim --out r --resume; rm p.claim");
  EXPECT_EQ(report().status, 0);
  EXPECT_THAT(read("report/report.md"),
              AllOf(Not(HasSubstr("positive")), HasSubstr("only wording")));
}

TEST_F(Steps, AnEditedTableIsOutOfDateAndWakesAWatch) {
  write("in/t.claim", "let A = table(\"x.csv\")\nclaim \"small\": sum(A) <= 10\n");
  write("in/x.csv", "2,1\n3,4\n");
  const Output watched =
      run("lemmacheck check in/t.claim --out r --watch --json 2>log & "
          "until grep -q Watching log; do sleep 0.05; done; cp -r r before; echo 7,5 >>in/x.csv;"
          "until [ $(grep -c Watching log) = 2 ]; do sleep 0.05; done; kill $!; wait $!");
  EXPECT_THAT(watched.lines(), ElementsAre(Not(HasSubstr("refuted")), HasSubstr("refuted")));
  EXPECT_THAT(run("lemmacheck report before --out report").err,
              HasSubstr("t.small: it is out of date"));
}

TEST_F(Steps, AWatchSurvivesABrokenSaveAndRechecksOnlyWhatChanged) {
  const Output watched = run(R"(
    save() { until [ $(grep -c Watching log) = $1 ]; do sleep 0.05; done; sed "$2" first >new; mv new p.claim; }
    cp p.claim first; touch log; lemmacheck check p.claim --watch 2>log &
    save 1 's/let c/let/'; save 2 's/c = 8/c = 9/'
    until [ $(grep -c Watching log) = 3 ]; do sleep 0.05; done; kill $!; wait $!)");
  EXPECT_THAT(read("log"), HasSubstr("p.claim:3"));
  EXPECT_THAT(watched.out,
              EndsWith("3 proved, 1 not checked; 2 unchanged since the last check.\n"));
}

}  // namespace
}  // namespace lemmacheck::test
