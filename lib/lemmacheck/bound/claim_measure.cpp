#include <lemmacheck/bound/detail/claim_measure.hpp>

#include <ranges>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/language/detail/write.hpp>

namespace lemmacheck::detail {
namespace {

using language::Averaged;
using language::Simulation;

/// The means by their values, to tell which side of a comparison is one.
class Means {
 public:
  Means(const language::Script& script, const Simulation& simulation) : script_(script) {
    for (const auto& [key, averaged] : simulation.means()) {
      for (const double x : averaged.value) by_value_.emplace(x, &averaged);
      for (const language::Estimate& output : averaged.outputs)
        largest_error_ = max(largest_error_, error_of(output, averaged));
    }
  }

  const Averaged* at(double x) const {
    const auto found = by_value_.find(x);
    return found == by_value_.end() ? nullptr : found->second;
  }

  /// Noise counts against a comparison, and so does a bound that no probability can pass. Where no
  /// run reaches a threshold, the quantile still tells how near they came.
  double closeness(const Comparison<double>& c) const {
    const Averaged* mean = at(c.left) != nullptr ? at(c.left) : at(c.right);
    const double bound = mean == at(c.left) ? c.right : c.left;
    const double noise =
        2 * (mean != nullptr && mean->outputs.size() == 1 ? error_of(mean->outputs[0], *mean)
                                                          : largest_error_);
    const double size = abs(c.left) + abs(c.right) + noise;
    double score = size > 1e-250 ? (-slack(c) - noise) / size - 1e-9 : -1;
    if (!std::isfinite(score)) score = slack(c) < 0 ? 1 : -1;
    // Where nothing is left to chance, as with no losses at all, a tie shows nothing.
    if (abs(slack(c)) <= 1e-12 * size && c.relation != Relation::equal) score = -1;
    if (mean == nullptr || script_[mean->node].moment != language::Moment::probability || score > 0)
      return score;
    if (points_down(c.relation) == (mean == at(c.left))) return score;
    if (bound > 0.5) score -= min(bound, 1.0) - 0.5;
    if (!mean->tail) return score;
    const auto& tail = *mean->tail;
    const double reached = quantile_at(tail, bound);
    const double beyond = (reached - tail.threshold) / (abs(reached) + abs(tail.threshold));
    return score + (std::isfinite(beyond) ? 0.2 * min(tail.is_upper ? beyond : -beyond, 0.0) : 0);
  }

  static double quantile_at(const language::Tail& tail, double probability) {
    const double share = std::clamp(probability, 0.0, 1.0);
    return tail.quantile(tail.is_upper ? 1 - share : share);
  }

 private:
  /// Runs that all agree may still have missed a rare event.
  static double error_of(const language::Estimate& estimate, const Averaged& averaged) {
    if (estimate.standard_error > 0 || averaged.runs == 0) return estimate.standard_error;
    return max(1.0, abs(estimate.mean.to_double())) / static_cast<double>(averaged.runs);
  }

  const language::Script& script_;
  std::multimap<double, const Averaged*> by_value_;
  double largest_error_ = 0;
};

using Comparisons = std::vector<Comparison<Real>>;

Comparison<double> rounded(const Comparison<Real>& c) {
  return {c.left.to_double(), c.relation, c.right.to_double(), c.site, c.link};
}

/// The comparisons that are certainly reached, once the means give that answer.
Comparisons asked_again(const Replay& replay, Simulation& simulation, Simulation::Answer answer) {
  simulation.answer = answer;
  Transcript<Real> transcript;
  try {
    replay(transcript);
  } catch (const Undecided&) {  // The comparisons before it stand.
  } catch (const Undefined&) {
  }
  const auto open = std::ranges::find_if_not(transcript.assumptions, certainly_holds);
  std::erase_if(transcript.claims, [&](const Comparison<Real>& c) {
    return std::cmp_greater(c.assumptions_before, open - transcript.assumptions.begin());
  });
  return std::move(transcript.claims);
}

const Comparison<Real>* counterpart(const Comparisons& all, std::size_t i,
                                    const Comparison<Real>& c) {
  const bool same = i < all.size() && all[i].site == c.site && all[i].link == c.link &&
                    all[i].relation == c.relation;
  return same ? &all[i] : nullptr;
}

/// The limits take in the uncertainty of both sides, so that they can be held against the bound.
Measurement measurement_of(const Comparison<double>& at_means, bool measures_left,
                           const Comparison<Real>* limited, const Comparison<Real>* ranged) {
  Measurement m{.regret = measures_left ? at_means.left : at_means.right,
                .low = -infinity<double>(),
                .high = infinity<double>(),
                .bound = measures_left ? at_means.right : at_means.left};
  m.is_lower_bound = at_means.relation == Relation::equal
                         ? m.regret < m.bound
                         : points_down(at_means.relation) == measures_left;
  m.is_equation = at_means.relation == Relation::equal;
  m.trivial = m.is_lower_bound ? m.low : m.high;
  if (limited != nullptr && is_finite(m.bound)) {
    const Real excess = measures_left == points_down(limited->relation) ? difference(*limited)
                                                                        : -difference(*limited);
    m.low = m.bound + excess.lower().to_double();
    m.high = m.bound + excess.upper().to_double();
  }
  const bool is_strict =
      at_means.relation == Relation::less || at_means.relation == Relation::greater;
  if (ranged != nullptr && (!is_strict || certainly_holds(*ranged))) {
    const Real& range = measures_left ? ranged->left : ranged->right;
    m.trivial = (m.is_lower_bound ? range.lower() : range.upper()).to_double();
  }
  return m;
}

}  // namespace

Glimpse glimpse(const Claim& claim, const language::Script& script, Choices<double>& choices,
                Simulating settings) {
  const std::uint64_t start = work_done();
  Glimpse seen;
  settings.work_of_runs = &seen.work_of_runs;
  const Simulation simulation(std::move(settings));
  Transcript<double> transcript;
  Trial<double> trial(transcript, choices);
  try {
    claim.in_double(trial);
  } catch (const EmptyDomain&) {
  }
  seen.other_work = work_done() - start - seen.work_of_runs;
  seen.sampled = simulation.runs() > 0;
  const Means means(script, simulation);
  for (const Comparison<double>& c : transcript.claims) {
    if (!std::isunordered(c.left, c.right))
      seen.closeness = max(seen.closeness.value_or(-2), means.closeness(c));
  }
  // Runs that floating point loses will count in the claim's favour.
  if (seen.closeness && seen.sampled)
    *seen.closeness -= 4 * static_cast<double>(simulation.runs_without_value()) /
                       static_cast<double>(simulation.runs());
  return seen;
}

std::optional<Measured> measure_claim(const language::Script& script, const Replay& replay,
                                      Simulating settings) {
  using Answer = Simulation::Answer;
  Simulation simulation(std::move(settings));
  Transcript<Real> first;
  replay(first);
  if (first.claims.empty()) return std::nullopt;
  const Means means(script, simulation);
  const Comparisons limited = asked_again(replay, simulation, Answer::limits);
  const Comparisons spread = asked_again(replay, simulation, Answer::spread);
  const Comparisons ranged = asked_again(replay, simulation, Answer::range);

  const auto fails = [&](const Comparisons& all, std::size_t i) {
    const Comparison<Real>* c = counterpart(all, i, first.claims[i]);
    return c != nullptr && certainly_fails(*c);
  };
  const auto looks_false = [&](std::size_t i) {
    const Comparison<Real>* c = counterpart(spread, i, first.claims[i]);
    const bool is_unbounded =
        c == nullptr || !is_finite(c->left.width()) || !is_finite(c->right.width());
    return fails(limited, i) || fails(spread, i) ||
           (is_unbounded && certainly_fails(first.claims[i]));
  };
  const auto rank = [&](std::size_t i) {
    const Comparison<double> c = rounded(first.claims[i]);
    const Comparison<Real>* own = counterpart(limited, i, first.claims[i]);
    const bool has_mean = means.at(c.left) != nullptr || means.at(c.right) != nullptr ||
                          own == nullptr ||
                          (own->left.width() + own->right.width()).to_double() > 1e-20;
    return std::tuple(fails(limited, i), looks_false(i), has_mean, means.closeness(c));
  };
  const std::size_t i =
      std::ranges::max(std::views::iota(std::size_t{0}, first.claims.size()), {}, rank);
  const Comparison<double> c = rounded(first.claims[i]);
  const Comparison<Real>* own = counterpart(limited, i, first.claims[i]);
  const double left_doubt = own != nullptr ? own->left.width().to_double() : 0;
  const double right_doubt = own != nullptr ? own->right.width().to_double() : 0;
  const bool measures_left = max(left_doubt, right_doubt) > 1e-20
                                 ? left_doubt >= right_doubt
                                 : means.at(c.left) != nullptr || means.at(c.right) == nullptr;
  Measured found{
      .measurement = measurement_of(c, measures_left, own, counterpart(ranged, i, first.claims[i])),
      .inputs = std::move(first.inputs),
      .quantity = measures_left ? "the left side" : "the right side",
      .closeness = means.closeness(c),
      .looks_false = looks_false(i),
      .objection = simulation.objection(),
      .runs_without_value = simulation.runs_without_value()};
  Measurement& m = found.measurement;
  m.runs = simulation.runs();
  if (const Averaged* mean = means.at(m.regret)) {
    found.quantity = language::as_text(script, mean->node);
    if (mean->tail && !m.is_lower_bound && !m.is_equation) {
      m.quantiles =
          Quantiles{mean->tail->quantile(0.1), mean->tail->quantile(0.5), mean->tail->quantile(0.9),
                    Means::quantile_at(*mean->tail, m.bound), mean->tail->threshold};
    }
  }
  return found;
}

}  // namespace lemmacheck::detail
