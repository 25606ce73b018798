#include "options.hpp"

#include <fmt/core.h>

#include <limits>

namespace lemmacheck::app {

Real number_between(const std::string& flag, const std::string& text, const Real& low,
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

Option flag_option(std::string name, bool& target, std::string purpose, bool value) {
  return {std::move(name), "", std::move(purpose),
          [&target, value](const std::string&) { target = value; }};
}

Option list_option(std::string name, std::string value, std::vector<std::string>& target,
                   std::string purpose) {
  return {.name = std::move(name),
          .value = std::move(value),
          .purpose = std::move(purpose),
          .set = [&target](const std::string& text) { target.push_back(text); },
          .values = Option::any_number};
}

Option seed_option(std::uint64_t& seed, std::string purpose) {
  return {"--seed", "N", std::move(purpose), [&seed](const std::string& text) {
            constexpr auto most = std::numeric_limits<std::uint64_t>::max();
            seed = std::stoull(number_between("--seed", text, 0, most, true).str());
          }};
}

Option allow_option(std::vector<std::string>& folders) {
  return {.name = "--allow",
          .value = "DIR",
          .purpose = "Let a paper include files from this folder, besides its own",
          .set = [&folders](const std::string& text) { folders.push_back(text); },
          .repeats = true};
}

Option seconds_option(std::optional<double>& seconds, std::string purpose) {
  return {
      "--seconds", "S", std::move(purpose), [&seconds](const std::string& text) {
        seconds =
            number_between("--seconds", text, Real::ratio(1, 1000), 100'000'000, false).to_double();
      }};
}

Option required(Option option) {
  option.required = true;
  return option;
}

Option needing(std::string other, Option option) {
  option.needs = std::move(other);
  return option;
}

Option excluding(std::string other, Option option) {
  option.excludes = std::move(other);
  return option;
}

}  // namespace lemmacheck::app
