#include <nlopt.h>

#include <utility>

#include <lemmacheck/search/detail/mend.hpp>
#include <lemmacheck/search/detail/optimise.hpp>

namespace lemmacheck::detail {
namespace {

constexpr std::size_t most_axes = 200;
constexpr double widest_move = 1e6;

/// NLopt works in `double` on offsets from the start, so `Real` can zoom in past sixteen digits.
template <ClaimScalar T>
class Descender {
 public:
  Descender(Inquiry& inquiry, Climber<T>& climber, const Descent& descent)
      : inquiry_(inquiry),
        climber_(climber),
        descent_(descent),
        origin_(climber.tape),
        start_(climber.score),
        mender_(inquiry, true) {
    for (const Index s : climber.free) {
      if (s >= std::ssize(origin_) || origin_[s].is_integer()) continue;
      for (Index i = 0; i < origin_[s].size(); ++i) add_axis({s, i});
    }
    while (axes_.size() > most_axes) {
      std::swap(axes_[inquiry.dice.below(std::ssize(axes_))], axes_.back());
      axes_.pop_back();
    }
  }

  void run() {
    if (axes_.empty() || start_.value == 0 || !std::isfinite(start_.value)) return;
    const auto n = static_cast<unsigned>(axes_.size());
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
        nlopt_create(descent_.use_gradient ? NLOPT_LD_LBFGS : NLOPT_LN_SBPLX, n), nlopt_destroy);
    optimiser_ = optimiser.get();
    for (int i = 0; i < std::ssize(axes_); ++i) {
      nlopt_set_lower_bound(optimiser_, i, axes_[i].least);
      nlopt_set_upper_bound(optimiser_, i, axes_[i].most);
    }
    nlopt_set_min_objective(optimiser_, objective, this);
    nlopt_set_maxeval(optimiser_,
                      descent_.most_steps * (descent_.use_gradient ? 1 : static_cast<int>(n) + 1));
    nlopt_set_vector_storage(optimiser_, 12);
    nlopt_set_xtol_abs1(optimiser_, 1e-15);
    if (!descent_.use_gradient) nlopt_set_initial_step1(optimiser_, 0.1);
    std::vector<double> y(n, 0.0);
    double least = 0;
    nlopt_optimize(optimiser_, y.data(), &least);
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Axis {
    Position at;
    T unit;
    bool logarithmic;
    double least;
    double most;
  };

  void add_axis(Position at) {
    const Block<T>& block = origin_[at.segment].block;
    const T& x = origin_[at.segment].values[at.entry];
    const T from_anchor = x - anchor(block);
    if (descent_.logarithmic && from_anchor != 0) {
      const T& end = from_anchor > 0 ? block.high : block.low;
      const double room = std::log(to_double(T((end - anchor(block)) / from_anchor)));
      const bool unbounded = origin_[at.segment].is_distribution();
      axes_.push_back({at, from_anchor, true, -60, unbounded ? 60 : std::clamp(room, 0.0, 60.0)});
      return;
    }
    const T unit = roughly<T>(descent_.zoom * natural_scale(block, x) / 4);
    if (!(unit > 0)) return;
    axes_.push_back({at, unit, false, std::max(to_double(T((block.low - x) / unit)), -widest_move),
                     std::min(to_double(T((block.high - x) / unit)), widest_move)});
  }

  /// The score at offsets `y`, as a multiple of the starting score; NaN where there is none.
  double value_at(std::span<const double> y) {
    tape_ = origin_;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
      const Axis& axis = axes_[i];
      const double offset = axis.logarithmic ? std::expm1(y[i]) : y[i];
      if (!std::isfinite(offset)) return NAN;
      Segment<T>& segment = tape_[axis.at.segment];
      T& x = segment.values[axis.at.entry];
      x += axis.unit * from_double<T>(offset);
    }
    const Reading<T>* reading = &inquiry_.run(tape_);
    // Held to the assumptions that it met, a case slides along them toward the next.
    if (reading->rejected()) reading = &mender_.mend(tape_, *reading, start_.obstacles);
    const Score result = score(*reading, climber_.goal);
    if (result < climber_.score) {
      climber_.score = result;
      climber_.tape = tape_;
    }
    if (result.obstacles < start_.obstacles || inquiry_.stage_over()) stopped_ = true;
    return result.obstacles == start_.obstacles ? result.value / std::abs(start_.value) : NAN;
  }

  double evaluate(std::vector<double> y, double* gradient) {
    const double value = stopped_ ? NAN : value_at(y);
    for (std::size_t i = 0; gradient != nullptr && i < y.size(); ++i) {
      gradient[i] = 0;
      if (stopped_ || !std::isfinite(value)) continue;
      const double size = (std::same_as<T, Real> ? 1e-8 : 1e-7) * (1 + std::abs(y[i]));
      const double step = y[i] + size <= axes_[i].most ? size : -size;
      const double kept = std::exchange(y[i], y[i] + step);
      const double slope = (value_at(y) - value) / step;
      if (std::isfinite(slope)) gradient[i] = slope;
      y[i] = kept;
    }
    return std::isfinite(value) ? value : 1e6;
  }

  static double objective(unsigned n, const double* y, double* gradient, void* data) {
    auto& self = *static_cast<Descender*>(data);
    double value = 0;
    try {
      value = self.evaluate({y, y + n}, gradient);
    } catch (...) {  // It must not unwind through C.
      self.failure_ = std::current_exception();
      self.stopped_ = true;
    }
    if (self.stopped_) nlopt_force_stop(self.optimiser_);
    return value;
  }

  Inquiry& inquiry_;
  Climber<T>& climber_;
  Descent descent_;
  Tape<T> origin_;
  Score start_;
  Mender<T> mender_;
  std::vector<Axis> axes_;
  Tape<T> tape_;
  nlopt_opt optimiser_ = nullptr;
  bool stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace

template <ClaimScalar T>
void descend(Inquiry& inquiry, Climber<T>& climber, const Descent& descent) {
  if (!inquiry.stage_over()) Descender<T>(inquiry, climber, descent).run();
}

template void descend(Inquiry&, Climber<double>&, const Descent&);
template void descend(Inquiry&, Climber<Real>&, const Descent&);

}  // namespace lemmacheck::detail
