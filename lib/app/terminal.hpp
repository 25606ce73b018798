#pragma once

#include <chrono>
#include <string_view>

namespace lemmacheck::app {

/// Whether standard output is a terminal whose user has not set NO_COLOR.
bool wants_colour();

/// One line on standard error, if that is a terminal, which shows once work has taken a while.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// `done` is the finished share of the work, from which the time left is estimated.
  void show(std::string_view what, double done);
  void clear();

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool shown_ = false;
};

}  // namespace lemmacheck::app
