#include <lemmacheck/search/detail/coarsen.hpp>

namespace lemmacheck::detail {
namespace {

constexpr Index most_pieces = 32;

}  // namespace

Tape<double> coarsened(Tape<double> tape, const std::function<bool(Tape<double>&)>& still_fails) {
  const auto try_on = [&](std::size_t s, Index first, Index count, auto simpler) {
    Tape<double> next = tape;
    std::vector<double>& values = next[s].values;
    for (Index i = first; i < std::min(first + count, std::ssize(values)); ++i)
      values[i] = simpler(values[i]);
    if (values == tape[s].values) return true;
    if (!still_fails(next) || next.size() != tape.size()) return false;
    tape = std::move(next);
    return true;
  };
  for (std::size_t s = 0; s < tape.size(); ++s) {
    if (!tape[s].is_size()) continue;
    for (double step = std::floor((tape[s].values[0] - anchor(tape[s].block)) / 2); step >= 1;
         step = std::floor(step / 2)) {
      try_on(s, 0, 1, [&](double size) { return size - step; });
    }
  }
  for (std::size_t s = 0; s < tape.size(); ++s) {
    if (tape[s].is_integer()) continue;
    const Index size = tape[s].size();
    const double plainest = anchor(tape[s].block);
    for (Index pieces = 1; pieces <= std::min(size, most_pieces); pieces *= 2) {
      const Index length = (size + pieces - 1) / pieces;
      for (Index piece = pieces - 1; piece >= 0; --piece)
        try_on(s, piece * length, length, [&](double) { return plainest; });
    }
    for (const double grid : {1.0, 10.0, 1e2, 1e4, 1e6}) {
      if (try_on(s, 0, size, [&](double x) { return std::round(x * grid) / grid; })) break;
    }
  }
  return tape;
}

}  // namespace lemmacheck::detail
