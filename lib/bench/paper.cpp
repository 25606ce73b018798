// Scanning a paper of 100 pages, against reading its bytes line by line.
#include <benchmark/benchmark.h>

#include <fstream>

#include <lemmacheck/check/store.hpp>
#include <lemmacheck/text/paper.hpp>

namespace lemmacheck {
namespace {

/// About 400 kB, with 600 displays of up to four links, each under a dozen declarations.
std::filesystem::path long_paper() {
  const std::string sample = read_file(TEST_DATA "/papers/linear-widths.tex");
  const std::size_t first = sample.find("\\begin{proposition}");
  std::string text = sample.substr(0, first);
  for (int i = 0; i < 200; ++i)
    text += sample.substr(first, sample.find("\\end{document}") - first);
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / "lemmacheck-long-paper.tex";
  write_atomically(file, text);
  return file;
}

void read_lines(benchmark::State& state) {
  const std::filesystem::path file = long_paper();
  for (auto _ : state) {
    std::ifstream in(file);
    for (std::string line; std::getline(in, line);) benchmark::DoNotOptimize(line);
  }
  std::filesystem::remove(file);
}

void scan(benchmark::State& state) {
  const std::filesystem::path file = long_paper();
  for (auto _ : state) state.counters["displays"] = static_cast<double>(scan_paper(file).size());
  state.counters["bytes"] = static_cast<double>(std::filesystem::file_size(file));
  std::filesystem::remove(file);
}

BENCHMARK(read_lines)->Unit(benchmark::kMillisecond);
BENCHMARK(scan)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmacheck
