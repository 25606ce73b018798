#include <lemmacheck/check/describe.hpp>

#include <fmt/format.h>

namespace lemmacheck {
namespace {

constexpr std::size_t longest_value = 400;
/// Past this a witness is not read, but replayed.
constexpr std::size_t longest_witness_value = 16'000;

std::string row(std::string_view label, const std::string& text) {
  return text.empty() ? "" : fmt::format("  {:<9} {}\n", label, printable(text));
}

std::string with_decimal(const std::string& number) {
  return number.find('/') == std::string::npos || number.find('e') != std::string::npos
             ? number
             : fmt::format("{}  ({})", number, Real::parse(number).decimal(8));
}

std::string cut_to(std::size_t longest, const std::string& text) {
  return text.size() > longest ? fmt::format("{:.{}} ...", text, longest) : text;
}

/// The label stands beside the first only.
std::string rows(std::string_view label, const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += row(text.empty() ? label : "", item);
  return text;
}

std::vector<std::string> values_of(const Inputs& inputs, std::size_t longest) {
  std::vector<std::string> values;
  for (const Input& input : inputs) {
    const std::string value = format_value(input);
    values.push_back(input.name + " = " +
                     cut_to(longest, input.axes == 0 ? with_decimal(value) : value));
  }
  return values;
}

std::string rows_of(const Case& c, std::string_view label, std::size_t longest) {
  const Circumstances& around = c.circumstances;
  std::string text = rows(label, values_of(c.inputs, longest));
  if (!c.relation.empty()) text += row("line", fmt::format("{}:{}: {}", c.file, c.line, c.code));
  text += row("broken", around.link) + row("round", around.round) + rows("where", around.values);
  if (!c.relation.empty()) {
    text += row("left", with_decimal(c.left)) + row("right", with_decimal(c.right)) +
            row("slack", fmt::format("{}  (left {} right)", c.slack, c.relation));
  }
  return text + row("hint", around.hint);
}

/// A second case, beside the one that is shown in full.
std::string aside(const std::optional<Case>& c, std::string_view label) {
  if (!c) return "";
  std::vector<std::string> items = values_of(c->inputs, longest_value);
  for (const std::string& place : {c->circumstances.link, c->circumstances.round}) {
    if (!place.empty()) items.push_back(place);
  }
  items.push_back(fmt::format("slack {}, in {} {} {}", c->slack, c->left, c->relation, c->right));
  return rows(label, items);
}

std::string worst_row(const Result& result) {
  if (!result.evidence || !result.evidence->worst) return "";
  const Measurement& m = *result.evidence->worst;
  return row("worst", fmt::format("regret over bound {:.3f}, on {} over {} rounds",
                                  m.regret / m.bound, m.instance, m.horizon));
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string gist(const Result& result) {
  switch (result.verdict) {
    case Verdict::proved:
      return "by " + result.proof;
    case Verdict::survived:
      if (result.kind == Kind::erratum) return "an erratum, but no failure was shown";
      return fmt::format("{} searched, {} certified; not a proof", result.cases, result.certified);
    case Verdict::refuted:
    case Verdict::contradicted:
      return result.kind == Kind::erratum ? "a known erratum, as expected" : "the claim is false";
    default:
      return result.message;
  }
}

std::string verdict_cell(const Result& result, bool colour) {
  const int status = exit_status(result);
  std::string verdict = fmt::format("{:<12}", name_of(result.verdict));
  if (colour) {
    const char* tint = status == 1                    ? "1;31"
                       : status == 3                  ? "1;33"
                       : result.kind == Kind::erratum ? "36"
                                                      : "32";
    verdict = fmt::format("\x1b[{}m{}\x1b[0m", tint, verdict);
  }
  return verdict;
}

std::string headline(const Result& result, bool colour) {
  return fmt::format("{} {}  ({})\n", verdict_cell(result, colour), printable(result.id),
                     printable(gist(result)));
}

std::string describe(const Result& result, bool colour) {
  const Source& source = result.about.source;
  std::string text = headline(result, colour);
  if (!result.id.ends_with("." + result.about.title)) text += row("about", result.about.title);
  if (!source.text.empty())
    text += row("source", source.part.empty() ? source.text : source.text + "; " + source.part);
  if (gist(result) != result.message) text += row("because", result.message);
  if (result.verdict == Verdict::proved)
    text += row("domain", fmt::format("{}", fmt::join(result.domain, "; ")));
  if (result.witness) {
    text += rows_of(*result.witness, result.verdict == Verdict::refuted ? "witness" : "at",
                    longest_witness_value);
    text += aside(result.worst, "worst");
  } else if (result.tightest) {
    text += rows_of(*result.tightest, "tightest", longest_value);
    text += aside(result.tightest_nontrivial, "also near");
  }
  if (result.ties > 0 && !result.witness) {
    text += row("ties", fmt::format("{} cases, whose sides agree to within {}", result.ties,
                                    result.tie_width));
  }
  text += worst_row(result);
  for (const std::string& note : result.notes) text += row("note", note);
  text += row("repair", result.about.repair);
  if (result.witness || exit_status(result) != 0 || result.verdict == Verdict::contradicted) {
    text += row("replay", replay_command(result));
  }
  return text;
}

}  // namespace lemmacheck
