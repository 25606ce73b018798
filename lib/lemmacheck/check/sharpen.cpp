#include <lemmacheck/check/sharpen.hpp>

#include <lemmacheck/certify/judge.hpp>
#include <lemmacheck/check/check.hpp>
#include <lemmacheck/check/detail/conclude.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace lemmacheck {
namespace {

constexpr std::int64_t quick_cases = 30'000;
constexpr std::uint64_t quick_proof_work = 100'000'000;
/// Around 0 no digit is significant, so a bracket also ends this many digits below the range.
constexpr int digits_near_zero = 12;
/// Runs cannot tell closer values apart.
constexpr int digits_of_runs = 2;

bool holds(const Probe& probe) {
  return probe.result.verdict == Verdict::proved || probe.result.verdict == Verdict::survived;
}

bool fails(const Probe& probe) { return is_shown_false(probe.result); }

bool rests_on_runs(const std::optional<Probe>& probe) { return probe && probe->rests_on_runs(); }

/// The largest power of ten that is at most the positive `x`.
Real decade_of(const Real& x) {
  const Real below = pow(Real(10), floor((log(x) / log(Real(10))).lower()));
  return 10 * below <= x ? 10 * below : below;
}

/// The roundest decimal in the middle half between the two: best constants are often round.
Real round_between(const Real& a, const Real& b) {
  const Real reach = abs(b - a) / 4;
  const Real middle = (a + b) / 2;
  for (Real unit = 10 * decade_of(max(abs(a), abs(b)));; unit /= 10) {
    const Real nearest = floor(middle / unit + Real::ratio(1, 2)) * unit;
    if (abs(nearest - middle) <= reach) return nearest;
  }
}

/// The claim named `step` or, with no name, the only one.
Claim chosen_step(std::vector<Claim> claims, const std::string& step, std::string_view file) {
  std::erase_if(claims, [](const Claim& claim) { return !claim.in_real; });
  if (step.empty() && claims.size() == 1) return claims.front();
  const auto chosen = std::ranges::find(claims, step, &Claim::step);
  if (chosen != claims.end()) return *chosen;
  std::string names;
  for (const Claim& claim : claims) {
    if (!claim.step.empty()) names += (names.empty() ? "; its steps are " : ", ") + claim.step;
  }
  throw InputError(step.empty() ? fmt::format("{} needs --step{}", file, names)
                                : fmt::format("{} has no step '{}'{}", file, step, names));
}

class Sharpener {
 public:
  Sharpener(std::string_view text, std::string_view name, const SharpenOptions& options)
      : text_(text), name_(name), options_(options) {}

  Bracket run() {
    check_ends();
    // Runs may show a failure far from the exact ones, and are consulted before those are refined.
    if (claim_at(options_.low).measure) {
      const Probe rough = close_in(min(options_.digits, digits_of_runs));
      if (rests_on_runs(refuted_) || rests_on_runs(obstacle_)) {
        narrow_failing_end();
        return {*refuted_, rough, obstacle_};
      }
      simulates_ = false;
    }
    const Probe last = close_in(options_.digits);
    return {*refuted_, last, obstacle_};
  }

 private:
  /// Quick checks narrow the bracket, and a full one confirms the end that holds. If it refutes
  /// that end instead, the quick checks have missed something, and full ones go on from an earlier
  /// value.
  Probe close_in(int digits) {
    while (true) {
      narrow(digits);
      const Probe last = in_full(held_.back());
      if (holds(last)) return last;
      held_.pop_back();
      if (held_.empty()) refuse_ends(last, *refuted_);
      quick_ = quick_ && last.rests_on_runs();
      if (last.rests_on_runs()) digits = min(digits, digits_of_runs);
      while (last.rests_on_runs() && held_.size() > 1 &&
             is_narrow(held_.back(), last.value, digits + 1))
        held_.pop_back();
      simulates_ = simulates_ || last.rests_on_runs();
      take(last);
    }
  }

  Claim claim_at(const Real& value) const {
    const std::string text =
        with_constant(text_, name_, options_.constant, value, options_.step, options_.folder);
    return chosen_step(parse_claims(text, name_, options_.folder), options_.step, name_);
  }

  Probe in_full(const Real& value) const {
    return {value, check(claim_at(value), {.seed = options_.seed, .stored_witness = false})};
  }

  /// The last witness often serves again, and a proof is often quicker than a search.
  Probe probe(const Real& value) const {
    const Claim claim = claim_at(value);
    if (rests_on_runs(refuted_)) {
      if (const auto again = at_failing_instance(value); again && !holds(*again)) return *again;
    } else if (refuted_ && still_refutes(claim)) {
      return {value, check(claim, {.seed = options_.seed, .at = refuted_->result.witness->inputs})};
    }
    if (const Probe proof = by_quick_proof(value, claim); holds(proof)) return proof;
    if (!quick_)
      return {
          value,
          check(claim, {.seed = options_.seed, .stored_witness = false, .simulate = simulates_})};
    const Probe quick{value, check(claim, {.seed = options_.seed,
                                           .cases = quick_cases,
                                           .stored_witness = false,
                                           .prove = false,
                                           .simulate = simulates_})};
    return holds(quick) || fails(quick) ? quick : in_full(value);
  }

  /// Nothing if the instance does not fit the claim with this value.
  std::optional<Probe> at_failing_instance(const Real& value) const {
    try {
      const Inputs instance = parse_inputs(refuted_->result.evidence->inputs);
      const Probe again{value, check(claim_at(value), {.seed = options_.seed, .at = instance})};
      if (holds(again) || fails(again) || again.rests_on_runs()) return again;
    } catch (const InputError&) {
    }
    return std::nullopt;
  }

  static Probe by_quick_proof(const Real& value, const Claim& claim) {
    detail::Dossier dossier(claim);
    dossier.seek_proof(quick_proof_work);
    Probe probe{value, {}};
    detail::conclude(probe.result, dossier);
    return probe;
  }

  bool still_refutes(const Claim& claim) const {
    const Inputs& witness = refuted_->result.witness->inputs;
    try {
      const detail::Judgement judgement = detail::judge(claim, witness);
      return judgement.outcome == detail::Outcome::violated &&
             judgement.inputs.size() == witness.size();
    } catch (const detail::MissingInput&) {
      return false;
    }
  }

  void check_ends() {
    Probe low = probe(options_.low);
    Probe high = probe(options_.high);
    if (holds(low) && holds(high)) {
      quick_ = false;
      low = in_full(options_.low);
      high = in_full(options_.high);
    }
    if (fails(low)) std::swap(low, high);
    if (!holds(low) || !fails(high)) refuse_ends(low, high);
    held_ = {low.value};
    refuted_ = high;
  }

  [[noreturn]] void refuse_ends(const Probe& a, const Probe& b) const {
    for (const Probe& end : {a, b}) {
      if (holds(end) || fails(end)) continue;
      throw UnsettledEnd(fmt::format("at {} = {} the verdict is {}: {}", options_.constant,
                                     end.value.decimal(), name_of(end.result.verdict),
                                     end.result.message));
    }
    throw InputError(fmt::format(
        "the claim {} at both {} = {} and {} = {}; give one value at which it holds "
        "and one at which it fails",
        holds(a) ? "holds" : fmt::format("is {}", name_of(a.result.verdict)), options_.constant,
        options_.low.decimal(), options_.constant, options_.high.decimal()));
  }

  Real unit_at(const Real& a, const Real& b, int digits) const {
    const Real least = min(options_.high - options_.low, 1) * pow(Real(10), -digits_near_zero);
    return decade_of(max(max(abs(a), abs(b)), least)) * pow(Real(10), 1 - digits);
  }

  bool is_narrow(const Real& a, const Real& b, int digits) const {
    return abs(b - a) <= unit_at(a, b, digits);
  }

  void narrow(int digits) {
    const Real span = options_.high - options_.low;
    while (true) {
      const Real a = held_.back();
      const Real b = (obstacle_ ? obstacle_ : refuted_)->value;
      const Real unit = unit_at(a, b, digits);
      if (abs(b - a) <= unit) return;
      if (options_.progress)
        options_.progress((log(span / abs(b - a)) / log(span / unit)).to_double());
      try {
        take(probe(round_between(a, b)));
      } catch (const InputError&) {
        // A size or the end of a range has no values between neighbouring integers.
        if (a.is_integer() && abs(b - a) == 1) return;
        throw;
      }
    }
  }

  /// Between the values that survive and those that are contradicted lie some that runs only doubt.
  void narrow_failing_end() {
    if (!obstacle_ || !rests_on_runs(refuted_)) return;
    for (Real doubted = obstacle_->value;
         rests_on_runs(refuted_) &&
         !is_narrow(doubted, refuted_->value, min(options_.digits, digits_of_runs));) {
      const Real value = round_between(doubted, refuted_->value);
      const std::optional<Probe> again = at_failing_instance(value);
      if (again && fails(*again)) {
        refuted_ = again;
      } else {
        doubted = value;
      }
    }
  }

  void take(Probe probe) {
    if (holds(probe)) return held_.push_back(probe.value);
    if (fails(probe)) obstacle_.reset();
    (fails(probe) ? refuted_ : obstacle_) = std::move(probe);
  }

  std::string_view text_;
  std::string_view name_;
  const SharpenOptions& options_;
  bool quick_ = true;
  bool simulates_ = true;
  std::vector<Real> held_;  ///< Each nearer to `refuted_` than the one before.
  std::optional<Probe> refuted_;
  std::optional<Probe> obstacle_;
};

}  // namespace

Bracket sharpen(std::string_view text, std::string_view name, const SharpenOptions& options) {
  if (options.low.is_infinite() || options.high.is_infinite() || options.low >= options.high) {
    throw InputError(
        fmt::format("the range must run from a finite number to a larger one, not from {} to {}",
                    options.low.decimal(), options.high.decimal()));
  }
  return Sharpener(text, name, options).run();
}

}  // namespace lemmacheck
