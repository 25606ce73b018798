#include "planning.hpp"

#include "given_case.hpp"
#include "selection.hpp"

namespace lemmacheck::app {
namespace {

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code absent;
  return a == b || std::filesystem::equivalent(a, b, absent);
}

std::vector<Task> tasks_of(Selection selection, const std::optional<Inputs>& at) {
  const bool tabled = !selection.file.empty() && selection.claims.size() > 1;
  std::vector<std::variant<Inputs, std::string>> shares;
  if (at && tabled) shares = share_given_case(*at, selection.claims);
  std::vector<Task> tasks;
  for (Claim& claim : selection.claims) {
    Task task{.claim = std::move(claim), .table = tabled ? selection.file : "", .at = at};
    if (task.claim.kind == Kind::remark) {
      task.passed_over = task.claim.paper ? task.claim.about.note : "a remark";
    } else if (!shares.empty()) {
      const auto& share = shares[tasks.size()];
      if (const auto* inputs = std::get_if<Inputs>(&share)) task.at = *inputs;
      if (const auto* obstacle = std::get_if<std::string>(&share)) task.passed_over = *obstacle;
    }
    tasks.push_back(std::move(task));
  }
  return tasks;
}

class Planner {
 public:
  Planner(const CheckRequest& request, const std::function<void(std::string_view)>& complain)
      : request_(request), complain_(complain) {}

  std::vector<Task> plan() {
    for (const std::string& selector : request_.selectors) attempt([&] { add(selector); });
    // A run that can check nothing starts no folder.
    std::error_code absent;
    const bool has_folder = request_.out && (!all_.empty() || exists(*request_.out, absent));
    for (const auto& [path, fault] : unreadable_) {
      if (has_folder) attempt([&] { save_claim_file(*request_.out, path, {}, fault); });
    }
    std::vector<Task> share;
    std::vector<std::string> ids;
    std::vector<std::string> selection;
    for (Task& task : all_) {
      const bool checked = task.passed_over.empty();
      const bool ours = std::ssize(selection) % request_.shard.count == request_.shard.index - 1;
      if (checked) selection.push_back(task.claim.id);
      if (checked && ours) ids.push_back(task.claim.id);
      if (checked ? ours : request_.shard.count == 1) share.push_back(std::move(task));
    }
    if (request_.out && !request_.options.at && !selection.empty())
      save_plan(*request_.out, request_.shard, ids, selection);
    return share;
  }

 private:
  void attempt(const std::invocable auto& action) {
    try {
      action();
    } catch (const InputError& error) {
      complain_(error.what());
    }
  }

  Selection read(const std::string& selector) {
    try {
      return select_claims(selector, request_.folders);
    } catch (const InputError& error) {
      if (names_a_file(selector)) unreadable_.emplace_back(selector, error.what());
      throw;
    }
  }

  void add(const std::string& selector) {
    Selection selection = read(selector);
    const std::vector<Claim> whole = selection.claims;
    if (request_.step) narrow_to_step(selection, *request_.step, request_.options.at.has_value());
    require_checkable(selection);
    std::vector<Task> tasks = tasks_of(std::move(selection), request_.options.at);
    std::erase_if(tasks, [&](const Task& task) { return is_planned(task.claim); });
    if (request_.out && !tasks.empty()) {
      if (names_a_file(selector)) {
        save_claim_file(*request_.out, selector, whole);
      } else {
        for (const Task& task : tasks) require_room(*request_.out, task.claim);
      }
    }
    std::ranges::move(tasks, std::back_inserter(all_));
  }

  bool is_planned(const Claim& claim) const {
    for (const Task& task : all_) {
      const Claim& other = task.claim;
      if (other.id != claim.id) continue;
      if (is_same_file(other.path, claim.path)) return true;
      if (!request_.out) continue;
      throw InputError(fmt::format(
          "two claims have the id '{}', and --out keeps one file for each id; rename {}", claim.id,
          claim.path.empty() ? other.path : claim.path));
    }
    return false;
  }

  const CheckRequest& request_;
  const std::function<void(std::string_view)>& complain_;
  std::vector<Task> all_;
  std::vector<std::pair<std::string, std::string>> unreadable_;
};

}  // namespace

std::vector<Task> plan_tasks(const CheckRequest& request,
                             const std::function<void(std::string_view)>& complain) {
  return Planner(request, complain).plan();
}

}  // namespace lemmacheck::app
