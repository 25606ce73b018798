// One pass over a schedule in `Real`, with every draw at one outcome or anywhere between its ends.
#include <lemmacheck/language/detail/schedule.hpp>
#include <lemmacheck/number/detail/expression.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

/// Nothing where there is certainly no value.
using Enclosed = std::optional<Real>;

Real anything() { return Real::hull(-Real::infinity(), Real::infinity()); }

class Walk {
 public:
  explicit Walk(const Schedule& schedule) : schedule_(schedule), slots_(schedule.slots) {}
  Walk(const Walk&) = delete;
  virtual ~Walk() = default;

  /// Leaves out the steps that the first `count` outputs do not need.
  std::vector<Enclosed> run(std::size_t count) {
    const std::span<const Schedule::Slot> wanted = std::span(schedule_.outputs).first(count);
    const std::vector<bool> needed = needed_instructions(wanted);
    for (std::size_t i = 0; i < needed.size(); ++i) {
      const Schedule::Instruction& step = schedule_.code[i];
      const Schedule::Call* call = call_of(step);
      if (needed[i] && call != nullptr) happen(*call);
      if (needed[i] && call == nullptr)
        slots_[step.result.slot] = is_cut(step) ? Real::hull(0, 1) : computed(step);
      for (const Schedule::Result& result : results_of(step)) {
        if (needed[i]) review(static_cast<int>(i), result, slots_[result.slot]);
        ++results_;
      }
    }
    std::vector<Enclosed> outputs;
    for (const Schedule::Slot slot : wanted) outputs.push_back(at(slot));
    return outputs;
  }

 protected:
  /// Whether the step stands for all of [0, 1], so that its operands are not needed.
  virtual bool is_cut(const Schedule::Instruction& step) const = 0;
  /// How many of the first operands `values_of` is given. The rest are 0.
  virtual std::size_t operands_read(const Schedule::Call& call) const = 0;
  virtual std::vector<Real> values_of(const Schedule::Call& call,
                                      std::span<const Real> operands) = 0;
  virtual void review(int /*position*/, const Schedule::Result& /*result*/, Enclosed& /*value*/) {}

  const Schedule::Call* call_of(const Schedule::Instruction& step) const {
    return step.function == nullptr ? &schedule_.calls[step.operands[0]] : nullptr;
  }

  const Schedule& schedule_;
  std::size_t results_ = 0;  ///< Of all the instructions before this one.

 private:
  Enclosed at(Schedule::Slot slot) const {
    return slot < 0 ? schedule_.constant<Real>(slot) : slots_[slot];
  }

  std::span<const Schedule::Result> results_of(const Schedule::Instruction& step) const {
    return step.function == nullptr ? std::span(call_of(step)->results)
                                    : std::span(&step.result, 1);
  }

  std::vector<bool> needed_instructions(std::span<const Schedule::Slot> outputs) const {
    std::vector<bool> needed(schedule_.code.size());
    std::vector<bool> wanted(schedule_.slots);
    const auto want = [&](Schedule::Slot slot) {
      if (slot >= 0) wanted[slot] = true;
    };
    std::ranges::for_each(outputs, want);
    for (std::size_t i = needed.size(); i-- > 0;) {
      const Schedule::Instruction& step = schedule_.code[i];
      const Schedule::Call* call = call_of(step);
      for (const Schedule::Result& result : results_of(step)) {
        if (wanted[result.slot]) needed[i] = true;
        wanted[result.slot] = false;
      }
      if (!needed[i] || is_cut(step)) continue;
      std::ranges::for_each(call != nullptr ? std::span(call->operands).first(operands_read(*call))
                                            : std::span<const Schedule::Slot>(step.operands),
                            want);
    }
    return needed;
  }

  static Enclosed guarded(const std::invocable auto& compute) {
    try {
      return compute();
    } catch (const TooCostly&) {
      throw;
    } catch (const Undecided&) {
      charge_work(4000);
      return anything();
    } catch (const Undefined&) {
    } catch (const InputError&) {
    }
    charge_work(4000);
    return std::nullopt;
  }

  Enclosed computed(const Schedule::Instruction& step) const {
    const Enclosed a = at(step.operands[0]), b = at(step.operands[1]), c = at(step.operands[2]);
    charge_work(60);
    WorkLimit::enforce();
    if (step.function == &core().choose && a) {
      if (a->is_exact()) return *a == 0 ? c : b;
      if (!b || !c) return b ? b : c;
      // This also serves where one of the two is infinite.
      return certainly_equal(*b, *c) ? *b : Real::hull(*b, *c);
    }
    if (!a || !b || !c) return std::nullopt;
    // A divisor that only touches 0 leaves the quotient bounded on one side.
    if (step.function == &core().divide && b->lower() == 0 && b->upper() > 0 && a->lower() >= 0)
      return guarded([&] { return Real::hull(a->lower() / b->upper(), Real::infinity()); });
    return guarded(
        [&] { return step.function->pointwise->enclosed(std::array{*a, *b, *c}.data()); });
  }

  void happen(const Schedule::Call& call) {
    std::vector<Real> operands(call.operands.size());
    bool defined = true;
    for (std::size_t i = 0; i < operands_read(call); ++i) {
      const Enclosed x = at(call.operands[i]);
      defined = defined && x;
      operands[i] = x.value_or(0);
    }
    std::vector<Real> results;
    const Enclosed otherwise = !defined ? std::nullopt : guarded([&] {
      results = values_of(call, operands);
      return Real();
    });
    for (std::size_t i = 0; i < call.results.size(); ++i)
      slots_[call.results[i].slot] = results.empty() ? otherwise : results[i];
  }

  std::vector<Enclosed> slots_;
};

std::size_t bounding_operands(const Schedule::Call& call) {
  return min<std::size_t>(call.operands.size(), call.event->law->bounding);
}

class OverAllOutcomes final : public Walk {
  using Walk::Walk;

  bool is_cut(const Schedule::Instruction& step) const override { return step.is_share; }
  std::size_t operands_read(const Schedule::Call& call) const override {
    return call.event->law != nullptr ? bounding_operands(call) : 0;
  }
  std::vector<Real> values_of(const Schedule::Call& call, std::span<const Real> operands) override {
    const Law* law = call.event->law;
    const auto [low, high] =
        law != nullptr ? std::get<Law::Ends<Real>>(law->ends)(operands) : call.event->detour->ends;
    return std::vector(call.results.size(), Real::hull(low, high));
  }
};

/// Compares what decides the law of a run: the parameters of its draws, and its outputs. A learner
/// that is held to given outcomes amplifies any rounding from round to round, though that law does
/// not change. So an irrational value that outlasts a draw gives way to the run's, if they agree.
class AlongOneRun final : public Walk {
 public:
  AlongOneRun(const Schedule& schedule, std::span<const double> log, bool with_laws)
      : Walk(schedule), log_(log), with_laws_(with_laws), logged_(schedule.slots) {}

  /// A run that has lost its value counts against no claim.
  void require_output(const Real& x, Schedule::Slot slot, double allowance) {
    const double rounded = logged(slot);
    if (std::isfinite(rounded) &&
        !certainly_less_equal(abs(x - Real::exactly(rounded)),
                              Real::exactly(allowance + 1e-12 * abs(rounded))))
      object(x, rounded);
  }

  std::string objection;

 private:
  double logged(Schedule::Slot slot) const {
    return slot < 0 ? schedule_.constant<double>(slot) : logged_[slot];
  }

  void object(const Real& x, double rounded) {
    if (!objection.empty()) return;
    objection =
        fmt::format("in one run floating point gives {:.12g} where exact arithmetic gives {}",
                    rounded, x.brief(12));
  }

  void compare_parameters(const Schedule::Call& call, std::span<const Real> parameters) {
    double scale = 1e-200;
    for (const Schedule::Slot slot : call.operands) scale += abs(logged(slot));
    for (std::size_t i = 0; i < operands_read(call) && std::isfinite(scale); ++i) {
      const double rounded = logged(call.operands[i]);
      if (certainly_less(Real::exactly(1e-7 * scale), abs(parameters[i] - Real::exactly(rounded))))
        object(parameters[i], rounded);
    }
  }

  bool is_cut(const Schedule::Instruction& /*step*/) const override { return false; }
  std::size_t operands_read(const Schedule::Call& call) const override {
    return call.event->law == nullptr || with_laws_ ? call.operands.size()
                                                    : bounding_operands(call);
  }

  std::vector<Real> values_of(const Schedule::Call& call, std::span<const Real> operands) override {
    if (call.event->law == nullptr)
      return call.event->detour->take(schedule_.lottery.script, operands);
    compare_parameters(call, operands);
    const double outcome = log_[results_];
    if (std::isnan(outcome) && with_laws_) require_law(*call.event->law, operands);
    if (!std::isfinite(outcome)) return {anything()};
    if (!call.event->law->is_finite()) {
      const Real near = Real::hull(Real::exactly(std::nextafter(outcome, -infinity<double>())),
                                   Real::exactly(std::nextafter(outcome, infinity<double>())));
      const auto [low, high] = std::get<Law::Ends<Real>>(call.event->law->ends)(operands);
      return {min(max(near, low), high)};
    }
    // An element of a set need not be a `double`, and two may be the same one.
    const std::span<const Real> elements = operands.first(bounding_operands(call));
    const auto written = std::ranges::find(elements, outcome, &Real::to_double);
    for (auto other = written; other != elements.end(); ++other) {
      if (other->to_double() == outcome && certainly_less(0, abs(*other - *written)))
        object(*other - *written, 0);
    }
    return {written != elements.end() ? *written : Real::exactly(outcome)};
  }

  void review(int position, const Schedule::Result& result, Enclosed& value) override {
    const auto draws = [&](int i) {
      return call_of(schedule_.code[i]) != nullptr &&
             call_of(schedule_.code[i])->event->law != nullptr;
    };
    const int end = static_cast<int>(schedule_.code.size());
    while (next_draw_ < end && (next_draw_ <= position || !draws(next_draw_))) ++next_draw_;
    const double rounded = logged_[result.slot] = log_[results_];
    if (value && !value->is_exact() && !draws(position) && result.last_use > next_draw_ &&
        std::isfinite(rounded) && rounded != 0 &&
        abs(value->to_double() - rounded) <= agreement * abs(rounded))
      value = Real::exactly(rounded);
  }

  static constexpr double agreement = 1e-10;

  std::span<const double> log_;
  bool with_laws_;
  std::vector<double> logged_;  ///< By slot.
  int next_draw_ = 0;
};

}  // namespace

std::vector<Real> ranges_of(const Schedule& schedule, std::size_t count) {
  const RememberExpressions of_no_use(false);
  std::vector<Real> ranges;
  for (const Enclosed& x : OverAllOutcomes(schedule).run(count))
    ranges.push_back(x.value_or(anything()));
  return ranges;
}

Objection objection_to(const Schedule& schedule, std::span<const double> log,
                       std::span<const double> allowances, bool with_laws) {
  AlongOneRun walk(schedule, log, with_laws);
  const std::vector<Enclosed> outputs = walk.run(allowances.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i]) return {"what is averaged has no value in one run", true};
    walk.require_output(*outputs[i], schedule.outputs[i], allowances[i]);
  }
  return {walk.objection};
}

}  // namespace lemmacheck::detail::language
