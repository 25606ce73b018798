#include <lemmacheck/text/claim_file.hpp>

#include <filesystem>

#include <lemmacheck/certify/detail/prover.hpp>
#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck {
namespace {

using detail::Script;
using detail::Statement;

constexpr std::size_t largest_file = 256 * 1024;

std::string with_plain_line_ends(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

/// The `for` and `assume` statements, with the definitions that they read.
std::vector<std::string> conditions_of(const Script& script) {
  std::vector<bool> read(script.variables.size());
  std::vector<std::string> conditions;
  for (auto s = script.statements.rbegin(); s != script.statements.rend(); ++s) {
    if (s->kind == Statement::Kind::claim ||
        (s->kind == Statement::Kind::let && !read[s->variables[0]]))
      continue;
    conditions.emplace_back(s->text);
    std::vector<detail::NodeId> pending = s->sides;
    pending.insert(pending.end(), s->range.sizes.begin(), s->range.sizes.end());
    if (s->kind == Statement::Kind::given && s->range.kind <= detail::Range::Kind::reals) {
      pending.insert(pending.end(), {s->range.low, s->range.high});
    }
    while (!pending.empty()) {
      const detail::Node& node = script[pending.back()];
      pending.pop_back();
      if (node.op == detail::Op::variable) read[node.variable] = true;
      pending.insert(pending.end(), node.operands.begin(), node.operands.end());
    }
  }
  std::ranges::reverse(conditions);
  return conditions;
}

}  // namespace

std::shared_ptr<const Script> detail::read_script(std::string_view text, std::string_view name) {
  if (text.size() > largest_file) {
    throw InputError(fmt::format("{}: its {} bytes are past the limit of {} for a claim file", name,
                                 text.size(), largest_file));
  }
  const auto script = std::make_shared<Script>(std::string(name), with_plain_line_ends(text));
  resolve(read_syntax(*script), *script);
  return script;
}

Claim parse_claim(std::string_view text, std::string_view name) {
  const auto script = detail::read_script(text, name);
  Claim claim{.id = std::filesystem::path(name).stem().string(),
              .file = script->name,
              .in_double = [script](Trial<double>& given) { run(*script, given); },
              .in_real = [script](Trial<Real>& given) { run(*script, given); },
              .listing = script->text,
              .prove = [script](std::uint64_t work) { return prove(*script, work); }};
  claim.basis = script->text;
  read_annotations(*script, claim);
  if (claim.about.statement.empty()) claim.about.statement = latex_statement(*script);
  claim.line =
      std::ranges::find(script->statements, Statement::Kind::claim, &Statement::kind)->site.line;
  claim.domain = conditions_of(*script);
  for (const detail::Node& node : script->nodes) {
    if (node.op == detail::Op::number) claim.landmarks.push_back(node.exact);
  }
  return claim;
}

std::vector<Claim> parse_claims(std::string_view text, std::string_view name,
                                const std::filesystem::path&) {
  return {parse_claim(text, name)};
}

std::string with_constant(std::string_view text, std::string_view name, std::string_view constant,
                          const Real& value, std::string_view, const std::filesystem::path&) {
  const auto script = detail::read_script(text, name);
  std::string constants;
  for (const Statement& statement : script->statements) {
    if (statement.kind != Statement::Kind::let) continue;
    const std::string_view defined = script->variables[statement.variables[0]];
    const detail::Node& definition = (*script)[statement.sides[0]];
    const bool can_vary = definition.constant() && definition.axes() == 0;
    if (defined == constant) {
      if (!can_vary)
        throw script->mistake(statement.text,
                              fmt::format("'{}' is not a constant number", constant));
      const std::string line_ends(std::ranges::count(statement.text, '\n'), '\n');
      return std::string(script->text)
          .replace(statement.text.data() - script->text.data(), statement.text.size(),
                   fmt::format("let {} = {}{}", constant, value.str(), line_ends));
    }
    if (can_vary)
      constants += fmt::format("{}{}", constants.empty() ? "; its constants are " : ", ", defined);
  }
  throw InputError(fmt::format("{} has no line 'let {} = ...'{}", name, constant, constants));
}

}  // namespace lemmacheck
