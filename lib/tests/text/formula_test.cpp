// Formulas in LaTeX, each beside its reading or its refusal.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/write.hpp>

#include "text/cases.hpp"
#include "text/samples.hpp"

namespace lemmacheck::test {
namespace {

using testing::HasSubstr;
using Pairs = std::initializer_list<std::pair<std::string_view, std::string_view>>;

constexpr std::string_view declarations = R"(for K, T, n in 2..3
for j in 1..K
for a, b, c, η, η_0, ε, x_star in [1, 2]
for $\hat a$, $\mathbf{b}$, $\mathrm{Reg}$ in [1, 2]
for x, y, p in [1, 2]^K
for g in [1, 2]^(T, K)
for A, B in pd(K)
let f(u) = u^2
let h(t, u) = t * u
let V[0] = A
let V[t] = V[t - 1] + outer(g[t], g[t]) for t in 1..T
let w[t] = g[t] for t in 1..T
draw X, Y ~ bernoulli(1/2)
)";

std::string tree_of(std::string_view expression) {
  const auto script = detail::language::read_script(
      fmt::format("{}let z = {}\nclaim a > 0", declarations, expression), "test.claim");
  return as_text(*script, script->statements.end()[-2].value);
}

void expect_readings(Pairs pairs) {
  for (const auto& [formula, text] : pairs) {
    try {
      EXPECT_EQ(tree_of(fmt::format("${}$", formula)), tree_of(text)) << formula;
    } catch (const InputError& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

void expect_refusals(Pairs pairs) {
  for (const auto& [formula, cause] : pairs) {
    try {
      ADD_FAILURE() << formula << " was read as " << tree_of(fmt::format("${}$", formula));
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(),
                  testing::AllOf(testing::StartsWith("test.claim:14:"), HasSubstr(cause)));
    }
  }
}

TEST(Formula, EachSampleEqualsItsReading) {
  const std::vector<Claim> steps =
      parse_claims(text_of(TEST_DATA "/papers/readings.claim"), "readings.claim");
  ASSERT_EQ(steps.size(), 36);
  for (const Claim& step : steps) {
    EXPECT_LE(run_in_real(step).outcome, Outcome::tie) << step.id;
    EXPECT_THAT(step.reading, testing::AllOf(HasSubstr("claim "), testing::Not(HasSubstr("$"))));
  }
}

// clang-format off
TEST(Formula, Names) {
  expect_readings({{R"(\epsilon + \varepsilon \eta_0 + \eta)", "ε + ε * η_0 + η"},
                   {R"(\hat{a} \widehat a + \bm b + {\bf b} b)", "â * â + b_bold + b_bold * b"},
                   {R"(x^* + x^\star + x^{\ast 2})", "x_star + x_star + x_star^2"},
                   {R"(\text{Reg} + \operatorname{Reg} + Reg)", "Reg + Reg + Reg"},
                   {R"(A_{jj} + g_{1,j} + g_1(j)^2 + g_1^2(j))", "A[j, j] + g[1, j] + g[1, j]^2 + g[1, j]^2"},
                   {R"(w^{(1)})", "w[1]"},
                   {R"(h_n(a) + f'(a) + f^2(a) + a(b + c))", "h(n, a) + diff(f)(a) + f(a)^2 + a * (b + c)"}});
}

TEST(Formula, Arithmetic) {
  expect_readings({{R"({a + b}^2 c)", "a + b^2 * c"},
                   {R"({a \over b + c} + {n \choose 2} + \nicefrac ab)", "a / (b + c) + binom(n, 2) + a / b"},
                   {R"(a / b \cdot c + a \times -b)", "a / b * c + a * -b"},
                   {R"(|a| - 2|b| + |1 - a|b|| + ||x||)", "abs(a) - 2 * abs(b) + abs(1 - a * abs(b)) + norm(x)"},
                   {R"(\ln(n - 1)! + \log\log n + \log_{10} a / b)", "log(factorial(n - 1)) + log(log(n)) + log10(a) / b"},
                   {R"(\exp\{-a\} + \mathrm{e}^{a} + \sin(a)^2 + [a - b]^+)", "exp(-a) + exp(a) + sin(a)^2 + max(a - b, 0)"},
                   {R"(a + \underbrace{b + c}_{\le 4} + \textcolor{red}{a} {\color{blue} b})", "a + (b + c) + a * b"},
                   {R"(\int_0^a u^2 + 1 \, \mathrm{d}u + b)", "integral(u^2 + 1 for u in [0, a]) + b"},
                   {R"(\begin{cases} a, & \text{if } a > b, \\ 0 & \text{otherwise.} \end{cases})", "if a > b then a else 0"}});
}

TEST(Formula, Matrices) {
  expect_readings({{R"(x^T A y + x \cdot y + \langle x, y \rangle_A)", "x @ A @ y + dot(x, y) + dot(x, A @ y)"},
                   {R"(A (x + y) + (A B)^\top x)", "A @ (x + y) + transpose(A @ B) @ x"},
                   {R"(x y^\intercal + A^{-2} + V_{T}^{-1})", "outer(x, y) + inv(A) @ inv(A) + inv(V[T])"},
                   {R"(\|A\|_F + \|A\|_2 + \lambda_{\min}(A) + \operatorname{Tr}(AB))", "norm(A) + opnorm(A) + eigmin(A) + trace(A @ B)"},
                   {R"(\langle p, x^2 \rangle + \mathrm{KL}(p \,\|\, x) + D_{KL}(p || y))", "dot(p, x^2) + kl(p, x) + kl(p, y)"},
                   {R"(A(a + b) + I_K)", "A * (a + b) + eye(K)"},
                   {R"((Ax)_j)", "(A @ x)[j]"}});
}

TEST(Formula, Ranges) {
  expect_readings({{R"(\sum_{t \in [T]} \sum_i g_{t,i} - 1)", "sum(sum(g[t, i] for i in 1..K) for t in 1..T) - 1"},
                   {R"(\sum_t w_{t,1})", "sum(w[t, 1] for t in 1..T)"},
                   {R"(\sum_{i \ne k} x_i y_k)", "sum(x[i] * y[k] for i in 1..K for k in 1..K if i != k)"},
                   {R"(\sum_{1 \le i < k \le K} x_i y_k)", "sum(x[i] * y[k] for i in 1..K for k in 1..K if 1 <= i < k <= K)"},
                   {R"(\sum_{i > j} x_i + \sum_{s < a} s)", "sum(x[i] for i in j + 1..K) + sum(s for s in 1..ceil(a) - 1)"},
                   {R"(\sum_{i : x_i > a} y_i + \prod_{i, k = 1}^K A_{ik})", "sum(y[i] for i in 1..K if x[i] > a) + prod(A[i, k] for i in 1..K for k in 1..K)"},
                   {R"(\sum_{\substack{i = 1 \\ i \ne j}}^K -x_i)", "sum(-x[i] for i in 1..K if i != j)"},
                   {R"(\max_{i = 1, \dots, K} x_i + \max\{y_i : i \in [K]\})", "max(x[i] for i in 1..K) + max(y[i] for i in 1..K)"},
                   {R"(\max_{0 \le t \le 1} t (1 - t))", "max(t * (1 - t) for t in [0, 1])"},
                   {R"(\sum_{t \in [T], j \in [K]} g_{t,j})", "sum(g[t, j] for t in 1..T for j in 1..K)"},
                   {R"(\sum_{t \le T, j \le K} g_{t,j})", "sum(g[t, j] for t in 1..T for j in 1..K)"},
                   {R"(|\{i : x_i > a\}| + 3\,2^n + 1\,000)", "sum(1 for i in 1..K if x[i] > a) + 3 * 2^n + 1000"},
                   {R"(\min_{u > 0} (u + a / u) + \arg\max_i x_i)", "min(u + a / u for u in (0, inf)) + argmax(x[i] for i in 1..K)"}});
}

TEST(Formula, Chance) {
  expect_readings({{R"(\mathbb{E}[X]^2 + \mathbf E X^2 + \operatorname{Var}(X))", "E[X]^2 + E[X^2] + Var[X]"},
                   {R"(\Pr(X = 1, Y = 0) + \mathbb P\{|X| > 0 | Y = 1\})", "P[X == 1 and Y == 0] + P[abs(X) > 0 given Y == 1]"},
                   {R"(\mathbb{E}\left[X \,\middle|\, Y = 1\right])", "E[X given Y == 1]"},
                   {R"(\mathbf 1_{\{a > b\}} + \mathbb I[a > b] + 1_{a > b})", "(a > b) + (a > b) + (a > b)"},
                   {R"(P(\exists i \le K : x_i > X))", "P[exists i in 1..K: x[i] > X]"},
                   {R"(\mathbb E_{i \sim p}[x_i])", "sum(p[i] * x[i] for i in 1..rows(p))"}});
}

TEST(Formula, Conditions) {
  expect_readings({{R"(a \stackrel{(i)}{\le} b \not= c.)", "a <= b != c"},
                   {R"(x_i \le a \quad \forall i \in [K])", "forall i in 1..K: x[i] <= a"},
                   {R"(\forall i \in [K], x_i \le a)", "forall i in 1..K: x[i] <= a"},
                   {R"(x_i \le a \quad (i = 1, \ldots, K))", "forall i in 1..K: x[i] <= a"},
                   {R"(a \le b \quad \text{whenever $c \ge 1$})", "c >= 1 implies a <= b"},
                   {R"(a \le b \implies A \preceq B)", "a <= b implies A ⪯ B"}});
}

TEST(Formula, TwoReadingsAreBothShown) {
  expect_refusals({{R"(\log KT)", "log(K * T) or log(K) * T"},
                   {R"(a/2b)", "a / (2 * b) or (a / 2) * b"},
                   {R"(2\frac12)", "2 + 1 / 2 or 2 * (1 / 2)"},
                   {R"(\ln(1 + a)^2)", "log(1 + a)^2 or log((1 + a)^2)"},
                   {R"(\log 1/a)", "log(1 / a) or log(1) / a"},
                   {R"(\mathbb E(X - a)^2)", "ambiguous"}, {R"(a + b \wedge c)", "ambiguous"},
                   {R"(|2|a| - 1|)", "ambiguous"}, {R"(a - \underbrace{b + c}_{d})", "ambiguous"},
                   {R"(x y)", "ambiguous"}, {R"(x^2)", "ambiguous"}, {R"(|x|)", "ambiguous"},
                   {R"(A \le B)", "ambiguous"}, {R"(\|A\|)", "ambiguous"}, {R"(A + a)", "ambiguous"},
                   {R"(A^{-1}_{jj})", "ambiguous"}, {R"(A_{12})", "ambiguous"}, {R"(w_j^{(1)})", "ambiguous"},
                   {R"(\sum_i x_i g_{i,1})", "i in 1..K or i in 1..T"}, {R"(\max_{1 \le u \le n} u)", "ambiguous"},
                   {R"(\max_{0 \le t \le n} t)", "ambiguous"}, {R"(\sum_{k \le n} 2^k)", "k in 1..n or k in 0..n"},
                   {R"(\min_{a > 0} 1/a + a)", "next term"}, {R"(\mathbb E X \log Y)", "ambiguous"},
                   {R"(\Pr(X \ge 1 \vee Y \le 0))", "ambiguous"}, {R"(a (b > 1))", "ambiguous"}, {R"(1e3)", "ambiguous"},
                   {R"(a^{(n)})", "ambiguous"}, {R"(\operatorname{tr}(A + B)^{-1})", "ambiguous"},
                   {R"(\sin^{-1} a)", "ambiguous"}, {R"(0 \le a, b \le 1)", "ambiguous"}});
}

TEST(Formula, NothingIsDroppedInSilence) {
  expect_refusals({{R"(a \approx b)", "no relation that can be checked"}, {R"(a \overset{d}{=} b)", "no relation that can be checked"},
                   {R"(1 + \cdots + n)", "dots"}, {R"(a \pm b)", R"(\pm is not read)"},
                   {R"(\foo{a})", R"(unknown command \foo)"}, {R"(\zeta + q_j)", R"(\zeta, q are not declared)"},
                   {R"(a \le O(n))", "hides a constant"}, {R"(a_j)", "takes no index"},
                   {R"(A^{1/2})", "whole number"}, {R"(\sqrt{A})", "matrix"}, {R"(\|x\|_*)", "dual"},
                   {R"(\sum_{i=1}^\infty 2^{-i})", "infinite"}, {R"(\sum_i 1)", "range of i"},
                   {R"(\sum_t \det V_t)", "range of t"}, {R"(\mathbb E_a[X])", "what this mean is over"},
                   {R"(a \le b \text{ with probability } c)", "change what is claimed"},
                   {R"(a \le b \quad (\text{W.\,p. } c))", "change what is claimed"}, {R"(a \le b \tag{whp})", "change what is claimed"},
                   {R"(a \le b \text{ only if } c > 1)", "change what is claimed"}, {R"(\mathbb E_{X \sim p}[Y])", "what this mean is over"},
                   {R"(r^2 \ge r \quad \text{for all } 0 \le r \le 1)", "r is not declared"}, {R"(\mathbb E_{\quad}[X])", "missing"},
                   {R"(0{,}5)", "not a number"}, {R"((a + b)", "never closed"}, {R"(\overline{a + b})", "part of a name"}});
}
// clang-format on

/// Claim text for a number, a vector or a matrix.
std::string random_expression(int axes, int depth, std::mt19937& random) {
  static const std::array<std::vector<std::string_view>, 3> leaves{
      {{"a", "η", "η_0", "x_star", "â", "b_bold", "Reg", "2", "0.5", "12", "pi", "n", "x[j]",
        "g[1, j]"},
       {"x", "p", "g[1]", "w[T]"},
       {"A", "B", "V[T]"}}};
  // clang-format off
  static const std::array<std::vector<std::string_view>, 3> forms{
      {{"(#0 + #0)", "(#0 - #0)", "(#0 * #0)", "(#0 / #0)", "(#0^#0)", "(#0^2)", "(-#0)", "exp(#0)", "log(#0)", "sqrt(#0)",
        "abs(#0)", "floor(#0)", "ceil(#0)", "tanh(#0)", "log2(#0)", "min(#0, #0)", "max(#0, #0)", "factorial(n)", "binom(n, j)", "mod(#0, #0)",
        "f(#0)", "h(#0, #0)", "(#0 < #0)", "(if #0 <= #0 then #0 else #0)", "sum(x[i] * #0 for i in 1..K)", "prod(i + #0 for i in 2..n)",
        "max(#0 - i for i in 1..K)", "sum(#0 for i in 1..K if i != j)", "dot(#1, #1)", "(#1 @ #2 @ #1)", "norm(#1)", "norm(#1, 1)",
        "(norm(#1)^2)", "norm(#1, A)", "#1[j]", "det(#2)", "trace(#2)", "norm(#2)", "opnorm(#2)", "E[X * #0]", "P[X < #0]", "Var[X + #0]"},
       {"(#1 + #1)", "(#0 * #1)", "(#1 / #0)", "(#1 * #1)", "(#2 @ #1)", "(#1 @ #2)", "(-#1)", "exp(#1)", "(#1^2)", "softmax(#1)", "#2[j]"},
       {"(#2 + #2)", "(#0 * #2)", "(#2 @ #2)", "(#2 * #2)", "inv(#2)", "transpose(#2)", "outer(#1, #1)", "diag(#1)"}}};
  // clang-format on
  const auto& choices = (depth == 0 || random() % 5 == 0 ? leaves : forms)[axes];
  const std::string_view form = choices[random() % choices.size()];
  std::string text;
  for (std::size_t i = 0; i < form.size(); ++i)
    text += form[i] == '#' ? random_expression(form[++i] - '0', depth - 1, random)
                           : std::string(1, form[i]);
  return text;
}

/// The tree, but for the place of a minus sign in a product and the spelling of an inner product.
std::string in_normal_form(const detail::language::Script& script, detail::language::NodeId id) {
  const auto& node = script[id];
  const auto name = node.function != nullptr ? node.function->name() : "";
  std::vector<std::string> parts;
  for (const auto operand : node.operands) parts.push_back(in_normal_form(script, operand));
  if (name == "(-)") return parts[0].starts_with('-') ? parts[0].substr(1) : "-" + parts[0];
  const bool is_product = name == "*" || name == "/" || name == "@" || name == "dot";
  const bool is_negated = is_product && parts[0].starts_with('-');
  if (parts.empty() || node.op == detail::language::Op::call)
    parts.push_back(parts.empty() ? as_text(script, id) : script.variables[node.variable].name);
  return fmt::format("{}{}{}{}({})", is_negated ? "-" : "", static_cast<int>(node.op),
                     name == "dot" ? "@" : name,
                     node.domain ? as_text(script, node.domain->operands.back()) : "",
                     fmt::format("{}", fmt::join(parts, ", ")).substr(is_negated ? 1 : 0));
}

TEST(Formula, ARandomTreePrintedAsLatexReadsBackTheSame) {
  std::mt19937 random(1);
  for (int i = 0; i < fuzz_cases(2000) && !HasFailure(); ++i) {
    const std::string text = random_expression(0, 1 + i % 4, random);
    if (text.find("abs(abs(") != text.npos) continue;  // It prints as the norm, which is equal.
    const auto script = detail::language::read_script(
        fmt::format("{}claim {} < 0", declarations, text), "test.claim");
    const std::string gathered = as_latex(*script, {script->statements.back()}, true);
    try {
      const auto again = detail::language::read_script(
          fmt::format("{}claim ${}$", declarations, gathered), "test.claim");
      EXPECT_EQ(in_normal_form(*again, again->statements.back().value),
                in_normal_form(*script, script->statements.back().value))
          << text << "\n"
          << gathered << "\n"
          << as_text(*again, again->statements.back().value);
    } catch (const InputError& error) {
      ADD_FAILURE() << text << "\n" << gathered << "\n" << error.what();
    }
  }
}

}  // namespace
}  // namespace lemmacheck::test
