// Reports, in the programs that their readers use.
#include <gmock/gmock.h>

#include <lemmacheck/check/check.hpp>
#include <reports/report.hpp>

#include "cli/program.hpp"
#include "reports/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Chromium's sandbox cannot start as root, which a container's user is. No host name resolves.
constexpr const char* chromium = R"(
  chromium --headless $([ "$UID" = 0 ] && echo --no-sandbox) --user-data-dir="$PWD/profile" \
    --disable-gpu --disable-background-networking --disable-component-update \
    --host-resolver-rules='MAP * ~NOTFOUND' --enable-logging=stderr --window-size=500,900 \
    --dump-dom "file://$PWD/probed.html" 2>&1 >/dev/null | grep -a ':CONSOLE')";

class Reader : public testing::Test {
 protected:
  void write(const std::vector<Result>& results) {
    ASSERT_THAT(reports::write_report({results, {}}, registered_claims(), box.path()).faults,
                testing::IsEmpty());
  }

  /// The console of the page: what probe.js saw, and any error or blocked request.
  Output browse(const std::string& addition = "") const {
    const std::string probe = read_file(source_root() / "lib/tests/reports/reader/probe.js");
    box.write("probed.html", box.read("index.html") + addition + "<script>" + probe + "</script>");
    return box.run(chromium);
  }

  static void expect_sound(const Output& console) {
    for (const std::string& line : console.lines()) EXPECT_THAT(line, HasSubstr("\"seen "));
    for (const char* expected :
         {"requests: []", "dead links: []", "repeated ids: []", "hidden in formulas: []",
          "foreign elements: []", "sideways scroll: [false]"}) {
      EXPECT_THAT(console.out, HasSubstr(expected));
    }
  }

  /// The text of the compiled report.
  std::string typeset() const {
    const Output latex = box.run(
        "pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape report.tex | tail -n "
        "20; test -s report.pdf");
    EXPECT_EQ(latex.status, 0) << latex.out;
    EXPECT_THAT(box.read("report.log"), Not(HasSubstr("Missing character")));
    return box.run("pdftotext report.pdf - | tr '\\n' ' '").out;
  }

  Sandbox box;
};

TEST_F(Reader, FiltersAndLinksWork) {
  write(sample_results());
  const Output console = browse();
  expect_sound(console);
  for (const char* expected :
       {"formulas: [true]", "untypeset: []", "verdict refuted: [taylor surprise]",
        "verdict attention: [surprise stubborn open]", "source text:2: [surprise stubborn open]",
        "words INSTANCE l: [theorem]", "words no such words: []", "after a link: [taylor]"}) {
    EXPECT_THAT(console.out, HasSubstr(expected));
  }
}

TEST_F(Reader, WouldNoticeAnErrorOrARequest) {
  write(sample_results());
  EXPECT_THAT(browse("<script>undefinedFunction()</script><img src='absent.png'>").out,
              AllOf(HasSubstr("undefinedFunction is not defined"), HasSubstr("absent.png")));
}

TEST_F(Reader, LatexCompilesAndEachTableCompilesAlone) {
  write(sample_results());
  EXPECT_THAT(typeset(), AllOf(HasSubstr("1 theorem and 1 step are false as printed"),
                               HasSubstr("trivial bound")));
  box.run(
      R"(rm report.pdf; sed -En '/\\begin\{(tabular|longtable)\}/,/\\end\{(tabular|longtable)\}/p' report.tex > tables.tex)");
  box.write(
      "report.tex",
      R"(\documentclass{article}\usepackage{amssymb,booktabs,longtable}\begin{document}\input{tables}\end{document})");
  EXPECT_THAT(typeset(), AllOf(HasSubstr("taylor.repaired"), HasSubstr("instance L")));
}

TEST_F(Reader, EveryBuiltInFormulaIsTypeset) {
  std::vector<Result> results;
  for (const Claim& claim : registered_claims()) {
    if (claim.kind != Kind::remark) results.push_back(blank_result(claim, {}));
  }
  write(results);
  const Output console = browse();
  expect_sound(console);
  EXPECT_THAT(console.out, AllOf(HasSubstr("formulas: [true]"), HasSubstr("untypeset: []")));
  // These would be shown as their source in LaTeX, and on the page without JavaScript.
  EXPECT_EQ(box.run(R"(grep -o 'data-tex="[^"]*"><code>' index.html)").out, "");
  EXPECT_THAT(typeset(), AllOf(HasSubstr(results.back().id), Not(HasSubstr("[U+"))));
}

TEST_F(Reader, UsersTextStaysText) {
  write({marked_up_result()});
  expect_sound(browse());
  EXPECT_THAT(typeset(), HasSubstr("\\input{ran}"));
  const Output xml = box.run("xmllint --noout junit.xml figures/*.svg");
  EXPECT_EQ(xml.status, 0) << xml.err;
  const std::string markdown = box.run("cmark-gfm --unsafe -e table report.md").out;
  EXPECT_THAT(markdown, HasSubstr("`touch ran`"));
  for (const char* element :
       {"</script>", "<img src=x", "href=\"b\"", "<strong>c<", "<h1>heading", "<b>"}) {
    EXPECT_THAT(markdown, Not(HasSubstr(element)));
  }
  EXPECT_FALSE(exists(box.path() / "ran"));
}

}  // namespace
}  // namespace lemmacheck::test
