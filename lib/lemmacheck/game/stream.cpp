#include <Random123/philox.h>

#include <lemmacheck/game/stream.hpp>

namespace lemmacheck {
namespace {

/// Seven rounds pass BigCrush, and a round of a fast learner costs little more than its draw.
using Philox = r123::Philox4x64_R<7>;
constexpr std::uint64_t lanes = 4;

Philox::ctr_type draws_of(const Stream& stream, std::uint64_t group) {
  return Philox()({{group, stream.run, 0, 0}}, {{stream.seed, 0}});
}

double to_unit(std::uint64_t bits) {
  return static_cast<double>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

}  // namespace

double Stream::at(std::uint64_t position) const {
  return to_unit(draws_of(*this, position / lanes)[position % lanes]);
}

void Stream::fill(std::uint64_t first, std::span<double> draws) const {
  std::size_t i = 0;
  for (; i < draws.size() && (first + i) % lanes != 0; ++i) draws[i] = at(first + i);
  for (; i + lanes <= draws.size(); i += lanes) {
    const auto bits = draws_of(*this, (first + i) / lanes);
    draws[i] = to_unit(bits[0]);
    draws[i + 1] = to_unit(bits[1]);
    draws[i + 2] = to_unit(bits[2]);
    draws[i + 3] = to_unit(bits[3]);
  }
  for (; i < draws.size(); ++i) draws[i] = at(first + i);
}

std::uint64_t derive_seed(std::uint64_t seed, std::string_view purpose) {
  // The key's second word keeps these apart from every stream's draws.
  seed = Philox()({{purpose.size(), 0, 0, 0}}, {{seed, 1}})[0];
  for (const unsigned char letter : purpose) seed = Philox()({{letter, 0, 0, 0}}, {{seed, 2}})[0];
  return seed;
}

}  // namespace lemmacheck
