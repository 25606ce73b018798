// Papers: their macros, files, scopes and displays.
#include <gmock/gmock.h>
#include <unistd.h>

#include <random>

#include <lemmacheck/text/paper.hpp>

#include "text/cases.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Paper : public testing::Test {
 protected:
  Paper() { std::filesystem::create_directories(folder_ / "paper"); }
  ~Paper() override { std::filesystem::remove_all(folder_); }

  std::filesystem::path write(const std::string& name, std::string_view text) const {
    std::ofstream(folder_ / "paper" / name, std::ios::binary) << text;
    return folder_ / "paper" / name;
  }

  /// After a line of declarations. A line "%!" stands for a check.
  std::vector<Claim> claims(std::string text, const std::vector<std::string>& folders = {}) const {
    for (auto at = text.find("%!"); at != text.npos; at = text.find("%!"))
      text.replace(at, 2, "% lemmacheck: check");
    return read_paper(write("p.tex", "% lemmacheck: for a, b, c in [1, 2]\n" + text), folders);
  }

  /// Each link as it was read, or why it was not.
  std::vector<std::string> readings(const std::string& text,
                                    const std::vector<std::string>& folders = {}) const {
    std::vector<std::string> all;
    for (const Claim& claim : claims(text, folders)) {
      const std::size_t start = claim.reading.find("claim ") + 6;
      all.push_back(claim.kind == Kind::remark ? claim.about.note
                    : claim.fault.empty()
                        ? claim.reading.substr(start, claim.reading.find('\n', start) - start)
                        : claim.fault);
    }
    return all;
  }

  const std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / fmt::format("lemmacheck-paper-{}", getpid());
};

TEST_F(Paper, MacrosAreExpandedAsTexDoes) {
  for (
      const auto& [definitions, formula, reading] :
      std::initializer_list<std::array<std::string, 3>>{
          {R"(\def\s{ab})", R"(c^\s < \frac\s2)", "c^a * b < a * b / 2"},
          {R"(\newcommand{\p}[2][b]{#1^#2})", R"(\p2 < \p[c]3)", "b^2 < c^3"},
          {R"(\def\d(#1;#2){#1-#2})", R"(\d(a;bc) < 1)", "a - b * c < 1"},
          {R"(\let\old\le \renewcommand{\le}{\old})", R"(a \le b)", "a <= b"},
          {R"(\def\x{a}\let\y\x\def\x{b})", R"(\x < \y)", "b < a"},
          {R"(\def\x{a}\providecommand\x{b}\providecommand\le{>})", R"(\x \le c)", "a <= c"},
          {R"(\def\x{a}{\def\x{b}}\begin{q}\def\x{c}\end{q})", R"(\x < 3)", "a < 3"},
          {R"(\newif\iflong\longtrue\iflong\def\x{a}\else\def\x{b}\fi\iffalse\def\x{c}\fi)",
           R"(\x < 3)", "a < 3"},
          {R"(\def\l#1{\ifx\l#1\else\expandafter\def\csname v#1\endcsname{#1}\expandafter\l\fi}\l abc\l)",
           R"(\va < \vc)", "a < c"},
          {R"(\def\x{a}\def\v{0}\ifnum\v=1 \def\x{b}\fi\if\v1\def\x{b}\fi\unless\iftrue\def\x{b}\fi\bgroup\def\x{b}\egroup)",
           R"(\x < 3)", "a < 3"},
          {R"(\AtBeginDocument{\def\x{a}}\def\x{b}\begin{document})", R"(\x < 3)", "a < 3"},
          {R"(\DeclarePairedDelimiter\abs{\lvert}{\rvert})", R"(\abs*{a} < \abs[\big]{b})",
           "abs(a) < abs(b)"},
          {R"(\NewDocumentCommand\p{O{b}m}{#1^#2})", R"(\p2 < 9)", "b^2 < 9"},
          {"% lemmacheck: \\def\\x{a}\n\\def\\x{b}", R"(\x < 3)", "a < 3"}}) {
    EXPECT_THAT(readings(definitions + "\n%!\n$" + formula + "$"), ElementsAre(reading));
  }
}

TEST_F(Paper, AMacroThatIsNotCertainIsRefused) {
  for (const auto& [definitions, cause] : std::initializer_list<std::array<std::string, 2>>{
           {"", R"(p.tex:4:2: unknown command \x)"},
           {R"(\def\x{\x})", "does not end"},
           {R"(\def\x{\x\x})", "does not end"},
           {R"(\def\y#1{#1#1}\def\x{\y\y})", "does not end"},
           {R"(\ifpdf\def\x{a}\else\def\x{b}\fi)", "not certain"},
           {R"(\def\x{a}\ifthenelse{1}{}{\def\x{b}})", "not certain"}}) {
    EXPECT_THAT(readings(definitions + "\n%!\n$\\x < 3$\n%!\n$a < 3$"),
                ElementsAre(HasSubstr(cause), "a < 3"));
  }
}

TEST_F(Paper, RowsContinueOrStartAnew) {
  const auto of = [&](const std::string& environment, const std::string& rows) {
    return readings(fmt::format("%!\n\\begin{{{0}}}{1}\\end{{{0}}}", environment, rows));
  };
  EXPECT_THAT(of("align", R"(a &< b \\ &\quad - c \\[2pt] &< 3)"),
              ElementsAre("a < b - c", "b - c < 3"));
  EXPECT_THAT(of("align", R"(a &< b \\ -c &< 3)"), ElementsAre("a < b", "-c < 3"));
  EXPECT_THAT(of("align*", R"(a &< b, & c &< 3 a_{})"), ElementsAre("a < b", "c < 3 * a"));
  EXPECT_THAT(of("gather", R"(a < b \\ c < 3)"), ElementsAre("a < b", "c < 3"));
  EXPECT_THAT(of("equation", R"(a < b \quad\text{and}\quad c < 3)"), ElementsAre("a < b", "c < 3"));
  EXPECT_THAT(of("align", R"(a &< b \\ \implies a^2 &< b^2)"),
              ElementsAre("a < b implies a^2 < b^2"));
  EXPECT_THAT(of("align", R"(a &< b && \text{(by $c < 3$)} \\ &\approx c \\ &< 3)"),
              ElementsAre("a < b", HasSubstr("no relation"), "c < 3"));
  EXPECT_THAT(of("align", R"(a &= b^2 & c &= 3)"), ElementsAre("a == b^2", "c == 3"));
  EXPECT_THAT(of("align", R"(a &< b && 1 + c < e^c \\ \text{(Jensen)} \quad &< c = \\ &= 3)"),
              ElementsAre("a < b", "b < c", "c == 3"));
  EXPECT_THAT(of("align", R"(a &< b \\ &\quad (c < 1) \\ &< c && \text{if } b < 2)"),
              ElementsAre("a < b", "b < 2 implies b < c"));
  EXPECT_THAT(of("align", R"(a &< b \\ \text{for } a > 1: \quad c &< 3, \quad c^2 < 9)"),
              ElementsAre("a < b", "a > 1 implies c < 3", "a > 1 implies c^2 < 9"));
  EXPECT_THAT(of("equation", R"(a^2 < b, \quad a < 1)"),
              ElementsAre("a^2 < b", HasSubstr("a claim, or a condition")));
  for (const char* unclear :
       {R"(a < b \\ -a > -b)", R"(a &< b - \\ &- c)", R"(a &< b \text{ plus } + c)"})
    EXPECT_THAT(of("align", unclear), testing::Each(HasSubstr("ambiguous"))) << unclear;
  EXPECT_THAT(of("align", R"(a &< b & c^2 &< 3 \\ &< c & &< 4)").back(), HasSubstr("ambiguous"));
  EXPECT_THAT(of("multline", R"(a < b \\ c < 3)"), testing::Each(HasSubstr("ambiguous")));
}

TEST_F(Paper, AStatementLastsToTheEndOfItsEnvironment) {
  EXPECT_THAT(
      readings("\\begin{proof}\n% lemmacheck: let d = 2\n%!\n$d > 1$\n\\end{proof}\n%!\n$d > 1$"),
      ElementsAre("d > 1", HasSubstr("d is not declared")));
}

TEST_F(Paper, ACheckInALoopSeesTheWholeLoop) {
  const std::vector<Claim> all = claims(R"(% lemmacheck: let s[0] = 0
% lemmacheck: each t in 1..3:
% lemmacheck:   draw X ~ bernoulli(1/2)
% lemmacheck:   check
$\mathbb E_t[s_{t-1} + X] \le 2$
% lemmacheck:   let s[t] = s[t - 1] + X
% lemmacheck: claim "end": E[s[3]] == 3/2
% lemmacheck: check 2 for k in 1..3
$0 \approx s_k \le k$)");
  ASSERT_EQ(all.size(), 3);
  EXPECT_EQ(detail::judge(all[0], parse_inputs("X=[1, 1, 0]")).outcome, Outcome::violated);
  EXPECT_EQ(detail::judge(all[0], parse_inputs("X=[1, 0, 1]")).outcome, Outcome::holds);
  EXPECT_EQ(all[1].id, "p.end");
  EXPECT_TRUE(exhaust(all[1]).proves && exhaust(all[2]).proves);
}

TEST_F(Paper, NoCheckIsLost) {
  EXPECT_THAT(readings("%!\nLet $a$ be so that $a < 3$"),
              ElementsAre(HasSubstr("no relation to check")));
  EXPECT_THAT(readings("\\begin{q}\n%!\n\\end{q} $a < 3$"),
              ElementsAre(HasSubstr("no formula follows")));
  EXPECT_THAT(readings("%!\n$a < 3\n\n%!\n$b < 3$"),
              ElementsAre(HasSubstr("never closed"), "b < 3"));
  EXPECT_THAT(
      readings(
          "\\def\\be{\\begin{equation}}\\def\\ee{\\end{equation}}\n%!\n\\verb|$| \\be a < 3 \\ee"),
      ElementsAre("a < 3"));
  EXPECT_THAT(readings("\\newenvironment{m}{\\[}{\\]}\n%!\n\\begin{m} a < 3 \\end{m}"),
              ElementsAre("a < 3"));
}

TEST_F(Paper, ACheckTakesNoOtherFormulaThanTheOneMeant) {
  for (const char* text : {"%!\n\\begin{boxed} a < 1 \\end{boxed} $a > 0$",
                           "%!\n\\ensuremath{a \\le 1} $a > 0$", "\\[ a < 1 \\] %!\n$a > 0$",
                           "%!\n\\section{A} $a > 0$", "%!\n\\ifpdf $a > 0$ \\else $a < 1$ \\fi"})
    EXPECT_THAT(readings(text), ElementsAre(HasSubstr("this check"))) << text;
  EXPECT_THAT(readings("\\newenvironment{t}{\\align}{\\endalign}\n%!\n\\begin{t} a &< 3 \\end{t}"),
              ElementsAre("a < 3"));
}

TEST_F(Paper, NoCommentIsIgnoredInSilence) {
  for (const char* text :
       {"% Lemmacheck : check\n$a < 1$", "\\iffalse\n%!\n$a < 1$", "\\def\\unused{\n%!\n$a < 1$}"})
    EXPECT_THAT(readings(text), ElementsAre(HasSubstr("not obeyed"))) << text;
  EXPECT_THAT(readings("\\begin{q}\n% lemmacheck: chek\n$a < 1$\\end{q}"),
              ElementsAre(HasSubstr("expected a statement")));
  EXPECT_THAT(
      readings("\\iffalse\n%!\n$a < 1$\\fi \\def\\used{\n%!\n$a < 3$}\\ifpdf\\endinput\\fi\\used"),
      ElementsAre("a < 3"));
}

TEST_F(Paper, AnAssumptionEndsWithItsBranchOrItsEnvironment) {
  for (const char* text : {"\\ifpdf\n% lemmacheck: assume a < 1.1\n\\fi",
                           "\\begin{q}\n% lemmacheck: assume a < 1.1\n\\begin{itemize}\\end{q}"})
    EXPECT_THAT(claims(std::string(text) + "\n%!\n$a < 3$").at(0).reading,
                testing::Not(HasSubstr("assume")))
        << text;
}

TEST_F(Paper, OnlyItsOwnFolderIsRead) {
  write("../outside.tex", "\\def\\x{a}");
  write("own.sty", "\\def\\y{b}");
  write("part.tex", "\r\n% lemmacheck: check\r\n$a < 3$ caf\xE9\r\n\\input{part}");
  std::filesystem::create_symlink(folder_ / "outside.tex", folder_ / "paper/link.tex");
  const std::string use = "\\usepackage{amsmath,own}\n%!\n$\\x < \\y$";
  for (const std::string name : {"../outside", "link"}) {
    EXPECT_THAT(readings("\\input{" + name + "}" + use),
                ElementsAre(HasSubstr("unknown command"), HasSubstr("outside the paper's folder")));
    EXPECT_THAT(readings("\\input{" + name + "}" + use, {folder_}), ElementsAre("a < b"));
  }
  EXPECT_THAT(readings("\\include{part}\\input absent "),
              ElementsAre("a < 3", HasSubstr("part.tex:4:1: part includes itself"),
                          HasSubstr("absent was not found")));
  EXPECT_EQ(claims("\\input{part}")[0].file, "part.tex");
  EXPECT_EQ(claims("\\input{part}")[0].line, 3);
}

TEST_F(Paper, ScanOffersEachDeclarationOnce) {
  const auto displays = scan_paper(write("p.tex", R"(\[ \sum_{t=1}^T \|x_t\| \le \hat\eta \] \[ T \]
\[ T \le 2 \lesssim K \] $T > 0$)"));
  ASSERT_EQ(displays.size(), 2);
  EXPECT_THAT(displays[0].comments,
              ElementsAre("% lemmacheck: for T in ?", R"(% lemmacheck: for $\hat{\eta}$ in ?)",
                          "% lemmacheck: for x in ?^(?, ?)", "% lemmacheck: check"));
  EXPECT_THAT(displays[1].comments, ElementsAre("% lemmacheck: check 1"));
  EXPECT_THAT(displays[1].faults, ElementsAre(HasSubstr("lesssim")));
}

TEST_F(Paper, DamagedPapersAreReadOrRefusedByPlace) {
  std::vector<std::string> texts;
  for (const char* name : {"small-loss", "ucb-counts", "linear-widths"})
    texts.push_back(text_of(fmt::format("{}/papers/{}.tex", TEST_DATA, name)));
  write("macros-small-loss.tex", text_of(TEST_DATA "/papers/macros-small-loss.tex"));
  std::istringstream list(
      R"({ } $ $$ & \\ ^ _ ' | \| ( ) [ ] \{ # % , . ! \left \right \over \frac \sqrt \text{ \def \let \csname \iffalse \else \fi \expandafter \begin{cases} \begin{ \end{ \sum \max \int \log \mathbb{E} \Pr \nabla \quad \forall \in \le = \dots \hat \bf \kern \underbrace \stackrel \mid \mathbf{1} {} ^{} _{} () \top \implies)");
  const std::vector<std::string> words{std::istream_iterator<std::string>(list), {}};
  std::mt19937 random(1);
  int readable = 0;
  const int cases = fuzz_cases(500);
  for (int i = 0; i < cases; ++i) {
    std::string text = texts[random() % texts.size()];
    for (auto edits = 1 + random() % 12; edits > 0; --edits)
      text.replace(random() % text.size(), random() % 2 * (random() % 8),
                   random() % 9 == 0 ? std::string(1, static_cast<char>(1 + random() % 255))
                                     : words[random() % words.size()] + " ");
    const std::filesystem::path file = write("p.tex", text);
    scan_paper(file);
    try {
      for (const Claim& claim : read_paper(file)) {
        readable += claim.in_real ? 1 : 0;
        if (!claim.fault.empty()) {
          ASSERT_THAT(claim.fault, testing::ContainsRegex("^[a-z-]+.tex:[0-9]+:")) << text;
        }
      }
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("marks no formula"));
    }
  }
  EXPECT_GT(readable, cases);
}

}  // namespace
}  // namespace lemmacheck::test
