// Bounds declared as a user would, some of them planted false.
#include <gmock/gmock.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <lemmacheck/bound.hpp>
#include <lemmacheck/bound/adversary.hpp>
#include <lemmacheck/bound/regret.hpp>
#include <lemmacheck/certify/detail/ruling.hpp>
#include <lemmacheck/certify/weigh_evidence.hpp>

#include "exact_values.hpp"

namespace lemmacheck {
namespace {

/// Plays either of two arms with probability 1/2, so that its regret is half the gap between them.
template <Scalar T>
struct Coin {
  using Number = T;
  Index outcomes() const { return 2; }
  T probability(Index) const { return ratio<T>(1, 2); }
  Index sample(double draw) const { return draw < 0.5 ? 0 : 1; }
  T loss(Index arm, LossRow<T> z) const { return z[arm]; }
  void update(Index, LossRow<T>) {}
  T best_fixed_loss(LossRow<T> z) const { return min(z[0], z[1]); }
};

Algorithm coin() {
  return {.name = "coin", .learner = []<class T>(const Game<T>&) { return Coin<T>(); }};
}

Generic<signature::Formula> percent_of_horizon(int percent) {
  return [=]<class T>(const Game<T>& game) { return ratio<T>(percent * game.n(), 100); };
}

const auto unit_losses = [](const auto&, auto& require) { require.losses_within(0, 1); };

}  // namespace
}  // namespace lemmacheck

BOUND("tight", .algorithm = coin(), .hypotheses = unit_losses, .formula = percent_of_horizon(50),
      .families = box_families(0, 1), .sizes = {{100, 2, When::always, 200}});
FOUND("tight", "gaps", 50, 2, 0, 1, 0);

FALSE_BOUND("too-low", .algorithm = coin(), .hypotheses = unit_losses,
            .formula = percent_of_horizon(40), .families = box_families(0, 1),
            .sizes = {{100, 2, When::always, 400}});

namespace lemmacheck {
namespace {

using Outcome = Adversary::Outcome;
using Finding = detail::Finding::Kind;

Finding finding_on(const Bound& bound) { return detail::weigh(gather_evidence(bound, {})).kind; }

Losses<double> rows(Index n, double first, double second) {
  return phased_losses<double>({{n, Matrix<double>{{first, second}}}});
}

TEST(Evidence, TellsTrueFalseAndVacuousBoundsApart) {
  Bound bound = *find_bound("tight");
  EXPECT_EQ(finding_on(bound), Finding::supported);
  EXPECT_EQ(finding_on(*find_bound("too-low")), Finding::contradicted);
  bound.formula = percent_of_horizon(100);
  EXPECT_EQ(finding_on(bound), Finding::vacuous);
}

TEST(Evidence, RefutesOnAComputedGameAsTheAdversaryDoes) {
  Bound bound = *find_bound("too-low");
  bound.sizes = {{6, 2}};
  const auto verdict_of = [](const Bound& checked) {
    const Claim claim = to_claim(checked);
    detail::Dossier dossier(claim);
    dossier.add_measurements(claim.measure({}));
    return detail::rule(dossier).verdict();
  };
  EXPECT_EQ(verdict_of(bound), Verdict::refuted);
  EXPECT_EQ(replay_adversaries(bound).at(0).outcome, Outcome::refutes);
  bound.formula = percent_of_horizon(50);
  EXPECT_EQ(verdict_of(bound), Verdict::survived);
  EXPECT_EQ(replay_adversaries(bound).at(0).outcome, Outcome::within_bound);
}

TEST(Evidence, ReplaysStoredInstances) {
  const Evidence evidence = gather_evidence(*find_bound("tight"), {});
  EXPECT_EQ(evidence.measurements.back().instance, "gaps (searched)");
  EXPECT_NEAR(evidence.measurements.back().regret, 25, 1);
  EXPECT_NEAR(tightness(*evidence.worst), 1, 0.03);
}

TEST(Evidence, RefusesAStoredInstanceWhoseFamilyHasChanged) {
  Bound bound = *find_bound("tight");
  std::ranges::find(bound.families, "gaps", &Family::name)->make = bound.families.front().make;
  EXPECT_REFUSED(gather_evidence(bound, {}), "has 3 knobs, and its family 'gaps' reads 0");
}

TEST(Evidence, IgnoresAViolationThatMissesAHypothesisByARounding) {
  Bound bound = *find_bound("too-low");
  bound.families = box_families(0, 1 + Real::parse("1e-30"));
  EXPECT_NE(finding_on(bound), Finding::contradicted);
}

TEST(Declaration, NamesWhatIsMissingOrWrong) {
  Bound bound = *find_bound("tight");
  bound.algorithm.holds = Holds::along_every_path;
  EXPECT_REFUSED(gather_evidence(bound, {}), "coin is random");
  bound.sizes.clear();
  EXPECT_REFUSED(to_claim(bound), "needs .sizes");
  bound.formula = {};
  EXPECT_REFUSED(to_claim(bound), "needs .formula");
}

TEST(Adversary, ContradictsALongGameAndRefutesAShortOne) {
  const auto found = search_adversaries(*find_bound("too-low"), {.tries = 200, .runs = 400});
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].outcome, Outcome::contradicts);
  EXPECT_EQ(found[1].outcome, Outcome::refutes);
  EXPECT_TRUE(found[1].certified);
}

TEST(Adversary, GainsNothingFromSelection) {
  // The bound is attained, so the luckiest try exceeds it every time, and a fresh mean half the
  // time.
  int above = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    const Adversary found =
        search_adversaries(*find_bound("tight"),
                           {.n = 25, .family = "gaps", .seed = seed, .tries = 120, .runs = 32})[0];
    EXPECT_NE(found.outcome, Outcome::contradicts);
    EXPECT_EQ(found.outcome == Outcome::unsettled, found.measurement.regret > 12.5);
    EXPECT_EQ(found.measurement.runs, 32);
    above += found.measurement.regret > 12.5;
  }
  EXPECT_THAT(above, testing::AllOf(testing::Ge(4), testing::Le(19)));
}

TEST(Adversary, DoesNotDependOnTheNumberOfThreads) {
  const tbb::global_control more_than_the_cores(tbb::global_control::max_allowed_parallelism, 5);
  const auto with_threads = [](int threads) {
    return tbb::task_arena(threads).execute([] {
      const Adversary found =
          search_adversaries(*find_bound("too-low"), {.n = 100, .tries = 60, .runs = 50})[0];
      return std::pair(found.pick.knobs, found.measurement.regret);
    });
  };
  EXPECT_EQ(with_threads(1), with_threads(3));
}

TEST(Instances, AreSavedExactly) {
  const Matrix<Real> pattern = fixtures::table(2, "1/3 0.25 -1 1e-30");
  EXPECT_EQ(to_csv({{3, pattern}}), "1/3,0.25\n-1,1e-30\n1/3,0.25\n");
}

TEST(Instances, OfLinearGamesMeetTheirSetUp) {
  for (const Family& family : linear_families()) {
    for (std::uint64_t run = 0; run < 20; ++run) {
      std::vector<double> settings(40);
      Stream{5, run}.fill(0, settings);
      Knobs knobs(settings);
      const auto [low, high] = loss_extent(family.make({6, 3}, knobs).game<Real>());
      EXPECT_TRUE(0 <= low && high <= 1) << family.name;
    }
  }
}

TEST(Regret, QuotesATrueBoundAndNeverAnErratum) {
  const Assessment<double> result =
      simulate_regret("coin", {}, rows(100, 0, 0.5), {.checkpoints = 4});
  EXPECT_EQ(result.theorem->id, "tight");
  EXPECT_EQ(result.bound, 50);
  EXPECT_EQ(result.trivial_bound, 100);
  EXPECT_NEAR(result.curve.at(1).regret, 12.5, 0.3);
  EXPECT_EQ(exact_regret("coin", {}, Losses<Real>(fixtures::table(2, "0 1/3 0 1/2"))).regret,
            Real::ratio(5, 12));
}

TEST(Regret, NamesTheFirstRowThatBreaksAHypothesis) {
  const auto result =
      simulate_regret("coin", {}, Losses<double>(2, {0, 1, 1, 0, 0, 1, 0, 1.5, -1, 0}));
  EXPECT_FALSE(result.bound);
  EXPECT_THAT(result.failure->describe(),
              testing::HasSubstr("[0, 1] fails in row 4, column 2: the loss is 1.5"));
}

TEST(Regret, RefusesWhatItCannotDo) {
  EXPECT_REFUSED(simulate_regret("die", {}, rows(1, 0, 0)), "choose from coin");
  EXPECT_REFUSED(simulate_regret("coin", {.eta = 1}, rows(1, 0, 0)), "does not take --eta");
  EXPECT_REFUSED(exact_regret("coin", {}, Losses<Real>(Matrix<Real>::Zero(60, 2))), "--runs");
}

}  // namespace
}  // namespace lemmacheck
