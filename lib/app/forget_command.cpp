#include <lemmacheck/check/store.hpp>

#include "commands.hpp"
#include "options.hpp"

namespace lemmacheck::app::forget_command {
namespace {

constexpr const char* examples = R"(Example:
  lemmacheck forget results abandoned.claim mw.step

A report of the folder then neither shows these claims nor misses them. No claim file is touched.)";

struct Request {
  std::string folder;
  std::vector<std::string> names;
};

int run(const Request& request) {
  for (const std::string& name : request.names) forget(request.folder, name);
  return 0;
}

}  // namespace

Command make() {
  const auto request = std::make_shared<Request>();
  std::vector<Option> options{
      required(text_option("results", "DIR", request->folder, "A folder that `check --out` wrote")),
      required(list_option("claims", "TEXT", request->names, "Ids, or names of claim files"))};
  return {"forget", "Drop claims from a folder of results", examples, std::move(options),
          [request] { return run(*request); }};
}

}  // namespace lemmacheck::app::forget_command
