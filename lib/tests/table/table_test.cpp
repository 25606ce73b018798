#include <gmock/gmock.h>

#include <lemmacheck/table/table.hpp>

namespace lemmacheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

template <TableScalar T = double>
Table<T> table_of(const std::string& text) {
  std::istringstream in(text);
  return read_table<T>(in, "t.csv");
}

TEST(Table, ReadsEveryWayOfSavingTheSameNumbers) {
  for (const char* text : {
           "0.5,0.25,1\n0,-1.5,0.125\n",
           "0.5,0.25,1\r\n0,-1.5,0.125",
           "0.5,0.25,1\r0,-1.5,0.125\r",
           "\uFEFF0.5,0.25,1\n0,-1.5,0.125\n",
           "\uFEFF\"a\",\"b\",\"c\"\r\n\"0.5\",\"0.25\",\"1\"\r\n\"0\",\"-1.5\",\"0.125\"\r\n",
           "0.5;0.25;1\n0;-1.5;0.125\n",
           "0,5;0,25;1\n0;-1,5;0,125\n",
           "0,5\t0,25\t1\n0\t-1,5\t0,125\n",
           "\"0,5\",\"0,25\",1\n0,\"-1,5\",\"0,125\"\n",
           "1/2,1 / 4,+1\n0.0,−3/2,1.25E-1\n",
           ".5, 0.25,\t1.\u00a0\n 0 , \" -1.5\", 125e-3\n",
           "\n\n0.5,0.25,1,\n   \n,,,\n0,-1.5,0.125,\n\n",
           "Losses\n0.5,0.25,1\n0,-1.5,0.125\n",
           "Losses, second try\n0.5,0.25,1\n0,-1.5,0.125\n",
           "Losses; run 3, 2024\n0.5,0.25,1\n0,-1.5,0.125\n",
           "Losses, March, 2024\n\n0.5,0.25,1\n0,-1.5,0.125\n",
           "The \"good\" run,,\n2024-03-01\nRounds,2\ne1,e2,e3\n0.5,0.25,1\n0,-1.5,0.125\n",
           "sep=;\nVerluste, M\xe4rz;;\n\"arm\n1\";arm 2, new;=A1\n0,5;0,25;1\n0;-1,5;0,125\n",
           ",,\n,a,b,c\n,0.5,0.25,1\n,0,-1.5,0.125\n",
           ",a,b,c\n0,0.5,0.25,1\n1,0,-1.5,0.125\n",
           "Round;a;b;c\n1;0,5;0,25;1\n2;0;-1,5;0,125\n",
       }) {
    SCOPED_TRACE(text);
    EXPECT_EQ(table_of(text).width, 3);
    EXPECT_THAT(table_of(text).entries, ElementsAre(0.5, 0.25, 1, 0, -1.5, 0.125));
    EXPECT_THAT(table_of<Real>(text).entries,
                ElementsAre(Real::ratio(1, 2), Real::ratio(1, 4), 1, 0, Real::ratio(-3, 2),
                            Real::ratio(1, 8)));
  }
}

TEST(Table, KeepsDecimalsAndFractionsExact) {
  const Matrix<Real> A = table_of<Real>("0.1,1/3\n1e-400,0.12345678901234567890123\n").matrix();
  EXPECT_EQ(A(0, 0), Real::ratio(1, 10));
  EXPECT_EQ(A(0, 1), Real::ratio(1, 3));
  EXPECT_EQ(A(1, 0), pow(Real(10), -400));
  EXPECT_EQ(A(1, 1).str(), "12345678901234567890123/100000000000000000000000");
  EXPECT_THAT(table_of("0.1,1/3,1e-400,1/30000000000").entries,
              ElementsAre(0.1, 1.0 / 3, 0, 1 / 3e10));
}

TEST(Table, AnUnquotedCommaSeparatesColumnsUnlessSomethingElseDoes) {
  EXPECT_THAT(table_of("0,5\n1,250\n").entries, ElementsAre(0, 5, 1, 250));
  EXPECT_THAT(table_of("Run; 3\n0,1\t\n").entries, ElementsAre(0, 1));
  EXPECT_THAT(table_of("1,250;0\n").entries, ElementsAre(1.25, 0));
  EXPECT_THAT(table_of("loss\n0.5\n1\n").entries, ElementsAre(0.5, 1));
}

TEST(Table, KeepsAFirstColumnThatIsNotPlainlyACounter) {
  EXPECT_EQ(table_of("0,1\n1,0\n").width, 2);
  EXPECT_EQ(table_of("a,b\n0,1\n1,0\n").width, 2);
  EXPECT_EQ(table_of("t,u\n1,0\n0,1\n").width, 2);
}

TEST(Table, KnowsWhereItsNumbersStandInTheFile) {
  const TableLayout layout = table_of("Title\r\n\r\nt,a\r\n1,0\r\n2,0\r\n\r\n3,0\r\n").layout;
  EXPECT_EQ(layout.file_row(1), 4);
  EXPECT_EQ(layout.file_row(2), 5);
  EXPECT_EQ(layout.file_row(3), 7);
  EXPECT_EQ(layout.file_column(1), 2);
  EXPECT_TRUE(layout.numbered);
}

TEST(Table, NamesTheRowAndColumnOfAFault) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "row 1, column 1: the file is empty"},
      {"\xef\xbb\xbf\r\n,,\r\n", "row 1, column 1: the file is empty"},
      {"a,b\n", "row 2, column 1: no row of numbers"},
      {"0,1\r\n\r\n0\r\n", "row 3, column 2: the row ends at column 1"},
      {"0,1\n0,1,1\n", "row 2, column 3: the row ends at column 3"},
      {"0,1,0\n0,,1\n", "row 2, column 2: the cell is empty"},
      {",1\n0,1\n", "row 1, column 1: the cell is empty"},
      {"a,b\n,1\n", "row 2, column 1: the cell is empty"},
      {"0,1\n0,NaN\n", "row 2, column 2: 'NaN' is not a finite number"},
      {"nan,nan\n0,1\n", "row 1, column 1: 'nan' is not a finite"},
      {"a;b\n#DIV/0!;-inf\n0;1\n", "row 2, column 1: '#DIV/0!' is not a finite"},
      {"1/0,1/0\n0,1\n", "row 1, column 1: '1/0' is not a number"},
      {"0,O.5\n0,1\n", "row 1, column 2: 'O.5' is not a number"},
      {"a,b,c\nabout,1\n0,1,0\n", "row 2, column 1: 'about' is not a number"},
      {"name,x\nleft,1\nright,0\n", "row 2, column 1: 'left' is not a number"},
      {"0,1\na,b\n0,1\n", "row 2, column 1: 'a' is not a number"},
      {"0.5 0.25\n0 1\n", "row 1, column 1: '0.5 0.25' is not a number; separate"},
      {"0;1\n0,1\n1,0\n", "row 1, column 1: '0;1' is not a number; separate"},
      {"a,b\n0,5,0,25\n", "row 2, column 3: the row has 4 columns and the header in row 1 has 2"},
      {"0,5;1.250\n", "row 1, column 2: '1.250' is ambiguous"},
      {"0.5\t1,250\n", "row 1, column 2: '1,250' is ambiguous"},
      {"0,\"1,250\"\n", "row 1, column 2: '1,250' is ambiguous"},
      {"0;1.250,5\n", "row 1, column 2: '1.250,5' is not a number"},
      {"0,1\n0,\"1\n1,0\n", "row 2, column 2: a quote is opened and not closed"},
      {"\"Best\" run\n0,1\n1,\"0\"\n1,1\n", "row 1, column 1: a quote is not closed"},
      {"0,1\n\x1b[2J,1\n", "row 2, column 1: ' [2J' is not a number"},
      {std::string("\xff\xfe"
                   "0\0,\0"
                   "1\0",
                   8),
       "row 1, column 1: this is a workbook, UTF-16"},
      {"0,\"" + std::string(200'000, '1'), "row 1, column 2: the cell is over 65536 bytes"}};
  for (const auto& fault : faults) {
    const auto refusal = ThrowsMessage<InputError>(HasSubstr("t.csv: " + fault.second));
    EXPECT_THAT([&] { table_of<double>(fault.first); }, refusal);
    EXPECT_THAT([&] { table_of<Real>(fault.first); }, refusal);
  }
  EXPECT_THAT([] { table_of("0,1e400"); }, ThrowsMessage<InputError>(HasSubstr("too large")));
}

TEST(Table, ReadsAcrossItsBuffers) {
  std::string text = "a;b\r\n";
  for (int t = 0; t < 30'000; ++t) text += std::to_string(t) + ",5;\"1/4\"\r\n";
  const Table<double> table = table_of(text);
  ASSERT_EQ(table.rows(), 30'000);
  for (int t = 0; t < 30'000; ++t)
    ASSERT_EQ(table.entries[2 * t] + table.entries[2 * t + 1], t + 0.75);
  EXPECT_THAT([&] { table_of(text + "0;x"); },
              ThrowsMessage<InputError>(HasSubstr("row 30002, column 2")));
}

TEST(Table, NamesAFileThatCannotBeRead) {
  EXPECT_THAT([] { read_table<double>(TEST_DATA "/absent.csv"); },
              ThrowsMessage<InputError>(HasSubstr("absent.csv: No such file")));
  EXPECT_THAT([] { read_table<double>(TEST_DATA); },
              ThrowsMessage<InputError>(HasSubstr("Is a directory")));
}

}  // namespace
}  // namespace lemmacheck
