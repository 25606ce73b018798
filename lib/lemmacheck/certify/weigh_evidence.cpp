#include <lemmacheck/certify/weigh_evidence.hpp>

#include <fmt/core.h>

#include <cmath>

namespace lemmacheck::detail {
namespace {

constexpr double most_error_probability = 1e-6;

std::string describe(const Measurement& m) {
  return fmt::format("on {}, over {} rounds in dimension {}", m.instance, m.horizon, m.dimension);
}

/// Only its last runs can contradict, since only those are audited.
Finding weigh_claim_file(const Evidence& evidence) {
  using Kind = Finding::Kind;
  const Measurement& m = evidence.worst.value();
  const std::string estimate =
      fmt::format("{} {} {:.6g} and the other side is {:.6g}", evidence.quantity,
                  m.runs > 0 ? "averages" : "is", m.regret, m.bound);
  if (!evidence.doubt.empty())
    return {Kind::doubted, fmt::format("{}: {}", evidence.doubt, estimate)};
  if (m.breaks_bound() && m.runs > 0 && evidence.error_probability <= most_error_probability) {
    return {Kind::contradicted,
            fmt::format(
                "{} is at {} {:.6g} and the other side is {:.6g} (mean {:.6g} over {} runs; error "
                "probability at most {:.2g})",
                evidence.quantity, m.is_lower_bound ? "most" : "least",
                m.is_lower_bound ? m.high : m.low, m.bound, m.regret, m.runs,
                evidence.error_probability)};
  }
  if (std::ranges::any_of(evidence.measurements, &Measurement::breaks_bound))
    return {Kind::doubted,
            fmt::format("one measurement breaks the claim, and nothing confirms it: {}", estimate)};
  return {Kind::supported, ""};
}

}  // namespace

Finding weigh(const Evidence& evidence) {
  using Kind = Finding::Kind;
  if (evidence.is_of_claim_file()) return weigh_claim_file(evidence);
  const Measurement* exceeding = nullptr;
  const Measurement* doubtful = nullptr;
  bool supported = false;
  for (const Measurement& m : evidence.measurements) {
    if (m.control) continue;
    const bool confident = m.runs > 0 && evidence.error_probability <= most_error_probability;
    if (m.low > m.bound && confident) {
      if (exceeding == nullptr || m.low * exceeding->bound > exceeding->low * m.bound)
        exceeding = &m;
    } else if (m.low > m.bound || std::isnan(m.low) || std::isnan(m.high) || std::isnan(m.bound)) {
      doubtful = &m;
    }
    supported = supported || (m.high < m.bound && m.bound < m.trivial);
  }
  if (exceeding != nullptr) {
    return {Kind::contradicted,
            fmt::format("{}, the expected regret is at least {:.6g} and the bound is {:.6g} (mean "
                        "{:.6g} over {} runs; error probability at most {:.2g})",
                        describe(*exceeding), exceeding->low, exceeding->bound, exceeding->regret,
                        exceeding->runs, evidence.error_probability)};
  }
  if (doubtful != nullptr) {
    return {Kind::doubted,
            fmt::format("{}, floating point gives a regret of {:.6g} against a bound of {:.6g}, "
                        "which nothing rigorous confirms",
                        describe(*doubtful), doubtful->regret, doubtful->bound)};
  }
  if (supported) return {Kind::supported, ""};
  return {Kind::vacuous,
          "the bound was nowhere both below the trivial one and above the regret's upper limit"};
}

}  // namespace lemmacheck::detail
