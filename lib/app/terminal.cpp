#include "terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

namespace lemmacheck::app {
namespace {

constexpr int line_width = 79;

std::string minutes_and_seconds(double seconds) {
  const auto whole = static_cast<long>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

void Progress::show(std::string_view what, double done) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (elapsed.count() < 0.5 || isatty(STDERR_FILENO) == 0) return;
  std::string time = minutes_and_seconds(elapsed.count()) + " gone";
  if (done > 0)
    time += fmt::format(", about {} left",
                        minutes_and_seconds(1 + elapsed.count() * (1 - done) / done));
  fmt::print(stderr, "\r{:<{}.{}}", fmt::format("{}  {}", time, what), line_width, line_width);
  shown_ = true;
}

void Progress::clear() {
  if (shown_) std::fprintf(stderr, "\r%*s\r", line_width, "");
  shown_ = false;
}

}  // namespace lemmacheck::app
