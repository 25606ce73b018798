// Optima, roots, derivatives, integrals and eigenvalues, against closed forms.
#include <gmock/gmock.h>

#include "text/cases.hpp"

namespace lemmacheck::test {
namespace {

using testing::HasSubstr;

/// The enclosures overlap and are narrow, and `double` agrees.
void expect_equal(const std::string& definitions, std::string_view left, std::string_view right) {
  const std::string text = fmt::format("{}\nclaim {} == {}", definitions, left, right);
  const detail::Judgement judgement = judged(text);
  EXPECT_LE(judgement.outcome, Outcome::tie) << text << '\n' << judgement.message;
  for (const auto& c : run_in_double(parse(text)).claims) {
    EXPECT_NEAR(c.left, c.right, 1e-7 * (1 + abs(c.right))) << text;
  }
  const std::string off = fmt::format("{}\nclaim {} == {} + 1e-25", definitions, left, right);
  EXPECT_EQ(outcome(off), Outcome::violated) << off;
}

void expect_unestablished(std::string_view text, std::string_view cause) {
  const detail::Judgement judgement = judged(text);
  EXPECT_EQ(judgement.outcome, Outcome::unsettled) << text;
  EXPECT_TRUE(judgement.unestablished) << text;
  EXPECT_THAT(judgement.message, HasSubstr(cause)) << text;
}

TEST(Calculus, FollowsTheRegularisedLeader) {
  for (const char* losses : {"[0, 0, 0]", "[1, 0, 1/2]", "[0, 1, 7]", "[300, 0, 2000]"}) {
    const std::string L = fmt::format("let L = {}", losses);
    const auto leader = [](std::string_view regulariser) {
      return fmt::format("argmin(dot(L, v) + {} for v in simplex(3))", regulariser);
    };
    expect_equal(L, leader("sum(v * log(v))"), "softmax(-L)");
    expect_equal(L, leader("norm(v)^2 / 2"), "project(-L, simplex(3))");
    expect_equal(L + "\nlet p = " + leader("-sum(log(v))"), "(L - 1 / p)[1..2]",
                 "(L - 1 / p)[2..3]");
    expect_equal(L + "\nlet p = " + leader("-2 * sum(sqrt(v))"), "(L - 1 / sqrt(p))[1..2]",
                 "(L - 1 / sqrt(p))[2..3]");
    expect_equal(L, "min(dot(L, v) - entropy(v) for v in simplex(3))", "-log(sum(exp(-L)))");
  }
  EXPECT_LE(
      outcome("claim log(argmin(dot([0, 1e5], v) - entropy(v) for v in simplex(2)))[2] == -1e5"),
      Outcome::tie);
}

TEST(Calculus, RestsExactlyOnFaces) {
  for (const char* claim :
       {"argmin(dot([0, 1/2, 3], v) + norm(v)^2 / 2 for v in simplex(3))[3] == 0",
        "argmin(dot([2, 1, 3], v) for v in simplex(3)) == [0, 1, 0]",
        "max(dot([2, -1], v) for v in [-1, 3]^2) == 7", "min(0 * u for u in [-1, 1]) == 0",
        "argmin(v[1] + kl(v, [1/2, 0, 1/2]) for v in simplex(3))[2] == 0"}) {
    EXPECT_EQ(outcome(fmt::format("claim {}", claim)), Outcome::holds) << claim;
  }
}

TEST(Calculus, OptimisesOverBallsBoxesAndHalfLines) {
  const std::string data = "let y = [2, -1, 1/4]\nlet A = [[2, 1, 0], [1, 3, 1], [0, 1, 2]]";
  expect_equal(data, "argmin(norm(v - y)^2 for v in ball(3))", "project(y, ball(3))");
  expect_equal(data, "argmax(dot(y, v) for v in ball(3, 2))", "2 * y / norm(y)");
  expect_equal(data, "argmin(v @ A @ v / 2 - dot(y, v) for v in R^3)", "inv(A) @ y");
  expect_equal(data, "argmin(norm(v - y, A)^2 for v in ball(3, 5))", "y");
  expect_equal(data, "argmin(norm(v - y)^2 / 2 + norm(v, 1) / 2 for v in [-5, 5]^3)",
               "[3/2, -1/2, 0]");
  expect_equal(data, "min(3 / η + 5 * η for η in (0, inf))", "2 * sqrt(15)");
  expect_equal(data, "min(log(sum(exp(v))) + norm(v)^2 - sum(v) / 2 for v in [-1, 1]^2)", "log(2)");
  expect_equal(data, "max(x * log(2) - log(1 + exp(x)) for x in [-9, 9])",
               "-entropy([log(2), 1 - log(2)])");
}

TEST(Calculus, NeverGuessesAnOptimum) {
  for (const char* F :
       {"sin(5x)", "x^3", "-x^2", "x^4 - 1e-9 * x^2", "floor(x)", "min(x, 0)", "sqrt(|x|)",
        "log(x)", "(if x == 1/3 then -1 else x^2)", "0 * log(x - 2)"}) {
    expect_unestablished(fmt::format("claim min({} for x in [-1, 1]) < inf", F), "convex");
  }
  expect_unestablished("claim min(v[1] * v[2] for v in [-1, 1]^2) < inf", "convex");
  expect_unestablished("claim min(x * exp(-log(x)) for x in [0, 1]) < inf", "convex");
  EXPECT_EQ(outcome("claim min(x for x in (0, 1]) < inf"), Outcome::undefined);
  // Every point is a minimiser, so the enclosure is all of them.
  EXPECT_EQ(outcome("claim argmin(0 * x for x in [-1, 1]) <= 1/2"), Outcome::unsettled);
}

TEST(Calculus, EnclosesRoots) {
  expect_equal("", "root(x^3 - 2 for x in [-2, 2])", "2^(1/3)");
  expect_equal("", "root(exp(-x) - 1/3 for x in [0, inf))", "log(3)");
  expect_equal("let y = [1, 1/2, -3]", "max(y - root(sum(max(y - s, 0)) - 1 for s in [-9, 9]), 0)",
               "project(y, simplex(3))");
  EXPECT_EQ(outcome("claim root(x^2 - 4 for x in [0, 2]) == 2"), Outcome::holds);
  EXPECT_EQ(outcome("claim root(x^2 - 5 for x in [0, 2]) < inf"), Outcome::undefined);
  for (const char* F : {"x^3 - x", "1 / x", "floor(x) + 1/2"}) {
    expect_unestablished(fmt::format("claim root({} for x in [-2, 2]) < inf", F), "monotone");
  }
}

TEST(Calculus, Differentiates) {
  const std::string data =
      "let f(x) = x^x\nlet ψ(v) = log(sum(exp(v)))\nlet y = [1, -2]\nlet p = softmax(y)\n"
      "let g(s) = dot(grad(ψ)(s * y), y)\nlet ld(A) = log(det(A))";
  expect_equal(data, "diff(f)(2)", "4 * (1 + log(2))");
  expect_equal(data, "diff(sin, 3)(1)", "-cos(1)");
  expect_equal(data, "grad(ψ)(y)", "p");
  expect_equal(data, "hessian(ψ)(y)", "diag(p) - outer(p, p)");
  expect_equal(data, "diff(g)(1)", "y @ hessian(ψ)(y) @ y");
  expect_equal(data, "grad(ld)([[2, 1], [0, 3]])", "transpose(inv([[2, 1], [0, 3]]))");
  EXPECT_EQ(outcome("claim diff(log)(-1) < inf"), Outcome::undefined);
  expect_unestablished("claim diff(abs)(0) <= 1", "kink");
  expect_unestablished("claim diff(floor)(2) <= 1", "jump");
}

TEST(Calculus, OverlooksNoJumpOrKink) {
  for (const char* text : {"claim min((x - 1/2)^2 - 0^(x^4) for x in [-1, 1]) >= -1/10",
                           "claim min(sum([0, 1/2, 1/2]^s) + 2s for s in [0, 1]) >= 0",
                           "claim root(x + 0^(x^2) for x in [-1, 1]) <= 1/2",
                           "claim root(x - 1 + 2x * exp(-log(x)) for x in [0, 1]) <= 1/2",
                           "let f(x) = 0^(x^2)\nclaim diff(f)(0) == 0",
                           "let f(x) = exp(x) + 1e-600 * |x|\nclaim diff(f)(0) <= 2"}) {
    EXPECT_EQ(outcome(text), Outcome::unsettled) << text;
  }
  expect_equal("let f(x) = exp(x + 1) + max(x, 0)^2", "diff(f)(0)", "e");
}

TEST(Calculus, TellsWhatItCannotDoFromWhatIsUndefined) {
  expect_unestablished("let f(x) = norm(x)^3\nclaim norm(grad(f)([0, 0])) <= 1", "chain rule");
  expect_unestablished("claim integral(1 / sqrt(x) for x in [0, 1]) <= 3", "unbounded");
}

TEST(Calculus, SolvesRidgeRegression) {
  expect_equal("let Z = [[1, 1], [1, -1], [2, 0]]\nlet y = [1, 2, 4]",
               "argmin(norm(Z @ v - y)^2 + norm(v)^2 for v in R^2)",
               "inv(transpose(Z) @ Z + eye(2)) @ (y @ Z)");
}

TEST(Calculus, ReadsSequencesAndDeepCompositions) {
  expect_equal("let x[1] = 1\nlet x[2] = 5\nlet g(v) = x[rows(v)] * sum(v)", "grad(g)([1, 2])",
               "[5, 5]");
  std::string nested = "x";
  for (int depth = 0; depth < 40; ++depth) nested = "f(" + nested + ")";
  EXPECT_EQ(outcome("let f(y) = max(y, y / 2 + 1)\nclaim min(" + nested + " for x in [0, 1]) < 2"),
            Outcome::holds);
}

TEST(Calculus, Integrates) {
  expect_equal("", "integral(exp(-x^2) for x in [0, 2])", "sqrt(pi) / 2 * erf(2)");
  expect_equal("", "integral([1 / x, |x - 2|] for x in [1, e])", "[1, 1/2 + (e - 2)^2 / 2]");
  EXPECT_LE(outcome("claim integral(sqrt(x) + x * log(x) for x in [0, 1]) == 2/3 - 1/4"),
            Outcome::tie);
  EXPECT_LE(outcome("claim integral((x > 1/3) for x in [0, 1]) == 2/3"), Outcome::tie);
  EXPECT_EQ(outcome("claim integral(log(x) for x in [-2, -1]) < inf"), Outcome::undefined);
  expect_unestablished("claim integral(1 / x for x in [-1, 2]) < inf", "unbounded");
}

TEST(Calculus, EnclosesEigenvalues) {
  expect_equal("", "eigmin([[1, 1], [1, 2]])", "(3 - sqrt(5)) / 2");
  expect_equal("let x = [pi, 1, e]", "eigmin(e * eye(3) + outer(x, x))", "e");
  expect_equal("", "opnorm([[1, 1, 0], [0, 1, 1]])", "sqrt(3)");
  EXPECT_EQ(outcome("claim eigmax([[2, 1], [1, 2]] / 7) == 3/7"), Outcome::holds);
  EXPECT_EQ(outcome("claim outer([1, 2, 3], [1, 2, 3]) ⪰ 0"), Outcome::holds);
  EXPECT_EQ(outcome("claim 1e-300 * eye(2) preceq [[1, 2], [2, 4]]"), Outcome::violated);
  EXPECT_EQ(outcome("claim eigmin([[1, 2], [0, 1]]) < inf"), Outcome::undefined);
}

}  // namespace
}  // namespace lemmacheck::test
