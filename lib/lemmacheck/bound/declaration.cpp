#include <lemmacheck/bound/declaration.hpp>
#include <lemmacheck/bound/detail/evaluation.hpp>
#include <lemmacheck/bound/measure.hpp>

namespace lemmacheck {
namespace {

std::vector<const Bound& (*)()>& declarations() {
  static std::vector<const Bound& (*)()> all;
  return all;
}

std::vector<StoredInstance>& instances() {
  static std::vector<StoredInstance> all;
  return all;
}

template <ClaimScalar T>
void play_short_game(const Bound& bound, const detail::Sites& sites, Trial<T>& given) {
  Game<T> game = bound.short_games.in<T>()(given);
  if (bound.parameters) bound.parameters.in<T>()(given, game);
  detail::claim_over_tree(bound, game, sites, given);
}

bool has_long_games(const Bound& bound) {
  return std::ranges::any_of(bound.families, [&](const Family& family) {
    return !bound.sizes.empty() || !family.sizes.empty();
  });
}

void require_complete(const Bound& bound) {
  const auto require = [&](bool present, std::string_view field) {
    if (present) return;
    throw InputError(
        fmt::format("{}:{}: the bound {} needs {}", bound.file, bound.line, bound.id, field));
  };
  require(!bound.algorithm.name.empty(), ".algorithm.name");
  require(static_cast<bool>(bound.algorithm.learner), ".algorithm.learner");
  require(static_cast<bool>(bound.formula), ".formula");
  require(bound.short_games || bound.body || !bound.families.empty(), ".short_games or .families");
  require(bound.families.empty() || has_long_games(bound) || !bound.about.witness.empty(),
          ".sizes");
}

}  // namespace

Claim to_claim(const Bound& bound) {
  require_complete(bound);
  Claim claim{bound.id, bound.kind, bound.about, bound.file, bound.line};
  if (bound.body) {
    claim.in_double = bound.body.in<double>();
    claim.in_real = bound.body.in<Real>();
  } else if (bound.short_games) {
    const auto sites = std::make_shared<const detail::Sites>(bound);
    const auto body = [&bound, sites](auto& given) { play_short_game(bound, *sites, given); };
    claim.in_double = body;
    claim.in_real = body;
  }
  if (has_long_games(bound))
    claim.measure = [&bound](const Effort& effort) { return gather_evidence(bound, effort); };
  return claim;
}

BoundRegistration::BoundRegistration(const Bound& (*declared)()) {
  declarations().push_back(declared);
}

std::vector<const Bound*> registered_bounds() {
  std::vector<const Bound*> bounds;
  for (const auto declared : declarations()) bounds.push_back(&declared());
  std::ranges::sort(bounds, {}, [](const Bound* bound) {
    return std::tie(bound->about.source.text, bound->about.source.step, bound->id);
  });
  return bounds;
}

const Bound* find_bound(std::string_view id) {
  for (const Bound* bound : registered_bounds()) {
    if (bound->id == id) return bound;
  }
  return nullptr;
}

InstanceRegistration::InstanceRegistration(StoredInstance instance) {
  instances().push_back(std::move(instance));
}

const std::vector<StoredInstance>& stored_instances() { return instances(); }

}  // namespace lemmacheck
