#include <lemmacheck/bound/detail/claim_instance.hpp>

#include <numeric>

#include <lemmacheck/bound/box_games.hpp>

namespace lemmacheck::detail {
namespace {

using Role = Part::Role;

constexpr Index widest_even_choice = 64;
constexpr Index farthest_choice = 100'000;

bool is_by_round(const Part& part) { return part.role >= Role::rounds_in_rows; }

Index knobs_of(const Part& part, const Family& family) {
  if (!is_by_round(part)) return part.knobs;
  Knobs knobs;
  family.make({.n = 2, .k = 2}, knobs);
  return knobs.read();
}

/// From 0 to 1. Hard instances often lie close to an end, so there it moves by powers of ten.
Real share_from(Knobs& knobs) {
  const Real even = knobs.between(0, 1);
  const Real edge = min(even, 1 - even);
  if (edge == 0 || 4 * edge >= 1) return even;
  const Real near = short_decimal(0.25 * pow(10.0, 16 * (edge.to_double() - 0.25)), 2);
  return 2 * even < 1 ? near : 1 - near;
}

/// The point of the block's range for a share.
template <ClaimScalar T>
T point_at(const Block<T>& block, Real share) {
  const Real margin = Real::ratio(1, 100'000);
  if (block.low_open) share = max(share, margin);
  if (block.high_open) share = min(share, 1 - margin);
  const auto odds = [](const Real& x) {
    return short_decimal((x / (1 - min(x, Real::ratio(999, 1000)))).to_double());
  };
  T x = is_finite(block.low) && is_finite(block.high)
            ? block.low + (block.high - block.low) * from_real<T>(share)
        : is_finite(block.low) ? block.low + from_real<T>(odds(share))
        : is_finite(block.high)
            ? block.high - from_real<T>(odds(1 - share))
            : from_real<T>(2 * share < 1 ? -odds(1 - 2 * share) : odds(2 * share - 1));
  if (block.kind == Block<T>::Kind::integers) return floor(midpoint(x) + ratio<T>(1, 2));
  if constexpr (std::same_as<T, Real>) {
    // An input is exact, though the ends of its range need not be.
    const Real inward = (1 + abs(x.midpoint())) / 1'000'000;
    if (!x.is_exact())
      x = short_decimal(max(block.low + inward, min(x, block.high - inward)).to_double(), 9);
  }
  return x;
}

}  // namespace

const Families& families_of_rounds() {
  static const Families families = [] {
    Families all = box_families(0, 1);
    std::erase_if(all, [](const Family& family) {
      return family.name == "random" || family.name == "table";
    });
    return all + Families{periodic_family(0, 1)};
  }();
  return families;
}

Index knobs_for(std::span<const Part> parts, const Family& family) {
  Index total = 0;
  for (const Part& part : parts) total += knobs_of(part, family);
  return total;
}

template <ClaimScalar T>
T KnobChoices<T>::integer(const Block<T>& block, const Part& part, Knobs& knobs) const {
  const double low = is_finite(block.low) ? to_double(block.low)
                                          : min(to_double(block.high), 0.0) - widest_even_choice;
  double high = min(to_double(block.high),
                    low + (is_finite(block.high) ? farthest_choice : widest_even_choice - 1));
  double first = low;
  if (part.role == Role::horizon) {
    high = std::clamp(static_cast<double>(pick_.size.n), low, to_double(block.high));
    first = part.knobs == 0 ? high : std::clamp(static_cast<double>(part.shortest), low, high);
  }
  const auto span = static_cast<Index>(high - first);
  const Index offset =
      span < widest_even_choice
          ? knobs.whole(0, span)
          : std::llround(pow(static_cast<double>(span + 1), knobs.between(0, 1).to_double())) - 1;
  return T(static_cast<Index>(first) + offset);
}

template <ClaimScalar T>
void KnobChoices<T>::fill_by_round(const Block<T>& block, bool in_rows, Knobs& knobs) {
  const Size size{.n = in_rows ? block.rows : block.columns,
                  .k = in_rows ? block.columns : block.rows};
  Index t = 0;
  for (const Phase<Real>& phase : pick_.family->make(size, knobs).phases) {
    const Matrix<T> pattern =
        phase.pattern.unaryExpr([&](const Real& x) -> T { return point_at(block, x); });
    for (Index round = 0; round < phase.rounds; ++round, ++t) {
      for (Index j = 0; j < size.k; ++j)
        values_[in_rows ? t * size.k + j : j * size.n + t] = pattern(round % pattern.rows(), j);
    }
  }
}

template <ClaimScalar T>
std::span<const T> KnobChoices<T>::draw(const Block<T>& block) {
  const Part part = place_ < parts_.size() ? parts_[place_++] : Part{.knobs = 0};
  const std::span<const double> rest =
      std::span(pick_.knobs).subspan(min(first_knob_, pick_.knobs.size()));
  const std::span<const double> own =
      rest.first(min<std::size_t>(rest.size(), knobs_of(part, *pick_.family)));
  first_knob_ += own.size();
  Knobs knobs(own);
  values_.assign(block.rows * block.columns, T(0));
  const bool are_shares = block.kind == Block<T>::Kind::distributions;
  if (are_shares
          ? block.columns == 0 && block.rows > 0
          : !values_.empty() && (block.low_open || block.high_open ? block.low >= block.high
                                                                   : block.low > block.high)) {
    throw EmptyDomain();
  }
  const Block<T> range =
      are_shares ? Block<T>{.rows = block.rows, .columns = block.columns} : block;
  if (values_.size() == 1 && block.kind == Block<T>::Kind::integers) {
    values_[0] = integer(block, part, knobs);
  } else if (is_by_round(part) && !values_.empty()) {
    fill_by_round(range, part.role == Role::rounds_in_rows, knobs);
  } else {
    for (T& x : values_) x = point_at(range, share_from(knobs));
  }
  for (Index i = 0; are_shares && i < block.rows; ++i) {
    const std::span<T> row = std::span(values_).subspan(i * block.columns, block.columns);
    const T total = std::accumulate(row.begin(), row.end(), T(0));
    for (T& x : row) x = total == 0 ? ratio<T>(1, block.columns) : x / total;
  }
  return values_;
}

template class KnobChoices<double>;
template class KnobChoices<Real>;

}  // namespace lemmacheck::detail
