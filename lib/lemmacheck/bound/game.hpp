#pragma once

// What a regret bound is a statement about, and the hypotheses it may make.

#include <map>
#include <optional>
#include <string>

#include <lemmacheck/claim/choices.hpp>
#include <lemmacheck/game/losses.hpp>

namespace lemmacheck {

/// What a user, a short game or an adversary chose besides the losses.
template <ClaimScalar T>
struct Options {
  std::optional<T> eta{};
  std::optional<T> gamma{};
  std::optional<T> delta{};
  std::optional<T> cap{};
  std::optional<Index> slate{};
  std::optional<Matrix<T>> actions{};   ///< A row for each; a row of losses is then the vector z_t.
  std::optional<Matrix<T>> policies{};  ///< A row for each.
};

template <ClaimScalar T>
Options<T> options_in(const Options<Real>& options);

template <ClaimScalar T>
struct Game {
  Losses<T> losses{};
  Options<T> given{};

  // An algorithm's `tune` sets these: to what was given, or else to the theorem's values.
  T eta = T(0);
  T gamma = T(0);
  std::map<std::string, T> constants{};  ///< Other numbers that it settled, such as "g".
  Vector<T> exploration{};               ///< The distribution explored with, if it chose one.

  Index n() const { return losses.rounds(); }
  Index k() const { return losses.width(); }
  /// Throws `InputError` if there are none, or they do not fit the losses.
  const Matrix<T>& actions() const;
};

/// The least and the greatest loss in the game: of any entry or, if it has actions, of any a·z_t.
template <ClaimScalar T>
Range<T> loss_extent(const Game<T>& game);

/// The length of [0, 1] or, for signed losses, of [−1, 1], stretched to hold every loss.
template <ClaimScalar T>
T loss_span(const Game<T>& game);

/// A hypothesis that does not hold.
struct Failure {
  std::string hypothesis{};  ///< "every loss lies in [0, 1]"
  std::string found{};       ///< What is there instead, if that is not plain.
  Index row = 0;             ///< The round, from 1; 0 if no one row of losses is at fault.
  Index column = 0;

  /// All of it, as one sentence without its full stop.
  std::string describe() const;
};

/// Notes the first hypothesis that fails. In `Real` an open comparison throws `Undecided`; in
/// `double` an excess that rounding explains does not count.
template <ClaimScalar T>
class Hypotheses {
 public:
  explicit Hypotheses(const Game<T>& game) : game_(game) {}

  void that(bool holds, std::string_view hypothesis);
  void at_most(const T& x, const T& limit, std::string_view hypothesis);
  /// Every entry or, if the game has actions, every a·z_t. An end may be infinite.
  void losses_within(const T& low, const T& high, std::string_view hypothesis = {});
  void actions_within(const T& low, const T& high);
  /// Neither η nor γ was given, so they are the theorem's.
  void tuned();
  void fail(Failure failure);

  const std::optional<Failure>& failure() const { return failure_; }

 private:
  const Game<T>& game_;
  std::optional<Failure> failure_;
};

extern template struct Game<double>;
extern template struct Game<Real>;
extern template class Hypotheses<double>;
extern template class Hypotheses<Real>;

}  // namespace lemmacheck
