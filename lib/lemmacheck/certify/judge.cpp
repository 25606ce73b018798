#include <lemmacheck/certify/judge.hpp>

#include <array>
#include <ranges>

#include <lemmacheck/certify/detail/histories.hpp>
#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/formula.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::array precisions{50, 200, 1000, 4000};
/// The highest precision is only for the few cases that can use it.
constexpr int usual_top_precision = 1000;
/// With less work than this at that precision, wide enclosures are overflows and not widening.
constexpr std::uint64_t work_of_a_long_run = 2'000'000;
constexpr std::uint64_t work_of_weighing = 200;
constexpr double negligible_side = 1e-6;

using Comparisons = std::vector<Comparison<Real>>;

/// Whether overlapping sides are known so closely that the overlap is a tie and not ignorance.
bool is_narrow(const Comparison<Real>& c, int digits) {
  const Real width = c.left.width() + c.right.width();
  if (width.is_infinite() || (has_underflowed(c.left) && has_underflowed(c.right))) return false;
  const Real size = max(Real(1), max(abs(c.left).lower(), abs(c.right).lower()));
  return certainly_less(width, size * power_of_ten(-digits / 10));
}

/// Of those that `counts`. Equations are always tight, so an inequality says more.
std::optional<Comparison<Real>> tightest(
    const Comparisons& claims, const std::predicate<const Comparison<Real>&> auto& counts) {
  const Comparison<Real>* best = nullptr;
  double best_rank = 3;
  for (const auto& c : claims) {
    if (!counts(c)) continue;
    const double rank = c.relation == Relation::equal || claims.size() == 1 ? 2 : relative_slack(c);
    if (rank < best_rank) std::tie(best, best_rank) = std::pair(&c, rank);
  }
  return best == nullptr ? std::nullopt : std::optional(*best);
}

/// The outcome of comparisons of which none certainly fails.
void weigh_claims(const Comparisons& claims, Judgement& judgement) {
  judgement.outcome = Outcome::holds;
  Real widest_tie;
  for (const auto& c : claims) {
    if (certainly_holds(c)) continue;
    const Outcome outcome = !is_narrow(c, Precision::digits()) ? Outcome::unsettled
                            : is_strict(c.relation)            ? Outcome::strict_tie
                                                               : Outcome::tie;
    const Real width = outcome == Outcome::tie ? difference(c).width() : Real();
    if (outcome > judgement.outcome || (outcome == judgement.outcome && width > widest_tie)) {
      judgement.outcome = outcome;
      judgement.comparison = c;
      widest_tie = width;
    }
  }
  if (judgement.outcome == Outcome::holds)
    judgement.comparison = tightest(claims, [](const auto&) { return true; });
  if (judgement.outcome > Outcome::tie) {
    judgement.too_wide = judgement.outcome == Outcome::unsettled;
    judgement.message = "the two sides cannot be told apart";
    return;
  }
  judgement.closeness = relative_slack(*judgement.comparison);
  if (has_negligible_sides(*judgement.comparison))
    judgement.sizeable_comparison = tightest(claims, std::not_fn(has_negligible_sides));
}

/// Whether the claim clearly fails, and the assumptions in doubt pin the case down as equations do.
bool is_near_miss(const Comparison<Real>& failure, const Comparisons& assumptions) {
  int edges = 0;
  for (const auto& c : assumptions | std::views::take(failure.assumptions_before)) {
    if (!certainly_holds(c) && !is_strict(c.relation))
      edges += c.relation == Relation::equal ? 2 : 1;
  }
  return edges >= 2 && relative_slack(failure) < -1e-20 && slack(failure).to_double() < -1e-20;
}

using Run = std::function<void(Transcript<Real>&)>;

/// Runs the body. If it throws, says what that means.
std::optional<Outcome> run_body(const Claim& claim, const Run& run, Transcript<Real>& transcript,
                                Judgement& judgement) {
  std::string& message = judgement.message;
  try {
    run(transcript);
    return std::nullopt;
  } catch (const EmptyDomain&) {
    if (!transcript.claims.empty()) return std::nullopt;
    message = "a domain is empty";
    return Outcome::outside;
  } catch (const OutsideDomain& error) {
    message = error.what();
    return Outcome::outside;
  } catch (const MissingInput&) {
    // A witness need not have the inputs that come after its violation.
    if (std::ranges::any_of(transcript.claims, certainly_fails)) return std::nullopt;
    throw;
  } catch (const Undecided& error) {
    message = error.what();
    judgement.root_of_tie = dynamic_cast<const RootOfTie*>(&error) != nullptr;
    judgement.unestablished = dynamic_cast<const Unestablished*>(&error) != nullptr;
    judgement.too_costly = dynamic_cast<const TooCostly*>(&error) != nullptr;
    judgement.too_many_outcomes = dynamic_cast<const TooManyOutcomes*>(&error) != nullptr;
    judgement.too_wide = dynamic_cast<const TooWide*>(&error) != nullptr;
    return Outcome::unsettled;
  } catch (const InputError& error) {
    // The file is at fault only in a case that is certainly its own.
    if (claim.is_claim_file() && std::ranges::all_of(transcript.assumptions, certainly_holds))
      throw;
    message = error.what();
  } catch (const std::exception& error) {
    message = error.what();
  } catch (...) {
    message = "the claim threw something that is not a std::exception";
  }
  return Outcome::undefined;
}

Judgement judge_once(const Claim& claim, const Run& run) {
  Transcript<Real> transcript;
  Judgement judgement;
  const std::optional<Outcome> thrown = run_body(claim, run, transcript, judgement);
  charge_work(work_of_weighing * (transcript.claims.size() + transcript.assumptions.size()));
  judgement.inputs = std::move(transcript.inputs);
  judgement.domains = std::move(transcript.domains);
  judgement.enumerable = transcript.enumerable;
  judgement.digits = Precision::digits();

  // A claim stated before the assumption that failed does not depend on it.
  std::optional<Comparison<Real>> failed_assumption;
  if (transcript.rejected) {
    const auto failed = std::ranges::find_if(transcript.assumptions, certainly_fails);
    failed_assumption = *failed;
    transcript.assumptions.erase(failed, transcript.assumptions.end());
  }
  judgement.assumed = std::ranges::all_of(transcript.assumptions, certainly_holds);
  judgement.admitted = std::ranges::none_of(transcript.assumptions, [](const auto& c) {
    return is_strict(c.relation) && !certainly_holds(c);
  });

  const auto failure = std::ranges::find_if(transcript.claims, certainly_fails);
  if (thrown == Outcome::outside) {
    judgement.outcome = Outcome::outside;
  } else if (failure != transcript.claims.end()) {
    judgement.outcome = Outcome::violated;
    judgement.comparison = *failure;
    judgement.too_costly = false;
    judgement.circumstances = transcript.circumstances.value_or(Circumstances());
  } else if (thrown) {
    judgement.outcome = *thrown;
  } else if (transcript.claims.empty()) {
    judgement.outcome = Outcome::excluded;
    judgement.comparison = failed_assumption;
  } else {
    weigh_claims(transcript.claims, judgement);
  }
  const bool in_doubt =
      judgement.outcome == Outcome::violated
          ? !std::ranges::all_of(
                transcript.assumptions | std::views::take(failure->assumptions_before),
                certainly_holds)
          : thrown == Outcome::undefined && !judgement.assumed;
  if (in_doubt) {
    judgement.near_miss =
        judgement.outcome == Outcome::violated && is_near_miss(*failure, transcript.assumptions);
    judgement.outcome = Outcome::unsettled;
    judgement.message = "the claim fails, but whether the assumptions hold cannot be decided";
  }
  return judgement;
}

bool is_open(const Judgement& judgement) {
  return judgement.outcome == Outcome::tie || judgement.outcome == Outcome::strict_tie ||
         judgement.outcome == Outcome::unsettled;
}

bool has_long_input(const Inputs& inputs) {
  return std::ranges::any_of(inputs, [](const Input& input) {
    return std::any_of(input.entries.data(), input.entries.data() + input.entries.size(),
                       [](const Real& x) { return bit_length(x) > bits_beyond_double; });
  });
}

Judgement judge_with_rising_precision(const Claim& claim, const Run& run) {
  Judgement judgement;
  bool near_miss = false;
  bool widened = false;
  for (const int digits : precisions) {
    if (digits > usual_top_precision && !widened && !has_long_input(judgement.inputs)) break;
    const Precision precision(digits);
    const std::uint64_t start = work_done();
    Judgement next = judge_once(claim, [&](Transcript<Real>& transcript) {
      const RememberFormulas formulas(digits > precisions.front());
      run(transcript);
    });
    // A tie stands if it is already as narrow as the usual top precision demands.
    if (next.outcome == Outcome::unsettled && judgement.outcome == Outcome::tie &&
        is_narrow(*judgement.comparison, usual_top_precision)) {
      judgement.stopped_short = next.too_costly && digits <= usual_top_precision;
      break;
    }
    judgement = std::move(next);
    near_miss = near_miss || judgement.near_miss;
    widened = judgement.too_wide && work_done() - start > work_of_a_long_run;
    if (judgement.too_costly || !is_open(judgement)) break;
  }
  judgement.near_miss = near_miss && judgement.outcome == Outcome::excluded;
  return judgement;
}

}  // namespace

double relative_slack(const Comparison<Real>& comparison) {
  const Real margin = slack(comparison);
  if (!certainly_less(0, abs(margin))) return 0;
  const Real size = abs(comparison.left) + abs(comparison.right);
  const double sign = certainly_less(0, margin) ? 1 : -1;
  if (size.is_infinite() || !certainly_less(0, size)) return sign;
  const double quotient = (margin / size).to_double();
  return std::isfinite(quotient) ? std::clamp(quotient, -1.0, 1.0) : sign;
}

bool has_negligible_sides(const Comparison<Real>& comparison) {
  return std::abs(comparison.left.to_double()) < negligible_side &&
         std::abs(comparison.right.to_double()) < negligible_side;
}

Judgement judge(const Claim& claim, const Inputs& inputs, std::uint64_t most_work) {
  return judge_some_histories([&](const FromStart& outcomes) {
    return judge_with_rising_precision(claim, [&](Transcript<Real>& transcript) {
      const WorkLimit limit(most_work);
      transcript.describe = true;
      Trial<Real> trial(transcript, inputs, outcomes());
      claim.in_real(trial);
    });
  });
}

Judgement judge(const Claim& claim, const FromStart& from_start, std::uint64_t most_work) {
  Judgement judgement = judge_with_rising_precision(claim, [&](Transcript<Real>& transcript) {
    const WorkLimit limit(most_work);
    Trial<Real> trial(transcript, from_start());
    claim.in_real(trial);
  });
  if (judgement.outcome != Outcome::violated) return judgement;
  std::string cause = "its printed values are another case";
  try {
    Judgement repeated = judge(claim, judgement.inputs);
    if (repeated.outcome == Outcome::violated) return repeated;
    if (!repeated.message.empty()) cause = repeated.message;
  } catch (const MissingInput& error) {
    cause = error.what();
  }
  judgement.outcome = Outcome::unsettled;
  judgement.message = "a violation could not be repeated: " + cause;
  return judgement;
}

}  // namespace lemmacheck::detail
