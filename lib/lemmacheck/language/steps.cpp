#include <lemmacheck/language/detail/steps.hpp>

#include <numeric>
#include <random>
#include <set>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/language/detail/reruns.hpp>
#include <lemmacheck/language/detail/runner.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

using Kind = Statement::Kind;
using Variables = std::set<VariableId>;

constexpr std::size_t most_steps = 1000;

bool is_condition(const Statement& statement) {
  return statement.kind == Kind::given || statement.kind == Kind::assume;
}

bool has(const Statement& statement, const std::predicate<const Statement&> auto& test) {
  return test(statement) || std::ranges::any_of(statement.body, [&](const Statement& inner) {
           return has(inner, test);
         });
}

/// A mean mentions what it averages, and reads only what it does not work out itself.
enum class Follow { mentions, reads };

void add_reads(const Script& script, const Statement& statement, Follow follow, Variables& reads) {
  for (const NodeId id : nodes_of(statement)) {
    reads.insert(script[id].reads.begin(), script[id].reads.end());
    if (follow == Follow::mentions)
      reads.insert(script[id].mentions.begin(), script[id].mentions.end());
  }
}

/// Encloses a number over all cases, from the domains of the inputs.
Real bounds_of(const Script& script, NodeId id, int& visits_left) {
  const Node& node = script[id];
  if (--visits_left < 0 || node.axes() > 0) throw Undecided("it is too involved");
  if (node.op == Op::number) return node.exact;
  std::vector<Real> x;
  const auto bound_all = [&](const std::vector<NodeId>& ids) {
    for (const NodeId other : ids) x.push_back(bounds_of(script, other, visits_left));
  };
  if (node.op == Op::function && node.function->pointwise) {
    bound_all(node.operands);
    return node.function->pointwise->enclosed(x.data());
  }
  if (node.op != Op::variable) throw Undecided("it is too involved");
  const Variable& variable = script.variables[node.variable];
  if (variable.kind == Variable::Kind::definition)
    return bounds_of(script, variable.value, visits_left);
  if (!variable.domain) throw Undecided("it is an index");
  bound_all(variable.domain->operands);
  return std::accumulate(x.begin(), x.end(), x.at(0), Real::hull);
}

bool is_never_empty(const Script& script, const Domain& domain) {
  int visits_left = 1000;
  try {
    return domain.family->never_empty(
        domain, [&](NodeId id) { return bounds_of(script, id, visits_left); });
  } catch (const std::exception&) {
    return false;
  }
}

/// Small simple points.
class PlainChoices : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override {
    const Real low = is_finite(block.low) ? block.low.upper() : min(block.high.lower(), 4) - 8;
    const Real high = min(block.high.lower(), low + 8);
    if (high < low || block.columns == 0) throw EmptyDomain();
    entries_.clear();
    for (Index i = 0; i < block.rows * block.columns; ++i) {
      const Real x = low + (high - low) * Real::ratio(static_cast<Index>(random_() % 9), 8);
      entries_.push_back(block.kind == Block<Real>::Kind::distributions
                             ? Real::ratio(1, block.columns)
                         : block.kind == Block<Real>::Kind::integers ? floor(x)
                                                                     : x);
    }
    return entries_;
  }

 private:
  std::mt19937 random_;
  std::vector<Real> entries_;
};

/// Whether a few tries find a case that certainly gets through the statements.
bool can_be_met(const Script& script, const Statements& statements) {
  PlainChoices choices;
  const WorkLimit limit(2'000'000);
  for (int tries = 0; tries < 50; ++tries) {
    Transcript<Real> transcript;
    Trial<Real> trial(transcript, choices);
    try {
      run(script, statements, trial);
      if (std::ranges::all_of(transcript.assumptions, certainly_holds)) return true;
    } catch (const EmptyDomain&) {
    } catch (const std::exception&) {
    }
  }
  return false;
}

/// Keeps of a list of statements the given ones, and the definitions that they read.
class Slice {
 public:
  Slice(const Script& script, const Statements& all, Follow follow = Follow::mentions)
      : script_(script), all_(all), follow_(follow) {}

  void keep(const Statement& statement) {
    kept_.insert(&statement);
    if (statement.kind == Kind::given)
      needed_.insert(statement.variables.begin(), statement.variables.end());
    for (bool grew = true; grew;) {
      const std::size_t before = kept_.size() + needed_.size();
      close(all_);
      grew = kept_.size() + needed_.size() > before;
    }
  }

  bool has(const Statement& statement) const { return kept_.contains(&statement); }

  bool shares_an_input_with(const Slice& other) const {
    return std::ranges::any_of(needed_, [&](VariableId id) {
      return script_.variables[id].kind == Variable::Kind::input && other.needed_.contains(id);
    });
  }

  Statements statements() const { return filtered(all_); }

 private:
  bool close(const Statements& block) {
    const auto is_needed = [&](VariableId id) { return needed_.contains(id); };
    bool any = false;
    for (auto s = block.rbegin(); s != block.rend(); ++s) {
      const bool defines = s->kind != Kind::step && std::ranges::any_of(s->variables, is_needed);
      if (!close(s->body) && !defines && !has(*s)) continue;
      any = true;
      kept_.insert(&*s);
      add_reads(script_, *s, follow_, needed_);
    }
    return any;
  }

  Statements filtered(const Statements& block) const {
    Statements result;
    for (const Statement& statement : block) {
      if (!has(statement)) continue;
      Statement& copy = result.emplace_back(statement);
      copy.body = filtered(statement.body);
      if (copy.kind == Kind::given)
        std::erase_if(copy.variables, [&](VariableId id) { return !needed_.contains(id); });
    }
    return result;
  }

  const Script& script_;
  const Statements& all_;
  Follow follow_;
  std::set<const Statement*> kept_;
  Variables needed_;
};

/// Without other steps. A step that is in no loop loses its block, since nothing runs after it.
Statements seen_by(const Statements& block, const Step& step, bool in_loop) {
  Statements seen;
  for (const Statement& statement : block) {
    if (statement.kind == Kind::remark ||
        (statement.kind == Kind::claim && statement.name != step.name))
      continue;
    if (statement.kind == Kind::step && &statement != step.head) continue;
    if (statement.kind == Kind::step && !in_loop) {
      seen.insert(seen.end(), statement.body.begin(), statement.body.end());
      break;
    }
    seen.push_back(statement);
    if (statement.kind == Kind::each) seen.back().body = seen_by(statement.body, step, true);
  }
  return seen;
}

/// An input or an assumption that the claims do not read still matters if it can rule out cases.
/// It is left out only where it cannot: its domain is never empty, or it concerns other inputs
/// alone and can be met.
Statements sliced(const Script& script, Statements seen) {
  const auto is_claim = [](const Statement& s) { return s.kind == Kind::claim; };
  while (!has(seen.back(), is_claim)) seen.pop_back();
  Slice slice(script, seen);
  std::vector<const Statement*> conditions;
  for_each_statement(seen, [&](const Statement& s) {
    if (is_claim(s)) slice.keep(s);
    if (s.kind == Kind::assume || (s.kind == Kind::given && !is_never_empty(script, *s.domain)))
      conditions.push_back(&s);
  });
  // In a step's own block a condition skips claims and records nothing, so no trial can clear it.
  for_each_statement(seen, [&](const Statement& block) {
    if (block.kind != Kind::step) return;
    for_each_statement(block.body, [&](const Statement& s) {
      if (std::ranges::count(conditions, &s) > 0) slice.keep(s);
    });
  });
  // A `for` that is kept for one of its names rules out as much as with all of them.
  const auto keep_those_tied = [&] {
    return std::erase_if(conditions, [&](const Statement* condition) {
      Slice own(script, seen);
      own.keep(*condition);
      if (!slice.has(*condition) && own.shares_an_input_with(slice)) slice.keep(*condition);
      return slice.has(*condition);
    });
  };
  while (keep_those_tied() > 0) {
  }
  Slice apart(script, seen);
  for (const Statement* condition : conditions) apart.keep(*condition);
  if (!conditions.empty() && !can_be_met(script, apart.statements())) {
    for (const Statement* condition : conditions) slice.keep(*condition);
  }
  return slice.statements();
}

/// Without the draws that only means read.
Statements executed(const Script& script, const Statements& statements) {
  if (!script.has_draws) return statements;
  Slice slice(script, statements, Follow::reads);
  for_each_statement(statements, [&](const Statement& s) {
    if (s.kind == Kind::claim || is_condition(s)) slice.keep(s);
  });
  return slice.statements();
}

/// Sets what the runner reads of each statement.
void prepare(const Script& script, Statements& block, bool condition_follows) {
  for (auto s = block.rbegin(); s != block.rend(); ++s) {
    s->precedes_condition = condition_follows;
    for (const NodeId id : {s->value, s->index}) s->cost += id != none ? script[id].cost : 0;
    prepare(script, s->body, condition_follows);
    condition_follows = condition_follows || (s->kind != Kind::step && has(*s, is_condition));
  }
}

void find_steps(const Script& script, const Statements& block, std::vector<Step>& steps) {
  for (const Statement& statement : block) {
    if (statement.kind == Kind::each) find_steps(script, statement.body, steps);
    if (statement.kind != Kind::claim && statement.kind != Kind::step &&
        statement.kind != Kind::remark)
      continue;
    const auto earlier = std::ranges::find(steps, statement.name, &Step::name);
    if (earlier == steps.end() && steps.size() == most_steps) {
      throw script.mistake(statement.text,
                           fmt::format("this passes the limit of {} steps", most_steps));
    }
    if (earlier == steps.end()) {
      steps.push_back({statement.name, &statement});
    } else if (!statement.name.empty()) {
      throw script.mistake(
          statement.text,
          fmt::format("the step on line {} has this name too", earlier->head->site->line),
          "choose another name, or put both claims in one step");
    }
  }
}

}  // namespace

void for_each_statement(const Statements& statements,
                        const std::function<void(const Statement&)>& visit) {
  for (const Statement& statement : statements) {
    visit(statement);
    for_each_statement(statement.body, visit);
  }
}

std::vector<Step> steps_of(const Script& script) {
  std::vector<Step> steps;
  find_steps(script, script.statements, steps);
  for (Step& step : steps) {
    if (step.head->kind == Kind::remark) continue;
    const bool whole_file = steps.size() == 1 && step.name.empty();
    step.statements =
        whole_file ? script.statements : sliced(script, seen_by(script.statements, step, false));
    step.executed = executed(script, step.statements);
    prepare(script, step.executed, false);
  }
  return steps;
}

std::vector<std::string> conditions_of(const Script& script, const Statements& statements) {
  Slice slice(script, statements);
  for_each_statement(statements, [&](const Statement& s) {
    if (is_condition(s)) slice.keep(s);
  });
  std::vector<std::string> conditions;
  const Statement* last = nullptr;
  for_each_statement(statements, [&](const Statement& s) {
    if (!slice.has(s) || s.kind == Kind::step || (last != nullptr && last->site == s.site)) return;
    const bool has_block = s.kind == Kind::each && !s.in_line;
    conditions.push_back(
        on_one_line(has_block ? s.text.substr(0, s.body[0].text.data() - s.text.data()) : s.text));
    if (has_block) conditions.back().resize(conditions.back().find(':') + 1);
    last = &s;
  });
  return conditions;
}

}  // namespace lemmacheck::detail::language
