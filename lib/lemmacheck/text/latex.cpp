// Writes the statement of a claim file in LaTeX, from its tree.
#include <bit>

#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail {
namespace {

// clang-format off
constexpr std::pair<std::string_view, std::string_view> greek[] = {
    {"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "varepsilon"},
    {"ϵ", "epsilon"}, {"ζ", "zeta"}, {"η", "eta"}, {"θ", "theta"}, {"ϑ", "vartheta"}, {"ι", "iota"},
    {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"}, {"µ", "mu"}, {"ν", "nu"}, {"ξ", "xi"}, {"π", "pi"},
    {"ρ", "rho"}, {"ϱ", "varrho"}, {"σ", "sigma"}, {"ς", "varsigma"}, {"τ", "tau"},
    {"υ", "upsilon"}, {"φ", "varphi"}, {"ϕ", "phi"}, {"χ", "chi"}, {"ψ", "psi"}, {"ω", "omega"},
    {"Γ", "Gamma"}, {"Δ", "Delta"}, {"Θ", "Theta"}, {"Λ", "Lambda"}, {"Ξ", "Xi"}, {"Π", "Pi"},
    {"Σ", "Sigma"}, {"Υ", "Upsilon"}, {"Φ", "Phi"}, {"Ψ", "Psi"}, {"Ω", "Omega"}, {"ℓ", "ell"}};
// clang-format on
constexpr std::string_view lookalikes = "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΧXοo₀0₁1₂2₃3₄4₅5₆6₇7₈8₉9";

std::string letters(std::string_view word) {
  for (const auto& [letter, command] : greek) {
    if (word == letter || word == command) return fmt::format("\\{} ", command);
  }
  std::string out;
  int count = 0;
  for (; !word.empty(); ++count) {
    const auto lead = static_cast<unsigned char>(word[0]);
    const std::string_view letter = word.substr(0, max(1, std::countl_one(lead)));
    word.remove_prefix(letter.size());
    const auto* named =
        std::ranges::find_if(greek, [&](const auto& entry) { return entry.first == letter; });
    if (named != std::end(greek)) {
      out += fmt::format("\\{} ", named->second);
    } else if (letter.size() > 1) {
      const std::size_t at = lookalikes.find(letter);
      out += at == letter.npos ? '?' : lookalikes[at + letter.size()];
    } else {
      out += letter == "_" ? "\\_" : letter;
    }
  }
  return count > 1 ? "\\mathit{" + out + "}" : out;
}

/// b1, b₁ and b_1 all get a subscript.
std::string name(std::string_view word) {
  const std::size_t split = min(word.find_first_of("_0123456789"), word.find("\xE2\x82"));
  if (split == 0 || split == word.npos || word.substr(split) == "_") return letters(word);
  const std::string_view subscript = word.substr(split + (word[split] == '_' ? 1 : 0));
  const bool digits = subscript.find_first_not_of("0123456789") == word.npos;
  return fmt::format("{{{}}}_{{{}}}", letters(word.substr(0, split)),
                     digits ? std::string(subscript) : letters(subscript));
}

enum class Binding { sum, product, power, atom };

class Writer {
 public:
  explicit Writer(const Script& script) : script_(script) {}

  std::string statement(const Statement& s) const {
    constexpr std::string_view relations[] = {" < ", " \\le ", " = ", " \\ge ", " > "};
    std::string out;
    for (const int variable : s.variables) {
      out += (out.empty() ? "" : ", ") + name(script_.variables[variable]);
    }
    if (s.kind == Statement::Kind::given) return "\\text{for } " + out + " \\in " + range(s.range);
    if (s.kind == Statement::Kind::let) return "\\text{let } " + out + " = " + write(s.sides[0]);
    out = (s.kind == Statement::Kind::assume ? "\\text{if } " : "") + write(s.sides[0]);
    for (std::size_t i = 0; i < s.relations.size(); ++i) {
      out += std::string(relations[static_cast<int>(s.relations[i])]) + write(s.sides[i + 1]);
    }
    return out;
  }

 private:
  std::string range(const Range& r) const {
    if (r.kind == Range::Kind::psd) return "\\mathbb{S}_+^{" + write(r.sizes[0]) + "}";
    const bool simplex = r.kind == Range::Kind::simplex;
    std::string out;
    if (simplex) {
      out = "\\Delta_{" + write(r.sizes.back()) + "}";
    } else if (r.kind == Range::Kind::integers) {
      out = "\\{" + write(r.low) + ", \\dots, " + write(r.high) + "\\}";
    } else {
      out = fmt::format("\\left{}{}, {}\\right{}", r.low_open ? '(' : '[', write(r.low),
                        write(r.high), r.high_open ? ')' : ']');
    }
    const std::size_t axes = r.sizes.size() - (simplex ? 1 : 0);
    if (axes == 0) return out;
    if (axes == 1) return out + "^{" + write(r.sizes[0]) + "}";
    return out + "^{" + write(r.sizes[0], Binding::product) + " \\times " +
           write(r.sizes[1], Binding::product) + "}";
  }

  static Binding binding(const Node& node) {
    switch (node.op) {
      case Op::add:
      case Op::subtract:
      case Op::negate:
        return Binding::sum;
      case Op::multiply:
      case Op::matmul:
      case Op::outer:
      case Op::fold:
        return Binding::product;
      case Op::power:
      case Op::divide:
      case Op::inv:
      case Op::transpose:
      case Op::index:
      case Op::eye:
      case Op::norm_1:
      case Op::norm_2:
      case Op::norm_inf:
        return Binding::power;
      case Op::number:
        return node.text.find_first_of("eE") == std::string::npos ? Binding::atom
                                                                  : Binding::product;
      default:
        return Binding::atom;
    }
  }

  std::string write(NodeId id, Binding at_least = Binding::sum) const {
    const std::string out = bare(script_[id]);
    return binding(script_[id]) < at_least ? "\\left(" + out + "\\right)" : out;
  }

  static std::string number(const Node& node) {
    if (node.exact.is_infinite()) return "\\infty ";
    const std::size_t mark = node.text.find_first_of("eE");
    if (mark == std::string::npos) return std::string(node.text);
    const std::string_view digits = node.text.substr(0, mark);
    return fmt::format("{}10^{{{}}}", digits == "1" ? "" : fmt::format("{} \\cdot ", digits),
                       Real::parse(node.text.substr(mark + 1)).str());
  }

  /// The LaTeX of each operation, with #0, #1 and #2 for its operands. After # a letter asks for
  /// parentheses around all that binds less than a product (p), a power (w) or an atom (a).
  static std::string_view pattern(const Node& node) {
    switch (node.op) {
      case Op::e:
        return "e";
      case Op::pi:
        return "\\pi ";
      case Op::negate:
        return "-#p0";
      case Op::exp:
        return R"(\exp\left(#0\right))";
      case Op::log:
        return R"(\ln\left(#0\right))";
      case Op::sqrt:
        return "\\sqrt{#0}";
      case Op::abs:
        return R"(\left|#0\right|)";
      case Op::floor:
        return R"(\left\lfloor #0\right\rfloor )";
      case Op::ceil:
        return R"(\left\lceil #0\right\rceil )";
      case Op::add:
        return "#0 + #p1";
      case Op::subtract:
        return "#0 - #p1";
      case Op::divide:
        return "\\frac{#0}{#1}";
      case Op::power:
        return node.axes() == 2 ? "{#a0}^{\\circ #a1}" : "{#a0}^{#1}";
      case Op::min:
        return R"(\min\left(#0, #1\right))";
      case Op::max:
        return R"(\max\left(#0, #1\right))";
      case Op::dot:
        return R"(\left\langle #0, #1\right\rangle )";
      case Op::norm_1:
        return R"(\left\|#0\right\|_1)";
      case Op::norm_2:
        return R"(\left\|#0\right\|_2)";
      case Op::norm_inf:
        return R"(\left\|#0\right\|_\infty )";
      case Op::trace:
        return R"(\operatorname{tr}\left(#0\right))";
      case Op::det:
        return R"(\det\left(#0\right))";
      case Op::kl:
        return R"(\mathrm{KL}\left(#0 \,\middle\|\, #1\right))";
      case Op::entropy:
        return R"(H\left(#0\right))";
      case Op::index:
        return "{#a0}_{#1}";
      case Op::cumsum:
        return R"(\operatorname{cumsum}\left(#0\right))";
      case Op::outer:
        return "#w0 {#a1}^\\top ";
      case Op::inv:
        return "{#a0}^{-1}";
      case Op::transpose:
        return "{#a0}^\\top ";
      case Op::diag:
        return R"(\operatorname{diag}\left(#0\right))";
      default:
        return "I_{#0}";
    }
  }

  std::string fill(std::string_view pattern, const Node& node) const {
    std::string out;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '#') {
        out += pattern[i];
        continue;
      }
      const std::size_t level = std::string_view("pwa").find(pattern[++i]) + 1;
      if (level > 0) ++i;
      out += write(node.operands[pattern[i] - '0'], static_cast<Binding>(level));
    }
    return out;
  }

  std::string product(const Node& node) const {
    const Node& left = script_[node.operands[0]];
    const Node& right = script_[node.operands[1]];
    if (node.op == Op::matmul)
      return fill(left.axes() == 1 ? "{#a0}^\\top #w1" : "#w0\\, #w1", node);
    if (left.axes() > 0 && right.axes() > 0) return fill("#w0 \\odot #w1", node);
    // A sum over a range would seem to take in the factor after it.
    const bool ends_in_fold = left.op == Op::fold ||
                              (left.op == Op::multiply && script_[left.operands[1]].op == Op::fold);
    return fill(ends_in_fold ? "#w0 \\cdot #p1" : "#p0 \\cdot #p1", node);
  }

  static std::string_view joined(Op combine, bool over_range) {
    if (combine == Op::add) return over_range ? "\\sum" : "\\operatorname{sum}";
    if (combine == Op::multiply) return over_range ? "\\prod" : "\\operatorname{prod}";
    return combine == Op::min ? "\\min" : "\\max";
  }

  std::string bare(const Node& node) const {
    const auto index = [&] {
      return "_{" + name(script_.variables[node.variable]) + fill(" = #1}^{#2}", node);
    };
    switch (node.op) {
      case Op::number:
        return number(node);
      case Op::variable:
        return name(node.text);
      case Op::multiply:
      case Op::matmul:
        return product(node);
      case Op::reduce:
        return std::string(joined(node.combine, false)) + fill(R"(\left(#0\right))", node);
      case Op::fold:
        return std::string(joined(node.combine, true)) + index() + fill(" #p0", node);
      case Op::collect:
        return fill(R"({\left[#0\right])", node) + index() + "}";
      case Op::list: {
        std::string out;
        for (const NodeId id : node.operands) out += (out.empty() ? "" : ", ") + write(id);
        return "\\left[" + out + "\\right]";
      }
      default:
        return fill(pattern(node), node);
    }
  }

  const Script& script_;
};

}  // namespace

std::string latex_statement(const Script& script) {
  constexpr std::size_t longest_shared_line = 110;
  const Writer writer(script);
  std::string out;
  std::size_t used = 0;
  for (const Statement& statement : script.statements) {
    const std::size_t length =
        statement.kind == Statement::Kind::claim ? longest_shared_line : statement.text.size() + 20;
    if (!out.empty()) out += used + length > longest_shared_line ? " \\\\ " : ",\\quad ";
    used = used + length > longest_shared_line ? length : used + length;
    out += writer.statement(statement);
  }
  return "\\begin{gathered}" + out + "\\end{gathered}";
}

}  // namespace lemmacheck::detail
