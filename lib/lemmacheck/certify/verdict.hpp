#pragma once

namespace lemmacheck {

/// docs/verdicts.md says what each means. Only `detail::rule` gives `proved` or `refuted`.
enum class Verdict { proved, survived, refuted, contradicted, undecided, vacuous, error };

}  // namespace lemmacheck
