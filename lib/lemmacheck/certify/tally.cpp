#include <lemmacheck/certify/tally.hpp>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/number/detail/digits.hpp>

namespace lemmacheck::detail {
namespace {

constexpr double negligible_input = 1e-3;

bool has_negligible_input(const Inputs& inputs) {
  return std::ranges::any_of(inputs, [](const Input& input) {
    return std::all_of(input.entries.data(), input.entries.data() + input.entries.size(),
                       [](const Real& x) { return std::abs(x.to_double()) < negligible_input; });
  });
}

/// Quicker than writing the inputs out.
long bits_of(const Inputs& inputs) {
  long bits = 0;
  for (const Input& input : inputs) {
    for (Index i = 0; i < input.entries.size(); ++i) bits += 4 + bit_length(input.entries(i));
  }
  return bits;
}

void keep_shorter(std::optional<Judgement>& kept, const Judgement& other) {
  const auto rank = [](const Judgement& judgement) {
    std::string text = format_inputs(judgement.inputs);
    return std::pair(text.size(), std::move(text));
  };
  if (!kept || rank(other) < rank(*kept)) kept = other;
}

void keep_worse(std::optional<Judgement>& kept, const Judgement& other) {
  const Real alike = Real::ratio(5, 4);
  if (!kept || fails_by_more(other, alike, *kept)) {
    kept = other;
  } else if (!fails_by_more(*kept, alike, other)) {
    keep_shorter(kept, other);
  }
}

bool is_tighter(double closeness, const Inputs& inputs, const std::optional<Judgement>& kept) {
  return !kept || closeness < kept->closeness ||
         (closeness == kept->closeness && bits_of(inputs) < bits_of(kept->inputs));
}

void keep_tighter(std::optional<Judgement>& kept, const Judgement& other) {
  if (is_tighter(other.closeness, other.inputs, kept)) kept = other;
}

void keep_tighter_nontrivial(std::optional<Judgement>& kept, const Judgement& other) {
  const bool own = !has_negligible_sides(*other.comparison);
  if (!own && !other.sizeable_comparison) return;
  const double closeness = own ? other.closeness : relative_slack(*other.sizeable_comparison);
  if (!is_tighter(closeness, other.inputs, kept) || has_negligible_input(other.inputs)) return;
  kept = other;
  kept->closeness = closeness;
  if (!own) kept->comparison = other.sizeable_comparison;
}

void note_size(std::map<std::string, Real>& largest, const std::string& name, const Real& size) {
  Real& known = largest.try_emplace(name, size).first->second;
  if (known < size) known = size;
}

void note_sizes(std::map<std::string, Real>& largest, const Inputs& inputs) {
  for (const Input& input : inputs) {
    if (input.axes == 0 && input.entries(0).is_integer())
      note_size(largest, input.name, input.entries(0));
  }
}

}  // namespace

bool is_trivial(const Judgement& judgement) {
  return has_negligible_sides(*judgement.comparison) || has_negligible_input(judgement.inputs);
}

bool fails_by_more(const Judgement& a, const Real& factor, const Judgement& b) {
  const Precision precision(std::max(a.digits, b.digits));
  return certainly_less(slack(*a.comparison), factor * slack(*b.comparison));
}

void CaseTally::add(const Judgement& judgement) {
  digits = std::max(digits, judgement.digits);
  switch (judgement.outcome) {
    case Outcome::tie:
    case Outcome::holds:
      if (!judgement.admitted) {
        ++excluded;
        break;
      }
      ++certified;
      note_sizes(largest, judgement.inputs);
      if (judgement.outcome == Outcome::tie) {
        const Precision precision(judgement.digits);
        ++ties;
        tie_width = max(tie_width, difference(*judgement.comparison).width());
      }
      keep_tighter(tightest, judgement);
      keep_tighter_nontrivial(tightest_nontrivial, judgement);
      break;
    case Outcome::violated:
      ++certified;
      note_sizes(largest, judgement.inputs);
      keep_shorter(violation, judgement);
      keep_worse(worst, judgement);
      break;
    case Outcome::excluded:
    case Outcome::outside:
      ++excluded;
      break;
    case Outcome::strict_tie:
      keep_shorter(strict_tie, judgement);
      break;
    case Outcome::unsettled:
      keep_shorter(suspicion, judgement);
      break;
    case Outcome::undefined:
      keep_shorter(error, judgement);
      break;
  }
}

void CaseTally::add(const CaseTally& other) {
  cases += other.cases;
  accepted += other.accepted;
  certified += other.certified;
  excluded += other.excluded;
  ties += other.ties;
  out_of_reach += other.out_of_reach;
  tie_width = max(tie_width, other.tie_width);
  digits = std::max(digits, other.digits);
  for (const auto& [name, size] : other.largest) note_size(largest, name, size);
  if (other.violation) keep_shorter(violation, *other.violation);
  if (other.error) keep_shorter(error, *other.error);
  if (other.suspicion) keep_shorter(suspicion, *other.suspicion);
  if (other.strict_tie) keep_shorter(strict_tie, *other.strict_tie);
  if (other.worst) keep_worse(worst, *other.worst);
  if (other.tightest) keep_tighter(tightest, *other.tightest);
  if (other.tightest_nontrivial) keep_tighter(tightest_nontrivial, *other.tightest_nontrivial);
}

}  // namespace lemmacheck::detail
