// Where a formula ends, and what stands in it once its macros are expanded.
#include <fmt/format.h>

#include <lemmacheck/latex/detail/atoms.hpp>
#include <lemmacheck/latex/detail/paper.hpp>

namespace lemmacheck::detail::latex {
namespace {

constexpr std::size_t longest_formula = 100'000;

class Collector {
 public:
  Collector(Expander& input, const Token& opening, std::string_view ends, Tokens* directives)
      : input_(input), ends_(ends), directives_(directives), formula_{.place = opening.place} {}

  Formula take() && {
    input_.begin_environment();
    input_.in_formula = true;
    for (bool going = true; going;) {
      try {
        going = add(input_.next());
      } catch (const TooManyTokens&) {
        throw;
      } catch (const Unreadable& fault) {
        if (!formula_.fault) formula_.fault = fault;
      }
    }
    input_.in_formula = false;
    input_.end_environment();
    return std::move(formula_);
  }

 private:
  bool add(const Token& token) {
    formula_.end = token.place;
    if (token.kind == Token::Kind::directive && directives_ != nullptr) {
      directives_->push_back(token);
      return true;
    }
    if (token.kind == Token::Kind::end || token.kind == Token::Kind::paragraph) {
      input_.push({token});
      if (!ends_.empty() && !formula_.fault)
        formula_.fault.emplace(formula_.place, "this formula is never closed");
      return false;
    }
    if (depth_ <= 0 && token.is("$") && (ends_ == "$" || (ends_ == "$$" && input_.take_if("$"))))
      return false;
    if (token.kind == Token::Kind::command && token.is(ends_)) return false;
    if (token.is("\\begin") || token.is("\\end")) return add_environment(token);
    if (formula_.tokens.size() >= longest_formula)
      throw Unreadable(formula_.place,
                       fmt::format("this formula passes the limit of {} tokens", longest_formula));
    depth_ += token.is("{") ? 1 : token.is("}") ? -1 : 0;
    formula_.tokens.push_back(token);
    if (token.kind == Token::Kind::command) brace_arguments(token);
    return true;
  }

  bool add_environment(const Token& token) {
    const Token inner = input_.raw();
    input_.push({inner});
    const std::string name = input_.name(token);
    if (token.is("\\end") && name == ends_) return false;
    if (!is_known_environment(name) && input_.defines_environment(name)) {
      // One that ends here without having begun here is the one that opened the formula.
      own_environments_ += token.is("\\begin") ? 1 : -1;
      if (own_environments_ < 0)
        input_.push({{Token::Kind::command, closes_environment, token.place}});
      input_.expand_environment(token, name);
      return true;
    }
    formula_.tokens.push_back(token);
    formula_.tokens.push_back({Token::Kind::character, input_.kept("{" + name + "}"), inner.place});
    return true;
  }

  /// A command takes a macro whole, where ^ and _ take only the first token of its expansion.
  void brace_arguments(const Token& command) {
    const int count = arguments_of(command.word);
    if (count == 0) return;
    Tokens braced;
    input_.take_if("*");
    if (const auto option =
            has_option(command.word) ? input_.optional_argument(command) : std::nullopt) {
      braced = *option;
      braced.insert(braced.begin(), {command.implied("["), command.implied("{")});
      braced.insert(braced.end(), {command.implied("}"), command.implied("]")});
    }
    for (int i = 0; i < count; ++i) {
      braced.push_back(command.implied("{"));
      for (const Token& token : input_.argument(command)) braced.push_back(token);
      braced.push_back(command.implied("}"));
    }
    input_.push(braced);
  }

  Expander& input_;
  std::string_view ends_;
  Tokens* directives_;
  Formula formula_;
  int depth_ = 0;
  int own_environments_ = 0;
};

}  // namespace

Formula take_formula(Expander& input, const Token& opening, std::string_view ends,
                     Tokens* directives) {
  return Collector(input, opening, ends, directives).take();
}

Formula formula_in(Expander& input, std::string_view text) {
  const std::size_t dollars = text.starts_with("$$") && text.size() > 3 ? 2 : 1;
  input.open(text.substr(dollars, text.size() - 2 * dollars));
  Formula formula = take_formula(input, {.place = text}, "", nullptr);
  if (input.raw().kind != Token::Kind::end)
    formula.fault.emplace(text, "a formula cannot hold a blank line");
  input.close();
  return formula;
}

std::string_view between_dollars(std::string_view text) {
  const std::string_view dollars = text.substr(0, text.starts_with("$$") ? 2 : 1);
  int depth = 0;
  for (std::size_t i = dollars.size(); i < text.size(); ++i) {
    if (depth <= 0 && text.substr(i).starts_with(dollars))
      return text.substr(0, i + dollars.size());
    depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0;
    if (text[i] == '\\') ++i;
  }
  return {};
}

}  // namespace lemmacheck::detail::latex
