// What claim files mean.
#include <gmock/gmock.h>

#include "text/cases.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Value {
  std::string_view expression;
  std::string_view value;
};

/// Each expression has that value in both scalars.
void expect_values(std::initializer_list<Value> values) {
  constexpr std::string_view arrays = "let v = [3, -4]\nlet A = [[1, 2], [3, 4]]\n";
  for (const auto& [expression, value] : values) {
    const std::string text = fmt::format("{}claim {} == {}", arrays, expression, value);
    EXPECT_THAT(outcome(text), testing::AnyOf(Outcome::holds, Outcome::tie)) << expression;
    const Claim claim = parse(text);
    for (const auto& c : run_in_double(claim).claims) {
      EXPECT_TRUE(c.left == c.right || abs(c.left - c.right) < 1e-12)
          << expression << " is " << c.left;
    }
  }
}

TEST(Language, ArithmeticHasTheUsualPrecedence) {
  expect_values({{"1 + 2 * 3", "7"},
                 {"8 / 4 / 2", "1"},
                 {"7 - 2 - 1", "4"},
                 {"-2^2", "-4"},
                 {"2^3^2", "512"},
                 {"2^-1", "0.5"},
                 {"1/2 * 4", "2"},
                 {"2 * -3", "-6"},
                 {"(-2)^3", "-8"},
                 {"8^(1/3)", "2"},
                 {"0^0", "1"},
                 {"2 * v[1]^2", "18"},
                 {"+1 - -1", "2"}});
}

TEST(Language, DecimalsAreExact) {
  EXPECT_EQ(outcome("claim 0.1 + 0.2 == 0.3"), Outcome::holds);
  EXPECT_EQ(outcome("claim 1 + 1e-400 <= 1"), Outcome::violated);
  expect_values({{"1e-3", "1/1000"}, {"2.5E+2", "250"}, {".5", "1/2"}, {"ceil(0.1 * 30)", "3"}});
}

TEST(Language, HasEveryFunction) {
  expect_values({{"exp(1)", "e"},
                 {"log(e^2)", "2"},
                 {"floor(100 * pi)", "314"},
                 {"sqrt(9/4)", "1.5"},
                 {"abs(v)", "[3, 4]"},
                 {"floor(-1.5)", "-2"},
                 {"ceil(-1.5)", "-1"},
                 {"min(v)", "-4"},
                 {"max(A)", "4"},
                 {"max(1, 5, 2)", "5"},
                 {"min(v, [0, 0])", "[0, -4]"},
                 {"sum(A)", "10"},
                 {"prod(v)", "-12"},
                 {"cumsum([1, 2, 4])", "[1, 3, 7]"},
                 {"dot(v, [1, 2])", "-5"},
                 {"norm(v)", "5"},
                 {"norm(v, 1)", "7"},
                 {"norm(v, 2)", "5"},
                 {"norm(v, inf)", "4"},
                 {"norm(A)^2", "30"},
                 {"outer(v, [1, 2, 0])", "[[3, 6, 0], [-4, -8, 0]]"},
                 {"trace(A)", "5"},
                 {"det(A)", "-2"},
                 {"inv(A)", "[[-2, 1], [1.5, -0.5]]"},
                 {"transpose([[1, 2, 3], [4, 5, 6]])", "[[1, 4], [2, 5], [3, 6]]"},
                 {"diag(A)", "[1, 4]"},
                 {"diag(v)", "[[3, 0], [0, -4]]"},
                 {"eye(2)", "[[1, 0], [0, 1]]"},
                 {"kl([1/2, 1/2], [1/4, 3/4])", "log(4/3) / 2"},
                 {"entropy([1/2, 1/4, 1/4])", "1.5 * log(2)"}});
}

TEST(Language, ArithmeticIsEntryByEntryAndANumberMeetsEveryEntry) {
  expect_values({{"A * A", "[[1, 4], [9, 16]]"},
                 {"A^2", "[[1, 4], [9, 16]]"},
                 {"2^[1, 3]", "[2, 8]"},
                 {"1 - v", "[-2, 5]"},
                 {"12 / v", "[4, -3]"},
                 {"min(1, v)", "[1, -4]"},
                 {"max(A, 2)", "[[2, 2], [3, 4]]"},
                 {"A @ A", "[[7, 10], [15, 22]]"},
                 {"A @ v", "[-5, -7]"},
                 {"v @ A", "[-9, -10]"},
                 {"v @ A @ v", "13"},
                 {"transpose(v) @ v", "25"}});
  EXPECT_EQ(outcome("claim [1, 2] <= 2"), Outcome::holds);
  EXPECT_EQ(outcome("claim [1, 3] <= 2"), Outcome::violated);
}

TEST(Language, IndicesCountFromOneAndRangesIncludeBothEnds) {
  expect_values({{"v[1]", "3"},
                 {"A[2]", "[3, 4]"},
                 {"A[2, 1]", "3"},
                 {"A[1][2]", "2"},
                 {"sum(t for t in 1..4)", "10"},
                 {"prod(t for t in 2..4)", "24"},
                 {"max(t * (5 - t) for t in 0..5)", "6"},
                 {"sum(t for t in 1..0)", "0"},
                 {"prod(t for t in 3..2)", "1"},
                 {"sum(A[t] for t in 1..2)", "[4, 6]"},
                 {"sum(outer(v, v) for t in 1..0)", "0 * A"},
                 {"sum(s for t in 1..3 for s in 1..t)", "10"},
                 {"[t^2 for t in 1..3]", "[1, 4, 9]"}});
}

TEST(Language, RememberedPartialSumsAreRightInAnyOrder) {
  const Claim claim =
      parse("for n in 1..500\nclaim sum(t^2 for t in 3..n) == n * (n + 1) * (2 * n + 1) / 6 - 5");
  for (const int n : {100, 19, 500, 20, 21, 22, 499, 3, 101}) {
    EXPECT_EQ(detail::judge(claim, parse_inputs(fmt::format("n={}", n))).outcome, Outcome::holds)
        << n;
  }
  const Claim scaled = parse("for c in 1..9\nlet d = c\nclaim sum(d for t in 1..40) == 40 * c");
  EXPECT_TRUE(exhaust(scaled).proves);
}

TEST(Language, ACaseCostsTheSameWhateverRanBefore) {
  const Claim claim = parse("for n in 1..5000\nclaim sum(1 / sqrt(t) for t in 1..n) > 0");
  const auto cost = [&] {
    const std::uint64_t before = work_done();
    detail::judge(claim, parse_inputs("n=4999"));
    return work_done() - before;
  };
  const std::uint64_t first = cost();
  EXPECT_EQ(cost(), first);
}

TEST(Language, InfinitiesFollowTheExtendedReals) {
  expect_values({{"exp(-inf)", "0"},
                 {"log(0)", "-inf"},
                 {"1 / inf", "0"},
                 {"inf + 1", "inf"},
                 {"-2 * inf", "-inf"},
                 {"0 * log(0)", "0"},
                 {"min(inf, 3)", "3"},
                 {"sqrt(inf)", "inf"},
                 {"0.5^inf", "0"},
                 {"kl([1, 0], [0, 1])", "inf"},
                 {"kl([0, 1], [0, 1])", "0"},
                 {"entropy([0, 1])", "0"},
                 {"exp(-kl([1, 0], [0, 1]))", "0"},
                 {"dot([0, 1], log([0, 1]))", "0"}});
  EXPECT_EQ(outcome("claim inf <= inf"), Outcome::holds);
  EXPECT_EQ(outcome("claim inf < inf"), Outcome::violated);
  EXPECT_EQ(outcome("claim exp(1e30) < inf"), Outcome::holds);
}

TEST(Language, WhatHasNoValueIsAnErrorAtItsLine) {
  for (const char* side :
       {"1 / 0", "0 / 0", "inf - inf", "inf / inf", "log(-1)", "sqrt(-1)", "(-8)^(1/3)", "0^-1",
        "trace(inv([[1, 2], [2, 4]]))", "kl([-1, 2], [1, 1])", "min(t for t in 1..0)"}) {
    const detail::Judgement judgement = judged(fmt::format("\nclaim {} <= inf", side));
    EXPECT_EQ(judgement.outcome, Outcome::undefined) << side;
    EXPECT_THAT(judgement.message, HasSubstr("on line 2")) << side;
  }
}

TEST(Language, EveryLinkOfAChainAndEveryClaimCounts) {
  EXPECT_EQ(outcome("claim 1 < 2 <= 2 == 2 >= 1 > 0"), Outcome::holds);
  EXPECT_EQ(judged("claim 1 < 2 < 2 < 3").comparison->link, 1);
  EXPECT_EQ(outcome("claim 1 < 2\nclaim 2 > 2\nclaim 1 < 3"), Outcome::violated);
  EXPECT_EQ(outcome("assume 0 < 1 < 1\nclaim 1 > 2"), Outcome::excluded);
}

TEST(Language, DomainsHoldWhatTheySay) {
  struct Membership {
    std::string_view domain, inside, outside;
  };
  for (const auto& [domain, inside, outside] :
       std::initializer_list<Membership>{{"-2..3", "-2", "1/2"},
                                         {"1..1e9", "1000000000", "0"},
                                         {"[0, 1]", "1", "1.0001"},
                                         {"(0, 1]", "1", "0"},
                                         {"[0, 1)", "0", "1"},
                                         {"(-inf, inf)", "-1e99", "inf"},
                                         {"[0, e]", "2.718", "2.719"},
                                         {"[c, 2 * K]", "4", "0.49"},
                                         {"1..K - 1", "1", "2"},
                                         {"(0, 1]^K", "[1, 0.5]", "[1, 0]"},
                                         {"[0, 1]^K", "[1, 0]", "[1, 0, 0]"},
                                         {"(0..1)^K", "[1, 0]", "[1, 0.5]"},
                                         {"[0, 1]^(1, K)", "[[1, 0]]", "[[1], [0]]"},
                                         {"simplex(K + 1)", "[0, 1/4, 3/4]", "[0, 1/4, 1/2]"},
                                         {"simplex(K)^2", "[[1, 0], [1, 0]]", "[[1, 1], [0, 0]]"},
                                         {"psd(K)", "[[1, 2], [2, 4]]", "[[1, 2], [2, 3]]"}}) {
    const std::string text =
        fmt::format("for K in 2..2\nlet c = 1 / K\nfor x in {}\nclaim x == x", domain);
    EXPECT_EQ(outcome(text, fmt::format("K=2, x={}", inside)), Outcome::holds) << domain;
    EXPECT_EQ(outcome(text, fmt::format("K=2, x={}", outside)), Outcome::outside) << domain;
  }
  EXPECT_EQ(outcome("for a, b in [0, 1]\nclaim a <= b", "a=1, b=0"), Outcome::violated);
}

TEST(Language, AClaimBindsEveryCaseThatReachesIt) {
  const auto exhausted = [](std::string_view text) { return exhaust(parse(text)); };
  EXPECT_TRUE(exhausted("for n in 1..5\nclaim n <= 5\nassume n <= 2\nclaim n <= 2").proves);
  EXPECT_TRUE(
      exhausted("for n in 1..5\nclaim n <= 4\nassume n <= 2\nclaim n <= 2").tally.violation);
  EXPECT_TRUE(
      exhausted("for n in 1..5\nclaim n <= 4\nfor k in n..2\nclaim k <= 2").tally.violation);
  EXPECT_TRUE(exhausted("for n in 1..5\nclaim n <= 5\nfor k in n..2\nclaim k <= 2").proves);
  EXPECT_EQ(exhausted("for n in 1..5\nclaim n <= 5\nassume n > 5\nclaim n < 0").tally.certified, 0);
  // The first claim is false at 3 by too little to see, so it must not be passed over.
  EXPECT_FALSE(
      exhausted("for n in 2..3\nclaim exp(n) <= exp(3) - 1e-2000\nassume n < 3\nclaim n > 0")
          .proves);
  EXPECT_THAT(refusal("for x in [0, 1]\nclaim x <= 1/2\nassume x <= 1/2"),
              AllOf(HasSubstr(":3:1:"), HasSubstr("move it above")));
}

TEST(Language, ReadsWhatPeopleType) {
  for (const std::string_view text :
       {"for η in (0, ∞)\nclaim −η ≤ ln(1 + η) ≥ 1e-3 * η**0 − 1",
        "\uFEFFfor η in (0, inf)\r\nclaim η > 0\r\n", "for η in (0, inf)\rclaim η > 0\r",
        "\n\n# Größe\n\tfor  η ∈ ( 0 , +inf )   # a rate\n\n  claim\u00A0η·2 > η×1  \n\n",
        "for η in (0, inf)\nlet ℓ_1' = (η +\n  1)\nclaim ℓ_1' >\n  η *\n  1 \\\n  - π"}) {
    EXPECT_EQ(outcome(text, "η=2"), Outcome::holds) << text;
  }
  const Claim marked = parse("\xEF\xBB\xBF# one\r\n\r\nclaim 1 > 2\r\n");
  EXPECT_EQ(detail::judge(marked, {}).comparison->site->line, 3);
}

TEST(Language, HugePowersAreEnclosedAndNotWrittenOut) {
  const std::uint64_t before = work_done();
  EXPECT_EQ(outcome("claim 10^10^10 > 9^10^10"), Outcome::holds);
  EXPECT_EQ(outcome("claim 2^1e9999 > 1"), Outcome::holds);
  EXPECT_EQ(outcome("claim (1 + 1e-9)^1e9 >= e"), Outcome::violated);
  EXPECT_EQ(outcome("claim 9^9^9^9 < 8^9^9^9"), Outcome::unsettled);
  EXPECT_LT(work_done() - before, 100'000'000U);
}

TEST(Language, DescribesItselfToAReport) {
  const Claim claim = parse_claim(
      "# Costs $1\n#@ part: Lemma 2\n#@ step: 20\n#@ rests_on: a.b, c\nlet a = 2\nlet c = 3\n"
      "for η in (0, a]\nassume η < 1\nclaim η^2 / c <= sqrt(η)",
      "paper/my.lemma.claim");
  EXPECT_EQ(claim.id, "my.lemma");
  EXPECT_EQ(claim.line, 9);
  EXPECT_EQ(claim.about.title, "Costs \\$1");
  EXPECT_EQ(claim.about.source.part, "Lemma 2");
  EXPECT_EQ(claim.about.source.step, 20);
  EXPECT_THAT(claim.about.rests_on, ElementsAre("a.b", "c"));
  EXPECT_THAT(claim.domain, ElementsAre("let a = 2", "for η in (0, a]", "assume η < 1"));
  EXPECT_THAT(claim.about.statement, HasSubstr(R"(\frac{{\eta }^{2}}{c} \le \sqrt{\eta })"));
  EXPECT_THAT(refusal("#@ titel: x\nclaim 1 < 2"), HasSubstr("did you mean 'title'?"));
  EXPECT_THAT(refusal("#@ kind: erratum\nclaim 1 < 2"), HasSubstr("#@ witness"));
}

TEST(Language, TheSamplesAgreeInBothScalars) {
  int count = 0;
  for (const char* folder : {"true", "false"}) {
    for (const auto& [name, text] : samples(folder)) {
      ++count;
      const Claim claim = parse_claim(text, name);
      detail::Transcript<Real> exact;
      SimpleChoices<Real> choices;
      Trial<Real> trial(exact, choices);
      claim.in_real(trial);
      const auto rounded = run_in_double(claim).claims;
      ASSERT_EQ(rounded.size(), exact.claims.size()) << name;
      for (std::size_t i = 0; i < rounded.size(); ++i) {
        EXPECT_NEAR(rounded[i].left, exact.claims[i].left.to_double(), 1e-9) << name;
        EXPECT_NEAR(rounded[i].right, exact.claims[i].right.to_double(), 1e-9) << name;
      }
    }
  }
  EXPECT_EQ(count, 30);
}

}  // namespace
}  // namespace lemmacheck::test
