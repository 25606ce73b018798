#include <nlohmann/json.hpp>

#include <lemmacheck/check/sharpen.hpp>
#include <lemmacheck/check/store.hpp>
#include <lemmacheck/text/paper.hpp>

#include "commands.hpp"
#include "options.hpp"
#include "selection.hpp"
#include "terminal.hpp"

namespace lemmacheck::app::sharpen_command {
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
  std::vector<std::string> range;
  std::vector<std::string> folders;
  SharpenOptions options;
  bool json = false;
};

Json as_json(const Bracket& bracket, const SharpenOptions& options) {
  const Result& holds = bracket.holds.result;
  const Probe& fails = bracket.refuted;
  Json json{{"format", Result::current_format}, {"id", holds.id}, {"constant", options.constant}};
  if (fails.rests_on_runs()) {
    json["contradicted_at"] = fails.value.str();
    json["instance"] = fails.result.evidence->inputs;
  } else {
    json["refuted_at"] = fails.value.str();
    json["witness"] = Json::parse(to_json(fails.result)).at("witness");
  }
  json["holds_at"] = bracket.holds.value.str();
  json["verdict"] = name_of(holds.verdict);
  json["seed"] = options.seed;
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
  print_row(bracket.holds, constant,
            holds.verdict == Verdict::proved ? "by " + holds.proof
                                             : fmt::format("{} searched, {} certified; not a proof",
                                                           holds.cases, holds.certified));
  if (bracket.obstacle) print_row(*bracket.obstacle, constant, bracket.obstacle->result.message);
  const Result& fails = bracket.refuted.result;
  const std::string at =
      fails.witness ? format_inputs(fails.witness->inputs) : fails.evidence->inputs;
  print_row(bracket.refuted, constant,
            (fails.witness ? "slack " + fails.witness->slack : fails.message) +
                (at.empty() ? "" : " at " + at));
}

/// With its file's name. A paper's formula is sharpened as it was read.
std::pair<std::string, std::string> claim_text(Request& request) {
  if (!is_paper(request.file))
    return {read_file(request.file), std::filesystem::path(request.file).filename()};
  Selection links = select_claims(request.file, request.folders);
  if (!request.options.step.empty())
    narrow_to_step(links, std::exchange(request.options.step, ""), true);
  require_checkable(links);
  std::erase_if(links.claims, [](const Claim& link) { return link.kind == Kind::remark; });
  if (links.claims.size() > 1)
    throw InputError(fmt::format("{} needs --step, with a label or a line", request.file));
  const Claim& link = links.claims[0];
  if (!link.fault.empty()) throw InputError(link.fault);
  return {link.reading, link.id + ".claim"};
}

int run(Request& request) {
  SharpenOptions& options = request.options;
  options.low = Real::parse(request.range.at(0));
  options.high = Real::parse(request.range.at(1));
  options.folder = std::filesystem::path(request.file).parent_path();
  Progress progress;
  options.progress = [&](double done) { progress.show("narrowing " + options.constant, done); };
  const auto [text, name] = claim_text(request);
  const Bracket bracket = sharpen(text, name, options);
  progress.clear();
  if (request.json) {
    fmt::print("{}\n",
               as_json(bracket, options).dump(-1, ' ', false, Json::error_handler_t::replace));
  } else {
    print_rows(bracket, options.constant);
  }
  return bracket.obstacle && !bracket.obstacle->rests_on_runs() ? unsettled : 0;
}

}  // namespace

Command make() {
  const auto request = std::make_shared<Request>();
  Request& r = *request;
  Option between = list_option("--between", "LOW HIGH", r.range,
                               "The range to look in, as decimals or fractions");
  between.values = 2;
  std::vector<Option> options{
      required(text_option("file", "FILE", r.file, "A .claim file or a .tex paper")),
      required(text_option("name", "NAME", r.options.constant,
                           "The constant to vary, from a line 'let NAME = ...'")),
      required(between),
      text_option("--step", "NAME", r.options.step, "The step to sharpen, in a file of several"),
      allow_option(r.folders),
      count_option("--digits", most_digits, r.options.digits,
                   "Significant digits of the bracket (default 8)"),
      seed_option(r.options.seed, "The seed of the searches (default 1)"),
      flag_option("--json", r.json, "Print one JSON object")};
  return {"sharpen", "Bracket the best value of a constant in a claim file", examples,
          std::move(options), [request] { return run(*request); }};
}

}  // namespace lemmacheck::app::sharpen_command
