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

std::string exact_text(const Real& x) {
  const std::string decimal = x.decimal();
  return certainly_equal(Real::parse(decimal), x) ? decimal : x.str();
}

std::string to_csv(const std::vector<Phase<Real>>& phases) {
  // Each number is formatted once, and the rounds are made of places in that list.
  std::vector<std::string> texts;
  std::vector<Phase<double>> places;
  for (const Phase<Real>& phase : phases) {
    Matrix<double> pattern(phase.pattern.rows(), phase.pattern.cols());
    for (Index i = 0; i < pattern.size(); ++i) {
      pattern(i) = static_cast<double>(texts.size());
      texts.push_back(exact_text(phase.pattern(i)));
    }
    places.push_back({phase.rounds, pattern, phase.order});
  }
  std::string csv;
  phased_losses(std::move(places)).for_each_row([&](Index, LossRow<double> row) {
    for (const double place : row) (csv += texts[static_cast<std::size_t>(place)]) += ',';
    csv.back() = '\n';
  });
  return csv;
}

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
