#pragma once

// The files that a claim was read from, and messages that point into them.

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include <lemmacheck/number/errors.hpp>

namespace lemmacheck::detail {

/// A place is a view of their text, which never moves.
class Sources {
 public:
  explicit Sources(std::size_t most_bytes);

  /// Gives its text, with plain line ends and no byte-order mark.
  std::string_view add(std::string name, std::string_view content);
  bool has_room_for(std::size_t bytes) const { return text_.size() + bytes < text_.capacity(); }
  std::string_view text() const { return text_; }

  const std::string& file_of(std::string_view place) const { return file_at(place).name; }
  int line_of(std::string_view place) const;
  /// The message with the file, the line, a caret under `place` and, if given, the likely fix.
  std::string pointing_at(std::string_view place, std::string_view message,
                          std::string_view fix = {}) const;

 private:
  struct File {
    std::string name;
    const char* start;
    std::size_t lines_before;
  };

  const File& file_at(std::string_view place) const;

  std::string text_;
  std::deque<File> files_;
  std::vector<const char*> line_ends_;
};

bool is_utf8(std::string_view text);
std::string_view without_margins(std::string_view text);

/// From the start of one place to the end of another, if that comes later.
inline std::string_view spanning(std::string_view first, std::string_view last) {
  const char* const end = last.data() + last.size();
  return end < first.data() ? first : std::string_view(first.data(), end);
}

}  // namespace lemmacheck::detail
