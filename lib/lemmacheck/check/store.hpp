#pragma once

// A folder of results: one JSON file for each claim, and a hidden plan for each run or shard that
// lists the claims it set out to check.

#include <filesystem>
#include <string>
#include <vector>

#include <lemmacheck/check/result.hpp>

namespace lemmacheck {

struct Shard {
  static constexpr int most = 10'000;

  int index = 1;  ///< From 1.
  int count = 1;
};

/// Writes the whole file or leaves the old one; throws `InputError` naming the file and the cause.
void write_atomically(const std::filesystem::path& file, std::string_view content);
std::string read_file(const std::filesystem::path& file);

/// Always directly inside `folder`, whatever the id.
std::filesystem::path result_file(const std::filesystem::path& folder, std::string_view id);
void save_result(const std::filesystem::path& folder, const Result& result);
void save_plan(const std::filesystem::path& folder, Shard shard,
               const std::vector<std::string>& ids);

/// Something that keeps a set of results from being whole.
struct Gap {
  std::string subject;  ///< A claim's id, a file's name or a shard; never a path.
  std::string cause;
};

struct StoredResults {
  std::vector<Result> results;  ///< By step and id, whatever the order of the folders.
  /// Damaged files, later formats, planned claims with no result, missing shards and conflicts.
  std::vector<Gap> gaps;
};

/// Merges the folders. Throws `InputError` if one cannot be read or holds nothing of ours.
StoredResults load_results(const std::vector<std::filesystem::path>& folders);

}  // namespace lemmacheck
