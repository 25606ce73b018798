// Cases a second of a claim file, against the same claim in C++. Both are fed the same prepared
// numbers, so the search's own cost does not dilute the ratio.
#include <benchmark/benchmark.h>

#include <random>

#include <lemmacheck/check/store.hpp>
#include <lemmacheck/claim.hpp>
#include <lemmacheck/number/elimination.hpp>
#include <lemmacheck/text/claim_file.hpp>

LEMMA("exp_quadratic", .source = "A sample claim file") {
  const T x = given("x", reals(T(-infinity<T>()), ratio<T>(179, 100)));
  CLAIM(exp(x) <= 1 + x + x * x);
}

LEMMA("hoeffding_lemma", .source = "A sample claim file") {
  const Index K = given("K", integers(2, 6));
  const Vector<T> p = given("p", simplex(K));
  const Vector<T> x = given("x", vectors(reals(0, 1), K));
  const T lam = given("lam", reals(-20, 20));
  const T m = p.dot(x);
  T mgf(0);
  for (Index i = 0; i < K; ++i) mgf += p(i) * exp(lam * (x(i) - m));
  CLAIM(log(mgf) <= lam * lam / 8);
}

LEMMA("sherman_morrison", .source = "A sample claim file") {
  const Index d = given("d", integers(1, 5));
  const Matrix<T> A = Matrix<T>::Identity(d, d) + given("S", psd(d));
  const Vector<T> x = given("x", vectors(reals(-1, 1), d));
  const T w = x.dot(inverse(A).lazyProduct(x));
  CLAIM(x.dot(inverse<T>(A + x.lazyProduct(x.transpose())).lazyProduct(x)) == w / (1 + w));
}

LEMMA("hedge_regret", .source = "A sample claim file") {
  const Index K = given("K", integers(2, 4));
  const Index n = given("T", integers(1, 8));
  const T eta = given("eta", reals(ratio<T>(1, 100), 5));
  const Matrix<T> L = given("L", matrices(reals(0, 1), n, K));
  // As in the file, each round adds up the earlier losses anew.
  const auto weights = [&](Index t) -> Vector<T> {
    const Vector<T> before = (L.topRows(t + 1).colwise().sum() - L.row(t)).transpose();
    return before.unaryExpr([&](const T& l) -> T { return exp(-eta * l); });
  };
  T loss(0);
  for (Index t = 0; t < n; ++t) loss += weights(t).dot(L.row(t).transpose()) / weights(t).sum();
  CLAIM(loss - L.colwise().sum().minCoeff() <= log(T(K)) / eta + eta * T(n) / 8);
}

namespace {

/// The largest sizes, and otherwise numbers from (0, 1).
class PreparedChoices : public Choices<double> {
 public:
  PreparedChoices() {
    std::mt19937 random(1);
    for (double& x : numbers_) x = std::uniform_real_distribution(0.01, 1.0)(random);
  }

  std::span<const double> draw(const Block<double>& block) override {
    if (block.kind == Block<double>::Kind::integers) return {&(size_ = block.high), 1};
    start_ = (start_ + 1) % (numbers_.size() / 2);
    return std::span(numbers_).subspan(start_, block.rows * block.columns);
  }

 private:
  std::array<double, 1024> numbers_{};
  std::size_t start_ = 0;
  double size_ = 0;
};

void run_cases(benchmark::State& state, const Claim& claim) {
  PreparedChoices choices;
  detail::Transcript<double> transcript;
  for ([[maybe_unused]] auto round : state) {
    transcript.claims.clear();
    Trial<double> trial(transcript, choices);
    claim.in_double(trial);
    benchmark::DoNotOptimize(transcript.claims.data());
  }
  state.SetItemsProcessed(state.iterations());
}

void in_cpp(benchmark::State& state, const std::string& id) { run_cases(state, *find_claim(id)); }

void in_file(benchmark::State& state, const std::string& id) {
  run_cases(state, parse_claim(read_file(TEST_DATA "/claims/true/" + id + ".claim"), id));
}

BENCHMARK_CAPTURE(in_cpp, exp_quadratic, "exp_quadratic");
BENCHMARK_CAPTURE(in_file, exp_quadratic, "exp_quadratic");
BENCHMARK_CAPTURE(in_cpp, hoeffding_lemma, "hoeffding_lemma");
BENCHMARK_CAPTURE(in_file, hoeffding_lemma, "hoeffding_lemma");
BENCHMARK_CAPTURE(in_cpp, sherman_morrison, "sherman_morrison");
BENCHMARK_CAPTURE(in_file, sherman_morrison, "sherman_morrison");
BENCHMARK_CAPTURE(in_cpp, hedge_regret, "hedge_regret");
BENCHMARK_CAPTURE(in_file, hedge_regret, "hedge_regret");

}  // namespace
