// Formulas in LaTeX. Each is read as claim text, by the names in sight, and that text is resolved.
#include <lemmacheck/language/detail/parser.hpp>
#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/write.hpp>

namespace lemmacheck::detail::language {
namespace {

void move_to(std::string_view place, Syntax& syntax) {
  syntax.text = place;
  for (Syntax& part : syntax.parts) move_to(place, part);
}

bool is_whole(const Script& script, const Domain& domain) {
  const auto is_integer = [&](NodeId id) {
    return script[id].rounded && *script[id].rounded == std::floor(*script[id].rounded);
  };
  return domain.family->shape == Family::Shape::integers ||
         (domain.is_finite() && std::ranges::all_of(domain.operands, is_integer));
}

bool may_be_random(const Script& script, VariableId id, std::set<VariableId>& seen) {
  const Variable& variable = script.variables[id];
  if (variable.kind == Variable::Kind::chance || variable.kind == Variable::Kind::sequence)
    return true;
  return variable.value != none && seen.insert(id).second &&
         std::ranges::any_of(script[variable.value].reads,
                             [&](VariableId read) { return may_be_random(script, read, seen); });
}

}  // namespace

std::string declaration_of(const latex::MissingName& missing) {
  const latex::Name& name = missing.name;
  std::string spelled = latex::spellings_of(name)[0];
  if (!name.accents.empty() || !name.font.empty() || !name.mark.empty() || name.base == "ℓ") {
    spelled = "$" + latex::as_latex(name) + "$";
    std::erase(spelled, ' ');
  }
  return fmt::format("for {} in ?{}{}", spelled,
                     missing.axes == 0   ? ""
                     : missing.axes == 1 ? "^?"
                                         : "^(?, ?)",
                     missing.is_before_bracket
                         ? fmt::format("  # or, for a function: let {}(x) = ?", spelled)
                         : "");
}

InputError as_mistake(const Script& script, const latex::Unreadable& fault) {
  const std::string_view prefix = script.is_of_paper ? "% lemmacheck: " : "";
  std::string fix = fault.fix;
  if (const auto* undeclared = dynamic_cast<const latex::Undeclared*>(&fault)) {
    fix = fmt::format("declare each above, with its domain for the ?: {}{}", prefix,
                      declaration_of(undeclared->names[0]));
  } else if (dynamic_cast<const latex::UnknownCommand*>(&fault) != nullptr) {
    fix = script.is_of_paper
              ? fmt::format(R"(define it above: {}\newcommand{{{}}}{{...}})", prefix, fault.fix)
              : "a claim file has no macros: write it out, or define a function with let";
  }
  return script.mistake(fault.place, fault.what(), fix);
}

NodeId Resolver::formula(const Syntax& syntax) {
  const std::string_view outer = std::exchange(formula_, syntax.text);
  latex::Reading reading;
  try {
    reading = latex::read(*syntax.phrase, *this);
  } catch (const latex::Undeclared& fault) {
    throw UndeclaredInFormula(as_mistake(script_, fault), fault.names);
  } catch (const latex::Unreadable& fault) {
    throw as_mistake(script_, fault);
  }
  formula_ = outer;
  script_.formulas.push_back(syntax.text);
  std::ranges::copy(reading.unread, std::back_inserter(script_.unread_remarks));
  const Script text("", reading.text);
  Syntax read;
  try {
    read = Parser(text, read_tokens(text, text.text)).only_expression();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    const std::size_t start = message.find(' ') + 1;
    throw script_.mistake(syntax.text, message.substr(start, message.find('\n') - start),
                          fmt::format("it was read as {:.200}", reading.text));
  }
  move_to(syntax.text, read);
  try {
    return expression(read);
  } catch (const UndeclaredInFormula&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n  it was read as {:.200}", error.what(), reading.text));
  }
}

/// Empty unless its ends can be written here.
std::string Resolver::range_up_to(NodeId first, NodeId last) const {
  const auto is_in_sight = [&](VariableId id) { return find(script_.variables[id].name) == id; };
  for (const NodeId end : {first, last}) {
    if (end != none && !std::ranges::all_of(script_[end].reads, is_in_sight)) return {};
  }
  return last == none ? ""
                      : fmt::format("{}..{}", first == none ? "1" : as_text(script_, first),
                                    as_text(script_, last));
}

std::optional<latex::Declared> Resolver::declared(std::string_view name) const {
  using Kind = latex::Declared::Kind;
  const VariableId id = find(name);
  if (id == none) return std::nullopt;
  const Variable& variable = script_.variables[id];
  if (functions_.contains(id))
    return latex::Declared{
        .kind = Kind::function,
        .parameters = static_cast<int>(functions_.at(id)->parts[0].parts.size()) - 1};
  const Sizes& sizes = arguments_.contains(id) ? script_[arguments_.at(id)].sizes : variable.sizes;
  const auto round = rounds_.find(id);
  std::set<VariableId> seen;
  const DomainPointer domain = round != rounds_.end() ? round->second : variable.domain;
  latex::Declared made{.axes = static_cast<int>(sizes.size()),
                       .is_condition = variable.is_condition,
                       .is_whole = domain && is_whole(script_, *domain),
                       .is_random = script_.has_draws && may_be_random(script_, id, seen),
                       .is_round = round != rounds_.end()};
  if (variable.kind == Variable::Kind::sequence) {
    made.kind = Kind::sequence;
    const auto loop = by_round_.contains(id) ? rounds_.find(by_round_.at(id)) : rounds_.end();
    const bool is_known = loop != rounds_.end() && loop->second && loop->second->is_integer_range();
    made.ranges.push_back(
        is_known ? range_up_to(loop->second->operands[0], loop->second->operands[1]) : "");
  }
  for (const NodeId size : sizes) {
    // The size of a sequence's first term has no spelling.
    const bool is_of_a_term = size != none && !script_[size].operands.empty() &&
                              script_[script_[size].operands[0]].op == Op::term;
    made.ranges.push_back(is_of_a_term ? "" : range_up_to(none, size));
  }
  return made;
}

latex::Declared Resolver::result_of(const std::string& function, std::span<const int> axes) {
  // No numeral, so that it fits any size.
  const NodeId one = add_number(script_, 1, formula_);
  const NodeId size = add_function(script_, "+", {one, one}, formula_);
  std::vector<NodeId> arguments;
  for (const int count : axes)
    arguments.push_back(
        count == 0 ? size : add_function(script_, "zeros", std::vector(count, size), formula_));
  const Node& result =
      script_[applied({Form::name, formula_, function}, std::move(arguments), formula_)];
  return {.axes = result.axes(), .is_condition = result.is_condition};
}

}  // namespace lemmacheck::detail::language
