// Files are polled by name, which works alike for editors that save by renaming, for links and for
// network folders.
#include "watch.hpp"

#include <sys/stat.h>

#include <thread>

#include <lemmacheck/text/paper.hpp>

#include "interruption.hpp"
#include "selection.hpp"

namespace lemmacheck::app {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds polling_interval(40);

/// Changes whenever the file is written, replaced, created or removed.
std::string stamp_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

/// Every quoted text in a claim file, as a path beside it. These include its tables, even while it
/// does not parse or they do not exist.
std::vector<fs::path> quoted_paths(const fs::path& file) {
  std::vector<fs::path> paths;
  try {
    std::istringstream lines(read_file(file));
    for (std::string line; std::getline(lines, line);) {
      std::istringstream pieces(line);
      for (std::string piece;
           std::getline(pieces, piece, '"') && std::getline(pieces, piece, '"');) {
        std::error_code absent;
        if (!is_directory(file.parent_path() / piece, absent))
          paths.push_back(file.parent_path() / piece);
      }
    }
  } catch (const InputError&) {  // The check will say so.
  }
  return paths;
}

class Snapshot {
 public:
  Snapshot(const std::vector<std::string>& claim_files, const std::vector<std::string>& folders) {
    for (const std::string& file : claim_files) {
      stamps_.emplace(file, stamp_of(file));
      for (const fs::path& table : quoted_paths(file)) stamps_.emplace(table, stamp_of(table));
      for (const fs::path& part :
           is_paper(file) ? files_of_paper(file, folders) : std::vector<fs::path>())
        stamps_.emplace(part, stamp_of(part));
    }
  }

  bool is_stale() const {
    return std::ranges::any_of(
        stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
  }

 private:
  std::map<fs::path, std::string> stamps_;
};

/// A save may take several writes.
Snapshot once_at_rest(const std::vector<std::string>& files,
                      const std::vector<std::string>& folders) {
  while (true) {
    Snapshot snapshot(files, folders);
    std::this_thread::sleep_for(polling_interval);
    if (interruption != 0 || !snapshot.is_stale()) return snapshot;
  }
}

}  // namespace

int watch(const CheckRequest& request) {
  std::vector<std::string> files = request.selectors;
  std::erase_if(files, std::not_fn(names_a_file));
  if (files.empty()) throw InputError("--watch needs a claim file to watch");
  catch_interruptions();
  Snapshot snapshot(files, request.folders);
  Rerun rerun{.is_overtaken = [&] { return snapshot.is_stale(); }};
  while (interruption == 0) {
    run_checks(request, rerun);
    std::fflush(stdout);
    if (interruption == 0 && !snapshot.is_stale())
      std::fputs("Watching for the next save; Ctrl-C stops.\n\n", stderr);
    while (interruption == 0 && !snapshot.is_stale()) std::this_thread::sleep_for(polling_interval);
    snapshot = once_at_rest(files, request.folders);
  }
  return interrupted_status();
}

}  // namespace lemmacheck::app
