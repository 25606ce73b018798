#include <fmt/format.h>

#include <array>

#include <reports/detail/escape.hpp>
#include <reports/detail/exports.hpp>
#include <reports/detail/wording.hpp>

namespace lemmacheck::reports::detail {
namespace {

constexpr std::array columns{
    "record", "id",      "source",    "part",      "title",    "kind", "verdict",  "standing",
    "seed",   "cases",   "certified", "digits",    "inputs",   "left", "relation", "right",
    "slack",  "learner", "instance",  "dimension", "horizon",  "runs", "regret",   "low",
    "high",   "bound",   "trivial",   "rate",      "variable", "x",    "fails",    "message"};

class Row {
 public:
  Row(std::string_view record, std::string_view id) { set("record", record).set("id", id); }

  template <class Value>
  Row& set(const char* column, const Value& value) {
    cells_[column] = csv_cell(fmt::format("{}", value));
    return *this;
  }

  std::string line() {
    std::vector<std::string> cells;
    for (const char* column : columns) cells.push_back(cells_[column]);
    return fmt::format("{}\n", fmt::join(cells, ","));
  }

 private:
  std::map<std::string, std::string> cells_;
};

std::string claim_row(const Entry& entry) {
  const Result& result = entry.result;
  Row row("claim", result.id);
  row.set("source", result.about.source.text).set("part", result.about.source.part);
  row.set("title", result.about.title).set("kind", name_of(result.kind));
  row.set("verdict", verdict_name(entry)).set("standing", badge_of(entry.standing).label);
  row.set("message", result.message);
  if (!entry.checked()) return row.line();
  row.set("seed", result.seed).set("cases", result.cases).set("certified", result.certified);
  row.set("digits", result.digits);
  if (const auto& shown = result.witness ? result.witness : result.tightest) {
    row.set("inputs", format_inputs(shown->inputs)).set("relation", shown->relation);
    row.set("left", shown->left).set("right", shown->right).set("slack", shown->slack);
  }
  return row.line();
}

std::string measurement_row(Row row, const Measurement& m) {
  row.set("learner", m.learner).set("instance", m.instance).set("dimension", m.dimension);
  row.set("horizon", m.horizon).set("runs", m.runs).set("regret", m.regret);
  row.set("low", m.low).set("high", m.high).set("bound", m.bound).set("trivial", m.trivial);
  if (m.rate > 0) row.set("rate", m.rate);
  return row.line();
}

std::string figure_rows(const Result& result) {
  std::string rows;
  if (const auto& evidence = result.evidence) {
    for (const Measurement& m : evidence->measurements) {
      rows += measurement_row({m.control ? "control" : "measurement", result.id}, m);
    }
    if (evidence->worst) rows += measurement_row({"worst", result.id}, *evidence->worst);
  }
  if (const auto& curve = result.slack_curve) {
    for (const auto& [x, slack, fails] : curve->points) {
      Row row("slack", result.id);
      row.set("variable", curve->variable).set("x", x).set("slack", slack).set("fails", fails);
      rows += row.line();
    }
  }
  return rows;
}

}  // namespace

std::string results_csv(const Outline& outline) {
  std::string table = fmt::format("{}\n", fmt::join(columns, ","));
  for (const Gap& gap : outline.gaps()) {
    table += Row("gap", gap.subject).set("message", gap.cause).line();
  }
  const Entries entries = outline.entries();
  for (const Entry* entry : entries) table += claim_row(*entry);
  for (const Entry* entry : entries) {
    if (entry->checked()) table += figure_rows(entry->result);
  }
  return table;
}

}  // namespace lemmacheck::reports::detail
