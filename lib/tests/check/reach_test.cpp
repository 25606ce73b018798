// How far the search reaches, and at what cost: extreme numbers, large sizes and long sequences.
#include <gmock/gmock.h>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/describe.hpp>
#include <lemmacheck/claim.hpp>
#include <lemmacheck/number/detail/reach.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace {

/// The integers from 1 to `high`, as scalars.
template <class T>
T integer_up_to(lemmacheck::Trial<T>& given, const char* name, const T& high) {
  return given(name, lemmacheck::vectors(lemmacheck::integers(T(1), high), 1))(0);
}

}  // namespace

LEMMA("endless", .title = "Fails from n = 1e435 on") {
  CLAIM(log(integer_up_to(given, "n", infinity<T>())) < 1000);
}

LEMMA("huge-end", .title = "The same, in a range with an end") {
  CLAIM(log(integer_up_to(given, "n", from_real<T>(Real::parse("1e440")))) < 1000);
}

LEMMA("open-size", .title = "True, and too costly from n = 5000 on") {
  const Index n = given("n", integers(T(1), infinity<T>()));
  if (n >= 5000) throw detail::TooCostly("too many terms");
  CLAIM(given("x", reals(0, 1)) <= n);
}

LEMMA("follow-the-leader", .title = "Its regret is linear, on losses that alternate") {
  const Index n = given("n", integers(1, 10'000));
  const Matrix<T> losses = given("losses", matrices(reals(0, 1), n, 2));
  std::array<T, 2> total{T(0), T(0)};
  T suffered(0);
  for (Index t = 0; t < n; ++t) {
    suffered += losses(t, total[1] < total[0] ? 1 : 0);
    for (const int i : {0, 1}) total.at(i) += losses(t, i);
  }
  CLAIM(suffered - min(total[0], total[1]) <= 30 * sqrt(T(n)));
}

LEMMA("adam", .title = "Its regret is linear, on gradients of period 3") {
  const Index n = given("n", integers(1, 10'000));
  const Vector<T> g = given("g", vectors(reals(-1, 3), n));
  T x(1);
  T v(0);
  T suffered(0);
  for (Index t = 0; t < n; ++t) {
    suffered += g(t) * x;
    v = (v + 9 * g(t) * g(t)) / 10;
    if (v > 0) x = max(T(-1), min(T(1), T(x - g(t) / sqrt(T(4 * (t + 1)) * v))));
  }
  CLAIM(suffered + abs(g.sum()) <= 30 * sqrt(T(n)));
}

LEMMA("chased", .title = "Fails only if nearly every sign answers an aperiodic iterate") {
  const Vector<T> y = given("y", vectors(integers(0, 1), given("n", integers(1, 400))));
  Index state = 1;
  Index mistakes = 0;
  for (Index t = 0; t < y.size(); ++t) {
    const Index bit = y(t) > 0 ? 1 : 0;
    mistakes += state / 64 % 2 != bit ? 1 : 0;
    state = (75 * state + 74 + bit) % 65'537;
  }
  CLAIM(T(mistakes) <= 40 + ratio<T>(3, 5) * T(y.size()));
}

LEMMA("widening", .title = "Each round costs its enclosure half a digit") {
  const T start = given("start", reals(1, 2));
  T x = exp(start);
  for (int t = 0; t < 2500; ++t) x = 2 * x - x;
  CLAIM(x <= 8);
}

namespace {

using testing::HasSubstr;

Claim parsed(std::string text) {
  std::ranges::replace(text, ';', '\n');
  return parse_claim(text, "t.claim");
}

/// The witness, which must replay.
std::string witness_of(const Claim& claim, std::uint64_t seed = 1) {
  const Result result = check(claim, {.seed = seed});
  if (result.verdict != Verdict::refuted) return describe(result);
  std::string text = format_inputs(result.witness->inputs);
  EXPECT_EQ(check(claim, {.at = parse_inputs(text)}).verdict, Verdict::refuted) << text;
  return text;
}

double seconds_of_work(const std::function<void()>& task) {
  const std::uint64_t start = work_done();
  task();
  return static_cast<double>(work_done() - start) / 1e9;
}

TEST(Extremes, AClaimThatFailsOnlyBeyondDoubleHasAShortWitness) {
  const std::vector<std::pair<const char*, const char*>> claims{
      {"for x in (0, inf); claim log(x) < 1000", "x=1e435"},
      {"for T in [3, inf); claim log(log(T)) <= 7", "T=1e477"},
      {"for T in [10, inf); claim T^0.51 <= sqrt(T) * log(T)^2", "T=1e633"},
      {"for δ in (0, 1); claim sqrt(2 * log(1 / δ)) <= 40", "δ=1e-348"},
      {"for p in (0, 1); claim kl([1/2, 1/2], [p, 1 - p]) <= 1000", "p=1e-870"},
      {"for p in (1/3, 1); claim log(1 / (1 - p)) <= 1000", "p=1-1e-435"},
      {"for T in [1, inf); for δ in (0, 1); claim min(log(T), -log(δ)) <= 1000",
       "T=1e435, δ=1e-435"},
      {"for x in (0, 1]^3; claim -log(max(x[1], x[3])) * x[2] <= 1000", "x=[1e-435, 1, 1e-435]"}};
  for (const auto& [text, witness] : claims) EXPECT_EQ(witness_of(parsed(text)), witness);
  EXPECT_EQ(witness_of(*find_claim("endless")), "n=[1e435]");
  EXPECT_EQ(witness_of(*find_claim("huge-end")), "n=[1e435]");
}

TEST(Extremes, AnIrrationalPoleIsNoted) {
  const auto notes_on = [](const char* text) {
    return describe(check(parsed(text), {.cases = 300, .prove = false}));
  };
  EXPECT_THAT(notes_on("for x in [0, 1]; claim 1 / (exp(x) - 2)^2 >= 0"),
              HasSubstr("vanish near x = 0.693147"));
  EXPECT_THAT(notes_on("for x in (0, 1]; claim 1 / x + 1 / ((exp(x) - 2)^2 + 1e-4) >= 0"),
              testing::Not(HasSubstr("vanish")));
}

TEST(Sizes, AnOpenEndIsSearchedAsFarAsItCanBe) {
  const Result result = check(*find_claim("open-size"));
  EXPECT_EQ(result.verdict, Verdict::survived);
  EXPECT_GE(result.certified, 200);
  EXPECT_THAT(describe(result),
              testing::ContainsRegex("n has no upper end.* searched up to [1-4][0-9]{3},"));
}

TEST(Sizes, APastLimitIsRefusedAtOnce) {
  for (const char* text :
       {"for x in [0, 1]; claim det(eye(101)) >= x",
        "for n in 1..2000001; for x in [0, 1]; claim sum(x for t in 1..n) >= 0"}) {
    EXPECT_LT(seconds_of_work([&] { EXPECT_THROW(check(parsed(text)), InputError); }), 1) << text;
  }
}

TEST(Sizes, NoLinkOfALongChainIsHidden) {
  std::string chain = "for x in [0, 1]^2; claim 0";
  for (int link = 1; link <= 3000; ++link)
    chain += fmt::format(" <= {}",
                         link == 2345 ? "2344 + abs(x[1] - 0.37) - 1e-6" : std::to_string(link));
  EXPECT_THAT(witness_of(parsed(chain)), testing::StartsWith("x=[37/100, "));
}

TEST(Speed, AnEasyLineTakesLittleWork) {
  for (const char* text :
       {"for x in [0, 1]; claim x <= x + 1", "for x in [-9, 9]; claim exp(x) >= 1 + x",
        "for x in [-1, 1]; claim exp(-x) <= 1 - x + x^2 / 2",
        "for T in 1..10000; for g in [0, 1]^T; claim sum(g) <= sqrt(T)"}) {
    EXPECT_LT(seconds_of_work([&] { EXPECT_NE(check(parsed(text)).verdict, Verdict::survived); }),
              0.1)
        << text;
  }
}

TEST(Sequences, LinearRegretIsFound) {
  for (const char* id : {"follow-the-leader", "adam", "chased"})
    EXPECT_EQ(check(*find_claim(id)).verdict, Verdict::refuted) << id;
}

TEST(Sequences, GradientDescentIsCertifiedFarAndSearchedFarther) {
  const auto descent = [](std::string_view horizons, std::string_view bound) {
    return parsed(
        fmt::format("for T in {};for g in ball(2)^T;for u in ball(2);let x[1] = zeros(2);"
                    "let x[t + 1] = project(x[t] - 2 / sqrt(t) * g[t], ball(2)) for t in 1..T;"
                    "claim sum(dot(g[t], x[t] - u) for t in 1..T) <= {}",
                    horizons, bound));
  };
  const Result far = check(descent("200..200", "3 * sqrt(T)"), {.cases = 300});
  EXPECT_EQ(far.verdict, Verdict::survived) << describe(far);
  EXPECT_EQ(check(descent("1..10000", "70")).verdict, Verdict::refuted);
}

TEST(Sequences, WideningCallsForMoreDigits) {
  const Result result = check(*find_claim("widening"), {.at = parse_inputs("start=2")});
  EXPECT_EQ(result.verdict, Verdict::survived);
  EXPECT_GT(result.digits, 1000);
}

}  // namespace
