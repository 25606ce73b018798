#pragma once

// A command and its options as plain data. Only command_line.cpp sees the parser, which is slow to
// compile.

#include <functional>
#include <string>
#include <vector>

namespace lemmacheck::app {

struct Option {
  static constexpr int any_number = -1;

  std::string name;   ///< With no dash before it, it is a positional argument.
  std::string value;  ///< What the help calls its value. A flag has none.
  std::string purpose;
  /// Called with each value in turn; for a flag, once and with nothing.
  std::function<void(const std::string&)> set;
  bool required = false;
  int values = 1;
  std::string needs{};  ///< An earlier option.
  std::string excludes{};
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string purpose;
  std::string footer;
  std::vector<Option> options;
  /// Runs once the options are set, and gives the exit status. An `InputError` gives 2.
  std::function<int()> run;
  /// Goes before the footer, and is made only if help is asked for.
  std::function<std::string()> introduction{};
};

struct Program {
  std::string name;
  std::string version;
  std::string purpose;
  std::string footer;
  std::vector<Command> commands;
};

constexpr int bad_input = 2;

/// Runs the command that the arguments name, or prints help, and gives the exit status.
int run_command_line(const Program& program, int argc, char** argv);

}  // namespace lemmacheck::app
