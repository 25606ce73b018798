#include <lemmacheck/latex/detail/asides.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <sstream>

namespace lemmacheck::detail::latex {
namespace {

using AtomKind = Atom::Kind;

constexpr std::string_view conditional_words = " for if when whenever provided assuming given ";
constexpr std::string_view justifying_words = " by since as because using from see ";
constexpr std::string_view logical_words =
    " some sufficiently enough eventually asymptotically or unless iff only implies equivalent "
    "equivalently otherwise ";

/// In lower case, with a space around each, and w.h.p. as whp.
std::string plain_words(std::string_view prose) {
  std::string words = " ";
  for (std::size_t i = 0; i < prose.size(); ++i) {
    const auto c = static_cast<unsigned char>(prose[i]);
    const bool is_initial =
        c == '.' && words.size() > 1 && (words.end()[-2] == ' ' || words.ends_with(" wh"));
    if (is_initial && prose.substr(i + 1).starts_with(' ') && words.ends_with(" w")) ++i;
    if (std::isalpha(c) != 0) words += static_cast<char>(std::tolower(c));
    if (std::isalpha(c) == 0 && !is_initial && words.back() != ' ') words += ' ';
  }
  return words + ' ';
}

std::string prose_in(Span atoms) {
  std::string prose;
  for (const Atom& atom : atoms) {
    if (atom.kind == AtomKind::prose || (atom.kind == AtomKind::letter && atom.name.is_word()))
      prose += atom.word + ' ';
    if (atom.kind == AtomKind::group) prose += prose_in(atom.parts[0]);
  }
  return prose;
}

Span up_to_a_pause(Span atoms) {
  return {atoms.begin(), std::ranges::find_if(atoms, [](const Atom& a) {
            return a.kind == AtomKind::gap || a.kind == AtomKind::prose;
          })};
}

std::vector<Span> sides_of(Span atoms) {
  return split(atoms, [](const Atom& a) { return a.kind == AtomKind::relation; });
}

bool is_list_of_names(Span side) {
  const auto letters = std::ranges::count(side, AtomKind::letter, &Atom::kind);
  return letters > 0 &&
         letters <= 1 + std::ranges::count_if(side, [](const Atom& a) { return a.is(","); }) &&
         std::ranges::all_of(side, [](const Atom& a) {
           return a.kind == AtomKind::letter || a.is_punctuation() || a.is("'") ||
                  a.is_layout_mark();
         });
}

}  // namespace

bool has_relation(Span atoms) {
  return std::ranges::count(atoms, AtomKind::relation, &Atom::kind) > 0;
}

bool has_formula(Span atoms) {
  return has_relation(atoms) || std::ranges::any_of(atoms, [](const Atom& atom) {
           return std::ranges::any_of(atom.parts, has_formula);
         });
}

Span from_first_printed(Span atoms) {
  return {std::ranges::find_if_not(atoms, &Atom::is_layout_mark), atoms.end()};
}

std::vector<std::string> opening_words(Span atoms) {
  if (atoms.empty()) return {};
  if (atoms[0].kind == AtomKind::group) return opening_words(from_first_printed(atoms[0].parts[0]));
  if (atoms[0].kind != AtomKind::prose) return {};
  std::vector<std::string> words;
  for (const Atom& piece : atoms[0].parts[0]) {
    if (piece.kind != AtomKind::word) continue;
    words.push_back(piece.word.substr(piece.word.starts_with('(') ? 1 : 0));
    std::ranges::transform(words.back(), words.back().begin(),
                           [](unsigned char c) { return std::tolower(c); });
  }
  return words;
}

bool weakens(std::string_view prose) {
  const std::string words = plain_words(prose);
  return std::ranges::any_of(
      std::array{" with prob", " with high prob", " wp ", " whp ", " in expectation ",
                 " in distribution ", " up to ", " the event ", " on event "},
      [&](const char* phrase) { return words.find(phrase) != words.npos; });
}

bool changes_the_claim(Span aside) {
  const std::string prose = prose_in(aside);
  const std::vector<std::string> opening = opening_words(aside);
  if (weakens(prose)) return true;
  if (!opening.empty() && is_among(opening[0], justifying_words)) return false;
  std::istringstream words(plain_words(prose));
  return std::any_of(std::istream_iterator<std::string>(words), {},
                     [](const std::string& word) { return is_among(word, logical_words); });
}

bool is_universal(Span atoms) {
  const std::vector<std::string> words = opening_words(atoms);
  const Span inside =
      atoms[0].kind == AtomKind::group ? from_first_printed(atoms[0].parts[0]) : atoms;
  return (!inside.empty() && inside[0].is("forall")) ||
         (words.size() > 1 && words[0] == "for" && is_among(words[1], " all any every each "));
}

bool introduces_condition(Span atoms) {
  const std::vector<std::string> words = opening_words(atoms);
  return is_universal(atoms) || (!words.empty() && is_among(words[0], conditional_words));
}

bool gives_a_range(Span atoms) {
  const Span piece =
      up_to_a_pause(atoms[0].is(AtomKind::group, "()") ? Span(atoms[0].parts[0]) : atoms);
  const std::vector<Span> sides = sides_of(piece);
  if (sides.size() < 2 || !is_list_of_names(sides[0])) return false;
  const Atom& sign = sides[1].data()[-1];
  return sign.is("in") || (sign.is("==") && std::ranges::any_of(sides[1], [](const Atom& a) {
                             return a.is("...");
                           }));
}

bool may_be_a_condition(Span atoms) {
  const Span piece = up_to_a_pause(atoms);
  const std::vector<Span> sides = sides_of(piece);
  const auto is_short = [](Span side) {
    return is_list_of_names(side) ||
           (std::ranges::count(side, AtomKind::letter, &Atom::kind) <= 1 &&
            std::ranges::count(side, AtomKind::script, &Atom::kind) == 0);
  };
  return sides.size() > 1 &&
         std::ranges::none_of(
             piece, [](const Atom& a) { return a.is("==") || a.kind == AtomKind::column; }) &&
         std::ranges::any_of(sides, is_list_of_names) && std::ranges::all_of(sides, is_short);
}

bool is_remark_in_brackets(const Atom& atom) {
  if (!atom.is(AtomKind::group, "()")) return false;
  const Atoms& inside = atom.parts[0];
  const auto all_among = [&](std::string_view words) {
    return std::ranges::all_of(inside, [&](const Atom& a) { return is_among(a.word, words); });
  };
  return has_relation(inside) || inside.size() == 1 || all_among(" i v ") || all_among(" star ") ||
         all_among(" . 0 1 2 3 4 5 6 7 8 9 ") ||
         std::ranges::count(inside, AtomKind::prose, &Atom::kind) > 0;
}

}  // namespace lemmacheck::detail::latex
