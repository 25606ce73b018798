#include <lemmacheck/language/detail/runs.hpp>

#include <cstring>

#include <lemmacheck/game/stream.hpp>
#include <lemmacheck/learn/detail/wide.hpp>
#include <lemmacheck/number/detail/packs.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {

/// The rows that are worth doing several at a time. Each must agree with its `rounded`, but that an
/// exponential never underflows to 0, and 0 / 0 is 0: a weight may be too small for `double`, and
/// an arm that is not drawn is charged 0 over it.
enum class Runs::Operation : std::uint8_t {
  add,
  subtract,
  multiply,
  negate,
  least,
  greatest,
  less,
  at_most,
  equal,
  choose,
  divide,
  exponential,
  other_row,
  event
};

class Runs::Batch {
 public:
  Batch(const Runs& runs, std::uint64_t seed, Index first, std::vector<double>* log)
      : runs_(runs),
        schedule_(runs.schedule_),
        seed_(seed),
        first_(first),
        log_(log),
        slots_(schedule_.slots) {}

  template <int Lanes>
  [[gnu::always_inline]] void run() {
    for (const Step& step : runs_.steps_) {
      if (step.operation == Operation::event) {
        const Schedule::Call& call = schedule_.calls[step.result];
        const Law* law = call.event->law;
        law != nullptr && law->takes == Law::Takes::weights ? pick<Lanes>(call) : happen(call);
        if (log_ == nullptr) continue;
        for (const Schedule::Result& result : call.results)
          log_->push_back(slots_[result.slot].runs[0]);
      } else {
        compute<Lanes>(step);
        if (log_ != nullptr) log_->push_back(slots_[step.result].runs[0]);
      }
    }
  }

  std::vector<double> outputs() const {
    std::vector<double> all;
    for (const Schedule::Slot slot : schedule_.outputs) {
      for (Index run = 0; run < side_by_side; ++run) all.push_back(value(slot, run));
    }
    return all;
  }

 private:
  static constexpr std::uint64_t draws_at_a_time = 16;

  struct alignas(64) Row {
    std::array<double, side_by_side> runs;
  };

  double value(Schedule::Slot slot, Index run) const {
    return slot < 0 ? schedule_.constant<double>(slot) : slots_[slot].runs[run];
  }

  /// A constant is one pack, which is read again and again.
  template <int Lanes>
  struct Source {
    using Pack = typename VectorOf<double, Lanes>::Type;

    [[gnu::always_inline]] Source(const Batch& batch, Schedule::Slot slot, double constant,
                                  Pack& room)
        : next(slot < 0 ? &room : static_cast<const void*>(batch.slots_[slot].runs.data())),
          stride(slot < 0 ? 0 : sizeof(Pack)) {
      if (slot < 0) room = Pack{} + constant;
    }
    [[gnu::always_inline]] void read(Pack& x) {
      std::memcpy(&x, next, sizeof x);
      next = static_cast<const char*>(next) + stride;
    }

    const void* next;
    std::size_t stride;
  };

  template <int Lanes>
  [[gnu::always_inline]] void compute(const Step& step) {
    using Pack = typename VectorOf<double, Lanes>::Type;
    const auto constant = [&](Schedule::Slot slot) {
      return slot < 0 ? runs_.constants_[~slot] : 0;
    };
    const auto [first, second, third] = step.operands;
    Pack room[3];
    Source<Lanes> as(*this, first, constant(first), room[0]);
    Source<Lanes> bs(*this, second, constant(second), room[1]);
    double* const y = slots_[step.result].runs.data();
    const Pack zero{};
    const Pack one = zero + 1;
    const Pack nan = zero + not_a_number;
    Pack a, b, c, result;
// A lambda would not share this function's instruction set.
#define LEMMACHECK_FOR_ALL_RUNS(...)                                        \
  _Pragma("GCC unroll 4") for (Index i = 0; i < side_by_side; i += Lanes) { \
    as.read(a);                                                             \
    bs.read(b);                                                             \
    __VA_ARGS__;                                                            \
    std::memcpy(y + i, &result, sizeof result);                             \
  }                                                                         \
  return
    // NOLINTBEGIN(misc-redundant-expression): x != x asks whether x is NaN.
    switch (step.operation) {
      case Operation::add:
        LEMMACHECK_FOR_ALL_RUNS(result = a + b);
      case Operation::subtract:
        LEMMACHECK_FOR_ALL_RUNS(result = a - b);
      case Operation::multiply:
        LEMMACHECK_FOR_ALL_RUNS(c = a * b, result = c == c ? c : a + b == a + b ? zero : nan);
      case Operation::negate:
        LEMMACHECK_FOR_ALL_RUNS(result = -a);
      case Operation::least:
        LEMMACHECK_FOR_ALL_RUNS(c = a < b ? a : b, result = a != a ? a : c);
      case Operation::greatest:
        LEMMACHECK_FOR_ALL_RUNS(c = a > b ? a : b, result = a != a ? a : c);
      case Operation::less:
        LEMMACHECK_FOR_ALL_RUNS(result = a < b ? one : a >= b ? zero : nan);
      case Operation::at_most:
        LEMMACHECK_FOR_ALL_RUNS(result = a <= b ? one : a > b ? zero : nan);
      case Operation::equal:
        LEMMACHECK_FOR_ALL_RUNS(result = a == b ? one : a - b == a - b ? zero : nan);
      case Operation::choose: {
        Source<Lanes> cs(*this, third, constant(third), room[2]);
        LEMMACHECK_FOR_ALL_RUNS(cs.read(c), result = a == one ? b : a == zero ? c : nan);
      }
      case Operation::divide:
        LEMMACHECK_FOR_ALL_RUNS(c = a / b, result = b != zero ? c : a == zero ? zero : nan);
      case Operation::exponential:
        LEMMACHECK_FOR_ALL_RUNS(c = a < -690 ? zero - 690 : a, c = c > 709 ? zero + 709 : c,
                                result = a > 709                    ? zero + infinity<double>()
                                         : a == -infinity<double>() ? zero
                                                                    : one,
                                scale_by_exponential<Lanes>(result, c));
      case Operation::other_row:
      case Operation::event:
        break;
    }
      // NOLINTEND(misc-redundant-expression)
#undef LEMMACHECK_FOR_ALL_RUNS
    compute_one_by_one(schedule_.code[&step - runs_.steps_.data()]);
  }

  [[gnu::noinline]] void compute_one_by_one(const Schedule::Instruction& step) {
    const auto [a, b, c] = step.operands;
    for (Index run = 0; run < side_by_side; ++run) {
      slots_[step.result.slot].runs[run] = step.function->pointwise->rounded(
          std::array{value(a, run), value(b, run), value(c, run)}.data());
    }
  }

  [[gnu::noinline]] const Row& uniforms(std::uint64_t draw) {
    if (draw % draws_at_a_time == 0) {
      const std::size_t count = min(draws_at_a_time, schedule_.draws - draw);
      std::array<double, draws_at_a_time> own{};
      for (Index run = 0; run < side_by_side; ++run) {
        Stream{seed_, static_cast<std::uint64_t>(first_ + run)}.fill(
            draw, std::span(own).first((count + 3) / 4 * 4));
        for (std::size_t i = 0; i < count; ++i) uniforms_[i].runs[run] = own[i];
      }
    }
    return uniforms_[draw % draws_at_a_time];
  }

  /// The outcome is one more than the number of running totals that the uniform draw reaches.
  template <int Lanes>
  [[gnu::always_inline]] void pick(const Schedule::Call& call) {
    using Pack = typename VectorOf<double, Lanes>::Type;
    const Row& drawn = uniforms(call.draw);
    const Pack zero{};
    const Pack nan = zero + not_a_number;
    for (Index i = 0; i < side_by_side; i += Lanes) {
      Pack u, weight, total{}, lowest{}, outcome = zero + 1;
      std::memcpy(&u, &drawn.runs[i], sizeof u);
      for (const Schedule::Slot slot : call.operands) {
        slot < 0 ? void(weight = zero + schedule_.constant<double>(slot))
                 : void(std::memcpy(&weight, &slots_[slot].runs[i], sizeof weight));
        total += weight;
        lowest = weight < lowest ? weight : lowest;
        outcome += total <= u ? zero + 1 : zero;
      }
      outcome = total > u ? outcome : nan;
      outcome = total - lowest < 1 + 1e-9 ? outcome : nan;
      outcome = total > 1 - 1e-9 ? outcome : nan;
      std::memcpy(&slots_[call.results[0].slot].runs[i], &outcome, sizeof outcome);
    }
  }

  [[gnu::noinline]] void happen(const Schedule::Call& call) {
    const Law* law = call.event->law;
    const Row* drawn = law != nullptr ? &uniforms(call.draw) : nullptr;
    operands_.resize(call.operands.size());
    for (Index run = 0; run < side_by_side; ++run) {
      bool as_before = run > 0;
      for (std::size_t k = 0; k < operands_.size(); ++k)
        as_before &= std::exchange(operands_[k], value(call.operands[k], run)) ==
                     value(call.operands[k], run);
      if (law != nullptr) {
        if (!as_before) lawful_ = std::get<Law::Fault<double>>(law->fault)(operands_) == nullptr;
        Coins coins(drawn->runs[run], seed_, first_ + run, call.draw);
        slots_[call.results[0].slot].runs[run] =
            lawful_ ? law->sample(operands_, coins) : not_a_number;
        continue;
      }
      if (!as_before) take(*call.event->detour);
      for (std::size_t k = 0; k < results_.size(); ++k)
        slots_[call.results[k].slot].runs[run] = results_[k];
    }
  }

  void take(const Detour& detour) {
    try {
      results_ = detour.take<double>(schedule_.lottery.script, operands_);
    } catch (const std::exception&) {
      charge_work(4000);
      results_.assign(detour.results, not_a_number);
    }
  }

  const Runs& runs_;
  const Schedule& schedule_;
  std::uint64_t seed_;
  Index first_;
  std::vector<double>* log_;
  std::vector<Row> slots_;
  std::array<Row, draws_at_a_time> uniforms_{};
  std::vector<double> operands_;
  std::vector<double> results_;
  bool lawful_ = false;
};

Runs::Runs(const Schedule& schedule) : schedule_(schedule) {
  const Core& rows = core();
  const std::array wide{&rows.add,   &rows.subtract, &rows.multiply, &rows.negate,
                        &rows.least, &rows.greatest, &rows.less,     &rows.at_most,
                        &rows.equal, &rows.choose,   &rows.divide,   &pointwise_row("exp")};
  steps_.reserve(schedule.code.size());
  for (const Schedule::Instruction& instruction : schedule.code) {
    if (instruction.function == nullptr) {
      const Schedule::Call& call = schedule.calls[instruction.operands[0]];
      const Law* law = call.event->law;
      steps_.push_back({Operation::event, instruction.operands[0], {}});
      const bool plain =
          law != nullptr && (law->takes == Law::Takes::weights || law->name == "bernoulli");
      work_ += (plain                                   ? 400
                : law != nullptr && law->name == "beta" ? 12'000
                                                        : 4000) +
               30 * call.operands.size();
      continue;
    }
    Step step{static_cast<Operation>(std::ranges::find(wide, instruction.function) - wide.begin()),
              instruction.result.slot, instruction.operands};
    for (Schedule::Slot& slot : step.operands) {
      if (slot >= ~1) continue;
      constants_.push_back(schedule.constant<double>(slot));
      slot = ~static_cast<int>(constants_.size() - 1);
    }
    steps_.push_back(step);
    work_ += step.operation < Operation::divide      ? 20
             : step.operation < Operation::other_row ? 70
                                                     : 200 * instruction.function->cost;
  }
  charge_work(10 * steps_.size());
}

std::vector<double> Runs::play(std::uint64_t seed, Index first, std::vector<double>* log) const {
  static const int lanes = widest_lanes();
  Batch batch(*this, seed, first, log);
  run_in_packs(batch, lanes);
  charge_work(work_);
  return batch.outputs();
}

}  // namespace lemmacheck::detail::language
