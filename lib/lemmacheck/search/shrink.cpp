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

constexpr std::uint64_t work_of_a_step = second / 4;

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
    const auto tape = std::make_shared<const Tape<Real>>(from.tape);
    const std::vector<Position> all = places(from.tape);
    const auto cost = complexity(from.tape);
    return rc::seq::mapcat(rc::seq::range<std::size_t>(0, all.size()),
                           [*this, tape, first = from.place, all, cost](std::size_t i) {
                             if (inquiry_.stage_over()) return rc::Seq<Step>();
                             const std::size_t place = (first + i) % all.size();
                             return rc::seq::map(
                                 rc::seq::fromContainer(proposals(*tape, all[place])),
                                 [*this, tape, cost, place](const Proposal& proposal) {
                                   return step_to(*tape, proposal, cost, place);
                                 });
                           });
  }

 private:
  Step step_to(const Tape<Real>& from, const Proposal& proposal,
               const std::pair<Index, double>& cost, std::size_t place) const {
    if (inquiry_.stage_over()) return {};
    Tape<Real> tape = from;
    charge_work(2000 + 300 * entries_of(tape));
    proposal.edit(tape);
    for (Segment<Real>& segment : tape) fit(segment, Block<Real>(segment.block), proposal.resize);
    if (!(complexity(tape) < cost)) return {};
    charge_work(10'000);
    const Outcome outcome =
        inquiry_.judge(tape, {.mood = Mood::simple, .resize = proposal.resize}, work_of_a_step)
            .outcome;
    if (!(complexity(tape) < cost)) return {};
    return {std::move(tape), place, outcome};
  }

  Inquiry& inquiry_;
};

}  // namespace

void shrink(Inquiry& inquiry, Tape<Real> tape, Outcome wanted) {
  const auto tree =
      rc::shrinkable::shrinkRecur(Step{std::move(tape), 0, wanted}, Shrinker(inquiry));
  rc::shrinkable::findLocalMin(tree, [&](const Step& step) { return step.outcome == wanted; });
}

}  // namespace lemmacheck::detail
