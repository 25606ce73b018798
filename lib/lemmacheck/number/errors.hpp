#pragma once

#include <stdexcept>

namespace lemmacheck {

/// Input that cannot be used. The message names the cause and the place.
struct InputError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// An operation that certainly has no value, such as 1/0 or log(-1).
struct Undefined : std::domain_error {
  using std::domain_error::domain_error;
};

/// A question that the enclosures at this precision do not answer. More digits may.
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace lemmacheck
