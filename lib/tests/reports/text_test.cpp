// Users' text and formulas, in each language of a report.
#include <gmock/gmock.h>

#include <reports/detail/charts.hpp>
#include <reports/detail/escape.hpp>
#include <reports/detail/formula.hpp>
#include <reports/detail/markup.hpp>

#include "reports/samples.hpp"

namespace lemmacheck::reports::detail {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Escape, Html) {
  EXPECT_EQ(html_text("<a href=\"x\">&amp;"), "&lt;a href=&quot;x&quot;&gt;&amp;amp;");
  EXPECT_EQ(html_text("a\x1b\xff"
                      "é"),
            "aé");
}

TEST(Escape, Markdown) {
  EXPECT_EQ(markdown_text("- `a` [b](c) <i>|\n# *d*"), R"(\- \`a\` \[b\](c) \<i\>\| \# \*d\*)");
  EXPECT_EQ(markdown_text("1. a"), "1\\. a");
  EXPECT_EQ(markdown.listing("```\nx"), "````\n```\nx\n````");
  EXPECT_EQ(markdown.code("a`b"), "a\\`b");
}

TEST(Escape, Latex) {
  EXPECT_EQ(latex_text("50% & a_b"), R"(50\% \& a\_b)");
  EXPECT_EQ(latex_text("η 中"), R"(\ensuremath{\eta} {[U+4E2D]})");
  for (const auto write : {latex.text, latex.code, latex.formula, latex.statement}) {
    for (const char* active : {"\\input", "\\end", "^^", "$"})
      EXPECT_THAT(write(test::markup), Not(HasSubstr(active)));
  }
}

TEST(Escape, Csv) {
  for (const std::string formula : {"=A1", "+A1", "-1+2", "@A1", " =A1"})
    EXPECT_EQ(csv_cell(formula), "'" + formula);
  EXPECT_EQ(csv_cell("-1.5e-3"), "-1.5e-3");
  EXPECT_EQ(csv_cell("a,\"b\"\n"), "\"a,\"\"b\"\"\n\"");
}

TEST(Escape, Gnuplot) { EXPECT_EQ(gnuplot_string("`a`\"\n@"), R"("\0140a\0140\0042 \0100")"); }

TEST(Escape, AnchorsAreDistinctAndStayInTheirFolder) {
  EXPECT_EQ(anchor("ls.6-4"), "ls.6-4");
  EXPECT_EQ(anchor("../a b"), "+2E.+2Fa+20b");
  const std::string long_id(300, 'a');
  EXPECT_NE(anchor(long_id + "1"), anchor(long_id + "2"));
  EXPECT_LT(anchor(long_id).size(), 200U);
}

TEST(Prose, DollarsEncloseFormulas) {
  EXPECT_EQ(latex.prose(R"(a $x_1$ b)"), R"(a \(x_{1}\) b)");
  EXPECT_EQ(html.prose(R"(\$1 or $2)"), "$1 or $2");
}

TEST(Formula, IsRewrittenFromKnownCommands) {
  const auto formula = read_formula(R"(\frac12 η^2 \le \sqrt{n})");
  ASSERT_TRUE(formula);
  EXPECT_EQ(formula->latex, R"(\frac{1}{2}\eta ^{2}\le \sqrt{n})");
  EXPECT_THAT(formula->html, HasSubstr("<i>η</i><sup>2</sup> ≤ √"));
}

TEST(Formula, RefusesWhatWouldNotCompileOrWouldRunSomething) {
  for (const char* source :
       {R"(\input{x})", R"(\text{\write18{x}})", R"(\def\a{})", "x^1^2", "{x", "x}", "a & b",
        R"(\left( x)", "x % y", "x $ y", R"(\begin{document}\end{document})", "x^"}) {
    EXPECT_FALSE(read_formula(source)) << source;
  }
  EXPECT_FALSE(read_formula(std::string(1000, '{') + std::string(1000, '}')));
}

TEST(Charts, FitTheGrowthOfEachRun) {
  const auto runs = runs_of(test::linear_regret("printed", "instance L"));
  ASSERT_EQ(runs.size(), 3U);
  EXPECT_EQ(runs[0][0].dimension, 2);
  EXPECT_NEAR(*growth_exponent(runs[0], &Measurement::regret), 1, 1e-12);
  EXPECT_NEAR(*growth_exponent(runs[2], &Measurement::regret), 0.5, 1e-12);
  EXPECT_FALSE(growth_exponent({runs[0][0]}, &Measurement::regret));
}

TEST(Charts, ShadeWhereTheClaimFails) {
  const Figure figure = figures_of(test::sample_results()[1]).at(0);
  ASSERT_EQ(figure.failing.size(), 1U);
  EXPECT_EQ(figure.failing[0].from, -2);
  EXPECT_EQ(figure.failing[0].to, -1);
}

TEST(Figure, IsDrawnFromAnyNumbers) {
  std::vector<Figure> figures;
  for (const double y : {0.0, -1.0, 1e-310, 1e299, double{INFINITY}, double{NAN}}) {
    figures.push_back({.x = {"x", true},
                       .y = {"y", true},
                       .series = {{"s", Series::Style::measured, {{1, y, -1, y}}}}});
  }
  for (const Drawing& drawing : draw(figures)) {
    EXPECT_TRUE(drawing.svg.ends_with("</svg>"));
    EXPECT_TRUE(drawing.pdf.starts_with("%PDF-"));
  }
}

}  // namespace
}  // namespace lemmacheck::reports::detail
