#pragma once

// Runs one case of a claim file that is given as text.

#include <lemmacheck/certify/exhaust.hpp>
#include <lemmacheck/text/claim_file.hpp>

namespace lemmacheck::test {

using detail::Outcome;

inline Claim parse(std::string_view text) { return parse_claim(text, "test.claim"); }

inline detail::Judgement judged(std::string_view text, std::string_view at = "") {
  return detail::judge(parse(text), at.empty() ? Inputs() : parse_inputs(at));
}

inline Outcome outcome(std::string_view text, std::string_view at = "") {
  return judged(text, at).outcome;
}

struct Exhausted {
  bool proves;
  detail::CaseTally tally;
};

inline Exhausted exhaust(const Claim& claim) {
  detail::Exhaustion exhaustion(claim);
  exhaustion.go_on(100, detail::second, detail::Deadline());
  return {exhaustion.proves(), exhaustion.tally()};
}

/// The message with which the text is refused, on reading it or on running the case.
inline std::string refusal(std::string_view text, std::string_view at = "") {
  try {
    judged(text, at);
  } catch (const InputError& error) {
    return error.what();
  }
  return "not refused";
}

/// Chooses a small simple point of each domain.
template <ClaimScalar T>
class SimpleChoices : public Choices<T> {
 public:
  std::span<const T> draw(const Block<T>& block) override {
    T x = min(max(T(2), block.low), block.high);
    if (block.kind == Block<T>::Kind::distributions) x = T(1) / T(max<Index>(1, block.columns));
    if (block.kind == Block<T>::Kind::reals && is_finite(block.low) && is_finite(block.high)) {
      x = midpoint(T((block.low + 3 * block.high) / 4));
    }
    if (!is_finite(x) || block.high < block.low) throw EmptyDomain();
    entries_.assign(block.rows * block.columns, x);
    return entries_;
  }

 private:
  std::vector<T> entries_;
};

inline detail::Transcript<double> run_in_double(const Claim& claim) {
  detail::Transcript<double> transcript;
  SimpleChoices<double> choices;
  Trial<double> trial(transcript, choices);
  claim.in_double(trial);
  return transcript;
}

inline detail::Judgement run_in_real(const Claim& claim) {
  SimpleChoices<Real> choices;
  return detail::judge(claim, [&]() -> Choices<Real>& { return choices; }, 10'000'000'000);
}

}  // namespace lemmacheck::test
