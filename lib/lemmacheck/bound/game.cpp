#include <lemmacheck/bound/game.hpp>

namespace lemmacheck {
namespace {

template <ClaimScalar T>
bool exceeds(const T& x, const T& limit) {
  if constexpr (std::same_as<T, double>) {
    return !(x <= limit + 8 * working_epsilon<double>() * min(abs(x), abs(limit)));
  } else {
    return x > limit;
  }
}

/// a·z. A sum that cancels to a whole number, as at an end of [0, 1], is not left just beside it.
template <ClaimScalar T>
T action_loss(const Matrix<T>& actions, Index a, LossRow<T> z) {
  T sum(0);
  double magnitude = 0;
  for (Index j = 0; j < actions.cols(); ++j) {
    const T term = actions(a, j) * z[j];
    sum += term;
    if constexpr (std::same_as<T, double>) magnitude += abs(term);
  }
  if constexpr (std::same_as<T, double>) {
    const double rounding = working_epsilon<double>() * magnitude * (actions.cols() + 2);
    for (const double end : {0.0, 1.0, -1.0}) {
      if (abs(sum - end) <= rounding) return end;
    }
  }
  return sum;
}

/// Calls `visit(t, i, loss)` for each entry or action i, skipping a row that repeats one of the
/// last two.
template <ClaimScalar T, std::invocable<Index, Index, const T&> Visit>
void for_each_loss(const Game<T>& game, Visit visit) {
  const Matrix<T>* actions = game.given.actions ? &game.actions() : nullptr;
  const auto same = [](const T& x, const T& y) { return certainly_equal(x, y); };
  std::vector<T> last;
  std::vector<T> last_but_one;
  game.losses.for_each_row([&](Index t, LossRow<T> z) {
    if (std::ranges::equal(z, last, same) || std::ranges::equal(z, last_but_one, same)) return;
    last.swap(last_but_one);
    last.assign(z.begin(), z.end());
    for (Index i = 0; i < (actions ? actions->rows() : game.k()); ++i)
      visit(t, i, actions ? action_loss(*actions, i, z) : z[i]);
  });
}

}  // namespace

template <ClaimScalar T>
Options<T> options_in(const Options<Real>& options) {
  const auto number = [](const std::optional<Real>& x) {
    return x ? std::optional<T>(from_real<T>(*x)) : std::nullopt;
  };
  const auto matrix = [](const std::optional<Matrix<Real>>& A) {
    return A ? std::optional<Matrix<T>>(A->unaryExpr(&from_real<T>)) : std::nullopt;
  };
  return {number(options.eta),     number(options.gamma), number(options.delta),
          number(options.cap),     options.slate,         matrix(options.actions),
          matrix(options.policies)};
}

template <ClaimScalar T>
const Matrix<T>& Game<T>::actions() const {
  if (!given.actions) throw InputError("this learner needs --actions, with a row for each action");
  if (given.actions->cols() != k()) {
    throw InputError(fmt::format("the actions have {} columns and the losses have {}",
                                 given.actions->cols(), k()));
  }
  return *given.actions;
}

template <ClaimScalar T>
Range<T> loss_extent(const Game<T>& game) {
  Range<T> extent{infinity<T>(), -infinity<T>()};
  for_each_loss(game, [&](Index, Index, const T& loss) {
    extent = {min(extent.low, loss), max(extent.high, loss)};
  });
  return extent;
}

template <ClaimScalar T>
T loss_span(const Game<T>& game) {
  const auto [low, high] = loss_extent(game);
  return max(high, T(1)) - (low < T(0) ? min(low, T(-1)) : T(0));
}

std::string Failure::describe() const {
  std::string place = row > 0 ? fmt::format(" in row {}", row) : "";
  if (column > 0) place += fmt::format(", column {}", column);
  return fmt::format("the hypothesis that {} fails{}{}{}", hypothesis, place,
                     found.empty() ? "" : ": ", found);
}

template <ClaimScalar T>
void Hypotheses<T>::fail(Failure failure) {
  if (!failure_) failure_ = std::move(failure);
}

template <ClaimScalar T>
void Hypotheses<T>::that(bool holds, std::string_view hypothesis) {
  if (!holds) fail({std::string(hypothesis)});
}

template <ClaimScalar T>
void Hypotheses<T>::at_most(const T& x, const T& limit, std::string_view hypothesis) {
  if (failure_ || !exceeds(x, limit)) return;
  fail({std::string(hypothesis), fmt::format("{:.9g} > {:.9g}", to_double(x), to_double(limit))});
}

template <ClaimScalar T>
void Hypotheses<T>::losses_within(const T& low, const T& high, std::string_view hypothesis) {
  if (failure_) return;
  const bool linear = game_.given.actions.has_value();
  for_each_loss(game_, [&](Index t, Index i, const T& loss) {
    if (failure_ || !(exceeds(low, loss) || exceeds(loss, high))) return;
    const std::string interval = fmt::format("every loss {}lies in [{}, {}]", linear ? "a·z " : "",
                                             to_text(low), to_text(high));
    fail({hypothesis.empty() ? interval : std::string(hypothesis),
          linear ? fmt::format("action {} loses {}", i + 1, to_text(loss))
                 : fmt::format("the loss is {}", to_text(loss)),
          t + 1, linear ? 0 : i + 1});
  });
}

template <ClaimScalar T>
void Hypotheses<T>::actions_within(const T& low, const T& high) {
  const Matrix<T>& actions = game_.actions();
  for (Index a = 0; a < actions.rows() && !failure_; ++a) {
    for (Index j = 0; j < actions.cols(); ++j) {
      if (low <= actions(a, j) && actions(a, j) <= high) continue;
      fail({fmt::format("every action lies in [{}, {}]^k", to_text(low), to_text(high)),
            fmt::format("the actions have {} in row {}, column {}", to_text(actions(a, j)), a + 1,
                        j + 1)});
    }
  }
}

template <ClaimScalar T>
void Hypotheses<T>::tuned() {
  that(!game_.given.eta, "η is the theorem's");
  that(!game_.given.gamma, "γ is the theorem's");
}

#define LEMMACHECK_GAME(T)                              \
  template Options<T> options_in(const Options<Real>&); \
  template Range<T> loss_extent(const Game<T>&);        \
  template T loss_span(const Game<T>&);                 \
  template struct Game<T>;                              \
  template class Hypotheses<T>;
LEMMACHECK_GAME(double)
LEMMACHECK_GAME(Real)

}  // namespace lemmacheck
