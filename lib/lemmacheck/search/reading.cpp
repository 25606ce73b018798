#include <lemmacheck/search/detail/reading.hpp>

#include <lemmacheck/certify/judge.hpp>
#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_obstacles = 1'000'000;
constexpr double largest_size = 1e200;

template <ClaimScalar T>
double size_of(const Comparison<T>& c) {
  return std::abs(to_double(c.left)) + std::abs(to_double(c.right));
}

Margin margin_of(const Comparison<double>& c) { return {0, slack(c), size_of(c), c.relation}; }

/// Finite sides beyond the range of `double` are scaled into it, and no slack loses its sign.
Margin margin_of(const Comparison<Real>& c) {
  const Real margin = slack(c);
  const double size = size_of(c);
  const bool finite = is_finite(c.left) && is_finite(c.right);
  const double scaled = finite ? std::min(size, largest_size) : size;
  // An enclosure of zero has no sign, whatever its midpoint.
  if (!certainly_less(0, abs(margin))) return {0, 0, scaled, c.relation};
  const bool in_range = !finite || (size < largest_size && size > 1 / largest_size);
  const double kept_size = in_range ? size : size < 1 ? 1 / largest_size : largest_size;
  const double amount = std::abs(in_range ? margin.to_double() : kept_size * relative_slack(c));
  const double sign = certainly_less(0, margin) ? 1 : -1;
  return {0, sign * std::max(amount, std::numeric_limits<double>::min()), kept_size, c.relation};
}

}  // namespace

int Links::number_of(int line, int link) {
  constexpr unsigned probes = 8;
  const unsigned home = 7 * static_cast<unsigned>(line) + static_cast<unsigned>(link);
  for (unsigned probe = 0; probe < probes; ++probe) {
    Slot& slot = slots_[(home + probe) % most];
    if (slot.number < 0) slot = {line, link, count_++};
    if (slot.line == line && slot.link == link) return slot.number;
  }
  return slots_[home % most].number;
}

bool Margin::fails() const { return slack < 0 || (slack == 0 && is_strict(relation)); }

template <ClaimScalar T>
void read(const Transcript<T>& transcript, Links& links, Reading<T>& reading) {
  using State = typename Reading<T>::State;
  reading.margins.clear();
  reading.infinite = false;
  reading.state = transcript.claims.empty() ? State::empty : State::accepted;
  if (transcript.rejected && transcript.claims.empty()) {
    const Comparison<T>& failed = transcript.assumptions.back();
    reading.assumptions_met = static_cast<int>(transcript.assumptions.size()) - 1;
    reading.gap = midpoint(difference(failed));
    reading.gap_size = size_of(failed);
    reading.gap_relation = failed.relation;
    reading.state = std::isnan(to_double(reading.gap)) ? State::broken : State::rejected;
  }
  charge_work((std::same_as<T, Real> ? 400 : 20) * transcript.claims.size());
  std::array<std::uint8_t, Links::most> places{};  // In `margins`, from 1.
  for (const Comparison<T>& c : transcript.claims) {
    Margin margin = margin_of(c);
    margin.link = links.number_of(c.site->line, c.link);
    if (!std::isfinite(margin.size)) {
      reading.infinite = true;
      if (std::isnan(margin.slack) || margin.fails()) reading.state = State::broken;
      margin.slack = margin.size = 1e300;
    }
    std::uint8_t& place = places[margin.link];
    if (place == 0) {
      reading.margins.push_back(margin);
      place = static_cast<std::uint8_t>(reading.margins.size());
    } else if (Margin& same = reading.margins[place - 1];
               std::pair(!margin.fails(), score(margin, Lens::relative)) <
               std::pair(!same.fails(), score(same, Lens::relative))) {
      same = margin;
    }
  }
}

double score(const Margin& margin, Lens lens) {
  constexpr double rounding = 1e-12;
  switch (lens) {
    case Lens::relative:
      return margin.size > 0 ? margin.slack / margin.size : 1;
    case Lens::guarded:
      return (margin.slack + rounding) / (margin.size + rounding);
    case Lens::absolute:
      break;
  }
  return margin.slack;
}

template <ClaimScalar T>
Score score(const Reading<T>& reading, const Goal& goal) {
  if (reading.rejected()) {
    return {most_obstacles - 1 - reading.assumptions_met, std::abs(to_double(reading.gap))};
  }
  if (!reading.accepted()) return {most_obstacles, 0};
  const auto margin = std::ranges::find(reading.margins, goal.link, &Margin::link);
  return margin == reading.margins.end() ? Score{1, 0} : Score{0, score(*margin, goal.lens)};
}

template void read(const Transcript<double>&, Links&, Reading<double>&);
template void read(const Transcript<Real>&, Links&, Reading<Real>&);
template Score score(const Reading<double>&, const Goal&);
template Score score(const Reading<Real>&, const Goal&);

}  // namespace lemmacheck::detail
