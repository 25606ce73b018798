#include <lemmacheck/search/detail/simpler.hpp>

#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/search/detail/simple_numbers.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::array digit_counts{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 32, 45};
constexpr int most_removed = 200;

std::vector<Real> simpler_numbers(const Real& x, const Block<Real>& block) {
  std::vector<Real> options{0,         1,          -1,           2, -2, Real::ratio(1, 2), -x,
                            block.low, block.high, anchor(block)};
  if (block.kind == Block<Real>::Kind::integers && std::abs(x.to_double()) <= largest_integer) {
    for (Real step = floor(abs(x - anchor(block)) / 2); step > 0; step = floor(step / 2)) {
      options.push_back(x > anchor(block) ? x - step : x + step);
    }
  } else if (x != 0) {
    for (const Real& fraction : convergents(x, 8)) options.push_back(fraction);
    for (const int digits : digit_counts) {
      const long decimals = digits - 1 - decade(x);
      const Real nearest = round_to_places(x, decimals);
      const Real unit = power_of_ten(-decimals);
      options.insert(options.end(), {nearest, nearest < x ? nearest + unit : nearest - unit});
      if (nearest == x) break;
    }
    // Extremes, and tiny distances from a simple point, are pulled toward everyday sizes.
    const Real& end = x - block.low < block.high - x ? block.low : block.high;
    for (const Real& centre : {Real(0), simplest_within(x, Real::ratio(1, 1000)), end}) {
      if (x == centre || !is_finite(centre)) continue;
      const long power = decade(x - centre);
      std::vector<long> milder{power / 4, power - (power > 0 ? 1 : -1), power};
      for (long step = power / 2; step != 0; step /= 2) milder.push_back(power - step);
      for (const long exponent : milder)
        options.push_back(centre + (x > centre ? 1 : -1) * power_of_ten(exponent));
    }
  }
  std::vector<std::pair<double, Real>> ranked;
  const double cost = complexity(x);
  for (const Real& y : options) {
    if (!y.is_exact() || y.is_infinite() || y < block.low || y > block.high) continue;
    if ((block.low_open && y == block.low) || (block.high_open && y == block.high)) continue;
    if (block.kind == Block<Real>::Kind::integers && !y.is_integer()) continue;
    if (const double next = complexity(y); next < cost) ranked.emplace_back(next, y);
  }
  std::ranges::sort(ranked);
  options.clear();
  for (const auto& [next, y] : ranked) {
    if (options.empty() || options.back() != y) options.push_back(y);
  }
  return options;
}

void round_segment(Segment<Real>& segment, const std::invocable<const Real&> auto& round) {
  if (segment.is_integer()) return;
  for (Real& x : segment.values) x = round(x);
  for (Index row = 0; segment.is_distribution() && row < segment.block.rows; ++row)
    balance(segment, row);
}

/// Lowers the size at `place` by one, and removes `index` along every later axis of that length.
void remove_index(Tape<Real>& tape, Position place, Index index) {
  const Index size = tape[place.segment].values[0].to_integer();
  tape[place.segment].values[0] = size - 1;
  for (Segment<Real>& segment : std::span(tape).subspan(place.segment + 1)) {
    Block<Real>& block = segment.block;
    const bool rows = block.rows == size && size > 1;
    const bool columns = block.columns == size;
    std::vector<Real> kept;
    for (Index i = 0; i < segment.size(); ++i) {
      if (!(rows && i / block.columns == index) && !(columns && i % block.columns == index)) {
        kept.push_back(segment.values[i]);
      }
    }
    segment.values = std::move(kept);
    block.rows -= rows ? 1 : 0;
    block.columns -= columns ? 1 : 0;
  }
}

std::vector<Proposal> smaller_sizes(const Tape<Real>& tape, Position place) {
  const Segment<Real>& segment = tape[place.segment];
  const Real& size = segment.values[0];
  const bool sizes_an_array =
      std::ranges::any_of(std::span(tape).subspan(place.segment + 1), [&](const auto& later) {
        return later.size() > 1 && (later.block.rows == size || later.block.columns == size);
      });
  std::vector<Proposal> result;
  for (const Real& smaller : simpler_numbers(size, segment.block)) {
    for (int resize = 0; resize < (sizes_an_array ? 3 : 1); ++resize) {
      result.push_back({[=](Tape<Real>& edited) { edited[place.segment].values[0] = smaller; },
                        static_cast<Resize>(resize)});
    }
  }
  for (Index i = 0; sizes_an_array && size > segment.block.low && i < min(size, most_removed);
       ++i) {
    result.push_back({[=](Tape<Real>& edited) { remove_index(edited, place, i); }});
  }
  return result;
}

std::vector<Proposal> rounder_arrays(const Tape<Real>& tape, Index index) {
  std::vector<Proposal> result;
  const auto propose = [&](bool all, const std::function<Real(const Real&)>& round) {
    result.push_back({[=](Tape<Real>& edited) {
      for (Index s = 0; s < std::ssize(edited); ++s) {
        if (all || s == index) round_segment(edited[s], round);
      }
    }});
  };
  const Segment<Real>& segment = tape[index];
  for (const Real& constant : {Real(0), Real(1), segment.values[0]}) {
    result.push_back(
        {[=](Tape<Real>& edited) { std::ranges::fill(edited[index].values, constant); }});
  }
  Real largest;
  for (const Real& x : segment.values) largest = max(largest, abs(x));
  if (largest > 0) propose(false, [=](const Real& x) { return (x / largest).midpoint(); });
  for (const bool all : {true, false}) {
    for (const int parts : {1, 2, 4}) {
      propose(all, [=](const Real& x) { return round_to_places(x * parts, 0) / parts; });
    }
    for (const int digits : digit_counts) {
      propose(all, [=](const Real& x) { return round_to_places(x, digits); });
      propose(all, [=](const Real& x) {
        return x == 0 ? x : round_to_places(x, digits - 1 - decade(x));
      });
    }
  }
  return result;
}

std::vector<Proposal> simpler_entries(const Tape<Real>& tape, Position place) {
  const Segment<Real>& segment = tape[place.segment];
  std::vector<Proposal> result;
  for (const Real& simpler : simpler_numbers(segment.values[place.entry], segment.block)) {
    result.push_back({[=](Tape<Real>& whole) {
      Segment<Real>& edited = whole[place.segment];
      edited.values[place.entry] = simpler;
      if (edited.is_distribution())
        balance(edited, place.entry / edited.block.columns, place.entry);
    }});
  }
  return result;
}

}  // namespace

std::pair<Index, double> complexity(const Tape<Real>& tape) {
  std::pair<Index, double> total{0, 0};
  for (const Segment<Real>& segment : tape) {
    total.first += segment.size();
    for (const Real& x : segment.values) total.second += complexity(x);
  }
  return total;
}

std::vector<Position> places(const Tape<Real>& tape) {
  std::vector<Position> result;
  for (Index s = 0; s < std::ssize(tape); ++s) {
    if (tape[s].size() > 0) result.push_back({s, -1});
  }
  for (Index s = 0; s < std::ssize(tape); ++s) {
    for (Index i = 0; tape[s].size() > 1 && i < tape[s].size(); ++i) result.push_back({s, i});
  }
  return result;
}

std::vector<Proposal> proposals(const Tape<Real>& tape, Position place) {
  if (place.entry >= 0) return simpler_entries(tape, place);
  const Segment<Real>& segment = tape[place.segment];
  if (segment.size() > 1) return rounder_arrays(tape, place.segment);
  if (segment.is_integer()) return smaller_sizes(tape, place);
  std::vector<Proposal> result = simpler_entries(tape, {place.segment, 0});
  // Inputs that must stay close to each other only simplify together.
  for (const int digits : {0, 1, 2, 4, 8})
    result.push_back({[=](Tape<Real>& edited) { edited = snapped(edited, digits); }});
  return result;
}

}  // namespace lemmacheck::detail
