#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <lemmacheck/check/sharpen.hpp>
#include <lemmacheck/check/store.hpp>

#include "commands.hpp"
#include "options.hpp"
#include "terminal.hpp"

namespace lemmacheck::app {
namespace {

using Json = nlohmann::ordered_json;

constexpr int most_digits = 30;
constexpr int shown_digits = 40;
constexpr int unsettled = 3;

constexpr const char* examples = R"(Example, for a file with the line 'let c = 1':
  lemmacheck sharpen taylor.claim c --between 1/2 1

The claim must hold at one end of the range and fail at the other.)";

struct Request {
  std::string file;
  std::pair<std::string, std::string> range;
  SharpenOptions options;
  bool json = false;
};

Json as_json(const Bracket& bracket, const SharpenOptions& options) {
  const Result& holds = bracket.holds.result;
  Json json{{"format", Result::current_format},
            {"id", holds.id},
            {"constant", options.constant},
            {"refuted_at", bracket.refuted.value.str()},
            {"witness", Json::parse(to_json(bracket.refuted.result)).at("witness")},
            {"holds_at", bracket.holds.value.str()},
            {"verdict", name_of(holds.verdict)},
            {"seed", options.seed}};
  if (bracket.obstacle) {
    json["stopped_at"] = bracket.obstacle->value.str();
    json["stopped_by"] = name_of(bracket.obstacle->result.verdict);
  }
  return json;
}

void print_row(const Probe& probe, const std::string& constant, const std::string& remark) {
  fmt::print("{:<10} {} = {}  ({})\n", name_of(probe.result.verdict), constant,
             probe.value.decimal(shown_digits), remark);
}

void print_rows(const Bracket& bracket, const std::string& constant) {
  const Result& holds = bracket.holds.result;
  const Case& witness = *bracket.refuted.result.witness;
  print_row(bracket.holds, constant,
            holds.verdict == Verdict::proved ? "by " + holds.proof
                                             : fmt::format("{} searched, {} certified; not a proof",
                                                           holds.cases, holds.certified));
  if (bracket.obstacle) print_row(*bracket.obstacle, constant, bracket.obstacle->result.message);
  print_row(bracket.refuted, constant,
            fmt::format("slack {}{}{}", witness.slack, witness.inputs.empty() ? "" : " at ",
                        format_inputs(witness.inputs)));
}

int run(Request& request) {
  SharpenOptions& options = request.options;
  options.low = Real::parse(request.range.first);
  options.high = Real::parse(request.range.second);
  Progress progress;
  options.progress = [&](double done) { progress.show("narrowing " + options.constant, done); };
  const Bracket bracket = sharpen(read_file(request.file),
                                  std::filesystem::path(request.file).filename().string(), options);
  progress.clear();
  if (request.json) {
    fmt::print("{}\n",
               as_json(bracket, options).dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    print_rows(bracket, options.constant);
  }
  return bracket.obstacle ? unsettled : 0;
}

}  // namespace

Action add_sharpen_command(CLI::App& command) {
  const auto request = std::make_shared<Request>();
  command.footer(examples);
  command.add_option("file", request->file, "A .claim file")->required();
  command
      .add_option("name", request->options.constant,
                  "The constant to vary, from a line 'let NAME = ...'")
      ->required();
  command.add_option("--between", request->range, "The range to look in, as decimals or fractions")
      ->type_name("LOW HIGH")
      ->required();
  add_whole(
      command, "--digits", 1, most_digits,
      [request](const Real& n) { request->options.digits = static_cast<int>(n.to_integer()); },
      "Significant digits of the bracket (default 8)");
  add_seed(command, request->options.seed, "The seed of the searches (default 1)");
  command.add_flag("--json", request->json, "Print one JSON object");
  return [request] { return run(*request); };
}

}  // namespace lemmacheck::app
