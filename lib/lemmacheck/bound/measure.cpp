#include <lemmacheck/bound/detail/evaluation.hpp>
#include <lemmacheck/bound/measure.hpp>

namespace lemmacheck {
namespace {

constexpr double largest_computed_tree = 1000;
constexpr Index longest_computed_tree = 24;
constexpr Index parameter_knobs = 2;

const std::vector<Size>& sizes_of(const Bound& bound, const Family& family) {
  return family.sizes.empty() ? bound.sizes : family.sizes;
}

template <ClaimScalar T>
Game<T> tuned_game(const Bound& bound, const Instance& instance) {
  Game<T> game = instance.game<T>();
  detail::tune(bound, game);
  return game;
}

bool can_compute(const Bound& bound, const Game<double>& game, const AnyLearner<double>& learner) {
  return bound.algorithm.holds == Holds::along_every_path ||
         (game.n() <= longest_computed_tree &&
          learner.tree_size(game.losses) <= largest_computed_tree);
}

/// Moves η and γ up to a hundredfold from the bound's defaults.
void vary_parameters(const Bound& bound, Instance& instance, Knobs& knobs) {
  const Game<double> game = tuned_game<double>(bound, instance);
  const double eta = game.eta * knobs.magnitude(-2, 2).to_double();
  const double gamma = game.gamma * knobs.magnitude(-2, 2).to_double();
  if (eta > 0) instance.options.eta = short_decimal(eta);
  if (gamma > 0) instance.options.gamma = short_decimal(min(gamma, 1.0));
}

void compute(const Bound& bound, const Game<double>& game, const AnyLearner<double>& learner,
             Measurement& result) {
  if (bound.algorithm.holds == Holds::along_every_path) {
    result.regret = learner.simulate(game.losses, {.runs = 1}).back().regret;
    result.bound = detail::simulated_bound(bound, game, {.runs = 1}).regret;
  } else {
    result.regret = detail::tree_regret(learner, game.losses);
    result.bound = detail::tree_bound(bound, game);
  }
  result.low = result.high = result.regret;
}

void sample(const Bound& bound, const Game<double>& game, const AnyLearner<double>& learner,
            Sampling sampling, Measurement& result) {
  if (bound.variable_part) sampling.error_probability /= 2;
  const Checkpoint regret = learner.simulate(game.losses, sampling).back();
  const Checkpoint right = detail::simulated_bound(bound, game, sampling);
  result.runs = sampling.runs;
  result.regret = regret.regret;
  result.bound = right.regret;
  result.low = regret.low - (right.high - right.regret);
  result.high = regret.high + (right.regret - right.low);
}

}  // namespace

std::string Pick::name() const {
  return knobs.empty() ? family->name : fmt::format("{} (searched)", family->name);
}

Size size_for(const Bound& bound, const Family& family, Index n, Index k) {
  const std::vector<Size>& sizes = sizes_of(bound, family);
  if (sizes.empty()) return {n, k};
  Size size = *std::ranges::max_element(
      sizes, {}, [&](const Size& other) { return std::pair(other.k == k, other.n == n); });
  if (size.k != k && (size.width != 0 || size.options.policies || size.options.actions))
    throw InputError(fmt::format("{} declares no instance of dimension {}", bound.id, k));
  if (size.n != n || size.k != k) size.runs = 0;
  size.n = n;
  size.k = k;
  return size;
}

Index count_knobs(const Bound& bound, const Family& family, const Size& size) {
  Knobs knobs;
  family.make(size, knobs);
  return knobs.read() + (knobs.read() > 0 && bound.parameters ? parameter_knobs : 0);
}

Instance make_instance(const Bound& bound, const Pick& pick) {
  Knobs knobs(pick.knobs);
  Instance instance = pick.family->make(pick.size, knobs);
  if (knobs.read() > 0 && bound.parameters) vary_parameters(bound, instance, knobs);
  return instance;
}

Options<Real> reproducing_options(const Bound& bound, const Instance& instance) {
  Options<Real> options = instance.options;
  if (!bound.retune) return options;
  const Game<double> game = tuned_game<double>(bound, instance);
  if (bound.algorithm.takes("eta")) options.eta = short_decimal(game.eta, 15);
  if (bound.algorithm.takes("gamma")) options.gamma = short_decimal(game.gamma, 15);
  return options;
}

Index usual_runs(const Size& size) {
  return size.runs > 0 ? size.runs : std::clamp<Index>(1'000'000 / size.n, 8, 4000);
}

bool is_computed(const Bound& bound, const Pick& pick) {
  const Game<double> game = tuned_game<double>(bound, make_instance(bound, pick));
  return can_compute(bound, game, detail::start(bound.algorithm, game));
}

std::vector<Pick> replayed_instances(const Bound& bound, bool thorough) {
  std::vector<Pick> picks;
  for (const Family& family : bound.families) {
    for (const Size& size : sizes_of(bound, family)) {
      if (size.when == When::thorough && !thorough) continue;
      if (family.fits(size) && count_knobs(bound, family, size) == 0)
        picks.push_back({&family, size});
    }
  }
  for (const StoredInstance& stored : stored_instances()) {
    if (stored.bound != bound.id) continue;
    const auto family = std::ranges::find(bound.families, stored.family, &Family::name);
    if (family == bound.families.end()) {
      throw InputError(
          fmt::format("{} has no family '{}' for a stored instance", bound.id, stored.family));
    }
    Size size = size_for(bound, *family, stored.n, stored.k);
    if (const Index knobs = count_knobs(bound, *family, size); knobs != std::ssize(stored.knobs)) {
      throw InputError(fmt::format(
          "a stored instance of {} has {} knobs, and its family '{}' reads {}; search again",
          bound.id, stored.knobs.size(), stored.family, knobs));
    }
    picks.push_back({&*family, std::move(size), stored.knobs});
  }
  return picks;
}

std::optional<Measurement> measure_roughly(const Bound& bound, const Pick& pick,
                                           const Sampling& sampling) {
  const Game<double> game = tuned_game<double>(bound, make_instance(bound, pick));
  if (detail::failing_hypothesis(bound, game)) return std::nullopt;
  Measurement result{.learner = bound.algorithm.name,
                     .instance = pick.name(),
                     .horizon = game.n(),
                     .dimension = pick.size.k,
                     .trivial = detail::trivial_bound(bound, game),
                     .rate = bound.rate ? bound.rate.in<double>()(game) : 0};
  const AnyLearner<double> learner = detail::start(bound.algorithm, game);
  if (can_compute(bound, game, learner)) {
    compute(bound, game, learner, result);
  } else {
    sample(bound, game, learner, sampling, result);
  }
  return result;
}

std::optional<Measurement> measure(const Bound& bound, const Pick& pick, const Sampling& sampling) {
  std::optional<Measurement> result = measure_roughly(bound, pick, sampling);
  // `double` lets through an instance that misses a hypothesis by a rounding.
  if (result && result->low > result->bound &&
      detail::failing_hypothesis(bound, tuned_game<Real>(bound, make_instance(bound, pick)))) {
    return std::nullopt;
  }
  return result;
}

double tightness(const Measurement& measurement) {
  const double ratio = measurement.regret / max(measurement.bound, 1.0);
  return measurement.bound < measurement.trivial ? ratio : ratio / 2;
}

}  // namespace lemmacheck
