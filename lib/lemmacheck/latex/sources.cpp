#include <lemmacheck/latex/detail/sources.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t longest_context = 70;
constexpr std::size_t longest_underline = 30;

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
  if (!is_utf8(shown))
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte > 127; }, '?');
  return shown;
}

}  // namespace

bool is_utf8(std::string_view text) {
  return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            std::ssize(text), nullptr, 0, UTF8PROC_STABLE) >= 0;
}

std::string_view without_margins(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Sources::Sources(std::size_t most_bytes) { text_.reserve(most_bytes + 1); }

std::string_view Sources::add(std::string name, std::string_view content) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (!has_room_for(content.size())) throw std::length_error("the sources are full");
  if (content.starts_with(byte_order_mark)) content.remove_prefix(byte_order_mark.size());
  const std::size_t start = text_.size();
  files_.push_back({std::move(name), text_.data() + start, line_ends_.size()});
  for (std::size_t i = 0; i <= content.size(); ++i) {
    if (content.substr(i, 2) == "\r\n") continue;
    text_ += i == content.size() || content[i] == '\r' ? '\n' : content[i];
    if (text_.back() == '\n') line_ends_.push_back(&text_.back());
  }
  return text().substr(start, text_.size() - 1 - start);
}

auto Sources::file_at(std::string_view place) const -> const File& {
  const auto after = std::ranges::upper_bound(files_, place.data(), {}, &File::start);
  return after == files_.begin() ? *after : after[-1];
}

int Sources::line_of(std::string_view place) const {
  const auto ends = std::ranges::lower_bound(line_ends_, place.data()) - line_ends_.begin();
  return static_cast<int>(1 + ends - file_at(place).lines_before);
}

std::string Sources::pointing_at(std::string_view place, std::string_view message,
                                 std::string_view fix) const {
  if (place.data() == nullptr) place = text().substr(0, 0);
  std::string_view before = text().substr(0, place.data() - text_.data());
  std::string_view after = text().substr(before.size());
  before.remove_prefix(before.rfind('\n') + 1);
  const std::size_t column = characters(before) + 1;
  if (before.size() > longest_context) {
    before.remove_prefix(first_characters(before, before.size() - longest_context).size());
  }
  after = first_characters(after.substr(0, after.find('\n')), longest_context);
  const std::size_t width =
      std::clamp<std::size_t>(characters(after.substr(0, place.size())), 1, longest_underline);
  return fmt::format("{}:{}:{}: {}\n  {}{}\n  {}^{}{}{}", file_of(place), line_of(place), column,
                     printable(message), printable(before), printable(after),
                     std::string(characters(before), ' '), std::string(width - 1, '~'),
                     fix.empty() ? "" : "\n  ", printable(fix));
}

}  // namespace lemmacheck::detail
