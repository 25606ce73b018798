// Claims that misbehave, for a checker of their own.
#include <csignal>
#include <fstream>
#include <thread>

#include <lemmacheck/claim.hpp>
#include <lemmacheck/text/claim_file.hpp>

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

/// The steps of a built-in file, each of which rests on the one before. The second is false.
static const Registration chain([] {
  std::vector<Claim> steps;
  for (const auto& [name, least] : {std::pair("start", 1), {"slip", 2}, {"heir", 0}, {"end", -1}}) {
    Claim step = parse_claim(fmt::format("for n in 1..9\nclaim n >= {}", least), "chain.claim");
    step.id += fmt::format(".{}", name);
    step.step = name;
    step.about.source.step = static_cast<int>(steps.size()) - 9;
    if (!steps.empty()) step.about.rests_on = {steps.back().id};
    steps.push_back(std::move(step));
  }
  steps.back().about.theorem = true;
  return steps;
});
