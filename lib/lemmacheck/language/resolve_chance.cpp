// Draws, and the means over them.
#include <lemmacheck/language/detail/law.hpp>
#include <lemmacheck/language/detail/resolver.hpp>

namespace lemmacheck::detail::language {

NodeId Resolver::draw(const Syntax& law) {
  const Parts arguments = Parts(law.parts).subspan(2);
  Node node{.op = Op::draw, .text = law.text};
  Sizes power;
  for (const Syntax& size : law.parts[1].parts) power.push_back(scalar(size, "a size"));
  if (law.word == "uniform" && arguments.size() == 1) {
    const DomainPointer points = domain(arguments[0]);
    node.law = law_named(points->family->name);
    node.operands = points->operands;
    if (node.law == nullptr ||
        std::ranges::any_of(node.operands, [&](NodeId end) { return is_infinite(end); })) {
      throw script_.mistake(arguments[0].text,
                            "uniform is over a finite set, a finite range or a finite interval",
                            usual_laws);
    }
    power.insert(power.end(), points->sizes.begin(), points->sizes.end());
  } else {
    node.law = law_named(law.word.empty()        ? "categorical"
                         : law.word == "uniform" ? "[]"
                                                 : law.word);
    if (std::ssize(arguments) != node.law->arguments) {
      throw script_.mistake(law.text, fmt::format("{} is not written so", law.word), usual_laws);
    }
    const Syntax* called =
        law.word.empty() && arguments[0].form == Form::call ? arguments[0].parts.data() : nullptr;
    if (law.word.empty() && arguments[0].form == Form::name && find(arguments[0].word) == none)
      called = arguments.data();
    if (called != nullptr && find(called->word) == none && !is_built_in(called->word)) {
      std::vector<std::string_view> names{"uniform"};
      for (const Law& other : all_laws()) names.push_back(other.name);
      const std::string nearest = did_you_mean(called->word, names);
      throw script_.mistake(called->text, fmt::format("unknown law '{}'", called->word),
                            nearest.empty() ? usual_laws : nearest);
    }
    node.operands = expressions(arguments);
  }
  node.order = static_cast<int>(power.size());
  node.operands.insert(node.operands.end(), power.begin(), power.end());
  const VariableId outside = scope_;
  node.variable =
      bind(law.parts[0].word, law.text, {.kind = Variable::Kind::chance, .in_loop = loops_ > 0});
  scope_ = outside;
  script_.has_draws = true;
  return add_node(script_, std::move(node));
}

bool Resolver::is_mean(const Syntax& syntax) const {
  if (syntax.form != Form::call && syntax.form != Form::subscript) return false;
  const Syntax& head = syntax.parts[0];
  return head.form == Form::name && moment_named(head.word) && find(head.word) == none;
}

NodeId Resolver::mean(const Syntax& syntax) {
  const Parts parts = Parts(syntax.parts).subspan(1);
  const bool conditional = parts.back().form == Form::event;
  if (parts.size() != (conditional ? 2 : 1)) {
    throw script_.mistake(syntax.text, fmt::format("{} takes one value", syntax.parts[0].word),
                          "join events with and; for a condition, write E[X given C]");
  }
  Node node{.op = Op::mean, .text = syntax.text, .moment = *moment_named(syntax.parts[0].word)};
  node.operands = {node.moment == Moment::probability ? condition(parts[0]) : expression(parts[0])};
  if (conditional) node.operands.push_back(condition(parts[1].parts[0]));
  // A relation between arrays is one event, as it is one claim.
  if (node.moment == Moment::probability && script_[node.operands[0]].axes() > 0) {
    node.operands[0] = add_node(
        script_, {.op = Op::conjunction, .operands = {node.operands[0]}, .text = parts[0].text});
  }
  return add_node(script_, std::move(node));
}

bool Resolver::takes_a_mean(const Syntax& body) const {
  if (is_mean(body)) return true;
  if (body.form == Form::formula) return script_.has_draws;
  if (body.form == Form::name && averaging_.contains(find(body.word))) return true;
  return std::ranges::any_of(body.parts, [&](const Syntax& part) { return takes_a_mean(part); });
}

}  // namespace lemmacheck::detail::language
