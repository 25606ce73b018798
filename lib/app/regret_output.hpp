#pragma once

// What `lemmacheck regret` found, in the forms that it prints and saves.

#include <filesystem>

#include <lemmacheck/bound/regret.hpp>
#include <lemmacheck/table/table.hpp>

namespace lemmacheck::app {

/// An assessment with its numbers as decimals.
struct RegretOutput {
  std::string learner{};
  std::string file{};  ///< Of the losses, without its folder.
  TableLayout layout{};
  Index rounds = 0;
  Index columns = 0;

  bool exact = false;
  bool brief = false;                  ///< The terminal gets fewer digits than there are.
  std::optional<Sampling> sampling{};  ///< If the regret is a mean over runs.
  std::string regret{};
  std::optional<std::array<std::string, 2>> interval{};
  std::optional<std::string> bound{};
  std::string trivial_bound{};
  std::string theorem{};  ///< The id of the claim behind `bound` or `failure`.
  std::optional<Failure> failure{};
  std::map<std::string, Failure> passed_over{};
  std::map<std::string, std::string> parameters{};
  std::vector<Checkpoint> curve{};
  std::vector<std::string> notes{};
};

std::string describe(const RegretOutput& output);
std::string to_json(const RegretOutput& output);

/// Writes regret.json, and regret against time as regret.csv, regret.svg and regret.pdf.
void save(const RegretOutput& output, const std::filesystem::path& folder);

}  // namespace lemmacheck::app
