// Runs the statements of a claim file as the body of a claim.
#include <lemmacheck/language/detail/runner.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/language/detail/explain.hpp>
#include <lemmacheck/language/detail/history.hpp>
#include <lemmacheck/number/detail/expression.hpp>

namespace lemmacheck::detail::language {
namespace {

template <ClaimScalar T>
class CaseRunner final : public Runner<T, CaseRunner<T>> {
 public:
  CaseRunner(const Script& script, Trial<T>& given) : Runner<T, CaseRunner>(script), given_(given) {
    if (script.has_draws) history_ = std::make_unique<History<T>>(this->values_, given);
  }

  void begin_round(const Statement& /*loop*/, Index rounds) {
    if (history_) history_->begin_round(rounds);
  }

  /// The search can steer by the claims that are left, but no such case is certified.
  void report_passed_over() const {
    if (!this->passed_over_) return;
    try {
      std::rethrow_exception(this->passed_over_);
    } catch (const TooManyOutcomes& reason) {
      if constexpr (std::same_as<T, double>) {
        const auto& claims = given_.transcript().claims;
        const bool at_every_size = dynamic_cast<const ContinuousLaw*>(&reason) != nullptr;
        if (std::ranges::any_of(claims,
                                [&](const auto& c) { return at_every_size || slack(c) < 0; }))
          return;
      }
      throw;
    }
  }

  /// A claim binds every case that reaches it, so a later assumption that fails, or a later domain
  /// that is empty, ends the case without hiding what came before.
  void run_all(const Statements& statements) {
    try {
      if (!this->run(statements)) return;
    } catch (const Undefined& undefined) {
      if (std::same_as<T, double>) throw;
      throw Undefined(fmt::format("{} on line {}{}", undefined.what(), this->current_->site->line,
                                  this->loops_.empty() ? "" : ", at " + round()));
    } catch (const EmptyDomain&) {
      if (!claimed_) throw;
      return;
    } catch (const MissingInput&) {
      if (!violated_) throw;
      return;
    }
    for (const auto& c : held_back_) given_.claim(c.left, c.relation, c.right, *c.site, c.link);
  }

  bool enter(const Statement& statement, VariableId variable) {
    const Variable& declared = this->values_.script().variables[variable];
    this->values_.unbounded |= declared.endless;
    if (statement.repeats) return enter_again(declared.name, variable);
    language::enter(this->values_, given_, variable, declared.name);
    return true;
  }

  bool hear(const T& left, Relation relation, const T& right, Origin origin) override {
    const Statement& statement = *this->current_;
    const int link = origin.link != nullptr ? origin.link->number : 0;
    if (statement.kind == Statement::Kind::assume) {
      return given_.assume(left, relation, right, *statement.site, link);
    }
    if constexpr (std::same_as<T, Real>) {
      const Comparison<T> c{left, relation, right, statement.site, link};
      if (!violated_ && certainly_fails(c)) {
        violated_ = true;
        given_.claim(left, relation, right, *statement.site, link);
        if (given_.transcript().describe) {
          given_.transcript().circumstances = explain(this->values_, statement, origin, round());
        }
        return claimed_ = true;
      }
      if (statement.precedes_condition && certainly_holds(c)) {
        held_back_.push_back(c);
        return true;
      }
    }
    given_.claim(left, relation, right, *statement.site, link);
    return claimed_ = true;
  }

 private:
  /// The second input named g is g@2.
  [[gnu::noinline]] bool enter_again(const std::string& name, VariableId variable) {
    if (!drawn_) drawn_ = std::make_unique<std::map<std::string_view, int>>();
    try {
      language::enter(this->values_, given_, variable,
                      std::same_as<T, Real> ? fmt::format("{}@{}", name, ++(*drawn_)[name]) : name);
    } catch (const EmptyDomain&) {
      if (this->scopes_ == 0) throw;
      return false;
    }
    return true;
  }

  std::string round() {
    if constexpr (std::same_as<T, Real>) return describe_round(this->values_, this->loops_);
    return {};
  }

  Trial<T>& given_;
  std::unique_ptr<History<T>> history_;
  /// True claims above a condition. They count only if the case meets it, so that a file whose last
  /// claim is never reached is vacuous.
  std::vector<Comparison<T>> held_back_;
  std::unique_ptr<std::map<std::string_view, int>> drawn_;
  bool claimed_ = false;
  bool violated_ = false;
};

}  // namespace

template <ClaimScalar T>
void run(const Script& script, const Statements& statements, Trial<T>& given) {
  std::optional<RememberExpressions> for_ties;
  if (std::same_as<T, Real> && script.has_draws) for_ties.emplace();
  CaseRunner<T> runner(script, given);
  runner.run_all(statements);
  runner.report_passed_over();
}

template void run(const Script&, const Statements&, Trial<double>&);
template void run(const Script&, const Statements&, Trial<Real>&);

}  // namespace lemmacheck::detail::language
