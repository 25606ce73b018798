// Writing into a folder of results.
#include <lemmacheck/check/store.hpp>

#include <set>

#include <lemmacheck/check/detail/freshness.hpp>
#include <lemmacheck/check/detail/records.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;
using detail::FileRecord;
using detail::Plan;

constexpr std::size_t longest_stem = 150;

fs::path record_file(const fs::path& folder, std::string_view name) {
  return folder / (std::string(FileRecord::prefix) + detail::digest(name));
}

template <class Record>
std::optional<Record> read_if_sound(const fs::path& file, Record (*from_json)(std::string_view)) {
  try {
    return from_json(read_file(file));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<FileRecord> saved_record(const fs::path& folder, std::string_view name) {
  return read_if_sound(record_file(folder, name), detail::record_from_json);
}

void write_plan(const fs::path& folder, const Plan& plan) {
  const std::string text = to_json(plan);
  write_atomically(folder / (std::string(Plan::prefix) + detail::digest(text)), text + "\n");
}

bool remove_file(const fs::path& file) {
  std::error_code error;
  const bool removed = fs::remove(file, error);
  if (error) throw InputError(fmt::format("cannot remove {}: {}", file.string(), error.message()));
  return removed;
}

/// Removes the results, and their ids from every plan. False if there were none.
bool drop_ids(const fs::path& folder, const std::set<std::string>& ids) {
  bool found = false;
  for (const std::string& id : ids) found = remove_file(result_file(folder, id)) || found;
  const auto dropped = [&](const std::string& id) { return ids.contains(id); };
  for (const fs::path& file : detail::files_in(folder)) {
    if (!file.filename().string().starts_with(Plan::prefix)) continue;
    auto plan = read_if_sound(file, detail::plan_from_json);
    if (!plan || std::erase_if(plan->ids, dropped) + std::erase_if(plan->selection, dropped) == 0)
      continue;
    write_plan(folder, *plan);
    remove_file(file);
    found = true;
  }
  return found;
}

/// The ids that the folder has, or expects, from the claim file of that name.
std::set<std::string> ids_from(const fs::path& folder, const std::string& name) {
  std::set<std::string> ids;
  if (const auto record = saved_record(folder, name)) {
    for (const Result& step : record->steps) ids.insert(step.id);
  }
  const std::string stem = fs::path(name).stem();
  if (const auto saved = saved_result(folder, stem); saved && detail::file_name_of(*saved) == name)
    ids.insert(stem);
  return ids;
}

/// Throws if the record is of a file that is still there, and is not the one at `path`.
void require_same_file(const fs::path& folder, const FileRecord& record, const fs::path& path,
                       std::string_view newcomer) {
  std::error_code absent;
  const auto other = detail::locate(record, folder);
  if (!other || (path.filename() == record.name && fs::equivalent(*other, path, absent))) return;
  throw InputError(fmt::format(
      "{0} holds the results of {1}, which those of {2} would replace; rename one, give another "
      "--out, or run `{3} forget {0} {4}`",
      folder.string(), fs::weakly_canonical(*other, absent).string(), newcomer,
      detail::program_name(), record.name));
}

}  // namespace

fs::path result_file(const fs::path& folder, std::string_view id) {
  std::string stem;
  for (const unsigned char c : id) {
    const bool plain =
        std::isalnum(c) != 0 || c == '_' || (!stem.empty() && (c == '.' || c == '-'));
    stem += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  if (stem.empty() || stem.size() > longest_stem)
    stem = stem.substr(0, longest_stem) + detail::digest(id);
  return folder / (stem + ".json");
}

void save_result(const fs::path& folder, const Result& result) {
  write_atomically(result_file(folder, result.id), to_json(result) + "\n");
}

std::optional<Result> saved_result(const fs::path& folder, std::string_view id) {
  return read_if_sound(result_file(folder, id), result_from_json);
}

void save_plan(const fs::path& folder, Shard shard, const std::vector<std::string>& ids,
               const std::vector<std::string>& selection) {
  write_plan(folder, {shard, ids, shard.count > 1 ? selection : std::vector<std::string>()});
}

void require_room(const fs::path& folder, const Claim& claim) {
  const std::optional<Result> saved = saved_result(folder, claim.id);
  if (!saved || (saved->path.empty() && claim.path.empty())) return;
  if (saved->path.empty()) {
    throw InputError(
        fmt::format("{} holds the result of the built-in claim {}, which that of {} would replace; "
                    "rename the file, or give another --out",
                    folder.string(), claim.id, claim.path));
  }
  require_same_file(
      folder,
      saved_record(folder, detail::file_name_of(*saved)).value_or(detail::record_of(*saved)),
      claim.path, claim.path.empty() ? "the built-in " + claim.id : claim.path);
}

void save_claim_file(const fs::path& folder, const fs::path& path, const std::vector<Claim>& steps,
                     std::string_view fault) {
  FileRecord record = detail::record_of(path, steps, fault);
  const std::optional<FileRecord> before = saved_record(folder, record.name);
  if (before) require_same_file(folder, *before, path, path.string());
  for (const Claim& step : steps) require_room(folder, step);

  std::error_code ignored;
  const auto resolved = [&](const fs::path& p) {
    return fs::weakly_canonical(fs::absolute(p, ignored), ignored);
  };
  const fs::path place = resolved(fs::absolute(path, ignored).parent_path()) / record.name;
  record.places = {place.lexically_relative(resolved(folder)), place};
  // The steps stay known while the file is broken, so that those which go with the mending are
  // seen.
  if (!fault.empty() && before) record.steps = before->steps;
  const std::string text = to_json(record);
  if (detail::record_from_json(text).places != record.places) {
    throw InputError(
        fmt::format("cannot save results for {}: its path is not UTF-8", path.string()));
  }

  if (fault.empty()) {
    std::set<std::string> gone = ids_from(folder, record.name);
    for (const Claim& step : steps) {
      if (step.kind != Kind::remark) gone.erase(step.id);
    }
    if (!gone.empty()) drop_ids(folder, gone);
  }
  write_atomically(record_file(folder, record.name), text + "\n");
}

void forget(const fs::path& folder, const std::string& name) {
  const std::string file = fs::path(name).filename();
  std::set<std::string> ids = ids_from(folder, file);
  std::vector<fs::path> records{record_file(folder, file)};
  for (const fs::path& hidden : detail::files_in(folder)) {
    if (!hidden.filename().string().starts_with(FileRecord::prefix)) continue;
    // A file's id stands for the file.
    const auto record = read_if_sound(hidden, detail::record_from_json);
    if (!record || fs::path(record->name).stem() != name) continue;
    ids.merge(ids_from(folder, record->name));
    records.push_back(hidden);
  }
  ids.insert(name);
  bool found = drop_ids(folder, ids);
  for (const fs::path& record : records) found = remove_file(record) || found;
  if (!found)
    throw InputError(fmt::format("{} knows of no claim or file '{}'", folder.string(), name));
}

}  // namespace lemmacheck
