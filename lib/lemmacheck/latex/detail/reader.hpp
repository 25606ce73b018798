#pragma once

// The grammar of formulas, by recursive descent over atoms.

#include <fmt/format.h>

#include <deque>
#include <map>

#include <lemmacheck/latex/detail/reading.hpp>

namespace lemmacheck::detail::latex {

inline constexpr std::size_t longest_reading = 100'000;

/// How tightly claim text holds together, from the loosest.
enum class Tie { condition, sum, product, power, atom };

struct Value {
  std::string text{};
  Tie tie = Tie::atom;
  int axes = 0;
  bool is_row = false;  ///< A transposed vector.
  bool is_condition = false;
  bool is_whole = false;
  int missing = -1;        ///< Its position among the missing names, if it is one.
  int axes_if_vector = 1;  ///< Those of that name, should this value be a vector.

  std::string at(Tie least) const { return tie >= least ? text : "(" + text + ")"; }
};

/// What follows an atom, above it and below it.
struct Scripts {
  std::vector<Span> below{};
  std::vector<Span> above{};  ///< Without primes and marks.
  int primes = 0;
  std::string mark{};
  std::string_view place{};

  bool empty() const { return below.empty() && above.empty() && primes == 0 && mark.empty(); }
};

/// Takes them off the front.
Scripts take_scripts(Span& rest);
/// The letter, the word or the number that a subscript is, if it can be part of a name.
std::optional<std::string> as_part_of_name(Span subscript);
/// Before any big operator there, which may bind it anew.
bool has_name(Span atoms, const Name& name);
/// E, P or Var, if the name is a usual way to write it.
std::string moment_spelled(const Name& name, Span rest);
bool is_comma(const Atom& atom);
bool is_bracket(const Atom& atom);

class Reader {
 public:
  Reader(Declarations& declarations, std::string_view place)
      : declarations_(declarations), place_(place) {}

  Reading whole(const Phrase& phrase);

 private:
  struct Found {
    std::string spelling;
    Declared declared;
  };
  struct Set {
    std::string text;
    int axes = 0;
    bool is_finite = false;
    bool is_whole = false;
    std::vector<std::string> except{};
  };
  /// A name that a sum, a quantifier or an integral binds.
  struct Index {
    Name name;
    std::string_view place;
    std::optional<Set> set{};  ///< Without one it runs over the axis that it indexes.
    /// The interval that its limits would be if it were real.
    std::string interval{};
    bool may_be_whole = false;
    bool may_start_at_zero = false;
    bool is_in_subscript = false;
    std::string low{};  ///< Where it starts, if only that is given.
    std::vector<std::string> axes_indexed{};

    std::string spelling() const { return spellings_of(name)[0]; }
  };
  /// The last `count` of `indices_`, and the conditions on them.
  struct Range {
    std::size_t count = 0;
    std::vector<std::string> filters{};
  };

  // read_conditions.cpp
  Value inside(Span marked);
  Span prepared(Span marked);
  Value logic(Span atoms);
  Value event(Span atoms);
  Value joined(const std::vector<Span>& pieces, std::string_view connective);
  Value implication(Span atoms, const std::vector<Span>& sides);
  Value relations(Span atoms);
  std::string related(const Value& left, const Atom& sign, const Value& right) const;
  Value quantified(Span atoms);
  std::string within_range(std::string_view quantifier, const Range& range, std::string body);
  Value cases(const Atom& table);
  Value condition(Span atoms);

  // read_arithmetic.cpp
  Value sum(Span atoms);
  Value extremes(Span atoms);
  Value signed_term(Span& rest);
  Value term(Span& rest);
  Value quotient(const Value& above, const Atom& sign, Span& rest);
  Value run(Span& rest);
  Value times(const Value& a, const Value& b, std::string_view place) const;
  Value over(const Value& a, const Value& b, std::string_view place) const;
  Value raised(Value base, Span marked);
  Value matrix_power(const Value& base, const Value& exponent, std::string_view place) const;
  Value transposed(Value value);
  Value scalar(Span atoms);
  void note_vector(const Value& value);

  // read_factors.cpp
  Value factor(Span& rest);
  Value numeral(Span& rest);
  Value with_scripts(Value value, const Scripts& scripts, Span& rest);
  Value grouped(const Atom& group, Scripts& scripts);
  Value norm(const Atom& group, Scripts& scripts);
  Value inner_product(const Atom& group, Scripts& scripts);
  Value laid_out(const Atom& atom);
  Value matrix(const Atom& table);
  Value entrywise(Span marked);
  [[noreturn]] void unexpected(Span rest) const;

  // read_names.cpp
  Value lettered(Span& rest);
  Atom take_word(Span& rest);
  std::optional<Found> find(const Name& name, std::string_view place);
  std::optional<Value> compound(const Name& name, Scripts& scripts, Span& rest,
                                std::string_view place);
  Value declared(const Found& found, Scripts scripts, Span& rest, std::string_view place);
  Value indexed(const Found& found, Scripts scripts, Span& rest, std::string_view place);
  std::vector<Value> subscripts(const Scripts& scripts, int room);
  Value called(const Found& function, Scripts scripts, Span& rest, std::string_view place);
  Value undeclared(Name name, Scripts scripts, Span& rest, std::string_view place);
  Value call(const std::string& function, const std::vector<Value>& arguments);
  std::vector<Value> arguments(const Atom& group);

  // read_operators.cpp
  static bool is_operator_word(const Name& name);
  bool starts_function(Span rest);
  std::optional<Value> standard(const Name& name, Scripts& scripts, Span& rest,
                                std::string_view place);
  Value applied(std::string function, Scripts scripts, Span& rest, std::string_view place);
  Value bare_operand(const std::string& function, Span& rest, std::string_view place);
  Value extreme(const std::string& function, const Scripts& scripts, Span& rest,
                std::string_view place);
  Value folded(const std::string& function, const Scripts& scripts, Span& rest,
               std::string_view place);
  Value integral(const Scripts& scripts, Span& rest, std::string_view place);
  Value gradient(Scripts scripts, Span& rest, std::string_view place);

  // read_chance.cpp
  Value mean(const std::string& moment, Scripts scripts, Span& rest, std::string_view place);
  std::pair<Span, Span> split_at_given(Span marked);
  bool is_the_past(Span atoms);
  bool goes_on_at_random(Span rest);
  Value count(const Atom& set, std::string_view place);
  std::optional<Value> indicator(Scripts& scripts, Span& rest);

  // read_ranges.cpp
  Range open_range(Span below, std::optional<Span> above, bool rebinds);
  void add_clause(Span clause, std::optional<Span> above, bool rebinds, Range& range);
  void add_limits(Span clause, const std::vector<Span>& written, bool rebinds, Range& range);
  void note_subscript(const Value& subscript);
  void bind(const Name& name, std::string_view place, std::optional<Set> set, Range& range);
  /// Ends the last index, and gives its generator, as "i in 1..K".
  std::string close_index(bool may_be_real);
  Set set(Span atoms);
  Set plain_set(const Atom& atom, Scripts& scripts, Span& rest);
  Set listed(Span atoms);

  Declarations& declarations_;
  std::string_view place_;
  std::deque<Atoms> kept_;  ///< What the spans point into.
  std::vector<Index> indices_;
  std::vector<MissingName> missing_;
  std::map<std::string, Name> spelled_;
  bool is_entrywise_ = false;  ///< A vector is expected, so its power is that of each entry.
  int depth_ = 0;
  int factors_ = 0;
  int random_names_ = 0;  ///< That have been read so far.
};

}  // namespace lemmacheck::detail::latex
