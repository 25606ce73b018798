#include <lemmacheck/search/detail/sizes.hpp>

namespace lemmacheck::detail {
namespace {

constexpr double never_narrowed = 3;
constexpr std::uint64_t work_of_a_cheap_run = 200'000;
/// Of an integer that has proved costly. A claim may keep partial sums, so that a run at a far
/// larger size looks cheap, and takes much memory.
template <ClaimScalar T>
constexpr double highest_ceiling = std::same_as<T, Real> ? 30'000 : largest_integer;
constexpr std::int64_t cases_to_tell_the_cost = 8;

constexpr std::uint64_t work_of_a_cheap_sum = 12'000'000;

}  // namespace

template <ClaimScalar T>
bool Sizes::has_ceiling(const Block<T>& block) const {
  return is_size(block) && (has_draws || to_double(block.high) >= largest_integer);
}

template <ClaimScalar T>
Sizes::Ceiling Sizes::ceiling_at(std::size_t place) const {
  const auto known = ceilings_[scalar<T>].find(place);
  if (known != ceilings_[scalar<T>].end()) return known->second;
  return has_draws && std::same_as<T, Real> ? Ceiling{.highest = never_narrowed} : Ceiling();
}

template <ClaimScalar T>
Block<T> Sizes::narrowed(Block<T> block, std::size_t place) const {
  const bool capped = has_ceiling(block) && (has_draws || ceilings_[scalar<T>].contains(place));
  if (reach == 1 && !capped) return block;
  const T start = max(block.low, T(0));
  double span = std::min(to_double(T(block.high - start)), largest_integer);
  if (capped) span = std::min(span, ceiling_at<T>(place).highest);
  if (span > never_narrowed) span = std::max(never_narrowed, std::pow(span, reach));
  block.high = min(block.high, T(start + T(static_cast<std::int64_t>(std::max(span, 0.0)))));
  return block;
}

template <ClaimScalar T>
void Sizes::learn(const Tape<T>& tape, Ending ending, std::uint64_t work) {
  Ceiling* suspect = nullptr;
  double excess = 1;
  for (std::size_t place = 0; place < tape.size(); ++place) {
    if (!has_ceiling(tape[place].block)) continue;
    Ceiling& ceiling = ceilings_[scalar<T>].try_emplace(place, ceiling_at<T>(place)).first->second;
    const double size = std::min(
        to_double(T(tape[place].values[0] - max(tape[place].block.low, T(0)))), largest_integer);
    if (ending == Ending::returned) {
      ceiling.afforded = std::max(ceiling.afforded, size);
      const bool sums = has_draws && std::same_as<T, Real>;
      if (size >= ceiling.highest - 1 && work < (sums ? work_of_a_cheap_sum : work_of_a_cheap_run))
        ceiling.highest =
            std::clamp(highest_ceiling<T>, ceiling.highest, (sums ? 1.5 : 4) * ceiling.highest);
    } else if (ending == Ending::too_costly && size / ceiling.afforded > excess) {
      suspect = &ceiling;
      excess = size / ceiling.afforded;
    }
  }
  if (suspect != nullptr)
    suspect->highest = std::min(suspect->afforded * std::sqrt(excess), highest_ceiling<T>);
}

bool Sizes::affords_exactly(const Tape<double>& tape) const {
  for (std::size_t place = 0; place < tape.size(); ++place) {
    if (has_ceiling(tape[place].block) &&
        tape[place].values[0] - std::max(tape[place].block.low, 0.0) >
            ceiling_at<Real>(place).highest) {
      return false;
    }
  }
  return true;
}

template Block<double> Sizes::narrowed(Block<double>, std::size_t) const;
template Block<Real> Sizes::narrowed(Block<Real>, std::size_t) const;
template void Sizes::learn(const Tape<double>&, Ending, std::uint64_t);
template void Sizes::learn(const Tape<Real>&, Ending, std::uint64_t);

void SizeTurns::take(const std::function<std::int64_t()>& task) {
  const bool in_turns = full_cases_ < cases_to_tell_the_cost || costly();
  const auto turn = in_turns ? std::ranges::min_element(work_) : work_.end() - 1;
  sizes_.reach =
      static_cast<double>(1 + (turn - work_.begin())) / static_cast<double>(work_.size());
  const std::uint64_t start = work_done();
  const std::int64_t cases = task();
  *turn += work_done() - start;
  if (sizes_.reach == 1) full_cases_ += cases;
  sizes_.reach = 1;
}

}  // namespace lemmacheck::detail
