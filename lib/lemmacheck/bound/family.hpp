#pragma once

// The long games that a bound is measured on, and that an adversary chooses from.

#include <limits>

#include <lemmacheck/bound/game.hpp>
#include <lemmacheck/game/phases.hpp>

namespace lemmacheck {

enum class When { always, thorough };

/// A horizon and a dimension to measure at.
struct Size {
  Index n = 0;
  Index k = 0;
  When when = When::always;
  Index runs = 0;           ///< If 0, as many as a fixed number of rounds allows.
  Options<Real> options{};  ///< Such as a cap, or the size of a slate.
  Index width = 0;          ///< Of a row of losses, if that is not k.

  Index entries() const { return n * max(k, width); }
};

/// One game, in exact numbers, however long.
struct Instance {
  std::vector<Phase<Real>> phases{};
  Options<Real> options{};

  template <ClaimScalar T>
  Game<T> game() const;
};

/// A decimal where one is exact and short, and otherwise a fraction.
std::string exact_text(const Real& x);

/// A line for each round, with its exact losses between commas.
std::string to_csv(const std::vector<Phase<Real>>& phases);

/// The numbers from [0, 1] that pick an instance of a family, read one after another. Each is
/// given as a short exact decimal, and the ends of its interval are reached on a tenth of it each.
class Knobs {
 public:
  /// Those beyond `settings` stand at 1/2.
  explicit Knobs(std::span<const double> settings = {}) : settings_(settings) {}

  Real between(const Real& low, const Real& high);
  /// From 10^low to 10^high, evenly in the exponent.
  Real magnitude(double low, double high);
  Index whole(Index low, Index high);

  Index read() const { return read_; }

 private:
  double next();
  double next_with_ends();

  std::span<const double> settings_;
  Index read_ = 0;
};

/// `x` to that many significant decimal digits.
Real short_decimal(double x, int digits = 3);

/// One that reads no knob is measured by every check. One that does is for the adversary search,
/// and must read the same number of them whatever their settings.
struct Family {
  std::string name{};
  std::function<Instance(const Size&, Knobs&)> make{};
  std::vector<Size> sizes{};  ///< In place of the bound's.
  /// The most losses, rounds times columns, that it can describe.
  Index most_entries = std::numeric_limits<Index>::max();
  /// The id of another bound, whose learner is shown on the same instances for comparison.
  std::string control{};

  bool fits(const Size& size) const { return size.entries() <= most_entries; }
};

using Families = std::vector<Family>;

Families operator+(Families some, const Families& more);

}  // namespace lemmacheck
