#include <lemmacheck/search/detail/tape.hpp>

#include <fmt/core.h>

#include <numeric>

#include <lemmacheck/search/detail/rounds.hpp>
#include <lemmacheck/search/detail/simple_numbers.hpp>

namespace lemmacheck::detail {
namespace {

/// Which old index a new one takes its value from, or -1 for padding.
Index origin(Index i, Index old_size, Index new_size, Resize resize, const Period& period) {
  if (old_size == 0) return -1;
  switch (resize) {
    case Resize::keep_front:
      return std::min(i, old_size - 1);
    case Resize::keep_back:
      return std::max<Index>(i + old_size - new_size, 0);
    case Resize::stretch:
      return new_size == 1 ? 0 : (2 * i * (old_size - 1) + new_size - 1) / (2 * (new_size - 1));
    case Resize::repeat:
      return i < old_size ? i : period.start + (i - period.start) % period.length;
    case Resize::pad:
      break;
  }
  return i < old_size ? i : -1;
}

template <ClaimScalar T>
void reshape(Segment<T>& segment, const Block<T>& block, Resize resize) {
  const Block<T>& old = segment.block;
  const Period of_rounds = (resize == Resize::repeat ? period_of(segment) : std::nullopt)
                               .value_or(Period{0, rounds_of(old)});
  const bool in_rows = width_of(old) == old.columns && rounds_of(old) == old.rows;
  const Period of_rows = in_rows ? of_rounds : Period{0, old.rows};
  const Period of_columns = in_rows ? Period{0, old.columns} : of_rounds;
  std::vector<T> values;
  values.reserve(block.rows * block.columns);
  for (Index i = 0; i < block.rows; ++i) {
    const Index row = origin(i, old.rows, block.rows, resize, of_rows);
    for (Index j = 0; j < block.columns; ++j) {
      const Index column = origin(j, old.columns, block.columns, resize, of_columns);
      values.push_back(row < 0 || column < 0 ? anchor(block)
                                             : segment.values[row * old.columns + column]);
    }
  }
  segment.values = std::move(values);
  // At once, since a limit on work may stop the rest of the fitting.
  segment.block.rows = block.rows;
  segment.block.columns = block.columns;
}

template <ClaimScalar T>
T gap_at_open_end(const Block<T>& block, const T& end) {
  const T size = max(T(abs(end)), min(T(1), T(block.high - block.low)));
  return min(T(size / 1'000'000'000'000), T((block.high - block.low) / 4));
}

template <ClaimScalar T>
T clamp(T x, const Block<T>& block) {
  x = midpoint(x);
  if (!is_finite(x)) x = roughly<T>(x > 0 ? 1e100 : x < 0 ? -1e100 : 0);
  if (block.kind == Block<T>::Kind::integers) x = floor(midpoint(T(x + ratio<T>(1, 2))));
  if (x <= block.low)
    return block.low_open ? block.low + gap_at_open_end(block, block.low) : block.low;
  // Weights of a distribution may pass 1: they are scaled afterwards.
  if (x < block.high || block.kind == Block<T>::Kind::distributions) return x;
  return block.high_open ? block.high - gap_at_open_end(block, block.high) : block.high;
}

template <ClaimScalar T>
void normalise(std::span<T> row) {
  const T total = std::accumulate(row.begin(), row.end(), T(0));
  if (certainly_equal(total, T(1))) return;
  const bool spread_evenly = !certainly_less(T(0), total) || !is_finite(total);
  for (T& x : row) x = spread_evenly ? ratio<T>(1, std::ssize(row)) : midpoint(T(x / total));
}

template <ClaimScalar To, ClaimScalar From>
Tape<To> convert(const Tape<From>& tape, To (*number)(const From&)) {
  Tape<To> result;
  for (const auto& [from, values] : tape) {
    Segment<To>& segment = result.emplace_back();
    segment.block = {static_cast<typename Block<To>::Kind>(from.kind),
                     number(from.low),
                     number(from.high),
                     from.low_open,
                     from.high_open,
                     from.rows,
                     from.columns};
    for (const From& x : values) segment.values.push_back(number(x));
  }
  return result;
}

}  // namespace

template <ClaimScalar T>
Block<T> usable(Block<T> block) {
  if constexpr (std::same_as<T, Real>) {
    block.low = block.low.upper();
    block.high = block.high.lower();
  } else if (std::isnan(block.low) || std::isnan(block.high)) {
    throw Undefined("an end of a domain is not a number");
  }
  if (block.kind == Block<T>::Kind::integers) {
    block.low = block.low_open ? floor(block.low) + 1 : ceil(block.low);
    block.high = block.high_open ? ceil(block.high) - 1 : floor(block.high);
    if constexpr (std::same_as<T, double>) {
      block.low = std::max(block.low, -largest_integer);
      block.high = std::min(block.high, largest_integer);
    }
    block.low_open = block.high_open = false;
  }
  if (block.kind == Block<T>::Kind::distributions && block.columns == 0) throw EmptyDomain();
  // In `double`, distinct ends may have rounded to one number.
  const bool pinched = std::same_as<T, Real> && (block.low_open || block.high_open);
  if (block.high < block.low || (block.low == block.high && (pinched || !is_finite(block.low)))) {
    if (block.rows * block.columns > 0) throw EmptyDomain();
    block.low = block.high = T(0);
  }
  return block;
}

template <ClaimScalar T>
void fit(Segment<T>& segment, const Block<T>& block, Resize resize) {
  const Block<T>& old = segment.block;
  if (old.rows != block.rows || old.columns != block.columns) reshape(segment, block, resize);
  const bool ends_moved = old.low != block.low || old.high != block.high;
  // Where the integers of `double` run out is no end of the domain.
  const auto follows = [&](const T& from, const T& to) {
    return ends_moved && is_finite(to) && std::abs(to_double(from)) != largest_integer;
  };
  const bool low_moved = follows(old.low, block.low);
  const bool high_moved = follows(old.high, block.high);
  for (T& x : segment.values) {
    if (low_moved && certainly_equal(x, old.low)) {
      x = block.low;
    } else if (high_moved && certainly_equal(x, old.high)) {
      x = block.high;
    }
    x = clamp(x, block);
  }
  segment.block = block;
  for (Index i = 0; segment.is_distribution() && i < block.rows; ++i) {
    normalise(std::span(segment.values).subspan(i * block.columns, block.columns));
  }
}

void balance(Segment<Real>& segment, Index row, Index spared) {
  const Index columns = segment.block.columns;
  Real total;
  Index largest = -1;
  for (Index i = row * columns; i < (row + 1) * columns; ++i) {
    total += segment.values[i];
    if (i != spared && (largest < 0 || segment.values[i] > segment.values[largest])) largest = i;
  }
  if (largest >= 0) segment.values[largest] = (segment.values[largest] + 1 - total).midpoint();
}

template <>
double roughly(double x) {
  return x;
}

template <>
Real roughly(double x) {
  return std::isfinite(x) ? Real::parse(fmt::format("{:.6g}", x)) : Real();
}

Tape<Real> to_exact(const Tape<double>& tape) {
  return convert<Real, double>(tape, [](const double& x) {
    charge_work(200);
    return simplest_that_rounds_to(x);
  });
}

Tape<double> to_rounded(const Tape<Real>& tape) {
  return convert<double, Real>(tape, [](const Real& x) { return x.to_double(); });
}

template Block<double> usable(Block<double>);
template Block<Real> usable(Block<Real>);
template void fit(Segment<double>&, const Block<double>&, Resize);
template void fit(Segment<Real>&, const Block<Real>&, Resize);

}  // namespace lemmacheck::detail
