#pragma once

// A regret bound, declared once. See <lemmacheck/bound.hpp>.

#include <lemmacheck/bound/any_learner.hpp>
#include <lemmacheck/bound/family.hpp>
#include <lemmacheck/bound/generic.hpp>
#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck {

namespace signature {
// clang-format off
template <class T> using Tune = void(Game<T>&);
template <class T> using Start = AnyLearner<T>(const Game<T>&);
template <class T> using Require = void(const Game<T>&, Hypotheses<T>&);
template <class T> using Formula = T(const Game<T>&);
template <class T> using DrawGame = Game<T>(Trial<T>&);
template <class T> using DrawOptions = void(Trial<T>&, Game<T>&);
template <class T> using Body = void(Trial<T>&);
// clang-format on
}  // namespace signature

/// Generates games short enough to follow every outcome.
using ShortGames = Generic<signature::DrawGame>;

/// A learner that is not random meets its bound along every sequence of losses, adaptive or not.
/// A random one meets it in expectation, against losses fixed in advance.
enum class Holds { along_every_path, in_expectation };

/// A learner with its default parameters. Several bounds may share one.
struct Algorithm {
  std::string name{};  ///< As `lemmacheck regret` takes it.
  Holds holds = Holds::in_expectation;
  std::vector<std::string> options{};  ///< The fields of `Options` that it reads.
  /// Sets the game's parameters from those given. Throws `InputError` if they cannot be used.
  Generic<signature::Tune> tune{};
  /// Returns the learner for a tuned game.
  Generic<signature::Start> learner{};
  bool offered = true;  ///< If false, `lemmacheck regret` does not know it.

  bool takes(std::string_view option) const { return std::ranges::count(options, option) > 0; }
};

/// Whether `lemmacheck regret` gives a bound whose hypotheses hold. It never gives an erratum, nor
/// one with a tuning of its own.
enum class Quoted { first, if_no_other, never };

struct Bound {
  std::string id{};
  Kind kind = Kind::bound;
  std::string file{};
  int line = 0;

  About about{};
  Algorithm algorithm{};
  /// Runs after the algorithm's `tune`, for a bound about other parameters than the defaults.
  Generic<signature::Tune> retune{};
  Generic<signature::Require> hypotheses{};
  Generic<signature::Formula> formula{};
  /// Returns a `Tally` to add to the formula, where the right side depends on the play.
  Generic<signature::Start> variable_part{};
  /// What any learner achieves. By default n times `loss_span`.
  Generic<signature::Formula> trivial{};
  /// The formula without its constant, where the text leaves that open.
  Generic<signature::Formula> rate{};
  std::optional<double> exponent{};  ///< Of n in the bound, logarithms aside.
  Quoted quoted = Quoted::first;

  ShortGames short_games{};
  /// For a bound that holds at any η or γ: draws them into a short game's `given`. The adversary
  /// then varies them too.
  Generic<signature::DrawOptions> parameters{};

  /// A claim's body, in place of the one that `short_games` gives.
  Generic<signature::Body> body{};

  Families families{};
  /// The adversary's default is the first. An erratum with a witness may have none.
  std::vector<Size> sizes{};
};

/// Checks short games in `Real`, and measures long ones. The bound must outlive the claim.
Claim to_claim(const Bound& bound);

struct BoundRegistration {
  explicit BoundRegistration(const Bound& (*declared)());
};

std::vector<const Bound*> registered_bounds();
const Bound* find_bound(std::string_view id);

/// An instance that the adversary search found, for every later check to replay.
struct StoredInstance {
  std::string bound;
  std::string family;
  Index n = 0;
  Index k = 0;
  std::vector<double> knobs;
};

struct InstanceRegistration {
  explicit InstanceRegistration(StoredInstance instance);
};

const std::vector<StoredInstance>& stored_instances();

}  // namespace lemmacheck
