#pragma once

// The claims with known answers that the search is tested and measured on.

#include <regex>
#include <set>

#include <lemmacheck/check/store.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace lemmacheck::test {

/// The files of data/claims/true or data/claims/false.
inline std::vector<Claim> sample_claims(bool truth) {
  namespace fs = std::filesystem;
  const fs::directory_iterator folder(fs::path(TEST_DATA) / "claims" / (truth ? "true" : "false"));
  std::vector<Claim> claims;
  for (const fs::path& file : std::set<fs::path>(folder, fs::directory_iterator())) {
    claims.push_back(parse_claim(read_file(file), file.filename().string()));
  }
  return claims;
}

/// The lemmas of data/claims/twins.txt, or their false twins.
inline std::vector<Claim> twin_claims(bool truth) {
  const std::regex choice(R"(\{([^|]*)\|([^}]*)\})");
  const std::string text = read_file(TEST_DATA "/claims/twins.txt");
  const std::string mark = "\n== ";
  std::vector<Claim> claims;
  for (std::size_t start = text.find(mark); start != std::string::npos;) {
    const std::size_t name = start + mark.size();
    const std::size_t body = text.find('\n', name);
    start = text.find(mark, body);
    const std::string chosen =
        std::regex_replace(text.substr(body, start - body), choice, truth ? "$1" : "$2");
    claims.push_back(parse_claim(chosen, text.substr(name, body - name) + ".claim"));
  }
  return claims;
}

}  // namespace lemmacheck::test
