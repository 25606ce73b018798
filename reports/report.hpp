#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <lemmacheck/check/store.hpp>

namespace lemmacheck::reports {

/// Writes index.html, report.md, report.tex, results.csv, junit.xml and figures/ into `folder`.
/// Of the claims in `known`, those of a text that has results are accounted for: remarks are
/// listed as not checked, and others that have no result as left out.
///
/// Returns what keeps the report from being whole, a line for each gap in the results and one if
/// gnuplot drew no figures; the report says so too. Throws `InputError` if it cannot be written.
[[nodiscard]] std::vector<std::string> write_report(const StoredResults& stored,
                                                    const std::vector<Claim>& known,
                                                    const std::filesystem::path& folder);

}  // namespace lemmacheck::reports
