#pragma once

// Made-up results that show every kind of section of a report.

#include <cmath>

#include <lemmacheck/check/store.hpp>

namespace lemmacheck::test {

inline Result sample(const std::string& id, int step, Kind kind, Verdict verdict,
                     std::vector<std::string> rests_on = {}) {
  Result result{.id = id,
                .kind = kind,
                .verdict = verdict,
                .about = {.source = {"A note on regret", "Proof of the theorem", step},
                          .statement = R"(e^{-x} \le 1 - x + \frac{x^2}{2})",
                          .title = "Step " + id,
                          .hypotheses = R"($x \ge -1$.)",
                          .rests_on = std::move(rests_on)},
                .file = "claims/note.cpp",
                .line = step,
                .version = "1.2.3",
                .seed = 42,
                .budget = "default",
                .cases = 12'345,
                .accepted = 12'345,
                .certified = 200,
                .digits = 50};
  const Case found{
      parse_inputs("x=-9/5"),        "6.04964746441", "<=", "221/50", "-1.62965", result.file, step,
      "exp(-x) <= 1 - x + x * x / 2"};
  (verdict == Verdict::refuted ? result.witness : result.tightest) = found;
  if (verdict == Verdict::proved) result.proof = "exhaustion of all 200 cases";
  return result;
}

/// Regret n/2 on "instance L", against a bound of 4√n, beside a control with regret √n.
inline Evidence linear_regret(const std::string& learner, const std::string& instance) {
  Evidence evidence{.error_probability = 1e-6, .stated_exponent = 0.5};
  for (const std::int64_t n : {100, 10'000, 1'000'000}) {
    const double root = std::sqrt(n);
    for (const std::int64_t k : {2, 4}) {
      const double regret = root * root / static_cast<double>(k);
      evidence.measurements.push_back({learner, instance, n, k, 40, regret, 0.8 * regret,
                                       1.2 * regret, 4 * root, root * root, root});
    }
    evidence.measurements.push_back(
        {"repaired", instance, n, 2, 40, root, root / 2, 2 * root, 6 * root, root * root, 0, true});
  }
  evidence.worst = evidence.measurements[6];
  evidence.worst_command = "lemmacheck adversary theorem --out instance";
  return evidence;
}

/// A proof that breaks at its second step, and a second text with all that needs attention.
inline std::vector<Result> sample_results() {
  std::vector<Result> all{
      sample("start", 1, Kind::lemma, Verdict::proved),
      sample("taylor", 2, Kind::erratum, Verdict::refuted, {"start"}),
      sample("taylor.repaired", 3, Kind::lemma, Verdict::survived),
      sample("sum", 4, Kind::lemma, Verdict::survived, {"taylor"}),
      sample("aside", 5, Kind::lemma, Verdict::survived, {"start"}),
      sample("theorem", 6, Kind::erratum, Verdict::contradicted, {"sum", "aside"}),
      sample("theorem.repaired", 7, Kind::bound, Verdict::survived),
      sample("surprise", 8, Kind::lemma, Verdict::refuted),
      sample("stubborn", 9, Kind::erratum, Verdict::survived),
      sample("open", 10, Kind::lemma, Verdict::undecided)};
  all[0].domain = {"K in 1..200"};
  all[1].slack_curve = {"x",
                        {{-2, -2.39, true}, {-1, -0.218, true}, {0, 0, false}, {1, 0.132, false}}};
  all[5].about.theorem = true;
  all[5].evidence = linear_regret("printed", "instance L");
  for (std::size_t i = 7; i < all.size(); ++i) all[i].about.source.text = "Another note";
  return all;
}

/// Means something in each of HTML, Markdown, LaTeX, CSV, gnuplot and the shell.
inline const std::string markup =
    "=1+1 `touch ran` $(touch ran) </script><img src=x onerror=alert(1)> ]]> &#60; [a](b) **c** | "
    "\\input{ran} \\end{document} ^^5c % _ {{id}} \"'; 中\n# heading";

/// Has `markup` wherever a user can put text.
inline Result marked_up_result() {
  Result result = sample("../" + markup, 1, Kind::erratum, Verdict::refuted, {markup});
  result.about = {.source = {markup, markup, 1},
                  .statement = markup,
                  .title = markup,
                  .hypotheses = markup,
                  .note = markup,
                  .rests_on = {markup},
                  .theorem = true,
                  .repair = markup};
  result.message = result.listing = result.proof = result.budget = result.version = markup;
  result.notes = result.domain = {markup};
  result.path = "`touch ran` it's.claim";
  result.witness->code = markup;
  result.witness->inputs[0].name = markup;
  result.witness->circumstances = {markup, markup, {markup}, markup};
  result.worst = result.witness;
  result.step = markup;
  result.slack_curve = {markup, {{0, -1, true}, {1, 1, false}}};
  result.evidence = linear_regret(markup, "`touch ran` <b>&#60; \"' @x");
  result.evidence->worst_command = "```\n" + markup;
  return result;
}

inline void save_all(const std::filesystem::path& folder, const std::vector<Result>& results) {
  for (const Result& result : results) save_result(folder, result);
}

}  // namespace lemmacheck::test
