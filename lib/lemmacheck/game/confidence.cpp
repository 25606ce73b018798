#include <array>
#include <numeric>

#include <lemmacheck/game/confidence.hpp>

namespace lemmacheck {
namespace {

/// The capital is split between gamblers who each stake a fixed fraction of theirs on every sample.
/// The boldest gets most, since runs of a learner usually vary far less than they could.
constexpr std::array stakes{1.0,  0.9,  0.7,  0.5,  0.35, 0.25,  0.18,  0.12,
                            0.08, 0.05, 0.03, 0.02, 0.01, 0.005, 0.002, 0.001};
constexpr double boldest_share = 0.25;
constexpr double other_share = (1 - boldest_share) / (stakes.size() - 1);

/// Far above the rounding of these sums, and far below any width that matters.
constexpr double margin = 1e-9;

/// The final capital from betting that samples from [0, 1] exceed m. Its mean is 1 if theirs is m,
/// and it falls as m grows.
double capital(std::span<const double> samples, double m) {
  constexpr std::size_t group = 16;  // So many factors below 2^40 cannot overflow.
  std::array<double, stakes.size()> log_capital{};
  for (std::size_t first = 0; first < samples.size(); first += group) {
    std::array<double, stakes.size()> growth;
    growth.fill(1);
    for (const double x : samples.subspan(first, min(group, samples.size() - first))) {
      const double payout = x / m;
      for (std::size_t i = 0; i < stakes.size(); ++i)
        growth[i] *= 1 - stakes[i] + stakes[i] * payout;
    }
    for (std::size_t i = 0; i < stakes.size(); ++i) log_capital[i] += log(growth[i]);
  }
  double total = 0;
  for (std::size_t i = 0; i < stakes.size(); ++i)
    total += (i == 0 ? boldest_share : other_share) * exp(log_capital[i]);
  return total;
}

double lower_limit(std::span<const double> samples, double error_probability) {
  double rejected = 0;
  double kept = std::accumulate(samples.begin(), samples.end(), 0.0) / std::ssize(samples);
  while (kept - rejected > margin) {
    const double m = (rejected + kept) / 2;
    (capital(samples, m) * error_probability >= 1 ? rejected : kept) = m;
  }
  return max(0.0, rejected - margin);
}

}  // namespace

Range<double> confidence_limits(std::span<const double> samples, Range<double> range,
                                double error_probability) {
  if (!(error_probability > 0 && error_probability < 1)) {
    throw InputError(fmt::format("the error probability {} is not in (0, 1)", error_probability));
  }
  const double width = range.high - range.low;
  if (!(width >= 0) || !is_finite(width)) {
    throw InputError(fmt::format("[{}, {}] is not a bounded range", range.low, range.high));
  }
  std::vector<double> scaled;
  scaled.reserve(samples.size());
  for (const double x : samples) {
    if (!(range.low <= x && x <= range.high)) {
      throw InputError(fmt::format("the sample {} is outside [{}, {}]", x, range.low, range.high));
    }
    scaled.push_back((x - range.low) / width);
  }
  if (samples.empty() || width == 0) return range;
  const double low = range.low + width * lower_limit(scaled, error_probability / 2);
  for (double& x : scaled) x = 1 - x;
  return {low, range.high - width * lower_limit(scaled, error_probability / 2)};
}

}  // namespace lemmacheck
