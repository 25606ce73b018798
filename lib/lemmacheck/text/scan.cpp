// What each display of a paper needs before it can be checked.
#include <fmt/format.h>

#include <set>

#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/text/detail/paper_statements.hpp>
#include <lemmacheck/text/paper.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;
namespace latex = detail::latex;
using detail::language::PaperStatements;

class Scan {
 public:
  Scan(const fs::path& file, const std::vector<std::string>& folders)
      : paper_(latex::read_paper(file, folders)), statements_(paper_, file.parent_path()) {}

  std::vector<ScannedDisplay> all() && {
    std::vector<ScannedDisplay> displays;
    for (const PaperStatements::Target& target : statements_.targets()) {
      if (target.formula == nullptr) continue;
      const std::vector<latex::Phrase> links = latex::links_of(*target.formula);
      if (!target.formula->environment.empty() && latex::holds_a_relation(*target.formula, links))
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

std::vector<ScannedDisplay> scan_paper(const fs::path& file,
                                       const std::vector<std::string>& folders) {
  return Scan(file, folders).all();
}

}  // namespace lemmacheck
