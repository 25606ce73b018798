#pragma once

// Decides one case of a claim. Every witness comes from here.

#include <functional>
#include <optional>

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck::detail {

enum class Outcome {
  holds,
  tie,         ///< Sides of `<=` or `==` that agree to hundreds of digits.
  violated,    ///< Certainly in the domain, meeting the assumptions and breaking the claim.
  excluded,    ///< An assumption fails.
  outside,     ///< Not in the domain.
  strict_tie,  ///< Sides of `<` that cannot be told apart.
  unsettled,   ///< Enclosures too wide to say.
  undefined,   ///< The claim threw.
};

struct Judgement {
  Outcome outcome = Outcome::unsettled;
  Inputs inputs;
  std::vector<std::string> domains;  ///< Beside `inputs`, when they were replayed.
  /// The comparison behind the outcome; where all hold, the tightest.
  std::optional<Comparison<Real>> comparison;
  double closeness = 0;  ///< Its `relative_slack`, where all hold or tie.
  /// There, if its sides are negligible, the tightest whose sides are not.
  std::optional<Comparison<Real>> sizeable_comparison;
  Circumstances circumstances;  ///< Of a violation.
  std::string message;
  int digits = 0;
  std::int64_t histories = 0;  ///< That were tried, where no outcomes were given.
  /// False if an assumption with a strict relation could be neither confirmed nor ruled out.
  bool admitted = true;
  bool assumed = false;  ///< Every assumption certainly holds.
  bool enumerable = false;
  bool unestablished = false;
  /// Why it is `unsettled`, where that is no sign of a violation.
  bool root_of_tie = false;
  bool too_costly = false;
  bool too_many_outcomes = false;  ///< That is the cost, so it may be simulated.
  bool too_wide = false;           ///< Enclosures had widened, so far more digits may help.
  /// It is a tie, and more digits were too costly.
  bool stopped_short = false;
  /// It is `excluded` by an equation that it all but meets, and clearly breaks the claim.
  bool near_miss = false;
};

using FromStart = std::function<Choices<Real>&()>;

/// Judges named values, raising the precision while anything is open. Throws `MissingInput` if
/// they lack one that the claim asks for, and passes on the `InputError` of a claim file.
/// Each run may do `most_work`. Where they lack the outcomes of a draw, it tries some.
Judgement judge(const Claim& claim, const Inputs& inputs,
                std::uint64_t most_work = std::numeric_limits<std::uint64_t>::max());

/// The same for the case that `from_start()` chooses, anew at each precision. A violation counts
/// only once it has been repeated from the named values.
Judgement judge(const Claim& claim, const FromStart& from_start, std::uint64_t most_work);

/// The slack over the size of the sides, from -1 to 1, to rank cases by.
double relative_slack(const Comparison<Real>& comparison);

bool has_negligible_sides(const Comparison<Real>& comparison);

}  // namespace lemmacheck::detail
