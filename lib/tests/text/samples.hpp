#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

namespace lemmacheck::test {

inline std::string text_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// The text of a sample claim file, such as "true/pinsker".
inline std::string sample(const std::string& name) {
  return text_of(TEST_DATA "/claims/" + name + ".claim");
}

/// The texts in a folder such as "true", by name.
inline std::map<std::string, std::string> samples(const std::string& folder) {
  std::map<std::string, std::string> texts;
  for (const auto& file : std::filesystem::directory_iterator(TEST_DATA "/claims/" + folder)) {
    if (file.path().extension() != ".claim") continue;
    const std::string name = file.path().stem().string();
    texts[name] = sample(folder + "/" + name);
  }
  return texts;
}

/// How many random cases to try. LEMMACHECK_FUZZ_CASES lengthens the run.
inline int fuzz_cases(int usual) {
  const char* const asked = std::getenv("LEMMACHECK_FUZZ_CASES");
  return asked != nullptr ? std::stoi(asked) : usual;
}

}  // namespace lemmacheck::test
