#include <gtest/gtest.h>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/describe.hpp>

#include "sample_claims.hpp"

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

TEST(Search, RefutesTheFalseSamples) { expect_refuted(sample_claims(false), 2); }
TEST(Search, RefutesTheFalseTwins) { expect_refuted(twin_claims(false), 1); }
TEST(Search, SparesTheTrueSamples) { expect_standing(sample_claims(true)); }
TEST(Search, SparesTheTrueTwins) { expect_standing(twin_claims(true)); }

}  // namespace
}  // namespace lemmacheck::test
