#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace lemmacheck::app {
namespace {

CLI::Option* add_value(CLI::App& command, const Option& option) {
  const CLI::callback_t set = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) option.set(value);
    return true;
  };
  CLI::Option* added = command.add_option(option.name, set, option.purpose);
  added->type_name(option.value);
  if (option.values == Option::any_number) return added->expected(1, -1)->allow_extra_args();
  if (option.repeats) added->take_all();
  return added->type_size(option.values);
}

void add_option(CLI::App& command, const Option& option) {
  CLI::Option* added = option.value.empty()
                           ? command.add_flag_callback(
                                 option.name, [&option] { option.set(""); }, option.purpose)
                           : add_value(command, option);
  added->required(option.required);
  if (!option.needs.empty()) added->needs(command.get_option(option.needs));
  if (!option.excludes.empty()) added->excludes(command.get_option(option.excludes));
}

}  // namespace

int run_command_line(const Program& program, int argc, char** argv) {
  CLI::App parser(program.purpose, program.name);
  parser.set_version_flag("--version", program.version);
  parser.require_subcommand(0, 1);
  for (const Command& command : program.commands) {
    CLI::App& added = *parser.add_subcommand(command.name, command.purpose);
    added.footer(command.footer);
    if (command.introduction) added.footer(command.introduction);
    for (const Option& option : command.options) add_option(added, option);
  }
  parser.footer(program.footer);
  try {
    parser.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? 0 : bad_input;
  }
  for (const Command& command : program.commands) {
    if (parser.got_subcommand(command.name)) return command.run();
  }
  std::fputs(parser.help().c_str(), stderr);
  return bad_input;
}

}  // namespace lemmacheck::app
