#include <lemmacheck/bound/detail/settle.hpp>

#include <lemmacheck/bound/detail/evaluation.hpp>
#include <lemmacheck/certify/judge.hpp>

namespace lemmacheck::detail {

std::optional<SettledGame> settle(const Bound& bound, const Pick& pick, Measurement& measurement) {
  const auto play = [&bound, instance = make_instance(bound, pick),
                     sites = std::make_shared<const Sites>(bound)](Trial<Real>& given) {
    Game<Real> game = instance.game<Real>();
    claim_over_tree(bound, game, *sites, given);
  };
  const Judgement judgement = judge({.id = bound.id, .in_real = play}, Inputs());
  if (judgement.outcome > Outcome::violated || !judgement.comparison) return std::nullopt;
  const Real& regret = judgement.comparison->left;
  const Real& limit = judgement.comparison->right;
  measurement.regret = measurement.low = measurement.high = regret.to_double();
  measurement.bound = limit.to_double();
  const std::string description =
      fmt::format("on {}, over {} rounds in dimension {}, the regret is {} and the bound is {}",
                  measurement.instance, measurement.horizon, measurement.dimension,
                  regret.decimal(15), limit.decimal(15));
  return SettledGame{{description, play}, judgement.outcome == Outcome::violated};
}

}  // namespace lemmacheck::detail
