#pragma once

// What follows `in`. Each family of domains is one class in domains.cpp.

#include <lemmacheck/language/detail/conditions.hpp>

namespace lemmacheck::detail::language {

inline constexpr std::string_view usual_domains =
    "a domain is written 1..n, [0, 1], R, {-1, 1}, [0, 1]^K, (0..1)^(T, K), simplex(K), ball(d) "
    "or psd(d)";

/// A domain in one case. Its points are rows of `columns` numbers, or one matrix.
template <Number T>
struct Setting {
  Evaluator<T>& values;
  const Domain& domain;
  Index rows;
  Index columns;

  const T& operand(int i) const;
};

/// Encloses a number over all cases, as far as that is plain.
using Bounds = std::function<Real(NodeId)>;

/// What a class of domains.cpp says, in the form that the rest of the language reads.
struct Family {
  /// What folds, optima and projections make of it.
  enum class Shape { integers, set, interval, ball, simplex, other };

  template <Number T>
  using State = bool (*)(const Setting<T>&, const T* point, Listener<T>&, Origin);
  template <ClaimScalar T>
  using Draw = void (*)(const Setting<T>&, Choices<T>&, T* point);

  std::string_view name;
  Shape shape;
  int axes;       ///< Of a point, each of the size that its first operand gives.
  int arguments;  ///< At most; none if its argument is a domain.
  Notation notation;
  std::tuple<Draw<double>, Draw<Real>> draw;
  std::tuple<State<double>, State<Real>, State<Symbol>> state;
  /// If not null, decides membership by elimination, and every draw is known to be a member.
  bool (*contains)(const Matrix<Real>&);
  bool (*never_empty)(const Domain&, const Bounds&);
};

struct Domain {
  const Family* family = nullptr;
  std::string_view text{};
  std::vector<NodeId> operands{};
  Sizes sizes{};  ///< Of a point, with those that a power adds in front.
  bool low_open = false;
  bool high_open = false;
  std::shared_ptr<const Domain> inner{};  ///< The domain that it refines.

  bool is_integer_range() const {
    return family->shape == Family::Shape::integers && sizes.empty();
  }
  bool is_finite() const { return family->shape <= Family::Shape::set; }
  /// Every expression that it reads.
  std::vector<NodeId> nodes() const;
};

template <Number T>
const T& Setting<T>::operand(int i) const {
  return values.number(domain.operands[i]);
}

const std::vector<Family>& all_families();
/// Null if there is none. Those that are not called by name are "..", "[]" and "{}".
const Family* family_named(std::string_view name);
bool refines_a_domain(std::string_view name);

/// The domain, with `write` for each operand and size.
std::string spell(const Domain& domain, bool latex,
                  const std::function<std::string(NodeId, Binding)>& write);

/// Gives the variable a point: one that the trial chooses, or the one that it replays.
template <ClaimScalar T>
void enter(Evaluator<T>& values, Trial<T>& given, VariableId variable, std::string_view name);

/// Every entry of an array may be asked to lie in a domain of numbers.
template <Number T>
bool state_membership(Evaluator<T>& values, const Domain& domain, View<T> point,
                      Listener<T>& listener, Origin origin);

}  // namespace lemmacheck::detail::language
