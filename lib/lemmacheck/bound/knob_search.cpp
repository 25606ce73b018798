// The scores are noisy, flat in places and partly discrete, so the search is by mutation: a third
// of the tries at random, a third on the best of each shape, and a third on the best of all.
#include <chrono>

#include <lemmacheck/bound/detail/knob_search.hpp>
#include <lemmacheck/game/detail/parallel.hpp>

namespace lemmacheck::detail {
namespace {

constexpr Index generation = 8;
constexpr std::size_t kept_of_each_shape = 3;
constexpr std::size_t finalists = 8;

struct Candidate {
  std::size_t shape = 0;
  Pick pick{};
  std::optional<double> score{};
  bool sampled = false;
  std::exception_ptr error{};
};

void evaluate(const Scorer& scorer, std::vector<Candidate>& candidates, const Sampling& sampling) {
  in_parallel(std::ssize(candidates), [&](Index i) {
    Candidate& candidate = candidates[i];
    candidate.score.reset();
    try {
      const std::optional<Score> score = scorer(candidate.pick, sampling);
      if (!score) return;
      candidate.score = score->value;
      candidate.sampled = score->sampled;
    } catch (const std::exception&) {
      candidate.error = std::current_exception();
    }
  });
}

/// Short enough to store as written.
double setting(double x) { return std::round(std::clamp(x, 0.0, 1.0) * 1e4) / 1e4; }

class Population {
 public:
  explicit Population(const std::vector<Pick>& shapes) : shapes_(shapes) {}

  /// Best first.
  const std::vector<Candidate>& members() const { return members_; }

  Candidate propose(const Stream& stream, double share) const {
    auto draw = [&stream, position = std::uint64_t{0}]() mutable { return stream.at(position++); };
    const std::size_t shape = stream.run % shapes_.size();
    auto parent = std::ranges::find(members_, shape, &Candidate::shape);
    if (share > 2.0 / 3 && !members_.empty()) {
      parent =
          members_.begin() + static_cast<Index>(pow(draw(), 3) * min(4.0, 1.0 * members_.size()));
    }
    if (share < 1.0 / 3 || parent == members_.end()) {
      Candidate fresh{shape, shapes_[shape]};
      for (double& knob : fresh.pick.knobs) knob = setting(draw());
      return fresh;
    }
    Candidate child{parent->shape, parent->pick};
    std::vector<double>& knobs = child.pick.knobs;
    if (knobs.empty()) return child;
    const double step = pow(100.0, -square(draw()));
    do {
      double& knob = knobs[static_cast<std::size_t>(draw() * static_cast<double>(knobs.size()))];
      knob = setting(knob + step * (2 * draw() - 1));
    } while (draw() < 0.6);
    return child;
  }

  /// A newcomer goes before its equals, so that the search can cross flat ground.
  void admit(Candidate candidate) {
    const auto same = [&](const Candidate& other) {
      return other.shape == candidate.shape &&
             (other.score == candidate.score || other.pick.knobs == candidate.pick.knobs);
    };
    std::erase_if(members_, same);
    const std::size_t shape = candidate.shape;
    const auto place =
        std::ranges::lower_bound(members_, candidate.score, std::greater(), &Candidate::score);
    members_.insert(place, std::move(candidate));
    std::size_t seen = 0;
    const auto surplus = std::ranges::find_if(members_, [&](const Candidate& other) {
      return other.shape == shape && ++seen > kept_of_each_shape;
    });
    if (surplus != members_.end()) members_.erase(surplus);
  }

 private:
  const std::vector<Pick>& shapes_;
  std::vector<Candidate> members_;
};

/// The leaders were chosen partly for their luck, so they play again, for longer.
Pick play_off(const Scorer& scorer, std::vector<Candidate> leaders, const KnobBudget& budget) {
  Pick favourite = leaders.front().pick;
  if (!leaders.front().sampled) return favourite;
  leaders.resize(min(leaders.size(), finalists));
  evaluate(scorer, leaders,
           {budget.play_off_factor * budget.runs, derive_seed(budget.seed, "play-off")});
  const Candidate& winner = *std::ranges::max_element(leaders, {}, &Candidate::score);
  return winner.score ? winner.pick : favourite;
}

}  // namespace

Scorer scorer_for(const Bound& bound) {
  return [&bound](const Pick& pick, const Sampling& sampling) -> std::optional<Score> {
    const std::optional<Measurement> m = measure_roughly(bound, pick, sampling);
    if (!m) return std::nullopt;
    if (std::isnan(tightness(*m))) throw Undefined("the regret or the bound is not a number");
    // A violation comes first even where the bound is below 1, unless rounding explains it.
    return Score{tightness(*m) + (m->low > m->bound + 1e-9 ? 1 : 0), m->runs > 0};
  };
}

KnobSearchResult search_knobs(const Scorer& scorer, const std::vector<Pick>& shapes,
                              const KnobBudget& budget) {
  const auto start = std::chrono::steady_clock::now();
  // All tries share their streams, so that two scores differ by more than chance.
  const Sampling sampling{budget.runs, derive_seed(budget.seed, "tries")};
  Population population(shapes);
  KnobSearchResult result;
  std::exception_ptr error;
  if (budget.refines) population.admit({0, shapes[0], -infinity<double>(), true});
  for (double share = 0; share < 1;) {
    std::vector<Candidate> candidates;
    if (budget.refines && result.tried == 0) candidates.push_back({0, shapes[0]});
    while (std::ssize(candidates) < generation && result.tried < budget.tries) {
      const Stream stream{budget.seed, static_cast<std::uint64_t>(result.tried++)};
      candidates.push_back(population.propose(stream, budget.refines ? 1 : share));
    }
    evaluate(scorer, candidates, sampling);
    for (Candidate& candidate : candidates) {
      if (candidate.error) {
        error = candidate.error;
        ++result.failed;
      } else if (candidate.score) {
        population.admit(std::move(candidate));
      } else {
        ++result.excluded;
      }
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    share = max(static_cast<double>(result.tried) / static_cast<double>(budget.tries),
                elapsed.count() / budget.seconds);
    if (budget.progress) budget.progress(min(share, 1.0));
  }
  if (!population.members().empty()) {
    result.best = play_off(scorer, population.members(), budget);
  } else if (error) {
    std::rethrow_exception(error);
  }
  return result;
}

}  // namespace lemmacheck::detail
