// Reading a table of 20 columns, against splitting it with getline and converting with strtod.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <random>

#include <lemmacheck/table/table.hpp>

namespace lemmacheck {
namespace {

std::string random_table(Index rows) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> loss;
  std::string text;
  for (Index i = 1; i <= 20 * rows; ++i)
    text += fmt::format("{:.6f}{}", loss(random), i % 20 == 0 ? '\n' : ',');
  return text;
}

std::vector<double> baseline(std::istream& in) {
  std::vector<double> entries;
  for (std::string line, cell; std::getline(in, line);) {
    for (std::istringstream cells(line); std::getline(cells, cell, ',');)
      entries.push_back(std::stod(cell));
  }
  return entries;
}

std::vector<double> library(std::istream& in) { return read_table<double>(in, "table").entries; }

void read(benchmark::State& state, std::vector<double> (*reader)(std::istream&)) {
  const std::string text = random_table(state.range(0));
  for ([[maybe_unused]] auto _ : state) {
    std::istringstream in(text);
    benchmark::DoNotOptimize(reader(in));
  }
}

BENCHMARK_CAPTURE(read, library, library)
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read, baseline, baseline)->Arg(100'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmacheck
