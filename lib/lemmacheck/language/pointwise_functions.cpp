// The rows for functions of single numbers, which apply to arrays entry by entry.
#include <numbers>

#include <lemmacheck/language/detail/evaluator.hpp>
#include <lemmacheck/language/detail/shapes.hpp>
#include <lemmacheck/number/detail/special.hpp>
// Last, since FLINT defines macros.
#include <lemmacheck/number/detail/ball.hpp>

#include <acb_hypgeom.h>
#include <arb_hypgeom.h>

namespace lemmacheck::detail::language {
namespace {

// How a row is put together from four things, each of which takes the operands one by one:
// its value, its tangent (the operands, their changes, the result), its series and its analytic
// continuation.

template <class... F>
  requires(std::is_empty_v<F> && ...)
struct Both : F... {
  using F::operator()...;
};
template <class... F>
Both(F...) -> Both<F...>;

template <Number T>
void entry_by_entry_with(Evaluator<T>& values, Cell<T>& cell, const auto& f) {
  const Node& node = *cell.node;
  const View<T> x = node.operands.size() == 1 ? values.array(*cell.operands[0]) : View<T>();
  const Paired<T> both = node.operands.size() == 1
                             ? Paired<T>{x, x.data, x.data, 1, 1}
                             : values.pair(node.operands[0], node.operands[1], node.text);
  const Grid<T> out =
      values.make(cell, node.axes(), {both.shape.rows, both.shape.columns}, node.text);
  if (node.axes() > 0) values.spend((node.function->cost - 1) * out.size(), node.text);
  for (Index i = 0; i < out.size(); ++i) out[i] = f(both.left(i), both.right(i));
}

template <Number T>
void through_the_row(Evaluator<T>& values, Cell<T>& cell) {
  const Function& row = *cell.node->function;
  entry_by_entry_with(values, cell, [&](const T& a, const T& b) {
    if constexpr (std::same_as<T, Real>) values.spend(0, cell.node->text);
    return apply(row, a, row.arity() > 1 ? b : T());
  });
}

struct Heading {
  std::string_view spellings;
  Notation notation{};
  Index cost = 1;
  Contour contour = Contour::smooth;
};

template <int Arity, class Value, class Tangent, class Expand, class Analytic>
  requires std::is_empty_v<Both<Value>>
Function row(const Heading& heading, Value, Tangent, Expand, Analytic) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    const auto on_arrays = [](Evaluator<double>& values, Cell<double>& cell) {
      entry_by_entry_with(values, cell, [](double a, double b) {
        const double x[] = {a, b, 0};
        return Value()(x[I]...);
      });
    };
    const auto on_numbers = [](Evaluator<double>& values, Cell<double>& cell) {
      const std::array<double, Arity> x{values.number(*cell.operands[I % 2])...};
      cell.number = Value()(x[I]...);
    };
    const Pointwise pointwise{
        [](const double* x) -> double { return Value()(x[I]...); },
        [](const Real* x) -> Real { return Value()(x[I]...); },
        [](const Symbol* x, const Symbol* dx, Symbol y) -> Symbol {
          return Tangent()(x[I]..., dx[I]..., y);
        },
        [](Expansion& e, const Series* x) -> Series { return Expand()(e, x[I]...); },
        [](Ball& y, const Ball* const* x, long bits) { Analytic()(y.get(), x[I]->get()..., bits); },
        heading.contour};
    return Function{heading.spellings, {std::string_view("***", Arity), entry_by_entry},
                    heading.notation,  {on_arrays, through_the_row<Real>, through_the_row<Symbol>},
                    on_numbers,        pointwise,
                    heading.cost};
  }(std::make_index_sequence<Arity>());
}

// Pieces that rows share.

template <auto Function>
constexpr auto arb = [](auto... x) { Function(x...); };

/// For Arb's functions that can be asked to stay where they are analytic.
template <auto Function>
constexpr auto off_its_cut =
    Both{[](acb_ptr y, auto x, long bits) { Function(y, x, 1, bits); },
         [](acb_ptr y, auto a, auto b, long bits) { Function(y, a, b, 1, bits); }};

constexpr auto nowhere_analytic = [](acb_ptr y, auto... /*x*/) { acb_indeterminate(y); };

/// Its cuts lie on the real axis beyond ±1 or, if `Imaginary`, on the other axis.
template <auto Function, bool Imaginary = false>
constexpr auto between_its_cuts = [](acb_ptr y, acb_srcptr x, long bits) {
  const arb_srcptr along = Imaginary ? acb_imagref(x) : acb_realref(x);
  const arb_srcptr across = Imaginary ? acb_realref(x) : acb_imagref(x);
  const bool clear = arb_contains_zero(across) == 0 ||
                     (arb_contains_si(along, 1) == 0 && arb_contains_si(along, -1) == 0 &&
                      arf_cmpabs_2exp_si(arb_midref(along), 0) < 0);
  clear ? Function(y, x, bits) : acb_indeterminate(y);
};

/// `below` or `above`, as the real part of a - b is negative or positive on all of the balls.
template <int Below, int Above>
constexpr auto by_order = [](acb_ptr y, acb_srcptr a, acb_srcptr b, long /*bits*/) {
  if (arb_lt(acb_realref(a), acb_realref(b)) != 0) return acb_set_si(y, Below);
  arb_gt(acb_realref(a), acb_realref(b)) != 0 ? acb_set_si(y, Above) : acb_indeterminate(y);
};

template <int Below, int Above>
constexpr auto by_sign =
    [](acb_ptr y, acb_srcptr x, long bits) { by_order<Below, Above>(y, x, Ball().get(), bits); };

/// The values for a < b, a == b and a > b, of which it encloses all that are possible.
Real of_signs(Signs signs, const Real& below, const Real& at, const Real& above) {
  const Real& any = signs.negative ? below : signs.zero ? at : above;
  return Real::hull(Real::hull(any, signs.zero ? at : any), signs.positive ? above : any);
}

template <int Below, int At, int Above>
Function indicator(std::string_view spelling) {
  return row<2>(
      {.spellings = spelling, .contour = Contour::jumps},
      Both{[](double a, double b) {
             return a < b ? Below : a > b ? Above : a == b ? At : not_a_number;
           },
           [](const Real& a, const Real& b) {
             return of_signs(signs_between(a, b), Below, At, Above);
           }},
      [](Symbol a, Symbol b, Symbol, Symbol, Symbol) { return apply("(jump)", a - b); },
      [](Expansion& e, const Series& a, const Series& b) {
        return constant_series(of_signs(e.compare(a, b), Below, At, Above));
      },
      by_order<Below, Above>);
}

Real within(const Real& x, const Real& low, const Real& high) { return min(max(x, low), high); }

const Real& finite(const Real& x, std::string_view function) {
  if (x.is_infinite()) throw Undefined(fmt::format("{} has no value at infinity", function));
  return x;
}

/// An increasing function that tends to ±1.
Real squashed(ArbFunction f, const Real& x) {
  return within(x.is_infinite() ? x : monotone_value(f, x), -1, 1);
}

const Real& at_most_one(const Real& x) {
  if (abs(x) > 1) throw Undefined("asin and acos need a number in [-1, 1], not " + x.decimal(6));
  return x;
}

Series series_of_cosh(Expansion& e, const Series& x, int sign) {
  const Series other = e.multiply(constant_series(sign), e.exponential(e.negate(x)));
  return e.divide(e.add(e.exponential(x), other), constant_series(2));
}

/// By Taylor's theorem where that applies, and otherwise from the range.
Series by_taylor(Expansion& e, const Series& x, std::string_view spelling, ArbSeries f,
                 bool whole_derivatives_at_zero = true) {
  const auto coefficients = [&](const Real& centre, int count) {
    std::vector<Real> all = taylor_coefficients(f, centre, count);
    Real factorial = 1;
    for (int k = 0; k < count && whole_derivatives_at_zero && certainly_equal(centre, 0);
         factorial *= ++k) {
      all[k] = floor(all[k] * factorial + Real::ratio(1, 2)) / factorial;
    }
    return all;
  };
  if (auto series = e.taylor(x, coefficients)) return *series;
  const Real range = e.range(x);
  return constant_series(pointwise_row(spelling).pointwise->enclosed(&range));
}

Series log_to_base(Expansion& e, const Series& x, const Series& base) {
  const auto a = as_constant(x);
  const auto b = as_constant(base);
  if (a && b && a->is_exact() && b->is_exact()) {
    if (const Real y = logarithm_to_base(*a, *b); y.is_exact()) return constant_series(y);
  }
  const Series top = e.logarithm(x);
  const Series bottom = e.logarithm(base);
  if (is_infinite(top) || is_infinite(bottom)) throw Undecided("a logarithm is infinite");
  return e.divide(top, bottom);
}

template <int Base>
Function fixed_logarithm(std::string_view spelling, std::string_view latex) {
  return row<1>(
      {spelling, {latex}, 4},
      Both{[](double x) { return Base == 2 ? std::log2(x) : std::log10(x); },
           [](const Real& x) { return logarithm_to_base(x, Base); }},
      [](Symbol x, Symbol dx, Symbol) { return dx / (x * log(Symbol(Base))); },
      [](Expansion& e, const Series& x) { return log_to_base(e, x, constant_series(Base)); },
      [](acb_ptr y, acb_srcptr x, long bits) {
        acb_log_analytic(y, x, 1, bits);
        acb_div(y, y, Ball(log(Real(Base))).get(), bits);
      });
}

Symbol steps_at_integers(Symbol x) { return apply("(jump)", x - floor(x)); }

bool is_natural(double n) { return n >= 0 && std::isfinite(n) && n == std::floor(n); }

double rounded_binomial(double n, double k) {
  if (!is_natural(n) || !is_natural(abs(k))) return not_a_number;
  if (k < 0 || k > n) return 0;
  k = min(k, n - k);
  double product = 1;
  for (double i = 1; i <= k && std::isfinite(product); ++i)
    product = std::round(product / i * (n - k + i));
  return product;
}

using enum Binding;

}  // namespace

std::vector<Function> pointwise_functions() {
  return {
      // Arithmetic.
      row<1>(
          {"(-)", {"-#p0", sum, "-#w0", product}}, [](const auto& x) { return -x; },
          [](Symbol, Symbol dx, Symbol) { return -dx; },
          [](Expansion& e, const Series& x) { return e.negate(x); },
          [](acb_ptr y, acb_srcptr x, long) { acb_neg(y, x); }),
      row<2>(
          {"+", {"#0 + #p1", sum, "#0 + #p1", sum}},
          [](const auto& a, const auto& b) { return a + b; },
          [](Symbol, Symbol, Symbol da, Symbol db, Symbol) { return da + db; },
          [](Expansion& e, const Series& a, const Series& b) { return e.add(a, b); }, arb<acb_add>),
      row<2>(
          {"-", {"#0 - #p1", sum, "#0 - #p1", sum}},
          [](const auto& a, const auto& b) { return a - b; },
          [](Symbol, Symbol, Symbol da, Symbol db, Symbol) { return da - db; },
          [](Expansion& e, const Series& a, const Series& b) { return e.add(a, e.negate(b)); },
          arb<acb_sub>),
      row<2>(
          {"*", {"#p0 \\cdot #p1", product, "#p0 * #w1", product}},
          [](const auto& a, const auto& b) { return times(a, b); },
          [](Symbol a, Symbol b, Symbol da, Symbol db, Symbol) {
            return scaled(da, b) + scaled(db, a);
          },
          [](Expansion& e, const Series& a, const Series& b) { return e.multiply(a, b); },
          arb<acb_mul>),
      row<2>(
          {"/", {"\\frac{#0}{#1}", power, "#p0 / #w1", product}},
          [](const auto& a, const auto& b) { return over(a, b); },
          [](Symbol, Symbol b, Symbol da, Symbol db, Symbol y) { return (da - scaled(db, y)) / b; },
          [](Expansion& e, const Series& a, const Series& b) { return e.divide(a, b); },
          arb<acb_div>),
      row<2>(
          {"^", {"{#a0}^{#1}", power, "#a0^#a1", power}, 4},
          [](const auto& a, const auto& b) { return raised(a, b); },
          [](Symbol a, Symbol b, Symbol da, Symbol db, Symbol y) {
            const Symbol lower = b - 1;
            const Symbol by_base =
                is_zero(da) || is_zero(b) ? 0 : da * b * (lower.id == 1 ? a : raised(a, lower));
            if (is_zero(db)) return by_base;
            // 0^0 is 1, and the values beside it need not be near.
            const bool may_vanish = !Circuit::latest()[a].constant || is_zero(a);
            return by_base + db * y * log(a) + (may_vanish ? apply("(jump)", abs(a) + abs(b)) : 0);
          },
          [](Expansion& e, const Series& a, const Series& b) { return e.power(a, b); },
          [](acb_ptr y, acb_srcptr a, acb_srcptr b, long bits) {
            acb_pow_analytic(y, a, b, acb_is_int(b) != 0 ? 0 : 1, bits);
          }),
      row<2>(
          {"mod", {"#w0 \\bmod #w1", sum}, 4, Contour::jumps},
          [](const auto& n, const auto& m) {
            return n - times(abs(m), floor(snapped(over(n, abs(m)))));
          },
          [](Symbol n, Symbol m, Symbol dn, Symbol dm, Symbol) {
            return dn - scaled(dm, apply("sign", m) * floor(n / abs(m))) + steps_at_integers(n / m);
          },
          [](Expansion& e, const Series& n, const Series& m) {
            const Series size = e.absolute(m);
            return e.add(n, e.negate(e.multiply(size, e.rounded_down(e.divide(n, size)))));
          },
          [](acb_ptr y, acb_srcptr n, acb_srcptr m, long bits) {
            Ball size;
            acb_real_abs(size.get(), m, 1, bits);
            acb_div(y, n, size.get(), bits);
            acb_real_floor(y, y, 1, bits);
            acb_mul(y, y, size.get(), bits);
            acb_sub(y, n, y, bits);
          }),

      // Exponentials, logarithms and roots.
      row<1>(
          {"exp", {R"(\exp\left(#0\right))"}, 4}, [](const auto& x) { return exp(x); },
          [](Symbol, Symbol dx, Symbol y) { return dx * y; },
          [](Expansion& e, const Series& x) { return e.exponential(x); }, arb<acb_exp>),
      row<1>(
          {"log ln", {R"(\ln\left(#0\right))"}, 4}, [](const auto& x) { return log(x); },
          [](Symbol x, Symbol dx, Symbol) { return dx / x; },
          [](Expansion& e, const Series& x) { return e.logarithm(x); },
          off_its_cut<acb_log_analytic>),
      row<2>(
          {"log", {R"(\log_{#1}\left(#0\right))"}, 8},
          Both{[](double x, double b) {
                 return b > 0 && is_finite(b) ? snapped(over(log(x), log(b))) : not_a_number;
               },
               [](const Real& x, const Real& b) { return logarithm_to_base(x, b); }},
          [](Symbol x, Symbol b, Symbol dx, Symbol db, Symbol y) {
            return (dx / x - scaled(db, y / b)) / log(b);
          },
          [](Expansion& e, const Series& x, const Series& b) { return log_to_base(e, x, b); },
          [](acb_ptr y, acb_srcptr x, acb_srcptr b, long bits) {
            Ball bottom;
            acb_log_analytic(y, x, 1, bits);
            acb_log_analytic(bottom.get(), b, 1, bits);
            acb_div(y, y, bottom.get(), bits);
          }),
      fixed_logarithm<2>("log2", R"(\log_2\left(#0\right))"),
      fixed_logarithm<10>("log10", R"(\log_{10}\left(#0\right))"),
      row<1>(
          {"sqrt", {"\\sqrt{#0}"}, 2}, [](const auto& x) { return sqrt(x); },
          [](Symbol, Symbol dx, Symbol y) { return dx / (2 * y); },
          [](Expansion& e, const Series& x) {
            return e.power(x, constant_series(Real::ratio(1, 2)));
          },
          off_its_cut<acb_sqrt_analytic>),
      row<2>(
          {"(kl)", {}, 4, Contour::convex},
          [](const auto& p, const auto& q) { return kl_term(p, q); },
          [](Symbol p, Symbol q, Symbol dp, Symbol dq, Symbol) {
            const Symbol by_p = is_zero(dp) ? dp : dp * (log(p) - log(q) + 1);
            return is_zero(dq) || is_zero(p) ? by_p : by_p - dq * p / q;
          },
          [](Expansion& e, const Series& p, const Series& q) {
            if (e.compare(p, {}).negative || e.compare(q, {}).negative) {
              throw Undecided("an entry may be negative");
            }
            if (p.empty()) return p;
            const Series logarithm =
                q.empty() ? constant_series(Real::infinity()) : e.logarithm(e.divide(p, q));
            return apply(e, core().multiply, std::array{p, logarithm});
          },
          [](acb_ptr y, acb_srcptr p, acb_srcptr q, long bits) {
            Ball bottom;
            acb_log_analytic(y, p, 1, bits);
            acb_log_analytic(bottom.get(), q, 1, bits);
            acb_sub(y, y, bottom.get(), bits);
            acb_mul(y, y, p, bits);
          }),

      // Circular and hyperbolic functions.
      row<1>(
          {"sin", {R"(\sin\left(#0\right))"}, 6},
          Both{[](double x) { return std::sin(x); },
               [](const Real& x) { return within(arb_value(arb_sin, finite(x, "sin")), -1, 1); }},
          [](Symbol x, Symbol dx, Symbol) { return dx * apply("cos", x); },
          [](Expansion& e, const Series& x) { return by_taylor(e, x, "sin", arb_poly_sin_series); },
          arb<acb_sin>),
      row<1>(
          {"cos", {R"(\cos\left(#0\right))"}, 6},
          Both{[](double x) { return std::cos(x); },
               [](const Real& x) { return within(arb_value(arb_cos, finite(x, "cos")), -1, 1); }},
          [](Symbol x, Symbol dx, Symbol) { return -(dx * apply("sin", x)); },
          [](Expansion& e, const Series& x) { return by_taylor(e, x, "cos", arb_poly_cos_series); },
          arb<acb_cos>),
      row<1>(
          {"tan", {R"(\tan\left(#0\right))"}, 6},
          Both{[](double x) { return std::tan(x); },
               [](const Real& x) { return arb_value(arb_tan, finite(x, "tan")); }},
          [](Symbol, Symbol dx, Symbol y) { return dx * (1 + square(y)); },
          [](Expansion& e, const Series& x) { return by_taylor(e, x, "tan", arb_poly_tan_series); },
          arb<acb_tan>),
      row<1>(
          {"asin arcsin", {R"(\arcsin\left(#0\right))"}, 6},
          Both{[](double x) { return std::asin(x); },
               [](const Real& x) { return monotone_value(arb_asin, at_most_one(x)); }},
          [](Symbol x, Symbol dx, Symbol) { return dx / sqrt(1 - square(x)); },
          [](Expansion& e, const Series& x) {
            return by_taylor(e, x, "asin", arb_poly_asin_series);
          },
          between_its_cuts<acb_asin>),
      row<1>(
          {"acos arccos", {R"(\arccos\left(#0\right))"}, 6},
          Both{[](double x) { return std::acos(x); },
               [](const Real& x) { return monotone_value(arb_acos, at_most_one(x)); }},
          [](Symbol x, Symbol dx, Symbol) { return -(dx / sqrt(1 - square(x))); },
          [](Expansion& e, const Series& x) {
            return by_taylor(e, x, "acos", arb_poly_acos_series, false);
          },
          between_its_cuts<acb_acos>),
      row<1>(
          {"atan arctan", {R"(\arctan\left(#0\right))"}, 6},
          Both{[](double x) { return std::atan(x); },
               [](const Real& x) {
                 return x.is_infinite() ? within(x, -1, 1) * Real::pi() / 2
                                        : monotone_value(arb_atan, x);
               }},
          [](Symbol x, Symbol dx, Symbol) { return dx / (1 + square(x)); },
          [](Expansion& e, const Series& x) {
            return by_taylor(e, x, "atan", arb_poly_atan_series);
          },
          between_its_cuts<acb_atan, true>),
      row<1>(
          {"sinh", {R"(\sinh\left(#0\right))"}, 6},
          Both{[](double x) { return std::sinh(x); },
               [](const Real& x) { return (expm1(x) - expm1(-x)) / 2; }},
          [](Symbol x, Symbol dx, Symbol) { return dx * apply("cosh", x); },
          [](Expansion& e, const Series& x) { return series_of_cosh(e, x, -1); }, arb<acb_sinh>),
      row<1>(
          {"cosh", {R"(\cosh\left(#0\right))"}, 6},
          Both{[](double x) { return std::cosh(x); },
               [](const Real& x) { return max((exp(x) + exp(-x)) / 2, 1); }},
          [](Symbol x, Symbol dx, Symbol) { return dx * apply("sinh", x); },
          [](Expansion& e, const Series& x) { return series_of_cosh(e, x, 1); }, arb<acb_cosh>),
      row<1>(
          {"tanh", {R"(\tanh\left(#0\right))"}, 6},
          Both{[](double x) { return std::tanh(x); },
               [](const Real& x) { return squashed(arb_tanh, x); }},
          [](Symbol x, Symbol dx, Symbol) { return dx / square(apply("cosh", x)); },
          [](Expansion& e, const Series& x) {
            const Series one_more = e.add(e.exponential(e.add(x, x)), constant_series(1));
            return e.add(constant_series(1), e.divide(constant_series(-2), one_more));
          },
          arb<acb_tanh>),
      row<1>(
          {"erf", {}, 8},
          Both{[](double x) { return std::erf(x); },
               [](const Real& x) { return squashed(arb_hypgeom_erf, x); }},
          [](Symbol x, Symbol dx, Symbol) {
            return dx * 2 / sqrt(apply("(pi)", 1)) * exp(-square(x));
          },
          [](Expansion& e, const Series& x) {
            return by_taylor(e, x, "erf", arb_hypgeom_erf_series, false);
          },
          arb<acb_hypgeom_erf>),
      // Multiples of pi: the constant is this at 1, as e is exp(1).
      row<1>(
          {"(pi)"},
          Both{[](double x) { return x * std::numbers::pi; },
               [](const Real& x) { return x * Real::pi(); }},
          [](Symbol, Symbol dx, Symbol) { return apply("(pi)", dx); },
          [](Expansion& e, const Series& x) { return e.multiply(x, constant_series(Real::pi())); },
          [](acb_ptr y, acb_srcptr x, long bits) { acb_mul(y, x, Ball(Real::pi()).get(), bits); }),

      // Functions with kinks.
      row<1>(
          {"abs", {R"(\left|#0\right|)"}, 1, Contour::convex}, [](const auto& x) { return abs(x); },
          [](Symbol x, Symbol dx, Symbol) { return dx * (2 * apply("(kink)", x) - 1); },
          [](Expansion& e, const Series& x) { return e.absolute(x); }, off_its_cut<acb_real_abs>),
      row<2>(
          {"min", {R"(\min\left(#0, #1\right))"}, 1, Contour::concave},
          [](const auto& a, const auto& b) { return least(a, b); },
          [](Symbol a, Symbol b, Symbol da, Symbol db, Symbol) {
            return apply("(if)", apply("(kink)", b - a), da, db);
          },
          [](Expansion& e, const Series& a, const Series& b) { return e.extreme(false, a, b); },
          off_its_cut<acb_real_min>),
      row<2>(
          {"max", {R"(\max\left(#0, #1\right))"}, 1, Contour::convex},
          [](const auto& a, const auto& b) { return greatest(a, b); },
          [](Symbol a, Symbol b, Symbol da, Symbol db, Symbol) {
            return apply("(if)", apply("(kink)", a - b), da, db);
          },
          [](Expansion& e, const Series& a, const Series& b) { return e.extreme(true, a, b); },
          off_its_cut<acb_real_max>),
      // The slope of max(x, 0), which at 0 is anything from 0 to 1.
      row<1>(
          {"(kink)", {}, 1, Contour::jumps},
          Both{[](double x) { return std::isnan(x) ? x
                                     : x >= 0      ? 1.0
                                                   : 0.0; },
               [](const Real& x) { return of_signs(signs_between(x, 0), 0, Real::hull(0, 1), 1); }},
          [](Symbol x, Symbol, Symbol) { return apply("(jump)", x); },
          [](Expansion& e, const Series& x) {
            return constant_series(of_signs(e.compare(x, {}), 0, Real::hull(0, 1), 1));
          },
          by_sign<0, 1>),

      // Functions with jumps.
      row<1>(
          {"floor", {R"(\left\lfloor #0\right\rfloor )"}, 1, Contour::jumps},
          [](const auto& x) { return floor(snapped(x)); },
          [](Symbol x, Symbol, Symbol) { return steps_at_integers(x); },
          [](Expansion& e, const Series& x) { return e.rounded_down(x); },
          off_its_cut<acb_real_floor>),
      row<1>(
          {"ceil", {R"(\left\lceil #0\right\rceil )"}, 1, Contour::jumps},
          [](const auto& x) { return ceil(snapped(x)); },
          [](Symbol x, Symbol, Symbol) { return steps_at_integers(x); },
          [](Expansion& e, const Series& x) { return e.negate(e.rounded_down(e.negate(x))); },
          off_its_cut<acb_real_ceil>),
      row<1>(
          {"sign sgn", {}, 1, Contour::jumps},
          Both{[](double x) { return x > 0   ? 1
                                     : x < 0 ? -1
                                             : x; },
               [](const Real& x) { return of_signs(signs_between(x, 0), -1, 0, 1); }},
          [](Symbol x, Symbol, Symbol) { return apply("(jump)", x); },
          [](Expansion& e, const Series& x) {
            return constant_series(of_signs(e.compare(x, {}), -1, 0, 1));
          },
          by_sign<-1, 1>),
      row<1>(
          {"factorial", {"#a0!", power}, 8, Contour::jumps},
          Both{[](double n) {
                 return is_natural(snapped(n)) ? std::round(std::tgamma(snapped(n) + 1))
                                               : not_a_number;
               },
               [](const Real& n) { return factorial(n); }},
          [](Symbol, Symbol, Symbol) { return apply("(jump)", 0); },
          [](Expansion& e, const Series& n) { return constant_series(factorial(e.range(n))); },
          nowhere_analytic),
      row<2>(
          {"binom", {"\\binom{#0}{#1}"}, 40, Contour::jumps},
          Both{[](double n, double k) { return rounded_binomial(snapped(n), snapped(k)); },
               [](const Real& n, const Real& k) { return binomial(n, k); }},
          [](Symbol, Symbol, Symbol, Symbol, Symbol) { return apply("(jump)", 0); },
          [](Expansion& e, const Series& n, const Series& k) {
            return constant_series(binomial(e.range(n), e.range(k)));
          },
          nowhere_analytic),
      indicator<1, 0, 0>("(<)"),
      indicator<1, 1, 0>("(<=)"),
      indicator<0, 1, 0>("(==)"),
      row<3>(
          {"(if)", {}, 1, Contour::jumps},
          Both{[](double c, double a, double b) { return c == 1   ? a
                                                         : c == 0 ? b
                                                                  : not_a_number; },
               [](const Real& c, const Real& a, const Real& b) {
                 if (c.is_exact()) return c == 0 ? b : a;
                 if (certainly_equal(a, b) || (is_finite(a) && is_finite(b)))
                   return Real::hull(a, b);
                 throw Undecided(
                     "an open condition chooses between a finite and an infinite value");
               }},
          [](Symbol c, Symbol, Symbol, Symbol dc, Symbol da, Symbol db, Symbol) {
            return apply("(if)", c, da, db) + dc;
          },
          [](Expansion& e, const Series& c, const Series& a, const Series& b) {
            const Real taken = e.range(c);
            return !taken.is_exact() ? constant_series(Real::hull(e.range(a), e.range(b)))
                   : taken == 0      ? b
                                     : a;
          },
          [](acb_ptr y, acb_srcptr c, acb_srcptr a, acb_srcptr b, long) {
            acb_is_int(c) != 0 ? acb_set(y, acb_is_zero(c) != 0 ? b : a) : acb_indeterminate(y);
          }),
      // At 0 it stands in a lottery for an entry that does not exist.
      row<1>(
          {"(absent)", {}, 1, Contour::jumps},
          Both{[](double x) { return x < 0 || x > 0 ? 0 : not_a_number; },
               [](const Real& x) -> Real {
                 if (x == 0)
                   throw Undefined("at some outcome an index is out of range, or a range is empty");
                 return 0;
               }},
          [](Symbol, Symbol, Symbol y) { return y; },
          [](Expansion& e, const Series& x) -> Series {
            if (e.compare(x, {}).zero) throw Undecided("there may be no value");
            return {};
          },
          by_sign<0, 0>),
      // The slope of a function that jumps where x is 0.
      row<1>(
          {"(jump)", {}, 1, Contour::jumps},
          Both{[](double x) { return x < 0 || x > 0 ? 0 : not_a_number; },
               [](const Real& x) -> Real {
                 if (signs_between(x, 0).zero)
                   throw Unestablished("there may be no derivative at a jump or a kink");
                 return 0;
               }},
          [](Symbol, Symbol, Symbol y) { return y; },
          [](Expansion& e, const Series& x) -> Series {
            if (e.compare(x, {}).zero) throw Undecided("there may be a jump");
            return {};
          },
          by_sign<0, 0>),
      // A copy that is never a constant, for a derivative to be taken by.
      row<1>(
          {"(same)"}, [](const auto& x) { return x; }, [](Symbol, Symbol dx, Symbol) { return dx; },
          [](Expansion&, const Series& x) { return x; },
          [](acb_ptr y, acb_srcptr x, long) { acb_set(y, x); }),
  };
}

}  // namespace lemmacheck::detail::language
