// Runs the grammar, and explains where a file departs from it.
#include <lemmacheck/text/detail/grammar.hpp>

namespace lemmacheck::detail {
namespace {

using grammar::Expected;

struct Wording {
  std::string_view message;
  std::string_view fix;
};

Wording wording(Expected expected) {
  constexpr std::string_view domains =
      "a domain is written 1..n, [0, 1], (-inf, inf), [0, 1]^K, [0, 1]^(T, K), (0..1)^K, "
      "simplex(K) or psd(d)";
  switch (expected) {
    case Expected::statement:
      return {"expected a statement", "a line begins with for, let, assume, claim or #"};
    case Expected::end_of_line:
      return {"expected an operator or the end of the line", ""};
    case Expected::name:
      return {"expected a name", "for, in, let, assume and claim cannot be names"};
    case Expected::in:
      return {"expected 'in'", "write it as in: for x in [0, 1]"};
    case Expected::equals:
      return {"expected '='", "write it as in: let c = 1/2"};
    case Expected::domain:
      return {"expected a domain", domains};
    case Expected::dots:
      return {"expected '..' and the end of a range", domains};
    case Expected::comma:
      return {"expected ',' between the ends of the interval", domains};
    case Expected::interval_end:
      return {"expected ']' or ')' to end the interval",
              "an interval has two ends, and a decimal takes a point: [0, 0.5]"};
    case Expected::value:
      return {"expected a number, a name or '('",
              "add the missing value, or remove the sign before it"};
    case Expected::relation:
      return {"expected a relation", "compare two sides with <, <=, ==, >= or >"};
    case Expected::parenthesis:
      return {"expected ')'", "close the parenthesis"};
    case Expected::bracket:
      return {"expected ']'", "close the bracket"};
    case Expected::brace:
      return {"expected '}'", "close the brace"};
    default:
      return {"this passes the limit of 200 levels of nesting", "name the inner parts with let"};
  }
}

/// Fixes for what people carry over from other notations, by how the unread text begins.
constexpr std::pair<std::string_view, std::string_view> habits[] = {
    {"=<", "write <="},
    {"=>", "write >=; for an implication, use assume"},
    {"=", "write <=, >= or ==, with no space inside"},
    {"!=", "there is no !=; write abs(a - b) > 0"},
    {"≠", "there is no ≠; write abs(a - b) > 0"},
    {"!", "write a factorial as prod(k for k in 1..n)"},
    {"|", "write abs(x), or norm(x) for a vector"},
    {"‖", "write norm(x)"},
    {"²", "write ^2"},
    {"³", "write ^3"},
    {"√", "write sqrt(x)"},
    {"∑", "write sum(x), or sum(x[t] for t in 1..T)"},
    {"{", "group with parentheses; a set of integers is written (0..1)"},
    {"\\", "LaTeX is not read here: write <=, exp(x), eta"},
    {"...", "a range has two dots: 1..n"},
    {"…", "a range has two dots: 1..n"},
    {".T", "write transpose(A)"},
    {";", "write one statement on each line, with no ';'"},
    {":", "remove the ':'; a range is written 1..n"},
    {"%", "a comment begins with #"},
    {"/", "a comment begins with #, and a division takes one /"},
    {"&", "write each condition as a statement of its own"},
    {"and ", "write each condition as a statement of its own"},
    {"if ", "state a condition with assume, on an earlier line"},
    {"for ", "put 'for' on an earlier line, or inside sum(...) or prod(...)"},
};

template <class Rule>
std::string_view match_at_start(std::string_view text) {
  Syntax unused;
  grammar::Reader in(text, unused);
  tao::pegtl::parse<tao::pegtl::opt<Rule>>(in);
  return {text.data(), in.current()};
}

std::string fix_for_first_word(std::string_view word, std::string_view line) {
  std::string keyword = did_you_mean(word, {"for", "let", "assume", "claim"});
  if (!keyword.empty()) return keyword;
  for (const std::string_view relation : {"<", ">", "==", "≤", "≥"}) {
    if (line.find(relation) != line.npos) return "begin a comparison with claim, or with assume";
  }
  return line.find('=') != line.npos ? "begin a definition with let" : "";
}

std::string likely_fix(Expected expected, std::string_view rest) {
  const std::string_view word = match_at_start<tao::pegtl::plus<grammar::name_part>>(rest);
  const bool operand_follows = !word.empty() || rest.starts_with('(');
  if (expected == Expected::statement && !word.empty()) {
    return fix_for_first_word(word, rest.substr(0, rest.find('\n')));
  }
  if (expected == Expected::equals && rest.starts_with('(')) {
    return "let names a value, not a function; write the formula out where it is used";
  }
  if (expected == Expected::comma && rest.starts_with(';')) return "write a comma: [0, 1]";
  if (expected == Expected::statement && rest.find_first_of("+-*<>=") == 0) {
    return "to continue a statement, end the line before with the operator or with \\";
  }
  if (expected == Expected::less_nesting ||
      (expected <= Expected::dots && expected >= Expected::name && rest.starts_with('=')))
    return {};
  for (const auto& [start, fix] : habits) {
    if (rest.starts_with(start)) return std::string(fix);
  }
  if (expected == Expected::end_of_line || expected >= Expected::relation) {
    if (operand_follows)
      return "write * for a product, as in 2 * x, and parentheses for a function, as in log(x)";
    if (rest.starts_with(','))
      return "a decimal takes a point, as in 0.5, and each condition its own line";
  }
  if (expected == Expected::end_of_line && rest.find_first_of(")]") == 0) {
    return "remove this bracket, or add the one that opens it";
  }
  return {};
}

InputError explain(const Script& script, const grammar::Reader& in, grammar::Missing missing) {
  const auto [expected, place] = missing;
  std::string_view rest(place, in.end());
  const bool on_later_line = std::find(min(in.token_end, place), place, '\n') != place;
  if (expected != Expected::statement && (on_later_line || rest.empty() || rest[0] == '\n')) {
    rest = {in.token_end, in.token_end};
  }
  const Wording usual = wording(expected);
  const std::string fix = likely_fix(expected, rest);
  return script.mistake(rest.substr(0, 0), usual.message, fix.empty() ? usual.fix : fix);
}

void require_utf8(const Script& script) {
  const std::string_view good = match_at_start<grammar::well_encoded>(script.text);
  if (good.size() == script.text.size()) return;
  throw InputError(fmt::format("{}:{}: this is not UTF-8 text; save the file as UTF-8", script.name,
                               script.line_of(good.substr(good.size()))));
}

}  // namespace

Syntax read_syntax(const Script& script) {
  require_utf8(script);
  Syntax file;
  grammar::Reader in(script.text, file);
  try {
    tao::pegtl::parse<grammar::file>(in);
  } catch (const grammar::Missing& missing) {
    throw explain(script, in, missing);
  }
  return file;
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

}  // namespace lemmacheck::detail
