#include <lemmacheck/check/detail/records.hpp>

#include <lemmacheck/check/detail/freshness.hpp>

namespace lemmacheck::detail {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> files(fs::directory_iterator(folder, error), fs::directory_iterator());
  if (error) throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

bool is_result_file(const fs::path& file) {
  return !file.filename().string().starts_with('.') && file.extension() == ".json";
}

std::string file_name_of(const Result& result) { return fs::path(result.path).filename(); }

FileRecord record_of(const fs::path& path, const std::vector<Claim>& steps,
                     std::string_view fault) {
  FileRecord record{.name = path.filename()};
  // The lines after the first quote the file.
  record.fault = without_folder(std::string(fault.substr(0, fault.find('\n'))), path.parent_path());
  for (const Claim& step : steps) record.steps.push_back(description_of(step));
  std::error_code ignored;
  for (const std::string& folder :
       !steps.empty() && steps[0].paper ? steps[0].paper->folders : std::vector<std::string>())
    record.folders.push_back(fs::absolute(folder, ignored));
  return record;
}

FileRecord record_of(const Result& result) {
  std::error_code ignored;
  return {.name = file_name_of(result), .places = {fs::absolute(result.path, ignored)}};
}

std::optional<fs::path> locate(const FileRecord& record, const fs::path& folder) {
  for (const std::string& place : record.places) {
    std::error_code absent;
    const fs::path file = folder / place;
    // Such as /dev/stdin, which is another file in each run.
    const fs::path parent = fs::canonical(file.parent_path(), absent);
    const bool passing = parent == "/dev" || parent.string().starts_with("/proc/");
    if (!passing && fs::is_regular_file(file, absent)) return file;
  }
  return std::nullopt;
}

std::string without_folder(std::string message, const fs::path& folder) {
  const std::string prefix = (folder / "").string();
  if (const auto at = message.find(prefix); at != std::string::npos)
    message.erase(at, prefix.size());
  return message;
}

}  // namespace lemmacheck::detail
