// Sequences, conditions and steps: the parts of the language that a whole proof needs.
#include <gmock/gmock.h>

#include "text/cases.hpp"
#include "text/expect_true.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Claim step(std::string_view text, std::string_view name) {
  const std::vector<Claim> all = parse_claims(text, "proof.claim");
  return *std::ranges::find(all, name, &Claim::step);
}

std::string inputs_of(std::string_view text, std::string_view name) {
  std::string names;
  for (const Input& input : run_in_real(step(text, name)).inputs) names += input.name;
  return names;
}

TEST(Proof, ConditionsBindAsTheyAreRead) {
  expect_true("let v = [3, -4]\nlet good(x) = x > 0", {"1 != 2",
                                                       "v != [3, 0]",
                                                       "not 1 > 2 and 2 > 1",
                                                       "1 < 2 or 1 < 2 and 2 < 1",
                                                       "2 < 1 implies 2 < 1 implies 2 < 1",
                                                       "1 < 2 or 1 / 0 > 0",
                                                       "not (2 < 1 and 1 / 0 > 0)",
                                                       "forall i in 1..0: 1 / 0 > 0",
                                                       "forall i in 1..2: v[i] > 0 or i == 2",
                                                       "not exists i in 1..0: 1 > 0",
                                                       "exists s in {-1, 1}^2: dot(s, v) == 7",
                                                       "good(v[1]) and not good(v[2])",
                                                       "v in ball(2, 5)",
                                                       "v not in ball(2, 4.9)",
                                                       "3 in 1..4",
                                                       "1/2 not in 0..1",
                                                       "v in {3, -4}",
                                                       "[1/2, 1/2] in simplex(2)",
                                                       "if v[1] > 0 then v[2] < 0 else 1 / 0 > 0",
                                                       "sum(v > 0) + 2 * (v[1] == 3) == 3",
                                                       "(if 1 > 2 then 1 / 0 else 2 + 3) == 5"});
}

TEST(Proof, AnOpenConditionIsNeverTakenForEither) {
  const std::string open = "let s = sin(1)^2 + cos(1)^2\n";
  EXPECT_EQ(outcome(open + "claim (if s > 1 then 2 else 3) >= 2"), Outcome::holds);
  for (const char* claim :
       {"(if s > 1 then 2 else 3) >= 3", "(s == 1) == 0", "(if s > 1 then 1 / 0 else 3) > 0",
        "sum(1 for i in 1..2 if s > 1) == 0", "argmax([1, s]) == 1", "s > 1 or 1 / 0 > 0"}) {
    EXPECT_EQ(outcome(open + "claim " + claim), Outcome::unsettled) << claim;
  }
}

TEST(Proof, ReadsNotationAsItIsPrinted) {
  expect_true("let x = 3\nlet v = [3, -4, 0]\nlet A = [[1, 2], [3, 4]]",
              {"2x + 2(x + 1) == 14",
               "2x^2 == 18",
               "-x² == -9",
               "2.41 == 241/100",
               "2e1 == 20",
               "2√4 * x == 12",
               "√9^2 == 9",
               "|1 - |-x|| == 2",
               "2|v[2]| == 8",
               "||v|| == 5",
               "‖v‖² == 25",
               "x! == 6",
               "𝑥 == 3",
               "binom(5, 2) == 10",
               "ceil(log2(8)) == 3",
               "log(1/8, 4) == -3/2",
               "mod(-1, 3) == 2",
               "v[2..3] == [-4, 0]",
               "A[1..2, 1] == [1, 3]",
               "sort(v) == [-4, 0, 3]",
               "argmin([2, 1, 1]) == 2",
               "argmax(-|i| for i in -2..2) == 0",
               "softmax(zeros(4)) == ones(4) / 4",
               "onehot(2, 3) == [0, 1, 0]",
               "rows(A) + columns(A) == 4",
               "kl(0, 0) == 0",
               "norm([1, 1], A)^2 == 10",
               "|norm([3, 4, 5], 3) - 6| < 1e-9",
               "sign(v) == [1, -1, 0]",
               "sum(i * j for i, j in 1..3 if i != j) == 22",
               "sum(s for s in {1, 1, x}) == 4",
               "project(v, [-1, 1]) == [1, -1, 0]",
               "|project(v, ball(3)) - v / 5| < 1e-9",
               "x\n  + 1\n  # why\n  == 4\n  and 1 < 2"});
}

TEST(Proof, ANameOfTheFileWinsOverANewWord) {
  for (const char* name :
       {"E", "P", "R", "step", "each", "ones", "sin", "or", "and", "not", "if", "then", "forall",
        "implies", "ball", "root", "table", "remark", "preceq"}) {
    const std::string text = fmt::format(
        "for {0} in 1..2\nfor k in {0}..{0} + 1\nclaim {0} - 1 <\n  2 * {0} <= 4", name);
    EXPECT_EQ(outcome(text, fmt::format("{}=2, k=3", name)), Outcome::holds) << name;
  }
  EXPECT_EQ(outcome("let max = 2\nlet sin(x) = 2x\nclaim max(max, sin(3)) == 6"), Outcome::holds);
}

TEST(Proof, BoundsMakeIntervals) {
  for (const auto& [bounds, inside, outside] :
       std::initializer_list<std::array<std::string_view, 3>>{
           {"x > 0", "x=1e-9", "x=0"},
           {"0 < x <= 1", "x=1", "x=0"},
           {"1 > x >= 0", "x=0", "x=1"},
           {"e <= x", "x=3", "x=2"},
           {"x, y >= 1", "x=1, y=1", "x=1, y=0"},
           {"0 <= x < y <= 1", "x=0, y=1", "x=1/2, y=1/2"}}) {
    const std::string text = fmt::format("for {}\nclaim x == x", bounds);
    EXPECT_EQ(outcome(text, inside), Outcome::holds) << bounds;
    EXPECT_EQ(outcome(text, outside), Outcome::outside) << bounds;
  }
}

TEST(Proof, SequencesAreDefinedOnceAndBeforeTheyAreRead) {
  expect_true(
      "let F[0] = 0\nlet F[1] = 1\nlet F[t] = F[t - 1] + F[t - 2] for t in 2..10\n"
      "let x[t] = (if t == 1 then [1, 0] else 2 * x[t - 1]) for t in 1..3\n"
      "let w[t, i] = t * i for t in 1..2 for i in 1..3\nlet V[3] = eye(2)\n"
      "each t in 1..3:\n  let y = 3 - t\n  let V[y] = 2 * V[y + 1]\n  let m[t] = y",
      {"F[10] == 55", "x[3][1] == x[3, 1] == 4", "w[2] == [2, 4, 6]", "V[0][2, 2] == 8",
       "sum(m) == 3", "F[0..2] == [0, 1, 1]", "sum(x[t] for t in 1..0) == [0, 0]"});
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"let x[1] = 1\nlet x[1] = 2\nclaim x[1] > 0", "x[1] is already defined"},
           {"let x[1] = 1\nclaim x[2] > 0", "x[2] is read before"},
           {"let x[0] = 1\nclaim sum(x) > 0", "starts at 0"},
           {"let x[0] = 0\nlet x[1] = [1, 2]\nclaim 1 > 0", "all numbers, all vectors"},
           {"each t in 1..2:\n  let y = t\nclaim y > 0", "ends with its round"},
           {"each t in 1..2:\nclaim t > 0", "no indented statement"},
           {"each t in 1..2:\n    let y = t\n  claim y > 0", "not indented like"},
           {"each t in 1..2:\n\tlet y = t\n        claim y > 0", "tabs and spaces"},
           {"let f(x) = x + z\nclaim 1 > 0", "unknown name 'z'"}}) {
    EXPECT_THAT(refusal(text), HasSubstr(cause)) << text;
  }
}

TEST(Proof, AFailureNamesItsLinkItsRoundAndItsDefinitions) {
  const Circumstances found =
      judged(
          "let c = 2\nlet unused = 1\nlet η(t) = 1 / t\nlet x[1] = 1\neach t in 1..5:\n"
          "  let x[t + 1] = c * x[t]\n  claim 0 < x[t] <= 3 * c + η(t) < 9")
          .circumstances;
  EXPECT_EQ(found.link, "link 2 of 3: x[t] <= 3 * c + η(t)");
  EXPECT_EQ(found.round, "t = 4");
  EXPECT_THAT(found.values, ElementsAre("c = 2", "η(4) = 1/4", "x[4] = 8"));
  EXPECT_EQ(judged("claim forall i in 1..5: i < 3").circumstances.round, "i = 3");
  EXPECT_EQ(judged("claim exists i in 1..5: i > 7").circumstances.round, "");
  EXPECT_THAT(judged("claim eye(2) + outer([1, -1], [1, -1]) >= eye(2)").circumstances.hint,
              HasSubstr("⪰"));
  EXPECT_THAT(refusal("let X = eye(2)\nclaim X^T @ X >= 0"), HasSubstr("transpose(X)"));
}

TEST(Proof, AStepHoldsOnlyTheInputsThatCanMatter) {
  const auto inputs = [](const std::string& above) {
    return inputs_of("for T in 1..5\nfor x, z in [0, 1]\n" + above +
                         "\nclaim \"s\": x <= T\nclaim \"other\": z < 9",
                     "s");
  };
  EXPECT_EQ(inputs("for g in ball(2, T)^T\nlet y = 1 / z"), "Tx");
  EXPECT_EQ(inputs("assume z >= 1/2"), "Tx");
  EXPECT_EQ(inputs("assume z >= x"), "Txz");
  EXPECT_EQ(inputs("assume z >= 2"), "Txz");
  EXPECT_EQ(inputs("for k in 2..T"), "Txk");
  EXPECT_EQ(inputs("step \"above\":\n  assume z >= x\n  claim z >= 0"), "Tx");
}

TEST(Proof, AssumptionsEndWithTheirStep) {
  const std::string text =
      "each t in 1..4:\n  step \"even\":\n    assume mod(t, 2) == 0\n    claim t != 3\n    claim t "
      "< 4\n"
      "  claim \"all\": t < 5\nclaim 1 < 2\nclaim 2 < 3";
  EXPECT_EQ(detail::judge(step(text, "even"), {}).circumstances.round, "t = 4");
  EXPECT_EQ(detail::judge(step(text, "all"), {}).outcome, Outcome::holds);
  std::vector<std::string> ids;
  for (const Claim& claim : parse_claims(text, "a/proof.claim")) ids.push_back(claim.id);
  EXPECT_THAT(ids, ElementsAre("proof.even", "proof.all", "proof"));
  EXPECT_THAT(refusal("claim \"a\": 1 < 2\nclaim \"a\": 1 < 3"), HasSubstr("has this name too"));
}

TEST(Proof, AConditionOfAStepCountsThoughItReadsNoInput) {
  for (const char* condition : {"assume t >= 2", "for y in [2, t]"}) {
    const auto text =
        fmt::format("each t in 1..3:\n  step \"s\":\n    {}\n    claim t >= 2", condition);
    EXPECT_EQ(run_in_real(step(text, "s")).outcome, Outcome::holds) << condition;
  }
}

TEST(Proof, NothingChangesItsMeaningByBeingNamed) {
  expect_true("let x = 1", {"if x > 0 then (x >= 0) else x <= 0"});
  EXPECT_THAT(refusal("let ok = 1 > 5\nclaim if 1 > 0 then ok else 1 <= 0"),
              HasSubstr("unclear whether the '<='"));
  EXPECT_THAT(refusal("let c = [1, 2] != [1, 3]\nclaim c"), HasSubstr("expected a relation"));
  expect_true("let x[1] = 1\nlet v = ones(rows(x))\nlet x[2] = 1",
              {"rows(sum(v for t in 1..0)) == 1"});
}

TEST(Proof, WarnsOfAPowerOfAMatrixInAProduct) {
  EXPECT_THAT(judged("let x = [1, 1]\nclaim x @ [[2, -1], [-1, 2]]^-1 @ x >= 0").circumstances.hint,
              HasSubstr("inv(A)"));
  expect_true("let ĝ = 2\nlet x̃ = 3", {"ĝ * x̃ == 6"});
}

TEST(Proof, AStepsBasisChangesOnlyWithWhatItReads) {
  const auto basis = [](std::string_view above) {
    return step(
               fmt::format("for x in [0, 1]\n{}\nclaim \"s\": f(x) < 3\nclaim \"t\": d < 3", above),
               "s")
        .basis;
  };
  const std::string usual = basis("let c = 1\nlet d = 1\nlet f(y) = y + c");
  EXPECT_EQ(basis("# why\nlet c=1\n\nlet d = 2\nlet f(y) = (y + c)"), usual);
  EXPECT_NE(basis("let c = 2\nlet d = 1\nlet f(y) = y + c"), usual);
  EXPECT_NE(basis("let c = 1\nlet d = 1\nlet f(y) = y - c"), usual);
}

TEST(Proof, CommentsDescribeTheStepBelowThem) {
  const std::vector<Claim> steps = parse_claims(
      "# A proof\n#@ source: A paper\nfor x in [0, 1]\n# First\nclaim \"a\": x < 2\nremark \"r\": "
      "It's \"plain\".\n"
      "#@ kind: theorem\n#@ rests_on: a\nclaim \"b\": x < 3\n#@ kind: remark\nclaim \"c\": x < 0",
      "p.claim");
  ASSERT_EQ(steps.size(), 4);
  EXPECT_EQ(steps[0].about.title, "First");
  EXPECT_EQ(steps[1].about.note, "It's \"plain\".");
  EXPECT_THAT(steps[2].about.rests_on, ElementsAre("p.a"));
  for (int i = 0; i < 4; ++i) {
    EXPECT_EQ(steps[i].about.source.text + steps[i].about.source.part, "A paperA proof");
    EXPECT_EQ(steps[i].about.source.step, i + 1);
    EXPECT_EQ(steps[i].about.theorem, i == 2);
    EXPECT_EQ(steps[i].kind == Kind::remark && !steps[i].in_real, i % 2 == 1);
  }
}

TEST(Proof, PrintedProofsReadBackTheSame) {
  for (const auto& [name, text] : samples("proofs")) {
    for (const Claim& claim : parse_claims(text, name)) {
      const Claim again = parse_claims(claim.basis, name).at(0);
      const auto before = run_in_double(claim).claims;
      const auto after = run_in_double(again).claims;
      EXPECT_TRUE(std::ranges::equal(before, after, [](const auto& a, const auto& b) {
        return a.left == b.left && a.right == b.right;
      })) << claim.basis;
    }
  }
}

TEST(Proof, CallsCannotMultiplyWithoutLimit) {
  std::string text = "let f0(x) = x\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("let f{0}(x) = f{1}(x) + f{1}(x)\n", i, i - 1);
  EXPECT_THAT(refusal(text + "claim f39(1) > 0"), HasSubstr("with every call written out"));
}

}  // namespace
}  // namespace lemmacheck::test
