#pragma once

// Numbers on the command line are read exactly, so `--cases 1e6` and `--seconds 1/2` work.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <optional>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::app {

inline Real number_between(const std::string& flag, const std::string& text, const Real& low,
                           const Real& high, bool whole) {
  try {
    Real x = Real::parse(text);
    if (low <= x && x <= high && (x.is_integer() || !whole)) return x;
  } catch (const InputError&) {  // The message below says what would do.
  }
  throw InputError(fmt::format("{} takes {} from {} to {}, not '{}'", flag,
                               whole ? "a whole number" : "a number", low.decimal(), high.decimal(),
                               text));
}

inline void add_whole(CLI::App& command, const std::string& flag, const Real& low, const Real& high,
                      const std::function<void(const Real&)>& set, const std::string& purpose) {
  command
      .add_option_function<std::string>(
          flag, [=](const std::string& text) { set(number_between(flag, text, low, high, true)); },
          purpose)
      ->type_name("N");
}

inline void add_seed(CLI::App& command, std::uint64_t& seed, const std::string& purpose) {
  add_whole(
      command, "--seed", 0, std::numeric_limits<std::uint64_t>::max(),
      [&seed](const Real& n) { seed = std::stoull(n.str()); }, purpose);
}

inline void add_seconds(CLI::App& command, std::optional<double>& seconds,
                        const std::string& purpose) {
  const auto set = [&seconds](const std::string& text) {
    seconds =
        number_between("--seconds", text, Real::ratio(1, 1000), 100'000'000, false).to_double();
  };
  command.add_option_function<std::string>("--seconds", set, purpose)->type_name("S");
}

}  // namespace lemmacheck::app
