// Which bracket closes which. A bar may open or close, so all pairings of bars are tried.
#include <fmt/format.h>

#include <algorithm>

#include <lemmacheck/latex/detail/atoms.hpp>
#include <lemmacheck/latex/detail/sources.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::size_t most_bars = 64;
constexpr int most_tries = 20'000;

/// Moves what follows the opening at that position into it.
void close_group(Atoms& atoms, std::size_t position, const Atom& closing) {
  const auto first = atoms.begin() + static_cast<std::ptrdiff_t>(position) + 1;
  Atoms inside(std::make_move_iterator(first), std::make_move_iterator(atoms.end()));
  atoms.resize(position + 1);
  Atom& group = atoms.back();
  group.kind = Atom::Kind::group;
  group.word += closing.word;
  group.place = spanning(group.place, closing.place);
  group.parts = {std::move(inside)};
}

void require_depth(std::size_t depth, const Atom& atom) {
  if (depth > deepest_formula)
    throw Unreadable(atom.place,
                     fmt::format("this passes the limit of {} levels of nesting", deepest_formula));
}

Atoms paired(Atoms atoms, std::size_t depth) {
  Atoms made;
  std::vector<std::size_t> open;
  for (Atom& atom : atoms) {
    require_depth(depth + open.size(), atom);
    // The formulas within prose are separate, and need not be whole.
    for (Atoms& part : atom.parts) {
      try {
        part = paired(atom.kind == Atom::Kind::prose ? part : std::move(part),
                      depth + open.size() + 1);
      } catch (const Unreadable&) {
        if (atom.kind != Atom::Kind::prose) throw;
      }
    }
    if (atom.kind == Atom::Kind::opening) open.push_back(made.size());
    if (atom.kind != Atom::Kind::closing) {
      made.push_back(std::move(atom));
      continue;
    }
    if (open.empty() || !is_among(made[open.back()].word + atom.word, " () [] {} ⟨⟩ ⌊⌋ ⌈⌉ (] [) "))
      throw Unreadable(atom.place, fmt::format("this {} closes no bracket of its kind", atom.word));
    close_group(made, open.back(), atom);
    open.pop_back();
  }
  if (!open.empty()) throw Unreadable(made[open.back()].place, "this bracket is never closed");
  return made;
}

/// The first pairing closes each bar as early as it can.
class Pairings {
 public:
  explicit Pairings(Span atoms) : atoms_(atoms), closes_(atoms.size()) {
    if (std::ranges::count(atoms, Atom::Kind::bar, &Atom::kind) > std::ptrdiff_t{most_bars})
      throw Unreadable(place_of(atoms),
                       fmt::format("this passes the limit of {} bars in one bracket", most_bars));
    go_on(0, false);
  }

  std::vector<std::vector<bool>> found;

 private:
  void go_on(std::size_t i, bool after_operand) {
    for (; i < atoms_.size() && atoms_[i].kind != Atom::Kind::bar; ++i) {
      const Atom& atom = atoms_[i];
      const bool needs_operand = (atom.joins() && !atom.is("-")) ||
                                 atom.kind == Atom::Kind::script || atom.is("!") ||
                                 atom.is_punctuation();
      if (needs_operand && i > 0 && atoms_[i - 1].kind == Atom::Kind::bar && !closes_[i - 1])
        return;
      if (!open_.empty() && (atom.kind == Atom::Kind::relation || atom.is(","))) return;
      after_operand = !atom.joins() && !atom.is_punctuation();
    }
    if (i == atoms_.size() && open_.empty()) found.push_back(closes_);
    if (i == atoms_.size() || found.size() > 1) return;
    if (++tries_ > most_tries)
      throw Unreadable(place_of(atoms_), "these bars can be paired in too many ways",
                       R"(write \lvert x \rvert)");
    const Atom& bar = atoms_[i];
    if (after_operand && bar.side >= 0 && !open_.empty() && open_.back()->word == bar.word) {
      const Atom* const opening = open_.back();
      open_.pop_back();
      closes_[i] = true;
      go_on(i + 1, true);
      open_.push_back(opening);
    }
    if (bar.side > 0 || found.size() > 1) return;
    closes_[i] = false;
    open_.push_back(&bar);
    go_on(i + 1, false);
    open_.pop_back();
  }

  Span atoms_;
  std::vector<bool> closes_;
  std::vector<const Atom*> open_;
  int tries_ = 0;
};

/// Nobody writes |2|, nor x|-y| for a product, so there the other pairing may well be meant.
bool is_odd(Span atoms, const std::vector<bool>& closes) {
  for (std::size_t i = 0; i + 1 < atoms.size(); ++i) {
    if (atoms[i].kind != Atom::Kind::bar || closes[i] || atoms[i].side != 0) continue;
    const auto after = std::find_if(atoms.begin() + static_cast<std::ptrdiff_t>(i) + 1, atoms.end(),
                                    [](const Atom& a) { return a.kind != Atom::Kind::digit; });
    if (atoms[i + 1].kind == Atom::Kind::digit && after != atoms.end() &&
        after->kind == Atom::Kind::bar)
      return true;
    if (atoms[i + 1].is("-") && i > 0 && !atoms[i - 1].joins()) return true;
  }
  return false;
}

Atoms without_marks(Span atoms) {
  Atoms kept;
  std::ranges::copy_if(atoms, std::back_inserter(kept),
                       [](const Atom& atom) { return !atom.is_layout_mark(); });
  return kept;
}

}  // namespace

Atoms with_brackets_paired(Atoms atoms) { return paired(std::move(atoms), 0); }

bool can_pair_bars(Span atoms) { return !Pairings(without_marks(atoms)).found.empty(); }

Atoms with_bars_paired(Span marked) {
  Atoms atoms = without_marks(marked);
  const auto first = std::ranges::find(atoms, Atom::Kind::bar, &Atom::kind);
  if (first == atoms.end()) return atoms;
  const std::vector<std::vector<bool>> found = Pairings(atoms).found;
  if (found.empty()) throw Unreadable(first->place, "these bars do not pair up");
  if (found.size() > 1 && is_odd(atoms, found[0]))
    throw Unreadable(first->place,
                     "this is ambiguous: the bars may stand side by side or within one another",
                     R"(write \lvert x \rvert, or \left| x \right|)");
  Atoms made;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    if (atoms[i].kind == Atom::Kind::bar && found[0][i]) {
      close_group(made, open.back(), atoms[i]);
      open.pop_back();
      // ||x|| is a norm.
      if (Atoms& inside = made.back().parts[0];
          made.back().word == "||" && inside.size() == 1 && inside[0].is(Atom::Kind::group, "||")) {
        made.back().word = "‖‖";
        inside = Atoms(std::move(inside[0].parts[0]));
      }
      continue;
    }
    if (atoms[i].kind == Atom::Kind::bar) open.push_back(made.size());
    made.push_back(std::move(atoms[i]));
  }
  return made;
}

}  // namespace lemmacheck::detail::latex
