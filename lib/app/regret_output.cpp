#include "regret_output.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <lemmacheck/check/store.hpp>
#include <reports/figure.hpp>

namespace lemmacheck::app {
namespace {

using reports::Series;

double value_of(const std::string& decimal) { return std::strtod(decimal.c_str(), nullptr); }

std::string shown(const RegretOutput& output, const std::string& decimal) {
  return output.brief ? fmt::format("{:.10g}", value_of(decimal)) : decimal;
}

bool is_vacuous(const RegretOutput& output) {
  return output.bound && value_of(*output.bound) >= value_of(output.trivial_bound);
}

/// The failure at its place in the file, which a title or a header sets apart from its round.
Failure placed(Failure failure, const TableLayout& layout) {
  const Index round = failure.row;
  if (failure.column > 0) failure.column = layout.file_column(failure.column);
  if (round > 0) failure.row = layout.file_row(round);
  if (failure.row != round) {
    failure.found += fmt::format("{}(round {})", failure.found.empty() ? "" : " ", round);
  }
  return failure;
}

std::vector<std::string> notes_of(const RegretOutput& output) {
  std::vector<std::string> notes = output.notes;
  for (const auto& [theorem, failure] : output.passed_over) {
    notes.push_back(
        fmt::format("{} does not apply: {}", theorem, placed(failure, output.layout).describe()));
  }
  return notes;
}

std::string method(const RegretOutput& output) {
  if (output.exact) return "expected, over the whole game tree";
  if (!output.sampling) return "one run in floating point; the learner is not random";
  return fmt::format("mean of {} run{}, seed {}", output.sampling->runs,
                     output.sampling->runs == 1 ? "" : "s", output.sampling->seed);
}

std::string interval_meaning(const RegretOutput& output) {
  if (!output.sampling) return "an allowance for rounding";
  return fmt::format("holds the expected regret with confidence {:g}%",
                     100 * (1 - output.sampling->error_probability));
}

std::string bound_line(const RegretOutput& output) {
  if (output.bound) {
    return fmt::format("{}  ({}{})", shown(output, *output.bound), output.theorem,
                       is_vacuous(output) ? "; no better than the trivial bound here" : "");
  }
  if (!output.failure) return "none: no true bound is known for this learner";
  return fmt::format("none: in {}, {}", output.theorem,
                     placed(*output.failure, output.layout).describe());
}

reports::Figure figure_of(const RegretOutput& output) {
  Series regret{output.learner, Series::Style::curve, {{0, 0}}};
  for (const Checkpoint& c : output.curve) {
    regret.points.push_back({static_cast<double>(c.rounds), c.regret, c.low, c.high});
  }
  reports::Figure figure{.caption = "Regret against time on " + output.file,
                         .x = {.label = "round", .whole = true},
                         .y = {"regret"},
                         .series = {regret}};
  const auto add_level = [&](std::string_view name, const std::string& y, Series::Style style) {
    figure.series.push_back(
        {fmt::format("{} after all {} rounds", name, output.rounds),
         style,
         {{0, value_of(y)}, {static_cast<double>(output.rounds), value_of(y)}}});
  };
  if (output.bound) add_level("bound", *output.bound, Series::Style::bound);
  // Far above the bound, it would flatten the curve.
  if (output.bound && value_of(output.trivial_bound) < 2 * value_of(*output.bound)) {
    add_level("trivial bound", output.trivial_bound, Series::Style::trivial);
  }
  return figure;
}

}  // namespace

std::string describe(const RegretOutput& output) {
  std::string text;
  const auto row = [&](std::string_view label, const std::string& value) {
    text += fmt::format("{:<14} {}\n", label, value);
  };
  row("learner", output.learner);
  row("losses", fmt::format("{} rounds, {} columns", output.rounds, output.columns));
  std::vector<std::string> settings;
  for (const auto& [name, value] : output.parameters)
    settings.push_back(name + " = " + shown(output, value));
  if (!settings.empty()) row("parameters", fmt::format("{}", fmt::join(settings, ", ")));
  row("regret", fmt::format("{}  ({})", shown(output, output.regret), method(output)));
  if (output.interval) {
    const auto& [low, high] = *output.interval;
    row("interval", fmt::format("{} to {}  ({})", shown(output, low), shown(output, high),
                                interval_meaning(output)));
  }
  row("bound", bound_line(output));
  row("trivial bound", shown(output, output.trivial_bound));
  for (const std::string& note : notes_of(output)) row("note", note);
  return text;
}

std::string to_json(const RegretOutput& output) {
  using Json = nlohmann::ordered_json;
  Json json = {{"format", Result::current_format},
               {"learner", output.learner},
               {"rounds", output.rounds},
               {"columns", output.columns},
               {"method", output.exact      ? "exact"
                          : output.sampling ? "simulated"
                                            : "one run"},
               {"regret", output.regret},
               {"bound", output.bound ? Json(*output.bound) : Json()},
               {"trivial_bound", output.trivial_bound}};
  if (output.interval) json["interval"] = *output.interval;
  if (output.sampling) {
    json["error_probability"] = output.sampling->error_probability;
    json["runs"] = output.sampling->runs;
    json["seed"] = output.sampling->seed;
  }
  if (!output.theorem.empty()) json["theorem"] = output.theorem;
  if (output.failure) {
    const Failure failure = placed(*output.failure, output.layout);
    Json& failed = json["failed_hypothesis"] = {{"hypothesis", failure.hypothesis},
                                                {"message", failure.describe()}};
    if (failure.row > 0) failed.update({{"round", output.failure->row}, {"row", failure.row}});
    if (failure.column > 0) failed["column"] = failure.column;
  }
  json["parameters"] = output.parameters;
  json["notes"] = notes_of(output);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void save(const RegretOutput& output, const std::filesystem::path& folder) {
  std::string table = "round,regret,low,high\n";
  for (const Checkpoint& c : output.curve)
    table += fmt::format("{},{},{},{}\n", c.rounds, c.regret, c.low, c.high);
  write_atomically(folder / "regret.json", to_json(output) + "\n");
  write_atomically(folder / "regret.csv", table);
  reports::save(reports::draw({figure_of(output)}).front(), folder, "regret");
}

}  // namespace lemmacheck::app
