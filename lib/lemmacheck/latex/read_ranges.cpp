// The limits of sums, optima and quantifiers, and the sets in them.
#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/asides.hpp>
#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

bool is_sign_of_relation(const Atom& atom) { return atom.kind == Atom::Kind::relation; }

std::optional<Name> simple_name(Span atoms) {
  if (atoms.empty() || atoms[0].kind != Atom::Kind::letter) return std::nullopt;
  Span rest = atoms.subspan(1);
  const Scripts scripts = take_scripts(rest);
  if (!rest.empty() || !scripts.below.empty() || !scripts.above.empty()) return std::nullopt;
  Name name = atoms[0].name;
  name.primes = scripts.primes;
  name.mark = scripts.mark;
  return name;
}

/// None unless all the pieces between its commas are names.
std::vector<Name> simple_names(Span atoms) {
  std::vector<Name> names;
  for (const Span piece : split(atoms, is_comma)) {
    const std::optional<Name> name = simple_name(piece);
    if (!name) return {};
    names.push_back(*name);
  }
  return names;
}

/// A comma may also stand among names before a relation, or among the values after an =.
std::vector<Span> clauses_of(Span atoms) {
  std::vector<Span> clauses;
  const auto parts = [](const Atom& a) {
    return a.is(",") || a.is(":") || a.is(";") || a.is("mid") || a.is("and") || a.is("forall");
  };
  for (const Span piece : split(atoms, parts)) {
    if (piece.empty()) continue;
    const bool after_comma = !clauses.empty() && piece.data()[-1].is(",") &&
                             clauses.back().data() + clauses.back().size() + 1 == piece.data();
    const bool lists_values =
        after_comma && !has_relation(piece) &&
        std::ranges::any_of(clauses.back(), [](const Atom& a) { return a.is("=="); });
    // In 1 <= i, j <= K the comma is between two names as well.
    const std::vector<Span> before =
        after_comma ? split(clauses.back(), is_sign_of_relation) : std::vector<Span>();
    const bool shares_limits = before.size() == 2 && !simple_name(before[0]) &&
                               simple_name(before[1]) &&
                               simple_name(split(piece, is_sign_of_relation)[0]);
    if (lists_values || shares_limits || before.size() == 1) {
      clauses.back() = {clauses.back().data(), piece.data() + piece.size()};
    } else {
      clauses.push_back(piece);
    }
  }
  return clauses;
}

bool is_usual_index(const Name& name) { return is_among(name.base, " i j k l m n s t τ "); }

bool mentions(std::string_view text, std::string_view name) {
  const auto is_in_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '\'' || c >= 0x80;
  };
  for (auto at = text.find(name); at != text.npos; at = text.find(name, at + 1)) {
    if ((at == 0 || !is_in_name(text[at - 1])) &&
        (at + name.size() == text.size() || !is_in_name(text[at + name.size()])))
      return true;
  }
  return false;
}

/// The first or the last integer on the right side of a limit.
std::string nearest_integer(const Value& limit, bool is_lower, bool is_strict) {
  const std::string whole =
      limit.is_whole ? limit.at(Tie::sum)
                     : fmt::format("{}({})", is_lower == is_strict ? "floor" : "ceil", limit.text);
  return is_strict ? whole + (is_lower ? " + 1" : " - 1") : whole;
}

}  // namespace

void Reader::note_subscript(const Value& subscript) {
  for (Index& index : indices_) index.is_in_subscript |= mentions(subscript.text, index.spelling());
}

void Reader::bind(const Name& name, std::string_view place, std::optional<Set> set, Range& range) {
  for (const std::string& other : set ? set->except : std::vector<std::string>())
    range.filters.push_back(fmt::format("{} != {}", spellings_of(name)[0], other));
  indices_.push_back({name, place, std::move(set)});
  ++range.count;
}

auto Reader::open_range(Span below, std::optional<Span> above, bool rebinds) -> Range {
  Range range;
  for (const Span clause : clauses_of(below)) {
    // Before a colon, i in [K] could be no condition on the others, even where an i is declared.
    const std::vector<Span> sides = split(clause, is_sign_of_relation);
    const std::optional<Name> subject =
        sides.size() > 1 ? simple_name(sides[sides.size() == 3 ? 1 : 0]) : std::nullopt;
    const bool is_another =
        subject &&
        std::ranges::none_of(std::span(indices_).last(range.count),
                             [&](const Index& own) { return has_name(clause, own.name); }) &&
        std::none_of(below.data(), clause.data(),
                     [](const Atom& a) { return a.is(":") || a.is("mid"); });
    add_clause(clause, range.count == 0 ? std::exchange(above, std::nullopt) : std::nullopt,
               rebinds && (range.count == 0 || is_another), range);
  }
  if (above) throw Unreadable(place_of(*above), "an upper limit needs a lower one, such as i = 1");
  return range;
}

void Reader::add_clause(Span clause, std::optional<Span> above, bool rebinds, Range& range) {
  const std::vector<Span> sides = split(clause, is_sign_of_relation);
  const std::string sign = sides.size() == 2 ? sides[1].data()[-1].word : "";
  const std::vector<Name> names = simple_names(sides[0]);
  if (above && (names.empty() || (sides.size() > 1 && sign != "==")))
    throw Unreadable(place_of(*above), "an upper limit needs a lower one, such as i = 1");
  if (names.empty() || (sides.size() > 1 && sign != "==" && sign != "in"))
    return add_limits(clause, sides, rebinds, range);
  std::optional<Set> points;
  if (above) {
    if (above->size() == 1 && above->front().is("infty"))
      throw Unreadable(place_of(*above), "an infinite sum is not read", "end it at a declared n");
    const Span last = split(*above, [](const Atom& a) { return a.is("=="); }).back();
    points = Set{fmt::format("{}..{}", sides.size() > 1 ? scalar(sides[1]).at(Tie::sum) : "1",
                             scalar(last).at(Tie::sum)),
                 0, true, true};
  } else if (sign == "in") {
    points = set(sides[1]);
  } else if (sign == "==" && std::ranges::any_of(sides[1], [](const Atom& a) {
               return a.is(",") || a.is("...");
             })) {
    points = listed(sides[1]);
  } else if (sign == "==") {
    if (rebinds) throw Unreadable(place_of(clause), "this has no upper limit");
    return range.filters.push_back(condition(clause).text);
  }
  for (const Name& name : names) {
    const std::optional<Found> known = rebinds ? std::nullopt : find(name, clause[0].place);
    if (!known) {
      bind(name, clause[0].place, points, range);
    } else if (known->declared.is_condition) {
      range.filters.push_back(known->spelling);
    } else if (points) {
      range.filters.push_back(fmt::format("({} in {})", known->spelling, points->text));
      for (const std::string& other : points->except)
        range.filters.push_back(fmt::format("{} != {}", known->spelling, other));
    }
  }
}

/// A chain of inequalities, whose new names it binds. With none, it is a filter.
void Reader::add_limits(Span clause, const std::vector<Span>& written, bool rebinds, Range& range) {
  std::vector<Span> sides = written;
  std::vector<std::string> signs;
  for (std::size_t i = 1; i < sides.size(); ++i) signs.push_back(sides[i].data()[-1].word);
  std::vector<bool> is_new(sides.size());
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const std::vector<Name> names = simple_names(sides[i]);
    const bool is_end = sides.size() > 2
                            ? i == 0 || i + 1 == sides.size()
                            : i == 1 && is_new[0] && !names.empty() && !is_usual_index(names[0]);
    is_new[i] = !names.empty() && !is_end &&
                ((rebinds && sides.size() > 2) || std::ranges::none_of(names, [&](const Name& n) {
                   return find(n, sides[i][0].place).has_value();
                 }));
  }
  if (rebinds && sides.size() > 1 && std::ranges::count(is_new, true) == 0) {
    const std::size_t subject = sides.size() == 3 || !simple_name(sides[0]) ? 1 : 0;
    is_new[subject] = !simple_names(sides[subject]).empty();
  }
  if (std::ranges::all_of(signs, [](const std::string& s) { return s[0] == '>'; })) {
    std::ranges::reverse(sides);
    std::ranges::reverse(signs);
    std::reverse(is_new.begin(), is_new.end());
    for (std::string& sign : signs) sign[0] = '<';
  }
  const bool rises = std::ranges::all_of(signs, [](const std::string& s) { return s[0] == '<'; });
  const auto first =
      static_cast<std::size_t>(std::find(is_new.begin(), is_new.end(), true) - is_new.begin());
  const auto end =
      static_cast<std::size_t>(is_new.rend() - std::find(is_new.rbegin(), is_new.rend(), true));
  std::optional<Value> low, high;
  if (rises && first > 0 && first < sides.size()) low = scalar(sides[first - 1]);
  if (rises && end > 0 && end < sides.size()) high = scalar(sides[end]);
  const bool is_alone = rises && end == first + 1 && first <= 1 && end + 1 >= sides.size();
  const bool low_open = !low || signs[first - 1] == "<";
  const bool high_open = !high || signs[end - 1] == "<";
  for (std::size_t i = first; i < end; ++i) {
    for (const Name& name : is_new[i] ? simple_names(sides[i]) : std::vector<Name>()) {
      std::optional<Set> points;
      if (high)
        points = Set{fmt::format("{}..{}", low ? nearest_integer(*low, true, low_open) : "1",
                                 nearest_integer(*high, false, high_open)),
                     0, true, true};
      bind(name, sides[i][0].place, points, range);
      if (!is_alone) continue;
      if (low && !high) indices_.back().low = nearest_integer(*low, true, low_open);
      Index& index = indices_.back();
      const bool counts_from_one = high && high->is_whole && (!low || low->text == "1");
      index.may_start_at_zero = !low && is_among(name.base, " j k l m n ");
      if (is_usual_index(name) && counts_from_one) continue;
      index.interval = fmt::format("{}{}, {}{}", low_open ? "(" : "[", low ? low->text : "-inf",
                                   high ? high->text : "inf", high_open ? ")" : "]");
      index.may_be_whole = counts_from_one ||
                           (high && high->is_whole &&
                            std::isdigit(static_cast<unsigned char>(high->text[0])) == 0) ||
                           (is_usual_index(name) && !is_among(name.base, " s t τ "));
    }
  }
  if (!is_alone) range.filters.push_back(condition(clause).at(Tie::sum));
}

std::string Reader::close_index(bool may_be_real) {
  const Index index = std::move(indices_.back());
  indices_.pop_back();
  const std::string head = index.spelling() + " in ";
  if (may_be_real && !index.interval.empty() && !index.is_in_subscript && missing_.empty()) {
    if (index.may_be_whole)
      throw ambiguous(index.place, head + (index.set ? index.set->text : "the integers"),
                      head + index.interval);
    return head + index.interval;
  }
  if (index.set && index.may_start_at_zero && !index.is_in_subscript && missing_.empty())
    throw ambiguous(index.place, head + index.set->text, head + "0" + index.set->text.substr(1));
  if (index.set) return head + index.set->text;
  std::vector<std::string> ranges = index.axes_indexed;
  std::erase_if(ranges, [&](const std::string& range) {
    return range.empty() || mentions(range, index.spelling()) ||
           std::ranges::any_of(
               indices_, [&](const Index& outer) { return mentions(range, outer.spelling()); });
  });
  if (!missing_.empty()) return head + "1..1";
  if (ranges.empty()) {
    throw Unreadable(
        index.place,
        fmt::format("the range of {} is not known: it is not, by itself, the index of an array",
                    index.spelling()),
        fmt::format("give its limits or, if it is not the index, declare {}", index.spelling()));
  }
  for (const std::string& other : ranges) {
    if (other != ranges[0]) throw ambiguous(index.place, head + ranges[0], head + other);
  }
  return head +
         (index.low.empty() ? ranges[0] : index.low + ranges[0].substr(ranges[0].find("..")));
}

/// With dots, it must count up by one.
auto Reader::listed(Span atoms) -> Set {
  const auto dots = std::ranges::find_if(atoms, [](const Atom& a) { return a.is("..."); });
  std::vector<Value> values;
  for (const Span piece : split(atoms, [](const Atom& a) { return a.is(",") || a.is("..."); })) {
    if (!piece.empty()) values.push_back(scalar(piece));
  }
  std::vector<std::string> texts;
  for (const Value& value : values) texts.push_back(value.at(Tie::sum));
  if (dots == atoms.end())
    return {fmt::format("{{{}}}", fmt::join(texts, ", ")), 0, true,
            std::ranges::all_of(values, &Value::is_whole)};
  const bool counts_up =
      texts.size() == 3 &&
      (texts[1] == texts[0] + " + 1" ||
       (texts[0].size() == 1 && texts[1] == std::string(1, static_cast<char>(texts[0][0] + 1)) &&
        std::isdigit(texts[0][0]) != 0));
  if ((texts.size() != 2 && !counts_up) || dots == atoms.begin() || dots + 1 == atoms.end() ||
      std::count_if(dots, atoms.end(), is_comma) > 1)
    throw Unreadable(dots->place, "dots leave elements to be guessed",
                     R"(only a range such as \{1, \dots, n\} is read)");
  const auto is_numeral = [](const std::string& text) {
    return text.find_first_not_of("0123456789") == text.npos;
  };
  if (is_numeral(texts.back()) &&
      (!is_numeral(texts.front()) || std::pair(texts.front().size(), texts.front()) >
                                         std::pair(texts.back().size(), texts.back())))
    throw Unreadable(dots->place, "a range that counts down is not read");
  return {texts.front() + ".." + texts.back(), 0, true, true};
}

auto Reader::plain_set(const Atom& atom, Scripts& scripts, Span& rest) -> Set {
  if (atom.is(Atom::Kind::letter, "R") && is_among(atom.name.font, " bb bold ")) {
    std::string kind;
    for (const Atom& part : scripts.below.empty() ? Span() : std::exchange(scripts.below, {})[0])
      kind += part.word;
    if (kind.empty() && scripts.mark.empty()) return {"R"};
    if (is_among(kind, " + >=0 ")) return {"[0, inf)"};
    if (is_among(kind, " ++ >0 ")) return {"(0, inf)"};
  }
  if (atom.kind == Atom::Kind::letter && is_among(atom.word, " simplex ball ") && !rest.empty() &&
      is_bracket(rest[0])) {
    std::vector<std::string> sizes;
    for (const Value& size : arguments(rest[0])) sizes.push_back(size.text);
    rest = rest.subspan(1);
    return {fmt::format("{}({})", atom.word, fmt::join(sizes, ", ")), 1};
  }
  if (atom.kind == Atom::Kind::unknown) unexpected({&atom, 1});
  const Span inside = atom.kind == Atom::Kind::group ? prepared(atom.parts[0]) : Span();
  if (atom.is(Atom::Kind::group, "{}")) return listed(inside);
  const std::vector<Span> ends = split(inside, is_comma);
  if (atom.is(Atom::Kind::group, "[]") && ends.size() == 1)
    return {"1.." + scalar(inside).at(Tie::sum), 0, true, true};
  if (ends.size() != 2 || !is_among(atom.word, " [] () (] [) ")) {
    throw Unreadable(
        atom.place, "this set is not read",
        R"(the sets are [K], \{1, \dots, K\}, \{-1, 1\}, intervals, \mathbb{R}, their powers, \operatorname{simplex}(K) and \operatorname{ball}(d))");
  }
  return {fmt::format("{}{}, {}{}", atom.word[0], scalar(ends[0]).text, scalar(ends[1]).text,
                      atom.word[1])};
}

auto Reader::set(Span atoms) -> Set {
  if (atoms.empty()) unexpected(atoms);
  Span rest = atoms.subspan(1);
  Scripts scripts = take_scripts(rest);
  Set made = plain_set(atoms[0], scripts, rest);
  if (!scripts.below.empty() || scripts.above.size() > 1 || scripts.primes > 0 ||
      !scripts.mark.empty())
    throw Unreadable(scripts.place, "this set is not read");
  for (const Span power : scripts.above) {
    std::vector<std::string> sizes;
    for (const Span size : split(prepared(power), [](const Atom& a) { return a.is("×"); }))
      sizes.push_back(scalar(size).text);
    made.text =
        fmt::format(fmt::runtime(made.text.find("..") != made.text.npos ? "({})^({})" : "{}^({})"),
                    made.text, fmt::join(sizes, ", "));
    made.axes += static_cast<int>(sizes.size());
  }
  if (rest.size() == 2 && rest[0].is("∖") && rest[1].is(Atom::Kind::group, "{}") &&
      made.axes == 0) {
    for (const Value& other : arguments(rest[1])) made.except.push_back(other.at(Tie::sum));
  } else if (!rest.empty()) {
    throw Unreadable(rest[0].place, "this set is not read");
  }
  return made;
}

}  // namespace lemmacheck::detail::latex
