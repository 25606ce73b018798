// Named functions and big operators, and how far each reaches.
#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/reader.hpp>

namespace lemmacheck::detail::latex {
namespace {

/// Those that have commands in LaTeX, and are never a paper's own names.
constexpr std::string_view operator_words =
    " log ln lg exp sin cos tan cot sinh cosh tanh arcsin arccos arctan det min max sup inf argmin "
    "argmax Pr ";
constexpr std::string_view entry_by_entry =
    " log ln exp sin cos tan sinh cosh tanh arcsin arccos arctan sqrt ";

std::string function_spelled(const std::string& word) {
  static const std::map<std::string, std::string> others{
      {"ln", "log"},    {"tr", "trace"}, {"Tr", "trace"}, {"Trace", "trace"}, {"KL", "kl"},
      {"Diag", "diag"}, {"sup", "max"},  {"inf", "min"},  {"Sign", "sign"}};
  return others.contains(word) ? others.at(word) : word;
}

bool is_differential(Span atoms, std::size_t i) {
  return i + 1 < atoms.size() && atoms[i].is(Atom::Kind::letter, "d") && atoms[i].name.is_bare() &&
         atoms[i + 1].kind == Atom::Kind::letter;
}

}  // namespace

bool has_name(Span atoms, const Name& name) {
  for (const Atom& atom : atoms) {
    if (atom.is("sum") || atom.is("prod") ||
        is_among(atom.word, " min max sup inf arg argmin argmax "))
      return false;
    if ((atom.kind == Atom::Kind::letter && atom.name == name) ||
        std::ranges::any_of(atom.parts, [&](Span part) { return has_name(part, name); }))
      return true;
  }
  return false;
}

bool Reader::is_operator_word(const Name& name) {
  return name.is_bare() && is_among(name.base, operator_words);
}

bool Reader::starts_function(Span rest) {
  const Atom& atom = rest[0];
  if (atom.kind != Atom::Kind::letter) return atom.is("sum") || atom.is("prod") || atom.is("int");
  if (is_operator_word(atom.name) || atom.word == "arg") return true;
  if (const auto found = find(atom.name, atom.place))
    return found->declared.kind == Declared::Kind::function;
  return !moment_spelled(atom.name, rest.subspan(1)).empty() ||
         (atom.name.is_word() && declarations_.has_function(function_spelled(atom.word)));
}

/// What a name means when it is not declared.
std::optional<Value> Reader::standard(const Name& name, Scripts& scripts, Span& rest,
                                      std::string_view place) {
  if (!name.is_bare()) return std::nullopt;
  const std::string subscript =
      scripts.below.size() == 1 ? as_part_of_name(scripts.below[0]).value_or("?") : "";
  const bool is_plain = is_among(name.font + "-", " - rm- ");
  if (const std::string moment = moment_spelled(name, rest); !moment.empty())
    return mean(moment, scripts, rest, place);
  if (is_plain && scripts.below.empty() && (name.base == "e" || name.base == "π"))
    return with_scripts({name.base == "π"     ? "pi"
                         : find({"e"}, place) ? "exp(1)"
                                              : "e"},
                        scripts, rest);
  if (auto marked =
          is_among(name.base, " 1 I χ ind Ind ") ? indicator(scripts, rest) : std::nullopt)
    return marked;
  if (name.base == "1") {
    if (scripts.below.size() != 1)
      throw Unreadable(place, "this is no indicator, and the size of a vector of ones is not known",
                       R"(write \mathbf{1}_d, or \mathbf{1}\{x > 0\})");
    const Value size = scalar(prepared(std::exchange(scripts.below, {})[0]));
    return with_scripts(call("ones", {size}), scripts, rest);
  }
  // With another subscript, I is more often an arm.
  if (name.base == "I" && name.font != "bb" && is_among(subscript, " d n m k K N p ") &&
      declarations_.declared(subscript) &&
      std::ranges::count(indices_, subscript, &Index::spelling) == 0)
    return scripts.below.clear(), with_scripts(call("eye", {{subscript}}), scripts, rest);
  if (name.base == "nabla") return gradient(scripts, rest, place);
  if (name.base == "D" && is_among(subscript, " KL kl "))
    return scripts.below.clear(), applied("kl", scripts, rest, place);
  if (name.base == "λ" && is_among(subscript, " min max ") && !rest.empty() && is_bracket(rest[0]))
    return scripts.below.clear(), applied("eig" + subscript, scripts, rest, place);
  const std::string function = function_spelled(name.base);
  if (is_among(function, " min max argmin argmax ")) return extreme(function, scripts, rest, place);
  if (name.is_word() && declarations_.has_function(function))
    return applied(function, scripts, rest, place);
  if (!is_operator_word(name)) return std::nullopt;
  throw name.base == "lg" ? ambiguous(place, "log2", "log10")
                          : Unreadable(place, fmt::format("\\{} is not read", name.base));
}

Value Reader::bare_operand(const std::string& function, Span& rest, std::string_view place) {
  const auto shown = [&](const std::string& text) {
    return function == "E" || function == "Var" ? fmt::format("{}[{}]", function, text)
                                                : fmt::format("{}({})", function, text);
  };
  const Value operand = factor(rest);
  const bool goes_on = function != "E" && !rest.empty() && !rest[0].joins() &&
                       !rest[0].is_punctuation() && !starts_function(rest);
  // Papers write log 1/x and log T/δ for the logarithm of the quotient.
  const bool is_reciprocal =
      function == "log" && rest.size() > 1 && rest[0].is("/") &&
      (std::isdigit(static_cast<unsigned char>(operand.text[0])) != 0 || rest[1].word == "δ");
  if (!goes_on && !is_reciprocal) return operand;
  const std::string_view sign = is_reciprocal ? "/" : "*";
  rest = rest.subspan(is_reciprocal ? 1 : 0);
  const std::string more = factor(rest).at(Tie::power);
  throw ambiguous(place, shown(fmt::format("{} {} {}", operand.at(Tie::product), sign, more)),
                  fmt::format("{} {} {}", shown(operand.text), sign, more));
}

Value Reader::applied(std::string function, Scripts scripts, Span& rest, std::string_view place) {
  const std::optional<Value> base =
      function == "log" && scripts.below.size() == 1
          ? std::optional(scalar(prepared(std::exchange(scripts.below, {})[0])))
          : std::nullopt;
  if (!scripts.below.empty())
    throw Unreadable(scripts.place, fmt::format("{} takes no subscript", function));
  for (const Span exponent : scripts.above) {
    if (exponent[0].is("-") || exponent[0].is(Atom::Kind::group, "()"))
      throw ambiguous(place, "a power of the value", "an inverse or an iterate");
  }
  Span after = rest.subspan(std::min<std::size_t>(rest.size(), 1));
  Scripts later = take_scripts(after);
  const bool has_brackets =
      !rest.empty() && is_bracket(rest[0]) && (after.empty() || !after[0].is("!"));
  const bool outside = std::exchange(is_entrywise_, is_entrywise_ || function == "diag");
  std::vector<Value> operands =
      has_brackets ? arguments(rest[0]) : std::vector{bare_operand(function, rest, place)};
  is_entrywise_ = outside;
  if (operands[0].axes == 2 && is_among(function, entry_by_entry))
    throw Unreadable(place, fmt::format("{} of a matrix is not read", function));
  if (has_brackets && (function == "log" || function == "trace") && !later.above.empty()) {
    const Value power = sum(prepared(later.above[0]));
    throw ambiguous(
        place, fmt::format("{}({})^{}", function, operands[0].text, power.at(Tie::atom)),
        fmt::format("{}({}^{})", function, operands[0].at(Tie::atom), power.at(Tie::atom)));
  }
  if (has_brackets && is_among(function, entry_by_entry) &&
      (later.mark == "plus" || (!later.below.empty() && later.below[0][0].is("+"))))
    throw ambiguous(place, fmt::format("max({}({}), 0)", function, operands[0].text),
                    fmt::format("{}(max({}, 0))", function, operands[0].text));
  if (base && (base->text == "2" || base->text == "10")) function += base->text;
  if (base && function == "log") operands.push_back(*base);
  Span none;
  const Value value = with_scripts(call(function, operands), scripts, none);
  return has_brackets ? with_scripts(value, later, rest = after) : value;
}

Value Reader::extreme(const std::string& function, const Scripts& scripts, Span& rest,
                      std::string_view place) {
  if (!scripts.below.empty()) return folded(function, scripts, rest, place);
  if (!rest.empty() && rest[0].is(Atom::Kind::group, "{}")) {
    const Span atoms = rest[0].parts[0];
    if (const auto colon =
            std::ranges::find_if(atoms, [](const Atom& a) { return a.is(":") || a.is("mid"); });
        colon != atoms.end()) {
      const Atoms& body = kept_.emplace_back(
          Atoms{{Atom::Kind::group, "()", place, {Atoms(atoms.begin(), colon)}}});
      Span term = body;
      rest = rest.subspan(1);
      const Scripts later = take_scripts(rest);
      return with_scripts(folded(function, {{Span(colon + 1, atoms.end())}}, term, place), later,
                          rest);
    }
  }
  return applied(function, scripts, rest, place);
}

Value Reader::folded(const std::string& function, const Scripts& scripts, Span& rest,
                     std::string_view place) {
  if (scripts.below.size() != 1 || scripts.above.size() > 1 || scripts.primes > 0 ||
      !scripts.mark.empty())
    throw Unreadable(place, "this needs its index below it",
                     R"(write it as in: \sum_{i=1}^K, or \sum_i)");
  const bool optimises = function != "sum" && function != "prod";
  const Range range = open_range(
      prepared(scripts.below[0]),
      scripts.above.empty() ? std::nullopt : std::optional(prepared(scripts.above[0])), true);
  if (range.count == 0) throw Unreadable(scripts.place, "these limits name no index");
  const bool is_list = optimises && !rest.empty() && is_bracket(rest[0]) &&
                       std::ranges::any_of(rest[0].parts[0], is_comma);
  Value value =
      is_list ? applied(function.substr(function.size() - 3), {}, rest, place) : signed_term(rest);
  // Papers often let the body of an optimum run on.
  if (optimises && has_name(rest, indices_.back().name))
    throw ambiguous(place, fmt::format("{}(a) + b", function),
                    fmt::format("{}(a + b), since {} stands in the next term too", function,
                                indices_.back().spelling()));
  if (optimises && value.axes == 2) throw Unreadable(place, "matrices have no least or largest");
  if (function == "prod" && value.axes == 2)
    throw Unreadable(place, "a product of matrices over a range is not read");
  const int axes_of_point = indices_.back().set ? indices_.back().set->axes : 0;
  std::string filter =
      range.filters.empty() ? "" : fmt::format(" if {}", fmt::join(range.filters, " and "));
  if (range.count > 1 && function.starts_with("arg"))
    throw Unreadable(place, "this takes one index");
  std::string generators;
  for (std::size_t i = 0; i < range.count; ++i)
    generators.insert(0, " for " + close_index(optimises));
  return {.text = fmt::format("{}({}{}{})", function, value.at(Tie::sum), generators, filter),
          .axes = function.starts_with("arg") ? axes_of_point : value.axes,
          .is_row = value.is_row,
          .is_whole = value.is_whole && !function.starts_with("arg")};
}

Value Reader::integral(const Scripts& scripts, Span& rest, std::string_view place) {
  if (scripts.below.size() != 1 || scripts.above.size() != 1)
    throw Unreadable(place, "an integral needs both its limits");
  const std::string ends = fmt::format("[{}, {}]", scalar(prepared(scripts.below[0])).text,
                                       scalar(prepared(scripts.above[0])).text);
  std::size_t end = 0;
  for (int inner = 0; end < rest.size(); ++end) {
    inner += rest[end].is("int") ? 1 : 0;
    if (!is_differential(rest, end)) continue;
    if (inner == 0 && (end + 2 == rest.size() || rest[end + 2].kind != Atom::Kind::letter ||
                       !declarations_.declared("d")))
      break;
    inner = std::max(inner - 1, 0);
  }
  if (end == rest.size())
    throw Unreadable(place, "this integral does not end with a differential, such as dx");
  Range range;
  bind(rest[end + 1].name, place, Set{ends}, range);
  const Value value = end == 0 ? Value{"1"} : sum(rest.first(end));
  rest = rest.subspan(end + 2);
  return {fmt::format("integral({} for {})", value.at(Tie::sum), close_index(false)), Tie::atom,
          value.axes};
}

Value Reader::gradient(Scripts scripts, Span& rest, std::string_view place) {
  const bool is_second =
      scripts.above.size() == 1 && scripts.above[0].size() == 1 && scripts.above[0][0].word == "2";
  const auto function = rest.size() > 1 && rest[0].kind == Atom::Kind::letter
                            ? find(rest[0].name, rest[0].place)
                            : std::nullopt;
  if (!function && !rest.empty() && rest[0].kind == Atom::Kind::letter && scripts.below.empty())
    return factor(rest);
  if (!function || function->declared.parameters != 1 || !is_bracket(rest[1]) ||
      !scripts.below.empty() || (!scripts.above.empty() && !is_second))
    throw Unreadable(
        place, R"(a gradient is read as \nabla f(x), for a declared function of one argument)");
  const Value point = inside(rest[1].parts[0]);
  rest = rest.subspan(2);
  const Scripts later = take_scripts(rest);
  return with_scripts(
      {fmt::format("{}({})({})", is_second ? "hessian" : "grad", function->spelling, point.text),
       Tie::atom, point.axes * (is_second ? 2 : 1)},
      later, rest);
}

}  // namespace lemmacheck::detail::latex
