// docs/errata.md says what the program finds.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "program.hpp"

namespace lemmacheck::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string page() {
  std::ifstream in(source_root() / "docs/errata.md");
  return {std::istreambuf_iterator<char>(in), {}};
}

/// The pieces of `text` that start after `open` and end before `close`, or with the text.
std::vector<std::string> between(const std::string& text, const std::string& open,
                                 const std::string& close) {
  std::vector<std::string> pieces;
  for (auto first = text.find(open); first != std::string::npos;) {
    first += open.size();
    const auto last = text.find(close, first);
    pieces.push_back(text.substr(first, last - first));
    first = last == std::string::npos ? last : text.find(open, last + 1);
  }
  return pieces;
}

std::vector<json> results_of(const std::string& command) {
  std::vector<json> results;
  for (const std::string& line : Sandbox().run(command + " --json").lines()) {
    results.push_back(json::parse(line));
  }
  return results;
}

std::string code(const json& id) { return "`" + id.get<std::string>() + "`"; }

TEST(ErrataPage, EachCommandShowsWhatItsSectionSays) {
  const std::vector<std::string> sections = between(page(), "### ", "\n#");
  ASSERT_GE(sections.size(), 10);
  for (const std::string& section : sections) {
    const std::string command = between(section, "```sh\n", "\n").at(0);
    SCOPED_TRACE(command);
    const json result = results_of(command).at(0);
    EXPECT_EQ(result["as_expected"], true);
    EXPECT_THAT(section, HasSubstr("(" + code(result["id"]) + ", " +
                                   result["verdict"].get<std::string>() + ")"));
    EXPECT_THAT(section, HasSubstr("**Repair** (" + code(result["repair"]) + ")"));
    if (result["verdict"] == "contradicted") continue;
    const json& sides = result["case"];
    EXPECT_THAT(section, HasSubstr(sides["left"].get<std::string>() + " against " +
                                   sides["right"].get<std::string>()));
    const json stored = results_of("lemmacheck check " + result["id"].get<std::string>()).at(0);
    EXPECT_EQ(stored["replay"], command);
  }
}

TEST(ErrataPage, ListsEveryErratumAndHowOftenTheSearchFindsIt) {
  const std::string text = page();
  std::size_t errata = 0;
  for (const json& claim : results_of("lemmacheck list")) {
    const bool in_lecture = claim["source"].get<std::string>().starts_with("MIT 18.657");
    if (!in_lecture || claim["kind"] != "erratum") continue;
    ++errata;
    const std::string id = claim["id"];
    const std::vector<std::string> rows = between(text, "\n| " + code(id) + " |", "\n");
    ASSERT_EQ(rows.size(), 1) << id;
    if (rows[0].ends_with("| simulated |")) continue;
    int found = 0;
    for (int seed = 1; seed <= 5; ++seed) {
      const json result =
          results_of("lemmacheck check " + id + " --no-witness --seed " + std::to_string(seed))
              .at(0);
      found += result["verdict"] == "refuted";
      EXPECT_THAT(rows[0], HasSubstr(code(result["repair"]))) << id;
    }
    EXPECT_THAT(rows[0], testing::EndsWith("| " + std::to_string(found) + " of 5 |")) << id;
  }
  EXPECT_EQ(between(text, "\n| `", " |").size(), errata);
}

// In `double` this claim also seems to fail hundreds of times, by about 1e-33.
TEST(Errata, AreFoundAmongFalseAlarms) {
  for (int seed = 1; seed <= 30; ++seed) {
    const std::string command = "lemmacheck check ls.one-step --no-witness --seed ";
    EXPECT_EQ(results_of(command + std::to_string(seed)).at(0)["verdict"], "refuted") << seed;
  }
}

}  // namespace
}  // namespace lemmacheck::test
