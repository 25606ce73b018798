#include <utility>

#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/write.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::size_t most_names = 2000;

std::span<const Syntax> generators_of(const Syntax& syntax) {
  const auto first = std::ranges::find(syntax.parts, Form::generator, &Syntax::form);
  const auto last = std::find_if(first, syntax.parts.end(),
                                 [](const Syntax& part) { return part.form != Form::generator; });
  return {first, last};
}

}  // namespace

Statements Resolver::block(const Syntax& syntax) {
  Statements all;
  add_statement(syntax, all);
  return all;
}

void Resolver::add_statement(const Syntax& syntax, Statements& all) {
  if (syntax.form == Form::block) {
    for (const Syntax& statement : syntax.parts) add_statement(statement, all);
    return;
  }
  const bool states = syntax.form == Form::claim || syntax.form == Form::assume;
  const std::string_view code = states ? spanning(syntax.parts[0].text, syntax.text) : syntax.text;
  Site& site = script_.sites.emplace_back(Site{script_.sources->file_of(syntax.text),
                                               script_.line_of(syntax.text),
                                               script_.codes.emplace_back(on_one_line(code))});
  Statement made{.text = syntax.text, .site = &site};
  links_ = 0;
  if (states) {
    made.in_line = true;
    all.push_back(repeated(generators_of(syntax), made, [&] {
      made.kind = syntax.form == Form::claim ? Statement::Kind::claim : Statement::Kind::assume;
      made.name = syntax.word;
      made.value = condition(syntax.parts[0]);
      if (script_.is_of_paper) site.text = script_.codes.emplace_back(as_text(script_, made.value));
      return Statements{made};
    }));
  } else if (syntax.form == Form::given) {
    all.push_back(given(syntax.parts[0].parts, domain(syntax.parts[1]), made));
  } else if (syntax.form == Form::bounded) {
    add_bounded(syntax, made, all);
  } else if (syntax.form == Form::let) {
    const Form target = syntax.parts[0].form;
    if (target != Form::subscript && syntax.parts.size() > 2) {
      throw script_.mistake(syntax.parts[2].text,
                            "only the terms of a sequence are defined with for",
                            "write let x[t] = ... for t in 1..T, or let x = [... for t in 1..T]");
    }
    all.push_back(target == Form::name   ? definition(syntax, made)
                  : target == Form::call ? function(syntax, made)
                                         : term(syntax, made));
  } else if (syntax.form == Form::each) {
    all.push_back(
        repeated(generators_of(syntax), made, [&] { return block(syntax.parts.back()); }));
  } else {
    all.push_back(step(syntax, made));
  }
}

Statement Resolver::given(Parts names, DomainPointer domain, Statement made) {
  made.kind = Statement::Kind::given;
  made.domain = domain;
  made.repeats = loops_ > 0 || steps_ > 1;
  const bool endless =
      domain->family->shape == Family::Shape::integers &&
      std::ranges::any_of(domain->operands, [&](NodeId end) { return is_infinite(end); });
  for (const Syntax& name : names) {
    made.variables.push_back(declare(name, {.kind = Variable::Kind::input,
                                            .sizes = domain->sizes,
                                            .endless = endless,
                                            .domain = domain}));
  }
  return made;
}

/// In `for 0 < a < b <= 1` each new name lies between its neighbour on the left and the next thing
/// on the right that is known.
void Resolver::add_bounded(const Syntax& syntax, const Statement& blank, Statements& all) {
  const std::vector<Syntax>& parts = syntax.parts;
  const auto is_new = [&](const Syntax& part) {
    const bool constant = part.word == "inf" || part.word == "∞" ||
                          ((part.word == "e" || part.word == "pi" || part.word == "π") &&
                           parts.size() > 3 && (&part == &parts.front() || &part == &parts.back()));
    return part.form == Form::names ||
           (part.form == Form::name && !constant && find(part.word) == none);
  };
  const bool rising = parts[1].word.starts_with('<');
  for (std::size_t i = 1; i < parts.size(); i += 2) {
    if (parts[i].word.starts_with(rising ? '<' : '>')) continue;
    throw script_.mistake(parts[i].text, "the bounds of an interval must all point one way",
                          "write it as in: for 0 < η <= 1");
  }
  std::vector<std::size_t> fresh;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (is_new(parts[i])) fresh.push_back(i);
  }
  // In `for x > e` and `for pi < x`, one of the two is the constant.
  if (parts.size() == 3 && fresh.size() == 2) {
    const auto names_constant = [](const Syntax& s) {
      return s.word == "e" || s.word == "pi" || s.word == "π";
    };
    fresh = {names_constant(parts[0]) ? 2U : 0U};
  }
  if (fresh.empty() || fresh.front() > 2 || fresh.back() + 3 < parts.size() ||
      fresh.back() - fresh.front() != 2 * (fresh.size() - 1)) {
    throw script_.mistake(syntax.text, "this needs a new name between its bounds",
                          "write it as in: for 0 < η <= 1; to restrict a known name, use assume");
  }
  const auto end_at = [&](std::size_t i, bool upper) {
    if (i >= parts.size()) {
      return add_number(script_, upper ? Real::infinity() : -Real::infinity(), syntax.text);
    }
    if (parts[i].form == Form::names) throw script_.mistake(parts[i].text, "a bound is one number");
    return scalar(parts[i], "the end of an interval");
  };
  for (const std::size_t i : fresh) {
    const NodeId left = end_at(i - 2, !rising);
    const NodeId right = end_at(fresh.back() + 2, rising);
    const bool left_open = i == 0 || parts[i - 1].word.size() == 1;
    bool right_open = fresh.back() + 1 == parts.size();
    for (std::size_t k = i + 1; k < parts.size(); k += 2) right_open |= parts[k].word.size() == 1;
    const DomainPointer range = rising ? interval(left, right, left_open, right_open, syntax.text)
                                       : interval(right, left, right_open, left_open, syntax.text);
    all.push_back(given(parts[i].form == Form::names ? Parts(parts[i].parts) : Parts(&parts[i], 1),
                        range, blank));
  }
}

Statement Resolver::definition(const Syntax& syntax, Statement made) {
  made.kind = Statement::Kind::let;
  made.value = expression(syntax.parts[1]);
  const Node& value = script_[made.value];
  made.variables = {
      declare(syntax.parts[0], {.kind = Variable::Kind::definition,
                                .sizes = value.sizes,
                                .is_condition = is_condition_when_stored(script_, made.value),
                                .constant = script_.is_constant(made.value),
                                .value = made.value})};
  describe_sizes(made.variables[0]);
  return made;
}

/// Its body is resolved at each call, where the shapes of the arguments are known.
Statement Resolver::function(const Syntax& syntax, Statement made) {
  const std::vector<Syntax>& head = syntax.parts[0].parts;
  for (auto parameter = head.begin() + 1; parameter != head.end(); ++parameter) {
    if (std::count_if(head.begin() + 1, parameter,
                      [&](const Syntax& other) { return other.word == parameter->word; }) > 0) {
      throw script_.mistake(parameter->text, "two parameters have this name");
    }
  }
  made.kind = Statement::Kind::function;
  const VariableId id = declare(head[0], {.kind = Variable::Kind::function, .constant = true});
  made.variables = {id};
  functions_[id] = &syntax;
  if (takes_a_mean(syntax.parts[1])) averaging_.insert(id);
  // A trial call finds misspelt names even in a function that is never used.
  const std::size_t nodes = script_.nodes.size();
  try {
    inlined(id, std::vector(head.size() - 1, add_number(script_, 1, head[0].text)),
            syntax.parts[0].text);
  } catch (const UnknownName&) {
    throw;
  } catch (const UndeclaredInFormula&) {
    throw;
  } catch (const InputError&) {  // It takes arrays.
    scope_ = id;
    depth_ = 0;
  }
  script_.nodes.resize(nodes);
  script_.variables.resize(id + 1);
  arguments_.clear();
  for (Variable& other : script_.variables) {
    if (other.value >= static_cast<NodeId>(nodes)) other.value = none;
  }
  return made;
}

Statement Resolver::term(const Syntax& syntax, Statement made) {
  const std::vector<Syntax>& target = syntax.parts[0].parts;
  Parts generators = generators_of(syntax);
  // let w[t, i] = ... for i in 1..K defines the vector w[t].
  const std::size_t inner = target.size() - 2;
  const auto runs_over = [](const Syntax& index, const Syntax& generator) {
    const Syntax& range = generator.parts[0];
    return index.form == Form::name && index.word == generator.word &&
           generator.parts.size() == 1 && range.form == Form::integers &&
           range.parts[0].text == "1";
  };
  if (inner > generators.size() ||
      !std::ranges::equal(Parts(target).last(inner), generators.last(inner), runs_over)) {
    throw script_.mistake(syntax.parts[0].text, "a term is defined whole, and not entry by entry",
                          "write it as in: let w[t] = [... for i in 1..K]");
  }
  VariableId id = find(target[0].word);
  const bool first = id == none || script_.variables[id].kind != Variable::Kind::sequence;
  if (first) id = declare(target[0], {.kind = Variable::Kind::sequence});
  const auto value = [&] {
    return over_ranges({.op = Op::collect, .text = syntax.text}, syntax.parts[1],
                       generators.last(inner));
  };
  made.in_line = true;
  return repeated(generators.first(generators.size() - inner), made, [&] {
    made.kind = Statement::Kind::term;
    made.variables = {id};
    made.index = scalar(target[1], "an index");
    by_round_.erase(id);
    made.value = first ? first_term(id, value) : value();
    if (first && script_[made.index].op == Op::variable)
      by_round_[id] = script_[made.index].variable;
    Variable& sequence = script_.variables[id];
    sequence.is_condition =
        (first || sequence.is_condition) && is_condition_when_stored(script_, made.value);
    if (std::ssize(sequence.sizes) != script_[made.value].axes()) {
      throw script_.mistake(syntax.parts[1].text,
                            "shapes do not match: the terms of a sequence are all numbers, all "
                            "vectors or all matrices",
                            "for a vector of zeros, write zeros(d)");
    }
    return Statements{made};
  });
}

/// The definition may read earlier terms, whose shape is then found by trial.
NodeId Resolver::first_term(VariableId id, const std::function<NodeId()>& value) {
  std::exception_ptr first_failure;
  for (int axes = 0; axes <= 2; ++axes) {
    const std::pair before(scope_, depth_);
    script_.variables[id].sizes = Sizes(axes, none);
    try {
      const NodeId term = value();
      const Node& node = script_[term];
      if (node.axes() != axes && std::ranges::count(node.reads, id) > 0 && axes < 2) continue;
      script_.variables[id].sizes = node.sizes;
      describe_sizes(id);
      return term;
    } catch (const InputError&) {
      if (!first_failure) first_failure = std::current_exception();
      std::tie(scope_, depth_) = before;
    }
  }
  std::rethrow_exception(first_failure);
}

/// Where a size is unknown, or may have changed by the time it is needed, the value is asked.
void Resolver::describe_sizes(VariableId id) {
  const bool is_sequence = script_.variables[id].kind == Variable::Kind::sequence;
  const std::string_view text = script_.variables[id].text;
  Sizes sizes = script_.variables[id].sizes;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const auto lasts = [&](VariableId other) {
      const Variable& read = script_.variables[other];
      if (read.kind == Variable::Kind::sequence) return false;  // It may grow.
      return !is_sequence || read.constant ||
             (other < id && read.kind != Variable::Kind::bound && !read.in_loop);
    };
    if (sizes[axis] != none && std::ranges::all_of(script_[sizes[axis]].reads, lasts)) continue;
    const NodeId value = add_node(
        script_, {.op = is_sequence ? Op::term : Op::variable, .text = text, .variable = id});
    sizes[axis] = add_function(script_, axis == 0 ? "rows" : "columns", {value}, text);
  }
  script_.variables[id].sizes = sizes;
}

Statement Resolver::repeated(Parts generators, Statement loop,
                             const std::function<Statements()>& body) {
  if (generators.empty()) return body()[0];
  const Syntax& generator = generators[0];
  const VariableId outside = scope_;
  loop.kind = Statement::Kind::each;
  loop.domain = finite_domain(generator.parts[0]);
  ++loops_;
  Statement made = loop;
  made.variables = {bind(generator.word, generator.text, {.sizes = loop.domain->sizes})};
  rounds_[made.variables[0]] = generator.parts.size() > 1 ? nullptr : loop.domain;
  if (generator.parts.size() > 1) made.value = condition(generator.parts[1]);
  made.body =
      generators.size() == 1 ? body() : Statements{repeated(generators.subspan(1), loop, body)};
  --loops_;
  leave_loop(outside);
  return made;
}

/// Only its sequences stay in sight.
void Resolver::leave_loop(VariableId outside) {
  std::vector<VariableId> sequences;
  for (VariableId id = scope_; id != outside; id = script_.variables[id].before) {
    const Variable& variable = script_.variables[id];
    if (variable.kind == Variable::Kind::sequence) sequences.push_back(id);
  }
  scope_ = outside;
  for (auto id = sequences.rbegin(); id != sequences.rend(); ++id) {
    script_.variables[*id].before = std::exchange(scope_, *id);
  }
}

Statement Resolver::step(const Syntax& syntax, Statement made) {
  made.name = syntax.word;
  if (syntax.form == Form::remark) {
    made.kind = Statement::Kind::remark;
    made.prose = syntax.parts.empty() ? "" : syntax.parts[0].text;
    return made;
  }
  made.kind = Statement::Kind::step;
  const VariableId outside = scope_;
  ++steps_;
  made.body = block(syntax.parts[0]);
  --steps_;
  for (; scope_ != outside; scope_ = script_.variables[scope_].before) {
    if (script_.variables[scope_].kind == Variable::Kind::sequence)
      made.variables.push_back(scope_);
  }
  return made;
}

VariableId Resolver::declare(const Syntax& name, Variable variable) {
  if (const VariableId earlier = find(name.word); earlier != none) {
    throw script_.mistake(
        name.text,
        fmt::format("'{}' is already defined on line {}", name.word,
                    script_.line_of(script_.variables[earlier].text)),
        loops_ > 0 && variable.kind == Variable::Kind::definition
            ? fmt::format("a value that changes is a sequence: let {}[t + 1] = ...", name.word)
            : "choose another name");
  }
  if (++names_ > most_names) {
    throw script_.mistake(name.text, fmt::format("this passes the limit of {} names", most_names));
  }
  variable.in_loop = loops_ > 0;
  return bind(name.word, name.text, std::move(variable));
}

}  // namespace lemmacheck::detail::language
