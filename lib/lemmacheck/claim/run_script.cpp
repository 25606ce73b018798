// Runs the statements of a claim file as the body of a claim.
#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/claim/detail/evaluator.hpp>

namespace lemmacheck::detail {
namespace {

template <ClaimScalar T>
class Body {
 public:
  Body(const Script& script, Trial<T>& given) : script_(script), given_(given), values_(script) {}

  /// A claim binds every case that reaches it, so a later assumption that fails, or a later domain
  /// that is empty, ends the case without hiding what came before.
  void run() {
    for (const Statement& statement : script_.statements) {
      try {
        if (!execute(statement)) return;
      } catch (const Undefined& undefined) {
        throw Undefined(fmt::format("{} on line {}", undefined.what(), statement.site.line));
      } catch (const EmptyDomain&) {
        if (!claimed_) throw;
        return;
      } catch (const MissingInput&) {
        if (!violated_) throw;
        return;
      }
    }
    for (const auto& c : held_back_) given_.claim(c.left, c.relation, c.right, *c.site, c.link);
  }

 private:
  /// False if an assumption fails.
  bool execute(const Statement& statement) {
    values_.count_steps(4, statement.text);
    if (statement.kind == Statement::Kind::given) {
      for (const int variable : statement.variables) draw(variable, statement);
    } else if (statement.kind != Statement::Kind::let) {
      return compare(statement);
    } else if (script_[statement.sides[0]].axes() == 0) {
      values_.number_of(statement.variables[0]) = values_.number(statement.sides[0]);
    } else {
      const Entrywise<T>& value = values_.array(statement.sides[0]);
      Entrywise<T>& stored = values_.array_of(statement.variables[0]);
      values_.resize(stored, value.rows, value.columns, statement.text);
      stored.entries = value.entries;
    }
    return true;
  }

  void draw(int variable, const Statement& statement) {
    const Range& range = statement.range;
    const auto [rows, columns] = range.sizes.empty() ? std::pair<Index, Index>(1, 1)
                                                     : values_.shape(range.sizes, statement.text);
    switch (range.kind) {
      case Range::Kind::psd:
        values_.count_elimination(rows, statement.text);
        return take(variable, psd(rows));
      case Range::Kind::simplex:
        if (range.sizes.size() == 1) return take(variable, simplex(rows));
        return take(variable, rows_from(simplex(columns), rows));
      case Range::Kind::integers: {
        const Index low = values_.integer(range.low);
        const auto entries = integers(T(low), T(values_.integer(range.high)));
        return take_array_of(entries, variable, range, rows, columns);
      }
      case Range::Kind::reals: {
        const Interval<T, T, false> entries{{},
                                            values_.number(range.low),
                                            values_.number(range.high),
                                            range.low_open,
                                            range.high_open};
        return take_array_of(entries, variable, range, rows, columns);
      }
    }
  }

  void take_array_of(const Entries auto& entries, int variable, const Range& range, Index rows,
                     Index columns) {
    if (range.sizes.empty()) {
      values_.number_of(variable) = T(given_(script_.variables[variable], entries));
    } else if (range.sizes.size() == 1) {
      take(variable, vectors(entries, rows));
    } else {
      take(variable, matrices(entries, rows, columns));
    }
  }

  void take(int variable, const Domain<T> auto& domain) {
    const auto point = given_(script_.variables[variable], domain);
    Entrywise<T>& stored = values_.array_of(variable);
    values_.resize(stored, point.rows(), point.cols(), script_.variables[variable]);
    for (Index i = 0; i < stored.rows; ++i) {
      for (Index j = 0; j < stored.columns; ++j) stored(i, j) = point(i, j);
    }
  }

  bool record(const Statement& statement, int link, const T& left, const T& right) {
    if (statement.kind == Statement::Kind::assume) {
      return given_.assume(left, statement.relations[link], right, statement.site, link);
    }
    if constexpr (std::same_as<T, Real>) {
      if (statement.precedes_condition) {
        const Comparison<T> c{left, statement.relations[link], right, &statement.site, link};
        violated_ = violated_ || certainly_fails(c);
        if (certainly_holds(c)) {
          held_back_.push_back(c);
          return true;
        }
      }
    }
    claimed_ = true;
    given_.claim(left, statement.relations[link], right, statement.site, link);
    return true;
  }

  bool compare(const Statement& statement) {
    for (int link = 0; link < std::ssize(statement.relations); ++link) {
      const NodeId left = statement.sides[link];
      const NodeId right = statement.sides[link + 1];
      if (script_[left].axes() + script_[right].axes() == 0) {
        const T first = values_.number(left);
        if (!record(statement, link, first, values_.number(right))) return false;
        continue;
      }
      const Paired<T> both = values_.pair(left, right, statement.site.text);
      values_.count_steps(both.shape.size() * steps_to_record, statement.text);
      for (Index i = 0; i < both.shape.size(); ++i) {
        if (!record(statement, link, both.left(i), both.right(i))) return false;
      }
    }
    return true;
  }

  static constexpr Index steps_to_record = 20;

  const Script& script_;
  Trial<T>& given_;
  Evaluator<T> values_;
  /// True claims above a condition. They count only if the case meets it, so that a file whose last
  /// claim is never reached is vacuous.
  std::vector<Comparison<T>> held_back_;
  bool claimed_ = false;
  bool violated_ = false;
};

}  // namespace

template <ClaimScalar T>
void run(const Script& script, Trial<T>& given) {
  Body<T>(script, given).run();
}

template void run(const Script&, Trial<double>&);
template void run(const Script&, Trial<Real>&);

}  // namespace lemmacheck::detail
