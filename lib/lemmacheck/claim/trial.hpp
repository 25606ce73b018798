#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lemmacheck/claim/domains.hpp>
#include <lemmacheck/claim/inputs.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck {

enum class Relation { less, less_equal, equal, greater_equal, greater };

std::string_view symbol(Relation relation);

/// Where a claim or an assumption is written. It must outlive every trial.
struct Site {
  std::string_view file;
  int line = 0;
  std::string_view text;
};

/// What a claim file adds to the two sides of a comparison that fails.
struct Circumstances {
  std::string link{};                 ///< Which link of a chain it is, as "link 2 of 3: b <= c".
  std::string round{};                ///< The indices of the loops around it, as "t = 3".
  std::vector<std::string> values{};  ///< The definitions that enter it, each as "η = 1/2".
  std::string hint{};                 ///< What may have been meant instead.
};

namespace detail {

/// One relation between two numbers, with both sides kept.
template <ClaimScalar T>
struct Comparison {
  T left;
  Relation relation;
  T right;
  const Site* site;
  int link;  ///< Its position in a chain such as a <= b <= c, from 0.
  std::size_t assumptions_before = 0;
};

/// The inputs being replayed do not fit the claim.
struct MissingInput : InputError {
  using InputError::InputError;
};
struct OutsideDomain : InputError {
  using InputError::InputError;
};

/// All that one run of a claim's body said.
template <ClaimScalar T>
struct Transcript {
  std::vector<Comparison<T>> assumptions;
  std::vector<Comparison<T>> claims;
  bool rejected = false;  ///< The last assumption failed.

  // Kept in `Real` only.
  Inputs inputs;
  std::vector<std::string> domains;  ///< Beside `inputs`, if `describe` is set.
  /// Of the first claim that certainly fails, if `describe` is set.
  std::optional<Circumstances> circumstances;
  bool describe = false;
  bool enumerable = true;  ///< Every domain so far was a `DirectDomain`.
};

const Input& find_input(const Inputs& inputs, std::string_view name, int axes);
[[noreturn]] void throw_outside(const Input& input, const std::string& domain);

/// Chooses some point of each block, to learn the shape of a domain's points.
class AnyChoices : public Choices<Real> {
 public:
  std::span<const Real> draw(const Block<Real>& block) override;

 private:
  std::vector<Real> entries_;
};

Input to_input(std::string_view name, const Real& x);
Input to_input(std::string_view name, const Vector<Real>& x);
Input to_input(std::string_view name, const Matrix<Real>& x);

}  // namespace detail

/// One run of a claim's body, which knows it as `given`.
template <ClaimScalar T>
class Trial {
 public:
  Trial(detail::Transcript<T>& transcript, Choices<T>& choices)
      : transcript_(transcript), choices_(&choices) {}
  Trial(detail::Transcript<T>& transcript, const Inputs& replayed)
      : transcript_(transcript), replayed_(&replayed) {}
  /// `outcomes` chooses for the draws that `replayed` does not name.
  Trial(detail::Transcript<T>& transcript, const Inputs& replayed, Choices<T>& outcomes)
      : transcript_(transcript), choices_(&outcomes), replayed_(&replayed) {}

  /// The input `name`: an `Index`, a T, a `Vector<T>` or a `Matrix<T>`, as the domain has it.
  template <Domain<T> D>
  auto operator()(std::string_view name, const D& domain) {
    using Point = std::remove_cvref_t<decltype(domain.draw(*choices_))>;
    if constexpr (std::same_as<T, double>) {
      return domain.draw(*choices_);
    } else {
      const detail::KeepExact exact;
      Point point = replayed_ ? replay<Point>(name, domain) : domain.draw(*choices_);
      record(detail::to_input(name, point), std::derived_from<D, detail::DirectDomain>);
      constexpr bool trusted = requires { requires D::draws_are_members; };
      if ((replayed_ || !trusted) && !domain.contains(point))
        detail::throw_outside(transcript_.inputs.back(), domain.describe());
      if (transcript_.describe) transcript_.domains.push_back(domain.describe());
      return point;
    }
  }

  /// Records an assumption. If it returns false the body must return.
  bool assume(const T& left, Relation relation, const T& right, const Site& site, int link = 0);
  void claim(const T& left, Relation relation, const T& right, const Site& site, int link = 0);

  /// For the evaluator of claim files.
  detail::Transcript<T>& transcript() { return transcript_; }
  Choices<T>* choices() const { return choices_; }
  const Inputs* replayed() const { return replayed_; }

 private:
  template <class Point, Domain<T> D>
  Point replay(std::string_view name, const D& domain) const {
    if constexpr (std::same_as<Point, Matrix<Real>>) {
      const Matrix<Real>& given = detail::find_input(*replayed_, name, 2).entries;
      if (given.rows() > 0) return given;
      // A matrix with no rows is written [], so its width is the domain's.
      detail::AnyChoices any;
      return Matrix<Real>(0, domain.draw(any).cols());
    } else if constexpr (std::same_as<Point, Vector<Real>>) {
      return detail::find_input(*replayed_, name, 1).entries.col(0);
    } else {
      const Input& input = detail::find_input(*replayed_, name, 0);
      if constexpr (std::same_as<Point, Real>) {
        return input.entries(0, 0);
      } else {
        if (!input.entries(0, 0).is_integer() || abs(input.entries(0, 0)) > (Index{1} << 62)) {
          detail::throw_outside(input, domain.describe());
        }
        return static_cast<Point>(input.entries(0, 0).to_integer());
      }
    }
  }

  void record(Input input, bool enumerable);

  detail::Transcript<T>& transcript_;
  Choices<T>* choices_ = nullptr;
  const Inputs* replayed_ = nullptr;
};

extern template class Trial<double>;
extern template class Trial<Real>;

}  // namespace lemmacheck
