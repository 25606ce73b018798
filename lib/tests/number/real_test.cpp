// Real's one promise, that a result contains the true value, against Boost's own arithmetic.
#include <gtest/gtest.h>

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/gmp.hpp>
#include <random>
#include <thread>

#include <lemmacheck/number/detail/formula.hpp>
#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {
namespace {

namespace mp = boost::multiprecision;
using Rational = mp::number<mp::gmp_rational, mp::et_off>;
// It shares no code with MPFR, and has 30 digits more than the enclosures that it tests.
using Float = mp::cpp_bin_float_50;

constexpr int trials = 400;

/// An exact point, and an operand that contains it.
struct Operand {
  Rational point;
  Real real;
};

class Containment : public testing::Test {
 protected:
  Rational fraction() {
    const auto part = [&] { return Rational(random_() >> (1 + random_() % 63)); };
    const Rational size = part() / (1 + part());
    return random_() % 2 == 0 ? size : -size;
  }

  /// Exact, a wide enclosure, or one that ends at the point.
  Operand around(const Rational& x) {
    const auto reach = [&] { return random_() % 3 == 0 ? Rational(0) : abs(fraction()); };
    return {x, Real::hull(exact(x - reach()), exact(x + reach()))};
  }

  static Real exact(const Rational& x) { return Real::parse(x.str()); }

  static void expect_within(const Real& result, const Real& value) {
    EXPECT_TRUE(result.lower() <= value && value <= result.upper()) << value << " in " << result;
  }

  void test_exactly(const std::function<Real(Real, Real)>& operation,
                    const std::function<Rational(Rational, Rational)>& reference) {
    int decided = 0;
    for (int i = 0; i < trials; ++i) {
      const Operand a = around(fraction());
      const Operand b = around(fraction());
      if (b.point == 0) continue;
      const Real value = exact(reference(a.point, b.point));
      EXPECT_TRUE(certainly_equal(operation(exact(a.point), exact(b.point)), value)) << value;
      try {
        expect_within(operation(a.real, b.real), value);
        ++decided;
      } catch (const Undecided&) {  // Always allowed, but counted.
      }
    }
    EXPECT_GT(decided, trials / 3);
  }

  void test_closely(const std::function<Real(Real)>& function,
                    const std::function<Float(Float)>& reference, int low, int high) {
    for (int i = 0; i < trials; ++i) {
      const Rational share(1 + random_() % 999'999, 1'000'003);
      const Rational x = low + (high - low) * share;
      const Float value = reference(Float(numerator(x).str()) / Float(denominator(x).str()));
      const Real expected = Real::parse(value.str(45, std::ios::scientific));
      const Real result = function(exact(x));
      expect_within(result, expected);
      EXPECT_LT(result.width(), (1 + abs(expected)) / 1'000'000'000'000'000);
      expect_within(function(Real::hull(exact(x), exact((x + high) / 2))), expected);
      expect_within(function(Real::hull(exact((x + low) / 2), exact(x))), expected);
    }
  }

  const Precision precision_{20};
  std::mt19937_64 random_{1};
};

#define TEST_EXACTLY(name, real, rational)                                               \
  TEST_F(Containment, name) {                                                            \
    test_exactly([](const Real& a, [[maybe_unused]] const Real& b) { return real; },     \
                 [](const Rational& a, [[maybe_unused]] const Rational& b) -> Rational { \
                   return rational;                                                      \
                 });                                                                     \
  }

Rational floor_of(const Rational& x) {
  const Rational truncated(mp::mpz_int(numerator(x) / denominator(x)));
  return truncated > x ? truncated - 1 : truncated;
}

TEST_EXACTLY(Sum, a + b, a + b)
TEST_EXACTLY(Difference, a - b, a - b)
TEST_EXACTLY(Product, (a * b), (a * b))
TEST_EXACTLY(Quotient, a / b, a / b)
TEST_EXACTLY(Negation, -a, -a)
TEST_EXACTLY(Abs, abs(a), abs(a))
TEST_EXACTLY(Min, min(a, b), std::min(a, b))
TEST_EXACTLY(Max, max(a, b), std::max(a, b))
TEST_EXACTLY(Floor, floor(a), floor_of(a))
TEST_EXACTLY(Ceil, ceil(a), -floor_of(-a))
TEST_EXACTLY(Square, square(a), (a * a))
TEST_EXACTLY(EvenPower, pow(a, 4), (a * a * a * a))
TEST_EXACTLY(OddPower, pow(a, 3), (a * a * a))
TEST_EXACTLY(NegativePower, a* pow(b, -2), a / (b * b))

#define TEST_CLOSELY(name, real, reference, low, high)                          \
  TEST_F(Containment, name) {                                                   \
    test_closely([](const Real& x) { return real; },                            \
                 [](const Float& x) -> Float { return reference; }, low, high); \
  }

TEST_CLOSELY(Sqrt, sqrt(x), sqrt(x), 0, 50)
TEST_CLOSELY(Exp, exp(x), exp(x), -50, 50)
TEST_CLOSELY(Expm1, expm1(x), exp(x) - 1, -2, 2)
TEST_CLOSELY(Log, log(x), log(x), 0, 50)
TEST_CLOSELY(Log1p, log1p(x), log(1 + x), -1, 2)
TEST_CLOSELY(FractionalPower, pow(x, Real::ratio(-2, 3)), exp(-2 * log(x) / 3), 0, 9)
TEST_CLOSELY(HalfPower, pow(x, Real::ratio(3, 2)), (x * sqrt(x)), 0, 9)
TEST_CLOSELY(Exponential, pow(Real(3), x), exp(x* log(Float(3))), -9, 9)
TEST_CLOSELY(Pi, Real::pi() * x, 4 * atan(Float(1)) * x, 1, 2)

TEST_F(Containment, ComparisonsNeverGuess) {
  for (int i = 0; i < 5 * trials; ++i) {
    const Operand a = around(fraction());
    const Operand b = around(i % 4 == 0 ? a.point : fraction());
    EXPECT_TRUE(!certainly_less(a.real, b.real) || a.point < b.point);
    EXPECT_TRUE(!certainly_less_equal(a.real, b.real) || a.point <= b.point);
    EXPECT_TRUE(!certainly_equal(a.real, b.real) || a.point == b.point);
    EXPECT_EQ(exact(a.point) < exact(b.point), a.point < b.point);
  }
}

TEST(Real, OverlappingEnclosuresAreUndecided) {
  const Real e = exp(Real(1));
  EXPECT_THROW(static_cast<void>(e == exp(Real(1))), Undecided);
  EXPECT_THROW(static_cast<void>(log(e) <= 1), Undecided);
  EXPECT_THROW(1 / (e - exp(Real(1))), Undecided);
  EXPECT_THROW(sqrt(Real::hull(-1, 2)), Undecided);
  EXPECT_THROW(log(Real::hull(0, 1)), Undecided);
}

TEST(Real, MoreDigitsDecideMore) {
  const auto apart = [] { return certainly_less(exp(Real(1)), exp(1 + Real::parse("1e-900"))); };
  EXPECT_FALSE(apart());
  const Precision precision(1000);
  EXPECT_TRUE(apart());
  std::thread([] { EXPECT_EQ(Precision::digits(), Precision::default_digits); }).join();
}

TEST(Real, ExactCasesStayExact) {
  EXPECT_EQ((0 * exp(Real(1))).str(), "0");
  EXPECT_EQ(exp(Real(0)).str(), "1");
  EXPECT_EQ(log(Real(1)).str(), "0");
  EXPECT_EQ(sqrt(Real::ratio(9, 4)).str(), "3/2");
  EXPECT_EQ(pow(Real::ratio(8, 27), Real::ratio(-2, 3)).str(), "9/4");
  EXPECT_EQ((Real(std::numeric_limits<std::int64_t>::min()) / -1).str(), "9223372036854775808");
}

TEST(Real, HugeRationalsBecomeEnclosures) {
  Real x = Real::ratio(1'000'000'001, 1'000'000'000);
  for (int i = 0; i < 30; ++i) x *= x;
  EXPECT_FALSE(x.is_exact());
  EXPECT_NEAR(x.to_double(), std::exp(std::ldexp(std::log1p(1e-9), 30)), 1e-12);
}

TEST(Real, InfinitiesFollowTheExtendedReals) {
  const Real inf = Real::infinity();
  EXPECT_EQ(exp(-inf), 0);
  EXPECT_EQ(log(Real(0)), -inf);
  EXPECT_EQ(0 * log(Real(0)), 0);
  EXPECT_LT(exp(exp(Real(100))), inf);
  EXPECT_THROW(inf + -inf, Undefined);
  EXPECT_THROW(Real(1) / 0, Undefined);
  EXPECT_THROW(log(Real(-1)), Undefined);
  EXPECT_THROW(pow(Real(-8), Real::ratio(1, 3)), Undefined);
}

TEST(Real, AnUnderflowKeepsItsSign) {
  const Real tiny = exp(Real::parse("-1e30"));
  for (const Real& x : {tiny, tiny * tiny, tiny + tiny, tiny / 3, sqrt(tiny), pow(-tiny, 2),
                        1 / exp(Real::parse("1e30"))}) {
    EXPECT_TRUE(certainly_less(0, x) && certainly_less(-x, 0));
  }
  for (const Real& x : {tiny + -tiny, tiny * Real::hull(0, 1), Real::hull(0, tiny), floor(tiny)})
    EXPECT_FALSE(certainly_less(0, x));
  EXPECT_FALSE(certainly_less(tiny, tiny));
}

TEST(Real, FormulasSettleTiesAndNothingElse) {
  const detail::RememberFormulas formulas;
  const auto log_base = [](const char* x, int base) {
    return log(Real::parse(x)) / log(Real(base));
  };
  EXPECT_EQ(log_base("8", 2).str(), "3");
  EXPECT_EQ(log_base("1e400", 10).str(), "400");
  EXPECT_EQ(log_base("1/1018081", 1009).str(), "-2");
  EXPECT_FALSE(log_base("24", 6).is_exact());
  EXPECT_EQ(pow(Real(2), log_base("3", 2)).str(), "3");
  EXPECT_EQ((pow(-sqrt(Real(2)), 3) / sqrt(Real(8))).str(), "-1");
  EXPECT_EQ(sqrt(Real(2)) * sqrt(Real(3)), sqrt(Real(6)));
  EXPECT_LT(Real::pi(), Real::pi() + Real::parse("1e-900"));
  EXPECT_FALSE(certainly_less_equal(Real::pi() + Real::parse("1e-900"), Real::pi()));
  EXPECT_FALSE(certainly_equal(Real::hull(1, 2) - Real::hull(1, 2), 0));
}

TEST(Real, TextIsShortAndSaysNoMoreThanIsKnown) {
  for (const char* text : {"1e435", "-1.5e-870", "1e100000", "1e-100000", "3/1000", "1000000"})
    EXPECT_EQ(Real::parse(text).compact(), text);
  const Real past_the_limit = Real::parse("10e100000");
  EXPECT_EQ(Real::parse(past_the_limit.compact()), past_the_limit);
  EXPECT_THROW(Real::parse("1e100001"), InputError);
  EXPECT_EQ((Real::parse("1e400") / 3).brief(3), "3.33e+399");
  EXPECT_EQ(Real::hull(2, 4).brief(), "[2, 4]");
  EXPECT_EQ(Real::pi().brief(4), "3.142");
}

TEST(Real, TextIsReadExactly) {
  EXPECT_EQ(Real::parse("0.1") * 10, 1);
  EXPECT_EQ(Real::parse("−1.5e-3").str(), "-3/2000");
  EXPECT_EQ(Real::parse("010/4").str(), "5/2");
  for (const char* text : {"", ".", "nan", "1/0", "1e", "0x10", "1,5", "--1", "1e999999999"}) {
    EXPECT_THROW(Real::parse(text), InputError) << text;
  }
}

}  // namespace
}  // namespace lemmacheck
