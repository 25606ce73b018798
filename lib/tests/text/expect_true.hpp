#pragma once

#include <gtest/gtest.h>

#include <lemmacheck/language/detail/resolver.hpp>
#include <lemmacheck/language/detail/write.hpp>

#include "text/cases.hpp"

namespace lemmacheck::test {

/// Each is true, its negation false, and both are so again once printed.
inline void expect_true(const std::string& definitions,
                        std::initializer_list<std::string_view> conditions) {
  for (const std::string_view condition : conditions) {
    const std::string text = fmt::format("{}\nclaim {}", definitions, condition);
    EXPECT_EQ(outcome(text), Outcome::holds) << condition;
    EXPECT_EQ(outcome(fmt::format("{}\nclaim not ({})", definitions, condition)), Outcome::violated)
        << condition;
    const auto script = detail::language::read_script(text, "test.claim");
    EXPECT_EQ(outcome(as_text(*script, script->statements)), Outcome::holds)
        << as_text(*script, script->statements);
    const std::string counted =
        fmt::format("{}\nclaim (if {} then 1 else 0) == 1", definitions, condition);
    EXPECT_EQ(run_in_double(parse(counted)).claims.at(0).left, 1) << condition;
  }
}

}  // namespace lemmacheck::test
