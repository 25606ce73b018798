#include "check_run.hpp"

#include <cerrno>
#include <csignal>
#include <deque>

#include "selection.hpp"
#include "summary.hpp"
#include "terminal.hpp"
#include "workers.hpp"

namespace lemmacheck::app {
namespace {

volatile std::sig_atomic_t interruption = 0;

class CheckRun {
 public:
  explicit CheckRun(const CheckRequest& request) : request_(request) {}

  int run() {
    select();
    results_.resize(claims_.size());
    ended_.resize(claims_.size());
    std::vector<std::string> ids;
    for (const Claim& claim : claims_) ids.push_back(claim.id);
    if (request_.out && !(ids.empty() && bad_input_)) save_plan(*request_.out, request_.shard, ids);
    work_through(pending());
    return report();
  }

 private:
  void complain(std::string_view message) {
    progress_.clear();
    fmt::print(stderr, "lemmacheck: {}\n", message);
    bad_input_ = true;
  }

  void select() {
    std::vector<Claim> all;
    for (const std::string& selector : request_.selectors) {
      try {
        for (Claim& claim : select_claims(selector)) add(all, std::move(claim));
      } catch (const InputError& error) {
        complain(error.what());
      }
    }
    for (std::size_t i = request_.shard.index - 1; i < all.size(); i += request_.shard.count) {
      claims_.push_back(std::move(all[i]));
    }
  }

  void add(std::vector<Claim>& claims, Claim claim) const {
    for (const Claim& other : claims) {
      if (other.id != claim.id) continue;
      if (other.path == claim.path) return;
      if (request_.out) {
        throw InputError(fmt::format(
            "two claims have the id '{}', and --out keeps one file for each id; rename {}",
            claim.id, claim.path.empty() ? other.path : claim.path));
      }
    }
    claims.push_back(std::move(claim));
  }

  /// A rough share of the time, to start long work early and to estimate the rest.
  double weight(std::size_t task) const {
    const Claim& claim = claims_[task];
    if (claim.measure) return request_.options.thorough ? 40 : 8;
    return claim.about.witness.empty() ? 1 : 0.05;
  }

  std::optional<Result> saved_result(const Claim& claim) const {
    try {
      const Result saved = result_from_json(read_file(result_file(*request_.out, claim.id)));
      const auto run_of = [](const Result& r) {
        return std::tie(r.id, r.version, r.seed, r.budget, r.listing, r.about.statement);
      };
      const Result wanted = blank_result(claim, request_.options);
      if (run_of(saved) == run_of(wanted) && saved.cases > 1) return saved;
    } catch (const InputError&) {  // Missing or damaged, so it runs again.
    }
    return std::nullopt;
  }

  std::deque<std::size_t> pending() {
    std::deque<std::size_t> tasks;
    for (std::size_t task = 0; task < claims_.size(); ++task) {
      if (request_.resume) results_[task] = saved_result(claims_[task]);
      ended_[task] = results_[task].has_value();
      if (!ended_[task]) tasks.push_back(task);
    }
    if (request_.jobs > 1) {
      std::ranges::stable_sort(tasks, std::greater(),
                               [&](std::size_t task) { return weight(task) > 1; });
    }
    return tasks;
  }

  void work_through(std::deque<std::size_t> tasks) {
    for (const int signal : {SIGINT, SIGTERM})
      std::signal(signal, [](int number) { interruption = number; });
    double total = 0;
    double done = 0;
    for (const std::size_t task : tasks) total += weight(task);
    Workers workers(request_.options, request_.jobs);
    while (interruption == 0 && !(tasks.empty() && workers.idle())) {
      for (; !tasks.empty() && !workers.full(); tasks.pop_front())
        workers.start(tasks.front(), claims_[tasks.front()]);
      if (auto finished = workers.wait(); finished && interruption == 0) {
        done += weight(finished->task);
        accept(std::move(*finished));
      }
      progress_.show(fmt::format("{}/{}  {}", std::ranges::count(ended_, true), claims_.size(),
                                 workers.oldest()),
                     done / total);
    }
    progress_.clear();
  }

  void accept(Workers::Finished finished) {
    ended_[finished.task] = true;
    if (const auto* message = std::get_if<std::string>(&finished.outcome)) {
      complain(*message);
    } else {
      results_[finished.task] = std::get<Result>(std::move(finished.outcome));
      try {
        if (request_.out) save_result(*request_.out, *results_[finished.task]);
      } catch (const InputError& error) {  // The result is still printed.
        complain(error.what());
      }
    }
    print_json(false);
  }

  /// In the order of the claims, whatever the order in which they end.
  void print_json(bool to_the_end) {
    for (; request_.json && printed_ < claims_.size() && (ended_[printed_] || to_the_end);
         ++printed_) {
      progress_.clear();
      if (results_[printed_]) std::puts(to_json(*results_[printed_]).c_str());
      std::fflush(stdout);
    }
  }

  int report() {
    print_json(true);
    std::vector<Result> results;
    for (auto& result : results_) {
      if (result) results.push_back(std::move(*result));
    }
    // On a terminal, the replay command starts as the user's own did.
    for (Result& result : results) result.program = program_invocation_name;
    if (!request_.json) std::fputs(summary(results, wants_colour()).c_str(), stdout);
    if (interruption != 0) {
      fmt::print(stderr, "lemmacheck: interrupted after {} of {} claims{}\n", results.size(),
                 claims_.size(), request_.out ? "; add --resume to continue from them" : "");
      return 128 + interruption;
    }
    if (bad_input_) return 2;
    for (const int status : {1, 3}) {
      if (std::ranges::find(results, status, exit_status) != results.end()) return status;
    }
    return 0;
  }

  const CheckRequest& request_;
  std::vector<Claim> claims_;
  std::vector<std::optional<Result>> results_;
  std::vector<bool> ended_;
  std::size_t printed_ = 0;
  bool bad_input_ = false;
  Progress progress_;
};

}  // namespace

int run_checks(const CheckRequest& request) { return CheckRun(request).run(); }

}  // namespace lemmacheck::app
