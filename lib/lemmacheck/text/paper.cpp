#include <lemmacheck/text/paper.hpp>

#include <fmt/format.h>

#include <set>

#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/text/detail/body.hpp>
#include <lemmacheck/text/detail/paper_statements.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;
namespace latex = detail::latex;
using detail::language::PaperStatements;

constexpr std::size_t most_links = 1000;

latex::Paper walked(const fs::path& file, const std::vector<std::string>& folders) {
  return latex::read_paper(file, std::vector<fs::path>(folders.begin(), folders.end()));
}

/// A display that cannot be taken apart may hold one too.
bool holds_a_relation(const latex::Formula& formula, const std::vector<latex::Phrase>& links) {
  return std::ranges::any_of(links,
                             [](const latex::Phrase& link) { return link.sign.has_value(); }) ||
         (!links.empty() && std::ranges::any_of(formula.tokens, [](const latex::Token& token) {
           const auto atom = latex::plain_atom(token.word);
           return atom && atom->kind == latex::Atom::Kind::relation;
         }));
}

std::string as_prose(std::string text) {
  for (auto at = text.find('$'); at != text.npos; at = text.find('$', at + 2))
    text.insert(at, "\\");
  return text;
}

class PaperClaims {
 public:
  PaperClaims(const fs::path& file, const std::vector<std::string>& folders)
      : file_(file),
        paper_(walked(file, folders)),
        statements_(paper_, file.parent_path()),
        whole_{.folders = folders} {}

  std::vector<Claim> all() && {
    for (const PaperStatements::Target& target : statements_.targets()) {
      part_.clear();
      if (target.formula == nullptr) {
        add(paper_.directives[target.position].text, statements_.name_of(target),
            [&] { return statements_.script_for(target, nullptr); });
      } else {
        add_links(target);
      }
    }
    part_ = "What could not be read";
    for (const latex::Unreadable& fault : paper_.faults) add_fault(fault);
    for (const latex::Unreadable& fault : statements_.strays()) add_fault(fault);
    if (claims_.empty()) {
      throw InputError(
          fmt::format("{0} marks no formula with '% lemmacheck: check'; `lemmacheck scan {0}` "
                      "lists its displays",
                      file_.string()));
    }
    for (const latex::Unreadable& absence : paper_.absences) {
      Claim& remark = blank(absence.place, "");
      remark.kind = Kind::remark;
      remark.about.note = as_prose(absence.what());
    }
    for (Claim& claim : claims_) {
      claim.paper->displays = whole_.displays;
      claim.paper->unchecked_displays = whole_.unchecked_displays;
    }
    return std::move(claims_);
  }

 private:
  Claim& blank(std::string_view place, const std::string& label) {
    const detail::Sources& sources = *paper_.sources;
    if (claims_.size() == most_links)
      throw InputError(
          sources.pointing_at(place, fmt::format("this passes the limit of {} links", most_links)));
    const bool has_label = !label.empty() && detail::is_utf8(label);
    const std::string name = has_label ? label : std::to_string(sources.line_of(place));
    std::string step = name;
    for (int count = 2; !steps_.insert(step).second; ++count)
      step = fmt::format("{}.{}", name, count);
    if (part_.empty())
      part_ = as_prose(fmt::format("{}, line {}", sources.file_of(place), sources.line_of(place)));
    const Source source(as_prose(paper_.title.empty() ? file_.filename().string() : paper_.title),
                        part_, static_cast<int>(claims_.size()) + 1);
    return claims_.emplace_back(
        Claim{.id = file_.stem().string() + "." + step,
              .about = {.source = source,
                        .title = as_prose(
                            has_label ? step : fmt::format("{}:{}", sources.file_of(place), step))},
              .file = sources.file_of(place),
              .line = sources.line_of(place),
              .listing = "# " + file_.filename().string(),
              .step = step,
              .paper = whole_});
  }

  Claim& add(std::string_view place, const std::string& label,
             const std::invocable auto& script_of) {
    Claim& claim = blank(place, label);
    try {
      const std::shared_ptr<const detail::language::Script> script = script_of();
      give_body(script, steps_of(*script).at(0), false, claim);
    } catch (const InputError& error) {
      claim.basis = claim.fault = error.what();
      claim.paper->is_unreadable = true;
    }
    return claim;
  }

  void add_fault(const latex::Unreadable& fault) {
    add(fault.place, "", [&]() -> std::shared_ptr<const detail::language::Script> {
      throw statements_.mistake(fault);
    });
  }

  void add_links(const PaperStatements::Target& target) {
    const latex::Formula& formula = *target.formula;
    const std::vector<latex::Phrase> links = latex::links_of(formula);
    const std::size_t before = claims_.size();
    if (target.has_directive) add_marked_links(target, links);
    if (formula.environment.empty() || !holds_a_relation(formula, links)) return;
    ++whole_.displays;
    const auto read = std::ranges::count_if(std::span(claims_).subspan(before),
                                            [](const Claim& c) { return c.fault.empty(); });
    whole_.unchecked_displays += read < std::ssize(links) ? 1 : 0;
  }

  void add_marked_links(const PaperStatements::Target& target,
                        const std::vector<latex::Phrase>& links) {
    const latex::Formula& formula = *target.formula;
    const detail::Sources& sources = *paper_.sources;
    part_ = as_prose(
        fmt::format("{}, line {}", sources.file_of(formula.place), sources.line_of(formula.place)));
    if (links.empty())
      return add_fault({formula.place, "this formula has no relation to check",
                        "check takes the next formula, inline ones too, so put it directly above "
                        "the one that is meant"});
    const std::vector<std::string> display = latex::pieces_of(formula, links);
    const auto count = static_cast<int>(links.size());
    int marked = 0;
    for (int i = 0; i < count; ++i) {
      const latex::Phrase& link = links[i];
      std::optional<InputError> refusal;
      marked += link.sign ? 1 : 0;
      try {
        if (!statements_.takes(target, i + 1, count)) continue;
      } catch (const InputError& error) {
        refusal = error;
      }
      Claim& claim = add(link.place, link.label, [&] {
        if (refusal) throw InputError(*refusal);
        return statements_.script_for(target, &link);
      });
      claim.paper->display = display;
      claim.paper->link = link.sign ? marked - 1 : -1;
    }
  }

  fs::path file_;
  latex::Paper paper_;
  PaperStatements statements_;
  InPaper whole_;
  std::string part_;
  std::set<std::string> steps_;
  std::vector<Claim> claims_;
};

class Scan {
 public:
  Scan(const fs::path& file, const std::vector<std::string>& folders)
      : paper_(walked(file, folders)), statements_(paper_, file.parent_path()) {}

  std::vector<ScannedDisplay> all() && {
    std::vector<ScannedDisplay> displays;
    for (const PaperStatements::Target& target : statements_.targets()) {
      if (target.formula == nullptr) continue;
      const std::vector<latex::Phrase> links = latex::links_of(*target.formula);
      if (!target.formula->environment.empty() && holds_a_relation(*target.formula, links))
        displays.push_back(scanned(target, links));
    }
    for (const auto* faults : {&paper_.faults, &paper_.absences}) {
      for (const latex::Unreadable& fault : *faults) {
        displays.push_back(at(fault.place));
        displays.back().faults = {statements_.mistake(fault).what()};
      }
    }
    return displays;
  }

 private:
  ScannedDisplay at(std::string_view place) const {
    return {paper_.sources->file_of(place), paper_.sources->line_of(place)};
  }

  ScannedDisplay scanned(const PaperStatements::Target& target,
                         const std::vector<latex::Phrase>& links) {
    ScannedDisplay display = at(target.formula->place);
    display.links = static_cast<int>(links.size());
    display.is_checked = target.has_directive;
    std::vector<latex::MissingName> missing;
    std::vector<int> readable;
    for (int i = 0; i < display.links; ++i) {
      if (display.label.empty()) display.label = links[i].label;
      try {
        if (target.has_directive && !statements_.takes(target, i + 1, display.links)) continue;
        statements_.script_for(target, &links[i]);
      } catch (const detail::language::UndeclaredInFormula& fault) {
        merge(fault.names, missing);
      } catch (const InputError& fault) {
        if (std::ranges::count(display.faults, fault.what()) == 0)
          display.faults.emplace_back(fault.what());
        continue;
      }
      readable.push_back(i + 1);
    }
    // Sizes come before the arrays that need them.
    std::ranges::stable_sort(missing, {}, &latex::MissingName::axes);
    for (const latex::MissingName& name : missing) {
      display.undeclared.push_back(latex::spellings_of(name.name)[0]);
      if (is_new_in(target.scope.environment, display.undeclared.back()))
        display.comments.push_back("% lemmacheck: " + detail::language::declaration_of(name));
    }
    if (!target.has_directive && !readable.empty())
      display.comments.push_back(display.faults.empty() ? "% lemmacheck: check"
                                                        : fmt::format("% lemmacheck: check {}",
                                                                      fmt::join(readable, ", ")));
    return display;
  }

  static void merge(const std::vector<latex::MissingName>& more,
                    std::vector<latex::MissingName>& all) {
    for (const latex::MissingName& name : more) {
      const auto known = std::ranges::find(all, name.name, &latex::MissingName::name);
      known == all.end() ? all.push_back(name)
                         : void(known->axes = std::max(known->axes, name.axes));
    }
  }

  /// A comment that was offered for an earlier display may be in sight here too.
  bool is_new_in(int scope, const std::string& name) {
    for (int outer = scope; true; outer = paper_.outer_scopes[outer]) {
      if (offered_.contains({outer, name})) return false;
      if (outer == 0) return offered_.emplace(scope, name).second;
    }
  }

  latex::Paper paper_;
  PaperStatements statements_;
  std::set<std::pair<int, std::string>> offered_;
};

}  // namespace

bool is_paper(const fs::path& file) {
  return latex::is_among(file.extension().string(), " .tex .ltx .TEX ");
}

std::vector<Claim> read_paper(const fs::path& file, const std::vector<std::string>& folders) {
  return PaperClaims(file, folders).all();
}

std::vector<fs::path> files_of_paper(const fs::path& file,
                                     const std::vector<std::string>& folders) {
  try {
    return walked(file, folders).files;
  } catch (const InputError&) {
    return {};
  }
}

std::vector<ScannedDisplay> scan_paper(const fs::path& file,
                                       const std::vector<std::string>& folders) {
  return Scan(file, folders).all();
}

}  // namespace lemmacheck
