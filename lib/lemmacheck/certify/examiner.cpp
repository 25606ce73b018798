#include <lemmacheck/certify/detail/examiner.hpp>

#include <cfenv>

#include <lemmacheck/claim/detail/comparison.hpp>
#include <lemmacheck/number/detail/digits.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::uint64_t work_for_a_suspect = 4 * second;
constexpr std::uint64_t work_of_a_throw = 10'000;
/// A relative failure in `double` that is smaller than the first is rounding, and one that is
/// larger than the second is not explained by a root of rounding.
constexpr double plain_rounding = 1e-13;
constexpr double rooted_rounding = 1e-6;

/// Passes choices on, and keeps those of integers with no upper end.
template <ClaimScalar T>
class OpenEndWatch : public Choices<T> {
 public:
  explicit OpenEndWatch(Choices<T>& choices) : choices_(choices) {}

  std::span<const T> draw(const Block<T>& block) override {
    const std::span<const T> values = choices_.draw(block);
    if (block.kind == Block<T>::Kind::integers && values.size() == 1 && !is_finite(block.high))
      drawn.emplace_back(place_, from_double_or_real(values[0]));
    ++place_;
    return values;
  }

  std::vector<std::pair<std::size_t, Real>> drawn;

 private:
  static Real from_double_or_real(const Real& x) { return x; }
  static Real from_double_or_real(double x) {
    return std::abs(x) < 0x1p62 ? Real(static_cast<std::int64_t>(x)) : Real::exactly(x);
  }

  Choices<T>& choices_;
  std::size_t place_ = 0;
};

/// Passes choices on, and keeps them all.
class Recording : public Choices<Real> {
 public:
  explicit Recording(Choices<Real>& choices) : watch(choices) {}

  std::span<const Real> draw(const Block<Real>& block) override {
    const std::span<const Real> values = watch.draw(block);
    blocks.emplace_back(values.begin(), values.end());
    return values;
  }

  OpenEndWatch<Real> watch;
  std::vector<std::vector<Real>> blocks;
};

/// Plays a recording in `double`, and carries it on where the run in `Real` stopped short.
class RoundedReplay : public Choices<double> {
 public:
  explicit RoundedReplay(Recording& recording) : recording_(recording) {}

  std::span<const double> draw(const Block<double>& block) override {
    if (place_ == recording_.blocks.size()) {
      recording_.draw({static_cast<Block<Real>::Kind>(block.kind), Real::exactly(block.low),
                       Real::exactly(block.high), block.low_open, block.high_open, block.rows,
                       block.columns});
    }
    values_.clear();
    for (const Real& x : recording_.blocks[place_++]) {
      values_.push_back(x.to_double());
      out_of_range =
          out_of_range ||
          (x != 0 && (!std::isnormal(values_.back()) || bit_length(x) > bits_beyond_double));
    }
    if (std::ssize(values_) != block.rows * block.columns) throw EmptyDomain();
    return values_;
  }

  bool out_of_range = false;

 private:
  Recording& recording_;
  std::vector<double> values_;
  std::size_t place_ = 0;
};

/// What `double` makes of a case that `Real` has left open.
struct SecondOpinion {
  std::vector<Comparison<double>> claims;  ///< None if it threw.
  bool out_of_range = false;
};

SecondOpinion in_double(const Claim& claim, Recording& recording, int rounding = FE_TONEAREST) {
  RoundedReplay choices(recording);
  Transcript<double> transcript;
  Trial<double> trial(transcript, choices);
  std::feclearexcept(FE_OVERFLOW | FE_UNDERFLOW);
  std::fesetround(rounding);
  try {
    claim.in_double(trial);
  } catch (const EmptyDomain&) {  // The claims before it stand.
  } catch (...) {
    transcript.claims.clear();
  }
  std::fesetround(FE_TONEAREST);
  return {std::move(transcript.claims),
          choices.out_of_range || std::fetestexcept(FE_OVERFLOW | FE_UNDERFLOW) != 0};
}

/// Whether a comparison fails by about as much when every operation rounds up, and when every one
/// rounds down.
bool looks_violated(const Claim& claim, Recording& recording) {
  const auto nearest = in_double(claim, recording).claims;
  const auto fails = [](const Comparison<double>& c) {
    return slack(c) < -plain_rounding * (std::abs(c.left) + std::abs(c.right));
  };
  if (std::ranges::none_of(nearest, fails)) return false;
  const std::array directed{in_double(claim, recording, FE_UPWARD).claims,
                            in_double(claim, recording, FE_DOWNWARD).claims};
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    const double margin = slack(nearest[i]);
    // On the edge of an assumption, directed rounding says nothing.
    const auto agrees = [&](const std::vector<Comparison<double>>& claims) {
      return i >= claims.size() || std::abs(slack(claims[i]) - margin) <= -margin / 4;
    };
    if (fails(nearest[i]) && std::ranges::all_of(directed, agrees)) return true;
  }
  return false;
}

/// Overlapping sides are suspicious, and so is a throw where `double` sees no margin. Neither is
/// where the numbers are so extreme that they leave the range of `double`.
bool is_suspicious(const Judgement& judgement, const SecondOpinion& opinion) {
  if (opinion.out_of_range) return false;
  if (judgement.unestablished) return true;
  if (judgement.root_of_tie) {
    return std::ranges::any_of(opinion.claims, [](const Comparison<double>& c) {
      return is_strict(c.relation) ? !(slack(c) > 0) : slack(c) < -rooted_rounding;
    });
  }
  const auto clearly_holds = [](const Comparison<double>& c) {
    if (c.relation != Relation::equal) return is_strict(c.relation) ? slack(c) > 0 : slack(c) >= 0;
    return slack(c) >= -plain_rounding * (std::abs(c.left) + std::abs(c.right));
  };
  return judgement.comparison || opinion.claims.empty() ||
         !std::ranges::all_of(opinion.claims, clearly_holds);
}

std::size_t hash_of(const Inputs& inputs) {
  std::size_t hash = inputs.size();
  for (const Input& input : inputs) {
    for (Index i = 0; i < input.entries.size(); ++i) mix_into(hash, input.entries(i));
  }
  return hash;
}

/// The name of the input that is the number `x`, if just one is.
std::optional<std::string> name_of_number(const Inputs& inputs, const Real& x) {
  const auto is_x = [&](const Input& input) { return input.axes == 0 && input.entries(0) == x; };
  if (std::ranges::count_if(inputs, is_x) != 1) return std::nullopt;
  return std::ranges::find_if(inputs, is_x)->name;
}

}  // namespace

template <ClaimScalar T>
Ending Examiner::rehearse(Choices<T>& choices, Transcript<T>& transcript, std::uint64_t most_work) {
  transcript.assumptions.clear();
  transcript.claims.clear();
  transcript.rejected = false;
  OpenEndWatch<T> watch(choices);
  Trial<T> trial(transcript, watch);
  Ending ending = Ending::returned;
  try {
    if constexpr (std::same_as<T, Real>) {
      const WorkLimit limit(most_work);
      claim_.in_real(trial);
    } else {
      claim_.in_double(trial);
    }
  } catch (const EmptyDomain&) {
    charge_work(work_of_a_throw);
  } catch (const PastLimit&) {
    note_refusal();
    ending = Ending::skipped;
  } catch (const OutsideDomain&) {
    ending = Ending::skipped;
  } catch (const TooCostly& cost) {
    met_large_mean_ |= dynamic_cast<const TooManyOutcomes*>(&cost) != nullptr;
    met_continuous_law_ |= dynamic_cast<const ContinuousLaw*>(&cost) != nullptr;
    ending = Ending::too_costly;
  } catch (const Undecided&) {
    ending = Ending::undecided;
  } catch (const Undefined&) {
    ending = Ending::undefined;
  } catch (...) {  // `judge` says what it means.
    ending = Ending::threw;
  }
  charge_work(ending == Ending::returned ? 400 : work_of_a_throw);
  sampled_ = true;
  if (ending == Ending::too_costly) {
    open_end_limited_ = open_end_limited_ || !watch.drawn.empty();
  } else {
    ++tally_.cases;
    tally_.accepted +=
        ending == Ending::returned ? !transcript.claims.empty() : ending != Ending::skipped;
  }
  for (const auto& [place, n] : watch.drawn) {
    if (ending == Ending::returned) open_ends_[place].tried = max(open_ends_[place].tried, n);
  }
  if (tick_) tick_();
  return ending;
}

template Ending Examiner::rehearse(Choices<double>&, Transcript<double>&, std::uint64_t);
template Ending Examiner::rehearse(Choices<Real>&, Transcript<Real>&, std::uint64_t);

Judgement Examiner::submit(const FromStart& from_start, std::uint64_t most_work) {
  sampled_ = true;
  Judgement judgement;
  try {
    judgement = examine(from_start, most_work);
  } catch (const PastLimit&) {
    note_refusal();
    judgement.outcome = Outcome::outside;
  }
  if (tick_) tick_();
  return judgement;
}

Judgement Examiner::submit(const Inputs& inputs) {
  const Judgement judgement = judge(claim_, inputs);
  ++tally_.cases;
  tally_.add(judgement);
  return judgement;
}

Judgement Examiner::examine(const FromStart& from_start, std::uint64_t most_work) {
  std::optional<Recording> recording;
  const FromStart recorded = [&]() -> Choices<Real>& { return recording.emplace(from_start()); };
  Judgement judgement = judge(claim_, recorded, most_work);
  const bool suspect = judgement.too_costly && looks_violated(claim_, *recording);
  if (suspect && work_on_suspects_ < work_for_a_suspect) {
    const std::uint64_t start = work_done();
    judgement = judge(claim_, recorded, work_for_a_suspect);
    if (judgement.outcome != Outcome::violated) work_on_suspects_ += work_done() - start;
  }
  for (const auto& [place, n] : recording->watch.drawn) {
    OpenEnd& end = open_ends_[place];
    end.name = name_of_number(judgement.inputs, n).value_or(end.name);
    if (judgement.outcome <= Outcome::tie) end.certified = max(end.certified, n);
    open_end_limited_ = open_end_limited_ || judgement.too_costly;
  }

  met_large_mean_ |= judgement.too_many_outcomes;
  if (judgement.too_costly) {
    if (suspect) tally_.add(judgement);
  } else if (judgement.near_miss && !in_double(claim_, *recording).out_of_range) {
    Judgement doubt = judgement;
    doubt.outcome = Outcome::unsettled;
    doubt.message =
        "no rational point was found that meets this assumption exactly; the claim fails at one "
        "that meets it to 50 digits";
    tally_.add(doubt);
  } else if (judgement.outcome == Outcome::unsettled &&
             !is_suspicious(judgement, in_double(claim_, *recording))) {
    ++tally_.out_of_reach;
  } else {
    count(judgement);
  }
  return judgement;
}

/// A case that holds is evidence only once.
void Examiner::count(const Judgement& judgement) {
  const bool is_new = counted_.insert(hash_of(judgement.inputs)).second;
  if (is_new || judgement.outcome > Outcome::tie) tally_.add(judgement);
}

void Examiner::note_refusal() {
  if (!refusal_) refusal_ = std::current_exception();
}

std::vector<OpenEnd> Examiner::limited_open_ends() const {
  std::vector<OpenEnd> ends;
  for (const auto& [place, end] : open_ends_) {
    if (!claim_.measure && open_end_limited_ && !end.name.empty())
      ends.push_back({end.name, max(end.tried, end.certified), end.certified});
  }
  return ends;
}

}  // namespace lemmacheck::detail
