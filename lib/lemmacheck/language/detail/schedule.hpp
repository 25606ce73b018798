#pragma once

// The steps of a lottery that some outputs need, in an order that keeps few values at a time. A
// draw is made when it is first needed, and each step as soon as its draws are. So a sum of draws
// keeps its running total alone, wherever it is written.

#include <lemmacheck/language/detail/lottery.hpp>

namespace lemmacheck::detail::language {

struct Schedule {
  /// A place for one value. A negative one stands for the constant `~slot` of the circuit.
  using Slot = int;

  struct Result {
    Slot slot;
    int last_use;  ///< A position in `code`; past its end for an output.
  };

  struct Instruction {
    const Function* function;  ///< None for an event, whose `Call` is `operands[0]`.
    std::array<Slot, 3> operands;
    Result result;
    bool is_share;  ///< Its value is known to be from 0 to 1.
  };

  struct Call {
    const Event* event;
    std::vector<Slot> operands;
    std::vector<Result> results;
    std::uint64_t draw;  ///< How many draws come before it.
  };

  Schedule(const Lottery& lottery, std::span<const Symbol> wanted);

  template <ClaimScalar T>
  T constant(Slot slot) const {
    return lottery.circuit.value<T>(Symbol::numbered(~slot));
  }

  const Lottery& lottery;
  std::vector<Instruction> code;  ///< No result has the slot of one of its own operands.
  std::vector<Call> calls;
  std::vector<Slot> outputs;
  int slots = 0;
  std::uint64_t draws = 0;
  bool is_finite = true;  ///< Every law is.
};

/// The mean of each output, over all outcomes. Throws `TooManyOutcomes` as soon as that promises to
/// be more than `most_work`. Given `skipped`, it may allow for the least likely outcomes without
/// visiting them, and then sets it, since they may have no value.
template <ClaimScalar T>
std::vector<T> sum_over_outcomes(const Schedule& schedule, std::uint64_t most_work, bool* skipped);

/// Of an exact lottery: encloses the first `count` outputs, over all outcomes that give them
/// values.
std::vector<Real> ranges_of(const Schedule& schedule, std::size_t count);

struct Objection {
  std::string reason{};  ///< Empty if there is none.
  bool is_undefined = false;
};

/// Of an exact lottery: repeats a run in `Real` from its `log`. Each of the first outputs must be
/// within its allowance of the run's.
Objection objection_to(const Schedule& schedule, std::span<const double> log,
                       std::span<const double> allowances, bool with_laws);

}  // namespace lemmacheck::detail::language
