#include <tbb/info.h>

#include <CLI/CLI.hpp>

#include "check_run.hpp"
#include "commands.hpp"
#include "options.hpp"

namespace lemmacheck::app {
namespace {

constexpr const char* examples = R"(Examples:
  lemmacheck check                              every built-in claim
  lemmacheck check mw.pythagoras 'hull.*'       by id and by glob
  lemmacheck check doubtful.claim --seed 7
  lemmacheck check geohedge.taylor --at 'x=-1'  one exact case
  lemmacheck check --shard 2/8 --out results/2  a share of the claims, for one machine of eight)";

Shard parse_shard(const std::string& text) {
  const auto slash = text.find('/');
  if (slash == std::string::npos)
    throw InputError(fmt::format("--shard takes I/N, as 2/8, not '{}'", text));
  const Real count =
      number_between("the N of --shard I/N", text.substr(slash + 1), 1, Shard::most, true);
  const Real index = number_between("the I of --shard I/N", text.substr(0, slash), 1, count, true);
  return {static_cast<int>(index.to_integer()), static_cast<int>(count.to_integer())};
}

void add_budget_options(CLI::App& command, CheckOptions& options) {
  add_seed(command, options.seed, "The seed of the search and the simulations (default 1)");
  add_whole(
      command, "--cases", 1, 1'000'000'000'000,
      [&](const Real& n) { options.cases = n.to_integer(); },
      "Search about this many cases of each claim");
  add_seconds(command, options.seconds,
              "Stop each claim after this long; results then vary between runs");
  command.add_flag("--thorough", options.thorough, "Simulate over the report's long horizons");
  command.add_flag_callback(
      "--no-witness", [&] { options.stored_witness = false; },
      "Ignore errata's stored witnesses, and search for new ones");
  command.add_flag_callback("--no-search", [&] { options.search = false; }, "Only try for a proof");
  command.add_flag_callback("--no-proof", [&] { options.prove = false; }, "Only search");
}

}  // namespace

Action add_check_command(CLI::App& command) {
  const auto request = std::make_shared<CheckRequest>();
  CheckRequest& r = *request;
  r.jobs = tbb::info::default_concurrency();
  command.footer(examples);
  command.add_option("claims", r.selectors,
                     "Ids, quoted globs or .claim files (default: all built in)");
  command
      .add_option_function<std::string>(
          "--at", [&](const std::string& text) { r.options.at = parse_inputs(text); },
          "Judge this one case, as 'K=2, p=[1/4, 0.75]'")
      ->type_name("VALUES");
  add_budget_options(command, r.options);
  add_whole(
      command, "--jobs", 1, 4096, [&](const Real& n) { r.jobs = static_cast<int>(n.to_integer()); },
      "Claims to check at once (default: one for each core)");
  command
      .add_option_function<std::string>(
          "--shard", [&](const std::string& text) { r.shard = parse_shard(text); },
          "Check only the I-th of N shares of the claims")
      ->type_name("I/N");
  CLI::Option* out = command
                         .add_option_function<std::string>(
                             "--out", [&](const std::string& folder) { r.out = folder; },
                             "Save each result there as it finishes")
                         ->type_name("DIR");
  command
      .add_flag("--resume", r.resume, "Keep the results in --out that have this seed and budget")
      ->needs(out);
  command.add_flag("--json", r.json, "Print one JSON object for each claim");
  return [request] {
    if (request->options.at && request->selectors.empty())
      throw InputError("--at needs the claim that the values belong to");
    if (request->selectors.empty()) request->selectors = {"*"};
    return run_checks(*request);
  };
}

}  // namespace lemmacheck::app
