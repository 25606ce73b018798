#pragma once

#include <lemmacheck/bound/detail/claim_measure.hpp>

namespace lemmacheck::detail {

/// What a claim file asks for, and what its runs cost.
struct Layout {
  /// The work of one instance, as far as it grows in step with the horizon.
  struct Cost {
    double fixed = 0;
    double of_a_run = 0;
  };

  std::vector<Part> parts;  ///< The horizon has no knob.
  std::string horizon{};    ///< Its name, if there is one.
  Index shortest = 1;
  Index longest = 1;              ///< That can be afforded.
  Index stated = 1;               ///< The longest that the claim is about.
  Pick example;                   ///< One that meets the assumptions.
  std::map<Index, Cost> costs{};  ///< By horizon.

  Cost cost_at(Index n) const;
  bool has_rounds() const;
};

/// Nothing if no instance is found that meets the assumptions. The longest horizon is the last at
/// which a few hundred runs take no more than `most_work`.
std::optional<Layout> lay_out(const Claim& claim, const language::Script& script,
                              const std::string& horizon, std::uint64_t most_work);

}  // namespace lemmacheck::detail
