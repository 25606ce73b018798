// A report never shows a pass that the user's current files have not earned.
#include <gmock/gmock.h>

#include <lemmacheck/check/store.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Freshness : public testing::Test, protected Sandbox {
 protected:
  static constexpr const char* holds = "for n in 0..1\nclaim n^2 <= n\n";
  static constexpr const char* fails = "for n in 0..2\nclaim n^2 <= n\n";
  static constexpr const char* broken = "for n in 0..\nclaim n^2 <= n\n";

  Freshness() {
    write("a.claim", holds);
    run("lemmacheck check a.claim --out r");
  }

  Output report(const std::string& folders = "r") const {
    return run("lemmacheck report " + folders + " --out report");
  }

  /// The report is incomplete for this cause, and no form of it has a pass for `a`.
  void expect_no_pass(const std::string& cause, const std::string& folders = "r") const {
    const Output output = report(folders);
    EXPECT_EQ(output.status, 2);
    EXPECT_THAT(output.err, HasSubstr(cause));
    EXPECT_THAT(read("report/index.html"), Not(HasSubstr(R"(id="a" data-verdict="proved")")));
    EXPECT_THAT(read("report/junit.xml"), Not(HasSubstr(R"(name="a"><system-out>)")));
  }

  void expect_pass(const std::string& folders = "r") const {
    const Output output = report(folders);
    EXPECT_EQ(output.status, 0) << output.err;
    EXPECT_THAT(read("report/index.html"), HasSubstr(R"(id="a" data-verdict="proved")"));
    EXPECT_THAT(read("report/junit.xml"), HasSubstr(R"(name="a"><system-out>)"));
  }

  Verdict saved(const std::string& id) const {
    return saved_result(path() / "r", id).value().verdict;
  }
};

TEST_F(Freshness, AFileThatNoLongerParsesIsUnreadable) {
  write("a.claim", broken);
  expect_no_pass("a.claim: it is unreadable");
  EXPECT_EQ(run("lemmacheck check a.claim --out r").status, 2);
  run("rm a.claim");
  expect_no_pass("a.claim: it is unreadable");
  write("a.claim", holds);
  expect_pass();
}

TEST_F(Freshness, AnEditedFileIsOutOfDateFromAnyFolder) {
  write("a.claim", fails);
  expect_no_pass("a: it is out of date");
  EXPECT_THAT(run("mkdir -p x/y; cd x; lemmacheck report ../r --out report").err,
              HasSubstr("out of date"));
  run("mv r x/y");
  expect_no_pass("a: it is out of date", "x/y/r");
}

TEST_F(Freshness, ACopiedProjectAnswersToItsOwnFiles) {
  run("mkdir copy; cp -r a.claim r copy");
  write("copy/a.claim", fails);
  expect_no_pass("a: it is out of date", "copy/r");
  expect_pass();
}

TEST_F(Freshness, AResultThatCouldNotBeSavedLeavesNoOlderPass) {
  write("a.claim", fails);
  run("ulimit -f 0; lemmacheck check a.claim --out r");
  expect_no_pass("a: it is out of date");
  // Here the file's record is saved, but not its result, and then the file goes.
  run("cp r/a.json old; lemmacheck check a.claim --out r; cp old r/a.json; rm a.claim");
  expect_no_pass("a: it is out of date");
}

TEST_F(Freshness, ResultsStandWhereTheirFilesAreAbsent) {
  run("rm a.claim; mkdir far; mv r far");
  expect_pass("far/r");
}

TEST_F(Freshness, AFileThatNeverParsedIsNamed) {
  write("b.claim", broken);
  run("lemmacheck check a.claim b.claim absent.claim --out r");
  const Output output = report();
  EXPECT_EQ(output.status, 2);
  EXPECT_THAT(output.err, AllOf(HasSubstr("b.claim: it is unreadable, so its results are missing"),
                                HasSubstr("absent.claim: it is unreadable")));
  EXPECT_EQ(run("lemmacheck forget r b.claim absent").status, 0);
  expect_pass();
}

TEST_F(Freshness, OnePointNeverReplacesARefutationAndIsNoPass) {
  write("a.claim", fails);
  const Output point = run("lemmacheck check a.claim --at n=1 --out r");
  EXPECT_EQ(point.status, 0);
  EXPECT_THAT(point.err, HasSubstr("nothing is saved"));
  expect_no_pass("a: it is out of date");
  run("lemmacheck check a.claim --out r; cp r/a.json before");
  for (const std::string at : {"n=1", "n=2"}) {
    run("lemmacheck check a.claim --out r --at " + at);
    EXPECT_EQ(read("r/a.json"), read("before"));
  }
  EXPECT_EQ(run("lemmacheck check a.claim --at n=1 --out r --resume").status, 2);
  run("lemmacheck check a.claim --at n=1 --out point");
  EXPECT_THAT(report("point").err, HasSubstr("holds no results"));
}

TEST_F(Freshness, APointThatRefutesOverturnsAPassForGood) {
  write("needle.claim", "for n in 1..1000000000\nclaim abs(7 * n - 864197523) > 0\n");
  run("lemmacheck check needle.claim --cases 1 --no-proof --out r");
  ASSERT_NE(saved("needle"), Verdict::refuted);
  run("lemmacheck check needle.claim --at n=123456789 --out r");
  EXPECT_EQ(saved("needle"), Verdict::refuted);
  EXPECT_EQ(run("lemmacheck check needle.claim --cases 1 --no-proof --out r").status, 1);
  EXPECT_EQ(saved("needle"), Verdict::refuted);
}

TEST_F(Freshness, AnotherClaimOfTheSameIdIsRefused) {
  write("other/a.claim", fails);
  write("a.txt", fails);
  for (const std::string rival : {"other/a.claim", "a.txt"}) {
    const Output output = run("lemmacheck check --out r " + rival);
    EXPECT_EQ(output.status, 2);
    EXPECT_THAT(output.err, HasSubstr("would replace"));
    EXPECT_EQ(saved("a"), Verdict::proved);
  }
  EXPECT_EQ(run("cd other; lemmacheck check a.claim --out ../r").status, 2);
  EXPECT_EQ(run("cd other; lemmacheck check ../a.claim .././a.claim --out ../r").status, 0);
  EXPECT_EQ(run("rm a.claim; lemmacheck check other/a.claim --out r").status, 1);

  write("d-prints.claim", holds);
  EXPECT_EQ(run("unruly check d-prints --out r; unruly check d-prints.claim --out r").status, 2);
  EXPECT_EQ(run("unruly check d-prints.claim --out s; unruly check d-prints --out s").status, 2);
}

TEST_F(Freshness, ShardsOfAnotherOrderLeaveANamedGap) {
  write("b.claim", fails);
  run("lemmacheck check a.claim b.claim --shard 1/2 --out 1;"
      "lemmacheck check b.claim a.claim --shard 2/2 --out 2");
  const Output output = report("1 2");
  EXPECT_EQ(output.status, 2);
  EXPECT_THAT(output.err, HasSubstr("b: its result is missing: no shard took it"));
}

TEST_F(Freshness, AVerdictThatItsResultBeliesIsDamage) {
  write("a.claim", fails);
  run("lemmacheck check a.claim --out r; cp r/a.json sound");
  const std::string flip = R"(s/"verdict":"refuted"/"verdict":"survived"/;)";
  const std::string hide = R"(s/"witness":{[^}]*},//;)";
  for (const std::string& edit :
       {flip, flip + hide + R"(s/"as_expected":false/"as_expected":true/)",
        flip + hide + R"(s/"case":/"gone":/)"}) {
    run("sed '" + edit + "' sound > r/a.json");
    expect_no_pass("a.json: it is damaged: it says survived, but");
  }
}

TEST_F(Freshness, AMissingResultSaysHowToDropItsClaim) {
  write("b.claim", holds);
  run("lemmacheck check a.claim b.claim --out r; rm b.claim r/b.json");
  EXPECT_THAT(report().err, AllOf(HasSubstr(".plan-"), HasSubstr("`lemmacheck forget RESULTS b`")));
  EXPECT_EQ(run("lemmacheck forget r b").status, 0);
  expect_pass();
  EXPECT_THAT(report().out, HasSubstr("No fault found"));
  EXPECT_EQ(run("lemmacheck forget r b").status, 2);
}

TEST_F(Freshness, ALongWitnessReplaysFromTheSavedResult) {
  write("long.claim", "for x in [3^40000, 3^40000]\nclaim x <= 0\n");
  const Output first = run("lemmacheck check long.claim --cases 1 --no-proof --out r");
  EXPECT_THAT(first.out, HasSubstr("check long.claim --at @r/long.json\n"));
  const Output again = run("lemmacheck check long.claim --at @r/long.json --json");
  EXPECT_EQ(again.status, 1);
  const Result replayed = result_from_json(again.out);
  EXPECT_EQ(format_inputs(replayed.witness->inputs),
            format_inputs(saved_result(path() / "r", "long")->witness->inputs));
  EXPECT_THAT(replay_command(replayed), Not(HasSubstr("--at")));
  EXPECT_THAT(run("lemmacheck check a.claim --at @r/a.json").err, HasSubstr("has no witness"));
}

TEST_F(Freshness, AFileIsNumberedAsItSays) {
  write("a.claim", std::string("#@ step: 4\n") + holds);
  run("lemmacheck check a.claim --out r");
  expect_pass();
  EXPECT_THAT(read("report/report.md"), HasSubstr("</a>4. a"));
}

}  // namespace
}  // namespace lemmacheck::test
