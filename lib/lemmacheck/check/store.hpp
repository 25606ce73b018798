#pragma once

// A folder of results: one JSON file for each claim. Hidden files say what each run or shard set
// out to check, and where each claim file was and what it said.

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
/// Nothing if it is missing or damaged.
std::optional<Result> saved_result(const std::filesystem::path& folder, std::string_view id);
/// `ids` are this shard's share of `selection`.
void save_plan(const std::filesystem::path& folder, Shard shard,
               const std::vector<std::string>& ids, const std::vector<std::string>& selection = {});

/// Throws `InputError` if the claim's result would replace that of another claim with its id.
void require_room(const std::filesystem::path& folder, const Claim& claim);
/// Notes that the claim file at `path` now has these steps, or cannot be read for this `fault`, and
/// drops the results of steps that it no longer has. Throws `InputError` if the folder holds the
/// results of another file of that name.
void save_claim_file(const std::filesystem::path& folder, const std::filesystem::path& path,
                     const std::vector<Claim>& steps, std::string_view fault = {});
/// Drops a claim, or every step of a claim file, from the folder. Throws `InputError` if it knows
/// of neither.
void forget(const std::filesystem::path& folder, const std::string& name);

/// Something that keeps a set of results from being whole.
struct Gap {
  std::string subject;  ///< A claim's id, a file's name or a shard; never a path.
  std::string cause;
};

struct StoredResults {
  std::vector<Result> results;  ///< By step and id, whatever the order of the folders.
  /// Damaged files, later formats, planned claims with no result, missing shards, conflicts,
  /// unreadable claim files, and results that their claim files no longer earn.
  std::vector<Gap> gaps;
  /// What the steps of users' claim files that have no result say of themselves, remarks included.
  std::vector<Result> unchecked{};
};

/// Merges the folders, and holds each result to its claim file where that can still be found.
/// Throws `InputError` if one cannot be read or holds nothing of ours.
StoredResults load_results(const std::vector<std::filesystem::path>& folders);

}  // namespace lemmacheck
