#include <nlohmann/json.hpp>

#include <lemmacheck/check/result.hpp>

#include "commands.hpp"
#include "options.hpp"

namespace lemmacheck::app::list_command {
namespace {

void print_json(const Claim& claim) {
  const nlohmann::ordered_json json = {{"id", claim.id},
                                       {"kind", name_of(claim.kind)},
                                       {"title", claim.about.title},
                                       {"statement", claim.about.statement},
                                       {"source", claim.about.source.text},
                                       {"part", claim.about.source.part},
                                       {"rests_on", claim.about.rests_on},
                                       {"file", claim.file},
                                       {"line", claim.line}};
  std::puts(json.dump().c_str());
}

void print_table(const std::vector<Claim>& claims) {
  std::size_t width = 0;
  for (const Claim& claim : claims) width = std::max(width, claim.id.size());
  for (const Claim& claim : claims) {
    fmt::print("{:<{}}  {:<7}  {}\n", claim.id, width, name_of(claim.kind), claim.about.title);
  }
}

int run(bool json) {
  if (json) {
    std::ranges::for_each(registered_claims(), print_json);
  } else {
    print_table(registered_claims());
  }
  return 0;
}

}  // namespace

Command make() {
  const auto json = std::make_shared<bool>(false);
  return {"list",
          "List the built-in claims",
          "Example:\n  lemmacheck list | grep erratum",
          {flag_option("--json", *json, "Print one JSON object for each claim")},
          [json] { return run(*json); }};
}

}  // namespace lemmacheck::app::list_command
