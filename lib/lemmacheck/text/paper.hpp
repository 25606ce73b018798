#pragma once

// Papers in LaTeX, with statements in their comments; docs/papers.md describes them.

#include <filesystem>
#include <string>

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck {

bool is_paper(const std::filesystem::path& file);

/// A claim for each link that the paper marks, in its order. One that cannot be read has a `fault`.
/// It may include files from its own folder and from `folders`. Throws `InputError` if it cannot be
/// opened, or marks nothing.
std::vector<Claim> read_paper(const std::filesystem::path& file,
                              const std::vector<std::string>& folders = {});

/// Those that it includes or would include. None if it cannot be opened.
std::vector<std::filesystem::path> files_of_paper(const std::filesystem::path& file,
                                                  const std::vector<std::string>& folders = {});

/// A display that holds a relation, or a fault outside any.
struct ScannedDisplay {
  std::string file{};
  int line = 0;
  std::string label{};
  int links = 0;
  bool is_checked = false;
  std::vector<std::string> undeclared{};
  std::vector<std::string> faults{};
  std::vector<std::string> comments{};  ///< To paste above it.
};

std::vector<ScannedDisplay> scan_paper(const std::filesystem::path& file,
                                       const std::vector<std::string>& folders = {});

}  // namespace lemmacheck
