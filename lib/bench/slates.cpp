// Birkhoff's decomposition against a plain baseline, and whole runs of the slate learners.
#include <benchmark/benchmark.h>

#include <random>

#include <lemmacheck/learn/slate_learners.hpp>

namespace lemmacheck {
namespace {

/// A mixture of 4K² random permutations, so that every entry is positive.
template <Field T>
Matrix<T> dense_doubly_stochastic(Index K) {
  std::mt19937_64 random(1);
  std::vector<Index> permutation(K);
  std::iota(permutation.begin(), permutation.end(), Index{0});
  Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic> counts(K, K);
  counts.setZero();
  std::int64_t total = 0;
  for (Index k = 0; k < 4 * K * K; ++k) {
    std::ranges::shuffle(permutation, random);
    const auto weight = static_cast<std::int64_t>(random() % 1'000'000 + 1);
    for (Index i = 0; i < K; ++i) counts(i, permutation[i]) += weight;
    total += weight;
  }
  return counts.unaryExpr([total](std::int64_t count) { return ratio<T>(count, total); });
}

/// The baseline: Kuhn's augmenting paths from an empty matching, for every term. Like the
/// library, it looks for a free column before it looks deeper.
class FreshMatchings {
 public:
  explicit FreshMatchings(const Matrix<double>& A) : left_(A), K_(A.rows()) {}

  Mixture<double> decompose() {
    Mixture<double> mixture{K_, K_};
    std::vector<Index> permutation(K_);
    while (match()) {
      double weight = 1;
      for (Index j = 0; j < K_; ++j) weight = min(weight, left_(row_of_[j], j));
      for (Index j = 0; j < K_; ++j) {
        left_(row_of_[j], j) -= weight;
        permutation[row_of_[j]] = j;
      }
      mixture.weights.push_back(weight);
      mixture.actions.insert(mixture.actions.end(), permutation.begin(), permutation.end());
    }
    return mixture;
  }

 private:
  bool match() {
    row_of_.assign(K_, -1);
    for (Index i = 0; i < K_; ++i) {
      seen_.assign(K_, 0);
      if (!place(i)) return false;
    }
    return true;
  }

  bool place(Index i) {
    const auto usable = [&](Index j) { return left_(i, j) > 1e-15; };
    Index j = 0;
    while (j < K_ && !(row_of_[j] < 0 && usable(j))) ++j;
    for (Index taken = 0; j == K_ && taken < K_; ++taken) {
      if (usable(taken) && std::exchange(seen_[taken], 1) == 0 && place(row_of_[taken])) j = taken;
    }
    if (j < K_) row_of_[j] = i;
    return j < K_;
  }

  Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> left_;
  Index K_;
  std::vector<Index> row_of_;
  std::vector<char> seen_;
};

template <Field T, std::invocable<const Matrix<T>&> Decompose>
void time_decomposition(benchmark::State& state, Decompose decompose) {
  const Matrix<T> A = dense_doubly_stochastic<T>(state.range(0));
  Mixture<T> mixture;
  for ([[maybe_unused]] auto iteration : state) mixture = decompose(A);
  state.counters["terms"] = static_cast<double>(mixture.size());
  state.counters["error"] = to_double(T((mixture.matrix() - A).cwiseAbs().maxCoeff()));
}

void birkhoff_double(benchmark::State& state) {
  time_decomposition<double>(state, birkhoff<double>);
}

void birkhoff_double_baseline(benchmark::State& state) {
  time_decomposition<double>(state,
                             [](const Matrix<double>& A) { return FreshMatchings(A).decompose(); });
}

void birkhoff_rational(benchmark::State& state) { time_decomposition<Real>(state, birkhoff<Real>); }

/// Five actions are better than the rest, so that the constraints of P come to bind.
template <Learner L>
void time_run(benchmark::State& state, const L& start, const SlateSet<double>& P, Index horizon) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> uniform;
  std::vector<std::vector<double>> rows(64, std::vector<double>(P.size()));
  for (std::vector<double>& row : rows) {
    for (Index i = 0; i < P.size(); ++i) row[i] = uniform(random) - (i % P.K() < 5 ? 1 : 0);
  }
  for ([[maybe_unused]] auto iteration : state) {
    L learner = start;
    double loss = 0;
    for (Index t = 0; t < horizon; ++t) {
      const Index outcome = learner.sample(uniform(random));
      loss += learner.loss(outcome, rows[t % rows.size()]);
      learner.update(outcome, rows[t % rows.size()]);
    }
    state.counters["mean_loss"] = loss / static_cast<double>(horizon);
  }
}

void slates(benchmark::State& state, SlateKind kind) {
  const SlateSet<double> P(kind, 5, state.range(0));
  time_run(state, SlateLearner<double>(P, state.range(1)), P, state.range(1));
}

/// Ten policies, each a fixed slate.
void slates_with_policies(benchmark::State& state, SlateKind kind) {
  const SlateSet<double> P(kind, 5, state.range(0));
  Matrix<double> proposals = Matrix<double>::Zero(10, P.size());
  for (Index r = 0; r < 10; ++r) {
    for (Index i = 0; i < 5; ++i) proposals(r, P.coordinate(i, 5 * r + i)) = 0.2;
  }
  time_run(state, SlatePolicyLearner<double>({P, proposals}, state.range(1)), P, state.range(1));
}

void one_long_run(benchmark::internal::Benchmark* run) {
  run->ArgNames({"K", "T"})->Args({50, 100'000})->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK(birkhoff_double)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK(birkhoff_double_baseline)->Arg(100)->Unit(benchmark::kMillisecond);
BENCHMARK(birkhoff_rational)->Arg(50)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(slates, unordered, SlateKind::unordered)->Apply(one_long_run)->Args({500, 5000});
BENCHMARK_CAPTURE(slates, ordered, SlateKind::ordered)->Apply(one_long_run)->Args({500, 5000});
BENCHMARK_CAPTURE(slates_with_policies, unordered, SlateKind::unordered)->Apply(one_long_run);
BENCHMARK_CAPTURE(slates_with_policies, ordered, SlateKind::ordered)->Apply(one_long_run);

}  // namespace
}  // namespace lemmacheck

BENCHMARK_MAIN();
