#include <lemmacheck/certify/detail/ruling.hpp>

#include <lemmacheck/certify/weigh_evidence.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::int64_t fewest_accepted = 20;

struct Grounds {
  Verdict verdict;
  std::string reason{};
  std::optional<Judgement> witness{};
  bool wants_cases = false;  ///< Nothing speaks against the claim, but too little was tried.
};

/// The searched and the enumerated cases together. They overlap, so a count of judged cases is the
/// larger of the two and not their sum.
CaseTally cases_that_count(const Dossier& dossier) {
  const CaseTally& searched = dossier.examiner().tally();
  const CaseTally& enumerated = dossier.exhaustion().tally();
  CaseTally tally = enumerated;
  tally.add(searched);
  const bool complete = dossier.exhaustion().complete();
  const CaseTally& larger =
      complete || enumerated.certified > searched.certified ? enumerated : searched;
  tally.certified = larger.certified;
  tally.excluded = larger.excluded;
  tally.ties = larger.ties;
  // A complete pass has the last word on each case. In any other, nobody has asked whether an open
  // case shows a sign of a violation.
  const CaseTally& doubts = complete ? enumerated : searched;
  tally.suspicion = doubts.suspicion;
  tally.out_of_reach = doubts.out_of_reach;
  return tally;
}

Grounds in_doubt(const Judgement& judgement) {
  return {Verdict::undecided, fmt::format("at {} digits, {}", judgement.digits, judgement.message),
          judgement};
}

/// What cases show when none fails and nothing is proved.
Grounds from_cases(const Dossier& dossier, const CaseTally& tally) {
  if (tally.strict_tie) return in_doubt(*tally.strict_tie);
  if (tally.suspicion) {
    Grounds doubt = in_doubt(*tally.suspicion);
    doubt.wants_cases = tally.suspicion->too_many_outcomes && !dossier.examiner().sampled();
    return doubt;
  }
  const bool complete = dossier.exhaustion().complete();
  if (dossier.shortfall() && !complete) return {Verdict::undecided, *dossier.shortfall()};
  // `double` lets through cases on the edge of an assumption, which `Real` may then exclude.
  const bool too_few = complete || !dossier.examiner().sampled()
                           ? tally.certified == 0
                           : std::max(tally.accepted, tally.certified) <
                                     std::min(fewest_accepted, 1 + tally.cases / 10) ||
                                 (tally.certified < 3 && tally.excluded > fewest_accepted);
  if (too_few && tally.out_of_reach == 0 && tally.cases > 0) {
    return {Verdict::vacuous,
            fmt::format("too few cases met the assumptions ({} certified of {} tried); build them "
                        "into the domains, or see whether they can hold at all",
                        tally.certified, tally.cases),
            std::nullopt, true};
  }
  if (tally.certified <= tally.out_of_reach) {
    return {Verdict::undecided,
            fmt::format("only {} of the {} cases tried could be certified", tally.certified,
                        tally.cases),
            std::nullopt, true};
  }
  return {Verdict::survived};
}

Grounds from_body(const Dossier& dossier, const CaseTally& tally) {
  if (tally.violation) return {Verdict::refuted, "", tally.violation};
  if (tally.error) return {Verdict::error, tally.error->message, tally.error};
  if (dossier.exhaustion().proves())
    return {Verdict::proved, fmt::format("exhaustion of all {} cases", tally.certified)};
  if (dossier.proof()) return {Verdict::proved, dossier.proof()->method};
  return from_cases(dossier, tally);
}

/// Short games are not the whole domain of a bound, so long runs have a say unless those refute it.
Grounds with_long_runs(Grounds body, const Evidence& evidence) {
  const Finding finding = weigh(evidence);
  const bool standing = body.verdict == Verdict::proved || body.verdict == Verdict::survived;
  if (body.verdict == Verdict::refuted) return body;
  switch (finding.kind) {
    case Finding::Kind::contradicted:
      return {Verdict::contradicted, finding.reason};
    case Finding::Kind::supported:
      return standing ? Grounds{Verdict::survived} : body;
    case Finding::Kind::doubted:
      return standing ? Grounds{Verdict::undecided, finding.reason} : body;
    case Finding::Kind::vacuous:
      break;
  }
  return standing ? Grounds{Verdict::vacuous, finding.reason} : body;
}

/// The cases of a claim file are from its whole domain, and its runs stand in for those too large.
Grounds with_simulated_means(Grounds body, const Evidence& evidence) {
  if (body.verdict == Verdict::refuted || body.verdict == Verdict::error ||
      body.verdict == Verdict::proved)
    return body;
  const Finding finding = weigh(evidence);
  if (finding.kind == Finding::Kind::contradicted) return {Verdict::contradicted, finding.reason};
  if (body.verdict != Verdict::survived && !body.wants_cases) return body;
  return finding.kind == Finding::Kind::supported ? Grounds{Verdict::survived}
                                                  : Grounds{Verdict::undecided, finding.reason};
}

}  // namespace

Ruling rule(const Dossier& dossier) {
  CaseTally tally = cases_that_count(dossier);
  const bool only_simulated = !dossier.claim().in_real && dossier.evidence();
  Grounds grounds = only_simulated ? Grounds{Verdict::survived} : from_body(dossier, tally);
  const std::optional<Judgement>& long_game = dossier.long_game();
  if (grounds.verdict != Verdict::refuted && long_game && long_game->outcome == Outcome::violated)
    grounds = {Verdict::refuted, dossier.evidence()->suspect->description, long_game};
  if (dossier.evidence()) {
    const auto with_runs = dossier.claim().is_claim_file() ? with_simulated_means : with_long_runs;
    grounds = with_runs(std::move(grounds), *dossier.evidence());
  } else if (dossier.claim().measure && !dossier.claim().is_claim_file() &&
             grounds.verdict == Verdict::proved) {
    grounds = {Verdict::undecided, "its long games have not been played"};
  }
  if (dossier.failure() && grounds.verdict != Verdict::refuted)
    grounds = {Verdict::error, *dossier.failure()};
  return {grounds.verdict, std::move(grounds.reason), std::move(grounds.witness), std::move(tally)};
}

}  // namespace lemmacheck::detail
