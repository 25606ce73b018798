#pragma once

// Each claim runs in a process of its own, so one that crashes or hangs takes no other with it.

#include <sys/types.h>

#include <chrono>
#include <variant>

#include <lemmacheck/check/check.hpp>

namespace lemmacheck::app {

class Workers {
 public:
  struct Finished {
    std::size_t task = 0;
    /// The result, or the message of an `InputError`.
    std::variant<Result, std::string> outcome;
  };

  Workers(const CheckOptions& options, int jobs) : options_(options), jobs_(jobs) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Kills those still running.
  ~Workers();

  bool full() const { return std::ssize(running_) >= jobs_; }
  bool idle() const { return running_.empty(); }
  /// The id of the claim that has run longest and, if it simulates, how far it has come.
  std::string oldest() const;

  void start(std::size_t task, const Claim& claim, const std::optional<Inputs>& at);
  /// Waits a moment, and returns a worker's outcome if one has ended.
  std::optional<Finished> wait();
  /// Ends those still running, and returns what each has tried.
  std::vector<Finished> stop();

 private:
  struct Worker {
    std::size_t task;
    const Claim* claim;
    pid_t process;
    int pipe;
    std::chrono::steady_clock::time_point start;
    std::string output{};    ///< The message that is arriving, or the last one.
    std::string progress{};  ///< The latest result so far.
  };

  /// False once the worker has closed its pipe.
  static bool receive(Worker& worker);
  /// `cause` says why it was stopped, if it was.
  Finished collect(std::size_t index, const std::string& cause);

  const CheckOptions& options_;
  int jobs_;
  std::vector<Worker> running_;
};

}  // namespace lemmacheck::app
