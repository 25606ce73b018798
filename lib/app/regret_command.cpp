#include <fmt/format.h>

#include "commands.hpp"
#include "options.hpp"
#include "regret_output.hpp"
#include "terminal.hpp"

namespace lemmacheck::app::regret_command {
namespace {

constexpr int default_digits = 20;
constexpr int most_digits = 10'000;
constexpr int guard_digits = 30;
/// How far past --digits the precision rises before a regret is taken for zero.
constexpr int most_guard_digits = 1000;
constexpr Index points_drawn = 200;

constexpr const char* examples =
    R"(A losses file has a row for each round. For Geometric Hedge a row is the vector z_t, and for
ordered slates it holds s*K losses, position by position. Parameters default to the theorem's,
and may be fractions. With neither --exact nor --runs, a random learner plays 1000 runs.

Examples:
  lemmacheck regret hedge --losses losses.csv --out plot
  lemmacheck regret exp3 --losses short.csv --eta 3/5 --exact --digits 35
  lemmacheck regret geohedge-design --losses z.csv --actions actions.csv --runs 200
  lemmacheck regret slate-unordered --losses losses.csv --slate 2 --json)";

struct Request {
  std::string learner;
  std::string losses;
  std::optional<std::string> actions;
  std::optional<std::string> policies;
  Options<Real> options;
  bool exact = false;
  std::optional<Index> runs;
  std::optional<int> digits;
  std::uint64_t seed = 1;
  std::optional<std::string> out;
  bool json = false;
};

template <TableScalar T>
Table<T> read_noting(const std::string& file, std::string_view what, RegretOutput& output) {
  Table<T> table = read_table<T>(file);
  if (table.layout.numbered) {
    output.notes.push_back(fmt::format("column {} of the {} only numbers the rows, and is left out",
                                       table.layout.margin, what));
  }
  return table;
}

template <TableScalar T>
Losses<T> read_losses(const Request& request, RegretOutput& output) {
  Table<T> table = read_noting<T>(request.losses, "losses", output);
  output.file = std::filesystem::path(request.losses).filename();
  output.layout = std::move(table.layout);
  output.rounds = table.rows();
  output.columns = table.width;
  return {table.width, std::move(table.entries)};
}

template <TableScalar T, std::invocable<const T&> Decimal>
void record(const Assessment<T>& assessment, Decimal decimal, RegretOutput& output) {
  output.regret = decimal(assessment.regret);
  if (assessment.bound) output.bound = decimal(*assessment.bound);
  output.trivial_bound = decimal(assessment.trivial_bound);
  if (assessment.theorem != nullptr) output.theorem = assessment.theorem->id;
  output.failure = assessment.failure;
  output.passed_over = assessment.passed_over;
  for (const auto& [name, value] : assessment.parameters) output.parameters[name] = decimal(value);
  output.curve = assessment.curve;
}

void simulate(const Request& request, RegretOutput& output) {
  Sampling sampling{.seed = request.seed, .checkpoints = request.out ? points_drawn : 1};
  if (request.runs) sampling.runs = *request.runs;
  Progress progress;
  sampling.progress = [&](double share) { progress.show(request.learner, share); };
  const auto assessment = simulate_regret(request.learner, request.options,
                                          read_losses<double>(request, output), sampling);
  const int digits = request.digits.value_or(default_digits);
  output.brief = !request.digits;
  const auto decimal = [&](double x) {
    if (!std::isfinite(x))
      throw InputError("these numbers overflow floating point; try --exact, or smaller ones");
    return digits < 17 ? fmt::format("{:.{}g}", x + 0.0, digits) : fmt::format("{}", x + 0.0);
  };
  record(assessment, decimal, output);
  Checkpoint last = assessment.curve.back();
  if (assessment.runs > 0) {
    output.sampling = {sampling.runs, sampling.seed, sampling.error_probability};
  } else {
    const double rounding =
        1e-15 * static_cast<double>(output.rounds + 1000) * assessment.trivial_bound;
    last = {.low = last.regret - rounding, .high = last.regret + rounding};
  }
  if (output.sampling || request.runs) {
    // Printing fewer digits must not narrow the interval.
    const double outward = digits < 17 ? std::pow(10.0, 1 - digits) : 0;
    output.interval = {decimal(last.low - outward * abs(last.low)),
                       decimal(last.high + outward * abs(last.high))};
  }
}

/// Whether the enclosure is narrow enough to print, even if it lies across a rounding boundary.
bool has_digits(const Real& x, int digits) {
  return x.is_exact() || x.lower().decimal(digits) == x.upper().decimal(digits) ||
         certainly_less(x.width() * pow(Real(10), digits + 10), abs(x));
}

/// Raises the precision until each number has its digits. An enclosure of 0 never has.
void follow_tree(const Request& request, RegretOutput& output) {
  const int digits = request.digits.value_or(default_digits);
  const Losses<Real> losses = read_losses<Real>(request, output);
  for (int guard = guard_digits;; guard = std::min(6 * guard, most_guard_digits)) {
    const Precision precision(digits + guard);
    const bool last = guard == most_guard_digits;
    try {
      const auto assessment =
          exact_regret(request.learner, request.options, losses, request.out ? points_drawn : 1);
      const auto decimal = [&](const Real& x) -> std::string {
        if (has_digits(x, digits)) return x.decimal(digits);
        if (last && certainly_less(abs(x), pow(Real(10), -digits - guard / 2))) return "0";
        throw Undecided("an enclosure is too wide");
      };
      record(assessment, decimal, output);
      if (!has_digits(assessment.regret, digits)) {
        output.notes.push_back(
            fmt::format("the regret is 0 to within {}", abs(assessment.regret).upper().decimal(2)));
      }
      return;
    } catch (const Undecided& doubt) {
      if (last)
        throw Undecided(fmt::format("undecided at {} digits: {}; simulate with --runs instead",
                                    digits + guard, doubt.what()));
    }
  }
}

int run(Request request) {
  find_algorithm(request.learner);
  RegretOutput output{.learner = request.learner, .exact = request.exact};
  if (request.actions)
    request.options.actions = read_noting<Real>(*request.actions, "actions", output).matrix();
  if (request.policies)
    request.options.policies = read_noting<Real>(*request.policies, "policies", output).matrix();
  try {
    request.exact ? follow_tree(request, output) : simulate(request, output);
  } catch (const TableTooLarge& error) {
    if (!request.exact) throw;
    throw InputError(
        fmt::format("{}, too many for --exact; simulate with --runs instead", error.what()));
  }
  fmt::print("{}", request.json ? to_json(output) + "\n" : describe(output));
  if (request.out) {
    save(output, *request.out);
    if (!request.json)
      fmt::print("{:<14} {}\n", "figure",
                 (std::filesystem::path(*request.out) / "regret.svg").string());
  }
  return 0;
}

Option parameter_option(const std::string& name, std::optional<Real>& value, std::string purpose) {
  return {name, "X", std::move(purpose), [name, &value](const std::string& text) {
            value = number_between(name, text, 0, pow(Real(10), 100), false);
          }};
}

std::string learner_list() {
  std::string list = "Learners, with the options that each takes:\n";
  for (const std::string& name : learner_names()) {
    list += fmt::format("  {:<24}", name);
    for (const std::string& option : find_algorithm(name).options) list += " --" + option;
    list += '\n';
  }
  return list;
}

}  // namespace

Command make() {
  const auto request = std::make_shared<Request>();
  Request& r = *request;
  std::vector<Option> options{
      required(text_option("learner", "NAME", r.learner, "One of those listed below")),
      required(text_option("--losses", "FILE", r.losses, "A table with a row for each round")),
      text_option("--actions", "FILE", r.actions, "A table with a row for each action"),
      text_option("--policies", "FILE", r.policies,
                  "A table with a row for each policy: the point that it proposes"),
      parameter_option("--eta", r.options.eta, "The learning rate"),
      parameter_option("--gamma", r.options.gamma, "The share of exploration"),
      parameter_option("--delta", r.options.delta,
                       "Coordinate exploration plays delta times a basis vector"),
      parameter_option("--cap", r.options.cap, "The most weight that MW may put on one column"),
      count_option("--slate", 1'000'000, r.options.slate, "The size of a slate"),
      count_option("--runs", Sampling::most_runs, r.runs,
                   "Simulate this many runs, and give an interval"),
      excluding("--runs",
                flag_option("--exact", r.exact, "Take the expectation over the whole game tree")),
      count_option("--digits", most_digits, r.digits,
                   "Significant digits (default 20; a simulation has at most 17)"),
      seed_option(r.seed, "The seed of the simulation (default 1)"),
      text_option("--out", "DIR", r.out, "Draw regret against time there, and save its numbers"),
      flag_option("--json", r.json, "Print one JSON object")};
  return {"regret",
          "Measure the regret of a learner on your own losses",
          examples,
          std::move(options),
          [request] { return run(*request); },
          learner_list};
}

}  // namespace lemmacheck::app::regret_command
