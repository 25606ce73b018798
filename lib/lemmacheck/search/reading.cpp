#include <lemmacheck/search/detail/reading.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int most_obstacles = 1'000'000;

template <ClaimScalar T>
double size_of(const Comparison<T>& c) {
  return std::abs(to_double(c.left)) + std::abs(to_double(c.right));
}

template <ClaimScalar T>
Margin margin_of(const Comparison<T>& c) {
  const T margin = slack(c);
  // An enclosure of zero has no sign, whatever its midpoint.
  const bool signless = std::same_as<T, Real> && !certainly_less(T(0), T(abs(margin)));
  return {c.site->line * 16 + c.link, signless ? 0 : to_double(margin), size_of(c), c.relation};
}

}  // namespace

bool Margin::fails() const { return slack < 0 || (slack == 0 && is_strict(relation)); }

template <ClaimScalar T>
void read(const Transcript<T>& transcript, Reading<T>& reading) {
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
  for (const Comparison<T>& c : transcript.claims) {
    Margin margin = margin_of(c);
    if (!std::isfinite(margin.size)) {
      reading.infinite = true;
      if (std::isnan(margin.slack) || margin.fails()) reading.state = State::broken;
      margin.slack = margin.size = 1e300;
    }
    const auto same = std::ranges::find(reading.margins, margin.link, &Margin::link);
    if (same == reading.margins.end()) {
      reading.margins.push_back(margin);
    } else if (std::pair(!margin.fails(), score(margin, Lens::relative)) <
               std::pair(!same->fails(), score(*same, Lens::relative))) {
      *same = margin;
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

template void read(const Transcript<double>&, Reading<double>&);
template void read(const Transcript<Real>&, Reading<Real>&);
template Score score(const Reading<double>&, const Goal&);
template Score score(const Reading<Real>&, const Goal&);

}  // namespace lemmacheck::detail
