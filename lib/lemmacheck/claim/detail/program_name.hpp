#pragma once

#include <string>

namespace lemmacheck::detail {

/// What `lemmacheck_add_checker` called this program.
inline std::string& program_name() {
  static std::string name = "lemmacheck";
  return name;
}

}  // namespace lemmacheck::detail
