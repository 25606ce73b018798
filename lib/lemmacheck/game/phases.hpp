#pragma once

// Long sequences of losses from short descriptions: constant, alternating, random and switching.

#include <vector>

#include <lemmacheck/game/losses.hpp>
#include <lemmacheck/game/stream.hpp>

namespace lemmacheck {

/// How a phase makes its rounds from the rows of its pattern.
enum class Order {
  in_turn,         ///< One row gives constant losses, and two give alternating ones.
  random_rows,     ///< A row at random.
  random_entries,  ///< Each entry from a row of its own, at random.
};

template <Scalar T>
struct Phase {
  Index rounds = 0;
  Matrix<T> pattern{};
  Order order = Order::in_turn;
};

namespace detail {

template <Scalar T>
void write_round(const Phase<T>& phase, Index t, const Stream& coins, std::span<T> row) {
  const Index choices = phase.pattern.rows();
  const auto at_random = [&](Index position) {
    return static_cast<Index>(coins.at(position) * static_cast<double>(choices));
  };
  Index i = phase.order == Order::random_rows ? at_random(t) : choices == 1 ? 0 : t % choices;
  for (Index j = 0; j < std::ssize(row); ++j) {
    if (phase.order == Order::random_entries) i = at_random(t * std::ssize(row) + j);
    row[j] = phase.pattern(i, j);
  }
}

}  // namespace detail

/// One phase after another. Random phases are drawn once, from `seed`: every run of a learner
/// meets the same losses.
template <Scalar T>
Losses<T> phased_losses(std::vector<Phase<T>> phases, std::uint64_t seed = 0) {
  if (phases.empty()) throw InputError("losses need at least one phase");
  const Index width = phases.front().pattern.cols();
  Index rounds = 0;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const Phase<T>& phase = phases[i];
    if (phase.rounds < 0 || phase.pattern.rows() < 1 || phase.pattern.cols() != width) {
      throw InputError(fmt::format("phase {} has {} rounds and a {}×{} pattern, for {} columns",
                                   i + 1, phase.rounds, phase.pattern.rows(), phase.pattern.cols(),
                                   width));
    }
    rounds += phase.rounds;
  }
  const auto rule = [phases = std::move(phases), coins = derive_seed(seed, "losses")](
                        Index t, std::span<T> row) {
    std::size_t i = 0;
    while (t >= phases[i].rounds) t -= phases[i++].rounds;
    detail::write_round(phases[i], t, Stream{coins, i}, row);
  };
  return {rounds, width, rule};
}

extern template Losses<double> phased_losses(std::vector<Phase<double>>, std::uint64_t);
extern template Losses<Real> phased_losses(std::vector<Phase<Real>>, std::uint64_t);

}  // namespace lemmacheck
