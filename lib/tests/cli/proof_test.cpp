// The lemmas that `lemmacheck check` must prove, and not merely fail to refute.
#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

void expect_proved(const std::string& claims, std::size_t count) {
  const Output output = Sandbox().run("lemmacheck check --no-search --json " + claims);
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_THAT(output.lines(), testing::SizeIs(count));
  EXPECT_THAT(output.lines(), testing::Each(testing::HasSubstr(R"("verdict":"proved")")));
}

TEST(Proofs, TheScalarSamplesAreProved) {
  expect_proved("'" TEST_DATA
                "'/claims/true/{exp_quadratic,exp3ix_log,bernstein_exp,inverse_sqrt_sum}.claim",
                4);
}

TEST(Proofs, TheScalarStepsOfBothTextsAreProved) {
  expect_proved(
      "mw.exp-quadratic mw.log-linear geohedge.taylor.repaired geohedge.taylor.nonnegative", 4);
}

}  // namespace
}  // namespace lemmacheck::test
