#pragma once

#include <lemmacheck/certify/detail/ruling.hpp>
#include <lemmacheck/check/result.hpp>

namespace lemmacheck::detail {

/// Writes the ruling on the dossier into the result, with its counts and its cases.
void conclude(Result& result, const Dossier& dossier);

/// Why a case is outside the domain or the assumptions.
std::string why_excluded(const Judgement& judgement);

}  // namespace lemmacheck::detail
