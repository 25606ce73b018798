#include "summary.hpp"

#include <fmt/format.h>

#include <map>

#include <lemmacheck/check/describe.hpp>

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

}  // namespace

std::string summary(std::vector<Result> results, bool colour) {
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
  return results.size() > 1 ? text + "\n" + totals(results) : text;
}

}  // namespace lemmacheck::app
