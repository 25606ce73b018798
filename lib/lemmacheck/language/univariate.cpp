// Functions of one number: their sign on an interval, and their zero.
#include <lemmacheck/language/detail/bracket.hpp>
#include <lemmacheck/language/detail/calculus.hpp>
#include <lemmacheck/language/detail/piece.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr int most_pieces = 300;
constexpr int series_order = 4;
constexpr std::uint64_t work_of_a_failure = 50'000;

/// Nothing where the series cannot show that F is defined on the piece.
std::optional<Series> series_on(const Objective& F, const Piece& piece, Expansion& expansion) {
  try {
    std::map<int, Series> known{{F.inputs[0].id, series_over(piece, expansion)}};
    const auto series_of = [&](Symbol x) {
      return F.circuit[x].constant ? constant_series(F.circuit.value<Real>(x)) : known.at(x.id);
    };
    for (const Symbol y : F.circuit.steps_for({&F.value, 1}, F.inputs)) {
      std::vector<Series> operands;
      for (const Symbol x : F.circuit.operands(y)) operands.push_back(series_of(x));
      known[y.id] = apply(expansion, *F.circuit[y].function, operands);
    }
    return series_of(F.value);
  } catch (const TooCostly&) {
    throw;
  } catch (const Undecided&) {
  } catch (const Undefined&) {
  }
  charge_work(work_of_a_failure);
  return std::nullopt;
}

bool allows(Signs signs, int sign) {
  return sign == 0 || !(sign > 0 ? signs.negative : signs.positive);
}

template <ClaimScalar T>
std::optional<T> evaluated(Program<T>& program, Symbol output, const T& x) {
  program.run({&x, 1});
  return program.find(output);
}

template <ClaimScalar T>
T approximate_root(const Objective& F, Program<T>& program, int direction, const T& low,
                   const T& high, const T& start) {
  const auto increasing = [&](const T& x) {
    const std::optional<T> y = evaluated(program, F.value, x);
    return y && direction < 0 ? std::optional(T(-*y)) : y;
  };
  return zero_of<T>(increasing, low, high, start);
}

}  // namespace

bool keeps_sign(const Objective& F, const Real& low, const Real& high, int sign) {
  const Precision precision(min(Precision::digits(), Precision::default_digits));
  Program<Real> program(F.circuit, {&F.value, 1}, F.inputs);
  const auto settles = [&](const Piece& piece) {
    const Real& anchor = piece.anchor;
    const auto range =
        evaluated(program, F.value, piece.far ? Real::hull(anchor, *piece.far) : anchor);
    // Where it is defined on both sides of a point, its sign there follows.
    if (range && is_finite(*range) && (!piece.far || allows(signs_between(*range, 0), sign)))
      return true;
    return piece.far &&
           std::ranges::any_of(std::array{Centre::anchor, Centre::zero}, [&](Centre centre) {
             Expansion expansion(series_order);
             const auto series = series_on(F, recentred(piece, centre), expansion);
             return series && !is_infinite(*series) && allows(expansion.compare(*series, {}), sign);
           });
  };
  std::vector<Piece> pending = pieces_of(low.lower(), high.upper(), true, true, false);
  for (int count = 0; !pending.empty(); ++count) {
    const Piece piece = std::move(pending.back());
    pending.pop_back();
    if (settles(piece)) continue;
    if (!piece.far || count > most_pieces) return false;
    std::vector<Piece> parts = cut(piece);
    const auto middle = evaluated(program, F.value, parts[0].anchor);
    if (!middle || certainly_less(sign * *middle, 0)) return false;
    pending.insert(pending.end(), parts.begin(), parts.end());
  }
  return true;
}

std::optional<Real> range_near(const Objective& F, const Real& anchor, const Real& far) {
  Expansion expansion(series_order);
  const auto series = series_on(F, {anchor, far}, expansion);
  return series ? std::optional(expansion.range(*series)) : std::nullopt;
}

double root(const Objective& F, double low, double high) {
  Program<double> program(F.circuit, {&F.value, 1}, F.inputs);
  const double start = inside(low, high);
  const auto at = [&](double x) { return evaluated(program, F.value, x).value_or(NAN); };
  const int direction = at(inside(start, high)) < at(inside(low, start)) ? -1 : 1;
  const double x = approximate_root(F, program, direction, low, high, start);
  const bool at_end = x == low || x == high;
  return low > high || (at_end && !(abs(at(x)) <= 1e-9 * abs(at(start)))) ? NAN : x;
}

/// A continuous and monotone F that is at most 0 at one point and at least 0 at another has a zero
/// between them. If it is not 0 at either, or they are the ends, it has none elsewhere.
Real root(const Objective& F, const Real& low, const Real& high) {
  if (low > high) throw Undefined("root has an empty interval");
  const Objective slope{F.circuit, F.inputs, F.circuit.derivative(F.value, F.inputs[0])};
  const bool continuous = !has_jump(F, low, high) && keeps_sign(F, low, high, 0);
  const int direction = !continuous                        ? 0
                        : keeps_sign(slope, low, high, 1)  ? 1
                        : keeps_sign(slope, low, high, -1) ? -1
                                                           : 0;
  if (direction == 0)
    throw Unestablished("root could not establish that its function is continuous and monotone");

  Program<Real> program(F.circuit, {&F.value, 1}, F.inputs);
  const Real a = settled(low);
  const Real b = settled(high);
  const double guess = root(F, a.to_double(), b.to_double());
  const bool usable = std::isfinite(guess) && a < Real::exactly(guess) && Real::exactly(guess) < b;
  const Real x = approximate_root<Real>(F, program, direction, a, b,
                                        usable ? settled(Real::exactly(guess)) : inside(a, b));

  bool trusts_an_end = false;
  // On each side, the nearest point at which the sign is certain.
  const auto fence = [&](int side, const Real& end) {
    Real reach =
        working_epsilon<Real>() * (certainly_equal(x, 0) ? working_epsilon<Real>() : abs(x));
    for (long tries = 0; tries < Precision::bits();
         ++tries, reach *= pow(Real(16), 1 + tries / 16)) {
      Real point = settled(x + side * reach);
      const bool at_end = !certainly_less(0, side * (end - point));
      const auto y = evaluated(program, F.value, at_end ? end : point);
      const Real outward = y ? side * direction * *y : Real::hull(-1, 1);
      if (at_end ? certainly_less_equal(0, outward) : certainly_less(0, outward)) {
        trusts_an_end = trusts_an_end || (at_end && !certainly_equal(outward, 0));
        return at_end ? end : point;
      }
      if (at_end && certainly_less(outward, 0))
        throw Undefined("root's function has no zero in its interval");
      if (at_end) break;
    }
    throw RootOfTie("root could not establish that its function has a zero in its interval");
  };
  const Real enclosure = Real::hull(fence(-1, low), fence(1, high));
  // 0 times infinity is 0, so a value at an end need not be the limit there.
  if (trusts_an_end &&
      !is_finite(evaluated(program, F.value, enclosure).value_or(Real::infinity())))
    throw RootOfTie("root could not establish that its function has a zero in its interval");
  // A rational zero of a function that is not flat is the only one.
  const Real simplest = simplest_in(enclosure);
  const auto there = evaluated(program, F.value, simplest);
  if (!there || !certainly_equal(*there, 0)) return enclosure;
  Program<Real> slopes(F.circuit, {&slope.value, 1}, F.inputs);
  const auto steepness = evaluated(slopes, slope.value, enclosure);
  return steepness && certainly_less(0, abs(*steepness)) ? simplest : enclosure;
}

}  // namespace lemmacheck::detail::language
