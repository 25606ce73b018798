#include <reports/detail/escape.hpp>
#include <reports/detail/formula.hpp>
#include <reports/detail/markup.hpp>

namespace lemmacheck::reports::detail {
namespace {

std::size_t next_dollar(std::string_view text, std::size_t from) {
  for (std::size_t at = from; at < text.size(); ++at) {
    if (text[at] == '$') return at;
    if (text.substr(at, 2) == "\\$") ++at;
  }
  return text.npos;
}

std::string html_code(std::string_view text) { return "<code>" + html_text(text) + "</code>"; }

std::string html_listing(std::string_view text) { return "<pre>" + html_code(text) + "</pre>"; }

/// The page's script has KaTeX replace the content. It knows more commands than we do.
std::string html_formula(std::string_view source) {
  const auto formula = read_formula(source);
  return "<span class=\"math\" data-tex=\"" + html_text(source) + "\">" +
         (formula ? formula->html : html_code(source)) + "</span>";
}

/// Backquotes that nothing in `text` can close.
std::string fence_for(std::string_view text, std::string fence) {
  while (text.find(fence) != text.npos) fence += '`';
  return fence;
}

std::string markdown_code(std::string_view text) {
  const std::string line = one_line(text);
  // A table would end its cell at a bar, even in code.
  if (line.empty() || line.find_first_of("`|") != line.npos) return markdown_text(line);
  return "`" + line + "`";
}

std::string markdown_listing(std::string_view text) {
  const std::string lines = shortened(text, text.size());
  const std::string fence = fence_for(lines, "```");
  return fence + "\n" + lines + "\n" + fence;
}

// GitHub and GitLab typeset these two forms, and any other reader sees them as code.
std::string markdown_formula(std::string_view source) {
  const auto formula = read_formula(source);
  const bool inert = formula && formula->latex.find_first_of("`|") == source.npos;
  return inert && !formula->latex.empty() ? "$`" + formula->latex + "`$" : markdown_code(source);
}

std::string markdown_statement(std::string_view source) {
  const auto formula = read_formula(source);
  return formula ? "```math\n" + formula->latex + "\n```" : markdown_listing(source);
}

std::string latex_formula(std::string_view source) {
  const auto formula = read_formula(source);
  return formula ? "\\(" + formula->latex + "\\)" : latex_code(source);
}

/// Not a display, which could not break across lines.
std::string latex_statement(std::string_view source) {
  const auto formula = read_formula(source);
  return formula ? "\\(\\displaystyle " + formula->latex + "\\)" : latex_code(source);
}

std::string html_link(std::string_view id) {
  return "<a href=\"#" + anchor(id) + "\">" + html_text(id) + "</a>";
}

std::string markdown_link(std::string_view id) {
  return "[" + markdown_text(id) + "](#" + anchor(id) + ")";
}

std::string latex_link(std::string_view id) {
  return "\\hyperlink{" + anchor(id) + "}{" + latex_text(id) + "}";
}

std::string with_links(const Markup& markup, const std::string& text,
                       const Markup::IsClaim& is_claim) {
  constexpr std::string_view in_id =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_";
  std::string out;
  std::size_t written = 0;
  for (auto from = text.find_first_of(in_id); is_claim && from != text.npos;) {
    const auto to = std::min(text.find_first_not_of(in_id, from), text.size());
    std::string word = text.substr(from, to - from);
    if (word.ends_with('.')) word.pop_back();
    // An id without a dot may be an ordinary word, and in Markdown a link after ! is an image.
    if (word.find('.') != word.npos && is_claim(word) && (from == 0 || text[from - 1] != '!')) {
      out += markup.text(text.substr(written, from - written)) + markup.link(word);
      written = from + word.size();
    }
    from = text.find_first_of(in_id, to);
  }
  return out + markup.text(text.substr(written));
}

}  // namespace

std::string Markup::prose(std::string_view source, const IsClaim& is_claim) const {
  const auto plain = [&](std::string_view part) {
    return with_links(*this, replaced(std::string(part), "\\$", "$"), is_claim);
  };
  std::string out;
  while (true) {
    const auto open = next_dollar(source, 0);
    const auto close = open == source.npos ? open : next_dollar(source, open + 1);
    if (close == source.npos) return out + plain(source);
    out += plain(source.substr(0, open));
    if (close > open + 1) out += formula(source.substr(open + 1, close - open - 1));
    source.remove_prefix(close + 1);
  }
}

const Markup html{html_text, html_code, html_listing, html_formula, html_formula, html_link};
const Markup markdown{markdown_text,    markdown_code,      markdown_listing,
                      markdown_formula, markdown_statement, markdown_link};
const Markup latex{latex_text, latex_code, latex_code, latex_formula, latex_statement, latex_link};

}  // namespace lemmacheck::reports::detail
