// Random claim files: damaged ones for the parser, and well-formed ones for the prover.
#include <gmock/gmock.h>

#include <random>

#include "text/cases.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

/// A sample with a few of its bytes or words replaced, removed or repeated.
std::string damaged(const std::vector<std::string>& texts, std::mt19937& random) {
  static const std::vector<std::string> words{"(",
                                              ")",
                                              "[",
                                              "]",
                                              ",",
                                              "..",
                                              "^",
                                              "@",
                                              "-",
                                              "*",
                                              "/",
                                              "\n",
                                              "\\\n",
                                              "#",
                                              "#@ step: ",
                                              " for ",
                                              " in ",
                                              "0",
                                              "1",
                                              "1e9",
                                              "inf",
                                              "x",
                                              "K",
                                              "t",
                                              "≤",
                                              "==",
                                              "η",
                                              "\xCE",
                                              "\nlet ",
                                              "\nassume ",
                                              "\nclaim ",
                                              "sum(",
                                              "eye(",
                                              "inv(",
                                              "diag(",
                                              "min(",
                                              "kl(",
                                              "[1]",
                                              "^2",
                                              " + 1",
                                              " * [1, 2]",
                                              " for t in 1..0",
                                              "\n  ",
                                              "\neach t in 1..2:\n  ",
                                              "\nstep \"s\":\n  ",
                                              "\"",
                                              "|",
                                              " and ",
                                              " not ",
                                              " if ",
                                              " then ",
                                              " else ",
                                              "{",
                                              "}",
                                              "²",
                                              "⪯",
                                              "\ndraw X ~ ",
                                              "E[",
                                              " given "};
  std::string text = texts[random() % texts.size()];
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const std::string& other = texts[random() % texts.size()];
    const std::size_t place = random() % (text.size() + 1);
    const std::size_t removed = random() % 2 * (random() % 6);
    const std::string pieces[] = {words[random() % words.size()],
                                  other.substr(random() % other.size(), random() % 30),
                                  {static_cast<char>(random())},
                                  ""};
    text.replace(place, removed, pieces[random() % 7 % 4 * (random() % 2)]);
  }
  return text;
}

TEST(Fuzz, DamagedFilesRunOrAreRefusedByName) {
  const int cases = fuzz_cases(5000);
  std::vector<std::string> texts;
  for (const char* folder : {"true", "false", "proofs", "chance"}) {
    for (const auto& [name, text] : samples(folder)) texts.push_back(text.substr(text.find('\n')));
  }
  std::mt19937 random(1);
  int ran = 0;
  for (int i = 0; i < cases; ++i) {
    const std::string text = damaged(texts, random);
    try {
      const std::vector<Claim> steps = parse_claims(text, "test.claim");
      const Claim& claim = steps[random() % steps.size()];
      if (run_in_real(claim).outcome == Outcome::violated) {
        EXPECT_FALSE(claim.prove(2'000'000)) << text;
      }
      run_in_double(claim);
      ++ran;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::StartsWith("test.claim:")) << text;
    } catch (const Undefined&) {  // These three end one case, and not the check.
    } catch (const Undecided&) {
    } catch (const EmptyDomain&) {
    }
  }
  EXPECT_GT(ran, cases / 50);
  EXPECT_LT(ran, cases / 2);
}

/// A random expression in x and y, built from the pieces of scalar lemmas.
std::string expression(int depth, std::mt19937& random) {
  constexpr std::array leaves{"x", "x", "x", "y", "0", "1", "2", "(1/2)", "e", "(1 + x)"};
  constexpr std::array forms{"exp({0})",
                             "log({0})",
                             "sqrt({0})",
                             "abs({0})",
                             "floor({0})",
                             "(-{0})",
                             "({0}^2)",
                             "({0}^{1})",
                             "({0} + {1})",
                             "({0} - {1})",
                             "({0} * {1})",
                             "({0} / {1})",
                             "min({0}, {1})",
                             "max({0}, {1})",
                             "kl([{0}], [{1}])",
                             "sin({0})",
                             "tan({0})",
                             "asin({0})",
                             "tanh({0})",
                             "erf({0})",
                             "sign({0})",
                             "mod({0}, {1})",
                             "log({0}, {1})",
                             "({0} < {1})",
                             "(if {0} > {1} then {1} else {0})",
                             "(x > 0 and {0} >= {1})",
                             "({0} in (0, {1}])",
                             "diff(f)({0})",
                             "det([[{0}, 1], [x, {1}]])",
                             "inv([[{0}, 1], [y, {1}]])[1, 2]",
                             "softmax([{0}, {1}])[1]",
                             "sort([{0}, {1}])[2]",
                             "norm([{0}, {1}], 3)",
                             "project([{0}, {1}], ball(2))[1]",
                             "project([{0}, {1}], simplex(2))[1]"};
  if (depth == 0) return leaves.at(random() % leaves.size());
  const std::string first = expression(depth - 1, random);
  const std::string second = expression(static_cast<int>(random() % depth), random);
  return fmt::format(fmt::runtime(forms.at(random() % forms.size())), first, second);
}

std::string random_lemma(std::mt19937& random) {
  constexpr std::array x_domains{"[0, 1]", "(0, 1)",      "(0, inf)",  "[-1, 0)",
                                 "[1, e]", "(-inf, inf)", "(-inf, 0]", "-1..2"};
  constexpr std::array y_domains{"1..1",     "1..1", "[0, x]",           "(x, 1)",   "(0, 2]",
                                 "[x, inf)", "0..2", "(log(abs(x)), 0]", "[0, inf)", "(-inf, inf)"};
  constexpr std::array relations{"<", "<=", "<=", ">=", ">", "=="};
  const auto comparison = [&](int depth) {
    const std::string left = expression(depth, random);
    const char* const relation = relations.at(random() % relations.size());
    return fmt::format("{} {} {}\n", left, relation, expression(1, random));
  };
  std::string text = fmt::format("for x in {}\n", x_domains.at(random() % x_domains.size()));
  text += fmt::format("for y in {}\n", y_domains.at(random() % y_domains.size()));
  constexpr std::array functions{"abs(s)", "log(s)", "max(s, y)^2", "floor(s)", "s * exp(s)"};
  text += fmt::format("let f(s) = {}\n", functions.at(random() % functions.size()));
  if (random() % 4 == 0) text += "assume " + comparison(1);
  return text + "claim " + comparison(1 + static_cast<int>(random() % 3));
}

/// The evaluator works at points and knows nothing of series, so it can check the prover.
TEST(Fuzz, WhatIsProvedHoldsAtEveryPointTried) {
  constexpr std::array points{"-1e9", "-2",  "-1", "-1/2", "-1e-30", "0",  "1e-30",
                              "1/3",  "1/2", "1",  "1.01", "2",      "50", "1e9"};
  const int cases = fuzz_cases(400);
  std::mt19937 random(1);
  int proved = 0;
  for (int i = 0; i < cases && !HasFailure(); ++i) {
    const std::string text = random_lemma(random);
    const Claim claim = parse(text);
    if (!claim.prove(20'000'000)) continue;
    ++proved;
    for (const char* x : points) {
      for (const char* y : points) {
        const std::string at = fmt::format("x={}, y={}", x, y);
        const detail::Judgement judgement = detail::judge(claim, parse_inputs(at));
        EXPECT_FALSE(
            judgement.outcome == Outcome::violated || judgement.outcome == Outcome::undefined ||
            (judgement.unestablished && judgement.message.ends_with("derivative at a kink")))
            << text << at;
      }
    }
  }
  EXPECT_GT(proved, cases / 20);
}

}  // namespace
}  // namespace lemmacheck::test
