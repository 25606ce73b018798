#pragma once

#include <lemmacheck/certify/detail/dossier.hpp>
#include <lemmacheck/certify/verdict.hpp>

namespace lemmacheck::detail {

/// A verdict and its grounds. Only `rule` can make one.
class Ruling {
 public:
  Verdict verdict() const { return verdict_; }
  /// How it was proved, or why it is contradicted, undecided, vacuous or an error.
  const std::string& reason() const { return reason_; }
  /// The case behind `refuted`, and behind `undecided` or `error` where there is one.
  const std::optional<Judgement>& witness() const { return witness_; }
  /// The cases that count.
  const CaseTally& tally() const { return tally_; }

 private:
  friend Ruling rule(const Dossier& dossier);
  Ruling(Verdict verdict, std::string reason, std::optional<Judgement> witness, CaseTally tally)
      : verdict_(verdict),
        reason_(std::move(reason)),
        witness_(std::move(witness)),
        tally_(std::move(tally)) {}

  Verdict verdict_;
  std::string reason_;
  std::optional<Judgement> witness_;
  CaseTally tally_;
};

/// The one place where a verdict is drawn from evidence.
Ruling rule(const Dossier& dossier);

}  // namespace lemmacheck::detail
