#include <lemmacheck/check/detail/slack_curve.hpp>

#include <lemmacheck/certify/judge.hpp>
#include <lemmacheck/check/detail/budget.hpp>
#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int grid_steps = 128;

/// Learns the first block that a claim asks for, and stops the claim there.
struct FirstBlock : Choices<double> {
  std::span<const double> draw(const Block<double>& asked) override {
    block = asked;
    throw EmptyDomain();
  }
  std::optional<Block<double>> block;
};

std::optional<Block<double>> first_block(const Claim& claim) {
  FirstBlock choices;
  Transcript<double> transcript;
  Trial<double> trial(transcript, choices);
  try {
    claim.in_double(trial);
  } catch (...) {  // Only the block is wanted.
  }
  return choices.block;
}

/// Coarse points first, so that a costly claim still gets a whole curve.
std::vector<Real> abscissas(const Block<double>& block, const Real& focus) {
  const double centre = std::max(block.low, std::min(0.0, block.high));
  const double reach = std::max(3.0, 2 * std::abs(focus.to_double() - centre));
  const double low = std::isinf(block.low) ? centre - reach : block.low;
  const double high = std::isinf(block.high) ? centre + reach : block.high;
  const bool whole = block.kind == Block<double>::Kind::integers;
  const bool logarithmic = low > 0 && high > 1000 * low;
  if (!std::isfinite(high - low)) return {};
  const auto exact = [&](double x) {
    return Real::parse(fmt::format("{:.12g}", whole ? std::round(x) : x));
  };
  std::vector<Real> points{focus, exact(low), exact(high)};
  for (int steps = 2; steps <= grid_steps; steps *= 2) {
    for (int i = 1; i < steps; i += 2) {
      const double share = static_cast<double>(i) / steps;
      points.push_back(
          exact(logarithmic ? low * std::pow(high / low, share) : low + share * (high - low)));
    }
  }
  for (int halvings = 7; halvings < 25; halvings += 2) {
    const Real step = exact(std::ldexp(high - low, -halvings));
    points.insert(points.end(), {focus - step, focus + step});
  }
  return points;
}

}  // namespace

std::optional<SlackCurve> trace_slack(const Claim& claim, const Inputs& focus,
                                      std::uint64_t work_so_far) {
  if (focus.size() != 1 || focus[0].axes != 0) return std::nullopt;
  const auto block = first_block(claim);
  if (!block) return std::nullopt;
  const std::uint64_t work = std::clamp(work_so_far / 8, second / 40, second / 4);
  const std::uint64_t last_work = work_done() + work;
  SlackCurve curve{.variable = focus[0].name};
  Inputs inputs = focus;
  for (const Real& x : abscissas(*block, focus[0].entries(0, 0))) {
    if (work_done() > last_work) break;
    inputs[0].entries(0, 0) = x;
    try {
      const Judgement judgement = judge(claim, inputs, work);
      if (judgement.outcome > Outcome::violated) continue;
      const double margin = slack(*judgement.comparison).to_double();
      if (std::isfinite(margin) && std::isfinite(x.to_double()))
        curve.points.push_back({x.to_double(), margin, judgement.outcome == Outcome::violated});
    } catch (const InputError&) {  // Elsewhere the claim has more inputs, or is too costly.
      return std::nullopt;
    }
  }
  std::ranges::stable_sort(curve.points, {}, &SlackCurve::Point::x);
  curve.points.erase(std::ranges::unique(curve.points, {}, &SlackCurve::Point::x).begin(),
                     curve.points.end());
  return curve.points.size() > 2 ? std::optional(curve) : std::nullopt;
}

}  // namespace lemmacheck::detail
