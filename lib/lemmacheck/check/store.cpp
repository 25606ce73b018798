#include <lemmacheck/check/store.hpp>

#include <map>
#include <nlohmann/json.hpp>
#include <set>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_stem = 150;

/// FNV-1a, which unlike `std::hash` is the same on every machine.
std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

std::string without_folder(std::string message, const fs::path& folder) {
  const std::string prefix = (folder / "").string();
  if (const auto at = message.find(prefix); at != std::string::npos)
    message.erase(at, prefix.size());
  return message;
}

class Merger {
 public:
  void add_folder(const fs::path& folder) {
    std::error_code error;
    const std::set<fs::path> files(fs::directory_iterator(folder, error), fs::directory_iterator());
    if (error)
      throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.message()));
    bool found = false;
    for (const fs::path& file : files) {
      const std::string name = file.filename().string();
      const bool is_plan = name.starts_with(".plan-");
      if (!is_plan && (name.starts_with('.') || file.extension() != ".json")) continue;
      found = true;
      try {
        is_plan ? add_plan(read_file(file)) : add_result(result_from_json(read_file(file)));
      } catch (const InputError& damage) {
        gaps_.emplace(name, without_folder(damage.what(), folder));
        damaged_.insert(name);
      }
    }
    if (!found) {
      throw InputError(fmt::format("{} holds no results; `lemmacheck check --out DIR` writes them",
                                   folder.string()));
    }
  }

  StoredResults finish() {
    for (const std::string& id : planned_) {
      if (!results_.contains(id) && !damaged_.contains(result_file("", id).string())) {
        gaps_.emplace(id, "its result is missing: the run did not finish, or the file was removed");
      }
    }
    for (const auto& [count, split] : splits_) check_split(count, split);
    StoredResults stored;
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
  };

  void add_plan(const std::string& text) {
    try {
      const auto plan = nlohmann::json::parse(text);
      if (plan.at("format") != Result::current_format) throw InputError("it has a later format");
      const auto ids = plan.at("ids").get<std::set<std::string>>();
      const int count = plan.at("shards");
      if (count < 1 || count > Shard::most) throw InputError("it is damaged");
      planned_.insert(ids.begin(), ids.end());
      splits_[count].shards.insert(plan.at("shard").get<int>());
      splits_[count].ids.insert(ids.begin(), ids.end());
    } catch (const nlohmann::json::exception&) {
      throw InputError("it is truncated or damaged");
    }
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
    for (int index = 1; index <= count; ++index) {
      if (!split.shards.contains(index))
        gaps_.emplace(fmt::format("shard {}/{}", index, count), "it is missing");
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

  std::map<std::string, Result> results_;
  std::set<std::pair<std::string, std::string>> gaps_;
  std::set<std::string> damaged_;
  std::set<std::string> planned_;
  std::map<int, Split> splits_;
};

}  // namespace

fs::path result_file(const fs::path& folder, std::string_view id) {
  std::string stem;
  for (const unsigned char c : id) {
    const bool plain =
        std::isalnum(c) != 0 || c == '_' || (!stem.empty() && (c == '.' || c == '-'));
    stem += plain ? std::string(1, static_cast<char>(c)) : fmt::format("%{:02X}", c);
  }
  if (stem.empty() || stem.size() > longest_stem) stem = stem.substr(0, longest_stem) + digest(id);
  return folder / (stem + ".json");
}

void save_result(const fs::path& folder, const Result& result) {
  write_atomically(result_file(folder, result.id), to_json(result) + "\n");
}

void save_plan(const fs::path& folder, Shard shard, const std::vector<std::string>& ids) {
  const nlohmann::json plan = {{"format", Result::current_format},
                               {"shard", shard.index},
                               {"shards", shard.count},
                               {"ids", ids}};
  const std::string text = plan.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  write_atomically(folder / (".plan-" + digest(text)), text + "\n");
}

StoredResults load_results(const std::vector<fs::path>& folders) {
  Merger merger;
  for (const fs::path& folder : folders) merger.add_folder(folder);
  return merger.finish();
}

}  // namespace lemmacheck
