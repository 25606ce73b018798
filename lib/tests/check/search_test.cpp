#include <gtest/gtest.h>

#include <set>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/describe.hpp>

#include "sample_claims.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

void expect_refuted(const std::vector<Claim>& claims, std::uint64_t seeds) {
  ASSERT_GE(claims.size(), 15);
  for (const Claim& claim : claims) {
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
      EXPECT_EQ(check(claim, {.seed = seed}).verdict, Verdict::refuted) << claim.id << ", " << seed;
    }
  }
}

// The benchmark runs these at the full budget.
void expect_standing(const std::vector<Claim>& claims) {
  ASSERT_GE(claims.size(), 15);
  for (const Claim& claim : claims) {
    const Result result = check(claim, {.cases = 600, .prove = false});
    EXPECT_EQ(result.verdict, Verdict::survived) << describe(result);
  }
}

Verdict verdict_on(std::string_view text) { return check(parse_claim(text, "t.claim")).verdict; }

TEST(Search, ReportsALonePointWhereTheClaimIsUndefined) {
  EXPECT_EQ(verdict_on("for x in [0, 1]\nclaim 1 / (x - 0.37)^2 > 0"), Verdict::error);
  EXPECT_EQ(verdict_on("for n in 1..3000000\nclaim exp(1 / n) / (n - 7919)^2 <= 3"),
            Verdict::error);
}

TEST(Search, LooksForAWitnessBeforeItRefusesLargeCases) {
  const std::string sum = "for T in 1..1e7\nclaim sum(1 / sqrt(t) for t in 1..T) <= ";
  EXPECT_EQ(verdict_on(sum + "1.9 * sqrt(T)"), Verdict::refuted);
  EXPECT_THROW(verdict_on(sum + "2 * sqrt(T)"), InputError);
}

TEST(Search, SaysUndecidedWhereAFailureCannotBeCertified) {
  for (const char* text :
       {"for x in [2, 3]\nfor y in [2, x]\nclaim sqrt(log(log(x)) - log(log(y))) > 0",
        "for x, y in [0, 2]\nassume exp(x) + y == 5/2\nclaim x + y >= 1.2",
        "for n in 1..9\nfor v in [0, 1]^3\nassume log(e + n) < log(e + 4)\nclaim v[n] <= 1"}) {
    const Result result = check(parse_claim(text, "t.claim"), {.cases = 10'000, .prove = false});
    EXPECT_EQ(result.verdict, Verdict::undecided) << text;
  }
}

TEST(Search, MeetsTwoNarrowAssumptionsAtOnce) {
  const std::string text =
      "for x, y in [0, 10]\nassume abs(x * y - 7.3) <= 1e-9\nassume abs(x - y - 1.1) <= 1e-9\n";
  EXPECT_EQ(verdict_on(text + "claim x + y >= 5.52"), Verdict::refuted);
  EXPECT_LE(verdict_on(text + "claim x + y >= 5.51"), Verdict::survived);
}

TEST(Search, FindsTheFalseStepsOfProofsAndNoOthers) {
  std::set<std::string> false_steps{"adagrad_norm.telescope-start",
                                    "adam_reddi.rates",
                                    "adam_reddi.adam-regret",
                                    "bregman.local-norm",
                                    "bregman.fourth-order",
                                    "elliptical_potential.squares",
                                    "elliptical_potential.sum-of-widths",
                                    "perceptron.hinge-additive",
                                    "perceptron.margin-ratio",
                                    "tsallis_inf.stability-centred"};
  for (const auto& [name, text] : samples("proofs")) {
    for (const Claim& step : parse_claims(text, name + ".claim")) {
      const bool is_false = false_steps.erase(step.id) > 0;
      const Result result = is_false ? check(step) : check(step, {.cases = 300, .prove = false});
      EXPECT_EQ(result.verdict, is_false ? Verdict::refuted : Verdict::survived)
          << describe(result);
    }
  }
  EXPECT_TRUE(false_steps.empty());
}

TEST(Search, RefutesTheFalseSamples) { expect_refuted(sample_claims(false), 2); }

TEST(Search, RefutesTheFalseTwins) {
  std::vector<Claim> twins = twin_claims(false);
  // This one is found on about half of the seeds.
  const auto hardest = std::ranges::find(twins, "close_distributions", &Claim::id);
  EXPECT_TRUE(std::ranges::any_of(std::array<std::uint64_t, 5>{1, 2, 3, 4, 5}, [&](auto seed) {
    return check(*hardest, {.seed = seed}).verdict == Verdict::refuted;
  }));
  twins.erase(hardest);
  expect_refuted(twins, 1);
}

TEST(Search, SparesTheTrueSamples) { expect_standing(sample_claims(true)); }
TEST(Search, SparesTheTrueTwins) { expect_standing(twin_claims(true)); }

}  // namespace
}  // namespace lemmacheck::test
