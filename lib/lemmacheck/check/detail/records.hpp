#pragma once

// The hidden files of a results folder, which say what the results in it should be.

#include <lemmacheck/check/store.hpp>

namespace lemmacheck::detail {

/// What one run or shard set out to check.
struct Plan {
  static constexpr std::string_view prefix = ".plan-";

  Shard shard{};
  std::vector<std::string> ids{};
  std::vector<std::string> selection{};  ///< Of all the shards together, if there are several.
};

/// A user's claim file, as `check` last read it.
struct FileRecord {
  static constexpr std::string_view prefix = ".file-";

  std::string name{};
  /// Where to look for it, in turn: from the results folder, and from the root.
  std::vector<std::string> places{};
  std::string fault{};  ///< Why it could not be read.
  std::vector<Result> steps{};
  std::vector<std::string> folders{};  ///< That a paper was let read, from the root.
};

/// Reading throws `InputError` on damage or a later format.
std::string to_json(const Plan& plan);
std::string to_json(const FileRecord& record);
Plan plan_from_json(std::string_view json);
FileRecord record_from_json(std::string_view json);

/// The folder's files, sorted. Throws `InputError` if it cannot be read.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);
bool is_result_file(const std::filesystem::path& file);

/// The claim file's name, without its folder. Empty if the claim is built in.
std::string file_name_of(const Result& result);

/// The record that reading the claim file at `path` gives, with no places.
FileRecord record_of(const std::filesystem::path& path, const std::vector<Claim>& steps,
                     std::string_view fault);
/// In place of a record, for a result saved without one.
FileRecord record_of(const Result& result);
/// The claim file, if this machine has it.
std::optional<std::filesystem::path> locate(const FileRecord& record,
                                            const std::filesystem::path& folder);

std::string without_folder(std::string message, const std::filesystem::path& folder);

}  // namespace lemmacheck::detail
