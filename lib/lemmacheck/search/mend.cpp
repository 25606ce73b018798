#include <lemmacheck/search/detail/mend.hpp>

#include <utility>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/search/detail/inquiry.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_secant_steps = 10;
constexpr std::size_t most_gradient_entries = 300;

template <ClaimScalar T>
bool fails_same_assumption(const Reading<T>& a, const Reading<T>& b) {
  return a.rejected() && a.assumptions_met == b.assumptions_met && is_finite(a.gap);
}

/// A short step that stays inside the block.
template <ClaimScalar T>
T inward_step(const Segment<T>& segment, const T& x) {
  const double size = segment.is_integer() ? 1
                                           : 1e-6 * std::min(natural_scale(segment.block, x),
                                                             1e-3 + std::abs(to_double(x)));
  const T step = roughly<T>(size);
  return x + step < segment.block.high ? step : T(-step);
}

}  // namespace

template <ClaimScalar T>
auto Mender<T>::random_line(const Tape<T>& tape) -> Line {
  Dice& dice = inquiry_.dice;
  Index index = dice.below(std::ssize(tape));
  // Integers are often sizes, and assumptions are mostly about the later inputs.
  if (tape[index].is_integer()) index = std::max(index, dice.below(std::ssize(tape)));
  const Segment<T>& segment = tape[index];
  if (segment.size() == 0) return {};
  Line line;
  if (segment.size() > 1 && !segment.is_integer() && dice.chance(0.35)) {
    // Scale the array, or pull it toward a constant or toward another input.
    const Segment<T>& other = dice.one_of(tape);
    const bool toward_other = &other != &segment && other.size() == segment.size();
    const T centre =
        segment.is_distribution() ? ratio<T>(1, segment.block.columns) : anchor(segment.block);
    for (Index i = 0; i < segment.size(); ++i) {
      line.push_back(
          {{index, i}, ((toward_other ? other.values[i] : centre) - segment.values[i]) / 1024});
    }
    return line;
  }
  const Index entry = dice.below(segment.size());
  line.push_back({{index, entry}, inward_step(segment, segment.values[entry])});
  if (segment.is_distribution()) {
    const Index columns = segment.block.columns;
    line.push_back({{index, entry - entry % columns + dice.below(columns)}, -line[0].second});
  }
  return line;
}

template <ClaimScalar T>
auto Mender<T>::gradient(const Tape<T>& tape, const Reading<T>& reading) -> Line {
  Line line;
  double steepest = 0;
  std::size_t tried = 0;
  for (Index s = 0; s < std::ssize(tape); ++s) {
    for (Index i = 0; !tape[s].is_integer() && i < tape[s].size(); ++i) {
      const T& x = tape[s].values[i];
      if (x == tape[s].block.low || x == tape[s].block.high || ++tried > most_gradient_entries)
        continue;
      if (inquiry_.stage_over()) return {};
      Tape<T> moved = tape;
      const T step = inward_step(tape[s], x);
      moved[s].values[i] += step;
      const Reading<T>& next = inquiry_.run(moved);
      if (!next.accepted() && !fails_same_assumption(next, reading)) continue;
      const double change = to_double(T((next.accepted() ? T(0) : next.gap) - reading.gap));
      steepest = std::max(steepest, std::abs(change));
      if (change != 0) line.push_back({{s, i}, step * roughly<T>(change)});
    }
  }
  for (auto& entry : line) entry.second /= roughly<T>(steepest);
  return line;
}

template <ClaimScalar T>
const Reading<T>& Mender<T>::follow(Tape<T>& tape, const Line& line, Reading<T> start) {
  const Tape<T> origin = tape;
  const auto run_at = [&](const T& distance) -> const Reading<T>& {
    tape = origin;
    for (const auto& [at, step] : line) {
      if (at.segment < std::ssize(tape) && at.entry < tape[at.segment].size()) {
        tape[at.segment].values[at.entry] += distance * step;
      }
    }
    return inquiry_.run(tape);
  };
  // The secant method may close in from outside for ever, so it aims a little inside.
  const auto target = [&](int step) {
    if (start.gap_relation == Relation::equal) return T(0);
    if (step < 2 && !is_strict(start.gap_relation)) return T(0);
    const double least = std::same_as<T, Real> ? 0 : 1e-15 * start.gap_size;
    return roughly<T>(std::max(least, std::abs(to_double(start.gap)) * (step < 6 ? 1e-9 : 1e-3)));
  };
  T previous(0);
  T previous_gap = start.gap;
  T distance(1);
  for (int step = 0;; ++step) {
    const Reading<T>& reading = run_at(distance);
    if (!fails_same_assumption(reading, start) || reading.gap == previous_gap ||
        step == (std::same_as<T, Real> ? 3 : most_secant_steps)) {
      return reading;
    }
    T change = midpoint(
        T((target(step) - reading.gap) * (distance - previous) / (reading.gap - previous_gap)));
    if (step > 0) change = from_double<T>(std::isnan(to_double(change)) ? 0 : to_double(change));
    if (!is_finite(change)) return reading;
    previous_gap = reading.gap;
    previous = std::exchange(distance, distance + change);
  }
}

template <ClaimScalar T>
const Reading<T>& Mender<T>::mend(Tape<T>& tape, const Reading<T>& reading, int obstacles) {
  const Precision precision(Inquiry::steering_digits);
  const Reading<T>* latest = &reading;
  for (int attempt = 0;
       attempt < 4 && latest->rejected() && is_finite(latest->gap) && !tape.empty(); ++attempt) {
    if (score(*latest, {}).obstacles <= obstacles) break;
    const Reading<T> start = *latest;
    if (steady_) {
      auto [known, is_new] = gradients_.try_emplace(start.assumptions_met);
      if (is_new) known->second = gradient(tape, start);
      latest = &follow(tape, known->second, start);
      if (fails_same_assumption(*latest, start)) break;
    } else {
      const Tape<T> before = tape;
      latest = &follow(tape, random_line(tape), start);
      if (!latest->accepted() && score(start, {}) < score(*latest, {}))
        latest = &inquiry_.run(tape = before);
    }
  }
  return *latest;
}

template class Mender<double>;
template class Mender<Real>;

}  // namespace lemmacheck::detail
