#include <lemmacheck/learn/detail/wide.hpp>

#include <cstring>

#include <lemmacheck/number/detail/packs.hpp>

namespace lemmacheck::detail {
namespace {

// The kernels take no vector as an argument and return none, since how it is passed depends on
// the instruction set. They are inlined into one function for each set. A `task` is a copy, which
// no store can alias.

struct Reweigh {
  double* behind;
  const double* losses;
  const double* start;
  double* weights;
  Index size;
  double eta;
  double lead = std::numeric_limits<double>::infinity();

  template <int Lanes>
  [[gnu::always_inline]] void run() {
    using Pack = typename VectorOf<double, Lanes>::Type;
    Pack least = Pack{} + lead;
    lead = find_lead<Lanes>(0, least, *this);
    weigh<Lanes>(0, *this);
  }

  /// Takes the entries from a on, ever fewer at a time, and folds `least` in half each time.
  template <int Lanes, class Pack>
  [[gnu::always_inline]] static double find_lead(Index a, Pack& least, const Reweigh task) {
    for (Pack next, loss; a + Lanes <= task.size; a += Lanes) {
      std::memcpy(&next, task.behind + a, sizeof next);
      if (task.losses != nullptr) {
        std::memcpy(&loss, task.losses + a, sizeof loss);
        next += loss;
        std::memcpy(task.behind + a, &next, sizeof next);
      }
      least = next < least ? next : least;
    }
    if constexpr (Lanes == 1) {
      return least[0];
    } else {
      typename VectorOf<double, Lanes / 2>::Type halves[2];
      std::memcpy(halves, &least, sizeof least);
      halves[0] = halves[1] < halves[0] ? halves[1] : halves[0];
      return find_lead<Lanes / 2>(a, halves[0], task);
    }
  }

  template <int Lanes>
  [[gnu::always_inline]] static void weigh(Index a, const Reweigh task) {
    using Pack = typename VectorOf<double, Lanes>::Type;
    const Pack floor = Pack{} - 700;
    for (Pack x, scale; a + Lanes <= task.size; a += Lanes) {
      std::memcpy(&x, task.behind + a, sizeof x);
      std::memcpy(&scale, task.start + a, sizeof scale);
      x -= task.lead;
      std::memcpy(task.behind + a, &x, sizeof x);
      x *= -task.eta;
      scale = x > floor ? scale : Pack{};
      x = x > floor ? x : floor;
      scale_by_exponential<Lanes>(scale, x);
      std::memcpy(task.weights + a, &scale, sizeof scale);
    }
    if constexpr (Lanes > 1) weigh<Lanes / 2>(a, task);
  }
};

struct Multiply {
  using Strip = PackedMatrix::Strip;
  const Strip* strips;
  Index rows;
  Index columns;
  const double* x;
  double* result;

  template <Index Packs, class Pack>
  [[gnu::always_inline]] static void add(Pack* sums, const Strip& strip, double factor) {
#pragma GCC unroll 8
    for (Index i = 0; i < Packs; ++i) {
      Pack entries;
      std::memcpy(&entries, &strip.entries[i * Strip::height / Packs], sizeof entries);
      sums[i] += entries * factor;
    }
  }

  template <int Lanes>
  [[gnu::always_inline]] void run() const {
    using Pack = typename VectorOf<double, Lanes>::Type;
    constexpr Index packs = Strip::height / Lanes;
    const Strip* strip = strips;
    for (Index top = 0; top < rows; top += Strip::height) {
      // Odd and even columns add up apart, which halves the chain of additions.
      Pack sums[packs] = {};
      Pack odd_sums[packs] = {};
      Index j = 0;
      for (; j + 1 < columns; j += 2) {
        add<packs>(sums, *strip++, x[j]);
        add<packs>(odd_sums, *strip++, x[j + 1]);
      }
      if (j < columns) add<packs>(sums, *strip++, x[j]);
      Strip last;
      double* target = top + Strip::height <= rows ? result + top : last.entries.data();
#pragma GCC unroll 8
      for (Index i = 0; i < packs; ++i) {
        const Pack sum = sums[i] + odd_sums[i];
        std::memcpy(target + i * Lanes, &sum, sizeof sum);
      }
      if (target != result + top) std::copy_n(target, rows - top, result + top);
    }
  }
};

}  // namespace

int widest_lanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return 8;
  if (__builtin_cpu_supports("avx2")) return 4;
#endif
  return 2;
}

double reweigh(Vector<double>& behind, const double* losses, const Vector<double>& start,
               double eta, double* weights, int lanes) {
  Reweigh kernel{behind.data(), losses, start.data(), weights, behind.size(), eta};
  run_in_packs(kernel, lanes);
  return kernel.lead;
}

PackedMatrix::PackedMatrix(const Matrix<double>& M)
    : rows_(M.rows()),
      columns_(M.cols()),
      strips_((rows_ + Strip::height - 1) / Strip::height * columns_) {
  for (Index j = 0; j < columns_; ++j) {
    for (Index i = 0; i < rows_; ++i) {
      strips_[i / Strip::height * columns_ + j].entries[i % Strip::height] = M(i, j);
    }
  }
}

void PackedMatrix::multiply(const double* x, double* result, int lanes) const {
  Multiply kernel{strips_.data(), rows_, columns_, x, result};
  run_in_packs(kernel, lanes);
}

}  // namespace lemmacheck::detail
