// Places in a claim file, and messages that point at them.
#include <lemmacheck/language/detail/script.hpp>

#include <atomic>

namespace lemmacheck::detail::language {
namespace {

constexpr std::size_t longest_context = 70;
constexpr std::size_t longest_underline = 30;
std::atomic<std::uint64_t> scripts_made = 0;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::size_t characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

std::string_view first_characters(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continues_character(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

/// One column for each character, and nothing that a terminal would obey.
std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char byte) { return byte < 32 || byte == 127; }, ' ');
  return shown;
}

}  // namespace

Script::Script(std::string file, std::string content)
    : name(std::move(file)), text(std::move(content)), serial(++scripts_made) {
  for (const char& c : text) {
    if (c == '\n') line_ends_.push_back(&c);
  }
}

int Script::line_of(std::string_view place) const {
  return 1 +
         static_cast<int>(std::ranges::lower_bound(line_ends_, place.data()) - line_ends_.begin());
}

bool Script::is_constant(NodeId id, VariableId apart_from) const {
  return std::ranges::all_of(nodes[id].reads, [&](VariableId read) {
    return read == apart_from || variables[read].constant;
  });
}

std::string_view Script::pitfall_near(std::string_view place) const {
  for (const auto& [where, advice] : pitfalls) {
    if (line_of(place) <= line_of(where) && line_of(where) <= line_of(place.substr(place.size())))
      return advice;
  }
  return {};
}

std::string on_one_line(std::string_view code) {
  std::string line;
  bool quoted = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    quoted = quoted != (code[i] == '"');
    if (code[i] == '#' && !quoted) i = min(code.find('\n', i), code.size() - 1);
    const bool blank = !quoted && std::string_view(" \t\n\\").find(code[i]) != code.npos;
    if (!blank || !line.ends_with(' ')) line += blank ? ' ' : code[i];
  }
  return line;
}

InputError Script::mistake(std::string_view place, std::string_view message,
                           std::string_view fix) const {
  const std::string_view all = text;
  std::string_view before = all.substr(0, place.data() - all.data());
  std::string_view after = all.substr(before.size());
  before.remove_prefix(before.rfind('\n') + 1);
  const std::size_t column = characters(before) + 1;
  if (before.size() > longest_context) {
    before.remove_prefix(first_characters(before, before.size() - longest_context).size());
  }
  after = first_characters(after.substr(0, after.find('\n')), longest_context);
  const std::size_t width =
      std::clamp<std::size_t>(characters(after.substr(0, place.size())), 1, longest_underline);
  std::string shown = fmt::format(
      "{}:{}:{}: {}\n  {}{}\n  {}^{}", name, line_of(place), column, message, printable(before),
      printable(after), std::string(characters(before), ' '), std::string(width - 1, '~'));
  for (const std::string_view advice : {fix, pitfall_near(place)}) {
    if (!advice.empty()) shown += fmt::format("\n  {}", advice);
  }
  return InputError(shown);
}

}  // namespace lemmacheck::detail::language
