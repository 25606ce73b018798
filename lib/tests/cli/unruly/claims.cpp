// Claims that misbehave, for a checker of their own.
#include <csignal>
#include <fstream>
#include <thread>

#include <lemmacheck/claim.hpp>

LEMMA("a-good", .title = "Holds") { CLAIM(given("n", integers(1, 9)) > 0); }

LEMMA("b-crashes", .title = "Dies") { std::raise(SIGKILL); }

LEMMA("c-hangs", .title = "Sleeps, unless WAKE is set") {
  while (std::getenv("WAKE") == nullptr) std::this_thread::sleep_for(std::chrono::seconds(1));
  CLAIM(given("n", integers(1, 9)) > 0);
}

LEMMA("d-prints", .title = "Writes to standard output, and is false") {
  std::puts("noise");
  CLAIM(given("n", integers(1, 9)) > 1);
}

LEMMA("d-stalls", .title = "Holds for a while, and then sleeps if STALL names a file to create") {
  static int runs = 0;
  CLAIM(given("x", reals(1, 9)) > 0);
  if (const char* sign = std::getenv("STALL"); sign != nullptr && ++runs > 5'000'000) {
    std::ofstream(sign).put('\n');
    std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

REMARK("e-wording", .note = "It is a definition.");
