// `lemmacheck check` and `list`, as a user meets them.
#include <gmock/gmock.h>

#include <lemmacheck/check/describe.hpp>
#include <lemmacheck/check/store.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Check : public testing::Test, protected Sandbox {
 protected:
  Check() {
    write("true.claim", "for n in 1..9\nclaim n > 0\n");
    write("false.claim", "for x in [-1, 1]\nclaim exp(-x) <= 1 - x + x^2/2\n");
    write("pole.claim", "for n in 0..9\nclaim 1/n > 0\n");
    write("typo.claim", "for x in [0, 1\nclaim x > 0\n");
  }

  std::string gaps(const std::vector<std::string>& folders) const {
    std::vector<std::filesystem::path> paths;
    for (const std::string& folder : folders) paths.push_back(path() / folder);
    std::string text;
    for (const Gap& gap : load_results(paths).gaps) text += gap.subject + ": " + gap.cause + "\n";
    return text;
  }

  /// Starts the unruly claims, and sends the signal once the first result is saved.
  Output stop_with(const std::string& signal) const {
    return run(
        "unruly check a-good c-hangs --jobs 1 --out r & "
        "until [ -e r/a-good.json ]; do sleep 0.05; done; kill -" +
        signal + " $!; wait $!");
  }
};

TEST_F(Check, ExitStatusesRankBadInputThenFailureThenDoubt) {
  EXPECT_EQ(run("lemmacheck check true.claim").status, 0);
  EXPECT_EQ(run("lemmacheck check true.claim pole.claim").status, 3);
  EXPECT_EQ(run("lemmacheck check pole.claim false.claim").status, 1);
  const Output mixed = run("lemmacheck check false.claim typo.claim");
  EXPECT_EQ(mixed.status, 2);
  EXPECT_THAT(mixed.out, HasSubstr("refuted"));
  EXPECT_THAT(mixed.err, HasSubstr("typo.claim:1"));
}

TEST_F(Check, BadOptionsAreNamed) {
  for (const std::string option :
       {"--seed -1", "--cases 0", "--jobs x", "--shard 3/2", "--seconds 0", "--frobnicate"}) {
    const Output output = run("lemmacheck check true.claim " + option);
    EXPECT_EQ(output.status, 2) << option;
    EXPECT_THAT(output.err, HasSubstr(option.substr(0, option.find(' '))));
  }
  EXPECT_THAT(run("lemmacheck check absent.claim").err, HasSubstr("cannot read absent.claim"));
  EXPECT_THAT(run("unruly check a-god").err, HasSubstr("did you mean a-good?"));
  EXPECT_THAT(run("unruly check e-wording").err, HasSubstr("is a remark"));
}

TEST_F(Check, TheReplayCommandRunsWhateverTheFileIsCalled) {
  write("it's `touch x` $(touch x).claim", read("false.claim"));
  const Output first = run("lemmacheck check it*.claim --json");
  const Output again = run(replay_command(result_from_json(first.out)));
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.out, HasSubstr("x = -1\n"));
  EXPECT_FALSE(exists(path() / "x"));
}

TEST_F(Check, JsonIsPrintedAndSavedAlikeWithAnyNumberOfJobs) {
  const Output one = run("lemmacheck check false.claim true.claim --json --jobs 1 --out r");
  EXPECT_THAT(one.out, StartsWith(R"({"format":1,"id":"false","verdict":"refuted")"));
  EXPECT_THAT(one.out, HasSubstr(R"("witness":{"x":"-1"})"));
  EXPECT_EQ(one.out, read("r/false.json") + read("r/true.json"));
  EXPECT_EQ(one.out, run("lemmacheck check false.claim true.claim --json --jobs 3").out);
  EXPECT_EQ(one.err, "");
}

TEST_F(Check, WhatNeedsAttentionComesFirst) {
  EXPECT_THAT(run("lemmacheck check true.claim pole.claim false.claim").out, StartsWith("refuted"));
}

TEST_F(Check, ColourAndProgressNeedATerminal) {
  const auto on_terminal = [&](const std::string& command) {
    return run("script -qc '" + command + "' /dev/null").out;
  };
  EXPECT_THAT(on_terminal("NO_COLOR= lemmacheck check true.claim"), HasSubstr("\x1b["));
  EXPECT_THAT(on_terminal("NO_COLOR=1 lemmacheck check true.claim"), Not(HasSubstr("\x1b[")));
  EXPECT_THAT(run("lemmacheck check true.claim").out, Not(HasSubstr("\x1b[")));
  EXPECT_THAT(on_terminal("unruly check a-good c-hangs --seconds 1"), HasSubstr(" left"));
}

TEST_F(Check, ListsKindsAndAnswersForItself) {
  EXPECT_THAT(run("unruly list --json").lines().back(),
              StartsWith(R"({"id":"e-wording","kind":"remark")"));
  EXPECT_THAT(run("lemmacheck --version").out, HasSubstr(std::string(version())));
  EXPECT_THAT(run("lemmacheck check --help").out, HasSubstr("Examples:"));
}

TEST_F(Check, AClaimThatCrashesOrHangsTakesNoOtherDown) {
  const Output output = run("unruly check a-good b-crashes c-hangs d-prints --seconds 1 --json");
  std::vector<Verdict> verdicts;
  for (const std::string& line : output.lines()) verdicts.push_back(result_from_json(line).verdict);
  EXPECT_THAT(verdicts, testing::ElementsAre(Verdict::proved, Verdict::error, Verdict::undecided,
                                             Verdict::refuted));
  EXPECT_EQ(output.status, 1);
}

TEST_F(Check, AKilledRunKeepsItsResultsAndCanGoOn) {
  stop_with("KILL");
  EXPECT_THAT(gaps({"r"}), StartsWith("c-hangs: its result is missing"));
  const std::string inode = run("stat -c %i r/a-good.json").out;
  EXPECT_EQ(run("WAKE=1 unruly check a-good c-hangs --out r --resume").status, 0);
  EXPECT_EQ(run("stat -c %i r/a-good.json").out, inode);
  EXPECT_EQ(gaps({"r"}), "");
  EXPECT_THAT(run("unruly check a-good --out r --resume --seed 2 --json").out,
              HasSubstr(R"("seed":2)"));
}

TEST_F(Check, AnInterruptedRunSaysHowToGoOn) {
  const Output output = stop_with("TERM");
  EXPECT_EQ(output.status, 143);
  EXPECT_THAT(output.err, HasSubstr("--resume"));
}

TEST_F(Check, AnInterruptedClaimPrintsWhatItTriedAndSavesNothing) {
  const Output output =
      run("STALL=stalled unruly check d-stalls --cases 1e9 --out r --json & "
          "until [ -e stalled ]; do sleep 0.05; done; kill $!; wait $!");
  const Result result = result_from_json(output.out);
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_GT(result.cases, 1000);
  EXPECT_THAT(result.message,
              StartsWith(fmt::format("it was interrupted, with {} cases", result.cases)));
  EXPECT_THAT(gaps({"r"}), StartsWith("d-stalls: its result is missing"));
}

TEST_F(Check, AClaimThatRanOutOfTimeIsNotResumed) {
  EXPECT_THAT(run("unruly check c-hangs --seconds 0.1 --out r").out,
              HasSubstr("exceeding --seconds 0.1, with"));
  EXPECT_THAT(run("WAKE=1 unruly check c-hangs --seconds 0.1 --out r --resume").out,
              testing::Not(HasSubstr("exceeding")));
}

TEST_F(Check, ABuiltInFileIsCheckedStepByStepAndReportedAsAChain) {
  const Output output = run("unruly check chain --out r");
  EXPECT_THAT(output.out, testing::ContainsRegex("^proved +chain.start .*\nrefuted +chain.slip "));
  EXPECT_THAT(output.out,
              testing::ContainsRegex("chain.end [^\n]*rests on what is false: chain.slip"));
  EXPECT_THAT(output.out, testing::EndsWith("4 steps of chain: 3 proved, 1 refuted.\n"));
  EXPECT_EQ(run("unruly check chain --step heir").status, 0);
  EXPECT_EQ(run("unruly report r --out report").status, 0);
  EXPECT_THAT(read("report/index.html"), HasSubstr("end</a>, though its proof is broken"));
  EXPECT_THAT(read("report/report.md"),
              testing::AllOf(HasSubstr("The chain first breaks at step 2:** [slip]"),
                             HasSubstr("**The theorem,** [end](#chain.end): ■ Proved. Its proof "
                                       "passes through what is false: chain.slip.")));
}

TEST_F(Check, ShowsTheCircumstancesAndTheOtherCasesThatItSaves) {
  const Case found{parse_inputs("x=1"),
                   "2",
                   "<=",
                   "1",
                   "-1",
                   "f.claim",
                   3,
                   "a <= b",
                   {"link 2 of 3", "t = 5", {"η = 1/2"}, "perhaps ⪰"}};
  Case other = found;
  other.inputs = parse_inputs("x=777");
  const Result refuted{.id = "f", .verdict = Verdict::refuted, .witness = found, .worst = other};
  const Result survived{
      .id = "s", .verdict = Verdict::survived, .tightest = found, .tightest_nontrivial = other};
  const auto complete =
      testing::AllOf(HasSubstr("link 2 of 3"), HasSubstr("t = 5"), HasSubstr("η = 1/2"),
                     HasSubstr("perhaps ⪰"), HasSubstr("x = 777"));
  for (const Result& result : {refuted, survived}) {
    save_result(path() / result.id, result);
    EXPECT_THAT(describe(saved_result(path() / result.id, result.id).value()), complete);
    run("lemmacheck report --out report " + result.id);
    EXPECT_THAT(read("report/index.html"), complete);
    EXPECT_THAT(read("report/report.md"), complete);
    EXPECT_THAT(read("report/report.tex"), HasSubstr("777"));
  }
}

TEST_F(Check, AFailedWriteIsNamed) {
  EXPECT_THAT(run("lemmacheck check true.claim >/dev/full").err, HasSubstr("No space left"));
  const Output output =
      run("(ulimit -f 1; lemmacheck check false.claim --out r) 2>&1 | cat; exit ${PIPESTATUS[0]}");
  EXPECT_EQ(output.status, 2);
  EXPECT_THAT(output.out, HasSubstr("cannot write r/false.json"));
  EXPECT_THAT(gaps({"r"}), StartsWith("false: its result is missing"));
}

TEST_F(Check, ShardsMergeIntoOneRun) {
  const std::string check = "lemmacheck check true.claim false.claim pole.claim ";
  run(check + "--out whole; for i in 1 2; do " + check + "--shard $i/2 --out $i; done");
  EXPECT_EQ(run("cat 1/true.json 2/false.json 1/pole.json").out,
            run("cat whole/{true,false,pole}.json").out);
  EXPECT_EQ(gaps({"1", "2"}), "");
  EXPECT_EQ(gaps({"1"}), "shard 2/2: it is missing\n");
  run(check + "--shard 2/2 --seed 5 --out other");
  EXPECT_THAT(gaps({"1", "other"}), HasSubstr("differ in seed"));
  EXPECT_THAT(gaps({"1", "2", "other"}), HasSubstr("false: conflict"));
}

TEST_F(Check, DamagedResultsAreGaps) {
  run("lemmacheck check true.claim false.claim --out r; truncate -s 100 r/true.json;"
      R"(sed -i 's/"format":1/"format":2/' r/false.json)");
  EXPECT_THAT(gaps({"r"}), HasSubstr("true.json: it is truncated"));
  EXPECT_THAT(gaps({"r"}), HasSubstr("false.json: it has format 2"));
}

TEST_F(Check, AnIdCannotLeaveTheFolder) {
  save_result(path() / "r", {.id = "../escape"});
  EXPECT_FALSE(exists(path() / "escape.json"));
  EXPECT_EQ(load_results({path() / "r"}).results.at(0).id, "../escape");
}

}  // namespace
}  // namespace lemmacheck::test
