// Names, with their subscripts and the brackets after them.
#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::size_t longest_word = 24;

bool is_plain_letter(const Atom& atom) {
  return atom.kind == Atom::Kind::letter && atom.word.size() == 1 && atom.name.is_bare() &&
         atom.name.font.empty();
}

bool is_in_brackets(Span atoms) {
  return atoms.size() == 1 && atoms[0].is(Atom::Kind::group, "()");
}
bool starts_with_round_or_square(Span rest) {
  return !rest.empty() && is_bracket(rest[0]) && rest[0].word != "{}";
}

bool inverts_or_transposes(Span exponent) {
  return !exponent.empty() &&
         (exponent[0].is("-") || exponent[0].is("top") || exponent[0].is(Atom::Kind::letter, "T"));
}

Name with_marks(Name name, const Scripts& scripts) {
  name.primes = scripts.primes;
  name.mark = scripts.mark;
  return name;
}

}  // namespace

std::optional<std::string> as_part_of_name(Span subscript) {
  std::string text;
  for (const Atom& atom : subscript) {
    const bool is_letter = atom.kind == Atom::Kind::letter && atom.name.is_bare() &&
                           is_among(atom.name.font + "-", " - rm- sf- ");
    if (!is_letter && (atom.kind != Atom::Kind::digit || atom.word == ".") && !atom.is("star") &&
        !atom.is("infty"))
      return std::nullopt;
    text += atom.is("infty") ? "inf" : atom.word;
  }
  return text;
}

bool is_a_name(const Phrase& phrase) {
  if (phrase.fault || phrase.atoms[0].kind != Atom::Kind::letter) return false;
  Span rest = Span(phrase.atoms).subspan(1);
  const Scripts scripts = take_scripts(rest);
  return rest.empty() && scripts.above.empty() && scripts.below.empty();
}

std::string declared_name(const Phrase& phrase) {
  if (phrase.fault) throw Unreadable(*phrase.fault);
  Span rest = phrase.atoms;
  if (rest[0].kind == Atom::Kind::unknown && !rest[0].fix.empty())
    throw UnknownCommand(rest[0].place, rest[0].word, rest[0].fix);
  rest = rest.subspan(1);
  const Scripts scripts = take_scripts(rest);
  Name name = with_marks(phrase.atoms[0].name, scripts);
  const auto subscript =
      scripts.below.size() == 1 ? as_part_of_name(scripts.below[0]) : std::nullopt;
  if (phrase.atoms[0].kind != Atom::Kind::letter || name.base == "1" || !rest.empty() ||
      !scripts.above.empty() || (!scripts.below.empty() && !subscript))
    throw Unreadable(
        phrase.place, "expected a name",
        R"(indices and arguments follow the dollars, as in $\hat\ell$[t + 1] or $\psi$(x))");
  name.subscript = subscript.value_or("");
  return spellings_of(name)[0];
}

auto Reader::find(const Name& name, std::string_view place) -> std::optional<Found> {
  for (auto index = indices_.rbegin(); index != indices_.rend(); ++index) {
    if (index->name != name) continue;
    return Found{index->spelling(),
                 {.axes = index->set ? index->set->axes : 0,
                  .is_whole = !index->set || (index->set->is_whole && index->interval.empty())}};
  }
  std::optional<Found> found;
  for (const std::string& spelling : spellings_of(name)) {
    const std::optional<Declared> declared = declarations_.declared(spelling);
    if (!declared || (found && (found->spelling == spelling || spelling.starts_with("φ"))))
      continue;
    if (found) throw ambiguous(place, found->spelling, spelling);
    found = Found{spelling, *declared};
  }
  if (!found) return found;
  random_names_ += found->declared.is_random ? 1 : 0;
  const bool is_hidden = std::ranges::count(indices_, found->spelling, &Index::spelling) > 0;
  if (is_hidden || spelled_.emplace(found->spelling, name).first->second != name)
    throw Unreadable(place, fmt::format("two different symbols would both be {}", found->spelling),
                     "declare each between dollars");
  return found;
}

/// Plain letters in a row may spell one name, such as KL.
Atom Reader::take_word(Span& rest) {
  Atom made = rest[0];
  std::string word;
  for (std::size_t i = 0; i < std::min(rest.size(), longest_word) && is_plain_letter(rest[i]); ++i)
    word += rest[i].word;
  for (; word.size() > 1; word.pop_back()) {
    const bool is_declared = declarations_.declared(word).has_value();
    if (!is_declared && !is_operator_word({word}) && word != "KL") continue;
    const Span letters = rest.first(word.size());
    if (std::ranges::all_of(letters,
                            [&](const Atom& a) { return find(a.name, a.place).has_value(); })) {
      if (!is_declared) continue;
      throw ambiguous(place_of(letters), word, fmt::format("{}", fmt::join(word, " * ")));
    }
    made.name = {word};
    made.place = place_of(letters);
    break;
  }
  const bool picks =
      made.name.base == "arg" && rest.size() > 1 && is_among(rest[1].word, " min max ");
  if (picks) made.name.base += rest[1].word;
  rest = rest.subspan(picks ? 2 : std::max<std::size_t>(word.size(), 1));
  return made;
}

Value Reader::lettered(Span& rest) {
  const Atom letter = take_word(rest);
  Scripts scripts = take_scripts(rest);
  const std::string_view place = letter.place;
  const Name name = with_marks(letter.name, scripts);
  Scripts unmarked = scripts;
  unmarked.primes = 0;
  unmarked.mark.clear();
  if (!is_operator_word(letter.name)) {
    if (auto value = compound(name, unmarked, rest, place)) return *value;
    if (name.base == "λ" && !scripts.below.empty() &&
        is_among(as_part_of_name(scripts.below[0]).value_or(""), " min max ")) {
      if (auto eigenvalue = standard(name, scripts, rest, place)) return *eigenvalue;
    }
    if (const auto found = find(name, place)) return declared(*found, unmarked, rest, place);
    // Otherwise a prime on a function is a derivative, and a plus takes the positive part.
    if (const auto plain = name.mark == "star" ? std::nullopt : find(letter.name, place);
        plain && (plain->declared.kind == Declared::Kind::function || name.primes == 0))
      return declared(*plain, scripts, rest, place);
  }
  if (is_operator_word(letter.name) && !name.is_bare())
    throw Unreadable(place, fmt::format("\\{} is not read with this mark", name.base));
  if (auto value = name.primes == 0 && name.mark.empty() ? standard(name, scripts, rest, place)
                                                         : std::nullopt)
    return *value;
  return undeclared(name, unmarked, rest, place);
}

/// A name that has its subscript in it.
std::optional<Value> Reader::compound(const Name& name, Scripts& scripts, Span& rest,
                                      std::string_view place) {
  if (scripts.below.empty()) return std::nullopt;
  const std::vector<Span> pieces = split(scripts.below[0], is_comma);
  Name whole = name;
  whole.subscript = as_part_of_name(pieces[0]).value_or("");
  const auto found = whole.subscript.empty() ? std::nullopt : find(whole, place);
  if (!found) return std::nullopt;
  const auto base = find(name, place);
  const bool takes_index =
      base && (base->declared.axes > 0 || base->declared.kind != Declared::Kind::value);
  const bool is_numeral =
      pieces[0][0].kind == Atom::Kind::digit &&
      (whole.subscript != "0" || (base && base->declared.kind != Declared::Kind::value));
  const bool is_bound =
      pieces[0].size() == 1 && std::ranges::count(indices_, pieces[0][0].name, &Index::name) > 0;
  if (is_bound ||
      (takes_index && (is_numeral || (pieces[0].size() == 1 && find(pieces[0][0].name, place)))))
    throw ambiguous(place, found->spelling,
                    fmt::format("{}[{}]", spellings_of(name)[0], whole.subscript));
  scripts.below[0] =
      scripts.below[0].subspan(std::min(pieces[0].size() + 1, scripts.below[0].size()));
  if (scripts.below[0].empty()) scripts.below.erase(scripts.below.begin());
  return declared(*found, scripts, rest, place);
}

Value Reader::declared(const Found& found, Scripts scripts, Span& rest, std::string_view place) {
  const Declared& it = found.declared;
  if (it.kind == Declared::Kind::function) return called(found, std::move(scripts), rest, place);
  const bool is_part =
      scripts.below.size() == 1 && scripts.below[0].size() == 1 && scripts.below[0][0].is("+");
  if ((it.axes > 0 || it.kind == Declared::Kind::sequence) && !is_part)
    return indexed(found, std::move(scripts), rest, place);
  if (!scripts.below.empty() && !is_part) {
    const auto subscript = as_part_of_name(scripts.below[0]);
    throw Unreadable(
        place, fmt::format("{} is a number, so it takes no index", found.spelling),
        fmt::format(
            "declare it as an array or a sequence{}",
            subscript ? fmt::format(", or declare {}_{} too", found.spelling, *subscript) : ""));
  }
  return with_scripts({.text = found.spelling,
                       .axes = it.axes,
                       .is_condition = it.is_condition,
                       .is_whole = it.is_whole},
                      scripts, rest);
}

/// Where two axes are left, ij is two indices.
std::vector<Value> Reader::subscripts(const Scripts& scripts, int room) {
  std::vector<Value> all;
  for (const Span below : scripts.below) {
    const Span atoms = prepared(below);
    const std::vector<Span> pieces = split(atoms, is_comma);
    const bool is_pair = pieces.size() == 1 && atoms.size() == 2 && as_part_of_name(atoms) &&
                         room - std::ssize(all) >= 2;
    if (is_pair && std::ranges::count(atoms, Atom::Kind::digit, &Atom::kind) > 0)
      throw ambiguous(place_of(atoms),
                      fmt::format("the two indices {}, {}", atoms[0].word, atoms[1].word),
                      "one index");
    for (const Span piece : is_pair ? std::vector{atoms.first(1), atoms.last(1)} : pieces)
      note_subscript(all.emplace_back(scalar(piece)));
  }
  return all;
}

Value Reader::indexed(const Found& found, Scripts scripts, Span& rest, std::string_view place) {
  const Declared& it = found.declared;
  const int room = it.axes + (it.kind == Declared::Kind::sequence ? 1 : 0);
  std::vector<Value> indices = subscripts(scripts, room);
  scripts.below.clear();
  if (std::ssize(indices) < room && !scripts.above.empty() && is_in_brackets(scripts.above[0])) {
    const Value upper = scalar(prepared(scripts.above[0][0].parts[0]));
    if (!indices.empty()) {
      throw ambiguous(place, fmt::format("{}[{}, {}]", found.spelling, upper.text, indices[0].text),
                      fmt::format("{}[{}, {}]", found.spelling, indices[0].text, upper.text));
    }
    indices.push_back(upper);
    scripts.above.erase(scripts.above.begin());
  }
  const bool is_transposed = std::ranges::any_of(
      scripts.above, [](Span s) { return s[0].is("top") || s[0].is(Atom::Kind::letter, "T"); });
  bool has_entry_after_power = false;
  while (std::ssize(indices) < room && starts_with_round_or_square(rest) && !is_transposed) {
    const std::vector<Value> entry = arguments(rest[0]);
    if (std::ranges::any_of(entry, &Value::axes)) break;
    // A sum that need not be whole is a factor.
    if (entry.size() == 1 && entry[0].tie == Tie::sum && !entry[0].is_whole && missing_.empty())
      break;
    indices.insert(indices.end(), entry.begin(), entry.end());
    rest = rest.subspan(1);
    has_entry_after_power = !scripts.above.empty();
    const Scripts after = take_scripts(rest);
    if (after.primes > 0 || !after.below.empty() || !after.mark.empty())
      throw Unreadable(after.place, "only a power can follow an entry");
    scripts.above.insert(scripts.above.end(), after.above.begin(), after.above.end());
  }
  if (std::ssize(indices) > room)
    throw Unreadable(place, fmt::format("{} takes at most {} ind{}", found.spelling, room,
                                        room == 1 ? "ex" : "ices"));
  std::vector<std::string> texts;
  for (const Value& index : indices) {
    note_subscript(index);
    const auto bound =
        std::ranges::find(indices_.rbegin(), indices_.rend(), index.text, &Index::spelling);
    if (bound != indices_.rend())
      bound->axes_indexed.push_back(texts.size() < it.ranges.size() ? it.ranges[texts.size()] : "");
    texts.push_back(index.at(Tie::sum));
  }
  const Value value{.text = texts.empty()
                                ? found.spelling
                                : fmt::format("{}[{}]", found.spelling, fmt::join(texts, ", ")),
                    .axes = room - static_cast<int>(indices.size()),
                    .is_condition = it.is_condition,
                    .is_whole = it.is_whole};
  if (value.axes > 2)
    throw Unreadable(
        place, fmt::format("{} is a sequence of matrices, and needs an index", found.spelling));
  const bool may_be_square = it.axes == 2 && (it.ranges.size() < 2 || it.ranges.back().empty() ||
                                              it.ranges.back() == it.ranges.end()[-2]);
  if (may_be_square && value.axes < 2 && !scripts.above.empty() &&
      (has_entry_after_power || (value.axes == 0 && inverts_or_transposes(scripts.above[0]))))
    throw ambiguous(place, "an entry of the matrix's power", "the power of its entry");
  return with_scripts(value, scripts, rest);
}

/// Its subscripts are its first arguments.
Value Reader::called(const Found& function, Scripts scripts, Span& rest, std::string_view place) {
  std::vector<Value> all = subscripts(scripts, 1);
  scripts.below.clear();
  if (std::ssize(all) < function.declared.parameters) {
    if (!starts_with_round_or_square(rest))
      throw Unreadable(place, fmt::format("{} is a function, and needs its arguments in brackets",
                                          function.spelling));
    for (const Span exponent : scripts.above) {
      if (exponent[0].kind != Atom::Kind::digit)
        throw ambiguous(place_of(exponent), "a power of the value", "an inverse or a derivative");
    }
    for (Value& argument : arguments(rest[0])) all.push_back(std::move(argument));
    rest = rest.subspan(1);
  }
  const int order = std::exchange(scripts.primes, 0);
  Value value = call(function.spelling, all);
  if (order > 0)
    value.text = fmt::format("diff({}, {}){}", function.spelling, order,
                             value.text.substr(function.spelling.size()));
  Span none;
  value = with_scripts(value, scripts, none);
  const Scripts after = take_scripts(rest);
  return with_scripts(value, after, rest);
}

std::vector<Value> Reader::arguments(const Atom& group) {
  const Atoms& atoms = group.parts[0];
  std::vector<Span> pieces = split(atoms, [](const Atom& a) { return a.is(",") || a.is(";"); });
  // The two sides of a divergence.
  const auto is_bar = [](const Atom& a) { return a.kind == Atom::Kind::bar || a.is("mid"); };
  if (const std::vector<Span> sides = split(atoms, is_bar);
      pieces.size() == 1 && sides.size() > 1) {
    const bool is_double = sides.size() == 3 &&
                           std::ranges::all_of(sides[1], &Atom::is_layout_mark) &&
                           !sides[0].empty();
    if (is_double || (sides.size() == 2 && sides[1].data()[-1].word == "‖"))
      pieces = {sides.front(), sides.back()};
  }
  std::vector<Value> all;
  for (const Span piece : pieces) all.push_back(inside(piece));
  return all;
}

Value Reader::call(const std::string& function, const std::vector<Value>& arguments) {
  std::vector<std::string> texts;
  std::vector<int> axes;
  for (const Value& argument : arguments) {
    texts.push_back(argument.at(Tie::sum));
    axes.push_back(argument.axes);
  }
  const Declared result = missing_.empty() ? declarations_.result_of(function, axes) : Declared();
  return {.text = fmt::format("{}({})", function, fmt::join(texts, ", ")),
          .axes = result.axes,
          .is_condition = result.is_condition,
          .is_whole =
              is_among(function, " min max ") && std::ranges::all_of(arguments, &Value::is_whole)};
}

/// The reading goes on, to find the other names that are missing.
Value Reader::undeclared(Name name, Scripts scripts, Span& rest, std::string_view place) {
  const bool is_before_bracket = !rest.empty() && rest[0].is(Atom::Kind::group, "()");
  if (is_before_bracket && scripts.below.empty() && is_among(name.base, " O o Ω Θ ω ")) {
    throw Unreadable(
        place, fmt::format("{}(...) hides a constant, so there is nothing to check", name.base),
        "state the bound with its constant");
  }
  const auto subscript = scripts.below.empty() ? std::nullopt : as_part_of_name(scripts.below[0]);
  const Atom* const first = subscript ? scripts.below[0].data() : nullptr;
  if (subscript && (first->kind != Atom::Kind::letter || first->name.is_word()) &&
      scripts.below[0].back().kind == first->kind) {
    name.subscript = *subscript;
    scripts.below.erase(scripts.below.begin());
  }
  const auto position =
      static_cast<int>(std::ranges::find(missing_, name, &MissingName::name) - missing_.begin());
  if (position == std::ssize(missing_)) missing_.push_back({name, place});
  auto axes = static_cast<int>(subscripts(scripts, 2).size());
  scripts.below.clear();
  if (is_before_bracket) {
    const Span inside = rest[0].parts[0];
    const bool is_entry =
        inside.size() == 1 && std::ranges::count(indices_, inside[0].name, &Index::name) > 0;
    missing_[position].is_before_bracket |= !is_entry;
    axes += is_entry ? 1 : 0;
    arguments(rest[0]);
    rest = rest.subspan(1);
    for (const Span exponent : take_scripts(rest).above) scripts.above.push_back(exponent);
  }
  missing_[position].axes = std::max(missing_[position].axes, axes);
  return with_scripts(
      {.text = spellings_of(name)[0], .missing = position, .axes_if_vector = axes + 1}, scripts,
      rest);
}

}  // namespace lemmacheck::detail::latex
