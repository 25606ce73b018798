#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstring>

#include <lemmacheck/check/result.hpp>

#include "commands.hpp"

namespace lemmacheck::app {
namespace {

constexpr int bad_input = 2;
constexpr int unexpected_error = 3;

struct Command {
  const char* name;
  const char* purpose;
  Action (*add)(CLI::App&);
};

const std::vector<Command> commands{
    {"list", "List the built-in claims", add_list_command},
    {"check", "Check built-in claims or claim files", add_check_command},
    {"regret", "Measure the regret of a learner on your own losses", add_regret_command},
    {"report", "Write a report from saved results", add_report_command},
    {"adversary", "Search for the losses that come closest to a regret bound",
     add_adversary_command},
    {"sharpen", "Bracket the best value of a constant in a claim file", add_sharpen_command},
};

constexpr const char* footer = R"(Examples:
  lemmacheck check doubtful.claim          check an inequality that you typed
  lemmacheck check 'geohedge.*'            check some built-in claims
  lemmacheck check --out results && lemmacheck report results --out report
  lemmacheck regret exp3 --losses losses.csv --runs 1000

Exit status: 0, every claim got the verdict it should; 1, a claim fails unexpectedly or an
erratum does not; 2, bad input; 3, undecided, vacuous or error.)";

int run(int argc, char** argv) {
  CLI::App program("Checks the proofs of online learning numerically, line by line.",
                   detail::program_name());
  program.set_version_flag("--version", fmt::format("lemmacheck {}", version()));
  program.require_subcommand(0, 1);
  std::vector<std::pair<CLI::App*, Action>> actions;
  for (const Command& command : commands) {
    CLI::App* options = program.add_subcommand(command.name, command.purpose);
    actions.emplace_back(options, command.add(*options));
  }
  program.footer(footer);
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : bad_input;
  }
  for (const auto& [options, action] : actions) {
    if (options->parsed()) return action();
  }
  fmt::print(stderr, "{}", program.help());
  return bad_input;
}

}  // namespace
}  // namespace lemmacheck::app

int main(int argc, char** argv) {
  using namespace lemmacheck;
  // A limit on file size then fails the write, with a message, in place of killing the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = app::run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw InputError(fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lemmacheck: %s\n", error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? app::bad_input
                                                              : app::unexpected_error;
  }
}
