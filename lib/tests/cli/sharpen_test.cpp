// `lemmacheck sharpen`, as a user meets it.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <lemmacheck/number/real.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using testing::HasSubstr;

class Sharpen : public testing::Test, protected Sandbox {
 protected:
  Sharpen() {
    write("taylor.claim",
          "let c = 1\nlet a = -1\nfor x in [a, inf)\nclaim exp(-x) <= 1 - x + c * x^2\n");
  }

  nlohmann::json bracket(const std::string& arguments) const {
    const Output output = run("lemmacheck sharpen --json " + arguments);
    EXPECT_EQ(output.status, 0) << output.err;
    return nlohmann::json::parse(output.out);
  }

  static Real number(const nlohmann::json& text) { return Real::parse(text.get<std::string>()); }

  void expect_failure(const std::string& arguments, int status, const std::string& cause) const {
    const Output output = run("lemmacheck sharpen " + arguments);
    EXPECT_EQ(output.status, status) << arguments;
    EXPECT_THAT(output.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(output.out, "") << arguments;
  }
};

TEST_F(Sharpen, FindsTheCoefficientOfTheSquare) {
  const auto found = bracket("taylor.claim c --between 1/2 1");
  const Real best = exp(Real(1)) - 2;
  EXPECT_LT(number(found["refuted_at"]), best);
  EXPECT_GT(number(found["holds_at"]), best);
  EXPECT_LE(number(found["holds_at"]) - number(found["refuted_at"]), Real::parse("1e-8"));
  EXPECT_EQ(found["verdict"], "proved");
  EXPECT_EQ(found["witness"]["x"], "-1");
}

TEST_F(Sharpen, FindsTheEndOfTheRange) {
  const auto found = bracket("taylor.claim a --between -3 -1");
  EXPECT_EQ(number(found["holds_at"]), Real::parse("-1.7932821"));
  EXPECT_EQ(number(found["refuted_at"]), Real::parse("-1.7932822"));
  EXPECT_EQ(found["verdict"], "proved");
  const Real x = number(found["witness"]["x"]);
  EXPECT_GE(x, number(found["refuted_at"]));
  EXPECT_GT(exp(-x), 1 - x + x * x);
}

TEST_F(Sharpen, FindsPinskersConstantWithoutAProof) {
  write("pinsker.claim",
        "let c = 1\nfor K in 2..6\nfor p, q in simplex(K)\n"
        "claim kl(p, q) >= c * (norm(p - q, 1) / 2)^2\n");
  const auto found = bracket("pinsker.claim c --between 1.3 3.4 --digits 5");
  EXPECT_EQ(found["holds_at"], "2");
  EXPECT_EQ(number(found["refuted_at"]), Real::parse("2.0001"));
  EXPECT_EQ(found["verdict"], "survived");
}

TEST_F(Sharpen, StopsAtNeighbouringIntegersForTheEndOfARange) {
  write("cube.claim", "let N = 3\nfor K in 2..N\nclaim 2^K <= K^3\n");
  const auto found = bracket("cube.claim N --between 2 50");
  EXPECT_EQ(found["holds_at"], "9");
  EXPECT_EQ(found["refuted_at"], "10");
}

TEST_F(Sharpen, SaysWhatIsWrongWithTheRequest) {
  expect_failure("taylor.claim c --between 1 2", 2, "holds at both c = 1 and c = 2");
  expect_failure("taylor.claim c --between 0 1/2", 2, "is refuted at both");
  expect_failure("taylor.claim d --between 0 1", 2, "its constants are c, a");
  expect_failure("taylor.claim c --between 1 1/2", 2, "to a larger one");
  expect_failure("taylor.claim c --between one 2", 2, "'one' is not a number");
  expect_failure("absent.claim c --between 0 1", 2, "cannot read absent.claim");
  write("varying.claim", "for x in [0, 1]\nlet c = 2 * x\nclaim x <= c\n");
  expect_failure("varying.claim c --between 0 1", 2, "varying.claim:2:1: 'c' is not a constant");
  write("pole.claim", "let N = 1\nfor n in N..5\nclaim 1 / n > 0\n");
  expect_failure("pole.claim N --between 0 1", 3,
                 "at N = 0 the verdict is error: division by zero");
}

}  // namespace
}  // namespace lemmacheck::test
