#pragma once

// The texts that the built-in claims come from. Include as "properties/sources.hpp".

#include <lemmacheck/claim/claim.hpp>

namespace lemmacheck {

inline Source supplement(std::string part, int step) {
  return {"Supplement: Non-Stochastic Bandit Slate Problems", std::move(part), step};
}

inline Source lecture(std::string part, int step) {
  return {"MIT 18.657 Mathematics of Machine Learning, Lecture 21", std::move(part), step};
}

/// What follows from the supplement, or is needed to implement it, but is not printed there.
inline Source slate_bandits(std::string part, int step) {
  return {"Projections and slate bandits, derived from the supplement", std::move(part), step};
}

}  // namespace lemmacheck
