#include <lemmacheck/text/paper.hpp>

#include <fmt/format.h>

#include <set>

#include <lemmacheck/text/detail/body.hpp>
#include <lemmacheck/text/detail/paper_statements.hpp>

namespace lemmacheck {
namespace {

namespace fs = std::filesystem;
namespace latex = detail::latex;
using detail::language::PaperStatements;

constexpr std::size_t most_links = 1000;

std::string as_prose(std::string text) {
  for (auto at = text.find('$'); at != text.npos; at = text.find('$', at + 2))
    text.insert(at, "\\");
  return text;
}

class PaperClaims {
 public:
  PaperClaims(const fs::path& file, const std::vector<std::string>& folders)
      : file_(file),
        paper_(latex::read_paper(file, folders)),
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
    if (formula.environment.empty() || !latex::holds_a_relation(formula, links)) return;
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
    return latex::read_paper(file, folders).files;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace lemmacheck
