// Reading folders of results, and finding all that keeps them from being whole and current.
#include <map>
#include <set>

#include <lemmacheck/check/detail/freshness.hpp>
#include <lemmacheck/check/detail/records.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;
using detail::FileRecord;
using detail::Plan;
using ResultsById = std::map<std::string, Result>;

/// The claim file as it is now, if this machine has it.
std::optional<FileRecord> read_again(const FileRecord& record, const fs::path& folder) {
  const std::optional<fs::path> path = detail::locate(record, folder);
  if (!path) return std::nullopt;
  try {
    return detail::record_of(*path, detail::load_claim_file(*path, record.folders), "");
  } catch (const InputError& error) {
    return detail::record_of(*path, {}, error.what());
  }
}

InputError no_results(const fs::path& folder) {
  return InputError(fmt::format("{} holds no results; `{} check --out DIR` writes them",
                                folder.string(), detail::program_name()));
}

std::string or_forget(std::string_view name) {
  return fmt::format("or drop it with `{} forget RESULTS {}`", detail::program_name(), name);
}

class Merger {
 public:
  void add_folder(const fs::path& folder) {
    std::map<std::string, FileRecord> records;
    std::map<std::string, std::vector<Result>> by_file;
    bool found = false;
    for (const fs::path& file : detail::files_in(folder)) {
      const std::string name = file.filename().string();
      try {
        if (name.starts_with(Plan::prefix)) {
          add_plan(detail::plan_from_json(read_file(file)), name);
        } else if (name.starts_with(FileRecord::prefix)) {
          const FileRecord record = detail::record_from_json(read_file(file));
          records.emplace(record.name, record);
        } else if (detail::is_result_file(file)) {
          const Result result = result_from_json(read_file(file));
          by_file[detail::file_name_of(result)].push_back(result);
        } else {
          continue;
        }
      } catch (const InputError& damage) {
        gaps_.emplace(name, detail::without_folder(damage.what(), folder));
        damaged_.insert(name);
      }
      found = true;
    }
    if (!found) throw no_results(folder);
    for (const auto& [name, record] : records) {
      add_file(record, read_again(record, folder), by_file[name]);
      by_file.erase(name);
    }
    for (const auto& [name, results] : by_file) add_unrecorded(results, folder);
  }

  StoredResults finish() {
    for (const auto& [count, split] : splits_) check_split(count, split);
    for (const auto& [id, cause] : expected_) {
      if (!results_.contains(id) && !withheld_.contains(id) &&
          !damaged_.contains(result_file("", id).string()))
        gaps_.emplace(id, cause);
    }
    StoredResults stored;
    for (auto& [id, step] : stated_) {
      if (!results_.contains(id)) stored.unchecked.push_back(std::move(step));
    }
    for (auto& [id, result] : results_) stored.results.push_back(std::move(result));
    std::ranges::stable_sort(stored.results, {},
                             [](const Result& r) { return r.about.source.step; });
    for (const auto& [subject, cause] : gaps_) stored.gaps.push_back({subject, cause});
    return stored;
  }

 private:
  struct Split {
    std::set<int> shards;
    std::set<std::string> ids;
    std::set<std::string> selection;
  };

  void add_plan(const Plan& plan, const std::string& name) {
    for (const std::string& id : plan.ids) {
      expected_[id] = fmt::format(
          "its result is missing: the run did not finish, or the file was removed. It is listed in "
          "{}; check it, {}",
          name, or_forget(id));
    }
    Split& split = splits_[plan.shard.count];
    split.shards.insert(plan.shard.index);
    split.ids.insert(plan.ids.begin(), plan.ids.end());
    split.selection.insert(plan.selection.begin(), plan.selection.end());
  }

  /// Results of built-in claims, or of a claim file whose record was not saved or not copied.
  void add_unrecorded(const std::vector<Result>& results, const fs::path& folder) {
    const FileRecord stand_in = detail::record_of(results.front());
    if (const auto now = stand_in.name.empty() ? std::nullopt : read_again(stand_in, folder)) {
      add_file(stand_in, now, results);
      return;
    }
    for (const Result& result : results) {
      if (is_edited_since(result)) {
        withhold(result.id, "it is out of date: the claim has changed since; check it again");
      } else {
        add_result(result);
      }
    }
  }

  /// Whether this very program has a built-in claim file that no longer says what was checked.
  static bool is_edited_since(const Result& result) {
    if (!result.path.empty() || result.basis.empty() || result.version != version() ||
        result.program != detail::program_name())
      return false;
    const Claim* claim = find_claim(result.id);
    return claim != nullptr && !detail::is_current(result, detail::description_of(*claim));
  }

  /// Holds the results to the file as it is `now` or, where it is absent, as it was recorded.
  void add_file(const FileRecord& recorded, const std::optional<FileRecord>& now,
                const std::vector<Result>& results) {
    const FileRecord& file = now ? *now : recorded;
    if (!file.fault.empty()) {
      gaps_.emplace(file.name,
                    fmt::format("it is unreadable, so its results are missing ({}); mend it, {}",
                                file.fault, or_forget(file.name)));
      for (const Result& result : results) withheld_.insert(result.id);
      return;
    }
    for (Result step : file.steps) {
      const auto before = std::ranges::find(recorded.steps, step.id, &Result::id);
      if (step.kind != Kind::remark &&
          (before == recorded.steps.end() || before->kind == Kind::remark)) {
        expected_.emplace(step.id, fmt::format("its result is missing: {} has changed since it was "
                                               "checked; check it again",
                                               file.name));
      }
      step.path = file.name;
      stated_.emplace(step.id, std::move(step));
    }
    for (Result result : results) {
      const auto step = std::ranges::find(file.steps, result.id, &Result::id);
      if (step == file.steps.end()) {
        withhold(result.id,
                 fmt::format("it is out of date: {} no longer has this step; check the file again",
                             file.name));
      } else if (!detail::is_current(result, *step)) {
        withhold(result.id, fmt::format("it is out of date: {}, or a table that it reads, has "
                                        "changed since it was checked; check it again",
                                        file.name));
      } else {
        detail::restate(result, *step);
        add_result(result);
      }
    }
  }

  void withhold(const std::string& id, const std::string& cause) {
    gaps_.emplace(id, cause);
    withheld_.insert(id);
  }

  void add_result(const Result& result) {
    const auto [kept, is_new] = results_.emplace(result.id, result);
    if (is_new || to_json(kept->second) == to_json(result)) return;
    gaps_.emplace(result.id,
                  "conflict: there are different results for it, and the worst is shown");
    const auto severity = [](const Result& r) {
      return std::tuple(exit_status(r) == 1, exit_status(r), r.verdict, to_json(r));
    };
    if (severity(result) > severity(kept->second)) kept->second = result;
  }

  void check_split(int count, const Split& split) {
    bool all_there = true;
    for (int index = 1; index <= count; ++index) {
      if (split.shards.contains(index)) continue;
      gaps_.emplace(fmt::format("shard {}/{}", index, count), "it is missing");
      all_there = false;
    }
    for (const std::string& id : split.selection) {
      if (!all_there || split.ids.contains(id)) continue;
      expected_.emplace(id,
                        "its result is missing: no shard took it. Give every shard the same claims "
                        "in the same order, " +
                            or_forget(id));
    }
    std::set<std::tuple<std::uint64_t, std::string, std::string>> settings;
    for (const std::string& id : split.ids) {
      if (const auto found = results_.find(id); found != results_.end()) {
        settings.emplace(found->second.seed, found->second.budget, found->second.version);
      }
    }
    if (count > 1 && settings.size() > 1) {
      gaps_.emplace(fmt::format("the {} shards", count),
                    "conflict: they differ in seed, budget or version");
    }
  }

  ResultsById results_;
  ResultsById stated_;  ///< The steps of users' claim files.
  std::set<std::pair<std::string, std::string>> gaps_;
  std::set<std::string> damaged_;                ///< Names of files.
  std::set<std::string> withheld_;               ///< Ids whose results a gap has set aside.
  std::map<std::string, std::string> expected_;  ///< Ids, with what to say if they have no result.
  std::map<int, Split> splits_;
};

}  // namespace

StoredResults load_results(const std::vector<fs::path>& folders) {
  Merger merger;
  for (const fs::path& folder : folders) merger.add_folder(folder);
  StoredResults stored = merger.finish();
  if (stored.results.empty() && stored.gaps.empty() && !folders.empty())
    throw no_results(folders.front());
  return stored;
}

}  // namespace lemmacheck
