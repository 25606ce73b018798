#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <lemmacheck/check/describe.hpp>
#include <lemmacheck/text/paper.hpp>

#include "commands.hpp"
#include "options.hpp"

namespace lemmacheck::app::scan_command {
namespace {

constexpr const char* examples = R"(Example:
  lemmacheck scan paper.tex

Paste the comments that it prints above their displays, put a domain for each ?, and run
`lemmacheck check paper.tex`. The paper is never changed.)";

struct Request {
  std::string file;
  std::vector<std::string> folders;
  bool json = false;
};

std::string_view standing_of(const ScannedDisplay& display) {
  if (!display.faults.empty()) return "unreadable";
  if (!display.undeclared.empty()) return "undeclared";
  return display.is_checked ? "marked" : "readable";
}

void print_json(const ScannedDisplay& display) {
  using Json = nlohmann::ordered_json;
  const Json json{{"file", display.file},     {"line", display.line},
                  {"label", display.label},   {"status", standing_of(display)},
                  {"links", display.links},   {"undeclared", display.undeclared},
                  {"faults", display.faults}, {"comments", display.comments}};
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_lines(const ScannedDisplay& display, const std::filesystem::path& folder) {
  if (display.links > 0) {
    std::string remark = fmt::format("{} link{}", display.links, display.links == 1 ? "" : "s");
    if (!display.undeclared.empty())
      remark += fmt::format("; to declare: {}", fmt::join(display.undeclared, ", "));
    fmt::print("{}\n",
               printable(fmt::format("{}:{}: {}{}{}  ({})", (folder / display.file).string(),
                                     display.line, standing_of(display),
                                     display.label.empty() ? "" : " ", display.label, remark)));
  }
  for (const std::string& fault : display.faults)
    fmt::print("{}{}\n", printable((folder / "").string()), fault);
  for (const std::string& comment : display.comments) fmt::print("{}\n", comment);
  if (!display.faults.empty() || !display.comments.empty()) fmt::print("\n");
}

int run(const Request& request) {
  const std::vector<ScannedDisplay> displays = scan_paper(request.file, request.folders);
  std::map<std::string_view, int> counts;
  int total = 0;
  for (const ScannedDisplay& display : displays) {
    request.json ? print_json(display)
                 : print_lines(display, std::filesystem::path(request.file).parent_path());
    if (display.links == 0) continue;
    ++counts[standing_of(display)];
    ++total;
  }
  if (request.json) return 0;
  fmt::print(
      "{} display{} with a relation: {} marked, {} readable, {} with names to declare, {} "
      "unreadable.\n",
      total, total == 1 ? "" : "s", counts["marked"], counts["readable"], counts["undeclared"],
      counts["unreadable"]);
  return 0;
}

}  // namespace

Command make() {
  const auto request = std::make_shared<Request>();
  std::vector<Option> options{
      required(text_option("paper", "FILE", request->file, "A paper in LaTeX")),
      allow_option(request->folders),
      flag_option("--json", request->json, "Print one JSON object for each display")};
  return {"scan", "List a paper's displays, and the comments that would check them", examples,
          std::move(options), [request] { return run(*request); }};
}

}  // namespace lemmacheck::app::scan_command
