#include <lemmacheck/search/detail/mend.hpp>
#include <lemmacheck/search/detail/mutate.hpp>
#include <lemmacheck/search/detail/optimise.hpp>

namespace lemmacheck::detail {

template <ClaimScalar T>
void climb(Inquiry& inquiry, Climber<T>& climber, int steps, double decades) {
  if (climber.free.empty()) return;
  Dice& dice = inquiry.dice;
  Tape<T> next;
  for (int step = 0; step < steps && !inquiry.stage_over(); ++step) {
    next = climber.tape;
    do {
      const Index index = dice.one_of(climber.free);
      if (index < std::ssize(next)) mutate(next, index, dice, decades);
    } while (dice.chance(0.25));
    const Reading<T>* reading =
        &inquiry.run(next, {.resize = static_cast<Resize>(dice.below(resizes))});
    if (reading->rejected() && dice.chance(0.3)) reading = &Mender<T>(inquiry).mend(next, *reading);
    if (const Score result = score(*reading, climber.goal); result <= climber.score) {
      std::swap(climber.tape, next);
      climber.score = result;
    }
  }
}

template void climb(Inquiry&, Climber<double>&, int, double);
template void climb(Inquiry&, Climber<Real>&, int, double);

}  // namespace lemmacheck::detail
