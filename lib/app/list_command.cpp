#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <lemmacheck/check/result.hpp>

#include "commands.hpp"

namespace lemmacheck::app {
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

}  // namespace

Action add_list_command(CLI::App& command) {
  const auto json = std::make_shared<bool>(false);
  command.add_flag("--json", *json, "Print one JSON object for each claim");
  command.footer("Example:\n  lemmacheck list | grep erratum");
  return [json] {
    if (*json) {
      std::ranges::for_each(registered_claims(), print_json);
    } else {
      print_table(registered_claims());
    }
    return 0;
  };
}

}  // namespace lemmacheck::app
