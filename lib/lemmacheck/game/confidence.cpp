#include <array>
#include <bit>

#include <lemmacheck/game/confidence.hpp>
#include <lemmacheck/game/detail/excesses.hpp>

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

/// A value from [0, 1], and how many samples have it.
using Repeated = std::pair<double, Index>;

/// The final capital from betting that nonnegative samples exceed m. Its mean is 1 if theirs is m,
/// and it falls as m grows.
double capital(std::span<const Repeated> samples, double m) {
  constexpr std::size_t group = 16;  // So many factors below 2^40 cannot overflow.
  std::array<double, stakes.size()> log_capital{};
  for (std::size_t first = 0; first < samples.size();) {
    const Index times = samples[first].second;
    const std::size_t last = min(first + group, samples.size());
    std::array<double, stakes.size()> growth;
    growth.fill(1);
    for (; first < last && samples[first].second == times; ++first) {
      const double payout = samples[first].first / m;
      for (std::size_t i = 0; i < stakes.size(); ++i)
        growth[i] *= 1 - stakes[i] + stakes[i] * payout;
    }
    for (std::size_t i = 0; i < stakes.size(); ++i)
      log_capital[i] += static_cast<double>(times) * log(growth[i]);
  }
  double total = 0;
  for (std::size_t i = 0; i < stakes.size(); ++i)
    total += (i == 0 ? boldest_share : other_share) * exp(log_capital[i]);
  return total;
}

double lower_limit(std::span<const Repeated> samples, double error_probability) {
  double total = 0;
  double count = 0;
  for (const auto& [x, times] : samples) {
    total += x * static_cast<double>(times);
    count += static_cast<double>(times);
  }
  double rejected = 0;
  double kept = total / count;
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
  std::vector<Repeated> scaled;
  scaled.reserve(samples.size());
  for (const double x : samples) {
    if (!(range.low <= x && x <= range.high)) {
      throw InputError(fmt::format("the sample {} is outside [{}, {}]", x, range.low, range.high));
    }
    scaled.emplace_back((x - range.low) / width, 1);
  }
  if (samples.empty() || width == 0) return range;
  const double low = range.low + width * lower_limit(scaled, error_probability / 2);
  for (Repeated& sample : scaled) sample.first = 1 - sample.first;
  return {low, range.high - width * lower_limit(scaled, error_probability / 2)};
}

void detail::Excesses::add(double x) {
  constexpr int dropped_bits = 40;
  const double kept = x >= 1e-150 ? min(x, 1e150) : 0;
  ++counts_[std::bit_cast<std::uint64_t>(kept) >> dropped_bits << dropped_bits];
}

double detail::Excesses::least_mean(double error_probability) const {
  std::vector<Repeated> samples;
  for (const auto& [bits, times] : counts_)
    samples.emplace_back(std::bit_cast<double>(bits), times);
  const double largest = samples.empty() ? 0 : std::ranges::max(samples).first;
  if (largest == 0) return 0;
  for (Repeated& sample : samples) sample.first /= largest;
  std::ranges::sort(samples, {}, [](const Repeated& x) { return std::pair(x.second, x.first); });
  charge_work(1500 * samples.size());
  return largest * lower_limit(samples, error_probability);
}

}  // namespace lemmacheck
