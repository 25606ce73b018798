#include <lemmacheck/bound/family.hpp>

namespace lemmacheck {

template <ClaimScalar T>
Game<T> Instance::game() const {
  std::vector<Phase<T>> converted;
  for (const Phase<Real>& phase : phases)
    converted.push_back({phase.rounds, phase.pattern.unaryExpr(&from_real<T>), phase.order});
  return {phased_losses(std::move(converted)), options_in<T>(options)};
}

template Game<double> Instance::game() const;
template Game<Real> Instance::game() const;

double Knobs::next() {
  const Index i = read_++;
  return i < std::ssize(settings_) ? std::clamp(settings_[i], 0.0, 1.0) : 0.5;
}

double Knobs::next_with_ends() { return std::clamp((next() - 0.1) / 0.8, 0.0, 1.0); }

Real Knobs::between(const Real& low, const Real& high) {
  return low + (high - low) * Real::ratio(std::lround(1000 * next_with_ends()), 1000);
}

Real Knobs::magnitude(double low, double high) {
  return short_decimal(pow(10.0, std::lerp(low, high, next_with_ends())));
}

Index Knobs::whole(Index low, Index high) {
  return min(high, low + static_cast<Index>(next() * static_cast<double>(high - low + 1)));
}

Real short_decimal(double x, int digits) { return Real::parse(fmt::format("{:.{}g}", x, digits)); }

Families operator+(Families some, const Families& more) {
  some.insert(some.end(), more.begin(), more.end());
  return some;
}

}  // namespace lemmacheck
