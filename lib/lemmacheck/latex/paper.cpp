// Walks through a paper and the files that it includes.
#include <lemmacheck/latex/detail/paper.hpp>

#include <fmt/format.h>

#include <fstream>

#include <lemmacheck/latex/detail/atoms.hpp>

namespace lemmacheck::detail::latex {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view verbatim_environments =
    " verbatim Verbatim lstlisting minted comment filecontents alltt ";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool is_below(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path way = fs::weakly_canonical(file, error).lexically_relative(fs::weakly_canonical(folder, error));
  return !error && !way.empty() && *way.begin() != "..";
}

class Walker {
 public:
  Walker(const fs::path& file, std::span<const fs::path> folders)
      : folder_(fs::absolute(file).parent_path()), folders_(folders.begin(), folders.end()) {
    folders_.push_back(folder_);
    open(file, file.filename());
  }

  Paper read() && {
    while (input_.open_files() > 0) {
      try {
        obey(input_.next());
      } catch (const TooManyTokens& fault) {
        paper_.faults.push_back(fault);
        return std::move(paper_);
      } catch (const Unreadable& fault) {
        // Prose has many macros that need TeX. They matter only if one may be the formula.
        if (check_) paper_.faults.push_back(fault);
        check_.reset();
      }
    }
    drop_check();
    return std::move(paper_);
  }

 private:
  void open(const fs::path& file, const std::string& name) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    std::ifstream in(file, std::ios::binary);
    if (error || !in) throw InputError(fmt::format("cannot read {}: {}", file.string(), error ? error.message() : "permission denied"));
    if (!paper_.sources->has_room_for(size))
      throw InputError(fmt::format("with {}, the paper passes the limit of {} bytes", name, largest_paper));
    const std::string content(std::istreambuf_iterator<char>(in), {});
    if (content.find('\0') != content.npos)
      throw InputError(fmt::format("{}: this is not UTF-8 text; save the file as UTF-8", name));
    input_.open(paper_.sources->add(name, content));
    open_.push_back(fs::weakly_canonical(file, error));
  }

  void include(const Token& command, std::string_view written_name, std::string_view extension) {
    const std::string name(trimmed(written_name));
    const bool is_package = extension != ".tex";
    std::error_code absent;
    fs::path file = folder_ / (name + std::string(extension));
    if (!is_package && !fs::is_regular_file(file, absent) && fs::path(name).has_extension()) file = folder_ / name;
    const auto refuse = [&](const std::string& message, const std::string& fix = {}) {
      paper_.faults.emplace_back(command.place, message, fix);
    };
    if (std::ranges::none_of(folders_, [&](const fs::path& folder) { return is_below(file, folder); })) {
      return refuse(fmt::format("{} is outside the paper's folder, and was not read", name),
                    "to let it be read, name its folder with --allow");
    }
    if (is_package && std::ranges::count(paper_.files, file) > 0) return;
    if (paper_.files.size() == most_inclusions)
      throw TooManyTokens(command.place, fmt::format("this passes the limit of {} included files", most_inclusions));
    paper_.files.push_back(file);
    if (!fs::is_regular_file(file, absent)) {
      if (!is_package) paper_.absences.emplace_back(command.place, fmt::format("{} was not found, so nothing in it was read", name));
    } else if (std::ranges::count(open_, fs::weakly_canonical(file, absent)) > 0) {
      refuse(fmt::format("{} includes itself", name));
    } else if (open_.size() == deepest_inclusion) {
      refuse(fmt::format("this passes the limit of {} files within one another", deepest_inclusion));
    } else {
      try {
        open(file, file.lexically_normal().lexically_relative(folder_.lexically_normal()));
      } catch (const InputError& error) {
        refuse(error.what());
      }
    }
  }

  std::string file_name(const Token& command) {
    if (input_.take_if("{")) {
      input_.push({command.implied("{")});
      return input_.name(command);
    }
    std::string name;
    Token part = input_.raw();
    for (; part.kind == Token::Kind::character && !part.is("}"); part = input_.raw()) name += part.word;
    input_.push({part});
    return name;
  }

  /// Each package is opened when the one before it has ended.
  void use_packages(const Token& command) {
    input_.optional_argument(command);
    const std::string names = input_.name(command);
    const std::size_t comma = names.find(',');
    if (comma != names.npos) {
      input_.push({command, command.implied("{"), {Token::Kind::character, input_.kept(names.substr(comma + 1)), command.place}, command.implied("}")});
    }
    include(command, std::string_view(names).substr(0, comma), command.is("\\documentclass") ? ".cls" : ".sty");
  }

  void obey(const Token& token) {
    if (token.kind == Token::Kind::end) {
      input_.close();
      open_.pop_back();
    } else if (token.kind == Token::Kind::directive) {
      obey_directive(token.word);
    } else if (token.is("$")) {
      const Token after = input_.raw();
      if (!after.is("$")) input_.push({after});
      after.is("$") ? add_formula(token, "$$", "displaymath") : add_formula(token, "$", "");
    } else if (token.kind == Token::Kind::command) {
      obey_command(token);
    }
  }

  void obey_command(const Token& token) {
    if (token.is("\\(")) return add_formula(token, "\\)", "");
    if (token.is("\\[")) return add_formula(token, "\\]", "displaymath");
    if (token.is("\\begin")) return begin(token, input_.name(token));
    if (token.is("\\end")) return end(token, input_.name(token));
    if (token.is(closes_environment)) return leave();
    if (is_among(token.word, R"( \input \include \subfile )")) return include(token, file_name(token), ".tex");
    if (is_among(token.word, R"( \import \subimport )")) {
      const fs::path folder = input_.name(token);
      return include(token, (folder / input_.name(token)).string(), ".tex");
    }
    if (is_among(token.word, R"( \usepackage \RequirePackage \documentclass )")) {
      input_.in_preamble = input_.in_preamble || (token.is("\\documentclass") && documents_ == 0);
      return use_packages(token);
    }
    if (token.is("\\endinput")) return input_.scanner().skip_rest();
    if (token.is("\\verb") && token.depth == 0) {
      const std::string_view mark = input_.scanner().take_character();
      return input_.scanner().skip_past(mark == "*" ? input_.scanner().take_character() : mark);
    }
    if (is_among(token.word, R"( \url \href )") && token.depth == 0) return input_.scanner().skip_past("}");
    if (token.is("\\title")) read_title(token);
  }

  /// Only a title of plain words is taken.
  void read_title(const Token& token) {
    input_.optional_argument(token);
    const std::string title = input_.name(token);
    if (title.find_first_of("\\${}~") == title.npos) paper_.title = trimmed(title);
  }

  void begin(const Token& token, const std::string& name) {
    const std::string plain = name.ends_with('*') ? name.substr(0, name.size() - 1) : name;
    if (is_among(plain, display_environments) || plain == "math")
      return add_formula(token, name, plain == "math" ? "" : plain);
    if (is_among(plain, verbatim_environments)) return input_.scanner().skip_past("\\end{" + name + "}");
    if (name == "document") {
      ++documents_;
      input_.in_preamble = false;
      return;
    }
    input_.begin_environment();
    paper_.outer_scopes.push_back(std::exchange(scope_, static_cast<int>(paper_.outer_scopes.size())));
    input_.expand_environment(token, name);
  }

  void end(const Token& token, const std::string& name) {
    if (name == "document") {
      --documents_;
      return input_.scanner().skip_rest();
    }
    input_.push({token.implied(closes_environment)});
    input_.expand_environment(token, name);
  }

  void leave() {
    if (check_ && check_scope_ == scope_) drop_check();
    input_.end_environment();
    scope_ = paper_.outer_scopes[scope_];
  }

  void drop_check() {
    if (const auto check = std::exchange(check_, std::nullopt))
      paper_.faults.emplace_back(*check, "no formula follows this check", "put it directly above the formula");
  }

  void obey_directive(std::string_view text) {
    if (after_check(text)) {
      drop_check();
      check_ = text;
      check_scope_ = scope_;
    } else if (trimmed(text).starts_with('\\')) {
      pin_definition(text);
    } else if (!trimmed(text).empty()) {
      add_directive(text);
    }
  }

  void pin_definition(std::string_view text) {
    input_.open(text);
    input_.pins = true;
    try {
      Token token = input_.next();
      while (token.kind == Token::Kind::space) token = input_.next();
      if (token.kind != Token::Kind::end)
        throw Unreadable(token.place, "expected a definition", R"(write it as in: % lemmacheck: \renewcommand{\gap}{\Delta})");
    } catch (const Unreadable& fault) {
      paper_.faults.push_back(fault);
    }
    input_.pins = false;
    input_.close();
  }

  void add_directive(std::string_view text) {
    Directive made{text, scope_};
    for (auto at = text.find('$'); at != text.npos; at = text.find('$', at)) {
      const std::string_view formula = between_dollars(text.substr(at));
      if (formula.empty()) break;
      made.formulas.emplace(formula.data(), formula_in(input_, formula));
      at += formula.size();
    }
    paper_.directives.push_back(std::move(made));
  }

  void add_formula(const Token& opening, std::string_view ends, const std::string& environment) {
    if (is_among(environment, " alignat xalignat IEEEeqnarray ")) input_.argument(opening);
    Tokens directives;
    Formula formula = take_formula(input_, opening, ends, &directives);
    formula.environment = environment;
    for (const Token& directive : directives) obey_directive(directive.word);
    const auto check = std::exchange(check_, std::nullopt);
    if (check) add_directive(*check);
    if (check || (!environment.empty() && !input_.in_preamble))
      paper_.formulas.push_back({std::move(formula), scope_, paper_.directives.size(), check.has_value()});
  }

  Paper paper_;
  Expander& input_ = *paper_.macros;
  fs::path folder_;
  std::vector<fs::path> folders_;
  std::vector<fs::path> open_;
  std::optional<std::string_view> check_;  ///< It waits for its formula.
  int check_scope_ = 0;
  int scope_ = 0;
  int documents_ = 0;
};

}  // namespace

bool Paper::is_in_sight(const Directive& directive, int scope) const {
  while (scope > directive.scope) scope = outer_scopes[scope];
  return scope == directive.scope;
}

std::optional<std::string_view> after_check(std::string_view directive) {
  constexpr std::string_view word = "check";
  directive = trimmed(directive);
  if (!directive.starts_with(word)) return std::nullopt;
  directive.remove_prefix(word.size());
  return directive.empty() || directive[0] == ' ' ? std::optional(directive) : std::nullopt;
}

Paper read_paper(const fs::path& file, std::span<const fs::path> folders) {
  return Walker(file, folders).read();
}

}  // namespace lemmacheck::detail::latex
