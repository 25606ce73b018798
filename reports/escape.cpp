#include <fmt/core.h>

#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <cstdint>

#include <reports/detail/escape.hpp>
#include <reports/detail/symbols.hpp>

namespace lemmacheck::reports::detail {
namespace {

using boost::locale::conv::utf_to_utf;

bool among(std::string_view character, std::string_view set) {
  return set.find(character) != set.npos;
}

bool is_alphanumeric(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

template <std::invocable<const std::string&> Escape>
std::string each_character(std::string_view text, Escape escape) {
  std::string out;
  for (const std::string& c : characters(text)) out += escape(c);
  return out;
}

std::string latex_beyond_ascii(const std::string& c) {
  constexpr std::string_view in_default_fonts =
      "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
      "ĆćČčĎďĚěĞğİŁłŃńŇňŐőŒœŘřŚśŞşŠšŤťŮůŰűŹźŻżŽž–—‘’“”";
  if (among(c, in_default_fonts)) return "\\textrm{" + c + "}";
  if (among(c, "\u00a0\u2009\u202f")) return "~";
  if (const Symbol* symbol = symbol_drawn_as(c)) return "\\ensuremath{" + symbol->latex + "}";
  return fmt::format("{{[U+{:04X}]}}", static_cast<std::uint32_t>(utf_to_utf<char32_t>(c)[0]));
}

std::string latex_slot(char c) {
  // The typewriter font keeps its upright quotes away from their ASCII places.
  return fmt::format("\\symbol{{{}}}", c == '\'' ? 13 : c == '`' ? 18 : static_cast<int>(c));
}

/// TeX holds a whole line, and a whole paragraph, in memory of fixed size.
template <std::invocable<const std::string&> Escape>
std::string within_tex_limits(std::string_view text, Escape escape) {
  std::size_t line = 0;
  return each_character(shortened(text, 8000), [&](const std::string& c) {
    const std::string piece = c.size() > 1 ? latex_beyond_ascii(c) : escape(c);
    line += piece.size();
    if (line < 2000 || piece == " ") return piece;
    line = 0;
    return "%\n" + piece;
  });
}

}  // namespace

std::vector<std::string> characters(std::string_view text) {
  std::vector<std::string> all;
  for (char32_t c : utf_to_utf<char32_t>(text.data(), text.data() + text.size())) {
    if (c == '\t') c = ' ';
    const bool control = (c < ' ' && c != '\n') || (c >= 0x7f && c < 0xa0);
    if (control || c == 0xfeff || c == 0xfffe || c == 0xffff) continue;
    all.push_back(utf_to_utf<char>(&c, &c + 1));
  }
  return all;
}

std::string shortened(std::string_view text, std::size_t limit) {
  std::size_t count = 0;
  return each_character(text, [&](const std::string& c) -> std::string {
    ++count;
    return count <= limit ? c : count == limit + 1 ? "…" : "";
  });
}

std::string one_line(std::string_view text) {
  return each_character(text, [](const std::string& c) { return c == "\n" ? " " : c; });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string html_text(std::string_view text) {
  return each_character(text, [](const std::string& c) -> std::string {
    if (c == "&") return "&amp;";
    if (c == "<") return "&lt;";
    if (c == ">") return "&gt;";
    return c == "\"" ? "&quot;" : c;
  });
}

std::string markdown_text(std::string_view text) {
  bool starts_line = true;  // Where a sign would begin a list.
  const auto after_number = text.find_first_not_of("0123456789");
  bool numbered =
      after_number > 0 && (text.find(". ") == after_number || text.find(") ") == after_number);
  return each_character(text, [&](const std::string& c) -> std::string {
    const bool special = among(c, "\\`*_[]<>&|#~$") || (starts_line && among(c, "-+=")) ||
                         (numbered && among(c, ".)"));
    numbered = numbered && !special;
    starts_line = starts_line && among(c, " \n");
    return c == "\n" ? " " : special ? "\\" + c : c;
  });
}

std::string latex_text(std::string_view text) {
  return within_tex_limits(text, [](const std::string& c) -> std::string {
    if (among(c, "#%&_")) return "\\" + c;
    if (among(c, "<>|")) return "\\ensuremath{" + c + "}";
    if (among(c, "\\{}$^~\"`")) return "\\texttt{" + latex_slot(c[0]) + "}";
    if (among(c, "[]*-")) return "{" + c + "}";  // Not an argument of \\, nor half of a dash.
    return c == "\n" ? " " : c;
  });
}

std::string latex_code(std::string_view text) {
  int unbroken = 0;
  const std::string body = within_tex_limits(text, [&](const std::string& c) -> std::string {
    unbroken = among(c, " \n") ? 0 : unbroken + 1;
    if (c == "\n") return "\\mbox{}\\newline\\mbox{}";
    if (c == " ") return "\\ ";
    const std::string piece = among(c, "\\{}$^~#%&_'`") ? latex_slot(c[0]) : c;
    return unbroken > 36 && unbroken % 4 == 0 ? "\\allowbreak{}" + piece : piece;
  });
  return "\\texttt{" + body + "}";
}

std::string csv_cell(std::string_view text) {
  std::string cell = each_character(text, [](const std::string& c) { return c; });
  double number = 0;
  const char* const end = cell.data() + cell.size();
  const bool numeric = std::from_chars(cell.data(), end, number).ptr == end &&
                       cell.find_first_of("0123456789") != cell.npos;
  const auto first = cell.find_first_not_of(" \n");
  if (!numeric && first != cell.npos && among(cell.substr(first, 1), "=+-@")) cell.insert(0, "'");
  if (cell.find_first_of(",;\"\n") == cell.npos) return cell;
  return '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string gnuplot_string(std::string_view text) {
  const std::string body = each_character(text, [](const std::string& c) -> std::string {
    if (c.size() > 1 || is_alphanumeric(c[0])) return c;
    // After a leading zero gnuplot reads up to four octal digits, so give all four.
    return among(c, " \n") ? " " : fmt::format("\\{:04o}", c[0]);
  });
  return '"' + body + '"';
}

std::string anchor(std::string_view id) {
  std::string name;
  std::uint64_t digest = 0;
  for (const char c : id) {
    const auto byte = static_cast<unsigned char>(c);
    const bool safe = is_alphanumeric(c) || c == '-' || c == '_' || (c == '.' && !name.empty());
    name += safe ? std::string(1, c) : fmt::format("+{:02X}", byte);
    digest = digest * 1099511628211U + byte;
  }
  return name.size() <= 150 ? name : fmt::format("{}+{:x}", name.substr(0, 130), digest);
}

}  // namespace lemmacheck::reports::detail
