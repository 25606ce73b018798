// Numerals, brackets and fractions, and what stands above and below them.
#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr int most_factors = 20'000;

bool is_integer(Span atoms) {
  return !atoms.empty() && std::ranges::all_of(atoms, [](const Atom& a) {
    return a.kind == Atom::Kind::digit && a.word != ".";
  });
}

/// A comma must have three digits after it.
bool is_well_formed(std::string_view numeral) {
  const std::string_view whole = numeral.substr(0, numeral.find('.'));
  if (std::ranges::count(numeral, '.') > 1 || numeral.find(',', whole.size()) != numeral.npos)
    return false;
  if (whole.size() > 1 && whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size() && whole.find(',') != whole.npos; ++i) {
    if ((whole[i] == ',') != ((whole.size() - i) % 4 == 0)) return false;
  }
  return true;
}

bool is_word(Span atoms, std::string_view words) {
  return atoms.size() == 1 && atoms[0].kind == Atom::Kind::letter && is_among(atoms[0].word, words);
}

}  // namespace

bool is_bracket(const Atom& atom) {
  return atom.kind == Atom::Kind::group && is_among(atom.word, " () [] {} ");
}

Scripts take_scripts(Span& rest) {
  Scripts scripts;
  for (; !rest.empty() && (rest[0].kind == Atom::Kind::script || rest[0].is("'"));
       rest = rest.subspan(1)) {
    if (scripts.place.empty()) scripts.place = rest[0].place;
    if (rest[0].is("'")) {
      ++scripts.primes;
      continue;
    }
    Span script = rest[0].parts[0];
    for (; rest[0].word == "^" && !script.empty(); script = script.subspan(1)) {
      if (script[0].is("'")) {
        ++scripts.primes;
      } else if (scripts.mark.empty() &&
                 (script[0].is("star") ||
                  (script.size() == 1 && (script[0].is("+") || script[0].is("-"))))) {
        scripts.mark = script[0].is("star") ? "star" : script[0].is("+") ? "plus" : "minus";
      } else {
        break;
      }
    }
    if (!script.empty()) (rest[0].word == "^" ? scripts.above : scripts.below).push_back(script);
  }
  return scripts;
}

void Reader::unexpected(Span rest) const {
  if (rest.empty()) throw Unreadable(place_, "a value is missing in this formula");
  const Atom& atom = rest[0];
  if (atom.kind == Atom::Kind::unknown && !atom.fix.empty())
    throw UnknownCommand(atom.place, atom.word, atom.fix);
  if (atom.kind == Atom::Kind::unknown) throw Unreadable(atom.place, atom.word);
  if (atom.is("..."))
    throw Unreadable(atom.place, "dots leave terms to be guessed",
                     R"(write a sum or a product with its limits, as in \sum_{k=1}^n)");
  if (atom.is("?")) throw Unreadable(atom.place, "this is still to be filled in");
  if (atom.kind == Atom::Kind::word)
    throw Unreadable(atom.place,
                     fmt::format("the word '{}' cannot be read within a formula", atom.word));
  throw Unreadable(atom.place,
                   atom.joins() ? "a value is missing before this" : "this cannot be read here");
}

Value Reader::factor(Span& rest) {
  if (rest.empty()) unexpected(rest);
  const Atom& atom = rest[0];
  if (++depth_ > deepest_formula || ++factors_ > most_factors)
    throw Unreadable(atom.place,
                     fmt::format("this passes the limit of {} levels of nesting or {} factors",
                                 deepest_formula, most_factors));
  const auto read = [&]() -> Value {
    if (atom.kind == Atom::Kind::digit) return numeral(rest);
    if (atom.kind == Atom::Kind::letter) return lettered(rest);
    const Span from_here = std::exchange(rest, rest.subspan(1));
    Scripts scripts = take_scripts(rest);
    if (atom.is("sum") || atom.is("prod")) return folded(atom.word, scripts, rest, atom.place);
    if (atom.is("int")) return integral(scripts, rest, atom.place);
    if (atom.is("count") && scripts.empty() && !rest.empty())
      return count(std::exchange(rest, rest.subspan(1))[0], atom.place);
    if (atom.is("infty")) return with_scripts({"inf"}, scripts, rest);
    if (atom.kind == Atom::Kind::layout) return with_scripts(laid_out(atom), scripts, rest);
    if (atom.kind != Atom::Kind::group) unexpected(from_here);
    const Value value = grouped(atom, scripts);
    return with_scripts(value, scripts, rest);
  };
  Value value = read();
  if (value.text.size() > longest_reading)
    throw Unreadable(atom.place, "this is too long to write out");
  --depth_;
  return value;
}

Value Reader::numeral(Span& rest) {
  const Span digits(rest.begin(), std::ranges::find_if(rest, [](const Atom& a) {
                      return a.kind != Atom::Kind::digit;
                    }));
  rest = rest.subspan(digits.size());
  std::string text;
  for (const Atom& digit : digits) text += digit.word;
  if (!is_well_formed(text))
    throw Unreadable(place_of(digits), "this is not a number",
                     "a decimal takes a point, and thousands are written 1{,}000");
  std::erase(text, ',');
  if (!rest.empty() && rest[0].is(Atom::Kind::layout, "frac") && is_integer(digits) &&
      std::ranges::all_of(rest[0].parts, is_integer)) {
    const std::string fraction = laid_out(rest[0]).text;
    throw ambiguous(place_of(digits), fmt::format("{} + {}", text, fraction),
                    fmt::format("{} * ({})", text, fraction));
  }
  const std::size_t power = rest.size() > 1 && rest[1].is("-") ? 2 : 1;
  if (rest.size() > power && rest[0].is(Atom::Kind::letter, "e") &&
      rest[power].kind == Atom::Kind::digit && digits.back().token + power + 1 == rest[power].token)
    throw ambiguous(place_of(digits), "a number with an exponent of ten", "a multiple of e");
  Scripts scripts = take_scripts(rest);
  if (const auto marked =
          text == "1" && !scripts.below.empty() ? indicator(scripts, rest) : std::nullopt)
    return *marked;
  return with_scripts({.text = text, .is_whole = is_integer(digits)}, scripts, rest);
}

Value Reader::with_scripts(Value value, const Scripts& scripts, Span& rest) {
  std::string part = scripts.mark;
  Scripts lower = scripts;
  if (lower.below.size() == 1 && lower.below[0].size() == 1 && lower.below[0][0].is("+") &&
      part.empty()) {
    part = "plus";
    lower.below.clear();
  }
  if (scripts.primes > 0 || (!part.empty() && (part != "plus" || value.axes == 2)))
    throw Unreadable(scripts.place, "this mark is read only as part of a declared name",
                     R"(a transpose is written ^\top, and a positive part (x)_+)");
  if (!part.empty()) value = call("max", {value, {"0"}});
  if (!lower.below.empty()) {
    if (value.axes == 0 && missing_.empty())
      throw Unreadable(scripts.place, "a number has no entries to index");
    const Found array{value.at(Tie::atom), {.axes = value.axes}};
    if (value.axes > 0) return indexed(array, lower, rest, scripts.place);
  }
  for (const Span exponent : scripts.above) value = raised(std::move(value), exponent);
  if (rest.empty() || !rest[0].is("!")) return value;
  if (rest.size() > 1 && rest[1].is("!"))
    throw Unreadable(rest[1].place, "a double factorial is not read");
  rest = rest.subspan(1);
  const Scripts after = take_scripts(rest);
  return with_scripts(call("factorial", {value}), after, rest);
}

Value Reader::entrywise(Span marked) {
  const bool outside = std::exchange(is_entrywise_, true);
  Value value = sum(prepared(marked));
  is_entrywise_ = outside;
  note_vector(value);
  return value;
}

Value Reader::grouped(const Atom& group, Scripts& scripts) {
  if (group.word == "‖‖") return norm(group, scripts);
  if (group.word == "⟨⟩") return inner_product(group, scripts);
  if (is_among(group.word, " (] [) ")) throw Unreadable(group.place, "these brackets do not match");
  const Span atoms = prepared(group.parts[0]);
  if (group.word == "||" && atoms.size() == 1 && atoms[0].kind == Atom::Kind::group &&
      is_among(atoms[0].word, " [] {} "))
    return count(atoms[0], group.place);
  if (const auto comma = std::ranges::find_if(atoms, is_comma);
      comma != atoms.end() && is_bracket(group)) {
    if (std::ranges::count(atoms, Atom::Kind::relation, &Atom::kind) > 0) return event(atoms);
    throw Unreadable(comma->place, "a list is read only as the arguments of a function",
                     R"(declare the function, or write a vector with pmatrix)");
  }
  const Value value = logic(atoms);
  if (group.word == "||" && value.axes == 1 && !scripts.below.empty()) return norm(group, scripts);
  if (group.word == "||" && value.axes > 0 && !(is_entrywise_ && value.axes == 1))
    throw ambiguous(group.place,
                    fmt::format("{}({})", value.axes == 1 ? "norm" : "det", value.text),
                    fmt::format("abs({}), entry by entry", value.text));
  if (is_bracket(group) || group.word.empty()) return value;
  Value made = call(group.word == "||" ? "abs" : group.word == "⌊⌋" ? "floor" : "ceil", {value});
  made.is_whole = group.word != "||" || value.is_whole;
  return made;
}

Value Reader::norm(const Atom& group, Scripts& scripts) {
  const Value x = entrywise(group.parts[0]);
  if (scripts.below.size() > 1) throw Unreadable(scripts.place, "a norm takes one subscript");
  const Span kind = scripts.below.empty() ? Span() : prepared(scripts.below[0]);
  scripts.below.clear();
  const bool is_two = kind.size() == 1 && kind[0].is(Atom::Kind::digit, "2");
  if (x.axes == 2 || (!missing_.empty() && is_word(kind, " F op "))) {
    if (is_word(kind, " F Fro ")) return call("norm", {x});
    if (is_two || is_word(kind, " op ")) return call("opnorm", {x});
    if (kind.empty())
      throw ambiguous(group.place, fmt::format("opnorm({})", x.text),
                      fmt::format("norm({}), the Frobenius norm", x.text));
    throw Unreadable(place_of(kind), "of a matrix, only the norms F, 2 and op are read");
  }
  if (kind.empty() || is_two) return call("norm", {x});
  if (kind[0].is("star"))
    throw Unreadable(kind[0].place, "it is not known which norm this is the dual of",
                     R"(write \|x\|_2, \|x\|_\infty or \|x\|_A)");
  return call("norm", {x, sum(kind)});
}

Value Reader::inner_product(const Atom& group, Scripts& scripts) {
  const std::vector<Span> sides = split(group.parts[0], is_comma);
  if (sides.size() != 2)
    throw Unreadable(group.place, "an inner product has two sides, with a comma between them");
  const Value x = entrywise(sides[0]);
  Value y = entrywise(sides[1]);
  if (!scripts.below.empty()) {
    const Value weights = sum(prepared(std::exchange(scripts.below, {})[0]));
    if (weights.axes != 2 && missing_.empty())
      throw Unreadable(scripts.place, "the subscript of an inner product must be a matrix");
    y = times(weights, y, scripts.place);
  }
  if (x.axes != y.axes && missing_.empty())
    throw Unreadable(group.place, "the sides of this inner product differ in shape");
  if (x.axes == 1) return call("dot", {x, y});
  const Value product{fmt::format("{} * {}", x.at(Tie::product), y.at(Tie::power)), Tie::product,
                      x.axes};
  return x.axes == 0 ? product : call("sum", {product});
}

Value Reader::matrix(const Atom& table) {
  const auto columns = static_cast<std::size_t>(table.side);
  if (columns == 0) throw Unreadable(table.place, "this matrix is empty");
  std::vector<std::string> entries, rows;
  for (const Atoms& cell : table.parts) entries.push_back(scalar(prepared(cell)).at(Tie::sum));
  if (columns == 1 || columns == entries.size())
    return {fmt::format("[{}]", fmt::join(entries, ", ")), Tie::atom, 1, columns > 1};
  for (std::size_t i = 0; i < entries.size(); i += columns)
    rows.push_back(fmt::format("[{}]", fmt::join(std::span(entries).subspan(i, columns), ", ")));
  return {fmt::format("[{}]", fmt::join(rows, ", ")), Tie::atom, 2};
}

Value Reader::laid_out(const Atom& atom) {
  if (atom.word == "cases") return cases(atom);
  if (atom.word == "matrix") return matrix(atom);
  const auto is_d = [](const Atom& a) { return a.is(Atom::Kind::letter, "d"); };
  if (atom.word == "frac" && atom.parts[0].size() == 1 && is_d(atom.parts[0][0]) &&
      atom.parts[1].size() == 2 && is_d(atom.parts[1][0]))
    throw Unreadable(atom.place, "a derivative is not read in this form",
                     "declare a function f, and write f'(x)");
  std::vector<Value> parts;
  for (const Atoms& part : atom.parts) parts.push_back(inside(part));
  if (atom.word == "frac") return over(parts[0], parts[1], atom.place);
  if (parts[0].axes == 2) throw Unreadable(atom.place, "the root of a matrix is not read");
  if (atom.word == "binom" || parts.size() == 1) return call(atom.word, parts);
  return {fmt::format("{}^(1 / {})", parts[0].at(Tie::atom), parts[1].at(Tie::power)), Tie::power,
          parts[0].axes};
}

}  // namespace lemmacheck::detail::latex
