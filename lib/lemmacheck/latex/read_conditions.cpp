// Whole phrases, and the relations and connectives in them.
#include <algorithm>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::string_view introducing_words =
    " (if (for (when ) if If for For when When whenever provided that all any every each assuming "
    "given ";

Value stated(std::string text) {
  return {.text = std::move(text), .tie = Tie::condition, .is_condition = true};
}

auto is(std::string_view word) {
  return [word](const Atom& atom) { return atom.is(word); };
}

/// Without the words that introduce it, the brackets around it and the punctuation after it.
Span bare_condition(Span atoms) {
  const auto introduces = [](const Atom& a) {
    return (a.kind == Atom::Kind::word && is_among(a.word, introducing_words)) || a.is("forall") ||
           a.is_punctuation();
  };
  while (!atoms.empty() && introduces(atoms.front())) atoms = atoms.subspan(1);
  while (!atoms.empty() &&
         (atoms.back().is_punctuation() || atoms.back().is(Atom::Kind::word, ")")))
    atoms = atoms.first(atoms.size() - 1);
  return atoms;
}

std::string describe(const std::vector<MissingName>& missing) {
  std::vector<std::string> names;
  for (const MissingName& one : missing) {
    names.push_back(as_latex(one.name));
    std::erase(names.back(), ' ');
  }
  return fmt::format("{} {} not declared", fmt::join(names, ", "),
                     names.size() == 1 ? "is" : "are");
}

}  // namespace

Undeclared::Undeclared(std::vector<MissingName> missing)
    : Unreadable(missing.at(0).place, describe(missing)), names(std::move(missing)) {}

bool is_comma(const Atom& atom) { return atom.is(","); }

Span Reader::prepared(Span marked) {
  Atoms spoken;
  for (const Atom& atom : marked) {
    for (Atom piece : atom.kind == Atom::Kind::prose ? Span(atom.parts[0]) : Span(&atom, 1)) {
      if (piece.kind == Atom::Kind::word && is_among(piece.word, " and or not "))
        piece.kind = piece.word == "not" ? Atom::Kind::sign : Atom::Kind::connective;
      spoken.push_back(std::move(piece));
    }
  }
  return kept_.emplace_back(with_bars_paired(spoken));
}

Value Reader::inside(Span marked) { return logic(prepared(marked)); }

Value Reader::condition(Span atoms) {
  Value value = logic(atoms);
  if (!value.is_condition && missing_.empty())
    throw Unreadable(place_of(atoms), "expected a relation");
  return value;
}

Value Reader::joined(const std::vector<Span>& pieces, std::string_view connective) {
  std::vector<std::string> texts;
  for (const Span piece : pieces) texts.push_back(condition(piece).at(Tie::sum));
  return stated(fmt::format("{}", fmt::join(texts, connective)));
}

Value Reader::event(Span atoms) {
  const bool is_quantified = !atoms.empty() && (atoms[0].is("forall") || atoms[0].is("exists"));
  if (const auto later = std::ranges::find_if(atoms, is("forall"));
      !is_quantified && later != atoms.end()) {
    const Range range = open_range({later, atoms.end()}, std::nullopt, true);
    return stated(
        within_range("forall", range, event(bare_condition({atoms.begin(), later})).text));
  }
  const std::vector<Span> pieces = split(atoms, is_comma);
  return pieces.size() == 1 || is_quantified ? condition(atoms) : joined(pieces, " and ");
}

Value Reader::implication(Span atoms, const std::vector<Span>& sides) {
  if (sides.size() > 2)
    throw Unreadable(place_of(atoms),
                     "implications in a row are read only as the links of a display");
  const std::string a = condition(sides[0]).at(Tie::sum);
  const std::string b = condition(sides[1]).at(Tie::sum);
  const Atom& arrow = sides[1].data()[-1];
  if (arrow.is("iff")) return stated(fmt::format("({0} implies {1}) and ({1} implies {0})", a, b));
  return stated(arrow.is("implies") ? a + " implies " + b : b + " implies " + a);
}

Value Reader::logic(Span atoms) {
  if (atoms.empty()) unexpected(atoms);
  if (atoms[0].is("forall") || atoms[0].is("exists")) return quantified(atoms);
  const auto is_arrow = [](const Atom& a) {
    return a.is("implies") || a.is("impliedby") || a.is("iff");
  };
  if (const auto sides = split(atoms, is_arrow); sides.size() > 1) return implication(atoms, sides);
  if (const auto pieces = split(atoms, is("or")); pieces.size() > 1) return joined(pieces, " or ");
  if (const auto pieces = split(atoms, is("and")); pieces.size() > 1)
    return joined(pieces, " and ");
  if (atoms[0].is("not") && (atoms.size() < 2 || !atoms[1].is("not")))
    return stated("not " + condition(atoms.subspan(1)).at(Tie::sum));
  if (std::ranges::count(atoms, Atom::Kind::relation, &Atom::kind) > 0) return relations(atoms);
  const auto unions = split(atoms, is("∪"));
  const auto meets = split(atoms, is("∩"));
  if (unions.size() > 1 && meets.size() > 1)
    throw ambiguous(place_of(atoms), "(A and B) or C", "A and (B or C)");
  if (unions.size() > 1 || meets.size() > 1)
    return unions.size() > 1 ? joined(unions, " or ") : joined(meets, " and ");
  return sum(atoms);
}

std::string Reader::related(const Value& left, const Atom& sign, const Value& right) const {
  const bool of_matrices = left.axes == 2 || right.axes == 2;
  const std::string a = left.at(Tie::sum), b = right.at(Tie::sum);
  if (of_matrices && is_among(sign.word, " < <= > >= "))
    throw ambiguous(sign.place, "an order of the entries", R"(the Loewner order, \preceq)");
  if (of_matrices && is_among(sign.word, " ≺ ≻ "))
    return fmt::format("eigmin({} - {}) > 0", sign.is("≻") ? a : b,
                       (sign.is("≻") ? right : left).at(Tie::product));
  // Between vectors, these compare each entry.
  const std::map<std::string, std::string> by_entry{
      {"⪯", "<="}, {"⪰", ">="}, {"≺", "<"}, {"≻", ">"}};
  return fmt::format(
      "{} {} {}", a,
      !of_matrices && by_entry.contains(sign.word) ? by_entry.at(sign.word) : sign.word, b);
}

Value Reader::relations(Span atoms) {
  const std::vector<Span> sides =
      split(atoms, [](const Atom& a) { return a.kind == Atom::Kind::relation; });
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Atom& sign = sides[i].data()[-1];
    if (!is_among(sign.word, " < <= == >= > != ⪯ ⪰ ≺ ≻ in ") && !sign.is("not in")) {
      const bool is_command = std::isalpha(static_cast<unsigned char>(sign.word[0])) != 0 &&
                              sign.word.find(' ') == sign.word.npos;
      throw Unreadable(
          sign.place,
          fmt::format("{}{} is no relation that can be checked", is_command ? "\\" : "", sign.word),
          R"(those are =, <, >, \le, \ge, \ne, \preceq, \succeq and \in)");
    }
    if (i + 1 < sides.size() &&
        std::ranges::any_of(sides[i], [](const Atom& a) { return a.is("∧") || a.is("∨"); }))
      throw ambiguous(place_of(sides[i]), "a least or a largest value in a chain",
                      R"(two conditions, which \land or \lor would join)");
    if (sides[i - 1].empty() || sides[i].empty())
      throw Unreadable(sign.place, "one side of this relation is missing");
  }
  std::string text;
  Value left = sum(sides[0]);
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Atom& sign = sides[i].data()[-1];
    if (sign.word.ends_with("in")) {
      if (i + 1 < sides.size()) throw Unreadable(sign.place, "a set cannot stand in a chain");
      const Set points = set(sides[i]);
      std::string member = fmt::format("{} in {}", left.at(Tie::sum), points.text);
      for (const std::string& other : points.except)
        member += fmt::format(" and {} != {}", left.at(Tie::sum), other);
      text += (text.empty() ? "" : " and ") + (sign.is("in") ? member : "not (" + member + ")");
      break;
    }
    Value right = sum(sides[i]);
    const std::string link = related(left, sign, right);
    const std::string shared = left.at(Tie::sum) + " ";
    text += text.empty()                                           ? link
            : link.starts_with(shared) && !text.ends_with(") > 0") ? link.substr(shared.size() - 1)
                                                                   : " and " + link;
    left = std::move(right);
  }
  return stated(text);
}

std::string Reader::within_range(std::string_view quantifier, const Range& range,
                                 std::string body) {
  if (!range.filters.empty()) {
    body = fmt::format("({}) {} ({})", fmt::join(range.filters, " and "),
                       quantifier == "forall" ? "implies" : "and", body);
  }
  for (std::size_t i = 0; i < range.count; ++i) {
    const Index index = indices_.back();
    const std::string generator = close_index(true);
    if ((index.set && !index.set->is_finite) ||
        (!index.interval.empty() && generator.ends_with(index.interval))) {
      if (missing_.empty())
        throw Undeclared({{index.name, index.place, index.set ? index.set->axes : 0}});
    }
    body = fmt::format("{} {}: {}", quantifier, generator, body);
  }
  return body;
}

Value Reader::quantified(Span atoms) {
  const auto is_word = [](const Atom& a) { return a.kind == Atom::Kind::word; };
  auto end = std::ranges::find_if(atoms, [&](const Atom& a) { return a.is(":") || is_word(a); });
  if (end == atoms.end())
    end = std::find_if(std::ranges::find(atoms, Atom::Kind::relation, &Atom::kind), atoms.end(),
                       is_comma);
  const auto body = std::find_if(end, atoms.end(), [&](const Atom& a) {
    return !a.is_punctuation() && !(is_word(a) && is_among(a.word, " such that s t with "));
  });
  if (body == atoms.end())
    throw Unreadable(atoms[0].place,
                     "expected a colon between this quantifier's range and its condition");
  const Range range = open_range({atoms.begin() + 1, end}, std::nullopt, true);
  return stated(within_range(atoms[0].word, range, event({body, atoms.end()}).text));
}

Value Reader::cases(const Atom& table) {
  if (table.side != 2)
    throw Unreadable(table.place, "each case needs a value, then &, then its condition");
  Value made;
  std::string otherwise = "0 / 0";
  std::string text;
  for (std::size_t i = 0; i < table.parts.size(); i += 2) {
    const Value value = logic(bare_condition(prepared(table.parts[i])));
    const Span when = bare_condition(prepared(table.parts[i + 1]));
    made.axes = value.axes;
    std::string words;
    for (const Atom& atom : when) words += atom.word;
    if (i + 2 == table.parts.size() && is_among(words, " otherwise else o.w o/w ")) {
      otherwise = value.at(Tie::sum);
    } else {
      text += fmt::format("if {} then {} else ", event(when).text, value.at(Tie::sum));
    }
  }
  made.text = "(" + text + otherwise + ")";
  return made;
}

Reading Reader::whole(const Phrase& phrase) {
  Reading reading{{}, phrase.remarks};
  Range range;
  for (const Atoms& marked : phrase.conditions) {
    Span atoms = bare_condition(prepared(marked));
    if (atoms.size() == 1 && atoms[0].is(Atom::Kind::group, "()"))
      atoms = bare_condition(prepared(atoms[0].parts[0]));
    const std::tuple before(indices_.size(), missing_.size());
    try {
      const Range own = open_range(atoms, std::nullopt, false);
      if (missing_.size() == std::get<1>(before)) {
        range.count += own.count;
        range.filters.insert(range.filters.end(), own.filters.begin(), own.filters.end());
        continue;
      }
    } catch (const Unreadable&) {  // Its words are prose, or its set has no domain here.
      depth_ = 0;
    }
    indices_.resize(std::get<0>(before));
    missing_.resize(std::get<1>(before));
    if (std::ranges::any_of(
            atoms, [](const Atom& a) { return a.kind != Atom::Kind::word && !a.is_punctuation(); }))
      reading.unread.push_back(place_of(marked));
  }
  const Value value = inside(phrase.atoms);
  if (!value.is_condition && !phrase.conditions.empty() && missing_.empty())
    throw Unreadable(phrase.place, "a condition stands beside a formula that is no relation");
  reading.text = within_range("forall", range, value.text);
  if (!missing_.empty()) throw Undeclared(missing_);
  return reading;
}

Reading read(const Phrase& phrase, Declarations& declarations) {
  if (phrase.fault) throw Unreadable(*phrase.fault);
  try {
    return Reader(declarations, phrase.place).whole(phrase);
  } catch (Unreadable& fault) {
    if (fault.place.data() == nullptr) fault.place = phrase.place;
    throw;
  }
}

}  // namespace lemmacheck::detail::latex
