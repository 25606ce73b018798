#include <lemmacheck/latex/detail/links.hpp>

#include <algorithm>

#include <lemmacheck/latex/detail/asides.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::string_view joining_words = " and so hence thus therefore then while whereas but ";

bool is_relation(const Atom& atom) { return atom.kind == Atom::Kind::relation; }
bool is_arrow(const Atom& atom) {
  return atom.is("implies") || atom.is("impliedby") || atom.is("iff");
}
bool has_column(Span atoms) {
  return std::ranges::count(atoms, Atom::Kind::column, &Atom::kind) > 0;
}

/// Whether a & stands before its first relation, as it does in a row of its own.
bool is_aligned(Span atoms) {
  const auto sign = std::ranges::find_if(atoms, is_relation);
  return sign != atoms.end() && has_column({atoms.begin(), std::min(sign + 2, atoms.end())});
}

/// The length of the condition at the start of a statement.
std::size_t length_of_condition(Span atoms) {
  bool has_range = false;
  for (std::size_t i = 1; i < atoms.size(); ++i) {
    const Atom& atom = atoms[i];
    const Span after = atoms.subspan(i + 1);
    const bool is_in_list = !after.empty() && (after[0].is("...") || atoms[i - 1].is("...") ||
                                               (after.size() > 2 && after[2].is("...")));
    has_range = has_range || has_formula(atoms.subspan(i - 1, 1));
    if (atom.is(":") || (atom.is(",") && has_range && !is_in_list)) return i + 1;
    if ((atom.kind == Atom::Kind::gap || atom.kind == Atom::Kind::column ||
         atom.kind == Atom::Kind::prose) &&
        has_range)
      return i;
  }
  return atoms.size();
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
    std::optional<Unreadable> fault{};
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
  /// What stands between an atom and the one before it.
  struct Pause {
    bool starts_row = true;
    bool is_wide = false;
    bool is_column = false;  ///< It starts another pair of columns.
  };

  Statement& current() { return statements.back(); }
  bool ends_in_operand() { return !current().atoms.empty() && !current().atoms.back().joins(); }
  bool is_complete() { return ends_in_operand() && has_relation(current().atoms); }

  void add(const Atom& atom) {
    current().atoms.push_back(atom);
    current().rows.push_back(rows.size() - 1);
    is_closed_ = false;
  }

  /// A condition before a statement is about the others of its row too.
  void start_statement(bool in_same_row) {
    if (current().atoms.empty()) return;
    statements.push_back({.conditions = in_same_row ? current().conditions : std::vector<Atoms>()});
    is_closed_ = false;
  }

  void doubt(const Atom& atom, const std::string& message) {
    rows.back().fault.emplace(atom.place, "this is ambiguous: " + message,
                              "state it as a claim in a comment");
  }

  void begin_row(Span row, const std::string& environment) {
    const Span printed = from_first_printed(row);
    if (printed.empty() || current().atoms.empty()) return;
    const Atom& first = printed[0];
    // Some authors repeat a sign after a break.
    if (const Atom& last = current().atoms.back(); last.joins() && first.is(last.word)) {
      if (first.is("-")) return doubt(first, "this minus sign may repeat the one above");
      current().atoms.pop_back();
      return current().rows.pop_back();
    }
    if (first.joins() && has_parallel_chains_)
      return doubt(first, "it is unclear which of the relations above this row continues");
    const Span own = {printed.begin(), std::ranges::find(printed, Atom::Kind::prose, &Atom::kind)};
    if (!is_complete() || (first.joins() && !first.is("-")) || !opening_words(printed).empty() ||
        is_universal(printed) || !has_relation(own))
      return;
    const Span before = row.first(row.size() - printed.size());
    const bool is_indented = std::ranges::count(before, Atom::Kind::gap, &Atom::kind) > 0;
    if (is_closed_ || (!has_column(before) && is_aligned(own)) ||
        (environment.starts_with("gather") && !first.is("-")))
      return start_statement(false);
    if (first.is("-") && (is_indented || environment.starts_with("multline"))) return;
    // It is in the side column.
    if (std::ranges::count(before, Atom::Kind::column, &Atom::kind) > 1 &&
        !environment.ends_with("array"))
      return;
    doubt(first, "this row may continue the one above, or state a relation of its own");
  }

  void add_row(Span row) {
    int columns = 0;
    Pause pause;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const Atom& atom = row[i];
      // In align, every second & starts another pair of columns.
      if (atom.kind == Atom::Kind::column &&
          (atom.word.ends_with("array") ? ++columns > 2 : ++columns % 2 == 0))
        pause.is_column = true;
      pause.is_wide = pause.is_wide || pause.is_column || atom.kind == Atom::Kind::gap;
      if (atom.is_layout_mark()) continue;
      if (atom.is_punctuation() && !atom.is(":")) {
        is_closed_ = true;
      } else if (const std::size_t taken = take_aside(row.subspan(i), pause); taken > 0) {
        i += taken - 1;
      } else {
        if (!pause.starts_row && ends_in_operand() && (pause.is_wide || is_closed_))
          separate(row.subspan(i), pause);
        add(atom);
        pause = {.starts_row = false};
      }
    }
  }

  /// At a wide space or at punctuation, with an operand before it.
  void separate(Span rest, Pause pause) {
    const Atom& atom = rest[0];
    if (atom.joins() && !atom.is("-")) {
      if ((is_closed_ && !is_arrow(atom)) || (pause.is_column && has_parallel_chains_))
        doubt(atom, "this may continue the relation, or stand apart");
    } else if (!pause.is_wide || !has_relation(current().atoms)) {
      if (is_closed_ || !atom.joins())
        doubt(atom, is_closed_ ? "a comma may join a list or two relations"
                               : "a wide space may stand for a product or a pause");
    } else if (has_relation(rest) && (is_closed_ || pause.is_column || !atom.joins())) {
      if (std::ranges::any_of(rest, is_arrow) || std::ranges::any_of(current().atoms, is_arrow))
        doubt(atom, "it is unclear how far the implication reaches");
      has_parallel_chains_ = has_parallel_chains_ || pause.is_column;
      start_statement(true);
      if (!may_be_a_condition(rest)) return;
      rows.back().remarks.push_back(place_of(rest));
      current().fault.emplace(
          atom.place,
          "this is ambiguous: it may be a claim, or a condition on the relation before it",
          "put a condition into the domains, and name the other links, as in: check 1");
    } else if (!atom.joins() || has_relation(rest)) {
      doubt(atom, "what follows the wide space may continue the relation, or stand apart");
    }
  }

  /// How many of the atoms are a condition, a remark or a joining word.
  std::size_t take_aside(Span rest, Pause pause) {
    const bool starts_anew =
        pause.starts_row && is_complete() &&
        (is_aligned(rest) || std::ranges::any_of(rest, [](const Atom& a) { return a.is(":"); }));
    if (introduces_condition(rest) && (current().atoms.empty() || starts_anew)) {
      const std::size_t length = length_of_condition(rest);
      start_statement(false);
      if (changes_the_claim(rest.first(length))) refuse_words(rest[0]);
      current().conditions.emplace_back(rest.begin(),
                                        rest.begin() + static_cast<std::ptrdiff_t>(length));
      return length;
    }
    const std::vector<std::string> words = opening_words(rest);
    if (rest[0].kind == Atom::Kind::prose && words.size() <= 2 && !has_formula(rest.first(1)) &&
        (is_complete() || current().atoms.empty()) &&
        std::ranges::all_of(words,
                            [](const std::string& w) { return is_among(w, joining_words); })) {
      return take_joining_word(rest, words.back() == "and", pause);
    }
    return is_complete() ? take_remark(rest, !words.empty() || rest[0].is("because"), pause) : 0;
  }

  std::size_t take_joining_word(Span rest, bool is_and, Pause pause) {
    if (std::ranges::any_of(rest, is_arrow) || std::ranges::any_of(current().atoms, is_arrow)) {
      if (!is_and) return 0;
      add({Atom::Kind::connective, "and", rest[0].place});
    } else if (const Span after = from_first_printed(rest.subspan(1));
               after.empty() ? pause.starts_row : !after[0].joins() || after[0].is("-")) {
      start_statement(!pause.starts_row);
    }
    return 1;
  }

  std::size_t take_remark(Span rest, bool has_words, Pause pause) {
    const Span after = from_first_printed(rest.subspan(1));
    const bool is_apart = pause.is_wide || (is_closed_ && !pause.starts_row);
    const bool is_alone = std::ranges::all_of(
        after, [](const Atom& a) { return a.is_punctuation() || a.is_layout_mark(); });
    const bool is_one_word = rest[0].kind == Atom::Kind::letter && rest[0].side == 1;
    const bool is_in_side_column =
        pause.is_column && has_relation(rest) && !is_aligned(rest) && !rest[0].joins();
    const bool is_condition =
        introduces_condition(rest) || (is_apart && !is_aligned(rest) && gives_a_range(rest) &&
                                       std::ranges::none_of(rest, is_arrow));
    if (!is_condition && !has_words && !is_in_side_column &&
        !(is_apart && is_alone && (is_one_word || is_remark_in_brackets(rest[0]))))
      return 0;
    // The relation goes on after the words.
    const bool is_inserted = has_words && !after.empty() && after[0].joins() &&
                             !(after[0].is("-") && rest[0].word.ends_with(' '));
    const Span aside = is_inserted ? rest.first(1) : rest;
    if (changes_the_claim(aside)) {
      refuse_words(rest[0]);
    } else if (is_inserted
                   ? rest[0].kind == Atom::Kind::prose && !rest[0].word.starts_with('(') &&
                         !rest[0].word.starts_with(" (") && !rest[0].word.starts_with("see ")
                   : is_aligned(rest) && pause.starts_row) {
      doubt(rest[0], "these words may be a remark, or part of a relation");
    } else if (is_condition) {
      rows.back().conditions.emplace_back(aside.begin(), aside.end());
    } else if (has_formula(aside)) {
      rows.back().remarks.push_back(place_of(aside));
    }
    return aside.size();
  }

  void refuse_words(const Atom& atom) {
    rows.back().fault.emplace(atom.place, "these words change what is claimed, and cannot be read",
                              "state it as a claim in a comment");
  }

  bool is_closed_ = false;  ///< Punctuation has followed the last operand.
  bool has_parallel_chains_ = false;
};

/// The rows from its last up to `end_row` hold only remarks.
void add_links(const Splitter::Statement& statement, const std::vector<Splitter::Row>& rows,
               std::size_t end_row, std::vector<Phrase>& links) {
  Span atoms = statement.atoms;
  // An implication from the prose above has no premise here.
  if (is_arrow(atoms[0])) atoms = atoms.subspan(1);
  const bool has_arrow = std::ranges::any_of(atoms, is_arrow);
  const bool is_whole = !has_arrow && std::ranges::any_of(atoms, [](const Atom& a) {
    return a.kind == Atom::Kind::connective || a.is("exists") || a.is("forall") || a.is("not");
  });
  std::vector<Span> sides = split(atoms, has_arrow ? is_arrow : is_relation);
  if (is_whole && sides.size() > 1) sides = {sides[0], Span(sides[1].begin(), atoms.end())};
  const auto row_of = [&](const Atom* atom) {
    return statement.rows[atom - statement.atoms.data()];
  };
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Atom& sign = sides[i].data()[-1];
    Phrase link{sign.place, Atoms(sides[i - 1].data(), sides[i].data() + sides[i].size()),
                statement.conditions};
    link.sign = sign.token;
    link.fault = statement.fault;
    const std::size_t first = row_of(i == 1 ? atoms.data() : &sign);
    const std::size_t last = row_of(sides[i].empty() ? &sign : &sides[i].back());
    for (std::size_t row = row_of(sides[i - 1].empty() ? &sign : sides[i - 1].data()); row <= last;
         ++row)
      link.fault = link.fault ? link.fault : rows[row].fault;
    for (std::size_t row = first; row <= last; ++row) {
      if (link.label.empty()) link.label = rows[row].label;
      link.remarks.insert(link.remarks.end(), rows[row].remarks.begin(), rows[row].remarks.end());
      link.conditions.insert(link.conditions.end(), rows[row].conditions.begin(),
                             rows[row].conditions.end());
    }
    // At the end of a chain, "for all" is about the whole of it, and other conditions about the
    // last link.
    for (std::size_t row = std::max(last + 1, statement.rows.back()); row < end_row; ++row) {
      const bool is_last = last == statement.rows.back();
      for (const Atoms& condition : rows[row].conditions)
        is_last || is_universal(condition) || gives_a_range(condition)
            ? link.conditions.push_back(condition)
            : link.remarks.push_back(place_of(condition));
      if (is_last)
        link.remarks.insert(link.remarks.end(), rows[row].remarks.begin(), rows[row].remarks.end());
      if (is_last && !link.fault) link.fault = rows[row].fault;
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
    for (auto statement = parts.statements.begin(); statement != parts.statements.end();
         ++statement) {
      const std::size_t first = links.size();
      const bool is_last = statement + 1 == parts.statements.end();
      add_links(
          *statement, parts.rows,
          is_last ? parts.rows.size() : std::max(statement->rows.back() + 1, statement[1].rows[0]),
          links);
      const auto unknown = std::ranges::find(statement->atoms, Atom::Kind::unknown, &Atom::kind);
      // The command that is not known may be the relation.
      if (first == links.size() && unknown != statement->atoms.end())
        links.push_back({unknown->place, statement->atoms});
    }
    for (const Splitter::Row& row : parts.rows) {
      if (links.empty() && row.fault) throw Unreadable(*row.fault);
    }
    if (is_among(formula.environment, " equation multline displaymath dmath ")) {
      for (Phrase& link : links) link.label = label_in(atoms);
    }
  } catch (const Unreadable& fault) {
    links = {{.place = formula.place, .fault = fault}};
  }
  return links;
}

bool holds_a_relation(const Formula& formula, const std::vector<Phrase>& links) {
  return std::ranges::any_of(links, [](const Phrase& link) { return link.sign.has_value(); }) ||
         (!links.empty() && std::ranges::any_of(formula.tokens, [](const Token& token) {
           const auto atom = plain_atom(token.word);
           return atom && atom->kind == Atom::Kind::relation;
         }));
}

Phrase phrase_of(const Formula& formula) {
  Phrase phrase{formula.place};
  try {
    if (formula.fault) throw Unreadable(*formula.fault);
    const Atoms atoms = atoms_of(formula.tokens, formula.environment);
    const Splitter parts(atoms);
    for (const Splitter::Row& row : parts.rows) {
      if (row.fault) throw Unreadable(*row.fault);
      phrase.conditions.insert(phrase.conditions.end(), row.conditions.begin(),
                               row.conditions.end());
      phrase.remarks.insert(phrase.remarks.end(), row.remarks.begin(), row.remarks.end());
    }
    if (parts.statements.size() != 1)
      throw Unreadable(
          formula.place,
          parts.statements.empty() ? "this formula is empty" : "this formula states several things",
          "give each a claim of its own");
    phrase.atoms = parts.statements[0].atoms;
    std::ranges::copy(parts.statements[0].conditions, std::back_inserter(phrase.conditions));
  } catch (const Unreadable& fault) {
    phrase.fault = fault;
  }
  return phrase;
}

}  // namespace lemmacheck::detail::latex
