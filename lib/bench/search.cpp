// How often and how fast the default budget reaches the right verdict on claims with known answers.
#include <benchmark/benchmark.h>

#include <ctime>

#include <lemmacheck/check/check.hpp>

#include "../tests/sample_claims.hpp"

namespace lemmacheck::test {
namespace {

/// Each iteration is one seed on every claim.
void verdicts(benchmark::State& state, std::vector<Claim> (*source)(bool), bool truth) {
  const std::vector<Claim> claims = source(truth);
  std::vector<double> seconds;
  std::string missed;
  std::uint64_t seed = 0;
  for ([[maybe_unused]] auto iteration : state) {
    ++seed;
    for (const Claim& claim : claims) {
      const std::clock_t start = std::clock();
      const Verdict verdict = check(claim, {.seed = seed}).verdict;
      seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
      if (truth ? verdict <= Verdict::survived : verdict == Verdict::refuted) {
        state.counters["right"] += 1;
      } else {
        missed += fmt::format(" {} ({}, seed {})", claim.id, name_of(verdict), seed);
      }
    }
  }
  std::ranges::sort(seconds);
  state.counters["runs"] = static_cast<double>(seconds.size());
  state.counters["median_s"] = seconds[seconds.size() / 2];
  state.counters["slowest_s"] = seconds.back();
  state.SetLabel(missed);
}

BENCHMARK_CAPTURE(verdicts, false_samples, sample_claims, false)
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(verdicts, false_twins, twin_claims, false)
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(verdicts, true_samples, sample_claims, true)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(verdicts, true_twins, twin_claims, true)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace lemmacheck::test
