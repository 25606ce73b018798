// A printed witness is exactly the case that was judged, in every domain.
#include <gtest/gtest.h>

#include <lemmacheck/check/check.hpp>
#include <lemmacheck/claim/set_domains.hpp>
#include <lemmacheck/search/detail/player.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace lemmacheck::detail {
namespace {

using Body = std::function<void(Trial<Real>&, Index, Index)>;

#define POINT_OF(...)                                                                            \
  std::pair<const char*, Body>(                                                                  \
      #__VA_ARGS__, [](Trial<Real>& given, [[maybe_unused]] Index m, [[maybe_unused]] Index n) { \
        given("x", __VA_ARGS__);                                                                 \
      })

std::vector<std::pair<const char*, Body>> all_domains() {
  static const Real inf = Real::infinity();
  static const Real tiny = Real::parse("1e-5000");
  return {POINT_OF(integers(-m, 1'000'000 * n)),
          POINT_OF(reals(-inf, inf)),
          POINT_OF(reals(Real(0), tiny).open()),
          POINT_OF(reals(Real::parse("0." + std::string(900, '9')), Real(1))),
          POINT_OF(reals(Real::ratio(-1, 3), Real::ratio(-1, 3) + Real::parse("1e-700"))),
          POINT_OF(vectors(reals(-1, 1), n)),
          POINT_OF(vectors(integers(Real(1), Real::parse("1e400")), n)),
          POINT_OF(matrices(reals(Real(0), inf), m, n)),
          POINT_OF(matrices(integers(0, 1), m, n)),
          POINT_OF(simplex(n + 1)),
          POINT_OF(interior(simplex(n + 1))),
          POINT_OF(rows_from(simplex(n + 1), m)),
          POINT_OF(psd(n)),
          POINT_OF(subpermutation_mixtures(m + 1, m + n + 1)),
          POINT_OF(points_of(Simplex<Real>(n + 1))),
          POINT_OF(points_of(CappedSimplex<Real>(n + 2, Real::ratio(1, 2)))),
          POINT_OF(points_of(FlooredSimplex<Real>(n + 1, Real::ratio(1, 9)))),
          POINT_OF(points_of(Subpermutations<Real>(m + 1, m + n + 1)))};
}

Inputs through_json(const Inputs& inputs) {
  const Result saved{.id = "t", .verdict = Verdict::undecided, .witness = Case{.inputs = inputs}};
  return result_from_json(to_json(saved)).witness.value().inputs;
}

TEST(Witness, EveryPointOfEveryDomainReadsBackAsItself) {
  Dice dice{rc::Random(1)};
  for (const auto& [name, body] : all_domains()) {
    for (Index trial = 0; trial < 48; ++trial) {
      const Index m = trial % 4;
      const Index n = trial / 4 % 4;
      Tape<Real> tape;
      Player<Real> player(tape, dice, {});
      Transcript<Real> drawn;
      Trial<Real> drawing(drawn, player);
      body(drawing, m, n);
      const Matrix<Real>& point = drawn.inputs.at(0).entries;
      const std::string text = format_inputs(drawn.inputs);
      for (const Inputs& read : {parse_inputs(text), through_json(drawn.inputs)}) {
        Transcript<Real> replayed;
        Trial<Real> replaying(replayed, read);
        ASSERT_NO_THROW(body(replaying, m, n)) << name << ": " << text;
        const Matrix<Real>& again = replayed.inputs.at(0).entries;
        ASSERT_EQ(std::pair(again.rows(), again.cols()), std::pair(point.rows(), point.cols()))
            << name;
        ASSERT_TRUE(again == point) << name << ": " << text;
      }
    }
  }
}

TEST(Witness, AMatrixWithNoRowsHasItsDomainsWidth) {
  const Claim claim = parse_claim(
      "for T in 0..3\nfor G in [0, 1]^(T, 2)\nclaim sum(transpose(G) @ G + 1) >= 4", "t.claim");
  const Result result = check(claim, {.at = parse_inputs("T=0, G=[]")});
  EXPECT_EQ(result.verdict, Verdict::survived);
  EXPECT_EQ(result.tightest.value().left, "4");
  EXPECT_THROW(check(claim, {.at = parse_inputs("T=1, G=[]")}), InputError);
}

TEST(Witness, AnOffsetIsWrittenAsOne) {
  for (const char* text : {"x=1-1e-870", "x=-1/3+2.5e-500", "x=1e400+1", "x=[1-2e-500, 2e-500]"})
    EXPECT_EQ(format_inputs(parse_inputs(text)), text);
  for (const char* text : {"x=1-2", "x=1e-", "x=1-1e-100001", "x=inf-1e5-1"})
    EXPECT_THROW(parse_inputs(text), InputError) << text;
}

}  // namespace
}  // namespace lemmacheck::detail
