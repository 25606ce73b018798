#pragma once

// The commands of the program. Each file `*_command.cpp` defines one.

#include <functional>

namespace CLI {
class App;
}

namespace lemmacheck::app {

/// Runs once the command line is read, and gives the exit status. An `InputError` gives 2.
using Action = std::function<int()>;

Action add_list_command(CLI::App& command);
Action add_check_command(CLI::App& command);
Action add_regret_command(CLI::App& command);
Action add_report_command(CLI::App& command);
Action add_adversary_command(CLI::App& command);
Action add_sharpen_command(CLI::App& command);

}  // namespace lemmacheck::app
