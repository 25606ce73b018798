#include "workers.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace lemmacheck::app {
namespace {

constexpr int wait_milliseconds = 200;
constexpr char bad_input_mark = '!';

/// A search stops itself at --seconds; this leaves it time to shrink a witness.
double hard_limit(double seconds) { return 1.5 * seconds + 1; }

[[noreturn]] void work(const Claim& claim, const CheckOptions& options, int jobs, int pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_DFL);
  dup2(STDERR_FILENO, STDOUT_FILENO);  // What a claim prints must not land among the results.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, jobs);
  std::string answer;
  try {
    answer = to_json(check(claim, options));
  } catch (const InputError& error) {
    answer = bad_input_mark + std::string(error.what());
  } catch (...) {
    std::abort();
  }
  std::FILE* out = fdopen(pipe, "w");
  const bool sent =
      out != nullptr && std::fputs(answer.c_str(), out) >= 0 && std::fflush(nullptr) == 0;
  _exit(sent ? 0 : 1);
}

}  // namespace

Workers::~Workers() {
  for (const Worker& worker : running_) {
    kill(worker.process, SIGKILL);
    waitpid(worker.process, nullptr, 0);
    close(worker.pipe);
  }
}

void Workers::start(std::size_t task, const Claim& claim) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  const pid_t process = pipe(ends.data()) == 0 ? fork() : -1;
  if (process < 0) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  if (process == 0) work(claim, options_, jobs_, ends[1]);
  close(ends[1]);
  running_.push_back({task, &claim, process, ends[0], std::chrono::steady_clock::now(), ""});
}

std::optional<Workers::Finished> Workers::wait() {
  std::vector<pollfd> pipes;
  for (const Worker& worker : running_) pipes.push_back({worker.pipe, POLLIN, 0});
  poll(pipes.data(), pipes.size(), wait_milliseconds);
  for (std::size_t i = 0; i < running_.size(); ++i) {
    Worker& worker = running_[i];
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - worker.start;
    if (pipes[i].revents != 0) {
      std::array<char, 1 << 16> chunk{};
      const ssize_t size = read(worker.pipe, chunk.data(), chunk.size());
      if (size == 0) return collect(i, false);
      if (size > 0) worker.output.append(chunk.data(), static_cast<std::size_t>(size));
    } else if (options_.seconds && elapsed.count() > hard_limit(*options_.seconds)) {
      kill(worker.process, SIGKILL);
      return collect(i, true);
    }
  }
  return std::nullopt;
}

Workers::Finished Workers::collect(std::size_t index, bool overdue) {
  const Worker worker = std::move(running_[index]);
  running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(index));
  close(worker.pipe);
  int status = 0;
  while (waitpid(worker.process, &status, 0) < 0 && errno == EINTR) {
  }
  if (!overdue && status == 0 && !worker.output.empty()) {
    if (worker.output[0] == bad_input_mark) return {worker.task, worker.output.substr(1)};
    return {worker.task, result_from_json(worker.output)};
  }
  Result result = blank_result(*worker.claim, options_);
  if (overdue) {
    result.verdict = Verdict::undecided;
    result.message = fmt::format("it was stopped for exceeding --seconds {}", *options_.seconds);
  } else if (WIFSIGNALED(status)) {
    result.message = fmt::format("the claim crashed: {}", strsignal(WTERMSIG(status)));
  } else {
    result.message = fmt::format("the claim exited with status {}", WEXITSTATUS(status));
  }
  return {worker.task, result};
}

}  // namespace lemmacheck::app
