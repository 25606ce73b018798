#include <lemmacheck/language/detail/resolver.hpp>

namespace lemmacheck::detail::language {

Resolver::DomainPointer Resolver::domain(const Syntax& syntax) {
  if (syntax.form != Form::power) return std::make_shared<Domain>(plain_domain(syntax));
  Domain made = *domain(syntax.parts[0]);
  made.text = syntax.text;
  if (syntax.parts.size() - 1 + made.sizes.size() > 2) {
    throw script_.mistake(syntax.parts.back().text, "an array has at most two axes");
  }
  for (auto size = syntax.parts.rbegin(); size + 1 != syntax.parts.rend(); ++size) {
    made.sizes.insert(made.sizes.begin(), scalar(*size, "a size"));
  }
  return std::make_shared<Domain>(std::move(made));
}

Domain Resolver::plain_domain(const Syntax& syntax) {
  if (syntax.form == Form::family) return family(syntax);
  const bool whole = syntax.form == Form::integers;
  const std::vector<Syntax>& last = syntax.parts.back().parts;
  if (whole && last.size() == 3 && last[0].text == "1" && last[1].word == "^") {
    throw script_.mistake(syntax.parts[1].text, "this power is of the last end alone",
                          "for a vector of integers, write the range in parentheses: (0..1)^K");
  }
  Domain made{family_named(whole ? ".." : "{}"), syntax.text};
  for (const Syntax& part : syntax.parts) {
    made.operands.push_back(
        scalar(part, syntax.form == Form::set ? "an element of a set" : "an end"));
  }
  if (syntax.form != Form::reals) return made;
  const bool low_open = syntax.word[0] == '(';
  const bool high_open = syntax.word[1] == ')';
  if ((!low_open && is_infinite(made.operands[0])) ||
      (!high_open && is_infinite(made.operands[1]))) {
    const std::size_t bracket =
        !low_open && is_infinite(made.operands[0]) ? 0 : syntax.text.size() - 1;
    throw script_.mistake(syntax.text.substr(bracket, 1), "infinity is not a point of an interval",
                          "leave that end open, as in [0, inf) or (-inf, 0]");
  }
  return *interval(made.operands[0], made.operands[1], low_open, high_open, syntax.text);
}

Resolver::DomainPointer Resolver::interval(NodeId low, NodeId high, bool low_open, bool high_open,
                                           std::string_view text) {
  return std::make_shared<Domain>(Domain{family_named("[]"),
                                         text,
                                         {low, high},
                                         {},
                                         low_open || is_infinite(low),
                                         high_open || is_infinite(high)});
}

Domain Resolver::family(const Syntax& syntax) {
  if ((syntax.word == "R" || syntax.word == "ℝ") && syntax.parts.empty()) {
    const NodeId low = add_number(script_, -Real::infinity(), syntax.text);
    return *interval(low, add_number(script_, Real::infinity(), syntax.text), true, true,
                     syntax.text);
  }
  Domain made{family_named(syntax.word), syntax.text};
  if (made.family == nullptr || syntax.parts.empty()) {
    std::vector<std::string_view> names;
    for (const Family& family : all_families()) names.push_back(family.name);
    const std::string nearest = syntax.parts.empty() ? "" : did_you_mean(syntax.word, names);
    throw script_.mistake(syntax.text, "expected a domain",
                          nearest.empty() ? usual_domains : nearest);
  }
  if (std::ssize(syntax.parts) > max(1, made.family->arguments)) {
    throw script_.mistake(syntax.parts.back().text, "this is one argument too many", usual_domains);
  }
  if (!refines_a_domain(syntax.word)) {
    for (const Syntax& part : syntax.parts)
      made.operands.push_back(scalar(part, "a size or a radius"));
    made.sizes = Sizes(made.family->axes, made.operands[0]);
    return made;
  }
  made.inner = domain(syntax.parts[0]);
  made.sizes = made.inner->sizes;
  if (syntax.word == "interior" ? made.inner->family->shape != Family::Shape::simplex
                                : made.sizes.size() != 1) {
    throw script_.mistake(syntax.parts[0].text,
                          syntax.word == "interior" ? "only a simplex has an interior here"
                                                    : "only vectors can be in order",
                          "write it as in: interior(simplex(K)), or nonincreasing((0, 1]^T)");
  }
  return made;
}

Resolver::DomainPointer Resolver::finite_domain(const Syntax& syntax) {
  DomainPointer made = domain(syntax);
  require_finite(*made);
  return made;
}

void Resolver::require_finite(const Domain& domain) const {
  if (!domain.is_finite()) {
    throw script_.mistake(domain.text, "this must be a range of integers or a finite set",
                          "to range over real numbers, put the for on a line of its own above");
  }
  if (std::ranges::any_of(domain.operands, [&](NodeId end) { return is_infinite(end); })) {
    throw script_.mistake(domain.text, "this range must be finite",
                          "end it at a name that has its own line: for n in 1..inf");
  }
}

bool Resolver::is_infinite(NodeId id) const {
  const Node& node = script_[id];
  return node.function == &core().negate ? is_infinite(node.operands[0]) : node.exact.is_infinite();
}

}  // namespace lemmacheck::detail::language
