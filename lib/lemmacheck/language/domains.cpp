// The families of domains, one class each. A class says how it is written, how a point is built
// from the numbers that the search chooses, which comparisons make a point a member, and when it
// cannot be empty. A draw uses field operations alone, so that it is exact in `Real`.
#include <lemmacheck/claim/set_domains.hpp>
#include <lemmacheck/language/detail/domain.hpp>
#include <lemmacheck/language/detail/kernels.hpp>
#include <lemmacheck/language/detail/matrices.hpp>
#include <lemmacheck/number/elimination.hpp>

namespace lemmacheck::detail::language {
namespace {

using Shape = Family::Shape;
using enum Relation;

/// States comparisons on behalf of one domain.
template <Number T>
struct Says {
  Listener<T>& listener;
  Origin origin;

  bool operator()(const T& left, Relation relation, const T& right) const {
    return listener.hear(left, relation, right, origin);
  }
};

template <ClaimScalar T>
Block<T> reals_between(const T& low, const T& high, Index rows, Index columns) {
  return {Block<T>::Kind::reals, low, high, false, false, rows, columns};
}

template <ClaimScalar T>
void copy_by_rows(const Matrix<T>& A, Grid<T> x) {
  for (Index i = 0; i < x.size(); ++i) x[i] = A(i / x.columns, i % x.columns);
}

bool for_each_row(Index rows, const std::predicate<Index> auto& test) {
  for (Index i = 0; i < rows; ++i) {
    if (!test(i)) return false;
  }
  return true;
}

template <Number T>
T sum_of(Index count, const std::invocable<Index> auto& term) {
  T total(0);
  for (Index i = 0; i < count; ++i) total += term(i);
  return total;
}

struct Always {
  static bool never_empty(const Domain& /*domain*/, const Bounds& /*bounds*/) { return true; }
};

struct Interval {
  static constexpr std::string_view name = "[]";
  static constexpr Shape shape = Shape::interval;
  static constexpr int axes = 0, arguments = 2;
  static constexpr Notation notation{.latex = "#0, #1", .text = "#0, #1"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    const Block<T> block{Block<T>::Kind::reals, s.operand(0), s.operand(1), s.domain.low_open,
                         s.domain.high_open,    s.rows,       s.columns};
    const T* const drawn = choices.draw(block).data();
    for (Index i = 0; i < x.size(); ++i) x[i] = drawn[i];
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    const T &low = s.operand(0), &high = s.operand(1);
    const Relation above = s.domain.low_open || is_infinity(low) ? less : less_equal;
    const Relation below = s.domain.high_open || is_infinity(high) ? less : less_equal;
    return std::ranges::all_of(
        x, [&](const T& y) { return says(low, above, y) && says(y, below, high); });
  }

  static bool never_empty(const Domain& domain, const Bounds& bounds) {
    const Real low = bounds(domain.operands[0]);
    const Real high = bounds(domain.operands[1]);
    return certainly_less(low, high) || (certainly_less_equal(low, high) && !low.is_infinite() &&
                                         !domain.low_open && !domain.high_open);
  }
};

struct Integers : Interval {
  static constexpr std::string_view name = "..";
  static constexpr Shape shape = Shape::integers;
  static constexpr Notation notation{.latex = R"(\{#0, \dots, #1\})", .text = "#0..#1"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    const T low = s.values.whole(s.domain.operands[0]);
    const T high = s.values.whole(s.domain.operands[1]);
    const Block<T> block{Block<T>::Kind::integers, low, high, false, false, s.rows, s.columns};
    std::ranges::copy(choices.draw(block), x.data);
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    for (const NodeId end : s.domain.operands) s.values.whole(end);
    return Interval::state(s, x, says) &&
           std::ranges::all_of(x, [&](const T& y) { return says(y, equal, floor(y)); });
  }
};

struct FiniteSet : Always {
  static constexpr std::string_view name = "{}";
  static constexpr Shape shape = Shape::set;
  static constexpr int axes = 0, arguments = std::numeric_limits<int>::max();
  static constexpr Notation notation{.latex = R"(\{#*\})", .text = "{#*}"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    const T last(std::ssize(s.domain.operands) - 1);
    const auto drawn =
        choices.draw({Block<T>::Kind::integers, T(0), last, false, false, s.rows, s.columns});
    for (Index i = 0; i < x.size(); ++i) x[i] = s.operand(static_cast<int>(to_double(drawn[i])));
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    return std::ranges::all_of(x, [&](const T& y) {
      T distance = abs(y - s.operand(0));
      for (const NodeId id : s.domain.operands)
        distance = least(distance, abs(y - s.values.number(id)));
      return says(distance, equal, T(0));
    });
  }
};

struct Simplex {
  static constexpr std::string_view name = "simplex";
  static constexpr Shape shape = Shape::simplex;
  static constexpr int axes = 1, arguments = 1;
  static constexpr Notation notation{R"({\Delta_{#0}})"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x, bool positive = false) {
    std::ranges::copy(choices.draw(Distributions{s.columns, positive}.rows_of<T>(s.rows)), x.data);
  }

  template <Number T>
  static bool state(const Setting<T>& /*s*/, View<T> x, Says<T> says, Relation sign = less_equal) {
    return std::ranges::all_of(x, [&](const T& y) { return says(T(0), sign, y); }) &&
           for_each_row(x.rows, [&](Index i) {
             return says(sum_of<T>(x.columns, [&](Index j) { return x(i, j); }), equal, T(1));
           });
  }

  static bool never_empty(const Domain& domain, const Bounds& bounds) {
    return certainly_less(0, bounds(domain.sizes.back()));
  }
};

struct Interior : Simplex {
  static constexpr std::string_view name = "interior";
  static constexpr Shape shape = Shape::other;
  static constexpr int arguments = none;
  static constexpr Notation notation{R"(\operatorname{int}\left(#0\right))"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    Simplex::draw(s, choices, x, true);
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    return Simplex::state(s, x, says, less);
  }
};

struct EuclideanBall {
  static constexpr std::string_view name = "ball";
  static constexpr Shape shape = Shape::ball;
  static constexpr int axes = 1, arguments = 2;
  static constexpr Notation notation{R"(\mathbb{B}\left(#*\right))"};

  template <Number T>
  static T radius(const Setting<T>& s) {
    return s.domain.operands.size() > 1 ? s.operand(1) : T(1);
  }

  /// A point of the cube that lies outside is divided by a tangent of the square root at a whole
  /// number. That is rational and continuous, and leaves it within 6% of the sphere.
  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    T r = radius(s);
    if constexpr (std::same_as<T, Real>) r = r.lower();
    if (r < 0 && s.rows > 0) throw EmptyDomain();
    std::ranges::copy(choices.draw(reals_between<T>(-r, r, s.rows, s.columns)), x.data);
    for (Index i = 0; i < x.rows && r > 0; ++i) {
      const T q = sum_of<T>(x.columns, [&](Index j) { return square(T(x(i, j) / r)); });
      if (!(q > 1)) continue;
      const T k(std::lround(std::sqrt(to_double(q) + 0.25) - 1e-9));
      for (Index j = 0; j < x.columns; ++j) x(i, j) *= 2 / (k + q / k);
    }
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    const T r = radius(s);
    return for_each_row(x.rows, [&](Index i) {
      const T squares = sum_of<T>(x.columns, [&](Index j) { return square(x(i, j)); });
      return says(squares, is_infinity(r) ? less : less_equal, times(r, abs(r)));
    });
  }

  static bool never_empty(const Domain& domain, const Bounds& bounds) {
    return domain.operands.size() < 2 || certainly_less_equal(0, bounds(domain.operands[1]));
  }
};

/// The points of a domain that any reordering maps onto itself, with their entries in order.
template <Relation Order>
struct Sorted {
  static constexpr std::string_view name = Order == less_equal ? "nondecreasing" : "nonincreasing";
  static constexpr Shape shape = Shape::other;
  static constexpr int axes = 1, arguments = none;
  static constexpr Notation notation{};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    const Domain& inner = *s.domain.inner;
    std::get<Family::Draw<T>>(inner.family->draw)({s.values, inner, s.rows, s.columns}, choices,
                                                  x.data);
    for (Index i = 0; i < x.rows; ++i) {
      const std::span row(x.data + i * x.columns, x.columns);
      sort_entries<T>(row);
      if (Order == greater_equal) std::ranges::reverse(row);
    }
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    const Domain& inner = *s.domain.inner;
    return std::get<Family::State<T>>(inner.family->state)({s.values, inner, s.rows, s.columns},
                                                           x.data, says.listener, says.origin) &&
           for_each_row(x.size(),
                        [&](Index i) { return i % x.columns == 0 || says(x[i - 1], Order, x[i]); });
  }

  static bool never_empty(const Domain& domain, const Bounds& bounds) {
    return domain.inner->family->never_empty(*domain.inner, bounds);
  }
};

struct Symmetric : Always {
  static constexpr std::string_view name = "symmetric";
  static constexpr Shape shape = Shape::other;
  static constexpr int axes = 2, arguments = 1;
  static constexpr Notation notation{R"(\mathbb{S}^{#0})"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    const T* drawn =
        choices.draw(reals_between<T>(-infinity<T>(), infinity<T>(), s.rows, s.rows)).data();
    for (Index i = 0; i < x.rows; ++i) {
      for (Index j = 0; j <= i; ++j) x(i, j) = x(j, i) = drawn[i * x.rows + j];
    }
  }

  template <Number T>
  static bool state(const Setting<T>& /*s*/, View<T> x, Says<T> says) {
    return for_each_row(
        x.size(), [&](Index i) { return says(x[i] - x(i % x.rows, i / x.rows), equal, T(0)); });
  }
};

template <bool Definite>
struct Positive : Symmetric {
  static constexpr std::string_view name = Definite ? "pd" : "psd";
  static constexpr Notation notation{Definite ? R"(\mathbb{S}_{++}^{#0})" : R"(\mathbb{S}_+^{#0})"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    copy_by_rows(psd(s.rows).draw(choices), x);
    if (!Definite) return;
    const T shift = reals(0, infinity<T>()).open().draw(choices);
    for (Index i = 0; i < x.rows; ++i) x(i, i) += shift;
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    if (!Symmetric::state(s, x, says)) return false;
    return x.rows == 0 || says(T(0), Definite ? less : less_equal,
                               least_eigenvalue_of(s.values, x, s.domain.text));
  }

  static bool contains(const Matrix<Real>& A) {
    return psd(A.rows()).contains(A) && (!Definite || determinant(A) > 0);
  }
};

struct DoublyStochastic : Simplex {
  static constexpr std::string_view name = "doubly_stochastic";
  static constexpr Shape shape = Shape::other;
  static constexpr int axes = 2;
  static constexpr Notation notation{R"(\mathcal{B}_{#0})"};

  template <ClaimScalar T>
  static void draw(const Setting<T>& s, Choices<T>& choices, Grid<T> x) {
    copy_by_rows(subpermutation_mixtures(s.rows, s.rows).draw(choices), x);
  }

  template <Number T>
  static bool state(const Setting<T>& s, View<T> x, Says<T> says) {
    return Simplex::state(s, x, says) && for_each_row(x.columns, [&](Index j) {
             return says(sum_of<T>(x.rows, [&](Index i) { return x(i, j); }), equal, T(1));
           });
  }
};

template <class D>
concept FamilyClass =
    requires { D::name, D::shape, D::axes, D::arguments, D::notation, D::never_empty; };

template <FamilyClass D>
Family family() {
  const auto draw = []<ClaimScalar T>(const Setting<T>& s, Choices<T>& choices, T* point) {
    D::draw(s, choices, Grid<T>{point, s.rows, s.columns});
  };
  const auto state = []<Number T>(const Setting<T>& s, const T* point, Listener<T>& listener,
                                  Origin origin) {
    return D::state(s, View<T>{point, s.rows, s.columns}, Says<T>{listener, origin});
  };
  Family row{D::name,
             D::shape,
             D::axes,
             D::arguments,
             D::notation,
             {draw, draw},
             {state, state, state},
             nullptr,
             D::never_empty};
  if constexpr (requires { D::contains; }) row.contains = D::contains;
  return row;
}

}  // namespace

const std::vector<Family>& all_families() {
  static const std::vector<Family> all{
      family<Interval>(),           family<Integers>(),
      family<FiniteSet>(),          family<Simplex>(),
      family<Interior>(),           family<EuclideanBall>(),
      family<Sorted<less_equal>>(), family<Sorted<greater_equal>>(),
      family<Symmetric>(),          family<Positive<false>>(),
      family<Positive<true>>(),     family<DoublyStochastic>()};
  return all;
}

}  // namespace lemmacheck::detail::language
