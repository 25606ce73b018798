#include <lemmacheck/claim/claim.hpp>

#include <set>
#include <tuple>

namespace lemmacheck {
namespace {

using Maker = std::function<std::vector<Claim>()>;

std::vector<Maker>& makers() {
  static std::vector<Maker> list;
  return list;
}

// Under ctest, a test whose name holds a colon runs nothing and passes.
bool is_plain_id(const std::string& id) {
  return !id.empty() && std::ranges::all_of(id, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
  });
}

std::vector<Claim> make_claims() {
  std::vector<Claim> claims;
  std::set<std::string> ids;
  for (const Maker& make : makers()) std::ranges::move(make(), std::back_inserter(claims));
  for (const Claim& claim : claims) {
    if (!is_plain_id(claim.id)) {
      throw InputError(
          fmt::format("{}:{}: the id '{}' may hold only letters, digits, '.', '-', '_'", claim.file,
                      claim.line, claim.id));
    }
    if (!ids.insert(claim.id).second) {
      throw InputError(
          fmt::format("{}:{}: another claim has the id '{}'", claim.file, claim.line, claim.id));
    }
  }
  std::ranges::sort(claims, {},
                    [](const Claim& claim) { return std::tie(claim.about.source.step, claim.id); });
  return claims;
}

}  // namespace

Registration::Registration(Claim (*make)()) {
  makers().emplace_back([make] { return std::vector{make()}; });
}

Registration::Registration(std::vector<Claim> (*make)()) { makers().emplace_back(make); }

const std::vector<Claim>& registered_claims() {
  static const std::vector<Claim> claims = make_claims();
  return claims;
}

const Claim* find_claim(std::string_view id) {
  const auto claim = std::ranges::find(registered_claims(), id, &Claim::id);
  return claim == registered_claims().end() ? nullptr : &*claim;
}

}  // namespace lemmacheck
