#include <lemmacheck/language/detail/schedule.hpp>

#include <numeric>

namespace lemmacheck::detail::language {
namespace {

constexpr std::uint64_t work_of_scheduling_a_step = 25;

/// An event goes by the id of its first result.
class Scheduler {
 public:
  Scheduler(Schedule& schedule, std::span<const Symbol> wanted)
      : schedule_(schedule),
        circuit_(schedule.lottery.circuit),
        events_(schedule.lottery.events),
        wanted_(wanted),
        steps_(circuit_.size()) {
    for (std::size_t e = 0; e < events_.size(); ++e) {
      for (int i = 0; i < events_[e].results(); ++i)
        steps_[events_[e].first.id + i].event = static_cast<int>(e);
    }
    charge_work(work_of_scheduling_a_step * steps_.size());
  }

  void run() {
    mark_needed();
    const std::vector<int> order = in_stages();
    for (int position = 0; position < std::ssize(order); ++position) {
      for (const Symbol x : operands_of(order[position])) steps_[x.id].last_use = position;
    }
    for (const Symbol x : wanted_) steps_[x.id].last_use = static_cast<int>(order.size());
    schedule_.code.reserve(order.size());
    for (const int id : order) emit(id);
    for (const Symbol x : wanted_) schedule_.outputs.push_back(slot_of(x));
  }

 private:
  struct Notes {
    int event = none;
    int stage = none;  ///< The draws that must come before it; for a draw, with itself.
    int last_use = none;
    Schedule::Slot slot = none;
    bool needed = false;
  };

  int leader_of(int id) const {
    return steps_[id].event == none ? id : events_[steps_[id].event].first.id;
  }
  bool is_draw(int id) const {
    return steps_[id].event != none && events_[steps_[id].event].law != nullptr;
  }
  std::span<const Symbol> operands_of(int id) const {
    return steps_[id].event != none ? events_[steps_[id].event].operands
                                    : circuit_.operands(Symbol::numbered(id));
  }
  Schedule::Slot slot_of(Symbol x) const {
    return circuit_[x].constant ? ~x.id : steps_[x.id].slot;
  }

  void mark_needed() {
    const auto need = [&](Symbol x) { steps_[leader_of(x.id)].needed = !circuit_[x].constant; };
    std::ranges::for_each(wanted_, need);
    for (int id = circuit_.size() - 1; id >= 0; --id) {
      if (steps_[id].needed) std::ranges::for_each(operands_of(id), need);
    }
  }

  /// Makes a draw the next, if it has no stage yet. Those that it reads are made before it.
  int stage_of(Symbol x) {
    if (circuit_[x].constant) return 0;
    std::vector<int> pending;
    for (int id = leader_of(x.id); steps_[id].stage == none || !pending.empty();) {
      const auto operands = operands_of(id);
      const auto unmade = std::ranges::find_if(operands, [&](Symbol y) {
        return !circuit_[y].constant && steps_[leader_of(y.id)].stage == none;
      });
      if (unmade != operands.end()) {
        pending.push_back(std::exchange(id, unmade->id));
        continue;
      }
      steps_[id].stage = ++stages_;
      if (pending.empty()) break;
      id = pending.back();
      pending.pop_back();
    }
    return steps_[leader_of(x.id)].stage;
  }

  std::vector<int> in_stages() {
    std::vector<int> needed;
    for (int id = 0; id < circuit_.size(); ++id) {
      if (!steps_[id].needed) continue;
      needed.push_back(id);
      if (is_draw(id)) continue;
      int stage = 0;
      for (const Symbol x : operands_of(id)) stage = max(stage, stage_of(x));
      steps_[id].stage = stage;
    }
    for (const Symbol x : wanted_) stage_of(x);
    // A counting sort. All else in a draw's stage depends on it, and so has a larger id.
    std::vector<int> starts(stages_ + 2);
    for (const int id : needed) ++starts[steps_[id].stage + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> order(needed.size());
    for (const int id : needed) order[starts[steps_[id].stage]++] = id;
    return order;
  }

  Schedule::Result give_slot(int id) {
    if (free_.empty()) free_.push_back(schedule_.slots++);
    steps_[id].slot = free_.back();
    free_.pop_back();
    return {steps_[id].slot, steps_[id].last_use};
  }

  void emit(int id) {
    const int position = static_cast<int>(schedule_.code.size());
    const Circuit::Step& step = circuit_[Symbol::numbered(id)];
    if (steps_[id].event == none) {
      const auto [a, b, c] = step.operands;
      schedule_.code.push_back(
          {step.function, {slot_of(a), slot_of(b), slot_of(c)}, give_slot(id), step.is_share});
    } else {
      emit_event(events_[steps_[id].event]);
    }
    for (const Symbol x : operands_of(id)) {
      if (circuit_[x].constant || steps_[x.id].last_use != position) continue;
      free_.push_back(steps_[x.id].slot);
      steps_[x.id].last_use = none;
    }
  }

  void emit_event(const Event& event) {
    schedule_.code.push_back({nullptr, {static_cast<int>(schedule_.calls.size())}, {}, false});
    Schedule::Call& call =
        schedule_.calls.emplace_back(Schedule::Call{&event, {}, {}, schedule_.draws});
    call.operands.reserve(event.operands.size());
    for (const Symbol x : event.operands) call.operands.push_back(slot_of(x));
    for (int i = 0; i < event.results(); ++i) call.results.push_back(give_slot(event.first.id + i));
    for (const Schedule::Result& result : call.results) {
      if (result.last_use == none) free_.push_back(result.slot);
    }
    if (event.law == nullptr) return;
    ++schedule_.draws;
    schedule_.is_finite = schedule_.is_finite && event.law->is_finite();
  }

  Schedule& schedule_;
  const Circuit& circuit_;
  const std::vector<Event>& events_;
  std::span<const Symbol> wanted_;
  std::vector<Notes> steps_;
  std::vector<Schedule::Slot> free_;
  int stages_ = 0;
};

}  // namespace

Schedule::Schedule(const Lottery& lottery, std::span<const Symbol> wanted) : lottery(lottery) {
  Scheduler(*this, wanted).run();
}

}  // namespace lemmacheck::detail::language
