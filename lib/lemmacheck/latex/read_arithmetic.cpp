// Sums, products and powers. What a product means depends on the shapes of its factors.
#include <algorithm>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr int highest_matrix_power = 16;

bool is_plus_or_minus(const Atom& atom) { return atom.is("+") || atom.is("-"); }
bool starts_factor(Span rest) {
  return !rest.empty() && !rest[0].joins() && !rest[0].is_punctuation();
}

/// A brace below a sum looks like a bracket, but what is printed has none.
bool is_braced_sum(const Atom& atom) {
  return atom.is(Atom::Kind::group, "") && std::ranges::any_of(atom.parts[0], is_plus_or_minus);
}

Value combined(const Value& a, std::string_view sign, const Value& b, Tie tie, int axes) {
  return {.text = fmt::format("{} {} {}", a.at(tie), sign,
                              b.at(static_cast<Tie>(static_cast<int>(tie) + 1))),
          .tie = tie,
          .axes = axes,
          .is_row = axes == 1 && (a.is_row || b.is_row),
          .is_whole = a.is_whole && b.is_whole && sign != "/"};
}

bool is_transposition(Span exponent, bool of_array) {
  if (exponent.size() != 1) return false;
  const Atom& atom = exponent[0];
  return atom.is("top") || (atom.is(Atom::Kind::letter, "T") && atom.name.is_bare() &&
                            (of_array || is_among(atom.name.font, " sf tt ")));
}

}  // namespace

Value Reader::scalar(Span atoms) {
  Value value = sum(atoms);
  if (value.axes > 0) throw Unreadable(place_of(atoms), "this must be a number, and is an array");
  return value;
}

void Reader::note_vector(const Value& value) {
  if (value.missing >= 0)
    missing_[value.missing].axes = std::max(missing_[value.missing].axes, value.axes_if_vector);
}

Value Reader::sum(Span atoms) {
  if (std::ranges::any_of(atoms, [](const Atom& a) { return a.is("∧") || a.is("∨"); }))
    return extremes(atoms);
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    const bool stands_free = (i == 0 || atoms[i - 1].is("+")) &&
                             (i + 1 == atoms.size() || is_plus_or_minus(atoms[i + 1]));
    if (is_braced_sum(atoms[i]) && !stands_free)
      throw ambiguous(atoms[i].place, "a sum in brackets", "one without, as it is printed");
  }
  Value total = signed_term(atoms);
  while (!atoms.empty() && is_plus_or_minus(atoms[0])) {
    const Atom& sign = atoms[0];
    atoms = atoms.subspan(1);
    const Value next = signed_term(atoms);
    if (missing_.empty() && total.axes != next.axes && std::max(total.axes, next.axes) == 2 &&
        std::min(total.axes, next.axes) == 0)
      throw ambiguous(sign.place, "a number added to every entry", "a multiple of the identity");
    if (total.axes == 1 && next.axes == 1 && total.is_row != next.is_row)
      throw Unreadable(sign.place, "a row and a column cannot be added");
    total = combined(total, sign.word, next, Tie::sum, std::max(total.axes, next.axes));
  }
  if (!atoms.empty()) unexpected(atoms);
  return total;
}

Value Reader::extremes(Span atoms) {
  const auto is_sign = [](const Atom& a) { return a.is("∧") || a.is("∨"); };
  const Atom& sign = *std::ranges::find_if(atoms, is_sign);
  const std::string function = sign.is("∧") ? "min" : "max";
  for (const Atom& atom : atoms) {
    if (is_plus_or_minus(atom) || atom.is("sum") || atom.is("prod") ||
        (is_sign(atom) && atom.word != sign.word))
      throw ambiguous(sign.place, fmt::format("{}(a + b, c)", function),
                      fmt::format("a + {}(b, c)", function));
  }
  const std::vector<Span> pieces = split(atoms, is_sign);
  std::vector<Value> operands;
  for (const Span piece : pieces) operands.push_back(sum(piece));
  if (std::ranges::all_of(operands, &Value::is_condition))
    return joined(pieces, sign.is("∧") ? " and " : " or ");
  return call(function, operands);
}

Value Reader::signed_term(Span& rest) {
  if (rest.empty() || !is_plus_or_minus(rest[0])) return term(rest);
  const bool is_negative = rest[0].is("-");
  rest = rest.subspan(1);
  Value value = term(rest);
  if (!is_negative) return value;
  return {"-" + value.at(Tie::product), Tie::sum, value.axes, value.is_row, false, value.is_whole};
}

Value Reader::term(Span& rest) {
  Value value = run(rest);
  while (!rest.empty() && is_among(rest[0].word, " * × star ⊙ / mod ") &&
         rest[0].kind == Atom::Kind::operation) {
    const Atom& sign = rest[0];
    rest = rest.subspan(1);
    if (sign.is("/") || sign.is("mod")) {
      value = quotient(value, sign, rest);
      continue;
    }
    const Value next = !rest.empty() && rest[0].is("-") ? signed_term(rest) : run(rest);
    const bool of_columns = value.axes == 1 && next.axes == 1 && !value.is_row && !next.is_row;
    if (sign.is("⊙")) {
      value = combined(value, "*", next, Tie::product, std::max(value.axes, next.axes));
    } else if (value.axes == 2 && next.axes == 2 && sign.is("*")) {
      throw ambiguous(sign.place, "a matrix product", "an inner product");
    } else {
      value =
          of_columns && sign.is("*") ? call("dot", {value, next}) : times(value, next, sign.place);
    }
  }
  return value;
}

Value Reader::quotient(const Value& above, const Atom& sign, Span& rest) {
  const Value below = factor(rest);
  const auto divided = [&](const Value& by) {
    return sign.is("/") ? over(above, by, sign.place) : call("mod", {above, by});
  };
  if (!starts_factor(rest)) return divided(below);
  const Value more = run(rest);
  throw ambiguous(sign.place, divided(combined(below, "*", more, Tie::product, 0)).text,
                  fmt::format("({}) * {}", divided(below).text, more.at(Tie::product)));
}

Value Reader::run(Span& rest) {
  Value value = factor(rest);
  while (starts_factor(rest)) {
    const std::string_view place = rest[0].place;
    const bool is_round = rest[0].is(Atom::Kind::group, "()");
    const Value next = factor(rest);
    if (is_round && next.is_condition) throw ambiguous(place, "an indicator", "a side remark");
    value = times(value, next, place);
  }
  return value;
}

Value Reader::times(const Value& a, const Value& b, std::string_view place) const {
  if (a.axes == 0 || b.axes == 0) return combined(a, "*", b, Tie::product, a.axes + b.axes);
  if (a.axes == 1 && !a.is_row && b.is_row)
    return {fmt::format("outer({}, {})", a.text, b.text), Tie::atom, 2};
  if ((a.axes == 2 || a.is_row) && !b.is_row)
    return combined(a, "@", b, Tie::product, a.axes + b.axes - 2);
  if (a.axes == 1 && b.axes == 1 && !a.is_row)
    throw ambiguous(place, fmt::format("dot({}, {})", a.text, b.text),
                    fmt::format("{} * {}, entry by entry", a.at(Tie::product), b.at(Tie::power)));
  throw Unreadable(place, "the shapes of these factors do not match",
                   R"(a vector is a column; write x^\top A for a row)");
}

Value Reader::over(const Value& a, const Value& b, std::string_view place) const {
  if (b.axes == 2) throw Unreadable(place, "a matrix cannot be a divisor", "write A^{-1}");
  return combined(a, "/", b, Tie::product, std::max(a.axes, b.axes));
}

Value Reader::transposed(Value value) {
  note_vector(value);
  if (value.axes == 2) return {"transpose(" + value.text + ")", Tie::atom, 2};
  value.is_row = value.axes == 1 && !value.is_row;
  return value;
}

Value Reader::matrix_power(const Value& base, const Value& exponent, std::string_view place) const {
  const bool inverts = exponent.text.starts_with('-');
  const std::string digits = exponent.text.substr(inverts ? 1 : 0);
  if (digits.size() > 2 || digits.find_first_not_of("0123456789") != digits.npos ||
      std::stoi(digits) == 0 || std::stoi(digits) > highest_matrix_power)
    throw Unreadable(
        place, fmt::format("a power of a matrix must be a whole number, not 0, from -{0} to {0}",
                           highest_matrix_power));
  const Value one = inverts ? Value{"inv(" + base.text + ")", Tie::atom, 2} : base;
  Value product = one;
  for (int i = std::stoi(digits); i > 1; --i) product = times(product, one, place);
  if (product.text.size() > longest_reading)
    throw Unreadable(place, "this power is too long to write out");
  return product;
}

Value Reader::raised(Value base, Span marked) {
  Span exponent = prepared(marked);
  if (is_transposition(exponent, base.axes > 0)) return transposed(std::move(base));
  if (exponent.size() == 2 && exponent[0].is("-") && base.axes == 2 &&
      is_transposition(exponent.subspan(1), true))
    return transposed({"inv(" + base.text + ")", Tie::atom, 2});
  if (base.is_condition && exponent.size() == 1 && exponent[0].is(Atom::Kind::letter, "c") &&
      !find(exponent[0].name, exponent[0].place))
    return {.text = "not " + base.at(Tie::sum), .tie = Tie::condition, .is_condition = true};
  const bool by_entry = !exponent.empty() && exponent[0].is("⊙");
  const Value power = sum(exponent.subspan(by_entry ? 1 : 0));
  if (power.axes == 2) throw Unreadable(place_of(exponent), "a matrix cannot be an exponent");
  if (base.text == "exp(1)" || (base.text == "e" && !find({"e"}, place_)))
    return call("exp", {power});
  if (exponent.size() == 1 && exponent[0].is(Atom::Kind::group, "()") &&
      exponent[0].parts[0].size() == 1 &&
      std::isdigit(static_cast<unsigned char>(base.text[0])) == 0 && missing_.empty())
    throw ambiguous(place_of(exponent), "a power", "an upper index");
  if (base.axes == 2 && !by_entry) return matrix_power(base, power, place_of(exponent));
  const std::string text = fmt::format("{}^{}", base.at(Tie::atom), power.at(Tie::atom));
  if (base.axes == 1 && !by_entry && !is_entrywise_)
    throw ambiguous(place_of(exponent), fmt::format("norm({})^{}", base.text, power.at(Tie::atom)),
                    text + ", entry by entry");
  return {text, Tie::power, std::max(base.axes, power.axes), base.is_row};
}

}  // namespace lemmacheck::detail::latex
