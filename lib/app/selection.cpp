#include "selection.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <numeric>

#include <lemmacheck/check/detail/freshness.hpp>
#include <lemmacheck/text/paper.hpp>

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
    return fmt::format("`{} list` shows the ids", detail::program_name());
  }
  return fmt::format("did you mean {}?", nearest->id);
}

/// The built-in steps whose file has this id, in order, or none if it has no named step.
Selection built_in_steps(const std::string& file_id) {
  const auto is_step = [&](const Claim& claim) {
    return claim.id == (claim.step.empty() ? file_id : file_id + "." + claim.step);
  };
  const auto named = std::ranges::find_if(
      registered_claims(), [&](const Claim& c) { return !c.step.empty() && is_step(c); });
  if (named == registered_claims().end()) return {};
  Selection selection{.file = file_id};
  std::ranges::copy_if(registered_claims(), std::back_inserter(selection.claims),
                       [&](const Claim& c) { return c.file == named->file && is_step(c); });
  return selection;
}

/// `place` is a label, or the line of a link or of its display, with or without the file.
bool is_link_of(const Claim& claim, const std::string& place) {
  if (!claim.paper) return false;
  const std::string line =
      place.starts_with(claim.file + ":") ? place.substr(claim.file.size() + 1) : place;
  const bool shares_name =
      claim.step.starts_with(place + ".") &&
      claim.step.find_first_not_of("0123456789", place.size() + 1) == place.npos;
  return claim.step == place || shares_name || std::to_string(claim.line) == line ||
         claim.about.source.part.ends_with(", line " + line);
}

}  // namespace

bool names_a_file(const std::string& selector) {
  std::error_code ignored;
  const bool exists = std::filesystem::is_regular_file(selector, ignored);
  const bool claim_file = selector.ends_with(".claim") || is_paper(selector);
  // The built-in claims take a while to read, and are asked only where an id could be meant.
  if (selector.find('/') != std::string::npos || (exists && claim_file)) return true;
  return (exists || claim_file) && find_claim(selector) == nullptr;
}

const Claim& require_claim(const std::string& id) {
  const Claim* claim = find_claim(id);
  if (claim == nullptr)
    throw InputError(fmt::format("no claim has the id '{}'; {}", id, advice_for(id)));
  return *claim;
}

Selection select_claims(const std::string& selector, const std::vector<std::string>& folders) {
  if (names_a_file(selector)) return {detail::load_claim_file(selector, folders), selector};
  if (selector.find_first_of("*?[") == std::string::npos) {
    Selection steps = built_in_steps(selector);
    return steps.claims.empty() ? Selection{{require_claim(selector)}} : steps;
  }
  std::vector<Claim> claims;
  for (const Claim& claim : registered_claims()) {
    if (claim.kind != Kind::remark && fnmatch(selector.c_str(), claim.id.c_str(), 0) == 0)
      claims.push_back(claim);
  }
  if (claims.empty())
    throw InputError(fmt::format("no claim matches '{}'; {}", selector, advice_for(selector)));
  return {claims};
}

void narrow_to_step(Selection& selection, const std::string& step, bool only_one) {
  std::vector<std::string> names;
  for (const Claim& claim : selection.claims)
    names.push_back(claim.step.empty() ? claim.id : claim.step);
  auto found = std::ranges::find(selection.claims, step, &Claim::step);
  if (found == selection.claims.end())
    found = std::ranges::find(selection.claims, step, &Claim::id);
  if (found == selection.claims.end() || !only_one) {
    std::vector<Claim> links;
    std::ranges::copy_if(selection.claims, std::back_inserter(links),
                         [&](const Claim& c) { return is_link_of(c, step); });
    if (!links.empty()) return void(selection.claims = std::move(links));
  }
  if (found == selection.claims.end()) {
    throw InputError(selection.file.empty()
                         ? fmt::format("--step {} needs a claim file of several steps", step)
                         : fmt::format("{} has no step '{}'; its steps are {}", selection.file,
                                       step, fmt::join(names, ", ")));
  }
  selection.claims = {Claim(*found)};
}

void require_checkable(const Selection& selection) {
  const auto is_remark = [](const Claim& claim) { return claim.kind == Kind::remark; };
  if (!std::ranges::all_of(selection.claims, is_remark)) return;
  const Claim& remark = selection.claims.at(0);
  throw InputError(
      fmt::format("{} is a remark, with nothing to check: {}", remark.id, remark.about.note));
}

}  // namespace lemmacheck::app
