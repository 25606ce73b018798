#include <lemmacheck/bound/detail/claim_layout.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_probes = 400;
constexpr std::size_t most_parts = 24;
constexpr Index first_horizon = 37;
constexpr Index longest_horizon = 200'000;
constexpr Index largest_horizon_stated = 1'000'000'000'000;

/// Notes the blocks that a claim asks for, and the inputs that they are for.
class Notes final : public Choices<Real> {
 public:
  struct Asked {
    Block<Real> block;
    std::size_t input;
    Real first;
  };

  Notes(Choices<Real>& choices, const Transcript<Real>& transcript)
      : choices_(choices), transcript_(transcript) {}

  std::span<const Real> draw(const Block<Real>& block) override {
    const std::span<const Real> values = choices_.draw(block);
    if (asked.size() < most_parts)
      asked.push_back({block, transcript_.inputs.size(), values.empty() ? Real() : values[0]});
    return values;
  }

  std::vector<Asked> asked;

 private:
  Choices<Real>& choices_;
  const Transcript<Real>& transcript_;
};

struct Probe {
  std::vector<Notes::Asked> asked;
  Inputs inputs;
  bool accepted = false;
};

/// It ends at the first mean, since the inputs come before that.
Probe probe(const Claim& claim, std::span<const Part> parts, const Pick& pick) {
  KnobChoices<Real> choices(parts, pick);
  Transcript<Real> transcript;
  Notes notes(choices, transcript);
  Trial<Real> trial(transcript, notes);
  bool accepted = false;
  try {
    const WorkLimit limit(30'000'000);
    claim.in_real(trial);
    accepted = !transcript.claims.empty();
  } catch (const TooCostly&) {
    accepted = true;
  } catch (const EmptyDomain&) {
  } catch (const std::exception&) {
  }
  return {std::move(notes.asked), std::move(transcript.inputs), accepted};
}

bool is_one_integer(const Block<Real>& block) {
  return block.kind == Block<Real>::Kind::integers && block.rows * block.columns == 1;
}

/// The first try has every knob at its top, which makes sizes largest.
std::optional<Probe> find_accepted(const Claim& claim, std::span<const Part> parts, Pick& pick) {
  const std::uint64_t start = work_done();
  for (int tries = 0; tries < most_probes && work_done() - start < 500'000'000; ++tries) {
    pick.knobs.resize(knobs_for(parts, *pick.family));
    Stream{1, static_cast<std::uint64_t>(tries)}.fill(0, pick.knobs);
    std::size_t knob = 0;
    for (const Part& part : parts) {
      if (tries % 4 == 0 && part.role == Part::Role::other && part.knobs > 0)
        pick.knobs[knob] = tries == 0 ? 1 : max(pick.knobs[knob], 0.8);
      knob += knobs_for({&part, 1}, *pick.family);
    }
    if (Probe found = probe(claim, parts, pick); found.accepted) return found;
  }
  return std::nullopt;
}

void find_horizon(const Probe& seen, const std::string& named, Layout& layout) {
  std::pair<bool, Real> best(false, 0);
  Part* horizon = nullptr;
  for (std::size_t i = 0; i < seen.asked.size(); ++i) {
    const auto& [block, input, first] = seen.asked[i];
    if (!is_one_integer(block) || input >= seen.inputs.size() || block.low.is_infinite() ||
        block.low < 0)
      continue;
    const Input& own = seen.inputs[input];
    const std::pair merit(own.name == named, block.high - block.low);
    // An element of a set is chosen by its place.
    if (own.axes > 0 || own.entries(0) != first || merit <= best) continue;
    best = merit;
    horizon = &layout.parts[i];
    layout.horizon = own.name;
    layout.shortest = min(block.low, largest_horizon_stated).to_integer();
    layout.stated = min(block.high, largest_horizon_stated).to_integer();
  }
  if (horizon != nullptr) *horizon = {Part::Role::horizon, 0};
}

void find_roles(const Probe& seen, Index horizon, Layout& layout) {
  layout.parts.resize(seen.asked.size());
  const auto counts_rounds = [&](Index size) {
    return !layout.horizon.empty() && size > 2 && abs(size - horizon) <= 1;
  };
  for (std::size_t i = 0; i < seen.asked.size(); ++i) {
    const Block<Real>& block = seen.asked[i].block;
    Part& part = layout.parts[i];
    if (part.role == Part::Role::horizon) continue;
    part = {Part::Role::other, block.rows * block.columns};
    if (counts_rounds(block.rows) || counts_rounds(block.columns)) {
      part.role =
          counts_rounds(block.rows) ? Part::Role::rounds_in_rows : Part::Role::rounds_in_columns;
    } else if (part.knobs > most_knobs_of_a_block) {
      part.role =
          block.rows >= block.columns ? Part::Role::rounds_in_rows : Part::Role::rounds_in_columns;
    }
  }
}

void find_costs(const Claim& claim, const language::Script& script, std::uint64_t most_work,
                Layout& layout) {
  const Index top = max(layout.shortest, min(layout.stated, longest_horizon));
  Pick pick = layout.example;
  Index too_long = top + 1;
  for (Index n = pick.size.n; n < too_long && !layout.costs.contains(n);) {
    pick.size.n = n;
    KnobChoices<double> choices(layout.parts, pick);
    try {
      const Glimpse seen = glimpse(claim, script, choices, {.runs = batch, .on_one_thread = true});
      const Layout::Cost cost{static_cast<double>(seen.other_work),
                              static_cast<double>(seen.work_of_runs) / batch};
      layout.costs[layout.longest = n] = cost;
      const double room =
          static_cast<double>(most_work) / (6 * cost.fixed + 256 * cost.of_a_run + 1);
      if (room < 1.5) return;
      n = min(top, static_cast<Index>(static_cast<double>(max<Index>(n, 1)) * min(room, 8.0)));
    } catch (const TooCostly&) {
      too_long = n;
      n = max(layout.shortest, (n + (layout.costs.empty() ? 0 : layout.longest)) / 2);
      if (!layout.costs.empty() && n < layout.longest * 5 / 4) return;
    } catch (const std::exception&) {  // Other knobs may do better.
      if (layout.costs.empty()) layout.costs[n] = {1e6, 1e4};
      layout.longest = n;
      n = min(top, 2 * max<Index>(n, 1));
    }
  }
}

}  // namespace

Layout::Cost Layout::cost_at(Index n) const {
  const auto above = costs.lower_bound(n);
  const auto& [known, cost] = above != costs.end() ? *above : *costs.rbegin();
  const double share = static_cast<double>(n + 1) / static_cast<double>(known + 1);
  return {cost.fixed * share + 50'000, cost.of_a_run * share + 20};
}

bool Layout::has_rounds() const {
  return std::ranges::any_of(
      parts, [](const Part& part) { return part.role >= Part::Role::rounds_in_rows; });
}

std::optional<Layout> lay_out(const Claim& claim, const language::Script& script,
                              const std::string& horizon, std::uint64_t most_work) {
  Layout layout{.parts = std::vector<Part>(most_parts),
                .example = {families_of_rounds().data(), {.n = 1}}};
  // Small sizes show which block is the horizon.
  Pick smallest = layout.example;
  smallest.knobs.assign(knobs_for(layout.parts, *smallest.family), 0.15);
  const Probe small = probe(claim, layout.parts, smallest);
  const std::optional<Probe> first =
      small.accepted ? small : find_accepted(claim, layout.parts, layout.example);
  find_horizon(first.value_or(small), horizon, layout);
  // An assumption may rule out short horizons.
  for (Index n = first_horizon; n < 64 * longest_horizon; n *= 8) {
    layout.example.size.n = std::clamp(n, layout.shortest, layout.stated);
    for (Part& part : layout.parts) part = part.role == Part::Role::horizon ? part : Part();
    const std::optional<Probe> seen = find_accepted(claim, layout.parts, layout.example);
    if (seen || layout.example.size.n == layout.stated) {
      if (!seen) break;
      find_roles(*seen, layout.example.size.n, layout);
      if (find_accepted(claim, layout.parts, layout.example)) {
        find_costs(claim, script, most_work, layout);
        return layout.costs.empty() ? std::nullopt : std::optional(layout);
      }
      layout.parts.resize(most_parts);
    }
  }
  return std::nullopt;
}

}  // namespace lemmacheck::detail
