#include <lemmacheck/bound/detail/settle.hpp>
#include <lemmacheck/bound/measure.hpp>
#include <lemmacheck/claim/detail/program_name.hpp>

namespace lemmacheck {
namespace {

/// One measurement to make: of the bound itself, or of a family's control.
struct Job {
  const Bound* bound;
  Pick pick;
};

std::vector<Job> plan(const Bound& bound, const Effort& effort) {
  std::vector<Job> jobs;
  for (Pick& pick : replayed_instances(bound, effort.thorough)) {
    jobs.push_back({&bound, pick});
    pick.size.runs = 0;
    if (const Bound* control = find_bound(pick.family->control)) jobs.push_back({control, pick});
  }
  return jobs;
}

Index runs_for(const Pick& pick, const Effort& effort) {
  const Index runs = usual_runs(pick.size);
  // A stored instance is quoted by its mean, which a few runs would leave to chance.
  if (!pick.knobs.empty()) return max<Index>(runs, 32) * (effort.thorough ? 8 : 2);
  return effort.thorough && pick.size.runs == 0 ? 2 * runs : runs;
}

std::string shell_word(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

std::string saving_command(const Bound& bound, const Pick& pick) {
  return fmt::format("{} adversary {} --replay --family {} -n {} -k {} --out instance",
                     detail::program_name(), bound.id, shell_word(pick.family->name), pick.size.n,
                     pick.size.k);
}

}  // namespace

Evidence gather_evidence(const Bound& bound, const Effort& effort) {
  const std::vector<Job> jobs = plan(bound, effort);
  Evidence evidence{.stated_exponent = bound.exponent};
  int excluded = 0;
  for (const auto& [measured, pick] : jobs) {
    const std::string purpose =
        fmt::format("{} {} {} {}", measured->id, pick.name(), pick.size.n, pick.size.k);
    const Sampling sampling{runs_for(pick, effort), derive_seed(effort.seed, purpose),
                            most_error / static_cast<double>(jobs.size())};
    std::optional<Measurement> result = measure(*measured, pick, sampling);
    if (!result) {
      ++excluded;
      continue;
    }
    result->control = measured != &bound;
    if (result->runs == 0 && result->regret > result->bound && !result->control &&
        !evidence.suspect) {
      const auto settled = detail::settle(bound, pick, *result);
      if (settled && settled->breaks_bound) evidence.suspect = settled->game;
    }
    if (result->runs > 0) evidence.error_probability = most_error;
    if (!result->control && (!evidence.worst || tightness(*result) > tightness(*evidence.worst))) {
      evidence.worst = result;
      evidence.worst_command = saving_command(bound, pick);
    }
    evidence.measurements.push_back(std::move(*result));
  }
  evidence.notes.emplace_back(
      bound.algorithm.holds == Holds::along_every_path
          ? "The bound is about every sequence of losses, adaptive or not."
          : "The bound is about the expected regret against losses fixed in advance.");
  if (excluded > 0) {
    evidence.notes.push_back(fmt::format(
        "{} of {} long instances fail a hypothesis and were not run.", excluded, jobs.size()));
  }
  return evidence;
}

}  // namespace lemmacheck
