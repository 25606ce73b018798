#include "summary.hpp"

#include <fmt/format.h>

#include <map>

#include <lemmacheck/check/describe.hpp>

#include "step_table.hpp"

namespace lemmacheck::app {
namespace {

constexpr std::size_t most_shown_in_full = 3;

std::string totals(const std::vector<Result>& results) {
  std::vector<std::string> attention;
  std::map<Verdict, int> expected;
  for (const Result& result : results) {
    if (exit_status(result) == 0) {
      ++expected[result.verdict];
    } else {
      attention.push_back(fmt::format("{} ({})", result.id, name_of(result.verdict)));
    }
  }
  std::vector<std::string> counts;
  for (const auto& [verdict, count] : expected) {
    counts.push_back(fmt::format("{} {}{}", count, name_of(verdict),
                                 verdict > Verdict::survived ? " (errata)" : ""));
  }
  std::string text =
      attention.empty()
          ? fmt::format("All {} claims got the verdict they should.\n", results.size())
          : fmt::format("Needing attention, {} of {} claims: {}.\n", attention.size(),
                        results.size(), fmt::join(attention, ", "));
  return counts.empty() ? text : text + fmt::format("As expected: {}.\n", fmt::join(counts, ", "));
}

std::string loose_results(std::vector<Result> results, bool colour) {
  std::ranges::stable_sort(
      results, {}, [](const Result& r) { return exit_status(r) == 0 ? 4 : exit_status(r); });
  std::string text;
  bool spaced = false;
  for (const Result& result : results) {
    const bool in_full = exit_status(result) != 0 || results.size() <= most_shown_in_full;
    text += spaced ? "\n" : "";
    text += in_full ? describe(result, colour) : headline(result, colour);
    spaced = in_full;
  }
  return text;
}

}  // namespace

std::string summary(const std::vector<Task>& tasks, bool colour) {
  std::vector<Result> all;
  std::vector<Result> loose;
  for (const Task& task : tasks) {
    if (task.result) all.push_back(*task.result);
    if (task.result && task.table.empty()) loose.push_back(*task.result);
  }
  std::string text = loose_results(loose, colour);
  std::size_t sections = loose.size();
  for (auto first = tasks.begin(), last = first; first != tasks.end(); first = last) {
    last = std::find_if(first, tasks.end(), [&](const Task& t) { return t.table != first->table; });
    if (first->table.empty()) continue;
    text += (sections++ > 0 ? "\n" : "") + step_table({first, last}, colour);
  }
  return sections > 1 ? text + "\n" + totals(all) : text;
}

}  // namespace lemmacheck::app
