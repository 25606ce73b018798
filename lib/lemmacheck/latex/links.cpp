#include <lemmacheck/latex/detail/links.hpp>

#include <algorithm>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::string_view joining_words = " and so hence thus therefore then while whereas but ";
constexpr std::string_view conditional_words = " for if when whenever provided assuming given unless ";
/// A remark with one of these says something else than that the relation holds.
constexpr std::string_view weighty_words = " probability w.p. w.p w.h.p. w.h.p some sufficiently enough eventually or unless iff ";

bool is_relation(const Atom& atom) { return atom.kind == Atom::Kind::relation; }
bool is_arrow(const Atom& atom) { return atom.is("implies") || atom.is("impliedby") || atom.is("iff"); }
bool is_printed(const Atom& atom) { return !atom.is_layout_mark(); }
bool states(Span atoms) { return std::ranges::any_of(atoms, is_relation); }

Span from_first_printed(Span atoms) { return {std::ranges::find_if(atoms, is_printed), atoms.end()}; }

/// The words of prose at the start of the atoms, or of the brackets there.
std::vector<std::string> opening_words(Span atoms) {
  if (atoms.empty()) return {};
  if (atoms[0].kind == Atom::Kind::group) return opening_words(from_first_printed(atoms[0].parts[0]));
  if (atoms[0].kind != Atom::Kind::prose) return {};
  std::vector<std::string> words;
  for (const Atom& piece : atoms[0].parts[0]) {
    if (piece.kind != Atom::Kind::word) continue;
    words.push_back(piece.word.substr(piece.word.starts_with('(') ? 1 : 0));
    std::ranges::transform(words.back(), words.back().begin(), [](unsigned char c) { return std::tolower(c); });
  }
  return words;
}

bool has_formula(Span atoms) {
  return std::ranges::any_of(atoms, [](const Atom& atom) {
    return is_relation(atom) || std::ranges::any_of(atom.parts, has_formula);
  });
}

bool has_weighty_word(Span atoms) {
  return std::ranges::any_of(atoms, [](const Atom& atom) {
    return (atom.kind == Atom::Kind::word && is_among(atom.word, weighty_words)) ||
           (atom.kind == Atom::Kind::prose && (atom.word.find("w.p.") != atom.word.npos || atom.word.find("w.h.p") != atom.word.npos)) ||
           std::ranges::any_of(atom.parts, has_weighty_word);
  });
}

/// Such as x ≥ 0 or t = 1, ..., T, which after a relation says where that holds.
bool is_plain_condition(Span atoms) {
  const auto end = std::ranges::find_if(atoms, [](const Atom& a) { return a.kind == Atom::Kind::gap || a.kind == Atom::Kind::prose; });
  const Span piece(atoms.begin(), end);
  if (std::ranges::any_of(piece, [](const Atom& a) { return a.is("in"); })) return true;
  const std::vector<Span> sides = split(piece, is_relation);
  const auto is_variable = [](Span side) {
    return std::ranges::count(side, Atom::Kind::letter, &Atom::kind) > 0 &&
           std::ranges::all_of(side, [](const Atom& a) { return a.kind == Atom::Kind::letter || a.is_punctuation() || !is_printed(a); });
  };
  const auto is_short = [](Span side) {
    return std::ranges::count(side, Atom::Kind::letter, &Atom::kind) <= 2 &&
           std::ranges::none_of(side, [](const Atom& a) { return a.kind == Atom::Kind::script || a.is("sum"); });
  };
  return sides.size() > 1 && std::ranges::any_of(sides, is_variable) && std::ranges::all_of(sides, is_short);
}

std::string label_in(Span atoms) {
  for (const Atom& atom : atoms) {
    if (atom.kind == Atom::Kind::label) return atom.word;
    for (const Atoms& part : atom.parts) {
      if (std::string inner = label_in(part); !inner.empty()) return inner;
    }
  }
  return {};
}

/// Goes through a formula row by row, and keeps its statements apart.
class Splitter {
 public:
  /// One chain of relations, or of implications.
  struct Statement {
    Atoms atoms{};
    std::vector<std::size_t> rows{};  ///< Of each atom.
    std::vector<Atoms> conditions{};  ///< Those that stand before it.
  };
  struct Row {
    std::string label{};
    std::vector<Atoms> conditions{};
    std::vector<std::string_view> remarks{};
    std::optional<Unreadable> fault{};
  };

  explicit Splitter(Span atoms) {
    const auto is_row = [](const Atom& atom) { return atom.kind == Atom::Kind::row; };
    for (const Span row : split(atoms, is_row)) {
      rows.push_back({label_in(row)});
      if (row.data() != atoms.data()) begin_row(row, row.data()[-1].word);
      add_row(row);
    }
    std::erase_if(statements, [](const Statement& s) { return s.atoms.empty(); });
  }

  std::vector<Statement> statements{1};
  std::vector<Row> rows;

 private:
  Statement& current() { return statements.back(); }
  bool ends_in_operand() { return !current().atoms.empty() && !current().atoms.back().joins(); }

  void start_statement() {
    if (!current().atoms.empty()) statements.emplace_back();
    is_closed_ = false;
  }

  void doubt(const Atom& atom, const std::string& message) {
    rows.back().fault.emplace(atom.place, "this is ambiguous: " + message, "put a comma after the first, or a sign for the product");
  }

  void begin_row(Span row, const std::string& environment) {
    const Span printed = from_first_printed(row);
    if (printed.empty() || !ends_in_operand() || is_relation(printed[0]) || printed[0].kind == Atom::Kind::connective) return;
    if (!opening_words(printed).empty()) return;
    const Span own = {printed.begin(), std::ranges::find(printed, Atom::Kind::prose, &Atom::kind)};
    if (!states(current().atoms) || !states(own)) return;
    const bool is_left_cell = std::ranges::count(row.first(row.size() - printed.size()), Atom::Kind::column, &Atom::kind) == 0 &&
                              std::ranges::count(own, Atom::Kind::column, &Atom::kind) > 0;
    const bool stands_alone = is_left_cell || environment.starts_with("gather");
    if (printed[0].joins() && !printed[0].is("-")) return;
    if (is_closed_ || (stands_alone && (!printed[0].is("-") || is_left_cell))) return start_statement();
    if (!printed[0].is("-") || stands_alone) {
      doubt(printed[0], "this row may continue the one above, or state a relation of its own");
      if (rows.size() > 1) rows.end()[-2].fault = rows.back().fault;
    }
  }

  void add_row(Span row) {
    int columns = 0;
    bool after_gap = false;
    bool is_first = true;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Atom& atom = row[i];
      // In align, every second & starts another pair of columns.
      if (atom.kind == Atom::Kind::column && ++columns % 2 == 0 && !atom.word.ends_with("array")) after_gap = true;
      after_gap = after_gap || atom.kind == Atom::Kind::gap || (atom.kind == Atom::Kind::column && columns > 2 && atom.word.ends_with("array"));
      if (!is_printed(atom)) continue;
      if (atom.is_punctuation() && !atom.is(":")) {
        is_closed_ = true;
        continue;
      }
      const Span rest = row.subspan(i);
      const bool is_apart = !is_first && ends_in_operand() && (after_gap || is_closed_);
      if (const std::size_t taken = take_aside(rest, is_apart, is_first); taken > 0) {
        i += taken - 1;
        continue;
      }
      if (is_apart) separate(rest, after_gap);
      current().atoms.push_back(atom);
      current().rows.push_back(rows.size() - 1);
      after_gap = is_first = is_closed_ = false;
    }
  }

  /// At a wide space or at punctuation, with an operand before it.
  void separate(Span rest, bool after_gap) {
    if (rest[0].joins() && !rest[0].is("-")) {
      if (is_closed_ && !is_arrow(rest[0])) doubt(rest[0], "punctuation stands inside a relation");
    } else if (!after_gap || !states(current().atoms)) {
      if (is_closed_ || !rest[0].joins())
        rows.back().fault.emplace(rest[0].place, is_closed_ ? "this is ambiguous: a comma may join a list or two relations" : "this is ambiguous: a wide space may stand for a product or a pause",
                                  R"(write each relation in full, with \quad\text{and}\quad between them)");
    } else if (states(rest) && (is_closed_ || !rest[0].joins())) {
      if (std::ranges::any_of(rest, is_arrow) || std::ranges::any_of(current().atoms, is_arrow)) doubt(rest[0], "it is unclear how far the implication reaches");
      start_statement();
    } else if (!rest[0].joins() || states(rest)) {
      doubt(rest[0], "what follows the wide space may continue the relation, or stand apart");
    }
  }

  /// How many of the atoms are a condition, a remark or a joining word.
  std::size_t take_aside(Span rest, bool is_apart, bool is_first) {
    const std::vector<std::string> words = opening_words(rest);
    const bool follows = ends_in_operand() && states(current().atoms);
    const bool quantifies = rest[0].is("forall") || (!words.empty() && is_among(words[0], conditional_words)) ||
                            (rest[0].kind == Atom::Kind::group && !rest[0].parts[0].empty() && rest[0].parts[0][0].is("forall"));
    if (quantifies && current().atoms.empty()) {
      const auto end = std::ranges::find_if(rest, [](const Atom& a) { return a.is(":") || a.kind == Atom::Kind::gap || a.kind == Atom::Kind::column; });
      current().conditions.emplace_back(rest.begin(), end);
      return end - rest.begin() + (end != rest.end() && end->is(":") ? 1 : 0);
    }
    if (rest[0].kind == Atom::Kind::prose && words.size() <= 2 && !has_formula(rest.first(1)) &&
        std::ranges::all_of(words, [](const std::string& w) { return is_among(w, joining_words); }) && (follows || current().atoms.empty())) {
      if (std::ranges::any_of(rest, is_arrow) || std::ranges::any_of(current().atoms, is_arrow)) {
        if (words.back() != "and") return 0;
        current().atoms.push_back({Atom::Kind::connective, "and", rest[0].place});
        current().rows.push_back(rows.size() - 1);
      } else if (!from_first_printed(rest.subspan(1)).empty() || is_first) {
        start_statement();
      }
      return 1;
    }
    if (!follows) return 0;
    const bool is_one_word = rest[0].kind == Atom::Kind::letter && rest[0].side == 1;
    const auto after_first = from_first_printed(rest.subspan(1));
    const bool is_alone = after_first.empty() || (after_first.size() == 1 && after_first[0].is_punctuation());
    const bool is_remark = !words.empty() || rest[0].is("because") || (is_apart && is_alone && (is_one_word || (rest[0].is(Atom::Kind::group, "()") && is_remark_in_brackets(rest[0]))));
    if (has_weighty_word(rest) && (is_remark || quantifies) && (rest[0].kind == Atom::Kind::prose || quantifies) && !(!words.empty() && is_among(words[0], " by since as because using from "))) {
      rows.back().fault.emplace(rest[0].place, "these words change what is claimed, and cannot be read", "state it as a claim in a comment");
    } else if (quantifies || (is_apart && !is_remark && is_plain_condition(rest))) {
      rows.back().conditions.emplace_back(rest.begin(), rest.end());
    } else if (!is_remark) {
      return 0;
    } else if (has_formula(rest)) {
      rows.back().remarks.push_back(place_of(rest));
    }
    is_closed_ = true;
    return rest.size();
  }

  /// A bracket after a wide space might also be a factor.
  static bool is_remark_in_brackets(const Atom& group) {
    const Atoms& inside = group.parts[0];
    return states(inside) || std::ranges::none_of(inside, &Atom::joins) || (inside.size() == 1 && inside[0].is("star")) ||
           std::ranges::count(inside, Atom::Kind::prose, &Atom::kind) > 0;
  }

  bool is_closed_ = false;  ///< Punctuation or a remark has followed the last operand.
};

void add_links(const Splitter::Statement& statement, const std::vector<Splitter::Row>& rows, std::vector<Phrase>& links) {
  Span atoms = statement.atoms;
  // An implication from the prose above has no premise here.
  if (is_arrow(atoms[0])) atoms = atoms.subspan(1);
  const bool has_arrow = std::ranges::any_of(atoms, is_arrow);
  const bool is_whole = !has_arrow && std::ranges::any_of(atoms, [](const Atom& a) { return a.kind == Atom::Kind::connective || a.is("exists") || a.is("forall") || a.is("not"); });
  std::vector<Span> sides = split(atoms, has_arrow ? is_arrow : is_relation);
  if (is_whole && sides.size() > 1) sides = {sides[0], Span(sides[1].begin(), atoms.end())};
  const auto row_of = [&](const Atom* atom) { return statement.rows[atom - statement.atoms.data()]; };
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Atom& sign = sides[i].data()[-1];
    Phrase link{sign.place, Atoms(sides[i - 1].data(), sides[i].data() + sides[i].size()), statement.conditions};
    link.sign = sign.token;
    const std::size_t first = row_of(i == 1 ? atoms.data() : &sign);
    const std::size_t last = row_of(sides[i].empty() ? &sign : &sides[i].back());
    for (std::size_t row = row_of(sides[i - 1].empty() ? &sign : sides[i - 1].data()); row <= last; ++row)
      link.fault = link.fault ? link.fault : rows[row].fault;
    for (std::size_t row = first; row <= last; ++row) {
      if (link.label.empty()) link.label = rows[row].label;
      link.remarks.insert(link.remarks.end(), rows[row].remarks.begin(), rows[row].remarks.end());
      if (row < statement.rows.back()) link.conditions.insert(link.conditions.end(), rows[row].conditions.begin(), rows[row].conditions.end());
    }
    links.push_back(std::move(link));
  }
}

}  // namespace

std::vector<Phrase> links_of(const Formula& formula) {
  std::vector<Phrase> links;
  try {
    if (formula.fault) throw Unreadable(*formula.fault);
    const Atoms atoms = atoms_of(formula.tokens, formula.environment);
    const Splitter parts(atoms);
    for (auto statement = parts.statements.begin(); statement != parts.statements.end(); ++statement) {
      const std::size_t first = links.size();
      add_links(*statement, parts.rows, links);
      const auto unknown = std::ranges::find(statement->atoms, Atom::Kind::unknown, &Atom::kind);
      // The command that is not known may be the relation.
      if (first == links.size() && unknown != statement->atoms.end()) links.push_back({unknown->place, statement->atoms});
      // What ends its last row, or has a row of its own below, is about the whole statement.
      const std::size_t last = statement->rows.back();
      const std::size_t end = statement + 1 == parts.statements.end() ? parts.rows.size() : std::max(last + 1, statement[1].rows[0]);
      for (Phrase& link : std::span(links).subspan(first)) {
        for (const Splitter::Row& row : std::span(parts.rows).first(end).subspan(last)) {
          link.conditions.insert(link.conditions.end(), row.conditions.begin(), row.conditions.end());
          if (&row == &parts.rows[last]) continue;
          link.remarks.insert(link.remarks.end(), row.remarks.begin(), row.remarks.end());
          link.fault = link.fault ? link.fault : row.fault;
        }
      }
    }
    if (is_among(formula.environment, " equation multline displaymath dmath ")) {
      for (Phrase& link : links) link.label = label_in(atoms);
    }
  } catch (const Unreadable& fault) {
    links = {{.place = formula.place, .fault = fault}};
  }
  return links;
}

Phrase phrase_of(const Formula& formula) {
  Phrase phrase{formula.place};
  try {
    if (formula.fault) throw Unreadable(*formula.fault);
    const Atoms atoms = atoms_of(formula.tokens, formula.environment);
    const Splitter parts(atoms);
    if (parts.statements.size() != 1)
      throw Unreadable(formula.place, parts.statements.empty() ? "this formula is empty" : "this formula states several things", "give each a claim of its own");
    phrase.atoms = parts.statements[0].atoms;
    phrase.conditions = parts.statements[0].conditions;
    for (const Splitter::Row& row : parts.rows) {
      if (row.fault) throw Unreadable(*row.fault);
      phrase.conditions.insert(phrase.conditions.end(), row.conditions.begin(), row.conditions.end());
      phrase.remarks.insert(phrase.remarks.end(), row.remarks.begin(), row.remarks.end());
    }
  } catch (const Unreadable& fault) {
    phrase.fault = fault;
  }
  return phrase;
}

}  // namespace lemmacheck::detail::latex
