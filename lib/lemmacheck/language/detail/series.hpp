#pragma once

// Expansions with rigorous remainders in a few small positive parameters, each a t in (0, h].
// With x = a + t they are Taylor bounds at a; with x = 1/t they are bounds on a tail.

#include <array>
#include <compare>
#include <functional>
#include <vector>

#include <lemmacheck/number/detail/formula.hpp>
#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck::detail {

/// With s = 1/t, the positive function exp(k0 s² + k1 s + k2 √s) · s^k3 · (log s)^k4. Each k is in
/// units of 1/`scale_unit`, and the lexicographic order is that of growth as t falls to 0.
/// k4 is zero unless h < 1.
using Scale = std::array<std::int64_t, 5>;
inline constexpr std::int64_t scale_unit = 2'520'000;
inline constexpr std::size_t power_slot = 3;
inline constexpr std::size_t log_slot = 4;
inline constexpr std::size_t most_parameters = 3;

/// A product of one scale for each parameter.
using Monomial = std::array<Scale, most_parameters>;

struct Term {
  Monomial monomial{};
  Real coefficient{};
};

/// A function that, at every value of the parameters, equals the sum of the terms for some choice
/// of the coefficients within their enclosures. The terms are non-zero, the largest first. Only a
/// lone constant term may be infinite.
using Series = std::vector<Term>;

Series constant_series(const Real& value);
/// The coefficient, if no parameter appears.
std::optional<Real> as_constant(const Series& f);
bool is_infinite(const Series& f);

/// The signs that a function may take.
struct Signs {
  bool negative = false;
  bool zero = false;
  bool positive = false;
};

/// Those that a - b may take.
Signs signs_between(const Real& a, const Real& b);

/// Operations on finite series. One that returns has shown that its result is defined
/// at every value of the parameters; otherwise it throws `Undecided` or `Undefined`.
class Expansion {
 public:
  /// Functions are expanded to this order. A growth such as 2^s has no scale: it is bounded from
  /// below by the next smaller one or, if `from_above`, from above by the next larger.
  explicit Expansion(int order, bool from_above = false) : order_(order), from_above_(from_above) {}

  bool has_room() const { return order_ > 0 && ends_.size() < most_parameters; }
  /// t^power, for a new parameter t in (0, h].
  Series parameter(const Real& h, int power);

  Series negate(const Series& f);
  Series add(Series f, const Series& g);
  Series multiply(const Series& f, const Series& g);
  Series divide(Series f, const Series& g);
  Series power(const Series& f, const Series& exponent);
  Series exponential(const Series& f);
  Series logarithm(const Series& f);
  Series absolute(const Series& f);
  Series extreme(bool largest, const Series& f, const Series& g);
  Series rounded_down(const Series& f);
  /// A smooth function of f, given enclosures of its first Taylor coefficients for every centre in
  /// an enclosure. Nothing if f is unbounded, or they throw `Undecided`.
  std::optional<Series> taylor(
      const Series& f, const std::function<std::vector<Real>(const Real&, int)>& coefficients);

  /// Of f - g.
  Signs compare(const Series& f, const Series& g);
  /// Encloses every value of f.
  Real range(const Series& f);

 private:
  /// f = leading · (1 + rest), where `between` encloses 1 and 1 + rest, and is positive.
  struct Factored {
    Term leading;
    Series rest;
    Real between;
  };

  Real range(std::size_t parameter, const Scale& scale);
  Real range(const Monomial& monomial);
  Series collected(Series terms, std::size_t keep);
  Signs signs_of_terms(const Series& f);

  std::optional<Factored> factored(const Series& f);
  Series polynomial(const std::vector<Real>& coefficients, const Series& u);
  Monomial scale_below_exponential(const Term& term) const;
  Series logarithm(const Monomial& monomial);
  Series rational_power(const Series& f, const Real& p);

  int order_;
  bool from_above_;
  std::vector<Real> ends_;  ///< Each parameter's h.
  std::map<std::pair<std::size_t, Scale>, Real> ranges_;
};

}  // namespace lemmacheck::detail
