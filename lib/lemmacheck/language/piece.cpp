#include <lemmacheck/language/detail/piece.hpp>

namespace lemmacheck::detail {
namespace {

/// The rational with the smallest terms strictly between two others; `high` may be infinite.
Real simplest_between(const Real& low, const Real& high) {
  if (high <= 0) return -simplest_between(-high, -low);
  if (low < 0) return 0;
  const Real whole = floor(low);
  if (whole + 1 < high) return whole + 1;
  const Real beyond = low == whole ? Real::infinity() : 1 / (low - whole);
  return whole + 1 / simplest_between(1 / (high - whole), beyond);
}

/// An increasing function of a rational r, and its inverse.
struct Form {
  Real (*of)(const Real& r);
  Real (*inverse)(const Real& x);
};

const Form forms[] = {
    {[](auto& r) { return pow(r, Real::ratio(1, 2)); }, [](auto& x) { return x * x; }},
    {[](auto& r) { return pow(r, Real::ratio(1, 3)); }, [](auto& x) { return x * x * x; }},
    {[](auto& r) { return exp(r); }, [](auto& x) { return log(x); }},
    {[](auto& r) { return log(r); }, [](auto& x) { return exp(x); }},
    {[](auto& r) { return exp(r) + Real(-1); }, [](auto& x) { return log(1 + x); }},
    {[](auto& r) { return Real(1) + exp(r * Real(-1)) * Real(-1); },
     [](auto& x) { return -log(abs(1 - x)); }},
    {[](auto& r) { return r * exp(Real(1)); }, [](auto& x) { return x / exp(Real(1)); }},
    {[](auto& r) { return r * exp(Real(-1)); }, [](auto& x) { return x * exp(Real(1)); }}};

/// A number such as 1/e or √2 in a narrow positive interval, if one is too simple to be chance.
std::optional<Real> irrational_between(const Real& low, const Real& high) {
  const Real narrow = Real::ratio(1, 10'000);
  if (high - low > narrow * low || high > 1'000'000 || low == 1 || high == 1) return std::nullopt;
  for (const Form& form : forms) {
    const Real from = form.inverse(low).midpoint();
    const Real to = form.inverse(high).midpoint();
    if (from >= to || to - from > narrow) continue;
    const Real r = simplest_between(from, to);
    if (r.denominator() > 1000 || square(r.denominator()) * (to - from) > narrow) continue;
    Real x = form.of(r);
    if (has_formula(x) && certainly_less(low, x) && certainly_less(x, high)) return x;
  }
  return std::nullopt;
}

/// Only a guess, since any point between the ends would be sound.
Real cut_point(const Real& low, const Real& high, bool whole) {
  if (high <= 0) return cut_point(-high, -low, whole) * Real(-1);
  if (low < 0) return Real(0);
  // Across orders of magnitude, it is the logarithm that is doubled or halved.
  if (high.is_infinite()) return floor(low * max(4, low / 256)) + 1;
  if (low == 0 && high > 64) return Real(1);
  if (low == 0 && 1024 * high < 1) return 256 * high * high;
  if (low > 0 && high > 64 * low) {
    const Real mean = sqrt(low * high).midpoint();
    return simplest_between(mean / 2, 2 * mean);
  }
  const Real width = high - low;
  if (whole) return floor(low + width / 2);
  const Real simplest = simplest_between(low, high);
  if (square(simplest.denominator()) * width <= 1) return simplest;
  if (const auto irrational = irrational_between(low, high)) return *irrational;
  return simplest_between(low + width / 3, high - width / 3);
}

void add_unless_empty(std::vector<Piece>& pieces, Piece piece) {
  if (!piece.whole || abs(piece.anchor - *piece.far) > 1) {
    pieces.push_back(std::move(piece));
  }
}

}  // namespace

std::vector<Piece> pieces_of(const Real& low, const Real& high, bool low_open, bool high_open,
                             bool whole) {
  if (low > high) return {};
  const bool has_low = !low_open && !low.is_infinite();
  const bool has_high = !high_open && !high.is_infinite();
  if (low == high) return std::vector<Piece>(has_low && has_high ? 1 : 0, {low});
  std::vector<Piece> pieces;
  if (has_low) pieces.push_back({low});
  if (has_high) pieces.push_back({high});
  add_unless_empty(pieces, {low, high, whole});
  return pieces;
}

std::vector<Piece> cut(const Piece& piece) {
  const Real low = min(piece.anchor, *piece.far).upper();
  const Real high = max(piece.anchor, *piece.far).lower();
  if (low >= high) throw Undecided("the piece is too narrow to cut");
  const Real middle = cut_point(low, high, piece.whole);
  if (!has_formula(middle) || middle <= low || middle >= high) throw Undecided("no exact cut");
  std::vector<Piece> pieces{{middle}};
  add_unless_empty(pieces, {piece.anchor, middle, piece.whole, piece.cuts + 1});
  add_unless_empty(pieces, {*piece.far, middle, piece.whole, piece.cuts + 1});
  return pieces;
}

std::vector<Piece> cut_at_zero(const Piece& piece) {
  const bool across = piece.far && certainly_less(piece.anchor * *piece.far, 0);
  return across ? cut(piece) : std::vector{piece};
}

Piece recentred(const Piece& piece, Centre centre) {
  if (!piece.far || centre == Centre::anchor) return piece;
  const Real& a = piece.anchor;
  const Real& b = *piece.far;
  const Real sign = certainly_less_equal(max(a, b), 0) ? -1 : 1;
  const Real inner = min(sign * a, sign * b).lower();
  const Real outer = max(sign * a, sign * b).upper();
  const bool to_zero = inner >= 0 && !outer.is_infinite();
  const bool to_infinity = inner > 0;
  if (to_zero && (centre == Centre::zero || !to_infinity)) return {Real(0), sign * outer};
  return to_infinity ? Piece{sign * Real::infinity(), sign * inner} : piece;
}

Series series_over(const Piece& piece, Expansion& expansion) {
  if (!piece.far) return constant_series(piece.anchor);
  const Real& anchor = piece.anchor;
  const Real& far = *piece.far;
  const Real toward_far = anchor < far ? 1 : -1;
  const auto scaled = [&](const Real& sign, const Real& h, int power) {
    return expansion.multiply(constant_series(sign), expansion.parameter(h.upper(), power));
  };
  if (expansion.has_room() && !far.is_infinite()) {
    if (!anchor.is_infinite()) {
      return expansion.add(constant_series(piece.anchor), scaled(toward_far, abs(far - anchor), 1));
    }
    if (certainly_less(toward_far * far, 0)) return scaled(-toward_far, 1 / abs(far), -1);
  }
  return constant_series(Real::hull(anchor, far));
}

Series single_power_over(const Piece& piece, Expansion& expansion) {
  const Piece wider = recentred(piece, Centre::zero);
  const Real& anchor = wider.anchor;
  const bool at_zero = certainly_equal(anchor, 0);
  if (!wider.far || !(at_zero || anchor.is_infinite())) return series_over(wider, expansion);
  const Real size = abs(*wider.far);
  if (!certainly_less(0, size) || size.is_infinite()) return series_over(wider, expansion);
  const Real unit = at_zero ? 3 * size : size / 3;
  return expansion.multiply(constant_series(unit),
                            series_over({anchor, *wider.far / unit}, expansion));
}

}  // namespace lemmacheck::detail
