#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lemmacheck::reports::detail {

struct Formula {
  std::string latex{};  ///< Written afresh from known commands, so it compiles and runs nothing.
  std::string html{};   ///< What a reader sees without JavaScript.
};

/// Reads LaTeX mathematics. Gives nothing if it is malformed, has a command that is not in
/// assets/symbols.txt, is over 4,000 bytes long, or nests more than 16 deep.
std::optional<Formula> read_formula(std::string_view source);

}  // namespace lemmacheck::reports::detail
