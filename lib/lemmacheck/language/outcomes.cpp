// Sums over all outcomes. It keeps the law of the values that are still to be read, as a list of
// states with their probabilities, and merges equal states before each draw.
#include <numeric>

#include <lemmacheck/language/detail/words.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

constexpr std::size_t most_words = 30'000'000;
/// With more states than this, the first precision keeps their probabilities in `double`.
constexpr std::size_t most_weighed_exactly = 8192;
constexpr double negligible_weight = 1e-17;
constexpr double rounding_unit = 0x1p-52;

/// The probabilities of the states. Rough ones are together within `doubt` of the true ones, in the
/// sum of their absolute errors, which neither a draw nor a merger can enlarge but by its rounding.
template <ClaimScalar T>
struct Weights {
  bool is_rough = std::same_as<T, double>;
  std::vector<T> exact{};
  std::vector<double> rough{};
  double doubt = 0;
};

/// An outcome of a draw from some parameters.
template <ClaimScalar T>
struct Branch {
  Word value;
  T weight;
  double rounded;
  double error;  ///< Of `rounded`.
};

template <ClaimScalar T>
double error_of_rounding(const T& weight) {
  if constexpr (std::same_as<T, Real>)
    return 2 * weight.width().to_double() + rounding_unit * weight.to_double() + 1e-290;
  return 0;
}

template <ClaimScalar T>
class States {
 public:
  States(const Schedule& schedule, std::uint64_t most_work, bool* skipped)
      : schedule_(schedule),
        most_work_(most_work),
        skipped_(skipped),
        words_(schedule),
        columns_(schedule.slots) {
    weights_.is_rough ? weights_.rough.push_back(1) : weights_.exact.push_back(T(1));
  }

  std::vector<T> means() {
    for (; position_ < std::ssize(schedule_.code); ++position_) {
      const Schedule::Instruction& step = schedule_.code[position_];
      if (step.function != nullptr) {
        compute(step);
      } else if (const Schedule::Call& call = schedule_.calls[step.operands[0]];
                 call.event->law == nullptr) {
        take_detour(call);
      } else {
        merge();
        draw(call);
      }
    }
    std::vector<T> all;
    for (std::size_t i = 0; i < schedule_.outputs.size(); ++i) all.push_back(mean_of(i));
    return all;
  }

 private:
  struct Column {
    std::vector<Word> words;
    int last_use = none;
    bool listed = false;
  };

  /// A constant is a column that stands still.
  struct Reader {
    const Word* words;
    Word constant;
    Word operator[](std::size_t state) const { return words != nullptr ? words[state] : constant; }
  };

  Reader read(Schedule::Slot slot) {
    return slot < 0 ? Reader{nullptr, words_.constant(slot)}
                    : Reader{columns_[slot].words.data(), 0};
  }

  std::vector<Word>& write(Schedule::Result result) {
    Column& column = columns_[result.slot];
    column.last_use = result.last_use;
    if (!std::exchange(column.listed, true)) listed_.push_back(result.slot);
    if (listed_.size() * count_ > most_words) give_up();
    column.words.resize(count_);
    return column.words;
  }

  [[noreturn]] static void give_up() {
    throw TooManyOutcomes("a mean has too many outcomes to sum");
  }

  void spend(std::uint64_t work_of_a_state) {
    charge_work(10 + work_of_a_state * count_);
    if (work_done() - start_ > most_work_) give_up();
  }

  void compute(const Schedule::Instruction& step) {
    const Reader a = read(step.operands[0]), b = read(step.operands[1]), c = read(step.operands[2]);
    std::vector<Word>& y = write(step.result);
    for (std::size_t i = 0; i < count_; ++i) y[i] = words_.apply(*step.function, a[i], b[i], c[i]);
    spend(std::same_as<T, Real> ? 10 : 3 + step.function->cost);
  }

  /// Calls `first` with the operands of each state that has new ones, and gives each state's
  /// number.
  std::vector<std::uint32_t> group(
      const Schedule::Call& call,
      const std::invocable<std::span<const Word>, std::size_t> auto& first) {
    std::vector<Reader> readers;
    for (const Schedule::Slot slot : call.operands) readers.push_back(read(slot));
    NumberedRows seen(readers.size());
    std::vector<Word> row(readers.size());
    std::vector<std::uint32_t> groups(count_);
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t k = 0; k < row.size(); ++k) row[k] = readers[k][i];
      const std::size_t known = seen.size();
      if ((groups[i] = seen.number_of(row)) == known) first(row, i);
      if (work_done() - start_ > most_work_) give_up();
    }
    spend(8 + 2 * row.size());
    return groups;
  }

  std::vector<T> values_of(std::span<const Word> row) const {
    std::vector<T> values;
    values.reserve(row.size());
    for (const Word x : row) values.push_back(words_.value(x));
    return values;
  }

  void take_detour(const Schedule::Call& call) {
    const std::size_t width = call.results.size();
    std::vector<Word> results;
    const auto groups = group(call, [&](std::span<const Word> row, std::size_t) {
      try {
        for (const T& y : call.event->detour->take<T>(schedule_.lottery.script, values_of(row)))
          results.push_back(words_.of(y));
      } catch (const TooCostly&) {
        throw;
      } catch (const std::exception&) {
        results.insert(results.end(), width, words_.of_fault());
      }
    });
    for (std::size_t k = 0; k < width; ++k) {
      std::vector<Word>& y = write(call.results[k]);
      for (std::size_t i = 0; i < count_; ++i) y[i] = results[groups[i] * width + k];
    }
  }

  std::vector<std::vector<Word>*> live_columns(int from) {
    std::erase_if(listed_, [&](Schedule::Slot slot) {
      return !(columns_[slot].listed = columns_[slot].last_use >= from);
    });
    std::vector<std::vector<Word>*> live;
    for (const Schedule::Slot slot : listed_) live.push_back(&columns_[slot].words);
    return live;
  }

  /// The new states are copies of those old ones.
  void rearrange(std::span<std::vector<Word>* const> live,
                 const std::vector<std::uint32_t>& sources) {
    count_ = sources.size();
    for (std::vector<Word>* column : live) {
      spare_.resize(count_);
      for (std::size_t i = 0; i < count_; ++i) spare_[i] = (*column)[sources[i]];
      column->swap(spare_);
    }
    spend(2 * live.size());
  }

  void merge() {
    const auto live = live_columns(position_);
    if (count_ == 1) return;
    NumberedRows distinct(live.size(), count_);
    std::vector<Word> row(live.size());
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t i = 0; i < count_; ++i) {
      for (std::size_t k = 0; k < row.size(); ++k) row[k] = Words<T>::key((*live[k])[i]);
      const std::uint32_t state = distinct.number_of(row);
      const bool is_new = state == firsts.size();
      if (is_new) firsts.push_back(i);
      const auto join = [&](auto& weights) {
        weights[state] = is_new ? weights[i] : weights[state] + weights[i];
      };
      weights_.is_rough ? join(weights_.rough) : join(weights_.exact);
    }
    // A sum of n terms is off by less than n roundings.
    if (weights_.is_rough)
      weights_.doubt += rounding_unit * static_cast<double>(count_ - firsts.size());
    spend(25 + 2 * live.size());
    rearrange(live, firsts);
    words_.keep_only(live);
    if constexpr (std::same_as<T, Real>) round_weights_if_many();
    // Were the states never to grow in number again, would the rest be affordable?
    const auto rest = static_cast<double>(std::ssize(schedule_.code) - position_);
    const auto pace =
        static_cast<double>(work_done() - stage_work_) / (position_ - stage_position_);
    if (count_ > 64 && pace * rest > static_cast<double>(most_work_)) give_up();
    if (position_ - stage_position_ > 8)
      std::tie(stage_work_, stage_position_) = std::pair(work_done(), position_);
  }

  /// An error in the weights can be allowed for only if the values are bounded.
  void round_weights_if_many() {
    if (weights_.is_rough || skipped_ == nullptr || count_ <= most_weighed_exactly ||
        Precision::digits() > Precision::default_digits)
      return;
    if (!ranges_) ranges_ = ranges_of(schedule_, schedule_.outputs.size());
    if (std::ranges::any_of(
            *ranges_, [](const Real& x) { return x.is_infinite() || x.width().is_infinite(); }))
      return;
    for (const T& weight : std::span(weights_.exact).first(count_)) {
      weights_.rough.push_back(to_double(weight));
      weights_.doubt += error_of_rounding(weight);
    }
    weights_.is_rough = true;
  }

  /// Passes on the exception that is being handled, which counts only if the state can be reached.
  [[noreturn]] void fail_in(std::size_t state) const {
    const bool reached = weights_.is_rough ? weights_.rough[state] > weights_.doubt
                                           : certainly_less(T(0), weights_.exact[state]);
    if (reached) throw;
    throw Undecided("a mean has no value at an outcome that may be impossible");
  }

  std::vector<Branch<T>> branches(const Law& law, std::span<const Word> parameters,
                                  std::size_t state) {
    std::vector<Branch<T>> all;
    try {
      for (const auto& [value, weight] : outcomes_of<T>(law, values_of(parameters))) {
        charge_work(20);
        if (certainly_equal(weight, T(0))) continue;
        all.push_back({words_.of(value), weight, weights_.is_rough ? to_double(weight) : 0,
                       weights_.is_rough ? error_of_rounding(weight) : 0});
      }
    } catch (const Undefined&) {
      fail_in(state);
    } catch (const InputError&) {
      fail_in(state);
    }
    charge_work(150);
    return all;
  }

  void draw(const Schedule::Call& call) {
    std::vector<std::vector<Branch<T>>> laws;
    const auto groups = group(call, [&](std::span<const Word> row, std::size_t state) {
      laws.push_back(branches(*call.event->law, row, state));
    });
    const auto live = live_columns(position_ + 1);
    std::size_t total = 0;
    for (const std::uint32_t law : groups) total += laws[law].size();
    if (total * (live.size() + 4) > min(most_words, most_work_ / 4)) give_up();
    const double least_weight =
        std::same_as<T, Real> || count_ > most_weighed_exactly ? negligible_weight : 0;
    Weights<T> next{.is_rough = weights_.is_rough, .doubt = weights_.doubt + rounding_unit};
    std::vector<std::uint32_t> sources;
    std::vector<Word> outcomes;
    for (std::uint32_t i = 0; i < count_; ++i) {
      for (const Branch<T>& branch : laws[groups[i]]) {
        if (next.is_rough) {
          const double weight = weights_.rough[i] * branch.rounded;
          next.doubt +=
              weights_.rough[i] * branch.error + (weight <= least_weight ? least_weight : 0);
          if (weight <= least_weight && skipped_ != nullptr) *skipped_ = true;
          if (weight <= least_weight) continue;
          next.rough.push_back(weight);
        } else {
          next.exact.push_back(weights_.exact[i] * branch.weight);
        }
        sources.push_back(i);
        outcomes.push_back(branch.value);
      }
    }
    weights_ = std::move(next);
    rearrange(live, sources);
    write(call.results[0]) = std::move(outcomes);
    spend(10);
  }

  T mean_of(std::size_t output) {
    const Reader x = read(schedule_.outputs[output]);
    if (x.words == nullptr) return words_.value(x.constant);
    NumberedRows distinct(1);
    std::vector<std::size_t> firsts;
    Weights<T> totals;
    for (std::size_t i = 0; i < count_; ++i) {
      const std::uint32_t group = distinct.number_of(std::array{x[i]});
      if (group == firsts.size()) firsts.push_back(i);
      const auto add = [&](auto& sums, const auto& weights) {
        group == sums.size() ? sums.push_back(weights[i]) : void(sums[group] += weights[i]);
      };
      weights_.is_rough ? add(totals.rough, weights_.rough) : add(totals.exact, weights_.exact);
    }
    spend(15);
    T mean(0);
    for (std::size_t group = 0; group < firsts.size(); ++group) {
      const T value = value_in(firsts[group], x);
      // The probabilities sum to 1, whatever their enclosures do.
      if (firsts.size() == 1 && (!weights_.is_rough || std::same_as<T, double>)) return value;
      mean += times(weights_.is_rough ? from_double<T>(totals.rough[group]) : totals.exact[group],
                    value);
    }
    if constexpr (std::same_as<T, Real>) {
      if (!weights_.is_rough) return mean;
      const Real doubt =
          Real::exactly(2 * (weights_.doubt + rounding_unit * static_cast<double>(count_)));
      mean += Real::hull(-doubt, doubt) * (*ranges_)[output];
    }
    return mean;
  }

  T value_in(std::size_t state, const Reader& x) const {
    try {
      return words_.value(x[state]);
    } catch (const Undefined&) {
      fail_in(state);
    } catch (const InputError&) {
      fail_in(state);
    }
  }

  const Schedule& schedule_;
  std::uint64_t most_work_;
  bool* skipped_;
  std::uint64_t start_ = work_done();
  std::uint64_t stage_work_ = start_;
  int stage_position_ = -1;
  int position_ = 0;
  std::size_t count_ = 1;
  Words<T> words_;
  std::vector<Column> columns_;         ///< By slot, with a word for each state.
  std::vector<Schedule::Slot> listed_;  ///< Those that may still be read.
  std::vector<Word> spare_;
  Weights<T> weights_;
  std::optional<std::vector<Real>> ranges_;
};

}  // namespace

template <ClaimScalar T>
std::vector<T> sum_over_outcomes(const Schedule& schedule, std::uint64_t most_work, bool* skipped) {
  if (!schedule.is_finite)
    throw ContinuousLaw("a mean over a continuous law can only be simulated");
  return States<T>(schedule, most_work, skipped).means();
}

template std::vector<double> sum_over_outcomes(const Schedule&, std::uint64_t, bool*);
template std::vector<Real> sum_over_outcomes(const Schedule&, std::uint64_t, bool*);

}  // namespace lemmacheck::detail::language
