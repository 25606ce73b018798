#include <lemmacheck/bound/box_games.hpp>

namespace lemmacheck {
namespace {

using Phases = std::vector<Phase<Real>>;

/// Makes the rows of one size.
struct Box {
  Real low;
  Real high;
  const Size& size;

  Index width() const { return size.width > 0 ? size.width : size.k; }

  /// Whether the column is one of the best comparator's: the first few or, where a row has a block
  /// of k for each position of a slate, the diagonal.
  bool favoured(Index j) const {
    if (width() > size.k) return j / size.k == j % size.k;
    if (size.options.slate) return j < *size.options.slate;
    return size.options.cap ? *size.options.cap * j < 1 : j == 0;
  }

  /// The favoured columns, and the odd and even ones among the rest.
  Matrix<Real> row(const Real& best, const Real& odd, const Real& even) const {
    Matrix<Real> z(1, width());
    for (Index j = 0; j < width(); ++j) z(j) = favoured(j) ? best : j % 2 == 1 ? odd : even;
    return z;
  }
  Matrix<Real> row(const Real& best, const Real& rest) const { return row(best, rest, rest); }

  /// The row, and below it its reflection in the middle of the interval.
  Matrix<Real> with_mirror(const Matrix<Real>& z) const {
    Matrix<Real> both(2, width());
    for (Index j = 0; j < width(); ++j) {
      both(0, j) = z(j);
      both(1, j) = low + high - z(j);
    }
    return both;
  }
  Matrix<Real> alternation() const { return with_mirror(row(high, low, high)); }

  Index share(const Real& fraction) const { return floor(fraction * size.n).to_integer(); }
  double log_horizon() const { return std::log10(static_cast<double>(size.n)); }
};

Phases constant(const Box& box, Knobs&) { return {{box.size.n, box.row(box.low, box.high)}}; }

Phases alternating(const Box& box, Knobs&) { return {{box.size.n, box.alternation()}}; }

Phases random(const Box& box, Knobs&) {
  return {{box.size.n, box.alternation(), Order::random_entries}};
}

Phases switching(const Box& box, Knobs&) {
  const Index first = box.size.n / 3;
  return {{first, box.row(box.high, box.low)}, {box.size.n - first, box.row(box.low, box.high)}};
}

/// Near the worst for Exp3: large losses make noisy estimates, which hide the gap.
Phases small_gap(const Box& box, Knobs&) {
  const Real gap = min(short_decimal(6 * sqrt(1.0 * box.size.k / box.size.n)), box.high - box.low);
  return {{box.size.n, box.row(box.high - gap, box.high)}};
}

/// Near the worst for Hedge: it pays for every alternation, and then to find the winner.
Phases late_winner(const Box& box, Knobs&) {
  const auto last = min(box.size.n, static_cast<Index>(2 * sqrt(1.0 * box.size.n)));
  return {{box.size.n - last, box.alternation()}, {last, box.row(box.low, box.high)}};
}

Phases gaps(const Box& box, Knobs& knobs) {
  const Real level = knobs.between(0, 1);
  const Real gap = (box.high - box.low) * knobs.magnitude(-box.log_horizon(), 0);
  const Real best = box.low + level * (box.high - box.low - gap);
  const Real odd = best + gap;
  return {{box.size.n, box.row(best, odd, knobs.between(odd, box.high))}};
}

Matrix<Real> free_row(const Box& box, Knobs& knobs) {
  const Real best = knobs.between(box.low, box.high);
  const Real odd = knobs.between(box.low, box.high);
  return box.row(best, odd, knobs.between(box.low, box.high));
}

Phases alternation(const Box& box, Knobs& knobs) {
  const Index last = box.share(knobs.magnitude(-box.log_horizon(), 0));
  const Matrix<Real> pattern = box.with_mirror(free_row(box, knobs));
  return {{box.size.n - last, pattern}, {last, free_row(box, knobs)}};
}

Phases one_switch(const Box& box, Knobs& knobs) {
  const Index first = box.share(knobs.between(0, 1));
  return {{first, free_row(box, knobs)}, {box.size.n - first, free_row(box, knobs)}};
}

Phases phases(const Box& box, Knobs& knobs) {
  const Index first = box.share(knobs.magnitude(-box.log_horizon(), 0));
  const Index last = min(box.size.n - first, box.share(knobs.magnitude(-box.log_horizon(), 0)));
  Phases result;
  for (const Index rounds : {first, box.size.n - first - last, last}) {
    const Matrix<Real> z = free_row(box, knobs);
    const Index style = knobs.whole(0, 3);
    result.push_back({rounds, style < 2 ? z : box.with_mirror(z),
                      style == 3 ? Order::random_entries : Order::in_turn});
  }
  return result;
}

Phases periodic(const Box& box, Knobs& knobs) {
  constexpr Index longest_period = 6;
  const Index period = knobs.whole(2, longest_period);
  Matrix<Real> pattern(longest_period, box.width());
  for (Index t = 0; t < longest_period; ++t) pattern.row(t) = free_row(box, knobs);
  return {{box.size.n, pattern.topRows(period)}};
}

Phases table(const Box& box, Knobs& knobs) {
  Matrix<Real> z(box.size.n, box.width());
  for (Index i = 0; i < z.size(); ++i) z(i) = knobs.between(box.low, box.high);
  return {{box.size.n, z}};
}

ShortGames short_games(Real low, Real high, Index most_columns, bool bandit) {
  return [=]<class T>(Trial<T>& given) {
    const Index k = given("k", integers(2, most_columns));
    const Index n = given("n", integers(1, longest_short_game(bandit ? k : 1)));
    const auto entries = reals(from_real<T>(low), from_real<T>(high));
    return Game<T>{Losses<T>(given("z", matrices(entries, n, k)))};
  };
}

}  // namespace

Index longest_short_game(Index outcomes, Index positions) {
  Index n = 1;
  for (Index level = outcomes, size = 1 + level; size <= positions && n < 24; ++n) {
    level *= outcomes;
    size += level;
  }
  return n;
}

ShortGames short_expert_games(Real low, Real high) {
  return short_games(std::move(low), std::move(high), 5, false);
}

ShortGames short_bandit_games(Real low, Real high) {
  return short_games(std::move(low), std::move(high), 4, true);
}

Family periodic_family(Real low, Real high) {
  return {"periodic", [=](const Size& size, Knobs& knobs) {
            return Instance{periodic(Box{low, high, size}, knobs), size.options};
          }};
}

Families box_families(Real low, Real high) {
  const auto from = [&](Phases (*build)(const Box&, Knobs&)) {
    return [=](const Size& size, Knobs& knobs) {
      return Instance{build(Box{low, high, size}, knobs), size.options};
    };
  };
  return {{"constant", from(constant)},
          {"alternating", from(alternating)},
          {"random", from(random)},
          {"switching", from(switching)},
          {"small gap", from(small_gap)},
          {"late winner", from(late_winner)},
          {"gaps", from(gaps)},
          {"alternation", from(alternation)},
          {"one switch", from(one_switch)},
          {"phases", from(phases)},
          {.name = "table", .make = from(table), .most_entries = 48}};
}

}  // namespace lemmacheck
