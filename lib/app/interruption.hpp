#pragma once

#include <csignal>

namespace lemmacheck::app {

/// The signal that asked the program to stop, or 0.
inline volatile std::sig_atomic_t interruption = 0;

/// From here on SIGINT and SIGTERM only set `interruption`.
inline void catch_interruptions() {
  for (const int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) { interruption = number; });
}

inline int interrupted_status() { return 128 + interruption; }

}  // namespace lemmacheck::app
