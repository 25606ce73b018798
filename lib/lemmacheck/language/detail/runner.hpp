#pragma once

// Runs statements.

#include <lemmacheck/language/detail/conditions.hpp>
#include <lemmacheck/language/detail/traversal.hpp>

namespace lemmacheck::detail::language {

/// The statements as the body of a claim. Throws `InputError` where sizes do not fit or a limit is
/// passed.
template <ClaimScalar T>
void run(const Script& script, const Statements& statements, Trial<T>& given);

/// Goes through statements, and leaves their inputs and comparisons to the class `Derived`, which
/// has `enter(statement, variable)` and is a `Listener`.
template <Number T, class Derived>
class Runner : public Listener<T> {
 public:
  explicit Runner(const Script& script) : values_(script) {}

  void begin_round(const Statement& /*loop*/, Index /*rounds*/) {}

 protected:
  /// False if an assumption fails, or the listener has heard enough.
  bool run(const Statements& statements) {
    for (const Statement& statement : statements) {
      current_ = &statement;
      if (!execute(statement)) return false;
    }
    return true;
  }

  Evaluator<T> values_;
  const Statement* current_ = nullptr;
  std::vector<VariableId> loops_;  ///< The indices of those that it is in.
  int scopes_ = 0;                 ///< The steps that it is in, whose assumptions end with them.

  std::exception_ptr passed_over_;  ///< Why a claim with a mean was left out, if one was.

 private:
  bool execute(const Statement& statement) {
    values_.spend(statement.cost, statement.text);
    switch (statement.kind) {
      case Statement::Kind::given:
        for (const VariableId variable : statement.variables) {
          if (!static_cast<Derived*>(this)->enter(statement, variable)) return false;
        }
        break;
      case Statement::Kind::let:
        values_.assign(statement.variables[0], values_.array(statement.value));
        break;
      case Statement::Kind::term: {
        const Index index = values_.integer(statement.index);
        values_.define(statement.variables[0], index, values_.array(statement.value),
                       statement.text);
        break;
      }
      case Statement::Kind::assume:
        if (scopes_ > 0) return holds(values_, statement.value);
        [[fallthrough]];
      case Statement::Kind::claim:
        if (statement.kind == Statement::Kind::claim && values_.script()[statement.value].has_mean)
          return compare_if_summed(statement);
        return compare(statement);
      case Statement::Kind::each:
        return repeat(statement);
      case Statement::Kind::step:
        enter_scope(statement);
        break;
      case Statement::Kind::function:
      case Statement::Kind::remark:
        break;
    }
    return true;
  }

  /// Most claims are one relation between two numbers.
  bool compare(const Statement& statement) {
    Cell<T>& cell = values_.cell(statement.value);
    const Node& node = values_.script()[statement.value];
    if (node.links.size() != 1 || !node.sizes.empty() || node.links[0].sign >= Sign::unequal) {
      return state(values_, statement.value, *this);
    }
    const T& left = values_.number(*cell.operands[0]);
    return static_cast<Derived*>(this)->hear(left, static_cast<Relation>(node.links[0].sign),
                                             values_.number(*cell.operands[1]),
                                             {&node, node.links.data()});
  }

  /// A claim that can only be simulated must not hide the others.
  [[gnu::noinline]] bool compare_if_summed(const Statement& statement) {
    if (&statement == last_passed_over_) return true;
    try {
      return compare(statement);
    } catch (const TooManyOutcomes&) {
      passed_over_ = std::current_exception();
      last_passed_over_ = &statement;
      return true;
    }
  }

  [[gnu::noinline]] bool repeat(const Statement& loop) {
    Traversal<T> range(values_, *loop.domain, loop.variables[0], loop.value, 0);
    if constexpr (std::same_as<T, Real>) loops_.push_back(loop.variables[0]);
    const bool going = range.each([&] {
      static_cast<Derived*>(this)->begin_round(loop, range.count());
      const bool finished = run(loop.body);
      current_ = &loop;
      return finished;
    });
    if constexpr (std::same_as<T, Real>) loops_.pop_back();
    return going;
  }

  [[gnu::noinline]] void enter_scope(const Statement& step) {
    for (const VariableId sequence : step.variables) values_.forget(sequence);
    ++scopes_;
    run(step.body);
    --scopes_;
  }

  const Statement* last_passed_over_ = nullptr;
};

}  // namespace lemmacheck::detail::language
