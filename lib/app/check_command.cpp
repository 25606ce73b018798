#include <tbb/info.h>

#include "check_run.hpp"
#include "commands.hpp"
#include "given_case.hpp"
#include "options.hpp"
#include "watch.hpp"

namespace lemmacheck::app::check_command {
namespace {

constexpr const char* examples = R"(Examples:
  lemmacheck check                              every built-in claim
  lemmacheck check mw.pythagoras 'hull.*'       by id and by glob
  lemmacheck check doubtful.claim --seed 7
  lemmacheck check proof.claim --watch          each step, again on each save
  lemmacheck check paper.tex                    the formulas that its comments mark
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

int run(CheckRequest& request) {
  if (request.options.at && request.selectors.empty())
    throw InputError("--at needs the claim that the values belong to");
  if (request.step && request.selectors.empty())
    throw InputError("--step needs the claim file that has the step");
  if (request.selectors.empty()) request.selectors = {"*"};
  if (request.watch) return watch(request);
  Rerun none;
  return run_checks(request, none);
}

}  // namespace

Command make() {
  const auto request = std::make_shared<CheckRequest>();
  CheckRequest& r = *request;
  r.jobs = tbb::info::default_concurrency();
  std::vector<Option> options{
      list_option("claims", "TEXT", r.selectors,
                  "Ids, quoted globs, .claim files or .tex papers (default: all built in)"),
      allow_option(r.folders),
      text_option("--step", "NAME", r.step, "Check only this step of a claim file"),
      {"--at", "VALUES", "Judge this one case, as 'K=2, p=[1/4, 0.75]' or @RESULT.json",
       [&r](const std::string& text) { r.options.at = read_given_case(text); }},
      seed_option(r.options.seed, "The seed of the search and the simulations (default 1)"),
      count_option("--cases", 1'000'000'000'000, r.options.cases,
                   "Search about this many cases of each claim"),
      seconds_option(r.options.seconds,
                     "Stop each claim after this long; results then vary between runs"),
      flag_option("--thorough", r.options.thorough, "Simulate over the report's long horizons"),
      flag_option("--no-witness", r.options.stored_witness,
                  "Ignore errata's stored witnesses, and search for new ones", false),
      flag_option("--no-search", r.options.search, "Only try for a proof", false),
      flag_option("--no-proof", r.options.prove, "Only search", false),
      count_option("--jobs", 4096, r.jobs, "Claims to check at once (default: one for each core)"),
      {"--shard", "I/N", "Check only the I-th of N shares of the claims",
       [&r](const std::string& text) { r.shard = parse_shard(text); }},
      text_option("--out", "DIR", r.out, "Save each result there as it finishes"),
      excluding(
          "--at",
          needing("--out",
                  flag_option(
                      "--resume", r.resume,
                      "Keep the results in --out whose claims, seed and budget are unchanged"))),
      flag_option("--watch", r.watch, "Recheck what changed whenever a claim file is saved"),
      flag_option("--json", r.json, "Print one JSON object for each claim")};
  return {"check", "Check built-in claims, claim files or papers", examples, std::move(options),
          [request] { return run(*request); }};
}

}  // namespace lemmacheck::app::check_command
