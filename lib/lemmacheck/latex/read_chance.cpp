// Means, probabilities, indicators and counts.
#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

bool has_top_level(Span atoms, std::string_view signs) {
  return std::ranges::any_of(
      atoms, [&](const Atom& a) { return a.is(a.word) && is_among(a.word, signs); });
}

}  // namespace

std::string moment_spelled(const Name& name, Span rest) {
  const bool is_dressed = is_among(name.font, " bb bold rm sf ") ||
                          (name.font.empty() && !rest.empty() && is_bracket(rest[0]));
  if (!name.is_bare()) return {};
  if (is_among(name.base, " Pr Prob ") || (name.base == "P" && is_dressed)) return "P";
  if (is_among(name.base, " Var var ") || (name.base == "V" && name.font == "bb")) return "Var";
  return name.base == "E" && is_dressed ? "E" : "";
}

/// The value and the event, which is empty if there is none.
std::pair<Span, Span> Reader::split_at_given(Span marked) {
  std::vector<std::size_t> ways;
  const bool has_mid = has_top_level(marked, " mid ");
  for (std::size_t i = 1; i + 1 < marked.size() && (has_mid || !can_pair_bars(marked)); ++i) {
    if (has_mid ? marked[i].is("mid")
                : marked[i].is(Atom::Kind::bar, "|") && !marked[i - 1].joins() &&
                      can_pair_bars(marked.first(i)) && can_pair_bars(marked.subspan(i + 1)))
      ways.push_back(i);
  }
  if (ways.size() > 1)
    throw Unreadable(marked[ways[1]].place, "this is ambiguous: more than one bar may mean 'given'",
                     R"(write \mid for it, and \lvert x \rvert)");
  if (ways.empty()) return {prepared(marked), {}};
  return {prepared(marked.first(ways[0])), prepared(marked.subspan(ways[0] + 1))};
}

/// Whether it is F_{t-1} or H_{t-1}, in the loop over t.
bool Reader::is_the_past(Span atoms) {
  if (atoms.size() != 2 || !is_among(atoms[0].word, " F H ") ||
      find(atoms[0].name, atoms[0].place) || !atoms[1].is(Atom::Kind::script, "_"))
    return false;
  const Span index = atoms[1].parts[0];
  const auto round = index.size() == 3 && index[1].is("-") && index[2].word == "1"
                         ? find(index[0].name, index[0].place)
                         : std::nullopt;
  return round && round->declared.is_round;
}

Value Reader::mean(const std::string& moment, Scripts scripts, Span& rest, std::string_view place) {
  Range range;
  std::string weight;
  if (!scripts.below.empty()) {
    const Span below = prepared(std::exchange(scripts.below, {})[0]);
    if (below.empty()) unexpected(below);
    // A_t ~ p_t is the draw of the round t.
    const bool is_of_round = below.size() > 3 && below[2].is("sim") &&
                             below[1].is(Atom::Kind::script, "_") && below[1].parts[0].size() == 1;
    const Atom& subject = is_of_round ? below[1].parts[0][0] : below[0];
    const auto round =
        subject.kind == Atom::Kind::letter ? find(subject.name, place) : std::nullopt;
    if (below.size() > 2 && below[0].kind == Atom::Kind::letter && below[1].is("sim") &&
        moment != "Var" && !(round && round->declared.is_random)) {
      const Value law = sum(below.subspan(2));
      if (law.axes != 1 && missing_.empty())
        throw Unreadable(place_of(below), "the law here must be a vector of probabilities");
      bind(below[0].name, below[0].place, Set{fmt::format("1..rows({})", law.text), 0, true, true},
           range);
      weight = fmt::format("{}[{}]", law.at(Tie::atom), indices_.back().spelling());
    } else if (!round || !round->declared.is_round ||
               (below.size() > 1 && !is_of_round &&
                !(below.size() == 3 && below[1].is("-") && below[2].word == "1"))) {
      throw Unreadable(
          scripts.place, "it is not known what this mean is over",
          R"(\mathbb{E}_t is read inside the loop over t, and \mathbb{E}_{i \sim p} anywhere)");
    }
  }
  if (!scripts.empty()) throw Unreadable(scripts.place, "a mean takes no superscript");
  const bool has_brackets = !rest.empty() && is_bracket(rest[0]);
  if (!has_brackets && moment == "P")
    throw Unreadable(place, "a probability needs its event in brackets");
  const Atom* const group = has_brackets ? rest.data() : nullptr;
  const auto [random, given] =
      has_brackets ? split_at_given(group->parts[0]) : std::pair<Span, Span>();
  Value value = !has_brackets   ? bare_operand(moment, rest, place)
                : moment == "P" ? event(random)
                                : logic(random);
  const std::string condition =
      given.empty() || is_the_past(given) ? "" : " given " + event(given).text;
  if (!weight.empty() && !condition.empty())
    throw Unreadable(place_of(given), "a mean over an index takes no condition");
  const std::string word = moment == "P" && declarations_.declared("P") ? "Pr" : moment;
  if (weight.empty() && declarations_.declared(word))
    throw Unreadable(place, fmt::format("{} is a declared name, so no mean can be written", word));
  const Value made{
      weight.empty()
          ? fmt::format("{}[{}{}]", word, moment == "P" ? value.text : value.at(Tie::sum),
                        condition)
          : fmt::format("sum({} * {} for {})", weight, value.at(Tie::power), close_index(false)),
      Tie::atom, moment == "P" ? 0 : value.axes, value.is_row};
  if (has_brackets) rest = rest.subspan(1);
  const Scripts later = take_scripts(rest);
  // In E(X - m)^2 and E(X - m)Y the brackets may only group.
  const bool may_group = moment != "P" && given.empty() && (!has_brackets || group->word == "()");
  if (later.empty()
          ? may_group && moment == "E" && goes_on_at_random(rest)
          : may_group || (moment == "E" && given.empty() && has_top_level(random, " + - "))) {
    const std::string_view more = later.empty() ? " * ..." : "^...";
    throw ambiguous(place, fmt::format("{}{}", made.text, more),
                    fmt::format("{}[{}{}]", word, value.at(Tie::atom), more));
  }
  return with_scripts(made, later, rest);
}

/// Whether the rest of the term has a draw in it, before any other mean.
bool Reader::goes_on_at_random(Span rest) {
  const int before = random_names_;
  const std::function<bool(Span)> read_names = [&](Span atoms) {
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      const Atom& atom = atoms[i];
      if (atoms.data() == rest.data() && (atom.is("+") || atom.is("-"))) return false;
      if (atom.kind == Atom::Kind::letter && !find(atom.name, atom.place) &&
          !moment_spelled(atom.name, atoms.subspan(i + 1)).empty())
        return false;
      if (!std::ranges::all_of(atom.parts, read_names)) return false;
    }
    return true;
  };
  read_names(rest);
  return random_names_ > before;
}

/// The number of elements of {i : condition}.
Value Reader::count(const Atom& set, std::string_view place) {
  if (!set.is(Atom::Kind::group, "{}") || !has_top_level(set.parts[0], " : mid "))
    throw Unreadable(place, R"(the size of a set is read only as in |\{i : x_i > 0\}|)");
  Span one = kept_.emplace_back(Atoms{{Atom::Kind::digit, "1", place}});
  return folded("sum", {{set.parts[0]}}, one, place);
}

std::optional<Value> Reader::indicator(Scripts& scripts, Span& rest) {
  const bool is_below = scripts.below.size() == 1;
  if (!is_below && (!scripts.empty() || rest.empty() || !is_bracket(rest[0]))) return std::nullopt;
  const Span atoms = prepared(is_below ? scripts.below[0] : Span(rest[0].parts[0]));
  const bool has_relation = std::ranges::count(atoms, Atom::Kind::relation, &Atom::kind) > 0;
  const Value value = has_relation ? event(atoms) : logic(atoms);
  if (!value.is_condition) return std::nullopt;
  if (!is_below) rest = rest.subspan(1);
  scripts.below.clear();
  const Scripts later = is_below ? scripts : take_scripts(rest);
  return with_scripts({.text = "(" + value.text + ")", .is_whole = true}, later, rest);
}

}  // namespace lemmacheck::detail::latex
