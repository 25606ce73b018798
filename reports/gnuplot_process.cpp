#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include <lemmacheck/number/errors.hpp>
#include <reports/detail/escape.hpp>
#include <reports/detail/gnuplot.hpp>

namespace lemmacheck::reports::detail {
namespace {

/// A file with no name. Unlike a pipe it cannot fill up and leave both processes waiting.
class Scratch {
 public:
  explicit Scratch(std::string_view content = "") {
    if (!file_ || std::fwrite(content.data(), 1, content.size(), file_.get()) != content.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw InputError(
          fmt::format("cannot write a temporary file for gnuplot: {}", std::strerror(errno)));
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string content() const {
    std::string all(lseek(descriptor(), 0, SEEK_END), '\0');
    all.resize(std::max<ssize_t>(0, pread(descriptor(), all.data(), all.size(), 0)));
    return all;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

pid_t start_gnuplot(const Scratch& in, const Scratch& out, const Scratch& errors) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, out.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors.descriptor(), STDERR_FILENO);
  std::string program = "gnuplot";
  std::string ignore_startup_files = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), ignore_startup_files.data(), nullptr};
  // The time zone would change the length of a PDF's date, and the locale its fonts.
  std::string zone = "TZ=UTC";
  std::string locale = "LC_ALL=C";
  std::vector<char*> environment{zone.data(), locale.data()};
  for (char** setting = environ; *setting != nullptr; ++setting) environment.push_back(*setting);
  environment.push_back(nullptr);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, program.c_str(), &streams, nullptr, arguments.data(),
                                   environment.data());
  posix_spawn_file_actions_destroy(&streams);
  if (failure == ENOENT) {
    throw InputError("gnuplot is not on the PATH; install it (gnuplot-nox on Debian)");
  }
  if (failure != 0) throw InputError(fmt::format("cannot run gnuplot: {}", std::strerror(failure)));
  return child;
}

}  // namespace

std::string run_gnuplot(std::string_view script) {
  const Scratch in(script);
  const Scratch out;
  const Scratch errors;
  const pid_t child = start_gnuplot(in, out, errors);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (status != 0) {
    std::string said = errors.content();
    said.erase(said.find_last_not_of(" \n") + 1);
    const std::string last_line = said.substr(said.rfind('\n') + 1);
    throw InputError("gnuplot failed: " + (WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                               : shortened(last_line, 200)));
  }
  return out.content();
}

}  // namespace lemmacheck::reports::detail
