#pragma once

// Options that store into a variable, which must outlive them. Numbers are read exactly, so
// `--cases 1e6` and `--seconds 1/2` work.

#include <optional>

#include <lemmacheck/number/real.hpp>

#include "command_line.hpp"

namespace lemmacheck::app {

/// Throws `InputError`, saying what `flag` takes.
Real number_between(const std::string& flag, const std::string& text, const Real& low,
                    const Real& high, bool whole);

Option flag_option(std::string name, bool& target, std::string purpose, bool value = true);
Option list_option(std::string name, std::string value, std::vector<std::string>& target,
                   std::string purpose);
Option seed_option(std::uint64_t& seed, std::string purpose);
Option allow_option(std::vector<std::string>& folders);
Option seconds_option(std::optional<double>& seconds, std::string purpose);

Option required(Option option);
Option needing(std::string other, Option option);
Option excluding(std::string other, Option option);

template <std::constructible_from<std::string> Target>
Option text_option(std::string name, std::string value, Target& target, std::string purpose) {
  return {std::move(name), std::move(value), std::move(purpose),
          [&target](const std::string& text) { target = text; }};
}

/// A whole number from 1 to `most`.
template <std::constructible_from<int> Target>
Option count_option(const std::string& name, std::int64_t most, Target& target,
                    std::string purpose) {
  return {name, "N", std::move(purpose), [name, most, &target](const std::string& text) {
            target = Target(number_between(name, text, 1, most, true).to_integer());
          }};
}

}  // namespace lemmacheck::app
