// What the comments of a claim file say about it.
#include <charconv>

#include <lemmacheck/language/detail/steps.hpp>
#include <lemmacheck/language/detail/syntax.hpp>

namespace lemmacheck::detail::language {
namespace {

const std::vector<std::string_view> keys = {"kind",     "source",    "part",       "step",
                                            "title",    "statement", "hypotheses", "note",
                                            "rests_on", "witness",   "repair"};

/// Takes the text up to the next separator off the front.
std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view piece = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(min(text.size(), piece.size() + 1));
  return without_margins(piece);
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
    if (value != "lemma" && value != "erratum" && value != "remark" && value != "theorem")
      throw script.mistake(value, "the kind is lemma, theorem, erratum or remark");
    if (value == "theorem") claim.about.theorem = true;
    if (value != "theorem")
      claim.kind = value == "lemma"    ? Kind::lemma
                   : value == "remark" ? Kind::remark
                                       : Kind::erratum;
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

struct Comment {
  int line;
  std::string_view key;  ///< Empty unless it is an annotation.
  std::string_view value;
};

std::vector<Comment> comments_of(const Script& script) {
  std::vector<Comment> comments;
  int number = 0;
  for (std::string_view rest = script.text; !rest.empty();) {
    std::string_view line = take_until(rest, "\n");
    ++number;
    if (is_annotation(line)) {
      line.remove_prefix(3);
      const std::string_view key = take_until(line, ":");
      comments.push_back({number, key, without_margins(line)});
    } else if (line.starts_with('#')) {
      comments.push_back(
          {number,
           {},
           without_margins(line.substr(min(line.size(), line.find_first_not_of('#'))))});
    }
  }
  return comments;
}

/// The comments of a step are those directly above it and those inside it. The file's title is not.
std::vector<Comment> take_own(const Script& script, const Step& step,
                              std::vector<Comment>& comments) {
  const auto last = std::ranges::upper_bound(
      comments, script.line_of(step.head->text.substr(step.head->text.size())), {}, &Comment::line);
  auto first = std::ranges::lower_bound(comments, step.head->site->line, {}, &Comment::line);
  for (int line = step.head->site->line - 1; first != comments.begin() && first[-1].line == line;
       --line) {
    if (line == 1 && first[-1].key.empty()) break;
    --first;
  }
  std::vector<Comment> own(first, last);
  comments.erase(first, last);
  return own;
}

void apply(const Script& script, std::span<const Comment> comments, Claim& claim) {
  std::string_view first_comment;
  for (const Comment& comment : comments) {
    if (!comment.key.empty()) set_field(script, claim, comment.key, comment.value);
    if (comment.key.empty() && first_comment.empty()) first_comment = comment.value;
  }
  if (claim.about.title.empty()) claim.about.title = as_prose(first_comment);
}

/// Unless the file says otherwise, its last step is its theorem, which rests on all before it.
void join_into_a_proof(const Script& script, std::vector<Claim>& claims) {
  std::vector<Claim*> checked;
  for (Claim& claim : claims) {
    if (claim.kind != Kind::remark) checked.push_back(&claim);
    for (std::string& id : claim.about.rests_on) {
      const auto named = std::ranges::find(claims, id, &Claim::step);
      if (named != claims.end()) id = named->id;
    }
    if (const auto named = std::ranges::find(claims, claim.about.repair, &Claim::step);
        named != claims.end() && !named->step.empty()) {
      claim.about.repair = named->id;
    }
    if (claim.kind == Kind::erratum && claim.about.witness.empty()) {
      throw InputError(fmt::format("{}{}: an erratum needs a line such as '#@ witness: x=-1'",
                                   script.name,
                                   claim.step.empty() ? "" : fmt::format(":{}", claim.line)));
    }
  }
  if (checked.size() < 2 ||
      std::ranges::any_of(claims, [](const Claim& c) { return c.about.theorem; }))
    return;
  About& theorem = checked.back()->about;
  theorem.theorem = true;
  if (std::ranges::any_of(claims, [](const Claim& c) { return !c.about.rests_on.empty(); })) return;
  for (const Claim* step : std::span(checked).first(checked.size() - 1)) {
    if (step->kind != Kind::erratum) theorem.rests_on.push_back(step->id);
  }
  theorem.note += theorem.note.empty() ? "" : " ";
  theorem.note += "As the last step of its file, it is taken to rest on all the others.";
}

}  // namespace

void annotate(const Script& script, const std::vector<Step>& steps, std::vector<Claim>& claims) {
  std::vector<Comment> comments = comments_of(script);
  std::vector<std::vector<Comment>> own;
  for (const Step& step : steps) {
    own.push_back(step.name.empty() ? std::vector<Comment>() : take_own(script, step, comments));
  }
  Claim file;
  apply(script, comments, file);
  Source source = file.about.source;
  if (source.part.empty() && steps.size() > 1)
    source.part = file.about.title.empty() ? as_prose(script.name) : file.about.title;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    Claim& claim = claims[i];
    claim.about.source.step = std::numeric_limits<int>::min();
    apply(script, steps[i].name.empty() ? comments : own[i], claim);
    // A source, a part and a step's number carry on to the steps below.
    const Source& said = claim.about.source;
    if (!said.text.empty()) source.text = said.text;
    if (!said.part.empty()) source.part = said.part;
    const bool numbered =
        said.step != std::numeric_limits<int>::min() && (i == 0 || !steps[i].name.empty());
    source.step = numbered ? said.step
                  : i == 0 ? source.step
                           : min(source.step, std::numeric_limits<int>::max() - 1) + 1;
    if (steps.size() > 1 && i == 0 && source.step == 0) source.step = 1;
    claim.about.source = source;
    if (claim.about.title.empty()) claim.about.title = as_prose(steps[i].name);
    if (claim.about.note.empty())
      claim.about.note = as_prose(without_margins(steps[i].head->prose));
  }
  join_into_a_proof(script, claims);
}

}  // namespace lemmacheck::detail::language
