#pragma once

// The results of a claim file, and the statements that each depends on.

#include <lemmacheck/claim/claim.hpp>
#include <lemmacheck/language/detail/script.hpp>

namespace lemmacheck::detail::language {

struct Step {
  std::string name;  ///< Empty for the unnamed claims.
  /// Its `step`, its named claim or its remark; the first of the unnamed claims.
  const Statement* head = nullptr;
  /// What it depends on. Other steps, and all that only they read, are left out.
  Statements statements{};
  Statements executed{};  ///< What a case of it runs. Its means run the rest.
};

/// In the file's order.
std::vector<Step> steps_of(const Script& script);

/// Calls `visit` on each statement, and then on those inside it.
void for_each_statement(const Statements& statements,
                        const std::function<void(const Statement&)>& visit);

/// The `for` and `assume` statements, with the definitions that they read.
std::vector<std::string> conditions_of(const Script& script, const Statements& statements);

/// Sets what the comments say of each step's claim: its title, and the lines that begin with `#@`.
void annotate(const Script& script, const std::vector<Step>& steps, std::vector<Claim>& claims);

}  // namespace lemmacheck::detail::language
