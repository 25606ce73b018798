// Looks along single inputs for a point where a divisor vanishes. One that is irrational can never
// be judged, so all that can be said is that it seems to be there.
#include <utility>

#include <lemmacheck/number/detail/divisors.hpp>
#include <lemmacheck/search/detail/simple_numbers.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

constexpr int grid_steps = 24;
constexpr int narrowings = 64;
constexpr double golden_share = 0.381966;
constexpr int most_bases = 3;

std::vector<double> grid_on(const Block<double>& block) {
  std::vector<double> grid;
  const double width = block.high - block.low;
  for (int i = 0; i <= grid_steps; ++i) {
    if (std::isfinite(width)) grid.push_back(block.low + width * i / grid_steps);
    if (width < 100) continue;
    for (const int side : {-1, 1})
      grid.push_back(anchor(block) + side * std::pow(10.0, 8.0 * i / grid_steps - 2));
  }
  for (const double share : {1e-3, 1e-6})
    grid.insert(grid.end(), {block.low + share * width, block.high - share * width});
  std::erase_if(grid,
                [&](double x) { return !(std::isfinite(x) && block.low <= x && x <= block.high); });
  std::ranges::sort(grid);
  grid.erase(std::ranges::unique(grid).begin(), grid.end());
  return grid;
}

/// The cases that differ from one in the first entry of one segment.
class Line {
 public:
  Line(Inquiry& inquiry, Tape<Real> base, std::size_t segment)
      : inquiry_(inquiry), base_(std::move(base)), segment_(segment) {}

  Tape<Real> at(const Real& x) const {
    Tape<Real> tape = base_;
    tape[segment_].values[0] = x;
    return tape;
  }

  std::optional<double> find_pole(const std::vector<double>& grid) {
    std::vector<std::vector<double>> sizes;
    for (const double x : grid) sizes.push_back(divisors_at(x));
    for (std::size_t i = 1; i + 1 < grid.size(); ++i) {
      const std::size_t count =
          std::min({sizes[i - 1].size(), sizes[i].size(), sizes[i + 1].size()});
      for (std::size_t k = 0; k < count; ++k) {
        if (!(sizes[i][k] < sizes[i - 1][k] && sizes[i][k] <= sizes[i + 1][k])) continue;
        if (const auto x = zero_of(k, grid[i - 1], grid[i], grid[i + 1])) return x;
      }
    }
    return std::nullopt;
  }

 private:
  /// Their sizes; none where the assumptions fail.
  std::vector<double> divisors_at(double x) {
    std::vector<double> sizes;
    if (inquiry_.stage_over()) return sizes;
    Tape<Real> tape = at(Real::exactly(x));
    const DivisorWatch watch;
    if (!inquiry_.glimpse(tape, Precision::default_digits).accepted()) return sizes;
    for (const Real& divisor : watch.divisors()) sizes.push_back(std::abs(divisor.to_double()));
    return sizes;
  }

  double divisor_at(std::size_t k, double x) {
    const std::vector<double> sizes = divisors_at(x);
    return k < sizes.size() ? sizes[k] : NAN;
  }

  /// The size of the largest sides.
  double sides_at(double x) {
    Tape<Real> tape = at(Real::exactly(x));
    const Reading<Real>& reading = inquiry_.glimpse(tape, Precision::default_digits);
    return reading.accepted() ? std::ranges::max(reading.margins, {}, &Margin::size).size : NAN;
  }

  /// By golden sections. A zero is a minimum that is sharp at every scale. It counts only if the
  /// sides blow up, since an algorithm may guard its division, as elimination does by pivoting.
  std::optional<double> zero_of(std::size_t k, double low, double middle, double high) {
    const double aside = 1e-6 * (high - low);
    double least = divisor_at(k, middle);
    for (int step = 0; step < narrowings; ++step) {
      const bool above = high - middle > middle - low;
      const double x = middle + golden_share * ((above ? high : low) - middle);
      const double size = divisor_at(k, x);
      if (std::isnan(size)) return std::nullopt;
      if (size < least) {
        (above ? low : high) = std::exchange(middle, x);
        least = size;
      } else {
        (above ? high : low) = x;
      }
    }
    const bool sharp =
        std::ranges::all_of(std::array{middle - aside, middle + aside}, [&](double x) {
          return divisor_at(k, x) > 20 * least && sides_at(middle) > 10 * sides_at(x);
        });
    return sharp ? std::optional(middle) : std::nullopt;
  }

  Inquiry& inquiry_;
  Tape<Real> base_;
  std::size_t segment_;
};

std::string describe_point(const Inputs& inputs) {
  std::string text;
  for (const Input& input : inputs) {
    std::string value;
    for (Index i = 0; i < std::min<Index>(input.entries.size(), 4); ++i)
      value += (i > 0 ? ", " : "") +
               input.entries(i / input.entries.cols(), i % input.entries.cols()).decimal(9);
    if (input.axes > 0)
      value = fmt::format("[{}{}]", value, input.entries.size() > 4 ? ", ..." : "");
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", input.name, value);
  }
  return text;
}

}  // namespace

std::optional<std::string> find_pole(Inquiry& inquiry) {
  for (int visit = 0; visit < most_bases && !inquiry.stage_over(); ++visit) {
    Tape<Real> base;
    inquiry.sizes.reach = 0.3;
    const bool accepted = inquiry.run(base, {.mood = Mood::plain}).accepted();
    inquiry.sizes.reach = 1;
    if (!accepted && !inquiry.accepted.empty())
      base = to_exact(inquiry.dice.one_of(inquiry.accepted.tapes()));
    base = snapped(base, 1);
    const Tape<double> rounded = to_rounded(base);
    for (std::size_t s = 0; s < base.size(); ++s) {
      if (base[s].is_integer() || base[s].size() == 0) continue;
      Line line(inquiry, base, s);
      const std::optional<double> x = line.find_pole(grid_on(rounded[s].block));
      if (!x) continue;
      // A simple zero can be judged, and then there is nothing left to guess.
      const Real point =
          simplest_within(Real::exactly(*x), roughly<Real>(1e-12 * (1 + std::abs(*x))));
      Tape<Real> tape = line.at(point);
      const Judgement judgement = inquiry.judge(tape);
      if (judgement.outcome == Outcome::undefined) return std::nullopt;
      if (point.denominator() > 100'000 || (base[s].is_distribution() && point != 0))
        return describe_point(judgement.inputs);
    }
  }
  return std::nullopt;
}

}  // namespace lemmacheck::detail
