#include <lemmacheck/search/detail/sampler.hpp>

#include <array>

#include <lemmacheck/search/detail/rounds.hpp>

namespace lemmacheck::detail {
namespace {

template <ClaimScalar T>
bool within(const T& x, const Block<T>& block) {
  return (block.low_open ? block.low < x : block.low <= x) &&
         (block.high_open ? x < block.high : x <= block.high);
}

template <ClaimScalar T>
bool is_bounded(const Block<T>& block) {
  return is_finite(block.low) && is_finite(block.high);
}

}  // namespace

/// A small number: usually moderate, since extremes tell `double` little.
template <ClaimScalar T>
double Sampler<T>::offset() {
  const double pick = dice_.unit();
  const double deepest = std::same_as<T, Real> ? 0.75 : 0.93;
  return dice_.fraction(pick < 0.55 ? 3 : pick < deepest ? 3 + 0.12 * size_ : 3 + 0.57 * size_);
}

template <ClaimScalar T>
T Sampler<T>::uniform(const Block<T>& block) {
  if (is_bounded(block)) return block.low + (block.high - block.low) * roughly<T>(dice_.unit());
  const T reach = dice_.chance(0.6) ? 2 : 10;
  const T low = max(block.low, T(anchor(block) - reach));
  return low + (min(block.high, T(anchor(block) + reach)) - low) * roughly<T>(dice_.unit());
}

template <ClaimScalar T>
T Sampler<T>::end(const Block<T>& block) {
  const bool top = dice_.chance(0.5);
  const T& x = top ? block.high : block.low;
  if (!is_finite(x)) return anchor(block) + roughly<T>((top ? 1 : -1) / offset());
  return (top ? block.high_open : block.low_open) ? near(x, block) : x;
}

template <ClaimScalar T>
T Sampler<T>::simple(const Block<T>& block) {
  static constexpr std::array bottoms{1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 4, 10};
  for (int attempt = 0; attempt < 6; ++attempt) {
    const int bottom = bottoms.at(dice_.below(std::ssize(bottoms)));
    const Index top = dice_.chance(0.5) ? Index{dice_.chance(0.7)} : dice_.below(3 * bottom + 2);
    const T x = ratio<T>(block.low < 0 ? dice_.sign() * top : top, bottom);
    if (within(x, block)) return x;
  }
  if (!is_bounded(block)) return anchor(block) + (is_finite(block.low) ? 1 : -1) * dice_.below(4);
  return block.low + (block.high - block.low) * ratio<T>(dice_.below(5), 4);
}

/// Even over the powers of ten between the anchor and an end.
template <ClaimScalar T>
T Sampler<T>::any_magnitude(const Block<T>& block) {
  const T centre = anchor(block);
  const bool up = centre == block.low || (centre != block.high && dice_.chance(0.5));
  const double reach = to_double(T(up ? block.high - centre : centre - block.low));
  const double size = std::isinf(reach) ? (dice_.chance(0.6) ? 1 / offset() : offset())
                      : reach > 10      ? reach * dice_.fraction(std::log10(reach) + 1)
                                        : reach * offset();
  return centre + roughly<T>(up ? size : -size);
}

template <ClaimScalar T>
T Sampler<T>::near(const T& centre, const Block<T>& block) {
  const T step =
      roughly<T>(dice_.sign() * offset() *
                 std::min(natural_scale(block, centre), 1 + std::abs(to_double(centre))));
  return within(T(centre + step), block) ? centre + step : centre - step;
}

template <ClaimScalar T>
T Sampler<T>::integer(Block<T> block) {
  // Integers beyond these are left to the stage for extremes.
  const T reach(static_cast<std::int64_t>(largest_integer));
  const T centre = anchor(block);
  block.low = max(block.low, T(centre - reach));
  block.high = min(block.high, T(centre + reach));
  const double count = to_double(T(block.high - block.low)) + 1;
  const auto whole = [](double x) { return T(static_cast<std::int64_t>(x)); };
  const auto spread = [&] { return whole(std::pow(count + 1, dice_.unit()) - 1); };
  switch (dice_.below(mood_ == Mood::corners ? 3 : 12)) {
    case 0:
      return block.low;
    case 1:
      return block.high;
    case 2:
    case 3:
      return anchor(block) + (block.low < 0 ? dice_.sign() : 1) * dice_.below(4);
    case 4:
      return block.high - spread();
    case 5:
    case 6:
    case 7:
      return anchor(block) + (block.low < 0 ? dice_.sign() : 1) * spread();
    case 8:
      if (count > 64)
        return whole(std::exp2(std::floor(std::log2(count) * dice_.unit()))) + dice_.below(3) - 1;
      [[fallthrough]];
    default:
      return block.low + whole(count * dice_.unit());
  }
}

template <ClaimScalar T>
T Sampler<T>::number(const Block<T>& block) {
  if (block.kind == Block<T>::Kind::integers) return integer(block);
  if (mood_ == Mood::plain) return uniform(block);
  if (mood_ == Mood::corners)
    return dice_.chance(0.15) && block.low < 0 ? anchor(block) : end(block);
  if (mood_ == Mood::simple)
    return dice_.chance(0.25) && is_bounded(block) ? end(block) : simple(block);
  switch (dice_.below(10)) {
    case 0:
    case 1:
      return end(block);
    case 2:
      return near(end(block), block);
    case 3:
      return simple(block);
    case 4:
      return near(simple(block), block);
    case 5:
    case 6:
      return any_magnitude(block);
    default:
      return uniform(block);
  }
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::independent(const Block<T>& block, Index size) {
  const bool exponential = block.kind == Block<T>::Kind::distributions && mood_ == Mood::plain;
  Sampler entries(dice_, mood_ == Mood::mixed ? static_cast<Mood>(dice_.below(4)) : mood_, size_);
  std::vector<T> values;
  values.reserve(size);
  for (Index i = 0; i < size; ++i) {
    values.push_back(exponential ? roughly<T>(-std::log1p(-dice_.unit())) : entries.number(block));
  }
  return values;
}

/// A geometric sequence or a power law, rising or falling.
template <ClaimScalar T>
std::vector<T> Sampler<T>::profile(const Block<T>& block, Index size) {
  static constexpr std::array usual_powers{0.5, 1.0, 2.0};
  const T base = dice_.chance(0.85) || !is_finite(block.low) ? anchor(block) : block.low;
  const T peak = dice_.chance(0.5) && is_finite(block.high) ? block.high : number(block);
  const double power = dice_.chance(0.5) ? usual_powers.at(dice_.below(3)) : 6 * dice_.fraction(2);
  const double rate = dice_.chance(0.3) ? 0.5 : std::exp(-3 * dice_.fraction(2.5));
  const Index shape = dice_.below(3);
  std::vector<T> values;
  for (Index i = 0; i < size; ++i) {
    const auto t = static_cast<double>(i);
    const double weight = shape == 0   ? std::pow(rate, t)
                          : shape == 1 ? std::pow(t + 1, -power)
                                       : std::pow(1 - t / static_cast<double>(size), power);
    values.push_back(base + (peak - base) * roughly<T>(weight));
  }
  if (dice_.chance(0.5)) std::ranges::reverse(values);
  return values;
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::sequence(const Block<T>& block, Index size) {
  const Index style = dice_.below(mood_ == Mood::mixed ? 10 : 7);
  if (mood_ == Mood::plain || size < 2 || style < 3) return independent(block, size);
  if (style >= 7) return profile(block, size);
  std::vector<T> values(size, style == 3 || dice_.chance(0.5) ? number(block) : anchor(block));
  const T other = number(block);
  const Index place = dice_.chance(0.5) ? dice_.below(size) : dice_.below(2) * (size - 1);
  const bool front = dice_.chance(0.5);
  for (Index i = 0; i < size; ++i) {
    const bool spike = style == 4 && i == place;
    const bool step = style == 5 && (front ? i <= place : i >= place);
    const bool alternation = style == 6 && (i % 2 == 0) == front;
    if (spike || step || alternation) values[i] = other;
  }
  return values;
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::matrix(const Block<T>& block) {
  enum Style { whole, by_row, same_rows, by_column, same_columns, diagonal, few_columns };
  const auto style = static_cast<Style>(dice_.below(7));
  std::vector<T> values = independent(block, block.rows * block.columns);
  if (mood_ == Mood::plain || style == whole) return values;
  const bool across = style == by_row || style == same_rows;
  const Index lines = across ? block.rows : block.columns;
  const Index length = across ? block.columns : block.rows;
  const Index kept = 1 + dice_.below(lines);
  std::vector<T> line = sequence(block, length);
  for (Index k = 0; k < lines; ++k) {
    if (k > 0 && (style == by_row || style == by_column)) line = sequence(block, length);
    for (Index i = 0; i < length; ++i) {
      T& x = values[across ? k * block.columns + i : i * block.columns + k];
      if (style == few_columns) {
        if (k >= kept) x = anchor(block);
      } else {
        x = style == diagonal && i % lines != k ? anchor(block) : line[i];
      }
    }
  }
  return values;
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::round(const Block<T>& block) {
  const Index width = width_of(block);
  if (width < 2 || dice_.chance(0.6)) return independent(block, width);
  std::vector<T> values(width, anchor(block));
  values[dice_.below(width)] =
      anchor(block) == block.low && is_finite(block.high) && dice_.chance(0.7) ? block.high
                                                                               : number(block);
  return values;
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::pattern(const Block<T>& block) {
  enum Shape { alternating, free_levels, pulses, more_pulses, spike, switching, shapes };
  const auto shape = static_cast<Shape>(dice_.below(shapes));
  const Index rounds = rounds_of(block);
  if (rounds == 0) return {};
  const auto some_round = [&] {
    return dice_.chance(0.75) ? round(block) : Sampler(dice_, Mood::plain).round(block);
  };
  std::vector<std::vector<T>> levels{some_round(), some_round()};
  if (is_bounded(block) && dice_.chance(0.4)) {
    levels[1] = levels[0];
    for (T& x : levels[1]) x = block.low + block.high - x;
  }
  const double longest = std::max(3.0, static_cast<double>(rounds) / 3);
  const Index period = shape == alternating   ? 2
                       : shape == more_pulses ? std::lround(std::pow(longest, dice_.unit())) + 1
                                              : 2 + dice_.below(1 + dice_.below(8));
  while (shape == free_levels && std::ssize(levels) < period) levels.push_back(some_round());
  const Index pulse = dice_.chance(0.6) ? 1 : 1 + dice_.below(period - 1);
  const Index place = dice_.chance(0.7) ? dice_.below(rounds) : dice_.below(2) * (rounds - 1);
  const auto level_at = [&](Index t) -> Index {
    if (shape == spike) return t == place;
    if (shape == switching) return t > place;
    return shape == free_levels ? t % period : t % period < pulse;
  };
  std::vector<T> values;
  values.reserve(block.rows * block.columns);
  for (Index t = 0; t < rounds; ++t)
    std::ranges::copy(levels[level_at(t)], std::back_inserter(values));
  // A first round that is half as strong breaks the ties that follow.
  if (dice_.chance(0.3)) {
    for (T& x : std::span(values).first(width_of(block))) x = (x + anchor(block)) / 2;
  }
  return values;
}

template <ClaimScalar T>
void Sampler<T>::jitter(std::vector<T>& values, const Block<T>& block) {
  const double size = offset();
  const bool relative = dice_.chance(0.5);
  const double share = dice_.chance(0.5) ? 1 : 2 / static_cast<double>(values.size());
  for (T& x : values) {
    if (!dice_.chance(share)) continue;
    const double scale = relative ? std::abs(to_double(x)) : natural_scale(block, x);
    x += roughly<T>(scale * size * dice_.between(-1, 1));
  }
}

template <ClaimScalar T>
std::vector<T> Sampler<T>::values(const Block<T>& block, std::span<const Segment<T>> earlier) {
  const Index size = block.rows * block.columns;
  if (size == 0) return {};
  const bool is_integer = block.kind == Block<T>::Kind::integers;
  if (mood_ != Mood::plain && !earlier.empty() && dice_.chance(is_integer ? 0.05 : 0.25)) {
    const Segment<T>& model =
        dice_.chance(0.6) ? earlier.back() : earlier[dice_.below(std::ssize(earlier))];
    if (model.size() == size && model.is_integer() == is_integer) {
      std::vector<T> copy = model.values;
      if (mood_ == Mood::mixed && dice_.chance(0.8)) jitter(copy, block);
      return copy;
    }
  }
  if (size == 1) return {number(block)};
  charge_work((std::same_as<T, Real> ? 200 : 25) * size);
  if (mood_ != Mood::plain && rounds_of(block) >= 4 && dice_.chance(0.15)) return pattern(block);
  std::vector<T> fresh =
      block.rows > 1 && block.columns > 1 ? matrix(block) : sequence(block, size);
  if (mood_ == Mood::mixed && !is_integer && dice_.chance(0.2)) jitter(fresh, block);
  return fresh;
}

template class Sampler<double>;
template class Sampler<Real>;

}  // namespace lemmacheck::detail
