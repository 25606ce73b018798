// The engine on claims whose right verdict is known.
#include <gmock/gmock.h>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/describe.hpp>
#include <lemmacheck/claim.hpp>

LEMMA("thin-strip", .title = "False only below -1.79328") {
  const T x = given("x", reals(ratio<T>(-9, 5), 1));
  CLAIM(exp(-x) <= 1 - x + x * x);
}

LEMMA("by-1e-30", .title = "False by 1e-30, at an irrational point") {
  const T x = given("x", reals(0, 3));
  CLAIM(square(x * x - 2) + 1 >= 1 + from_real<T>(Real::parse("1e-30")));
}

LEMMA("strict", .title = "Fails only at equality") {
  const T x = given("x", reals(0, 1));
  CLAIM(x * (1 - x) * (1 - x) < ratio<T>(4, 27));
}

LEMMA("identity", .title = "True, though double sees it violated") {
  const auto p = given("p", interior(simplex(3)));
  CLAIM(exp(log(p(0)) + log(p(1))) == p(0) * p(1));
}

LEMMA("strict-tie", .title = "False, but no precision shows it") {
  const T x = given("x", reals(2, 3));
  CLAIM(exp(log(1 + exp(x))) < 1 + exp(x));
}

LEMMA("never-met", .title = "Its assumptions cannot hold") {
  const T x = given("x", reals(0, 1));
  ASSUME(x * x > x);
  CLAIM(x < 0);
}

LEMMA("doubtful-assumption", .title = "True only because its assumption fails at every point") {
  const T x = given("x", reals(2, 3));
  ASSUME(exp(log(1 + exp(x))) < 1 + exp(x));
  CLAIM(x < 0);
}

LEMMA("throws", .title = "Throws on part of its domain") {
  const Index n = given("n", integers(0, 1'000'000));
  if (n >= 1234) throw std::runtime_error("too large");
  CLAIM(n >= 0);
}

LEMMA("pole", .title = "Undefined at one point") {
  const T x = given("x", reals(-1, 1));
  CLAIM(square(1 / x) >= 1);
}

LEMMA("finite", .title = "Has 55 cases") {
  const Index n = given("n", integers(1, 10));
  const Index k = given("k", integers(1, n));
  CLAIM(n <= k * (n + 1 - k));
}

LEMMA("finite-but-last", .title = "Fails in the last of its cases") {
  const auto x = given("x", vectors(integers(0, 2), 3));
  CLAIM(x.sum() < 6);
}

LEMMA("fails-early", .title = "Fails where a later domain is empty") {
  const T x = given("x", reals(0, 2));
  CLAIM(x <= 1);
  CLAIM(given("y", reals(x, 1)) >= 0);
}

ERRATUM("taylor", .witness = "x=-1") {
  const T x = given("x", reals(-1, 1));
  CLAIM(exp(-x) <= 1 - x + x * x / 2);
}

LEMMA("taylor.repaired", .title = "With a hypothesis") {
  const T x = given("x", reals(-1, 1));
  ASSUME(x >= 0);
  CLAIM(exp(-x) <= 1 - x + x * x / 2);
}

ERRATUM("stale-witness", .witness = "x=1") { CLAIM(given("x", reals(-1, 1)) >= 0); }

namespace {

using testing::HasSubstr;

Result run(const char* id, const CheckOptions& options = {}) {
  return check(*find_claim(id), options);
}

std::string witness(const Result& result) { return format_inputs(result.witness.value().inputs); }

TEST(Planted, FalseClaimsAreRefutedAndTheirWitnessesReplay) {
  for (const char* id : {"thin-strip", "by-1e-30", "strict", "finite-but-last", "fails-early"}) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const Result result = run(id, {.seed = seed});
      ASSERT_EQ(result.verdict, Verdict::refuted) << id << " on seed " << seed;
      EXPECT_EQ(exit_status(result), 1);
      EXPECT_EQ(run(id, {.at = parse_inputs(witness(result))}).verdict, Verdict::refuted) << id;
    }
  }
}

TEST(Planted, ARefutationShowsAllThatAReaderNeeds) {
  const std::string text = describe(run("thin-strip"));
  for (const char* part : {"x = -9/5", "planted_test.cpp:", "exp(-x) <= 1 - x + x * x",
                           "6.04964746", "151/25", "lemmacheck check thin-strip --at 'x=-9/5'"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_EQ(witness(run("strict")), "x=1/3");
  EXPECT_EQ(witness(run("taylor", {.stored_witness = false})), "x=-1");
}

TEST(Planted, RoundingIsNoCounterexample) {
  const Result result = run("identity");
  EXPECT_EQ(result.verdict, Verdict::survived);
  EXPECT_GE(result.cases, 10'000);
  EXPECT_GE(result.certified, 200);
  EXPECT_GT(result.ties, 0);
  EXPECT_EQ(result.digits, 1000);
  const Result small = run("thin-strip", {.at = parse_inputs("x=2e-9")});
  EXPECT_EQ(small.verdict, Verdict::survived);
  EXPECT_EQ(small.tightest.value().slack, "2e-18");
}

TEST(Planted, WhatCannotBeSettledIsNeverAVerdict) {
  EXPECT_EQ(run("strict-tie").verdict, Verdict::undecided);
  EXPECT_EQ(run("doubtful-assumption").verdict, Verdict::undecided);
  EXPECT_EQ(run("never-met").verdict, Verdict::vacuous);
  EXPECT_EQ(exit_status(run("never-met")), 3);
}

TEST(Planted, AnErrorShowsItsPoint) {
  const Result thrown = run("throws");
  EXPECT_EQ(thrown.verdict, Verdict::error);
  EXPECT_EQ(thrown.message, "too large");
  EXPECT_EQ(witness(thrown), "n=1234");
  EXPECT_EQ(run("pole").verdict, Verdict::error);
  EXPECT_EQ(witness(run("pole")), "x=0");
}

TEST(Planted, AFiniteDomainIsExhausted) {
  const Result result = run("finite");
  EXPECT_EQ(result.verdict, Verdict::proved);
  EXPECT_EQ(result.certified, 55);
  EXPECT_EQ(witness(run("finite-but-last", {.search = false})), "x=[2, 2, 2]");
}

TEST(Planted, AnErratumPassesOnlyIfItsWitnessBreaksIt) {
  EXPECT_EQ(exit_status(run("taylor")), 0);
  EXPECT_EQ(run("taylor").about.repair, "taylor.repaired");
  EXPECT_THAT(run("taylor.repaired").notes.at(0), HasSubstr("excludes the witness"));
  EXPECT_EQ(exit_status(run("stale-witness")), 1);
}

TEST(Planted, ACaseOutsideTheDomainIsRefused) {
  for (const char* at : {"x=-2", "y=1", "x=[1]", "x=0, y=1"}) {
    EXPECT_THROW(run("thin-strip", {.at = parse_inputs(at)}), InputError) << at;
  }
  EXPECT_THROW(run("identity", {.at = parse_inputs("p=[0.3, 0.3, 0.3]")}), InputError);
}

TEST(Planted, ASeedFixesTheResult) {
  const std::string first = to_json(run("taylor.repaired", {.seed = 7}));
  EXPECT_EQ(first, to_json(run("taylor.repaired", {.seed = 7})));
  EXPECT_EQ(first, to_json(result_from_json(first)));
}

Verdict verdict_on(const Measurement& measurement, double error_probability = 1e-6) {
  const auto measure = [&](const Effort&) { return Evidence{{measurement}, error_probability}; };
  return check({.id = "bound", .kind = Kind::bound, .measure = measure}).verdict;
}

TEST(Planted, OnlyAConfidenceLimitDecidesABound) {
  const auto with_bound = [](double bound) {
    return Measurement{.runs = 9, .regret = 5, .low = 4, .high = 6, .bound = bound, .trivial = 10};
  };
  EXPECT_EQ(verdict_on(with_bound(3)), Verdict::contradicted);
  EXPECT_EQ(verdict_on(with_bound(3), 1e-5), Verdict::undecided);
  EXPECT_EQ(verdict_on(with_bound(4.5)), Verdict::vacuous);
  EXPECT_EQ(verdict_on(with_bound(7)), Verdict::survived);
  EXPECT_EQ(verdict_on(with_bound(11)), Verdict::vacuous);
}

}  // namespace
