#include <lemmacheck/check/describe.hpp>

#include <fmt/format.h>

namespace lemmacheck {
namespace {

constexpr std::size_t longest_value = 400;

/// Users' text must not steer the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string row(std::string_view label, const std::string& text) {
  return text.empty() ? "" : fmt::format("  {:<9} {}\n", label, printable(text));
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

std::string with_decimal(const std::string& number) {
  return number.find('/') == std::string::npos
             ? number
             : fmt::format("{}  ({})", number, Real::parse(number).decimal(8));
}

std::string rows_of(const Case& c, std::string_view label, bool whole) {
  std::string text;
  for (const Input& input : c.inputs) {
    std::string value = input.axes == 0 ? with_decimal(format_value(input)) : format_value(input);
    if (!whole && value.size() > longest_value)
      value = fmt::format("{:.{}} ...", value, longest_value);
    text += row(text.empty() ? label : "", input.name + " = " + value);
  }
  if (c.relation.empty()) return text;
  return text + row("line", fmt::format("{}:{}: {}", c.file, c.line, c.code)) +
         row("left", with_decimal(c.left)) + row("right", with_decimal(c.right)) +
         row("slack", fmt::format("{}  (left {} right)", c.slack, c.relation));
}

std::string worst_row(const Result& result) {
  if (!result.evidence || !result.evidence->worst) return "";
  const Measurement& m = *result.evidence->worst;
  return row("worst", fmt::format("regret over bound {:.3f}, on {} over {} rounds",
                                  m.regret / m.bound, m.instance, m.horizon));
}

}  // namespace

std::string headline(const Result& result, bool colour) {
  const int status = exit_status(result);
  std::string verdict = fmt::format("{:<12}", name_of(result.verdict));
  if (colour) {
    const char* tint = status == 1                    ? "1;31"
                       : status == 3                  ? "1;33"
                       : result.kind == Kind::erratum ? "36"
                                                      : "32";
    verdict = fmt::format("\x1b[{}m{}\x1b[0m", tint, verdict);
  }
  return fmt::format("{} {}  ({})\n", verdict, printable(result.id), printable(gist(result)));
}

std::string describe(const Result& result, bool colour) {
  const Source& source = result.about.source;
  std::string text = headline(result, colour) + row("about", result.about.title);
  text += row("source", source.part.empty() ? source.text : source.text + "; " + source.part);
  if (gist(result) != result.message) text += row("because", result.message);
  if (result.verdict == Verdict::proved)
    text += row("domain", fmt::format("{}", fmt::join(result.domain, "; ")));
  if (result.witness) {
    text += rows_of(*result.witness, result.verdict == Verdict::refuted ? "witness" : "at", true);
  } else if (result.tightest) {
    text += rows_of(*result.tightest, "tightest", false);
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
