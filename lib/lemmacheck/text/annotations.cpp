// What the comments of a claim file say about it.
#include <charconv>

#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail {
namespace {

const std::vector<std::string_view> keys = {"kind",     "source",    "part",       "step",
                                            "title",    "statement", "hypotheses", "note",
                                            "rests_on", "witness",   "repair"};

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Takes the text up to the next separator off the front.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(min(text.size(), piece.size() + 1));
  return trimmed(piece);
}

/// In prose a bare dollar would open a formula.
std::string as_prose(std::string_view comment) {
  std::string prose;
  for (const char c : comment) {
    if (c == '$') prose += '\\';
    prose += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return prose;
}

std::string* text_field(Claim& claim, std::string_view key) {
  About& about = claim.about;
  const std::pair<std::string_view, std::string*> fields[] = {
      {"source", &about.source.text},  {"part", &about.source.part},      {"title", &about.title},
      {"statement", &about.statement}, {"hypotheses", &about.hypotheses}, {"note", &about.note},
      {"witness", &about.witness},     {"repair", &about.repair}};
  for (const auto& [name, field] : fields) {
    if (name == key) return field;
  }
  return nullptr;
}

void set_field(const Script& script, Claim& claim, std::string_view key, std::string_view value) {
  if (std::string* field = text_field(claim, key)) {
    *field += fmt::format("{}{}", field->empty() ? "" : " ", value);
  } else if (key == "rests_on") {
    while (!value.empty()) {
      if (const auto id = take_until(value, ", "); !id.empty())
        claim.about.rests_on.emplace_back(id);
    }
  } else if (key == "kind") {
    if (value != "lemma" && value != "erratum")
      throw script.mistake(value, "the kind is lemma or erratum");
    claim.kind = value == "lemma" ? Kind::lemma : Kind::erratum;
  } else if (key == "step") {
    const char* const end = value.data() + value.size();
    const auto read = std::from_chars(value.data(), end, claim.about.source.step);
    if (read.ec != std::errc() || read.ptr != end)
      throw script.mistake(value, "the step must be a whole number");
  } else {
    throw script.mistake(key, fmt::format("unknown field '{}'", key), did_you_mean(key, keys));
  }
}

/// Whether the line has the form "#@ key: value".
bool is_annotation(std::string_view line) {
  const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 3);
  return line.starts_with("#@ ") && end > 3 && end != line.npos && line[end] == ':';
}

}  // namespace

void read_annotations(const Script& script, Claim& claim) {
  std::string_view first_comment;
  for (std::string_view rest = script.text; !rest.empty();) {
    std::string_view line = take_until(rest, "\n");
    if (is_annotation(line)) {
      line.remove_prefix(3);
      const std::string_view key = take_until(line, ":");
      set_field(script, claim, key, trimmed(line));
    } else if (line.starts_with('#') && first_comment.empty()) {
      first_comment = trimmed(line.substr(min(line.size(), line.find_first_not_of('#'))));
    }
  }
  if (claim.about.title.empty()) claim.about.title = as_prose(first_comment);
  if (claim.kind == Kind::erratum && claim.about.witness.empty()) {
    throw InputError(
        fmt::format("{}: an erratum needs a line such as '#@ witness: x=-1'", script.name));
  }
}

}  // namespace lemmacheck::detail
