// What the first release had must keep working. package.sh builds against its headers.
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include <lemmacheck/check/store.hpp>

#include "cli/program.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Released : public testing::Test, protected Sandbox {
 protected:
  Released() { copy(data / "results", path(), std::filesystem::copy_options::recursive); }

  const std::filesystem::path data = TEST_DATA "/released";
};

TEST_F(Released, EveryIdIsStillThereWithItsKind) {
  std::set<std::pair<std::string, std::string>> listed;
  for (const std::string& line : run("lemmacheck list").lines()) {
    std::string id;
    std::string kind;
    std::istringstream(line) >> id >> kind;
    listed.emplace(id, kind);
  }
  std::ifstream released(data / "ids.txt");
  int count = 0;
  for (std::string id, kind; released >> id >> kind; ++count)
    EXPECT_TRUE(listed.contains({id, kind})) << id;
  EXPECT_EQ(count, 199);
}

TEST_F(Released, ItsResultsAreRead) {
  const StoredResults stored = load_results({path() / "1", path() / "2"});
  EXPECT_TRUE(stored.gaps.empty());
  std::map<std::string, Result> results;
  for (const Result& result : stored.results) results.emplace(result.id, result);
  ASSERT_EQ(results.size(), 5U);
  EXPECT_EQ(results.at("true").proof, "exhaustion of all 9 cases");
  EXPECT_EQ(results.at("pole").verdict, Verdict::error);
  EXPECT_EQ(results.at("pre.hedge.without-hypothesis").verdict, Verdict::refuted);
  EXPECT_FALSE(results.at("pre.hedge.untuned").evidence->measurements.empty());
  EXPECT_EQ(run(replay_command(results.at("false"))).status, 1);
}

TEST_F(Released, ItsResultsGiveAReportAndItsPlansShowGaps) {
  const Output whole = run("lemmacheck report 1 2 --out report");
  EXPECT_EQ(whole.status, 0) << whole.err;
  EXPECT_THAT(read("report/junit.xml"), HasSubstr(R"(failures="1" errors="1")"));
  EXPECT_THAT(run("rm 1/true.json; lemmacheck report 1 --out report").err,
              AllOf(HasSubstr("true: its result is missing"), HasSubstr("shard 2/2")));
}

TEST_F(Released, ItsResultsGoOutOfDateToo) {
  write("true.claim", "for n in 0..9\nclaim n > 0\n");
  EXPECT_THAT(run("lemmacheck report 1 2 --out report").err, HasSubstr("true: it is out of date"));
}

}  // namespace
}  // namespace lemmacheck::test
