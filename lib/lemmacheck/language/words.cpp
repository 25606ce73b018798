#include <lemmacheck/language/detail/words.hpp>

#include <cfenv>

#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

/// With fewer numbers than this, comparing them one by one is quicker than rounding each.
constexpr std::size_t fewest_to_round = 200;

}  // namespace

Word Words<double>::apply(const Function& function, Word a, Word b, Word c) {
  // An arm that is not drawn is charged 0 over a probability that may have underflowed.
  if (a == 0 && b == 0 && &function == &core().divide && std::fetestexcept(FE_UNDERFLOW) != 0)
    return 0;
  return of(function.pointwise->rounded(std::array{value(a), value(b), value(c)}.data()));
}

std::size_t Words<Real>::Hash::operator()(const Real& x) const {
  std::size_t hash = 0;
  mix_into(hash, x);
  return hash;
}

Words<Real>::Words(const Schedule& schedule) : schedule_(&schedule) {
  of(0);
  of(1);
}

Word Words<Real>::add(Entry entry) {
  charge_work(60);
  if (!entry.fault && entry.value.is_exact()) {
    const auto [place, is_new] = exact_.try_emplace(entry.value, entries_.size());
    if (!is_new) return place->second;
  }
  entries_.push_back(std::move(entry));
  return entries_.size() - 1;
}

Word Words<Real>::of(const Real& x) { return add({x}); }

Word Words<Real>::of_fault() {
  charge_work(4000);
  return add({.fault = std::current_exception()});
}

const Real& Words<Real>::value(Word x) const {
  if (entries_[x].fault) std::rethrow_exception(entries_[x].fault);
  return entries_[x].value;
}

Word Words<Real>::constant(Schedule::Slot slot) {
  if (~slot < 2) return ~slot;
  const auto [place, is_new] = constants_.try_emplace(slot);
  if (is_new) place->second = of(schedule_->constant<Real>(slot));
  return place->second;
}

std::optional<int> Words<Real>::quick_order(Word a, Word b) {
  if (a == b) return 0;
  if (entries_.size() < fewest_to_round) return std::nullopt;
  for (Entry* x : {&entries_[a], &entries_[b]}) {
    if (!std::isnan(x->low)) continue;
    const double middle = x->value.to_double();
    const double reach = 2 * x->value.width().to_double() + 1e-14 * abs(middle) + 1e-290;
    const bool bounded = std::isfinite(middle) && std::isfinite(reach);
    x->low = bounded ? middle - reach : -infinity<double>();
    x->high = bounded ? middle + reach : infinity<double>();
  }
  if (entries_[a].high < entries_[b].low) return -1;
  return entries_[b].high < entries_[a].low ? std::optional(1) : std::nullopt;
}

std::optional<Word> Words<Real>::without_arithmetic(const Function& function, Word a, Word b,
                                                    Word c) {
  const Core& rows = core();
  if (&function == &rows.choose && a < 2) return a == 1 ? b : c;
  if (entries_[a].fault) return a;
  if (&function == &rows.choose) return std::nullopt;
  if (entries_[b].fault) return b;
  if ((&function == &rows.add || &function == &rows.subtract) && b == 0) return a;
  if (&function == &rows.add && a == 0) return b;
  if (&function == &rows.multiply && (a == 1 || b == 1)) return a == 1 ? b : a;
  const bool compares =
      &function == &rows.less || &function == &rows.at_most || &function == &rows.equal;
  const bool picks = &function == &rows.least || &function == &rows.greatest;
  const std::optional<int> order = compares || picks ? quick_order(a, b) : std::nullopt;
  if (!order) return std::nullopt;
  if (picks) return (*order < 0) == (&function == &rows.least) ? a : b;
  return *order == 0 ? &function != &rows.less : *order < 0 && &function != &rows.equal;
}

Word Words<Real>::computed(const Function& function, Word a, Word b, Word c) {
  try {
    if (&function == &core().choose && (entries_[b].fault || entries_[c].fault))
      throw Undecided("a branch that may be taken has no value");
    return of(function.pointwise->enclosed(std::array{value(a), value(b), value(c)}.data()));
  } catch (const TooCostly&) {
    throw;
  } catch (const std::exception&) {
    return of_fault();
  }
}

Word Words<Real>::apply(const Function& function, Word a, Word b, Word c) {
  if (const auto known = without_arithmetic(function, a, b, c)) return *known;
  const auto row = static_cast<Word>(&function - all_functions().data());
  const std::uint32_t number = operations_.number_of(std::array{a << 32 | b, c << 32 | row});
  if (number == results_.size()) results_.push_back(computed(function, a, b, c));
  return results_[number];
}

void Words<Real>::keep_only(std::span<std::vector<Word>* const> columns) {
  Words kept(*schedule_);
  constexpr Word unseen = ~Word{0};
  std::vector<Word> renamed(entries_.size(), unseen);
  for (std::vector<Word>* column : columns) {
    for (Word& x : *column) {
      if (renamed[x] == unseen) renamed[x] = kept.add(std::move(entries_[x]));
      x = renamed[x];
    }
  }
  *this = std::move(kept);
}

}  // namespace lemmacheck::detail::language
