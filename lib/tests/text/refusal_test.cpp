// How the mistakes of a claim file are reported, and its limits.
#include <gmock/gmock.h>

#include "text/cases.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string repeated(std::string_view piece, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += piece;
  return text;
}

TEST(Refusal, AMistakeShowsItsLineACaretAndTheFix) {
  EXPECT_EQ(refusal("for η in [0, 1]\nclaim η ≤ epx(η)\n"),
            "test.claim:2:11: unknown function 'epx'\n"
            "  claim η ≤ epx(η)\n"
            "            ^~~\n"
            "  did you mean 'exp'?");
  struct Slip {
    std::string_view line, place, fix;
  };
  for (const auto& [line, place, fix] :
       std::initializer_list<Slip>{{"claim x 2 <= 3", ":2:9:", "write * for a product"},
                                   {"claim x(1 - x) <= 1", ":2:7:", "x * (...)"},
                                   {"claim x = 1", ":2:9:", "=="},
                                   {"claim x =< 1", ":2:9:", "write <="},
                                   {"claim 1/2x <= 1", ":2:9:", "a / (2 * x), or a / 2 * x"},
                                   {"claim (x + 1 <= 2", ":2:18:", "close the parenthesis"},
                                   {"claim x <= 1)", ":2:13:", "remove this bracket"},
                                   {"claim x <=", ":2:11:", "add the missing value"},
                                   {"claim x + 1", ":2:7:", "compare two sides"},
                                   {"clam x <= 1", ":2:1:", "did you mean 'claim'?"},
                                   {"c = 2", ":2:1:", "with let"},
                                   {"exp(x) <= 3", ":2:1:", "with claim"},
                                   {"let f(y) = f(y)", ":2:12:", "cannot call itself"},
                                   {"for y in [0; 1]", ":2:12:", "write a comma"},
                                   {"claim 2^3x <= 9", ":2:7:", "ambiguous"},
                                   {"claim X <= 1", ":2:7:", "did you mean 'x'?"},
                                   {"claim y <= 1", ":2:7:", "for y in"},
                                   {"claim |x <= 1", ":2:10:", "abs(x)"},
                                   {"claim √x² <= 1", ":2:7:", "where the root ends"},
                                   {"claim x <= 0,5", ":2:13:", "a decimal takes a point"},
                                   {"claim log x <= 1", ":2:11:", "log(x)"},
                                   {"claim log1p(x) >= 0", ":2:7:", "log(1 + x)"},
                                   {"claim log(x, 2, 3) <= 1", ":2:7:", "1 or 2 arguments"},
                                   {"claim x \\le 1", ":2:9:", "LaTeX"},
                                   {"let x = 2", ":2:5:", "already defined on line 1"},
                                   {"for y in [0, inf]", ":2:17:", "[0, inf)"},
                                   {"let s = sum(n for n in 1..inf)", ":2:24:", "its own line"},
                                   {"for n in 1...5", ":2:11:", "two dots"},
                                   {"for v in 0..1^3", ":2:13:", "(0..1)^K"},
                                   {"claim norm(eye(2), 3) >= 0", ":2:12:", "opnorm(A)"},
                                   {"# nothing", ":1:1:", "has no claim"}}) {
    EXPECT_THAT(refusal(fmt::format("for x in [0, 1]\n{}\n", line), "x=1"),
                AllOf(HasSubstr(place), HasSubstr("^"), HasSubstr(fix)))
        << line;
  }
  EXPECT_THAT(refusal(""), HasSubstr("has no claim"));
  EXPECT_THAT(refusal("claim 1 < 2\n# caf\xE9\n"), HasSubstr("test.claim:2: this is not UTF-8"));
  EXPECT_THAT(refusal("claim \x1b[2J"), Not(HasSubstr("\x1b")));
}

TEST(Refusal, ShapesMustMatch) {
  const std::string arrays =
      "for n in 2..2\nlet u = [t for t in 1..n]\nlet w = [t for t in 0..n]\nlet A = outer(u, "
      "w)\nclaim ";
  for (const char* claim :
       {"u + w > 0", "u <= w", "dot(u, w) > 0", "kl(u, w) > 0", "min(u, w) > 0", "A @ u > 0",
        "A * u > 0", "A + transpose(A) > 0", "[u, w] > 0", "[1, 2] + [1, 2, 3] > 0", "n @ u > 0",
        "trace(u) > 0", "u + [t for t in 1..1] > 0"}) {
    EXPECT_THAT(refusal(arrays + claim, "n=2"),
                AllOf(HasSubstr(":5:"), HasSubstr("shapes do not match")))
        << claim;
  }
  EXPECT_THAT(refusal(arrays + "det(A) > 0", "n=2"), HasSubstr("square matrix"));
  EXPECT_THAT(refusal(arrays + "u[n + 1] > 0", "n=2"), HasSubstr("index 3 is outside 1..2"));
  EXPECT_THAT(refusal(arrays + "u[0] > 0", "n=2"), HasSubstr("count from 1"));
  EXPECT_THAT(refusal(arrays + "u[n / 3] > 0", "n=2"), HasSubstr("whole number"));
}

TEST(Refusal, AnEmptySumNeverTakesItsShapeFromAnIndexWithoutAValue) {
  EXPECT_THAT(refusal("claim sum(1 + sum(eye(j) for i in 1..0 for j in 2..2)) == 4"),
              AllOf(HasSubstr(":1:15:"), HasSubstr("depends on an inner index")));
  EXPECT_EQ(outcome("claim sum([s for s in t..t + 1] for t in 1..2) == [3, 5]"), Outcome::holds);
  EXPECT_EQ(outcome("claim sum(1 + sum(eye(sum(1 for j in 1..2)) for i in 1..0)) == 4"),
            Outcome::holds);
}

TEST(Refusal, RefusesPastItsLimitsBeforeDoingTheWork) {
  std::string names;
  for (int i = 0; i < 2001; ++i) names += fmt::format("let a{} = 1\n", i);
  const std::pair<std::string, std::string_view> excesses[] = {
      {"claim 1 > 0\n#" + repeated("#", 300'000), "limit of 262144"},
      {"claim " + repeated("(", 50'000) + "1" + repeated(")", 50'000) + " > 0", "200 levels"},
      {"claim " + repeated("-", 50'000) + "1 > 0", "200 levels"},
      {"claim " + repeated("2^", 50'000) + "1 > 0", "200 levels"},
      {"claim " + repeated("1+", 50'000) + "1 > 0", "1000 operations"},
      {names + "claim 1 > 0", "2000 names"},
      {"claim 1e999999999 > 0", "limit of 100000"},
      {"claim sum(1 / t for t in 1..1e9) > 0", "limit of 2000000"},
      {"claim sum(1 for t in 1..1e30) > 0", "limit of 1e15"},
      {"claim trace(eye(1e9)) > 0", "limit of 100000"},
      {"for x in [0, 1]^1e9\nclaim x >= 0", "limit of 100000"},
      {"claim det(eye(300)) > 0", "limit of 100×100"},
      {"for S in psd(300)\nclaim trace(S) >= 0", "limit of 100×100"}};
  for (const auto& [text, limit] : excesses) {
    const std::uint64_t before = work_done();
    EXPECT_THAT(refusal(text), HasSubstr(limit)) << text.substr(0, 50);
    EXPECT_LT(work_done() - before, 10'000'000U) << text.substr(0, 50);
  }
  EXPECT_EQ(outcome("claim " + repeated("(", 150) + "1" + repeated(")", 150) + " > 0"),
            Outcome::holds);
}

TEST(Refusal, OneCaseHasBoundedTimeAndMemory) {
  const auto runs = [](const std::string& text) { return [=] { run_in_double(parse(text)); }; };
  EXPECT_THAT(runs("claim sum(sum(eye(300)) for t in 1..1e6) > 0"),
              testing::ThrowsMessage<InputError>(HasSubstr("100000000 operations")));
  EXPECT_THAT(runs("claim eye(300)" + repeated(" + 1", 100) + " > 0"),
              testing::ThrowsMessage<InputError>(HasSubstr("entries in all")));
}

}  // namespace
}  // namespace lemmacheck::test
