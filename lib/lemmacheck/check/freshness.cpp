#include <lemmacheck/check/detail/freshness.hpp>

#include <charconv>

#include <lemmacheck/check/store.hpp>
#include <lemmacheck/text/claim_file.hpp>
#include <lemmacheck/text/paper.hpp>

namespace lemmacheck::detail {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

/// Where a line of the result's listing is now: the like line that has moved most as its step has.
int moved_line(int line, const Result& result, const Result& description) {
  const int expected = line + description.line - result.line;
  const auto before = lines_of(result.listing);
  const auto after = lines_of(description.listing);
  if (description.paper) return line == result.line ? description.line : line;
  if (line < 1 || line > std::ssize(before)) return line;
  std::optional<int> nearest;
  for (int i = 1; i <= std::ssize(after); ++i) {
    if (after[i - 1] == before[line - 1] &&
        (!nearest || abs(i - expected) < abs(*nearest - expected)))
      nearest = i;
  }
  return nearest.value_or(expected);
}

void move_cases(Result& result, const Result& description) {
  for (auto* found :
       {&result.witness, &result.worst, &result.tightest, &result.tightest_nontrivial}) {
    if (*found) (*found)->line = moved_line((*found)->line, result, description);
  }
  // An error's message names its own line.
  const std::string file = result.file + ":";
  const std::size_t at = result.message.find(file);
  if (at == std::string::npos) return;
  const char* const start = result.message.data() + at + file.size();
  int line = 0;
  const auto read = std::from_chars(start, result.message.data() + result.message.size(), line);
  if (read.ec != std::errc()) return;
  result.message.replace(at + file.size(), read.ptr - start,
                         std::to_string(moved_line(line, result, description)));
}

}  // namespace

std::string digest(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

std::vector<Claim> load_claim_file(const std::filesystem::path& path,
                                   const std::vector<std::string>& folders) {
  std::vector<Claim> steps =
      is_paper(path) ? read_paper(path, folders)
                     : parse_claims(read_file(path), path.filename().string(), path.parent_path());
  for (Claim& step : steps) step.path = path.string();
  return steps;
}

Result description_of(const Claim& claim) {
  Result result{.id = claim.id,
                .kind = claim.kind,
                .about = claim.about,
                .file = claim.file,
                .line = claim.line,
                .listing = claim.listing,
                .path = claim.path,
                .step = claim.step,
                .reading = claim.reading,
                .paper = claim.paper};
  // An erratum is judged at its stored witness alone.
  if (claim.is_claim_file()) {
    result.basis =
        digest(fmt::format("{}\n{}\n{}", name_of(claim.kind), claim.about.witness, claim.basis));
  }
  return result;
}

bool is_current(const Result& saved, const Result& description) {
  if (saved.id != description.id || saved.kind != description.kind) return false;
  if (!saved.basis.empty()) return saved.basis == description.basis;
  // A claim in C++ has no basis, nor has a result of the first release.
  return saved.listing == description.listing &&
         (!saved.listing.empty() || saved.about.statement == description.about.statement);
}

void restate(Result& result, const Result& description) {
  if (result.listing != description.listing || description.paper) move_cases(result, description);
  const std::string found_repair = result.about.repair;
  result.about = description.about;
  if (result.about.repair.empty() && result.path.empty()) result.about.repair = found_repair;
  result.line = description.line;
  result.listing = description.listing;
  result.step = description.step;
  result.basis = description.basis;
  result.reading = description.reading;
  if (!description.paper) return;
  const bool was_unreadable = result.paper && result.paper->is_unreadable;
  result.paper = description.paper;
  result.paper->is_unreadable = was_unreadable;
  result.file = description.file;
}

}  // namespace lemmacheck::detail
