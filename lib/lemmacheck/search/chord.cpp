#include <lemmacheck/search/detail/chord.hpp>

#include <lemmacheck/search/detail/inquiry.hpp>
#include <lemmacheck/search/detail/simple_numbers.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_chord_steps = 14;

Tape<Real> between(const Tape<Real>& from, Tape<Real> to, const Real& share) {
  for (std::size_t s = 0; s < std::min(from.size(), to.size()); ++s) {
    if (to[s].is_integer() || from[s].size() != to[s].size()) continue;
    for (Index i = 0; i < to[s].size(); ++i) {
      to[s].values[i] = from[s].values[i] + share * (to[s].values[i] - from[s].values[i]);
    }
  }
  return to;
}

}  // namespace

std::optional<Tape<Real>> along_chord(Inquiry& inquiry, Tape<Real> solution, Tape<Real> target,
                                      int places) {
  const Precision precision(Inquiry::steering_digits);
  for (std::size_t s = 0; s < std::min(solution.size(), target.size()); ++s) {
    if (target[s].is_integer()) {
      solution[s] = target[s];
    } else {
      for (Real& x : target[s].values) x = round_to_places(x, places);
    }
  }
  if (!inquiry.run(solution, {.resize = Resize::pad}).accepted()) return std::nullopt;
  const Reading<Real> start = inquiry.run(target);
  if (start.accepted()) return target;
  if (!start.rejected() || !is_finite(start.gap)) return std::nullopt;

  Real previous = 1;
  Real previous_gap = start.gap;
  Real share = Real::ratio(999'999, 1'000'000);
  for (int step = 0; step < most_chord_steps; ++step) {
    Tape<Real> tape = between(solution, target, share);
    const Reading<Real>& reading = inquiry.run(tape);
    if (!reading.accepted() &&
        (!reading.rejected() || !is_finite(reading.gap) || reading.gap == previous_gap))
      break;
    if (reading.accepted() || abs(reading.gap) < Real::parse("1e-55")) {
      return between(solution, target, simplest_within(share, Real::parse("1e-45"), 100));
    }
    const Real next = share - reading.gap * (share - previous) / (reading.gap - previous_gap);
    previous = share;
    previous_gap = reading.gap;
    share = round_to_places(next, 80);
  }
  return std::nullopt;
}

}  // namespace lemmacheck::detail
