// Places in a claim file, and messages that point at them.
#include <lemmacheck/language/detail/script.hpp>

#include <atomic>

namespace lemmacheck::detail::language {
namespace {

std::atomic<std::uint64_t> scripts_made = 0;

std::shared_ptr<const Sources> one_file(std::string name, std::string_view content) {
  const auto sources = std::make_shared<Sources>(content.size());
  sources->add(std::move(name), content);
  return sources;
}

}  // namespace

Script::Script(std::string file, std::string_view content)
    : sources(one_file(std::move(file), content)), is_of_paper(false), serial(++scripts_made) {}

Script::Script(std::shared_ptr<const Sources> paper)
    : sources(std::move(paper)), is_of_paper(true), serial(++scripts_made) {}

bool Script::is_constant(NodeId id, VariableId apart_from) const {
  return std::ranges::all_of(nodes[id].reads, [&](VariableId read) {
    return read == apart_from || variables[read].constant;
  });
}

std::string_view Script::pitfall_near(std::string_view place) const {
  for (const auto& [where, advice] : pitfalls) {
    if (line_of(place) <= line_of(where) && line_of(where) <= line_of(place.substr(place.size())))
      return advice;
  }
  return {};
}

std::string on_one_line(std::string_view code) {
  std::string line;
  bool quoted = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    constexpr std::string_view directive = "lemmacheck:";
    quoted = quoted != (code[i] == '"' || code[i] == '$');
    if (code[i] == '%' && !quoted && code.find(directive, i) != code.npos)
      i = code.find(directive, i) + directive.size();
    if (i == code.size()) break;
    if (code[i] == '#' && !quoted) i = min(code.find('\n', i), code.size() - 1);
    const bool blank =
        code[i] == '\n' || (!quoted && std::string_view(" \t\n\\").find(code[i]) != code.npos);
    if (!blank || !line.ends_with(' ')) line += blank ? ' ' : code[i];
  }
  return line;
}

InputError Script::mistake(std::string_view place, std::string_view message,
                           std::string_view fix) const {
  std::string shown = sources->pointing_at(place, message, fix);
  if (const std::string_view advice = pitfall_near(place); !advice.empty())
    shown += fmt::format("\n  {}", advice);
  return InputError(shown);
}

}  // namespace lemmacheck::detail::language
