// Users' LaTeX is never copied into report.tex: it is parsed, and what was understood is written.
#include <algorithm>
#include <map>
#include <utility>

#include <reports/detail/escape.hpp>
#include <reports/detail/formula.hpp>
#include <reports/detail/symbols.hpp>

namespace lemmacheck::reports::detail {
namespace {

constexpr std::size_t longest = 4000;
constexpr int deepest = 16;

struct Unreadable {};

void require(bool condition) {
  if (!condition) throw Unreadable{};
}

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Commands and single characters, last first.
std::vector<std::string> tokens_of(std::string_view source) {
  std::vector<std::string> tokens;
  for (std::string c : characters(source)) {
    if (c == "\n") c = " ";
    const std::string last = tokens.empty() ? "" : tokens.back();
    const bool in_name = last.starts_with('\\') && is_letter(last.back()) && is_letter(c[0]);
    if (last == "\\" || in_name) {
      tokens.back() += c;
    } else {
      tokens.push_back(c);
    }
  }
  std::ranges::reverse(tokens);
  return tokens;
}

/// LaTeX's second spellings, and KaTeX's or mathtools' commands that amsmath has by another name.
std::string usual_spelling(const std::string& token) {
  static const std::map<std::string, std::string> usual{{"|", "\\vert"},
                                                        {"\\|", "\\Vert"},
                                                        {"\\ ", "\\;"},
                                                        {"\\lt", "<"},
                                                        {"\\gt", ">"},
                                                        {"\\bm", "\\boldsymbol"},
                                                        {"\\mathscr", "\\mathcal"}};
  const auto found = usual.find(token);
  return found == usual.end() ? token : found->second;
}

std::string span(const std::string& css_class, const std::string& html) {
  return "<span class=\"" + css_class + "\">" + html + "</span>";
}

std::string spelled(const Symbol& symbol) {
  return is_letter(symbol.latex.back()) ? symbol.latex + " " : symbol.latex;
}

Formula& operator+=(Formula& a, const Formula& b) {
  a.latex += b.latex;
  a.html += b.html;
  return a;
}

class Parser {
 public:
  explicit Parser(std::string_view source) : tokens_(tokens_of(source)) {}

  Formula whole() {
    Formula all = sequence();
    require(peek().empty());
    return all;
  }

 private:
  std::string peek() {
    while (!tokens_.empty() && tokens_.back() == " ") tokens_.pop_back();
    return tokens_.empty() ? "" : tokens_.back();
  }

  std::string next_raw() {
    require(!tokens_.empty());
    std::string token = std::move(tokens_.back());
    tokens_.pop_back();
    return token;
  }

  std::string next() {
    peek();
    return usual_spelling(next_raw());
  }

  bool take(std::string_view token) { return peek() == token && !next().empty(); }

  Formula sequence(std::string_view closer = "}") {
    const std::initializer_list<std::string_view> closers{"",     closer,  "}",       "&",
                                                          "\\\\", "\\end", "\\right", "\\middle"};
    Formula all;
    after_operand_ = false;
    while (std::ranges::count(closers, peek()) == 0) all += scripted();
    return all;
  }

  Formula scripted() {
    const std::string first = peek();
    const Symbol* symbol = symbol_named(usual_spelling(first));
    const int accents_before = accents_;
    Formula base = first == "^" || first == "_" || first == "'" ? Formula{"{}", ""} : atom();
    if (peek() == "\\limits" || peek() == "\\nolimits") {
      require((symbol && symbol->role == Role::large) || first == "\\mathop");
      base.latex += next() + " ";
    }
    const Formula attached = scripts();
    // TeX would hang these on an earlier atom, or an accent's, which may have scripts already.
    const bool crowded = accents_ > accents_before && base.latex.find_first_of("^_") != first.npos;
    const bool detached = crowded || (symbol && symbol->role == Role::space);
    if (detached && !attached.latex.empty()) base.latex += "{}";
    base += attached;
    const bool named = symbol && (symbol->role == Role::large || symbol->role == Role::function);
    if ((named || first == "\\operatorname") && peek() != "(") base.html += "&thinsp;";
    return base;
  }

  Formula scripts() {
    Formula above;
    std::optional<Formula> below;
    const bool operand = after_operand_;
    for (bool raised = false;;) {
      if (take("'")) {
        require(!raised);
        above += {"\\prime ", "′"};
      } else if (take("^")) {
        require(!std::exchange(raised, true));
        above += argument();
      } else if (take("_")) {
        require(!below);
        below = argument();
      } else {
        break;
      }
    }
    after_operand_ = operand;
    Formula both;
    if (below) both += {"_{" + below->latex + "}", "<sub>" + below->html + "</sub>"};
    if (!above.latex.empty()) both += {"^{" + above.latex + "}", "<sup>" + above.html + "</sup>"};
    return both;
  }

  Formula argument() {
    after_operand_ = false;
    const bool braced = peek() == "{";
    Formula inner = atom();
    if (braced) inner.latex = inner.latex.substr(1, inner.latex.size() - 2);
    return inner;
  }

  Formula atom() {
    require(++depth_ <= deepest);
    const std::string token = next();
    const Symbol* symbol = token[0] & 0x80 ? symbol_drawn_as(token) : symbol_named(token);
    Formula result = symbol ? known(*symbol) : construct(token);
    const bool operation =
        symbol && (symbol->role == Role::binary || symbol->role == Role::relation);
    const bool opening = symbol && symbol->role == Role::size && token.ends_with('l');
    after_operand_ = !operation && !opening && token != "(" && token != "[" && token != ",";
    --depth_;
    return result;
  }

  Formula known(const Symbol& symbol) {
    const std::string latex = spelled(symbol);
    const std::string look = html_text(symbol.look);
    switch (symbol.role) {
      case Role::letter:
        return {latex, "<i>" + look + "</i>"};
      case Role::binary:
        return {latex, after_operand_ ? " " + look + " " : look};
      case Role::relation:
        return {latex, " " + look + " "};
      case Role::large:
      case Role::function:
        return {latex, after_operand_ ? "&thinsp;" + look : look};
      case Role::space:
        return {latex.ends_with("quad ") ? "\\allowbreak " + latex : latex, symbol.look};
      case Role::size:
        return fence(symbol.latex);
      case Role::accent:
      case Role::font:
      case Role::text:
      case Role::stack:
        return applied(symbol);
      default:
        return {latex, look};
    }
  }

  Formula applied(const Symbol& symbol) {
    // TeX sets the argument of these four times over, so nesting them takes exponential time.
    const int cost = symbol.role == Role::text || symbol.latex == "\\boldsymbol" ? 3 : 0;
    const bool starred = symbol.latex == "\\operatorname" && take("*");
    depth_ += cost;
    Formula first = symbol.role == Role::text ? words() : argument();
    depth_ -= cost;
    const std::string latex = symbol.latex + (starred ? "*{" : "{") + first.latex + "}";
    if (symbol.role == Role::accent) {
      ++accents_;
      const auto end = first.html.ends_with("</i>") ? first.html.size() - 4 : first.html.size();
      return {latex, first.html.insert(end, symbol.look)};
    }
    if (symbol.role != Role::stack) return {latex, span(symbol.look, first.html)};
    const Formula second = argument();
    return {latex + "{" + second.latex + "}",
            span("stack " + symbol.look, span("a", first.html) + span("b", second.html))};
  }

  Formula construct(const std::string& token) {
    if (token.size() == 1 && is_letter(token[0])) return {token, "<i>" + token + "</i>"};
    if (token == "," || token == ";") return {token, token + " "};
    if (token.find_first_not_of("0123456789.!?@") == token.npos) return {token, token};
    if (token == "\\_") return {token, "_"};
    if (token == "\\$") return {"\\mathdollar ", "$"};
    if (token == "\\coloneqq") return {":=", " := "};
    if (token == "\\left") return fenced();
    if (token == "\\sqrt") return root();
    if (token == "\\begin") return environment();
    if (token == "\\not") {
      const Symbol* relation = symbol_named(next());
      require(relation && relation->role == Role::relation);
      return {"\\not" + spelled(*relation), " " + html_text(relation->look) + "&#824; "};
    }
    const bool stacked = token == "\\substack";
    require(stacked ? take("{") : token == "{");
    const Formula inner = stacked ? rows(1) : sequence();
    require(take("}"));
    return {(stacked ? "\\substack{" : "{") + inner.latex + "}", inner.html};
  }

  Formula fence(const std::string& command) {
    if (take(".")) return {command + ".", ""};
    const Symbol* symbol = symbol_named(next());
    require(symbol && symbol->role == Role::fence);
    return {command + spelled(*symbol), html_text(symbol->look)};
  }

  Formula fenced() {
    Formula all = fence("\\left");
    all += sequence();
    while (take("\\middle")) {
      all += fence("\\middle");
      all += sequence();
    }
    require(take("\\right"));
    return all += fence("\\right");
  }

  Formula root() {
    Formula degree;
    if (take("[")) {
      depth_ += 3;  // Set four times over, like text.
      degree = sequence("]");
      depth_ -= 3;
      require(take("]"));
      degree = {"[{" + degree.latex + "}]", "<sup>" + degree.html + "</sup>"};
    }
    const Formula body = argument();
    return {"\\sqrt" + degree.latex + "{" + body.latex + "}",
            degree.html + "√" + span("root", body.html)};
  }

  /// The argument of \text.
  Formula words() {
    require(take("{"));
    Formula all;
    for (std::string token = next_raw(); token != "}"; token = next_raw()) {
      if (token == "$") {
        const Formula inner = sequence("$");
        require(take("$"));
        all += {"\\(" + inner.latex + "\\)", inner.html};
        continue;
      }
      if (token == "~" || token == "\\," || token == "\\;") token = " ";
      const bool escaped = token.size() == 2 && token.find_first_of(" #$%&_{}") == 1;
      require(escaped || (token[0] != '\\' && token != "{"));
      if (escaped) token.erase(0, 1);
      all += {latex_text(token), token == " " ? "&nbsp;<wbr>" : html_text(token)};
    }
    return all;
  }

  std::string name() {
    require(take("{"));
    std::string text;
    while (!take("}")) text += next_raw();
    return text;
  }

  Formula environment() {
    struct Layout {
      std::size_t columns;
      std::string open, close;
    };
    static const std::map<std::string, Layout> layouts{
        {"matrix", {10, "", ""}},    {"smallmatrix", {10, "", ""}}, {"pmatrix", {10, "(", ")"}},
        {"bmatrix", {10, "[", "]"}}, {"vmatrix", {10, "|", "|"}},   {"cases", {2, "{", ""}},
        {"aligned", {10, "", ""}},   {"gathered", {1, "", ""}},     {"array", {0, "", ""}}};
    const std::string kind = name();
    require(layouts.contains(kind));
    Layout layout = layouts.at(kind);
    std::string columns;
    if (kind == "array") {
      columns = replaced(name(), "|", "");
      require(!columns.empty() && columns.find_first_not_of("lcr") == columns.npos);
      layout.columns = columns.size();
      columns = "{" + columns + "}";
    }
    const Formula body = rows(layout.columns);
    require(take("\\end") && name() == kind);
    return {"{\\begin{" + kind + "}" + columns + body.latex + "\\end{" + kind + "}}",
            layout.open + body.html + layout.close};
  }

  Formula rows(std::size_t columns) {
    Formula all;
    do {
      Formula row = sequence();
      if (row.latex.starts_with('[') || row.latex.starts_with('*')) row.latex.insert(0, "{}");
      row.html = span("cell", row.html);
      for (std::size_t count = 1; take("&"); ++count) {
        require(count < columns);
        const Formula cell = sequence();
        row += {"&" + cell.latex, span("cell", cell.html)};
      }
      all += {(all.html.empty() ? "" : "\\\\ ") + row.latex, span("row", row.html)};
    } while (take("\\\\"));
    return {all.latex, span("rows", all.html)};
  }

  std::vector<std::string> tokens_;
  int depth_ = 0;
  int accents_ = 0;
  bool after_operand_ = false;  ///< Tells a difference from a negative sign.
};

}  // namespace

std::optional<Formula> read_formula(std::string_view source) {
  try {
    require(source.size() <= longest);
    Formula formula = Parser(source).whole();
    formula.html = replaced(std::move(formula.html), "</i><i>", "");
    return formula;
  } catch (const Unreadable&) {
    return std::nullopt;
  }
}

}  // namespace lemmacheck::reports::detail
