#include <lemmacheck/search/detail/mutate.hpp>

#include <lemmacheck/search/detail/rounds.hpp>
#include <lemmacheck/search/detail/sampler.hpp>

namespace lemmacheck::detail {
namespace {

template <ClaimScalar T>
class Move {
 public:
  Move(Tape<T>& tape, Index index, Dice& dice, double decades)
      : tape_(tape),
        index_(index),
        values_(tape[index].values),
        block_(tape[index].block),
        dice_(dice),
        step_(dice.sign() * dice.fraction(dice.chance(0.5) ? std::min(decades, 2.5) : decades)),
        entry_(values_[dice.below(std::ssize(values_))]) {}

  void make() {
    if (dice_.chance(0.04)) return resample();
    if (dice_.chance(0.06)) return redraw_entry();
    if (tape_[index_].is_integer()) return step_integer();
    if (dice_.chance(values_.size() > 1 ? 0.18 : 0.12) && move_with_fellow()) return;
    if (dice_.chance(0.06)) return move_to_end();
    if (values_.size() == 1 || dice_.chance(0.3)) return nudge(entry_, step_);
    move_array();
  }

 private:
  void resample() {
    Sampler<T> sampler(dice_, dice_.chance(0.7) ? Mood::mixed : static_cast<Mood>(dice_.below(3)));
    values_ = sampler.values(block_, std::span(tape_).first(index_));
  }

  void redraw_entry() { entry_ = Sampler<T>(dice_, Mood::mixed).number(block_); }

  void move_to_end() {
    const T end = dice_.chance(0.5) ? block_.low : block_.high;
    entry_ = is_finite(end) ? end : anchor(block_);
  }

  void step_integer() {
    const double reach =
        dice_.chance(0.7) ? std::abs(to_double(entry_)) : to_double(T(block_.high - block_.low));
    const double size =
        dice_.chance(0.3)
            ? 1
            : std::round(std::pow(1 + std::min(reach, largest_integer), dice_.unit()));
    entry_ += T(static_cast<std::int64_t>(std::copysign(size, step_)));
  }

  /// e^power - 1, so that a tiny power is not lost in `Real`.
  static T growth(double power) { return roughly<T>(std::expm1(power)); }

  /// By a share of the domain, of the value, or of the distance to an end.
  void nudge(T& x, double step) {
    const Index style = dice_.below(5);
    if (style < 2) {
      x += roughly<T>(step * natural_scale(block_, x));
      return;
    }
    const T& end = style == 3 ? block_.low : block_.high;
    x += (x - (style == 2 || !is_finite(end) ? anchor(block_) : end)) * growth(3 * step);
  }

  void move_array() {
    T& other = values_[dice_.below(std::ssize(values_))];
    switch (dice_.below(12)) {
      case 0:
      case 1:
        return transfer(other);
      case 2:
        other = entry_;
        return;
      case 3:
        return std::swap(entry_, other);
      case 4:
        for (T& x : values_)
          x += roughly<T>(step_ * dice_.between(-1, 1) * natural_scale(block_, x));
        return;
      case 5:
        return scale([&](double) { return dice_.between(-1, 1); });
      case 6:
        return scale([](double) { return 2.0; });
      case 7:
        return scale([](double t) { return std::log(t + 1); });
      case 8:
        return scale([](double t) { return t / 4; });
      case 9:
        return scale([&, cut = static_cast<double>(&other - values_.data())](double t) {
          return t < cut ? 1.0 : 0.0;
        });
      case 10:
        return contract();
      default:
        return move_equals();
    }
  }

  void transfer(T& other) {
    const T amount = dice_.chance(0.15) ? other : roughly<T>(step_ * natural_scale(block_, entry_));
    entry_ += amount;
    other -= amount;
  }

  /// Multiplies entry t by exp(step × power(t)), with powers taken relative to one entry.
  void scale(const std::invocable<double> auto& power) {
    const T centre = anchor(block_);
    const double fixed = dice_.chance(0.5) ? 0 : power(static_cast<double>(values_.size() - 1));
    for (std::size_t t = 0; t < values_.size(); ++t) {
      values_[t] += (values_[t] - centre) * growth(step_ * (power(static_cast<double>(t)) - fixed));
    }
  }

  /// Toward a constant array, or away from it.
  void contract() {
    const T centre = entry_;
    const T factor = dice_.chance(0.5) ? roughly<T>(step_) : T(1 + growth(step_));
    for (T& x : values_) x = centre + (x - centre) * factor;
  }

  /// Moves all entries that equal one, so that a two-level array stays one.
  void move_equals() {
    const T old = entry_;
    T moved = old;
    nudge(moved, step_);
    for (T& x : values_) {
      if (certainly_equal(x, old)) x = moved;
    }
  }

  /// Slack often depends on how two inputs differ: move them as one, or change only their gap.
  bool move_with_fellow() {
    Segment<T>& fellow = tape_[dice_.below(std::ssize(tape_))];
    if (&fellow.values == &values_ || fellow.is_integer() ||
        fellow.values.size() != values_.size()) {
      return false;
    }
    const Index style = dice_.below(values_.size() > 1 ? 6 : 4);
    const T factor = style == 0 ? roughly<T>(step_) : T(1 + growth(3 * step_));
    const auto chosen = static_cast<std::size_t>(&entry_ - values_.data());
    if (style == 4) {
      // The gap at one entry goes to another.
      const T gap = entry_ - fellow.values[chosen];
      entry_ -= gap;
      values_[dice_.below(std::ssize(values_))] += gap;
      return true;
    }
    if (style == 5) {
      const T shift = (entry_ - anchor(block_)) * growth(3 * step_);
      entry_ += shift;
      fellow.values[chosen] += shift;
      return true;
    }
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (style < 2) {
        values_[i] = fellow.values[i] + (values_[i] - fellow.values[i]) * factor;
      } else if (i == chosen && style == 2) {
        const T shift = roughly<T>(step_ * natural_scale(block_, values_[i]));
        values_[i] += shift;
        fellow.values[i] += shift;
      } else if (i == chosen) {
        values_[i] *= factor;
        fellow.values[i] =
            dice_.chance(0.5) ? fellow.values[i] * factor : fellow.values[i] / factor;
      }
    }
    return true;
  }

  Tape<T>& tape_;
  Index index_;
  std::vector<T>& values_;
  const Block<T>& block_;
  Dice& dice_;
  double step_;
  T& entry_;
};

/// Moves one period of the sequence, or makes it a round longer or shorter, and repeats it.
template <ClaimScalar T>
void move_period(Segment<T>& segment, const Period& period, Dice& dice, double decades) {
  const Index width = width_of(segment.block);
  const auto start = segment.values.begin() + period.start * width;
  Tape<T> cycle{{segment.block, {start, start + period.length * width}}};
  cycle[0].block.rows = period.length;
  cycle[0].block.columns = width;
  std::vector<T>& values = cycle[0].values;
  const auto round = values.begin() + dice.below(period.length) * width;
  if (dice.chance(0.8)) {
    Move<T>(cycle, 0, dice, decades).make();
  } else if (period.length > 1 && dice.chance(0.5)) {
    values.erase(round, round + width);
  } else {
    const std::vector<T> copy(round, round + width);
    values.insert(round, copy.begin(), copy.end());
  }
  for (Index i = 0; start + i != segment.values.end(); ++i)
    start[i] = values[i % std::ssize(values)];
}

/// Moves a spike or a switch to another round.
template <ClaimScalar T>
void slide(Segment<T>& segment, Dice& dice) {
  const auto rounds = static_cast<double>(rounds_of(segment.block));
  const Index width = width_of(segment.block);
  const Index shift = width * std::lround(std::pow(rounds / 2, dice.unit()));
  std::vector<T>& values = segment.values;
  if (dice.chance(0.5)) {
    for (Index i = segment.size() - 1; i >= width; --i)
      values[i] = values[std::max(i - shift, i % width)];
  } else {
    const Index last = segment.size() - width;
    for (Index i = 0; i < last; ++i) values[i] = values[std::min(i + shift, last + i % width)];
  }
}

}  // namespace

template <ClaimScalar T>
void mutate(Tape<T>& tape, Index index, Dice& dice, double decades) {
  Segment<T>& segment = tape[index];
  if (segment.values.empty()) return;
  if (rounds_of(segment.block) >= 8 && dice.chance(0.6)) {
    if (const std::optional<Period> period = period_of(segment)) {
      if (period->length > 1 || dice.chance(0.15))
        return move_period(segment, *period, dice, decades);
    }
    if (dice.chance(0.06)) return slide(segment, dice);
  }
  Move<T>(tape, index, dice, decades).make();
}

template void mutate(Tape<double>&, Index, Dice&, double);
template void mutate(Tape<Real>&, Index, Dice&, double);

}  // namespace lemmacheck::detail
