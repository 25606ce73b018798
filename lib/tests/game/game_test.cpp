#include <gmock/gmock.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <set>

#include <lemmacheck/game/confidence.hpp>
#include <lemmacheck/game/phases.hpp>
#include <lemmacheck/game/simulate.hpp>
#include <lemmacheck/game/tree.hpp>

namespace lemmacheck {
namespace {

/// Starts on arm 0, moves to arm 1 with probability `chance` a round, and stays there.
template <Scalar T>
struct Defector {
  using Number = T;
  T chance;
  bool moved = false;

  Index outcomes() const { return 2; }
  T probability(Index arm) const {
    const T second = moved ? T(1) : chance;
    return arm == 1 ? second : T(1 - second);
  }
  Index sample(double draw) const { return draw < to_double(probability(1)) ? 1 : 0; }
  T loss(Index arm, LossRow<T> z) const { return z[arm]; }
  void update(Index arm, LossRow<T>) { moved = arm == 1; }
  T best_fixed_loss(LossRow<T> z) const { return min(z[0], z[1]); }
};

template <Scalar T>
Losses<T> second_arm_loses(Index rounds) {
  return phased_losses<T>({{rounds, Matrix<T>{{T(0), T(1)}}}});
}

TEST(Stream, GivesTheSameDrawsHoweverTheyAreRead) {
  const Stream stream{7, 3};
  std::vector<double> draws(23);
  stream.fill(5, draws);
  for (std::size_t i = 0; i < draws.size(); ++i) EXPECT_EQ(draws[i], stream.at(5 + i));
}

TEST(Stream, DiffersBetweenSeedsRunsAndPurposes) {
  const std::set firsts{Stream{1, 0}.at(0), Stream{1, 1}.at(0), Stream{2, 0}.at(0),
                        Stream{derive_seed(1, "ab")}.at(0), Stream{derive_seed(1, "ba")}.at(0)};
  EXPECT_EQ(firsts.size(), 5);
}

TEST(Losses, PhasesFollowEachOther) {
  const Matrix<double> swap{{1, 0}, {0, 1}};
  const Losses<double> losses = phased_losses<double>(
      {{3, swap}, {0, swap}, {2, Matrix<double>{{5, 6}}}, {4000, swap, Order::random_entries}});
  std::vector<double> buffer;
  EXPECT_THAT(losses.rows(0, 5, buffer), testing::ElementsAre(1, 0, 0, 1, 1, 0, 5, 6, 5, 6));
  EXPECT_NEAR(losses.total()[0], 2012, 150);
  EXPECT_EQ(losses.total(), losses.total());
  EXPECT_THROW(losses.rows(4005, 1, buffer), InputError);
}

TEST(Losses, ATableNamesItsBadEntry) {
  EXPECT_THAT([] { Losses<double>(2, {0, 1, std::nan(""), 0}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("row 2, column 1")));
  EXPECT_THROW(Losses<double>(2, {0, 1, 0}), InputError);
}

TEST(Tree, IsExactOnRationals) {
  const Defector<Real> learner{ratio<Real>(1, 3)};
  const Real regret = Real::parse("1/3") + Real::parse("5/9") + Real::parse("19/27");
  EXPECT_EQ(expected_regret(learner, second_arm_loses<Real>(3)), regret);
  const auto moves = [](const auto& branch) {
    return Real(branch.after.moved - branch.before.moved);
  };
  EXPECT_EQ(expectation(learner, second_arm_loses<Real>(3), moves), Real::parse("19/27"));
  EXPECT_EQ(tree_size(learner, second_arm_loses<Real>(10)), 1023);
  EXPECT_EQ(tree_size(learner, second_arm_loses<Real>(1'000'000'000)), 1e18);
}

TEST(Tree, AccountsForThePathsItDrops) {
  const Real chance = Real::parse("1e-70");
  const Real truth = 2 - (1 - chance) - square(1 - chance);
  const auto loss = [](const auto& branch) { return branch.z[branch.outcome]; };
  const Defector<Real> learner{chance};
  for (const Real& regret : {expected_regret(learner, second_arm_loses<Real>(2)),
                             expectation(learner, second_arm_loses<Real>(2), loss, {0, 1})}) {
    EXPECT_FALSE(regret.is_exact());
    EXPECT_TRUE(regret.lower() <= truth && truth <= regret.upper());
    EXPECT_LT(regret.width(), 4 * chance);
  }
  EXPECT_TRUE(expectation(learner, second_arm_loses<Real>(2), loss).upper().is_infinite());
}

TEST(Confidence, CoversSkewedDistributions) {
  for (const double mean : {0.002, 0.05, 0.5, 0.97}) {
    int above = 0;
    int below = 0;
    for (std::uint64_t trial = 0; trial < 400; ++trial) {
      std::vector<double> samples(40);
      Stream{11, trial}.fill(0, samples);
      for (double& x : samples) x = x < mean ? 1 : 0;
      const auto [low, high] = confidence_limits(samples, {0, 1}, 0.1);
      above += low > mean;
      below += high < mean;
    }
    EXPECT_LE(max(above, below), 20) << mean;
  }
}

TEST(Confidence, IsNearTheBestPossibleWithoutVariance) {
  // With probability 1/2000, a hundred draws of 1/2 hide a mass of `hidden` at either end.
  const double hidden = 1 - pow(0.0005, 0.01);
  const auto [low, high] = confidence_limits(std::vector(100, 0.5), {0, 1}, 0.001);
  EXPECT_THAT((0.5 - low) / (hidden / 2), testing::AllOf(testing::Ge(1), testing::Le(1.2)));
  EXPECT_NEAR(high, 1 - low, 1e-8);
  EXPECT_THROW(confidence_limits(std::vector{1.5}, {0, 1}, 0.1), InputError);
}

TEST(Simulation, DoesNotDependOnTheNumberOfThreads) {
  const tbb::global_control more_than_the_cores(tbb::global_control::max_allowed_parallelism, 5);
  const auto with_threads = [](int threads) {
    std::vector<double> numbers;
    tbb::task_arena(threads).execute([&] {
      const Sampling sampling{.runs = 333, .checkpoints = 7};
      for (const Checkpoint& c : simulate(Defector{0.01}, second_arm_loses<double>(500), sampling))
        numbers.insert(numbers.end(), {c.regret, c.low, c.high});
    });
    return numbers;
  };
  EXPECT_EQ(with_threads(1), with_threads(2));
  EXPECT_EQ(with_threads(1), with_threads(5));
}

TEST(Simulation, CoversTheExactRegretAtEveryCheckpoint) {
  const Sampling sampling{.runs = 5000, .error_probability = 1e-6, .checkpoints = 3};
  for (const Checkpoint& c : simulate(Defector{0.01}, second_arm_loses<double>(300), sampling)) {
    const double exact = expected_regret(Defector{0.01}, second_arm_loses<double>(c.rounds));
    EXPECT_TRUE(c.low < exact && exact < c.high) << c.rounds;
    EXPECT_LT(c.high - c.low, 0.08 * c.rounds);
  }
}

TEST(Simulation, RefusesALearnerThatLeavesItsRange) {
  struct Stray : Defector<double> {
    double loss(Index, LossRow<double>) const { return 2; }
  };
  EXPECT_THROW(simulate(Stray{{0.5}}, second_arm_loses<double>(5)), Undefined);
  EXPECT_THROW(simulate(Defector{0.5}, second_arm_loses<double>(5), {.runs = 0}), InputError);
}

}  // namespace
}  // namespace lemmacheck
