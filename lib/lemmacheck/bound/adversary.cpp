#include <fmt/format.h>

#include <lemmacheck/bound/adversary.hpp>
#include <lemmacheck/bound/detail/knob_search.hpp>
#include <lemmacheck/bound/detail/settle.hpp>
#include <lemmacheck/certify/detail/ruling.hpp>

namespace lemmacheck {
namespace {

using Outcome = Adversary::Outcome;
using Picks = std::vector<Pick>;

/// Beyond this many losses `Real` is asked only about a suspected violation.
constexpr Index most_certified_entries = 100'000;

std::vector<const Family*> selected_families(const Bound& bound, const AdversaryOptions& options) {
  if (bound.families.empty())
    throw InputError(fmt::format("{} declares no families of instances", bound.id));
  std::vector<const Family*> families;
  std::vector<std::string> names;
  for (const Family& family : bound.families) {
    if (options.family.empty() || family.name == options.family) families.push_back(&family);
    names.push_back(fmt::format("'{}'", family.name));
  }
  if (!families.empty()) return families;
  throw InputError(fmt::format("{} has no family '{}'; choose from {}", bound.id, options.family,
                               fmt::join(names, ", ")));
}

/// The families with knobs to turn, at one size, with every knob at its middle.
Picks searchable(const Bound& bound, const AdversaryOptions& options, Index n, Index k) {
  Picks picks;
  for (const Family* family : selected_families(bound, options)) {
    const Size size = size_for(bound, *family, n, k);
    if (!family->fits(size)) continue;
    const Index knobs = count_knobs(bound, *family, size);
    if (knobs > 0) picks.push_back({family, size, std::vector(knobs, 0.5)});
  }
  return picks;
}

/// The games short enough to follow every outcome.
Picks short_game_picks(const Bound& bound, const AdversaryOptions& options) {
  const Index least_k = bound.sizes.empty() ? 2 : std::ranges::min(bound.sizes, {}, &Size::k).k;
  Picks picks;
  for (const Index n : {1, 2, 3, 4, 6, 8, 12}) {
    for (Pick& pick : searchable(bound, options, n, options.k.value_or(max<Index>(least_k, 2)))) {
      if (is_computed(bound, pick)) picks.push_back(std::move(pick));
    }
  }
  return picks;
}

std::vector<Picks> plan_searches(const Bound& bound, const AdversaryOptions& options) {
  std::vector<Picks> searches;
  if (options.n || !bound.sizes.empty()) {
    const Size usual = bound.sizes.empty() ? Size{.k = 2} : bound.sizes.front();
    searches.push_back(
        searchable(bound, options, options.n.value_or(usual.n), options.k.value_or(usual.k)));
  }
  if (!options.n) searches.push_back(short_game_picks(bound, options));
  std::erase_if(searches, [](const Picks& picks) { return picks.empty(); });
  if (!searches.empty()) return searches;
  throw InputError(fmt::format(
      "{} has nothing to search there: a table must be short, and a fixed instance takes --replay",
      bound.id));
}

std::optional<Adversary> confirm(const Bound& bound, const Pick& pick, const Sampling& sampling) {
  const std::optional<Measurement> rough = measure(bound, pick, sampling);
  if (!rough) return std::nullopt;
  Adversary adversary{pick, *rough};
  Measurement& m = adversary.measurement;
  const bool affordable = pick.size.entries() <= most_certified_entries;
  std::optional<SuspectGame> suspect;
  if (m.runs == 0 && (affordable || !(m.regret <= m.bound))) {
    const auto settled = detail::settle(bound, pick, m);
    adversary.certified = settled.has_value();
    if (settled && !settled->breaks_bound) return adversary;
    if (settled) suspect = settled->game;
  }
  const Claim simulated{.id = bound.id};
  detail::Dossier dossier(simulated);
  dossier.add_measurements(
      {.measurements = {m}, .error_probability = most_error, .suspect = suspect});
  const detail::Ruling ruling = detail::rule(dossier);
  if (ruling.verdict() == Verdict::refuted || ruling.verdict() == Verdict::contradicted) {
    adversary.outcome = ruling.witness() ? Outcome::refutes : Outcome::contradicts;
    adversary.ruling = ruling.verdict();
    if (ruling.witness()) adversary.reason = ruling.reason();
  } else if (ruling.verdict() == Verdict::undecided) {
    adversary.outcome = Outcome::unsettled;
    adversary.reason = ruling.reason();
  }
  if (adversary.outcome == Outcome::within_bound && m.regret > m.bound) {
    adversary.outcome = Outcome::unsettled;
    adversary.reason =
        "the mean exceeds the bound and its lower limit does not; more --runs may decide";
  }
  return adversary;
}

}  // namespace

std::vector<Adversary> search_adversaries(const Bound& bound, const AdversaryOptions& options) {
  const std::vector<Picks> searches = plan_searches(bound, options);
  const auto count = static_cast<double>(searches.size());
  std::vector<Adversary> adversaries;
  for (std::size_t i = 0; i < searches.size(); ++i) {
    const Pick& first = searches[i].front();
    const bool cheap = first.size.entries() <= 10'000 && is_computed(bound, first);
    const Index runs = usual_runs(first.size);
    const auto progress = [&](double share) {
      if (options.progress) options.progress((static_cast<double>(i) + share) / count);
    };
    const detail::KnobSearchResult found = detail::search_knobs(
        detail::scorer_for(bound), searches[i],
        {options.tries.value_or(cheap ? 6000 : 600), std::clamp<Index>(runs / 8, 6, 32),
         derive_seed(options.seed, "search"), options.seconds.value_or(infinity<double>()) / count,
         progress});
    if (!found.best) continue;
    const Sampling fresh{options.runs.value_or(std::clamp<Index>(8 * runs, 400, 4000)),
                         derive_seed(options.seed, "confirmation"), most_error / count};
    std::optional<Adversary> adversary = confirm(bound, *found.best, fresh);
    if (!adversary) continue;
    adversary->tried = found.tried;
    adversary->excluded = found.excluded;
    adversary->failed = found.failed;
    adversaries.push_back(std::move(*adversary));
  }
  return adversaries;
}

std::vector<Adversary> replay_adversaries(const Bound& bound, const AdversaryOptions& options) {
  const std::vector<const Family*> families = selected_families(bound, options);
  Picks picks = replayed_instances(bound, options.n.has_value());
  std::erase_if(picks, [&](const Pick& pick) {
    return std::ranges::count(families, pick.family) == 0 ||
           options.n.value_or(pick.size.n) != pick.size.n ||
           options.k.value_or(pick.size.k) != pick.size.k;
  });
  if (picks.empty() && options.n && families.size() == 1) {
    const Size size = size_for(bound, *families[0], *options.n, options.k.value_or(2));
    if (families[0]->fits(size) && count_knobs(bound, *families[0], size) == 0)
      picks.push_back({families[0], size});
  }
  if (picks.empty())
    throw InputError(
        fmt::format("{} has no such fixed or stored instance; search without --replay", bound.id));

  std::vector<Adversary> adversaries;
  for (const Pick& pick : picks) {
    const Sampling sampling{options.runs.value_or(usual_runs(pick.size)),
                            derive_seed(options.seed, "replay"),
                            most_error / static_cast<double>(picks.size())};
    if (auto adversary = confirm(bound, pick, sampling))
      adversaries.push_back(std::move(*adversary));
  }
  if (adversaries.empty()) return {};
  Adversary worst = std::ranges::max(adversaries, {}, [](const Adversary& a) {
    return std::pair(a.outcome != Outcome::within_bound, tightness(a.measurement));
  });
  worst.tried = std::ssize(picks);
  worst.excluded = worst.tried - std::ssize(adversaries);
  return {worst};
}

}  // namespace lemmacheck
