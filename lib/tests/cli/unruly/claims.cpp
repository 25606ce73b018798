// Claims that misbehave, for a checker of their own.
#include <csignal>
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

REMARK("e-wording", .note = "It is a definition.");
