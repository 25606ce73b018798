// g++ 12 misreads the storage of RapidCheck's Maybe once it is inlined.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <rapidcheck/Seq.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include <lemmacheck/search/detail/simpler.hpp>
#include <lemmacheck/search/detail/stages.hpp>

namespace lemmacheck::detail {
namespace {

struct Step {
  Tape<Real> tape;
  std::size_t place = 0;  ///< Shrinking resumes here, not at places already tried.
  Outcome outcome = Outcome::outside;
};

class Shrinker {
 public:
  explicit Shrinker(Inquiry& inquiry) : inquiry_(inquiry) {}

  /// Lazily, each proposal for `from`, judged if it is indeed simpler.
  rc::Seq<Step> operator()(const Step& from) const {
    const std::vector<Position> all = places(from.tape);
    const auto cost = complexity(from.tape);
    return rc::seq::mapcat(
        rc::seq::range<std::size_t>(0, all.size()), [*this, from, all, cost](std::size_t i) {
          if (inquiry_.stage_over()) return rc::Seq<Step>();
          const std::size_t place = (from.place + i) % all.size();
          return rc::seq::map(rc::seq::fromContainer(proposals(from.tape, all[place])),
                              [*this, cost, place](Proposal&& proposal) {
                                const Outcome outcome = outcome_if_simpler(proposal, cost);
                                return Step{std::move(proposal.tape), place, outcome};
                              });
        });
  }

 private:
  Outcome outcome_if_simpler(Proposal& proposal, const std::pair<Index, double>& cost) const {
    if (inquiry_.stage_over()) return Outcome::outside;
    for (Segment<Real>& segment : proposal.tape)
      fit(segment, Block<Real>(segment.block), proposal.resize);
    if (!(complexity(proposal.tape) < cost)) return Outcome::outside;
    charge_work(20'000);
    const Outcome outcome =
        inquiry_.judge(proposal.tape, {.mood = Mood::simple, .resize = proposal.resize}).outcome;
    return complexity(proposal.tape) < cost ? outcome : Outcome::outside;
  }

  Inquiry& inquiry_;
};

}  // namespace

Judgement shrink(Inquiry& inquiry, Tape<Real> tape) {
  const Outcome wanted = inquiry.judge(tape).outcome;
  const auto tree =
      rc::shrinkable::shrinkRecur(Step{std::move(tape), 0, wanted}, Shrinker(inquiry));
  Step simplest = rc::shrinkable::findLocalMin(tree, [&](const Step& step) {
                    return step.outcome == wanted;
                  }).first;
  return inquiry.judge(simplest.tape);
}

}  // namespace lemmacheck::detail
