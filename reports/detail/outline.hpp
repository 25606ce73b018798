#pragma once

// Arranges results as their texts have them: texts, parts, steps, and the variants beside a step.

#include <map>
#include <set>
#include <string>
#include <vector>

#include <lemmacheck/check/store.hpp>

namespace lemmacheck::reports::detail {

/// What a verdict means, given what was expected of the claim.
enum class Standing {
  proved,
  survived,
  erratum,      ///< False as printed, as expected.
  needed,       ///< False once a hypothesis is dropped, which is no fault of the text.
  pitfall,      ///< A tempting variant that fails, and that no text claims.
  unexpected,   ///< Should hold, and is false.
  unconfirmed,  ///< Should be false, and was not shown to be.
  unsettled,    ///< Undecided, vacuous or an error.
  missing,      ///< Its result is absent, damaged or in conflict with another.
  remark
};

bool holds(Standing standing);
bool is_false(Standing standing);
bool needs_attention(Standing standing);

struct Entry {
  Result result;  ///< With no local path in it. Only describes the claim unless `checked`.
  Standing standing;

  /// Whether it is one of several steps of a claim file.
  bool shares_file = false;

  bool checked() const { return standing != Standing::missing && standing != Standing::remark; }
};

using Entries = std::vector<const Entry*>;

struct Step {
  Entries entries;  ///< The step itself, and then its variants.
  /// The step's own, unless it holds and a special case of it does not.
  Standing standing;
  int number = 0;  ///< As the page shows it.

  const Entry& main() const { return *entries.front(); }
};

struct Part {
  std::string title;
  std::vector<Step> steps{};

  /// Offers true statements in place of the text's, and is not counted among its steps.
  bool is_repairs() const { return title.starts_with("Repair"); }
};

struct Text {
  std::string title;
  std::vector<Part> parts{};
  std::vector<std::string>
      left_out{};  ///< Its known claims that this run did not set out to check.

  const std::optional<InPaper>& paper() const {
    return parts.at(0).steps.at(0).main().result.paper;
  }
};

class Outline {
 public:
  Outline(const StoredResults& stored, const std::vector<Claim>& known);
  Outline(const Outline&) = delete;

  const std::vector<Text>& texts() const { return texts_; }
  const std::vector<Gap>& gaps() const { return gaps_; }
  /// In the order of the texts.
  Entries entries() const;
  const Entry* find(const std::string& id) const;
  const Entry* repair_of(const Entry& entry) const;
  /// The false steps that `entry` rests on, directly or through others.
  Entries false_premises(const Entry& entry) const;
  Entries dependents(const Entry& false_step) const;

 private:
  void add_unchecked(const std::vector<Result>& descriptions);
  void gather_files(std::vector<Result>& descriptions);
  void arrange();
  const Entry& root_of(const Entry& entry) const;

  std::map<std::string, Entry> entries_;
  std::set<std::string> files_of_steps_;
  std::vector<Text> texts_;
  std::vector<Gap> gaps_;
};

}  // namespace lemmacheck::reports::detail
