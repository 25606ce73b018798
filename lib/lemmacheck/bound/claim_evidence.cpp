#include <lemmacheck/bound/detail/claim_evidence.hpp>

#include <fmt/format.h>

#include <lemmacheck/bound/detail/claim_layout.hpp>
#include <lemmacheck/bound/detail/knob_search.hpp>
#include <lemmacheck/certify/tally.hpp>

namespace lemmacheck::detail {
namespace {

constexpr double usual_work = 7.0 * second;
constexpr std::uint64_t work_of_a_light_audit = second / 5;
constexpr std::uint64_t work_of_a_full_audit = 3 * second;
constexpr std::uint64_t work_of_an_exact_try = 6 * second;
/// So that a hundred checks, such as the steps of a file or the probes of `sharpen`, are together
/// within `most_error`.
constexpr double error_of_a_check = most_error / 100;
constexpr int most_rungs = 7;
/// The rungs, the shortest horizon, two instances with horizons of their own, the example and the
/// last one.
constexpr double error_of_a_measurement = error_of_a_check / (most_rungs + 5);
constexpr Index end_of_short_horizons = 8;
constexpr Index refining_tries = 64;
constexpr Index fewest_runs = 2 * batch;
constexpr Index most_runs = 2'000'000;
/// A run of the body in `Real` costs about this many in `double`.
constexpr double exactness = 6;

Index number_named(const Inputs& inputs, const std::string& name) {
  const auto input = std::ranges::find(inputs, name, &Input::name);
  return input != inputs.end() && input->axes == 0 ? std::llround(input->entries(0).to_double())
                                                   : 1;
}

/// The horizon of a tuned instance is the longest that leaves a few hundred tries, or has a knob.
enum class Horizon { longest, any, short_one };

class Gatherer {
 public:
  Gatherer(const Claim& claim, const language::Script& script, const Effort& effort)
      : claim_(claim),
        script_(script),
        effort_(effort),
        work_(usual_work * effort.scale * (effort.thorough ? 4 : 1)) {}

  Evidence at(const Inputs& inputs, const std::string& horizon) && {
    evidence_.horizon_name = horizon;
    conclude(inputs, "the given case");
    return std::move(evidence_);
  }

  Evidence anywhere(const std::string& horizon) && {
    announce("looking for hard inputs");
    const std::optional<Layout> layout =
        lay_out(claim_, script_, horizon, static_cast<std::uint64_t>(work_ / 6));
    if (!layout) return std::move(evidence_);
    layout_ = *layout;
    evidence_.horizon_name = layout_.horizon;
    climb_ladder(refined(tuned(Horizon::longest)));
    if (layout_.longest > 2 * layout_.shortest + 16 && !hurried())
      add(tuned(Horizon::any), work_ / 16);
    if (effort_.short_horizons && layout_.shortest < min(layout_.longest, end_of_short_horizons) &&
        !hurried())
      add(tuned(Horizon::short_one), work_ / 64);
    // Tuning may end in a corner where the bound says nothing, though elsewhere it does.
    if (std::ranges::all_of(evidence_.measurements, &Measurement::is_trivial))
      add(layout_.example, work_ / 16);
    if (found_.empty()) return std::move(evidence_);
    const Measured worst = std::ranges::max(found_, {}, [](const Measured& f) {
      const Measurement& m = f.measurement;
      return std::tuple(m.breaks_bound(), f.looks_false, m.is_beyond_bound(), !m.is_trivial(),
                        f.closeness);
    });
    conclude(worst.inputs, worst.measurement.instance);
    if (layout_.longest < layout_.stated && !layout_.horizon.empty())
      evidence_.notes.push_back(
          fmt::format("Runs with {} above {} cost too much, and were not tried.", layout_.horizon,
                      layout_.longest));
    return std::move(evidence_);
  }

 private:
  bool hurried() const { return effort_.hurried && effort_.hurried(); }

  void announce(const std::string& stage) const {
    if (effort_.progress) effort_.progress(evidence_, stage);
  }

  std::string at_horizon(Index n) const {
    return evidence_.horizon_name.empty() ? ""
                                          : fmt::format(" at {} = {}", evidence_.horizon_name, n);
  }

  static Index runs_for(const Layout::Cost& cost, double work, Index most) {
    return std::clamp(static_cast<Index>((work - exactness * cost.fixed) / cost.of_a_run),
                      fewest_runs, most);
  }

  double work_of_a_try(Index n, Index runs) const {
    const Layout::Cost cost = layout_.cost_at(n);
    return cost.fixed + static_cast<double>(runs) * cost.of_a_run;
  }

  Index longest_affording(Index tries, double work) const {
    Index n = layout_.longest;
    while (n > max<Index>(layout_.shortest, 16) &&
           static_cast<double>(tries) * work_of_a_try(n, batch) > work)
      n = max(layout_.shortest, n * 3 / 4);
    return n;
  }

  std::optional<Pick> best_of(std::span<const Part> parts, const std::vector<Pick>& shapes,
                              KnobBudget budget) const {
    const auto score = [&](const Pick& pick, const Sampling& sampling) -> std::optional<Score> {
      if (hurried()) return std::nullopt;
      KnobChoices<double> choices(parts, pick);
      const Glimpse seen =
          glimpse(claim_, script_, choices, {sampling.seed, sampling.runs, most_error, true});
      return seen.closeness ? std::optional(Score{*seen.closeness, seen.sampled}) : std::nullopt;
    };
    budget.seconds = infinity<double>();
    budget.play_off_factor = 2;
    budget.progress = [&](double share) {
      announce(fmt::format("looking for hard inputs{}, {:.0f}%", at_horizon(shapes[0].size.n),
                           100 * share));
    };
    try {
      return search_knobs(score, shapes, budget).best;
    } catch (const std::exception&) {  // No try could be played.
      return std::nullopt;
    }
  }

  Pick tuned(Horizon horizon) const {
    const bool has_knob = horizon != Horizon::longest;
    const double work = work_ * (horizon == Horizon::short_one ? 0.03 : has_knob ? 0.15 : 0.35);
    const Index n =
        horizon == Horizon::short_one
            ? min(end_of_short_horizons, layout_.longest)
            : max(longest_affording(300, work), min(layout_.example.size.n, layout_.longest));
    const Index runs = std::clamp<Index>(
        static_cast<Index>(work / 600 / layout_.cost_at(n).of_a_run), batch, 4096);
    std::vector<Part> parts = layout_.parts;
    for (Part& part : parts) {
      if (has_knob && part.role == Part::Role::horizon)
        part = {part.role, 1, horizon == Horizon::any ? end_of_short_horizons : 0};
    }
    std::vector<Pick> shapes;
    for (const Family& family : families_of_rounds()) {
      Pick& shape = shapes.emplace_back();
      shape.family = &family;
      shape.size.n = n;
      shape.knobs.assign(knobs_for(parts, family), 0.5);
      if (!layout_.has_rounds()) break;
    }
    const auto affordable = static_cast<Index>(work / work_of_a_try(has_knob ? n / 2 : n, runs));
    const Index tries = shapes.back().knobs.empty()
                            ? std::ssize(shapes)
                            : std::clamp<Index>(affordable * 4 / 5, 2 * std::ssize(shapes), 1200);
    const std::optional<Pick> best =
        best_of(parts, shapes, {tries, runs, derive_seed(effort_.seed, has_knob ? "any" : "long")});
    return !best ? layout_.example : has_knob ? with_horizon_fixed(parts, *best) : *best;
  }

  /// The hardest gap narrows with the horizon, so a pick is varied again at a longer one.
  Pick refined(Pick pick) const {
    const Index n = longest_affording(refining_tries, work_ * 0.4);
    if (n < 2 * pick.size.n || pick.knobs.empty()) return pick;
    pick.size.n = n;
    return best_of(layout_.parts, {pick},
                   {.tries = refining_tries,
                    .runs = batch,
                    .seed = derive_seed(effort_.seed, "longer"),
                    .refines = true})
        .value_or(pick);
  }

  Pick with_horizon_fixed(std::span<const Part> parts, Pick pick) const {
    const auto horizon = std::ranges::find(parts, Part::Role::horizon, &Part::role);
    const auto knob = pick.knobs.begin() + knobs_for({parts.begin(), horizon}, *pick.family);
    const Pick alone{pick.family, pick.size, {*knob}};
    const Block<double> range{Block<double>::Kind::integers, static_cast<double>(layout_.shortest),
                              static_cast<double>(layout_.stated)};
    pick.size.n = std::llround(KnobChoices<double>({horizon, 1}, alone).draw(range)[0]);
    pick.knobs.erase(knob);
    return pick;
  }

  void climb_ladder(Pick pick) {
    std::vector<Index> rungs{layout_.longest};
    const double ratio = max(2.0, pow(static_cast<double>(layout_.longest) /
                                          static_cast<double>(max<Index>(layout_.shortest, 4)),
                                      1.0 / (most_rungs - 1)));
    while (std::ssize(rungs) < most_rungs && rungs.back() > max<Index>(layout_.shortest, 2))
      rungs.push_back(max(layout_.shortest, short_decimal(static_cast<double>(rungs.back()) / ratio,
                                                          rungs.back() < 10 * ratio ? 1 : 2)
                                                .to_integer()));
    if (effort_.short_horizons && rungs.back() > layout_.shortest)
      rungs.push_back(layout_.shortest);
    for (std::size_t i = rungs.size(); i-- > 0 && (found_.empty() || !hurried());) {
      pick.size.n = rungs[i];
      add(pick, work_ * (i == 0 ? 0.12 : 0.03));
    }
    if (found_.empty()) return;
    // The rungs make one line, so it is named by what they share.
    std::vector<std::string> shared = words_for(found_[0].inputs, pick);
    for (const Measured& rung : found_) {
      const std::vector<std::string> own = words_for(rung.inputs, pick);
      std::erase_if(shared, [&](const std::string& w) { return std::ranges::count(own, w) == 0; });
    }
    for (Measured& rung : found_) rung.measurement.instance = name_from(shared);
    for (Measurement& m : evidence_.measurements) m.instance = name_from(shared);
  }

  Simulating settings(std::string_view purpose, Index runs, Index horizon) const {
    const auto go_on = [this, horizon](double share) {
      announce(fmt::format("simulating{}, {:.0f}%", at_horizon(horizon), 100 * share));
      return !hurried();
    };
    return {.seed = derive_seed(effort_.seed, purpose),
            .runs = runs,
            .error_probability = error_of_a_measurement,
            .go_on = go_on};
  }

  void add(const Pick& pick, double work) {
    const Replay replay = [&](Transcript<Real>& transcript) {
      KnobChoices<Real> choices(layout_.parts, pick);
      Trial<Real> trial(transcript, choices);
      claim_.in_real(trial);
    };
    try {
      const WorkLimit limit(static_cast<std::uint64_t>(work_));
      const Index runs = runs_for(layout_.cost_at(pick.size.n), work, most_runs / 20);
      std::optional<Measured> measured = measure_claim(
          script_, replay, settings(fmt::format("instance {}", found_.size()), runs, pick.size.n));
      if (!measured) return;
      label(*measured, name_from(words_for(measured->inputs, pick)));
      record(*measured);
      found_.push_back(std::move(*measured));
    } catch (const EmptyDomain&) {
    } catch (const std::exception& error) {
      if (!std::exchange(failed_before_, true))
        evidence_.notes.push_back(
            fmt::format("An instance could not be simulated: {:.200}", error.what()));
    }
  }

  /// An instance goes by its family and its few numbers that are no sizes.
  std::vector<std::string> words_for(const Inputs& inputs, const Pick& pick) const {
    std::vector<std::string> words;
    if (layout_.has_rounds()) words.push_back(pick.family->name);
    for (const Input& input : inputs) {
      if (input.axes == 0 && words.size() < 4 && input.name != evidence_.horizon_name &&
          std::ranges::count(claim_.sizes, input.name) == 0)
        words.push_back(fmt::format("{} = {}", input.name, input.entries(0).decimal(3)));
    }
    return words;
  }

  static std::string name_from(const std::vector<std::string>& words) {
    return words.empty() ? "the worst inputs found" : fmt::format("{}", fmt::join(words, ", "));
  }

  void label(Measured& measured, std::string instance) {
    for (const Input& input : measured.inputs) {
      if (evidence_.dimension_name.empty() && input.name != evidence_.horizon_name &&
          std::ranges::count(claim_.sizes, input.name) > 0)
        evidence_.dimension_name = input.name;
    }
    Measurement& m = measured.measurement;
    m.instance = std::move(instance);
    m.horizon = number_named(measured.inputs, evidence_.horizon_name);
    m.dimension = number_named(measured.inputs, evidence_.dimension_name);
  }

  void record(const Measured& measured) {
    Measurement m = measured.measurement;
    m.learner = measured.quantity;
    std::erase_if(evidence_.measurements, [&](const Measurement& other) {
      return std::tie(other.instance, other.horizon, other.dimension) ==
             std::tie(m.instance, m.horizon, m.dimension);
    });
    evidence_.measurements.push_back(m);
    if (m.runs > 0) evidence_.error_probability = error_of_a_check;
    evidence_.quantity = measured.quantity;
    evidence_.inputs = format_inputs(measured.inputs);
    evidence_.worst = m;
  }

  /// The last runs depend on the inputs and the seed alone, so that they can be replayed.
  void conclude(const Inputs& inputs, std::string instance) {
    const Replay replay = [&](Transcript<Real>& transcript) {
      Trial<Real> trial(transcript, inputs);
      claim_.in_real(trial);
    };
    std::string failure;
    const auto measured = [&](const Simulating& how) -> std::optional<Measured> {
      try {
        return measure_claim(script_, replay, how);
      } catch (const Undefined& undefined) {  // Perhaps only at the estimates.
        failure = undefined.what();
      } catch (const Undecided& undecided) {
        failure = undecided.what();
      }
      return std::nullopt;
    };
    std::uint64_t work_of_a_batch = 0;
    measured({.runs = batch, .work_of_runs = &work_of_a_batch});
    Simulating fresh = settings(
        "confirmation",
        runs_for({0, 20 + static_cast<double>(work_of_a_batch) / batch}, work_ / 4, most_runs),
        number_named(inputs, evidence_.horizon_name));
    fresh.work_of_audits = work_of_a_light_audit;
    failure.clear();
    std::optional<Measured> last = measured(fresh);
    if (last && (last->looks_false || last->runs_without_value > 0) && !hurried()) {
      fresh.work_of_audits = work_of_a_full_audit;
      last = measured(fresh);
    }
    if (!failure.empty()) evidence_.doubt = "the runs gave it no value: " + failure;
    if (!last) return;
    label(*last, std::move(instance));
    record(*last);
    judge_doubts(*last, fresh.work_of_audits == work_of_a_full_audit);
  }

  void judge_doubts(const Measured& last, bool audited) {
    const Measurement& m = last.measurement;
    if (last.runs_without_value > 0) {
      evidence_.notes.push_back(
          fmt::format("{} of {} runs had no finite value in floating point, and were counted in "
                      "the claim's favour.",
                      last.runs_without_value, m.runs));
    }
    if (!last.objection.reason.empty() && (last.looks_false || last.objection.is_undefined)) {
      evidence_.doubt = last.objection.reason;
    } else if (!last.objection.reason.empty()) {
      evidence_.notes.push_back(fmt::format("The estimate may be off: {}.", last.objection.reason));
    } else if (last.looks_false && !m.breaks_bound()) {
      evidence_.doubt = "the estimate breaks the claim, but no confidence limit does";
    } else if (m.breaks_bound() && m.runs > 0 && !audited) {
      evidence_.doubt = "the time ran out before the runs were audited";
    }
    if (!m.is_beyond_bound() || hurried() || effort_.at || (m.is_equation && !last.looks_false))
      return;
    announce("summing over all outcomes");
    if (judge(claim_, last.inputs, work_of_an_exact_try).outcome != Outcome::violated) return;
    evidence_.suspect =
        SuspectGame{"", [body = claim_.in_real, inputs = last.inputs](Trial<Real>& given) {
                      Trial<Real> trial(given.transcript(), inputs);
                      body(trial);
                    }};
  }

  const Claim& claim_;
  const language::Script& script_;
  const Effort& effort_;
  double work_;
  Layout layout_;
  std::vector<Measured> found_;
  Evidence evidence_;
  bool failed_before_ = false;
};

}  // namespace

Evidence gather_evidence(const Claim& claim, const language::Script& script,
                         const std::string& horizon, const Effort& effort) {
  Gatherer gatherer(claim, script, effort);
  return effort.at ? std::move(gatherer).at(*effort.at, horizon)
                   : std::move(gatherer).anywhere(horizon);
}

}  // namespace lemmacheck::detail
