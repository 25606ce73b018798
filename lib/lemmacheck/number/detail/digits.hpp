#pragma once

// The digits of an exact `Real`, however many there are.

#include <cstddef>
#include <optional>

#include <lemmacheck/number/real.hpp>

namespace lemmacheck::detail {

/// The largest exponent that `Real::parse` reads, in `--at`, tables and claim files alike.
inline constexpr long largest_exponent = 100'000;

/// A rational with more bits than this is no `double`, nor a close neighbour that was found from
/// one.
inline constexpr long bits_beyond_double = 1000;

Real power_of_ten(long exponent);

/// The power of ten of the leading digit of a non-zero rational.
long decade(const Real& x);

/// The bits of the longer of a rational's numerator and denominator.
long bit_length(const Real& x);

struct Decimal {
  Real significand;  ///< An integer that 10 does not divide.
  long exponent = 0;
};

/// A non-zero rational as a decimal, if it has one that ends.
std::optional<Decimal> as_decimal(const Real& x);

/// Mixes an exact number into `hash`.
void mix_into(std::size_t& hash, const Real& x);

}  // namespace lemmacheck::detail
