#include <lemmacheck/claim/trial.hpp>

#include <array>

#include <lemmacheck/claim/detail/capture.hpp>
#include <lemmacheck/claim/detail/comparison.hpp>

namespace lemmacheck {

std::string_view symbol(Relation relation) {
  static constexpr std::array symbols{"<", "<=", "==", ">=", ">"};
  return symbols.at(static_cast<std::size_t>(relation));
}

namespace detail {
namespace {

std::string abridged(const std::string& text) {
  constexpr std::size_t longest = 200;
  return text.size() <= longest ? text : fmt::format("{:.{}} ...", text, longest);
}

bool may_hold(const Comparison<Real>& c) { return !certainly_fails(c); }

/// `double` only proposes cases, so it lets through those that rounding may have pushed out.
bool may_hold(const Comparison<double>& c) {
  const double margin = slack(c);
  if (is_strict(c.relation) || std::isinf(margin)) return margin > 0;
  const double size = std::abs(c.left) + std::abs(c.right);
  return margin >= (c.relation == Relation::equal ? -1e-13 * (size + 0.01) : -1e-15 * size);
}

}  // namespace

bool certainly_holds(const Comparison<Real>& c) {
  if (c.relation == Relation::equal) return certainly_equal(c.left, c.right);
  const Real& small = points_down(c.relation) ? c.right : c.left;
  const Real& large = points_down(c.relation) ? c.left : c.right;
  return is_strict(c.relation) ? certainly_less(small, large) : certainly_less_equal(small, large);
}

bool certainly_fails(const Comparison<Real>& c) {
  if (c.relation == Relation::equal) {
    return certainly_less(c.left, c.right) || certainly_less(c.right, c.left);
  }
  const Real& small = points_down(c.relation) ? c.right : c.left;
  const Real& large = points_down(c.relation) ? c.left : c.right;
  return is_strict(c.relation) ? certainly_less_equal(large, small) : certainly_less(large, small);
}

const Input& find_input(const Inputs& inputs, std::string_view name, int axes) {
  static constexpr std::array shapes{"a number", "a vector, as [1, 2]",
                                     "a matrix, as [[1, 2], [3, 4]]"};
  const auto input = std::ranges::find(inputs, name, &Input::name);
  if (input == inputs.end()) throw MissingInput(fmt::format("no value is given for {}", name));
  if (input->axes != axes && !(axes == 2 && input->entries.size() == 0)) {
    throw MissingInput(fmt::format("{} must be {}", name, shapes.at(axes)));
  }
  return *input;
}

void throw_outside(const Input& input, const std::string& domain) {
  throw OutsideDomain(fmt::format("{} = {} is not in {}", input.name, abridged(format_value(input)),
                                  abridged(domain)));
}

std::span<const Real> AnyChoices::draw(const Block<Real>& block) {
  Real x = max(block.low.upper(), min(Real(1), block.high.lower()));
  if (block.kind == Block<Real>::Kind::integers) x = ceil(x);
  if (block.kind == Block<Real>::Kind::distributions)
    x = Real::ratio(1, max<Index>(block.columns, 1));
  entries_.assign(block.rows * block.columns, x);
  return entries_;
}

Input to_input(std::string_view name, const Real& x) {
  return {std::string(name), 0, Matrix<Real>::Constant(1, 1, x)};
}

Input to_input(std::string_view name, const Vector<Real>& x) { return {std::string(name), 1, x}; }
Input to_input(std::string_view name, const Matrix<Real>& x) { return {std::string(name), 2, x}; }

void require_same_shape(Index rows, Index columns, Index other_rows, Index other_columns,
                        const Site& site) {
  if (rows != other_rows || columns != other_columns) {
    throw InputError(fmt::format("{}:{}: the sides are {}×{} and {}×{}", site.file, site.line, rows,
                                 columns, other_rows, other_columns));
  }
}

}  // namespace detail

template <ClaimScalar T>
bool Trial<T>::assume(const T& left, Relation relation, const T& right, const Site& site,
                      int link) {
  transcript_.assumptions.push_back({left, relation, right, &site, link});
  if (!detail::may_hold(transcript_.assumptions.back())) transcript_.rejected = true;
  return !transcript_.rejected;
}

template <ClaimScalar T>
void Trial<T>::claim(const T& left, Relation relation, const T& right, const Site& site, int link) {
  transcript_.claims.push_back(
      {left, relation, right, &site, link, transcript_.assumptions.size()});
}

template <ClaimScalar T>
void Trial<T>::record(Input input, bool enumerable) {
  for (Index i = 0; i < input.entries.size(); ++i) {
    if (!input.entries(i).is_exact()) throw Undecided("the input " + input.name + " is not exact");
  }
  if (std::ranges::find(transcript_.inputs, input.name, &Input::name) != transcript_.inputs.end()) {
    throw InputError("two inputs are named " + input.name);
  }
  transcript_.inputs.push_back(std::move(input));
  transcript_.enumerable = transcript_.enumerable && enumerable;
}

template class Trial<double>;
template class Trial<Real>;

}  // namespace lemmacheck
