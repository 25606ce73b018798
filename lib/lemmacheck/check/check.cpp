#include <lemmacheck/check/check.hpp>

#include <lemmacheck/certify/exhaust.hpp>
#include <lemmacheck/certify/weigh_evidence.hpp>
#include <lemmacheck/check/detail/budget.hpp>
#include <lemmacheck/check/detail/conclude.hpp>
#include <lemmacheck/check/detail/slack_curve.hpp>

namespace lemmacheck {
namespace {

using namespace detail;

constexpr std::string_view repair_suffix = ".repaired";
constexpr std::int64_t few_cases = 1'000;
constexpr std::int64_t most_exhausted = 2'000'000;

bool is_excluded(const Judgement& judgement) {
  return judgement.outcome == Outcome::excluded || judgement.outcome == Outcome::outside;
}

Tally tally_of(const Judgement& judgement) {
  Tally tally;
  tally.cases = 1;
  tally.add(judgement);
  return tally;
}

class Checker {
 public:
  Checker(const Claim& claim, const CheckOptions& options)
      : claim_(claim),
        options_(options),
        deadline_(options.seconds),
        result_(blank_result(claim, options)) {}

  Result run() {
    if (options_.at) return check_at(*options_.at);
    result_.verdict = Verdict::survived;
    try {
      if (claim_.in_real) check_body();
      if (claim_.measure && (result_.verdict != Verdict::refuted || claim_.kind == Kind::erratum))
        measure();
    } catch (const std::exception& error) {
      if (claim_.is_claim_file() && dynamic_cast<const InputError*>(&error) != nullptr) throw;
      result_.verdict = Verdict::error;
      result_.message = error.what();
    }
    return result_;
  }

 private:
  Result check_at(const Inputs& inputs) {
    if (!claim_.in_real)
      throw InputError(claim_.id + " has no inputs to set: it is only simulated");
    const Judgement judgement = judge(claim_, inputs);
    if (judgement.outcome == Outcome::outside) throw InputError(judgement.message);
    for (const Input& input : inputs) {
      const bool used =
          std::ranges::find(judgement.inputs, input.name, &Input::name) != judgement.inputs.end();
      if (!used && judgement.outcome <= Outcome::violated) {
        throw InputError(fmt::format("{} has no input named {}", claim_.id, input.name));
      }
    }
    conclude(result_, tally_of(judgement), true);
    if (is_excluded(judgement)) result_.message = why_excluded(judgement);
    result_.notes.emplace_back("Only the given case was checked.");
    return result_;
  }

  void check_body() {
    if (claim_.kind == Kind::erratum && options_.stored_witness && !claim_.about.witness.empty()) {
      check_stored_witness();
    } else if (check_as_repair()) {
      search_and_prove();
    }
    const std::optional<Case>& focus = result_.witness ? result_.witness : result_.tightest;
    if (focus && !deadline_.passed()) result_.slack_curve = trace_slack(claim_, focus->inputs);
  }

  void check_stored_witness() {
    const Judgement judgement = judge(claim_, parse_inputs(claim_.about.witness));
    conclude(result_, tally_of(judgement), true);
    if (is_excluded(judgement)) {
      result_.message = "the stored witness is excluded: " + why_excluded(judgement);
    } else if (result_.verdict == Verdict::survived) {
      result_.message = "the stored witness does not break the claim";
    }
  }

  /// A repair must hold at its erratum's witness, or exclude it. False if that settles the claim.
  bool check_as_repair() {
    if (!claim_.id.ends_with(repair_suffix) || !claim_.path.empty()) return true;
    const Claim* erratum = find_claim(claim_.id.substr(0, claim_.id.size() - repair_suffix.size()));
    if (erratum == nullptr || erratum->about.witness.empty()) return true;
    Judgement judgement;
    try {
      judgement = judge(claim_, parse_inputs(erratum->about.witness));
    } catch (const MissingInput& error) {
      throw InputError(
          fmt::format("a repair must take the inputs of {}: {}", erratum->id, error.what()));
    }
    if (is_excluded(judgement)) {
      result_.notes.push_back(
          fmt::format("It excludes the witness of {}: {}.", erratum->id, why_excluded(judgement)));
    } else if (judgement.outcome <= Outcome::tie) {
      result_.notes.push_back(fmt::format("It holds at the witness of {}.", erratum->id));
    } else {
      conclude(result_, tally_of(judgement), true);
      return false;
    }
    return true;
  }

  void search_and_prove() {
    // A small finite domain is simply gone through. A large one is searched first, which is the
    // quicker way to a witness.
    const Exhaustion quick =
        options_.prove ? exhaust(claim_, few_cases, second / 2, deadline_) : Exhaustion();
    if (settled_by(quick)) return;
    searched_ = true;
    if (options_.search) {
      conclude(result_, search(claim_, options_.seed, search_budget(claim_, options_), deadline_),
               false);
      note_shortfall();
    } else {
      result_.verdict = Verdict::undecided;
      result_.message = "no proof was found, and the search is switched off";
    }
    if (!options_.prove || result_.verdict == Verdict::refuted || result_.verdict == Verdict::error)
      return;
    if (quick.end != Exhaustion::End::not_finite &&
        settled_by(exhaust(claim_, most_exhausted, (claim_.is_claim_file() ? 6 : 2) * second,
                           deadline_))) {
      return;
    }
    if (claim_.prove && result_.verdict != Verdict::vacuous && !deadline_.passed()) prove();
  }

  bool settled_by(const Exhaustion& exhaustion) {
    using End = Exhaustion::End;
    // Even an unfinished pass may have met a point where the claim is undefined, or ties strictly.
    const std::optional<Judgement>& suspicion = exhaustion.tally.suspicion;
    const bool has_finding =
        searched_ &&
        (exhaustion.tally.error || (suspicion && suspicion->outcome == Outcome::strict_tie));
    if (exhaustion.end != End::complete && exhaustion.end != End::violated && !has_finding)
      return false;
    result_.witness.reset();
    result_.message.clear();
    result_.notes.resize(result_.notes.size() - shortfall_notes_);
    Tally tally = exhaustion.tally;
    tally.cases += result_.cases;
    tally.accepted += result_.accepted;
    conclude(result_, tally, true);
    if (exhaustion.proves()) {
      result_.verdict = Verdict::proved;
      result_.proof = fmt::format("exhaustion of all {} cases", exhaustion.tally.certified);
      if (result_.domain.empty()) result_.domain = exhaustion.domain;
      if (result_.domain.empty()) result_.domain = {"no variables"};
    } else if (result_.verdict == Verdict::survived) {
      result_.notes.emplace_back("Every case was checked, but a tie is not a proof.");
    }
    return true;
  }

  void prove() {
    const double seconds = options_.seconds ? std::min(4.0, *options_.seconds / 4) : 4.0;
    const auto proof = claim_.prove(static_cast<std::uint64_t>(seconds * second));
    if (!proof) return;
    result_.verdict = Verdict::proved;
    result_.proof = proof->method;
    result_.witness.reset();
    result_.message.clear();
  }

  void note_shortfall() {
    if (result_.verdict != Verdict::survived) return;
    const bool few = result_.cases < usual_cases || result_.certified < usual_certified;
    if (!few) return;
    const bool hurried = deadline_.passed(0.5);
    ++shortfall_notes_;
    result_.notes.push_back(
        fmt::format("It ran {} searched and {} certified cases, where {} and {} are usual: {}.",
                    result_.cases, result_.certified, usual_cases, usual_certified,
                    hurried          ? "the time given by --seconds ran out"
                    : options_.cases ? "--cases set the budget"
                                     : "its cases are costly, or few of them are distinct"));
    if (hurried && (result_.cases < usual_cases / 10 || result_.certified < usual_certified / 10)) {
      result_.verdict = Verdict::undecided;
      result_.message =
          fmt::format("the {} seconds given by --seconds ran out before enough cases were tried",
                      *options_.seconds);
    }
  }

  void measure() {
    result_.evidence = claim_.measure({.seed = options_.seed, .thorough = options_.thorough});
    if (!claim_.in_real) {
      for (const Measurement& m : result_.evidence->measurements) result_.cases += m.runs;
      result_.accepted = result_.cases;
    }
    const Finding finding = weigh(*result_.evidence);
    const bool standing =
        result_.verdict == Verdict::survived || result_.verdict == Verdict::proved;
    if (finding.kind == Finding::Kind::supported) {
      // Short games are not the whole domain of a bound.
      if (standing) result_.verdict = Verdict::survived;
    } else if (finding.kind == Finding::Kind::contradicted ? result_.verdict != Verdict::refuted
                                                           : standing) {
      result_.verdict = finding.kind == Finding::Kind::contradicted ? Verdict::contradicted
                        : finding.kind == Finding::Kind::doubted    ? Verdict::undecided
                                                                    : Verdict::vacuous;
      result_.message = finding.reason;
      result_.witness.reset();
    }
  }

  const Claim& claim_;
  const CheckOptions& options_;
  Deadline deadline_;
  Result result_;
  std::size_t shortfall_notes_ = 0;
  bool searched_ = false;
};

}  // namespace

Result blank_result(const Claim& claim, const CheckOptions& options) {
  Result result{.id = claim.id,
                .kind = claim.kind,
                .about = claim.about,
                .file = claim.file,
                .line = claim.line,
                .listing = claim.listing,
                .path = claim.path,
                .program = program_name(),
                .version = std::string(version()),
                .seed = options.seed,
                .budget = budget_name(options),
                .domain = claim.domain};
  const std::string repair = claim.id + std::string(repair_suffix);
  if (result.about.repair.empty() && claim.path.empty() && find_claim(repair) != nullptr) {
    result.about.repair = repair;
  }
  return result;
}

Result check(const Claim& claim, const CheckOptions& options) {
  if (!claim.in_real && !claim.measure) {
    throw InputError(
        fmt::format("{} is a remark, with nothing to check: {}", claim.id, claim.about.note));
  }
  return Checker(claim, options).run();
}

}  // namespace lemmacheck
