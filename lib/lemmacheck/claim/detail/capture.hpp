#pragma once

// Takes `a <= b <= c` apart. `Capture <=> a` binds after arithmetic and before any relation.

#include <lemmacheck/claim/trial.hpp>

namespace lemmacheck::detail {

template <class X>
concept Array = requires(const X& x) { x.rows(), x.eval(); };

template <class X, class T>
concept Side = Array<X> || std::same_as<X, T> || (std::integral<X> && !std::same_as<X, bool>);

void require_same_shape(Index rows, Index columns, Index other_rows, Index other_columns,
                        const Site& site);

template <ClaimScalar T, class Left, int Link>
class Chain;

template <ClaimScalar T>
struct Capture {
  Trial<T>& trial;
  const Site& site;
  bool assuming;
  bool met = true;

  template <Side<T> X>
  static auto evaluated(const X& x) {
    if constexpr (Array<X>) {
      return Matrix<T>(x);
    } else {
      return T(x);
    }
  }

  void record(const T& left, Relation relation, const T& right, int link) {
    if (!assuming) {
      trial.claim(left, relation, right, site, link);
    } else if (met) {
      met = trial.assume(left, relation, right, site, link);
    }
  }
  void record(const Matrix<T>& left, Relation relation, const T& right, int link) {
    for (Index i = 0; i < left.size(); ++i) record(left(i), relation, right, link);
  }
  void record(const T& left, Relation relation, const Matrix<T>& right, int link) {
    for (Index i = 0; i < right.size(); ++i) record(left, relation, right(i), link);
  }
  void record(const Matrix<T>& left, Relation relation, const Matrix<T>& right, int link) {
    require_same_shape(left.rows(), left.cols(), right.rows(), right.cols(), site);
    for (Index i = 0; i < left.size(); ++i) record(left(i), relation, right(i), link);
  }

  template <Side<T> X>
  auto operator<=>(const X& x) {
    return Chain<T, decltype(evaluated(x)), 0>(*this, evaluated(x));
  }

  /// A plain condition has no sides to show, and no slack to steer the search.
  template <std::same_as<bool> Condition>
  Chain<T, T, 1> operator<=>(Condition holds) {
    record(T(holds ? 1 : 0), Relation::equal, T(1), 0);
    return {*this, T(1)};
  }
};

template <ClaimScalar T, class Left, int Link>
class Chain {
 public:
  Chain(Capture<T>& capture, Left left) : capture_(capture), left_(std::move(left)) {}

  auto operator<(const Side<T> auto& right) { return then(Relation::less, right); }
  auto operator<=(const Side<T> auto& right) { return then(Relation::less_equal, right); }
  auto operator==(const Side<T> auto& right) { return then(Relation::equal, right); }
  auto operator>=(const Side<T> auto& right) { return then(Relation::greater_equal, right); }
  auto operator>(const Side<T> auto& right) { return then(Relation::greater, right); }

  bool met() const {
    static_assert(Link > 0, "CLAIM and ASSUME need a relation or a condition");
    return capture_.met;
  }

 private:
  auto then(Relation relation, const Side<T> auto& side) {
    auto right = Capture<T>::evaluated(side);
    capture_.record(left_, relation, right, Link);
    return Chain<T, decltype(right), Link + 1>(capture_, std::move(right));
  }

  Capture<T>& capture_;
  Left left_;
};

template <ClaimScalar T>
Capture<T> capture(Trial<T>& trial, const Site& site, bool assuming) {
  return {trial, site, assuming};
}

}  // namespace lemmacheck::detail
