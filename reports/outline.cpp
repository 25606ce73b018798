#include <algorithm>
#include <set>
#include <tuple>

#include <lemmacheck/check/detail/freshness.hpp>
#include <reports/detail/escape.hpp>
#include <reports/detail/outline.hpp>

namespace lemmacheck::reports::detail {
namespace {

constexpr std::string_view without_hypothesis = ".without-hypothesis";
constexpr std::string_view repaired = ".repaired";
constexpr std::string_view special_case = ".n1";

Standing standing_of(const Result& result) {
  const bool erratum = result.kind == Kind::erratum;
  switch (result.verdict) {
    case Verdict::proved:
      return erratum ? Standing::unconfirmed : Standing::proved;
    case Verdict::survived:
      return erratum ? Standing::unconfirmed : Standing::survived;
    case Verdict::refuted:
    case Verdict::contradicted:
      if (!erratum) return Standing::unexpected;
      if (result.about.source.part.starts_with("Pitfall")) return Standing::pitfall;
      return result.id.ends_with(without_hypothesis) ? Standing::needed : Standing::erratum;
    default:
      return Standing::unsettled;
  }
}

/// Removes the folders that the claim's file was in, wherever the result mentions them.
Result anonymous(Result result) {
  std::vector<std::string*> mentions{&result.message};
  for (std::string& note : result.notes) mentions.push_back(&note);
  std::vector<std::string*> files{&result.file};
  for (auto* found :
       {&result.witness, &result.worst, &result.tightest, &result.tightest_nontrivial}) {
    if (*found) files.push_back(&(*found)->file);
  }
  const bool typed = !result.path.empty();
  files.push_back(&result.path);
  for (std::string* file : files) {
    if (!typed && !file->starts_with('/') && !file->starts_with("..")) continue;
    const std::string name = std::filesystem::path(*file).filename();
    if (name == *file) continue;
    for (std::string* text : mentions) *text = replaced(*text, *file, name);
    *file = name;
  }
  return result;
}

/// Whether ID.SUFFIX is another form of the step ID, and not a step of its own.
bool is_variant(const Entry& entry, const Entry& parent) {
  if (entry.result.paper) return false;
  if (!entry.result.step.empty() && parent.result.step.empty()) return false;
  const std::string_view suffix = std::string_view(entry.result.id).substr(parent.result.id.size());
  if (suffix == repaired || suffix == without_hypothesis || suffix == special_case) return true;
  const Source& own = entry.result.about.source;
  const Source& other = parent.result.about.source;
  // A fault must not drop out of the count under a step that holds.
  return !own.part.empty() && own.text == other.text && own.part == other.part &&
         !entry.result.about.theorem && (!is_false(entry.standing) || is_false(parent.standing));
}

/// A user's one-claim files are numbered as they say, and all else by position.
void number_steps(Part& part) {
  std::set<int> stated;
  for (const Step& step : part.steps) {
    const Entry& entry = step.main();
    if (!entry.result.path.empty() && !entry.shares_file && entry.result.about.source.step > 0)
      stated.insert(entry.result.about.source.step);
  }
  int position = 0;
  for (Step& step : part.steps) {
    step.number =
        stated.size() == part.steps.size() ? step.main().result.about.source.step : ++position;
  }
}

template <class Section>
Section& titled(std::vector<Section>& sections, const std::string& title) {
  const auto found = std::ranges::find(sections, title, &Section::title);
  return found != sections.end() ? *found : sections.emplace_back(Section{title});
}

}  // namespace

bool holds(Standing standing) {
  return standing == Standing::proved || standing == Standing::survived;
}

bool is_false(Standing standing) {
  return standing == Standing::erratum || standing == Standing::unexpected;
}

bool needs_attention(Standing standing) {
  return standing == Standing::unexpected || standing == Standing::unconfirmed ||
         standing == Standing::unsettled || standing == Standing::missing;
}

Outline::Outline(const StoredResults& stored, const std::vector<Claim>& known)
    : gaps_(stored.gaps) {
  for (const Result& result : stored.results) {
    entries_.emplace(result.id, Entry{anonymous(result), standing_of(result)});
  }
  // A user's claim file brings no built-in remarks, even if it names a built-in text.
  std::set<std::string> titles;
  for (const Result& result : stored.results) {
    if (result.path.empty()) titles.insert(result.about.source.text);
  }
  std::vector<Result> descriptions = stored.unchecked;
  for (const Claim& claim : known) {
    if (claim.kind != Kind::remark || titles.contains(claim.about.source.text))
      descriptions.push_back(lemmacheck::detail::description_of(claim));
  }
  gather_files(descriptions);
  add_unchecked(descriptions);
  for (const Gap& gap : gaps_) {
    if (const auto found = entries_.find(gap.subject); found != entries_.end()) {
      found->second.standing = Standing::missing;
      found->second.result.message = gap.cause;
    }
  }
  for (auto& [id, entry] : entries_)
    entry.shares_file = files_of_steps_.contains(entry.result.file);
  arrange();
  for (const Result& claim : descriptions) {
    const auto text = std::ranges::find(texts_, claim.about.source.text, &Text::title);
    if (text != texts_.end() && (!text->title.empty() || !claim.path.empty()) && !find(claim.id)) {
      text->left_out.push_back(claim.id);
    }
  }
}

/// A file of several steps is a chain of its own, and a text of its own if it names no source.
void Outline::gather_files(std::vector<Result>& descriptions) {
  std::vector<Result*> all;
  for (auto& [id, entry] : entries_) all.push_back(&entry.result);
  for (Result& description : descriptions) all.push_back(&description);
  for (const Result* result : all) {
    if (!result->step.empty()) files_of_steps_.insert(result->file);
  }
  for (Result* result : all) {
    if (!files_of_steps_.contains(result->file)) continue;
    Source& source = result->about.source;
    std::string& title = source.text.empty() ? source.text : source.part;
    if (title.empty()) title = replaced(std::filesystem::path(result->file).filename(), "$", "\\$");
  }
}

void Outline::add_unchecked(const std::vector<Result>& descriptions) {
  for (const Result& claim : descriptions) {
    const std::string file = result_file("", claim.id);
    const auto concerns = [&](const Gap& gap) {
      return gap.subject == claim.id || gap.subject == file;
    };
    if (const auto gap = std::ranges::find_if(gaps_, concerns); gap != gaps_.end()) {
      Entry entry{anonymous(claim), Standing::missing};
      entry.result.message = gap->cause;
      entries_.emplace(claim.id, std::move(entry));
    } else if (claim.kind == Kind::remark) {
      entries_.emplace(claim.id, Entry{anonymous(claim), Standing::remark});
    }
  }
}

const Entry& Outline::root_of(const Entry& entry) const {
  const std::string& id = entry.result.id;
  const auto dot = id.rfind('.');
  const Entry* parent = dot == id.npos ? nullptr : find(id.substr(0, dot));
  return parent != nullptr && is_variant(entry, *parent) ? root_of(*parent) : entry;
}

void Outline::arrange() {
  Entries ordered;
  for (const auto& [id, entry] : entries_) ordered.push_back(&entry);
  std::ranges::stable_sort(ordered, {}, [](const Entry* entry) {
    const Source& source = entry->result.about.source;
    return std::tuple(source.text.empty(), source.step, source.text, entry->result.file,
                      entry->result.line);
  });
  std::map<const Entry*, Entries> variants;
  for (const Entry* entry : ordered) {
    if (const Entry* root = &root_of(*entry); root != entry) variants[root].push_back(entry);
  }
  for (const Entry* entry : ordered) {
    if (&root_of(*entry) != entry) continue;
    Step step{{entry}, entry->standing};
    for (const Entry* variant : variants[entry]) {
      step.entries.push_back(variant);
      const bool special = variant->result.id == entry->result.id + std::string(special_case);
      if (special && holds(step.standing) && is_false(variant->standing)) {
        step.standing = variant->standing;
      }
    }
    const Source& source = entry->result.about.source;
    titled(titled(texts_, source.text).parts, source.part).steps.push_back(std::move(step));
  }
  for (Text& text : texts_) std::ranges::for_each(text.parts, number_steps);
}

Entries Outline::entries() const {
  Entries all;
  for (const Text& text : texts_) {
    for (const Part& part : text.parts) {
      for (const Step& step : part.steps) {
        all.insert(all.end(), step.entries.begin(), step.entries.end());
      }
    }
  }
  return all;
}

const Entry* Outline::find(const std::string& id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

const Entry* Outline::repair_of(const Entry& entry) const {
  const std::string& named = entry.result.about.repair;
  return find(named.empty() ? entry.result.id + std::string(repaired) : named);
}

Entries Outline::false_premises(const Entry& entry) const {
  Entries reached{&entry};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const std::string& id : reached[i]->result.about.rests_on) {
      const Entry* premise = find(id);
      if (premise && std::ranges::count(reached, premise) == 0) reached.push_back(premise);
    }
  }
  std::erase_if(reached, [&](const Entry* e) { return e == &entry || !is_false(e->standing); });
  std::ranges::stable_sort(reached, {}, [](const Entry* e) { return e->result.about.source.step; });
  return reached;
}

Entries Outline::dependents(const Entry& false_step) const {
  Entries all = entries();
  std::erase_if(all, [&](const Entry* entry) {
    return std::ranges::count(false_premises(*entry), &false_step) == 0;
  });
  return all;
}

}  // namespace lemmacheck::reports::detail
