#include <lemmacheck/certify/judge.hpp>

#include <array>
#include <ranges>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::array precisions{50, 200, 1000};

using Comparisons = std::vector<Comparison<Real>>;

/// Whether overlapping sides are known so closely that the overlap is a tie and not ignorance.
bool is_narrow(const Comparison<Real>& c) {
  const Real width = c.left.width() + c.right.width();
  if (width.is_infinite()) return false;
  const Real size = max(Real(1), max(abs(c.left).lower(), abs(c.right).lower()));
  return certainly_less(width, size * pow(Real(10), -Precision::digits() / 10));
}

/// Equations are always tight, so an inequality says more.
Comparison<Real> tightest(const Comparisons& claims) {
  const auto rank = [](const Comparison<Real>& c) {
    return c.relation == Relation::equal ? 2.0 : relative_slack(c);
  };
  const Comparison<Real>* best = &claims.front();
  double best_rank = rank(*best);
  for (const auto& c : claims) {
    if (const double next = rank(c); next < best_rank)
      std::tie(best, best_rank) = std::pair(&c, next);
  }
  return *best;
}

/// The outcome of comparisons of which none certainly fails.
void weigh(const Comparisons& claims, Judgement& judgement) {
  judgement.outcome = Outcome::holds;
  for (const auto& c : claims) {
    if (certainly_holds(c)) continue;
    const Outcome outcome = !is_narrow(c)           ? Outcome::unsettled
                            : is_strict(c.relation) ? Outcome::strict_tie
                                                    : Outcome::tie;
    const bool wider_tie = outcome == Outcome::tie && judgement.outcome == Outcome::tie &&
                           slack(*judgement.comparison).width() < slack(c).width();
    if (outcome > judgement.outcome || wider_tie) {
      judgement.outcome = outcome;
      judgement.comparison = c;
    }
  }
  if (judgement.outcome == Outcome::holds) judgement.comparison = tightest(claims);
  if (judgement.outcome > Outcome::tie) judgement.message = "the two sides cannot be told apart";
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
    judgement.too_costly = dynamic_cast<const TooCostly*>(&error) != nullptr;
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
    judgement.circumstances = transcript.circumstances.value_or(Circumstances());
  } else if (thrown) {
    judgement.outcome = *thrown;
  } else if (transcript.claims.empty()) {
    judgement.outcome = Outcome::excluded;
    judgement.comparison = failed_assumption;
  } else {
    weigh(transcript.claims, judgement);
  }
  const bool in_doubt =
      judgement.outcome == Outcome::violated
          ? !std::ranges::all_of(
                transcript.assumptions | std::views::take(failure->assumptions_before),
                certainly_holds)
          : thrown == Outcome::undefined && !judgement.assumed;
  if (in_doubt) {
    judgement.outcome = Outcome::unsettled;
    judgement.message = "the claim fails, but whether the assumptions hold cannot be decided";
  }
  return judgement;
}

Judgement judge_with_rising_precision(const Claim& claim, const Run& run) {
  Judgement judgement;
  for (const int digits : precisions) {
    const Precision precision(digits);
    judgement = judge_once(claim, run);
    if (judgement.too_costly) break;
    const Outcome outcome = judgement.outcome;
    if (outcome != Outcome::tie && outcome != Outcome::strict_tie &&
        outcome != Outcome::unsettled) {
      break;
    }
  }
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

Judgement judge(const Claim& claim, const Inputs& inputs) {
  return judge_with_rising_precision(claim, [&](Transcript<Real>& transcript) {
    transcript.describe = true;
    Trial<Real> trial(transcript, inputs);
    claim.in_real(trial);
  });
}

Judgement judge(const Claim& claim, const std::function<Choices<Real>&()>& from_start,
                std::uint64_t most_work) {
  Judgement judgement = judge_with_rising_precision(claim, [&](Transcript<Real>& transcript) {
    const WorkLimit limit(most_work);
    Trial<Real> trial(transcript, from_start());
    claim.in_real(trial);
  });
  if (judgement.outcome != Outcome::violated) return judgement;
  try {
    return judge(claim, judgement.inputs);
  } catch (const MissingInput& error) {
    judgement.outcome = Outcome::unsettled;
    judgement.message = std::string("a violation could not be repeated: ") + error.what();
    return judgement;
  }
}

}  // namespace lemmacheck::detail
