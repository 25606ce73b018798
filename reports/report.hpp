#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <lemmacheck/check/store.hpp>

namespace lemmacheck::reports {

/// What a report says, in lines for a terminal.
struct Synopsis {
  std::vector<std::string> findings;  ///< One for each text.
  /// What keeps the report from being whole: each gap in the results, and a fault of gnuplot.
  std::vector<std::string> faults;
};

/// Writes index.html, report.md, report.tex, results.csv, junit.xml and figures/ into `folder`.
/// Of the claims in `known`, those of a text that has results are accounted for: remarks are
/// listed as not checked, and others that have no result as left out.
/// Throws `InputError` if a file cannot be written.
[[nodiscard]] Synopsis write_report(const StoredResults& stored, const std::vector<Claim>& known,
                                    const std::filesystem::path& folder);

}  // namespace lemmacheck::reports
