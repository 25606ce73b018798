#include "selection.hpp"

#include <fnmatch.h>

#include <numeric>

#include <lemmacheck/check/store.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace lemmacheck::app {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

std::string advice_for(const std::string& typed) {
  const auto distance = [&](const Claim& claim) {
    const std::size_t edits = edit_distance(typed, claim.id);
    return std::pair(
        claim.id.find(typed) != std::string::npos ? std::min<std::size_t>(edits, 2) : edits, edits);
  };
  const auto nearest = std::ranges::min_element(registered_claims(), {}, distance);
  if (nearest == registered_claims().end() || distance(*nearest).first > 2 + typed.size() / 4) {
    return "`lemmacheck list` shows the ids";
  }
  return fmt::format("did you mean {}?", nearest->id);
}

}  // namespace

Claim load_claim_file(const std::string& path) {
  Claim claim = parse_claim(read_file(path), std::filesystem::path(path).filename().string());
  claim.path = path;
  return claim;
}

const Claim& require_claim(const std::string& id) {
  const Claim* claim = find_claim(id);
  if (claim == nullptr)
    throw InputError(fmt::format("no claim has the id '{}'; {}", id, advice_for(id)));
  return *claim;
}

std::vector<Claim> select_claims(const std::string& selector) {
  std::error_code ignored;
  if (find_claim(selector) == nullptr &&
      (selector.ends_with(".claim") || selector.find('/') != std::string::npos ||
       std::filesystem::is_regular_file(selector, ignored))) {
    return {load_claim_file(selector)};
  }
  if (selector.find_first_of("*?[") == std::string::npos) return {require_claim(selector)};
  std::vector<Claim> claims;
  for (const Claim& claim : registered_claims()) {
    if (claim.kind != Kind::remark && fnmatch(selector.c_str(), claim.id.c_str(), 0) == 0)
      claims.push_back(claim);
  }
  if (claims.empty())
    throw InputError(fmt::format("no claim matches '{}'; {}", selector, advice_for(selector)));
  return claims;
}

}  // namespace lemmacheck::app
