#include <lemmacheck/check/check.hpp>

#include <lemmacheck/check/detail/budget.hpp>
#include <lemmacheck/check/detail/conclude.hpp>
#include <lemmacheck/check/detail/freshness.hpp>
#include <lemmacheck/check/detail/slack_curve.hpp>

namespace lemmacheck {
namespace {

using namespace detail;

constexpr std::string_view repair_suffix = ".repaired";
constexpr std::uint64_t first_report = second / 50;
constexpr std::uint64_t between_reports = second / 4;

bool is_excluded(const Judgement& judgement) {
  return judgement.outcome == Outcome::excluded || judgement.outcome == Outcome::outside;
}

/// Decides what evidence to gather, and in which order. The verdict is `rule`'s.
class Checker {
 public:
  Checker(const Claim& claim, const CheckOptions& options)
      : claim_(claim),
        options_(options),
        deadline_(options.seconds),
        search_deadline_(options.seconds && claim.has_draws && claim.measure ? *options.seconds / 2
                                                                             : options.seconds),
        dossier_(claim,
                 options.progress ? [this] { report_now_and_then(); } : std::function<void()>()) {}

  Result run() {
    if (options_.at) return check_at(*options_.at);
    try {
      if (claim_.in_real) check_body();
      if (claim_.is_claim_file()) {
        if (wants_simulation()) simulate({});
      } else if (claim_.measure &&
                 (verdict() != Verdict::refuted || claim_.kind == Kind::erratum)) {
        report();
        dossier_.add_measurements(
            claim_.measure({.seed = options_.seed, .thorough = options_.thorough}));
      }
    } catch (const std::exception& error) {
      if (claim_.is_claim_file() && dynamic_cast<const InputError*>(&error) != nullptr) throw;
      dossier_.note_failure(error.what());
    }
    Result result = result_from(dossier_);
    if (result.message.empty() || (excuse_ && result.verdict == Verdict::vacuous))
      result.message = excuse_.value_or("");
    const std::optional<Case>& focus = result.witness ? result.witness : result.tightest;
    if (focus && !deadline_.passed() && !claim_.has_draws)
      result.slack_curve = trace_slack(claim_, focus->inputs, work_done() - start_);
    return result;
  }

 private:
  Verdict verdict() const { return rule(dossier_).verdict(); }

  Result result_from(const Dossier& dossier) const {
    Result result = blank_result(claim_, options_);
    result.notes.insert(result.notes.end(), notes_.begin(), notes_.end());
    conclude(result, dossier);
    return result;
  }

  void report_now_and_then() {
    if (work_done() >= next_report_) report();
  }

  void report(const std::string& stage = {}) {
    if (!options_.progress) return;
    const std::uint64_t work = work_done();
    const Precision precision(Precision::default_digits);
    Result result = result_from(dossier_);
    if (result.verdict == Verdict::survived || result.verdict == Verdict::vacuous ||
        (result.verdict == Verdict::undecided && !result.witness)) {
      result.verdict = Verdict::undecided;
      result.message = "the check is not finished";
    }
    if (!stage.empty()) result.message = stage;
    options_.progress(result);
    // Watching a check must not change it.
    charge_work(work - work_done());
    next_report_ = work + between_reports;
  }

  bool wants_simulation() const {
    if (!claim_.measure || !options_.search || !options_.simulate || verdict() == Verdict::error ||
        dossier_.evidence())
      return false;
    const bool has_figure = claim_.averages_all_rounds && !claim_.sizes.empty();
    return has_figure || (dossier_.examiner().met_large_mean() && verdict() != Verdict::refuted);
  }

  void simulate(std::optional<Inputs> at) {
    // Once it is settled, the runs only draw its figure.
    const bool settled = verdict() == Verdict::refuted || verdict() == Verdict::proved;
    auto last_report = std::chrono::steady_clock::time_point();
    const auto progress = [&](const Evidence& so_far, const std::string& stage) {
      const auto now = std::chrono::steady_clock::now();
      if (!options_.progress || now - last_report < std::chrono::milliseconds(250)) return;
      last_report = now;
      if (so_far.worst) dossier_.add_measurements(so_far);
      report(stage);
    };
    Evidence evidence =
        claim_.measure({.seed = options_.seed,
                        .thorough = options_.thorough,
                        .scale = share_of_usual_runs(options_) * (settled ? 0.25 : 1),
                        .at = std::move(at),
                        .short_horizons = dossier_.examiner().tally().certified == 0 ||
                                          dossier_.examiner().met_continuous_law(),
                        .hurried = [&] { return deadline_.passed(); },
                        .progress = progress});
    if (evidence.worst) return dossier_.add_measurements(std::move(evidence));
    if (!evidence.doubt.empty()) evidence.notes.push_back(evidence.doubt);
    if (!evidence.notes.empty()) notes_.push_back(evidence.notes.back());
  }

  Result check_at(const Inputs& inputs) {
    if (!claim_.in_real)
      throw InputError(claim_.id + " has no inputs to set: it is only simulated");
    const Judgement judgement = dossier_.examiner().submit(inputs);
    if (judgement.outcome == Outcome::outside) throw InputError(judgement.message);
    for (const Input& input : inputs) {
      const bool used =
          std::ranges::find(judgement.inputs, input.name, &Input::name) != judgement.inputs.end();
      if (!used && judgement.outcome <= Outcome::violated) {
        throw InputError(fmt::format("{} has no input named {}", claim_.id, input.name));
      }
    }
    if (judgement.too_many_outcomes && claim_.measure) simulate(judgement.inputs);
    Result result = result_from(dossier_);
    if (is_excluded(judgement)) result.message = why_excluded(judgement);
    if (judgement.histories > 0)
      result.notes.push_back(
          fmt::format("No outcomes were given for its draws, so {} histories were tried.",
                      judgement.histories));
    result.notes.emplace_back("Only the given case was checked.");
    return result;
  }

  void check_body() {
    if (claim_.kind == Kind::erratum && options_.stored_witness && !claim_.about.witness.empty()) {
      check_stored_witness();
    } else if (check_as_repair()) {
      search_and_prove();
    }
  }

  void check_stored_witness() {
    const Judgement judgement = dossier_.examiner().submit(parse_inputs(claim_.about.witness));
    if (judgement.too_many_outcomes && claim_.measure) {
      simulate(judgement.inputs);
    } else if (is_excluded(judgement)) {
      excuse_ = "the stored witness is excluded: " + why_excluded(judgement);
    } else if (judgement.outcome <= Outcome::tie) {
      excuse_ = "the stored witness does not break the claim";
    }
  }

  /// A repair must hold at its erratum's witness, or exclude it. False if that settles the claim.
  bool check_as_repair() {
    if (!claim_.id.ends_with(repair_suffix) || !claim_.path.empty()) return true;
    const Claim* erratum = find_claim(claim_.id.substr(0, claim_.id.size() - repair_suffix.size()));
    if (erratum == nullptr || erratum->about.witness.empty()) return true;
    Judgement judgement;
    try {
      judgement = dossier_.examiner().submit(parse_inputs(erratum->about.witness));
    } catch (const MissingInput& error) {
      throw InputError(
          fmt::format("a repair must take the inputs of {}: {}", erratum->id, error.what()));
    }
    if (is_excluded(judgement)) {
      notes_.push_back(
          fmt::format("It excludes the witness of {}: {}.", erratum->id, why_excluded(judgement)));
    } else if (judgement.outcome <= Outcome::tie) {
      notes_.push_back(fmt::format("It holds at the witness of {}.", erratum->id));
    } else {
      return false;
    }
    return true;
  }

  void search_and_prove() {
    Search search(dossier_.examiner(), claim_.landmarks, options_.seed, search_deadline_);
    if (!options_.search)
      dossier_.note_shortfall("no proof was found, and the search is switched off");
    for (const Round& round : plan_rounds(claim_, options_)) {
      if (options_.prove) try_to_prove(round);
      if (dossier_.exhaustion().complete() || dossier_.proof()) return;
      // Beside a witness that was enumerated, a first glance may find a worse one.
      const bool wanted = verdict() != Verdict::refuted || !dossier_.examiner().sampled();
      if (options_.search && round.search && wanted) search.go_on(*round.search);
      if (verdict() == Verdict::refuted) return;
      if (dossier_.examiner().refusal()) std::rethrow_exception(dossier_.examiner().refusal());
      if (dossier_.examiner().met_continuous_law() && dossier_.examiner().tally().accepted == 0)
        return;
    }
    if (!options_.search || verdict() != Verdict::survived) return;
    note_shortfall();
    if (const std::optional<std::string> pole = search.find_pole()) {
      notes_.push_back(fmt::format(
          "A divisor seems to vanish near {}, where the claim would be undefined.", *pole));
    }
  }

  void try_to_prove(const Round& round) {
    if (round.exhaust_work > 0 && !dossier_.examiner().tally().error)
      dossier_.exhaust(round.exhausted_cases, round.exhaust_work, search_deadline_);
    const Verdict so_far = verdict();
    if (round.proof_work == 0 || deadline_.passed() || so_far == Verdict::proved ||
        so_far == Verdict::refuted || so_far == Verdict::error) {
      return;
    }
    if (round.proof_work > between_reports) report();
    dossier_.seek_proof(round.proof_work);
  }

  void note_shortfall() {
    const Ruling ruling = rule(dossier_);
    const std::int64_t certified = ruling.tally().certified;
    const std::int64_t cases = std::max(ruling.tally().cases, certified);
    if (cases >= usual_cases && certified >= usual_certified) return;
    if (claim_.measure && claim_.is_claim_file() && !options_.seconds) return;
    const bool hurried = deadline_.passed(0.5);
    notes_.push_back(
        fmt::format("It ran {} searched and {} certified cases, where {} and {} are usual: {}.",
                    cases, certified, usual_cases, usual_certified,
                    hurried          ? "the time given by --seconds ran out"
                    : options_.cases ? "--cases set the budget"
                                     : "its cases are costly, or few of them are distinct"));
    if (hurried && (cases < usual_cases / 10 || certified < usual_certified / 10)) {
      dossier_.note_shortfall(
          fmt::format("the {} seconds given by --seconds ran out before enough cases were tried",
                      *options_.seconds));
    }
  }

  const Claim& claim_;
  const CheckOptions& options_;
  Deadline deadline_;
  Deadline search_deadline_;  ///< It leaves time to simulate.
  Dossier dossier_;
  std::vector<std::string> notes_;
  std::optional<std::string> excuse_;  ///< Why a stored witness does not refute.
  std::uint64_t start_ = work_done();
  std::uint64_t next_report_ = start_ + first_report;
};

}  // namespace

Result blank_result(const Claim& claim, const CheckOptions& options) {
  Result result = description_of(claim);
  result.program = program_name();
  result.version = version();
  result.seed = options.seed;
  result.budget = budget_name(options);
  result.domain = claim.domain;
  result.notes = claim.notes;
  result.message = claim.fault;
  const std::string repair = claim.id + std::string(repair_suffix);
  if (result.about.repair.empty() && claim.path.empty() && find_claim(repair) != nullptr) {
    result.about.repair = repair;
  }
  return result;
}

Result check(const Claim& claim, const CheckOptions& options) {
  if (!claim.fault.empty()) return blank_result(claim, options);
  if (!claim.in_real && !claim.measure) {
    throw InputError(
        fmt::format("{} is a remark, with nothing to check: {}", claim.id, claim.about.note));
  }
  try {
    return Checker(claim, options).run();
  } catch (const InputError& error) {
    // A paper's formula may turn out only now to have an index or a shape that does not fit.
    if (!claim.paper || options.at) throw;
    Result result = blank_result(claim, options);
    result.message = error.what();
    result.paper->is_unreadable = true;
    return result;
  }
}

}  // namespace lemmacheck
