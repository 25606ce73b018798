// Explains where a file departs from the grammar.
#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/parser.hpp>

namespace lemmacheck::detail::language {
namespace {

struct Wording {
  std::string_view message;
  std::string_view fix;
};

Wording wording(Expected expected) {
  switch (expected) {
    case Expected::statement:
      return {"expected a statement",
              "a line begins with for, let, draw, assume, claim, each, step, remark or #"};
    case Expected::end_of_line:
      return {"expected an operator or the end of the line", ""};
    case Expected::name:
      return {"expected a name", "for, in, let, assume and claim cannot be names"};
    case Expected::in:
      return {"expected 'in'", "write it as in: for x in [0, 1]"};
    case Expected::equals:
      return {"expected '='", "write it as in: let c = 1/2"};
    case Expected::tilde:
      return {"expected '~'", "write it as in: draw X ~ bernoulli(p)"};
    case Expected::colon:
      return {"expected ':'", R"(write it as in: each t in 1..T:, step "name": or claim "name":)"};
    case Expected::step_name:
      return {"expected a name in double quotes", R"(write it as in: step "telescope":)"};
    case Expected::domain:
      return {"expected a domain", usual_domains};
    case Expected::comma:
      return {"expected ',' between the ends of the interval", usual_domains};
    case Expected::interval_end:
      return {"expected ']' or ')' to end the interval",
              "an interval has two ends, and a decimal takes a point: [0, 0.5]"};
    case Expected::value:
      return {"expected a number, a name or '('",
              "add the missing value, or remove the sign before it"};
    case Expected::then:
      return {"expected 'then'", "write it as in: if x > 0 then x else 0"};
    case Expected::otherwise:
      return {"expected 'else'", "give both branches; between conditions, write A implies B"};
    case Expected::parenthesis:
      return {"expected ')'", "close the parenthesis"};
    case Expected::bracket:
      return {"expected ']'", "close the bracket"};
    case Expected::brace:
      return {"expected '}'", "close the brace"};
    case Expected::bar:
      break;
  }
  return {"expected the closing bar", "close it, or write abs(x) or norm(x)"};
}

/// Fixes for what people carry over from other notations, by how the unread text begins.
constexpr std::pair<std::string_view, std::string_view> habits[] = {
    {"=<", "write <="},
    {"=>", "write >=; for an implication, write implies"},
    {"=", "write <=, >= or ==, with no space inside"},
    {"~", "a random value is written: draw X ~ bernoulli(p)"},
    {"∑", "write sum(x), or sum(x[t] for t in 1..T)"},
    {"⟨", "write dot(x, y)"},
    {"∇", "write grad(f)(x)"},
    {"∫", "write integral(f(x) for x in [a, b])"},
    {"⌈", "write ceil(x)"},
    {"⌊", "write floor(x)"},
    {"½", "write (1/2)"},
    {"₊", "write max(x, 0)"},
    {"_", "a subscript is written x[t], and a norm as norm(x, p)"},
    {"₁", "write norm(x, 1)"},
    {"₂", "write norm(x)"},
    {"{", "group with parentheses; a set stands only after in"},
    {"\\", "LaTeX stands between dollars, as in $e^x \\ge 1 + x$"},
    {"?", "fill this in; a domain is written 1..n, [0, 1], (0, inf), [0, 1]^K or simplex(K)"},
    {"...", "a range has two dots: 1..n"},
    {"…", "a range has two dots: 1..n"},
    {".T", "write transpose(A)"},
    {"ᵀ", "write transpose(A)"},
    {"⁻", "write inv(A) for a matrix, and x^-1 for a number"},
    {"≺", "write eigmin(B - A) > 0"},
    {"≻", "write eigmin(A - B) > 0"},
    {";", "write one statement on each line, with no ';'"},
    {":", "remove the ':'; a range is written 1..n"},
    {"%", "a comment begins with #, and a remainder is mod(n, m)"},
    {"/", "a comment begins with #, and a division takes one /"},
    {"&", "write and"},
    {"if ", "'if' follows a 'for', or begins: if C then a else b"},
    {"for ", "put 'for' on an earlier line, at the end of a claim, or inside sum(...)"},
};

std::string fix_for_first_word(std::string_view word, std::string_view line) {
  std::string keyword =
      did_you_mean(word, {"for", "let", "draw", "assume", "claim", "each", "step", "remark"});
  if (!keyword.empty()) return keyword;
  if (line.find('~') != line.npos) return "begin a random value with draw";
  for (const std::string_view relation : {"<", ">", "==", "≤", "≥"}) {
    if (line.find(relation) != line.npos) return "begin a comparison with claim, or with assume";
  }
  return line.find('=') != line.npos ? "begin a definition with let" : "";
}

std::string likely_fix(Expected expected, const Token& found, std::string_view rest) {
  if (rest.empty()) return {};
  if (expected == Expected::statement && found.kind == Token::Kind::name) {
    return fix_for_first_word(found.word, rest.substr(0, rest.find('\n')));
  }
  if (expected == Expected::comma && found.is(";")) return "write a comma: [0, 1]";
  if (expected == Expected::statement && rest.find_first_of("/^@=") == 0) {
    return "to continue a statement, end the line before with the operator or with \\";
  }
  if (expected == Expected::end_of_line && found.is(":")) {
    return "remove the ':'; a loop begins with each, as in: each t in 1..T:";
  }
  if (expected >= Expected::name && expected <= Expected::domain && rest.starts_with('='))
    return {};
  for (const auto& [start, fix] : habits) {
    if (rest.starts_with(start)) return std::string(fix);
  }
  if (expected == Expected::end_of_line || expected >= Expected::then) {
    if (found.kind == Token::Kind::name || found.kind == Token::Kind::number || found.is("("))
      return "write * for a product, as in x * y, and parentheses for a function, as in log(x)";
    if (found.is(","))
      return "a decimal takes a point, as in 0.5, and conditions are joined by and";
  }
  if (expected == Expected::end_of_line && (found.is(")") || found.is("]"))) {
    return "remove this bracket, or add the one that opens it";
  }
  return {};
}

}  // namespace

InputError explain_missing(const Script& script, Expected expected, const Token& found,
                           std::string_view rest) {
  const Wording usual = wording(expected);
  const std::string fix = likely_fix(expected, found, rest);
  return script.mistake(rest.substr(0, 0), usual.message, fix.empty() ? usual.fix : fix);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string_view>& candidates) {
  // The edit distance, where case is free and a swap of neighbours counts once.
  const auto distance = [](std::string_view a, std::string_view b) {
    const auto same = [&](std::size_t i, std::size_t j) { return (a[i] | 32) == (b[j] | 32); };
    std::vector d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
      for (std::size_t j = 0; j <= b.size(); ++j) {
        d[i][j] = i + j;
        if (i == 0 || j == 0) continue;
        d[i][j] =
            min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (same(i - 1, j - 1) ? 0 : 1)});
        if (i > 1 && j > 1 && same(i - 1, j - 2) && same(i - 2, j - 1)) {
          d[i][j] = min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.size()][b.size()];
  };
  constexpr std::size_t longest_word = 40;
  std::string suggestion;
  std::size_t best = word.size() < 2 ? 1 : word.size() < 5 ? 2 : 3;
  for (const std::string_view candidate : candidates) {
    if (max(word.size(), candidate.size()) > longest_word) continue;
    if (const std::size_t edits = distance(word, candidate); edits < best) {
      best = edits;
      suggestion = fmt::format("did you mean '{}'?", candidate);
    }
  }
  return suggestion;
}

}  // namespace lemmacheck::detail::language
