#include <lemmacheck/learn/detail/wide.hpp>

#include <cstring>
#include <numbers>

namespace lemmacheck::detail {
namespace {

template <class Entry, int Lanes>
struct VectorOf {
  // g++ drops a dependent vector size from an alias, and keeps it in a typedef.
  typedef Entry Type __attribute__((vector_size(Lanes * sizeof(Entry))));
};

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
    using Bits = typename VectorOf<std::uint64_t, Lanes>::Type;
    // Adding this leaves the nearest integer, with the exponent's bias, in the lowest bits.
    constexpr double rounder = 0x1.8p52 + 1023;
    constexpr double ln_2_high = 0x1.62e42feep-1;
    constexpr double ln_2_low = 0x1.a39ef35793c76p-33;
    const Pack floor = Pack{} - 700;
    for (Pack x, scale; a + Lanes <= task.size; a += Lanes) {
      std::memcpy(&x, task.behind + a, sizeof x);
      std::memcpy(&scale, task.start + a, sizeof scale);
      x -= task.lead;
      std::memcpy(task.behind + a, &x, sizeof x);
      x *= -task.eta;
      scale = x > floor ? scale : Pack{};
      x = x > floor ? x : floor;
      // e^x = 2^m e^r, where |r| ≤ (ln 2)/2 and 13 terms of the series reach two roundings.
      const Pack shifted = x * std::numbers::log2e + rounder;
      const Pack m = shifted - rounder;
      const Pack r = (x - m * ln_2_high) - m * ln_2_low;
      const Pack s = r * r;
      const Pack q = s * s;
      const Pack low = (1.0 / 2 + r * (1.0 / 6)) + s * (1.0 / 24 + r * (1.0 / 120));
      const Pack middle = (1.0 / 720 + r * (1.0 / 5040)) + s * (1.0 / 40320 + r * (1.0 / 362880));
      const Pack high = (1.0 / 3628800 + r * (1.0 / 39916800)) + s * (1.0 / 479001600);
      const Pack power = reinterpret_cast<Pack>(reinterpret_cast<Bits>(shifted) << 52);
      scale = (scale * power) * (1 + ((r + s * low) + (s * q) * (middle + q * high)));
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

#ifdef __x86_64__
template <class Kernel>
[[gnu::target("avx512f")]] void run_on_eight(Kernel& kernel) {
  kernel.template run<8>();
}

template <class Kernel>
[[gnu::target("avx2")]] void run_on_four(Kernel& kernel) {
  kernel.template run<4>();
}
#endif

template <class Kernel>
void run(Kernel& kernel, [[maybe_unused]] int lanes) {
#ifdef __x86_64__
  if (lanes == 8) return run_on_eight(kernel);
  if (lanes == 4) return run_on_four(kernel);
#endif
  kernel.template run<2>();
}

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
  run(kernel, lanes);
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
  run(kernel, lanes);
}

}  // namespace lemmacheck::detail
