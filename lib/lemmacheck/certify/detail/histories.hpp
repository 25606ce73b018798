#pragma once

#include <lemmacheck/certify/judge.hpp>

namespace lemmacheck::detail {

/// Judges a case once if it asks for no outcome. Otherwise it goes through the outcomes, or through
/// a sample if they are many, and gives the worst judgement, with `histories` set.
Judgement judge_some_histories(const std::function<Judgement(const FromStart&)>& judge_one);

}  // namespace lemmacheck::detail
