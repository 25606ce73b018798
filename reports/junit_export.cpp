#include <fmt/core.h>

#include <algorithm>

#include <reports/detail/escape.hpp>
#include <reports/detail/exports.hpp>
#include <reports/detail/wording.hpp>

namespace lemmacheck::reports::detail {
namespace {

struct TestCase {
  std::string suite;
  std::string name;
  std::string outcome;  ///< "failure", "error", "skipped", or empty for a pass.
  std::string message;
  std::string details{};
};

TestCase test_case(const Entry& entry) {
  const Result& result = entry.result;
  TestCase test{title_of({result.about.source.text}), result.id, "skipped",
                verdict_sentence(entry)};
  if (!entry.checked()) return test;
  const int status = exit_status(result);
  test.outcome = status == 0 ? "" : status == 1 ? "failure" : "error";
  if (!result.message.empty()) test.details = result.message + "\n";
  if (const auto& w = result.witness) {
    test.details += format_inputs(w->inputs) + "\n";
    if (!w->relation.empty()) {
      test.details += fmt::format("claimed: {} {} {}\n", w->left, w->relation, w->right);
    }
  }
  test.details += replay_command(result, false);
  return test;
}

std::string totals(const std::vector<TestCase>& tests) {
  const auto count = [&](const char* outcome) {
    return std::ranges::count(tests, outcome, &TestCase::outcome);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}")", tests.size(),
                     count("failure"), count("error"), count("skipped"));
}

std::string element(const TestCase& test) {
  const std::string message = html_text(test.message);
  const std::string inner = test.outcome.empty()
                                ? fmt::format("<system-out>{}</system-out>", message)
                                : fmt::format("<{0} message=\"{1}\">{2}</{0}>", test.outcome,
                                              message, html_text(test.details));
  return fmt::format("    <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n",
                     html_text(test.suite), html_text(test.name), inner);
}

}  // namespace

std::string junit_xml(const Outline& outline) {
  std::vector<TestCase> tests;
  for (const Gap& gap : outline.gaps()) {
    tests.push_back({"Gaps in the results", gap.subject, "error", gap.cause});
  }
  for (const Entry* entry : outline.entries()) {
    if (entry->standing != Standing::missing) tests.push_back(test_case(*entry));
  }
  std::map<std::string, std::vector<TestCase>> suites;
  for (const TestCase& test : tests) suites[test.suite].push_back(test);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lemmacheck\" {}>\n",
      totals(tests));
  for (const auto& [name, suite] : suites) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", html_text(name), totals(suite));
    for (const TestCase& test : suite) xml += element(test);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace lemmacheck::reports::detail
