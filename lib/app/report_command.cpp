#include <reports/report.hpp>

#include "commands.hpp"
#include "options.hpp"

namespace lemmacheck::app::report_command {
namespace {

constexpr const char* examples = R"(Examples:
  lemmacheck check doubtful.claim --out results
  lemmacheck report results --out report        then open report/index.html
  lemmacheck report shards/* --out report       merge the shards of one run

It writes index.html, report.md, report.tex, results.csv, junit.xml and figures/.
Exit status: 0 if the report is whole, whatever the verdicts in it; 2 if a result is damaged,
missing or in conflict, if gnuplot is missing, or if a file cannot be written.)";

struct Request {
  std::vector<std::string> folders;
  std::string out;
};

int run(const Request& request) {
  const StoredResults stored = load_results({request.folders.begin(), request.folders.end()});
  const std::filesystem::path out = request.out;
  const reports::Synopsis synopsis = reports::write_report(stored, registered_claims(), out);
  for (const std::string& fault : synopsis.faults) fmt::print(stderr, "lemmacheck: {}\n", fault);
  for (const std::string& line : synopsis.findings) fmt::print("{}\n", line);
  const bool whole = synopsis.faults.empty();
  fmt::print("The report is {}{}\n",
             whole ? "" : "INCOMPLETE, and says so: ", (out / "index.html").string());
  return whole ? 0 : 2;
}

}  // namespace

Command make() {
  const auto request = std::make_shared<Request>();
  std::vector<Option> options{
      required(list_option("results", "DIR", request->folders, "Folders that `check --out` wrote")),
      required(text_option("--out", "DIR", request->out, "The folder for the report"))};
  return {"report", "Write a report from saved results", examples, std::move(options),
          [request] { return run(*request); }};
}

}  // namespace lemmacheck::app::report_command
