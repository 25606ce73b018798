#pragma once

// Several numbers in one register. No function here takes or returns one by value, since how it is
// passed depends on the instruction set.

#include <cstdint>
#include <numbers>

namespace lemmacheck::detail {

template <class Entry, int Lanes>
struct VectorOf {
  // g++ drops a dependent vector size from an alias, and keeps it in a typedef.
  typedef Entry Type __attribute__((vector_size(Lanes * sizeof(Entry))));
};

/// Multiplies `scale` by e^x, for x from -700 to 709.
template <int Lanes>
[[gnu::always_inline]] inline void scale_by_exponential(
    typename VectorOf<double, Lanes>::Type& scale,
    const typename VectorOf<double, Lanes>::Type& x) {
  using Pack = typename VectorOf<double, Lanes>::Type;
  using Bits = typename VectorOf<std::uint64_t, Lanes>::Type;
  // Adding this leaves the nearest integer, with the exponent's bias, in the lowest bits.
  constexpr double rounder = 0x1.8p52 + 1023;
  constexpr double ln_2_high = 0x1.62e42feep-1;
  constexpr double ln_2_low = 0x1.a39ef35793c76p-33;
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
}

template <class Kernel>
concept PackedKernel = requires(Kernel kernel) { kernel.template run<2>(); };

#ifdef __x86_64__
template <PackedKernel Kernel>
[[gnu::target("avx512f")]] void run_on_eight(Kernel& kernel) {
  kernel.template run<8>();
}

template <PackedKernel Kernel>
[[gnu::target("avx2")]] void run_on_four(Kernel& kernel) {
  kernel.template run<4>();
}
#endif

/// The kernel is inlined into one function for each instruction set.
template <PackedKernel Kernel>
void run_in_packs(Kernel& kernel, [[maybe_unused]] int lanes) {
#ifdef __x86_64__
  if (lanes == 8) return run_on_eight(kernel);
  if (lanes == 4) return run_on_four(kernel);
#endif
  kernel.template run<2>();
}

}  // namespace lemmacheck::detail
