// Properties that every row of the table of functions, and every family of domains, must have.
#include <gmock/gmock.h>

#include <random>

#include <lemmacheck/language/detail/calculus.hpp>
#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/write.hpp>

#include "text/cases.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using detail::language::all_families;
using detail::language::all_functions;
using detail::language::Circuit;
using detail::language::Function;
using detail::language::Objective;
using detail::language::Program;
using detail::language::Symbol;

bool overlap(const Real& a, const Real& b) {
  return !certainly_less(a, b) && !certainly_less(b, a);
}

std::string written(const std::string& text) {
  const auto script = detail::language::read_script(text, "test.claim");
  return as_text(*script, script->statements);
}

/// Where it has a value.
std::optional<Real> value_of(const Function& row, const std::vector<Real>& x) {
  try {
    return row.pointwise->enclosed(x.data());
  } catch (const Undefined&) {
    return std::nullopt;
  }
}

/// Calls `test` on each pointwise row at the same few hundred points, with the value there.
void at_many_points(const std::function<void(const Function&, std::vector<Real>,
                                             const std::optional<Real>&)>& test) {
  for (const Function& row : all_functions()) {
    if (!row.pointwise) continue;
    std::mt19937 random(1);
    int defined = 0;
    for (int i = 0; i < 200; ++i) {
      std::vector<Real> x;
      for (int k = 0; k < row.arity(); ++k) {
        x.push_back(Real::ratio(static_cast<int>(random() % 13) - 4, i % 2 == 0 ? 1 : 8));
      }
      if (row.name() == "(if)") x[0] = i % 3 == 0 ? 1 : 0;
      SCOPED_TRACE(fmt::format("{} at {}, {}", row.name(), x.front().str(), x.back().str()));
      try {
        const std::optional<Real> y = value_of(row, x);
        defined += y ? 1 : 0;
        test(row, x, y);
      } catch (const Undecided&) {  // It claims nothing there.
      }
    }
    EXPECT_GT(defined, 20) << row.name();
  }
}

TEST(Table, DoubleLiesNearTheEnclosure) {
  at_many_points([](const Function& row, const std::vector<Real>& x, const std::optional<Real>& y) {
    std::vector<double> rounded;
    for (const Real& entry : x) rounded.push_back(entry.to_double());
    const double z = row.pointwise->rounded(rounded.data());
    ASSERT_EQ(std::isnan(z), !y);
    if (!y) return;
    const Real error = y->is_infinite() ? 0 : (1 + abs(*y)) * Real::parse("1e-13");
    EXPECT_TRUE(overlap(Real::exactly(z), *y + Real::hull(-error, error))) << z << " for " << *y;
  });
}

TEST(Table, SeriesEncloseValues) {
  at_many_points([](const Function& row, std::vector<Real> x, const std::optional<Real>&) {
    const Real step = Real::ratio(1, 50);
    for (int moved = row.name() == "(if)" ? 1 : 0; moved < row.arity(); ++moved) {
      detail::Expansion expansion(3);
      std::vector<detail::Series> operands;
      for (const Real& entry : x) operands.push_back(detail::constant_series(entry));
      const detail::Series t = expansion.parameter(step, 1);
      operands[moved] = expansion.add(operands[moved], t);
      std::optional<detail::Series> series;
      try {
        series = apply(expansion, row, operands);
      } catch (const Undefined&) {
        continue;
      }
      std::vector<Real> there = x;
      there[moved] += step;
      const std::optional<Real> y = value_of(row, there);
      ASSERT_TRUE(y);
      Real sum;
      for (const auto& [monomial, coefficient] : *series) {
        const Real exponents[] = {Real::ratio(monomial[0][detail::power_slot], detail::scale_unit),
                                  Real::ratio(monomial[0][detail::log_slot], detail::scale_unit)};
        sum += coefficient * pow(1 / step, exponents[0]) * pow(log(1 / step), exponents[1]);
      }
      EXPECT_TRUE(overlap(sum, *y)) << *y << " is not in " << sum;
    }
  });
}

TEST(Table, DerivativesMatchDifferences) {
  at_many_points([](const Function& row, const std::vector<Real>& x, const std::optional<Real>& y) {
    const Real h = Real::parse("1e-20");
    for (int moved = row.name() == "(if)" ? 1 : 0; moved < row.arity() && y && is_finite(*y);
         ++moved) {
      Circuit circuit(true);
      std::array<Symbol, 3> operands;
      for (int k = 0; k < row.arity(); ++k)
        operands[k] = k == moved ? circuit.input() : circuit.constant(x[k]);
      const Symbol slope = circuit.derivative(circuit.apply(row, operands), operands[moved]);
      Program<Real> program(circuit, {&slope, 1}, {&operands[moved], 1});
      program.run({&x[moved], 1});
      std::vector<Real> there = x;
      there[moved] += h;
      const std::optional<Real> next = value_of(row, there);
      if (!next || !program.find(slope) || !is_finite(program[slope])) continue;
      const Real error = (1 + abs(program[slope])) * Real::parse("1e-9");
      EXPECT_TRUE(overlap((*next - *y) / h + Real::hull(-error, error), program[slope]))
          << program[slope] << " for " << (*next - *y) / h;
    }
  });
}

/// The integral is Arb's, from the row's continuation; the slope is the row's own.
TEST(Table, ContinuationsAgreeWithValues) {
  for (const Function& row : all_functions()) {
    if (!row.pointwise || row.name() == "factorial" || row.name() == "binom") continue;
    Circuit circuit(true);
    const Symbol x = circuit.input();
    const Symbol other = circuit.constant(Real::ratio(3, 2));
    const Objective F{circuit,
                      {x},
                      row.name() == "(if)" ? circuit.apply(row, {1, x, other})
                                           : circuit.apply(row, {x, row.arity() > 1 ? other : 0})};
    const Real from = Real::ratio(1, 3);
    const Real h = Real::parse("1e-12");
    Program<Real> program(circuit, {&F.value, 1}, F.inputs);
    program.run({&from, 1});
    EXPECT_LT(abs(integral(F, from, from + h) / h - program[F.value]), 100 * h) << row.name();
  }
}

/// A use of the row on operands of the shapes that it asks for. They depend on s.
std::string use_of(const Function& row) {
  std::vector<std::string> operands;
  for (const char letter : row.shape.operands) {
    const bool first = operands.empty();
    operands.emplace_back(letter == 'n' ? (row.name() == "kl" ? (first ? "s" : "s^2") : "2")
                          : letter == 'm' || letter == 's' ? "[[2, s], [s, 3]]"
                          : letter == 'a'                  ? "[[s, 1], [2, s^2]]"
                          : first                          ? "[s, 1/3]"
                                                           : "[3/4, s^2]");
  }
  if (row.name() == "factorial" || row.name() == "binom") std::ranges::fill(operands, "[3, 2]");
  using detail::language::Binding;
  return detail::language::fill(pattern_of(row.name(), row.notation, false), operands.size(),
                                [&](std::size_t i, Binding) { return operands[i]; });
}

bool can_be_typed(const Function& row) {
  return row.name()[0] != '(' || !row.notation.text.empty();
}

TEST(Table, EveryRowIsTheSameOnEveryScalar) {
  for (const Function& row : all_functions()) {
    if (!can_be_typed(row)) continue;
    const std::string f = fmt::format("let f(s) = sum(({})^2)\n", use_of(row));
    SCOPED_TRACE(f);
    const Claim value = parse(f + "claim f(5/8) >= 0");
    EXPECT_NEAR(run_in_double(value).claims.at(0).left,
                run_in_real(value).comparison->left.to_double(), 1e-11);
    // On symbols, by the derivative that they give.
    const std::string slope =
        f + "claim abs(diff(f)(5/8) - (f(5/8 + 1e-20) - f(5/8)) / 1e-20) < 1e-15";
    const bool opaque =
        row.name().starts_with("eig") || row.name().starts_with("arg") || row.name() == "opnorm";
    if (opaque) {
      EXPECT_THAT(refusal(slope), testing::HasSubstr("cannot be differentiated"));
    } else {
      EXPECT_EQ(outcome(slope), Outcome::holds);
    }
  }
}

TEST(Table, PrintedTextParsesBack) {
  for (const Function& row : all_functions()) {
    if (!can_be_typed(row)) continue;
    const std::string text =
        fmt::format("let s = 5/8\nclaim sum(2 / -({0})^3 - (1 - ({0}))) < inf", use_of(row));
    const std::string once = written(text);
    EXPECT_EQ(written(once), once);
    if (outcome(text) == Outcome::undefined) continue;
    EXPECT_TRUE(overlap(judged(text).comparison->left, judged(once).comparison->left)) << once;
  }
}

TEST(Table, EveryNameIsInTheManual) {
  const std::string manual = text_of(TEST_DATA "/../../../docs/claim-language.md");
  const auto expect_named = [&](std::string_view name) {
    if (std::isalpha(name[0]) == 0) return;
    EXPECT_THAT(manual, testing::ContainsRegex(fmt::format("[` ]{}[`( ]", name))) << name;
  };
  for (const Function& row : all_functions()) expect_named(row.name());
  for (const auto& family : all_families()) expect_named(family.name);
}

/// Ends, simple numbers and long ones.
class RandomChoices : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override {
    using BlockKind = Block<Real>::Kind;
    if (block.kind == BlockKind::distributions && block.columns == 0) throw EmptyDomain();
    const Real low = is_finite(block.low) ? block.low : -Real::parse("1e30");
    const Real high = is_finite(block.high) ? block.high : Real::parse("1e30");
    entries_.clear();
    for (Index i = 0; i < block.rows * block.columns; ++i) {
      const bool open = block.low_open || block.high_open || block.kind == BlockKind::distributions;
      const Real share =
          Real::ratio(static_cast<int>(random_() % (open ? 6 : 8)) + (open ? 1 : 0), 7);
      const Real x =
          low + (high - low) * (random_() % 4 == 0 ? share * Real::parse("1e-400") : share);
      entries_.push_back(block.kind == BlockKind::integers ? floor(x) : x);
    }
    for (auto row = entries_.begin();
         block.kind == BlockKind::distributions && row != entries_.end(); row += block.columns) {
      const Real total = std::accumulate(row, row + block.columns, Real());
      std::for_each(row, row + block.columns, [&](Real& x) { x /= total; });
    }
    return entries_;
  }

 private:
  std::mt19937 random_;
  std::vector<Real> entries_;
};

TEST(Table, PointsOfEveryDomainAreMembersAndPrintAsThemselves) {
  std::set<std::string_view> met;
  for (const char* domain :
       {"(0, 2]", "R", "R^n", "[-1, 1]^(n, m)", "2..inf", "(-2..2)^(n, m)", "{-1, 1/2}",
        "{-1, 1}^(n, m)", "simplex(m)", "simplex(m)^n", "interior(simplex(m))^n", "ball(m)",
        "ball(m, 3/2)^n", "nonincreasing((0, 1]^m)^n", "nondecreasing((0..3)^n)", "symmetric(n)",
        "psd(n)", "pd(n)", "doubly_stochastic(n)"}) {
    const std::string text =
        fmt::format("for n, m in 0..3\nfor x in {0}\nclaim x in {0} and sum(x + 1) < inf", domain);
    const auto script = detail::language::read_script(text, "test.claim");
    met.insert(script->statements[1].domain->family->name);
    EXPECT_EQ(written(written(text)), written(text));
    const Claim claim = parse(text);
    RandomChoices choices;
    int drawn = 0;
    for (int i = 0; i < 40; ++i) {
      detail::Transcript<Real> first;
      Trial<Real> trial(first, choices);
      try {
        claim.in_real(trial);
      } catch (const EmptyDomain&) {
        continue;
      }
      ++drawn;
      const detail::Judgement again =
          detail::judge(claim, parse_inputs(format_inputs(first.inputs)));
      ASSERT_LE(again.outcome, Outcome::tie)
          << domain << " at " << format_inputs(first.inputs) << again.message;
      const Matrix<Real>& x = first.inputs.back().entries;
      const Matrix<Real>& y = again.inputs.back().entries;
      EXPECT_TRUE(x.rows() == y.rows() && x.cols() == y.cols() && x == y) << domain;
    }
    EXPECT_GT(drawn, 10) << domain;
  }
  EXPECT_EQ(met.size(), all_families().size());
}

}  // namespace
}  // namespace lemmacheck::test
