#pragma once

#include <string>

#include <lemmacheck/claim/evidence.hpp>

namespace lemmacheck::detail {

struct Finding {
  enum class Kind { supported, contradicted, doubted, vacuous };
  Kind kind = Kind::vacuous;
  std::string reason;
};

/// What long runs say of a bound. Every `contradicted` comes from here.
Finding weigh(const Evidence& evidence);

}  // namespace lemmacheck::detail
