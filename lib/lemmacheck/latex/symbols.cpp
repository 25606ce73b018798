// The commands and characters of LaTeX that are read.
#include <array>
#include <unordered_map>

#include <lemmacheck/latex/detail/atoms.hpp>

namespace lemmacheck::detail::latex {
namespace {

struct Spellings {
  Atom::Kind kind;
  std::string_view word;  ///< If empty, each spelling keeps its own, without the backslash.
  std::string_view all;
  int side = 0;
};

// clang-format off
constexpr auto symbols = [] {
  using enum Atom::Kind;
  return std::to_array<Spellings>({
    {digit, "", "0 1 2 3 4 5 6 7 8 9"},
    {letter, "", R"(\log \ln \lg \exp \sin \cos \tan \cot \sinh \cosh \tanh \arcsin \arccos \arctan \min \max \sup \inf \arg \det \Pr \nabla)"},
    {sign, "", R"(, . ; ! ? \sum \prod \int \infty \forall \exists \top \emptyset)"},
    {sign, ":", R"(: \colon)"}, {sign, "'", R"(' \prime ′)"}, {sign, "top", R"(\intercal ⊤)"}, {sign, "not", R"(\neg \lnot ¬)"},
    {sign, "sum", "∑"}, {sign, "prod", "∏"}, {sign, "infty", "∞"}, {sign, "forall", "∀"}, {sign, "exists", "∃"},
    {sign, "...", R"(\dots \ldots \cdots \dotsc \dotsb \dotsm \dotso \vdots \ddots \hdots … ⋯)"},
    {sign, "mid", R"(\mid ∣)"}, {sign, "slash", R"(\not)"}, {sign, "count", R"(\#)"}, {sign, "because", R"(\because)"},
    {operation, "", "+ - /"}, {operation, "-", "−"}, {operation, "/", R"(\div \slash ÷)"},
    {operation, "*", R"(\cdot \cdotp · ⋅)"}, {operation, "×", R"(\times ×)"}, {operation, "star", R"(* \ast \star ∗ ⋆)"},
    {operation, "⊙", R"(\odot \circ ⊙ ∘)"}, {operation, "∧", R"(\wedge ∧)"}, {operation, "∨", R"(\vee ∨)"},
    {operation, "mod", R"(\bmod)"}, {operation, "∖", R"(\setminus \backslash \smallsetminus)"},
    {operation, "∩", R"(\cap ∩)"}, {operation, "∪", R"(\cup ∪)"},
    {relation, "<", R"(< \lt)"}, {relation, ">", R"(> \gt)"},
    {relation, "<=", R"(\le \leq \leqslant \leqq ≤ ⩽)"}, {relation, ">=", R"(\ge \geq \geqslant \geqq ≥ ⩾)"},
    {relation, "==", R"(= \coloneqq \eqqcolon \coloneq \triangleq ≔)"}, {relation, "!=", R"(\ne \neq ≠)"},
    {relation, "⪯", R"(\preceq \preccurlyeq ⪯)"}, {relation, "⪰", R"(\succeq \succcurlyeq ⪰)"},
    {relation, "≺", R"(\prec ≺)"}, {relation, "≻", R"(\succ ≻)"},
    {relation, "in", R"(\in ∈)"}, {relation, "not in", R"(\notin ∉)"},
    {relation, "", R"(\approx ≈ \approxeq \sim \simeq \cong \equiv \doteq \propto \asymp \lesssim \gtrsim \lessapprox \gtrapprox \ll \gg \to \rightarrow \longrightarrow \mapsto \gets \leftarrow \subset \subseteq \supset \supseteq \nleq \ngeq \ni \perp)"},
    {connective, "and", R"(\land)"}, {connective, "or", R"(\lor)"},
    {connective, "implies", R"(\implies \Rightarrow \Longrightarrow ⇒ ⟹)"},
    {connective, "impliedby", R"(\impliedby \Leftarrow \Longleftarrow)"},
    {connective, "iff", R"(\iff \Leftrightarrow \Longleftrightarrow ⇔ ⟺)"},
    {opening, "(", R"(( \lparen)"}, {opening, "[", R"([ \lbrack \llbracket)"}, {opening, "{", R"(\{ \lbrace)"},
    {opening, "⟨", R"(\langle ⟨)"}, {opening, "⌊", R"(\lfloor ⌊)"}, {opening, "⌈", R"(\lceil ⌈)"},
    {closing, ")", R"() \rparen)"}, {closing, "]", R"(] \rbrack \rrbracket)"}, {closing, "}", R"(\} \rbrace)"},
    {closing, "⟩", R"(\rangle ⟩)"}, {closing, "⌋", R"(\rfloor ⌋)"}, {closing, "⌉", R"(\rceil ⌉)"},
    {bar, "|", R"(| \vert)"}, {bar, "|", R"(\lvert)", -1}, {bar, "|", R"(\rvert)", 1},
    {bar, "‖", R"(\| \Vert \parallel ‖)"}, {bar, "‖", R"(\lVert)", -1}, {bar, "‖", R"(\rVert)", 1}});
}();

constexpr std::pair<Command, std::string_view> commands[] = {
    {{Role::nothing}, R"(\, \; \: \! \> ~ \enspace \enskip \thinspace \medspace \thickspace \negthinspace \negmedspace \negthickspace \displaystyle \textstyle \scriptstyle \scriptscriptstyle \limits \nolimits \nonumber \notag \qedhere \qed \allowbreak \nobreak \displaybreak \allowdisplaybreaks \relax \protect \xspace \mathstrut \strut \delimsize \begingroup \endgroup \bgroup \egroup \MoveEqLeft \small \footnotesize \normalsize \scriptsize \/ \- \IEEEnonumber)"},
    {{Role::nothing, 1}, R"(\tag \color \phantom \hphantom \vphantom \vspace \mspace \noalign \footnote \raisetag)"},
    {{Role::wrapper, 1}, R"(\ensuremath \mathop \mathord \mathbin \mathrel \mathopen \mathclose \mathinner \mathpunct \boxed \smash \smashoperator \lefteqn \shoveleft \shoveright \mathclap \mathllap \mathrlap \cramped)"},
    {{Role::wrapper, 2}, R"(\textcolor \mathcolor)"},
    {{Role::sizing}, R"(\big \Big \bigg \Bigg)"},
    {{Role::sizing, 0, "m"}, R"(\middle \bigm \Bigm \biggm \Biggm)"},
    {{Role::sizing, 0, "l"}, R"(\left \mleft \bigl \Bigl \biggl \Biggl)"},
    {{Role::sizing, 0, "r"}, R"(\right \mright \bigr \Bigr \biggr \Biggr)"},
    {{Role::dimension}, R"(\kern \mkern \hskip \mskip)"},
    {{Role::gap}, R"(\quad \qquad \hfill)"}, {{Role::gap, 1}, R"(\hspace)"},
    {{Role::layout, 2, "frac"}, R"(\frac \dfrac \tfrac \cfrac \nicefrac \sfrac)"},
    {{Role::layout, 2, "binom"}, R"(\binom \dbinom \tbinom)"}, {{Role::layout, 1, "sqrt"}, R"(\sqrt)"},
    {{Role::accent, 1, "hat"}, R"(\hat \widehat)"}, {{Role::accent, 1, "tilde"}, R"(\tilde \widetilde)"},
    {{Role::accent, 1, "bar"}, R"(\bar \overline \widebar)"}, {{Role::accent, 1, "dot"}, R"(\dot)"},
    {{Role::accent, 1, "ddot"}, R"(\ddot)"}, {{Role::accent, 1, "breve"}, R"(\breve)"},
    {{Role::accent, 1, "check"}, R"(\check \widecheck)"}, {{Role::accent, 1, "vec"}, R"(\vec)"},
    {{Role::accent, 1, "under"}, R"(\underline)"},
    {{Role::font, 1, "bold"}, R"(\mathbf \boldsymbol \bm \pmb \symbf)"}, {{Role::font, 1, "cal"}, R"(\mathcal)"},
    {{Role::font, 1, "scr"}, R"(\mathscr)"}, {{Role::font, 1, "bb"}, R"(\mathbb \mathbbm \mathds \Bbb)"},
    {{Role::font, 1, "frak"}, R"(\mathfrak)"}, {{Role::font, 1, "rm"}, R"(\mathrm \operatorname)"},
    {{Role::font, 1, "sf"}, R"(\mathsf)"}, {{Role::font, 1, "tt"}, R"(\mathtt)"}, {{Role::font, 1}, R"(\mathit \mathnormal)"},
    {{Role::font_switch, 0, "bold"}, R"(\bf)"}, {{Role::font_switch, 0, "cal"}, R"(\cal)"},
    {{Role::font_switch, 0, "rm"}, R"(\rm)"}, {{Role::font_switch, 0, "sf"}, R"(\sf)"}, {{Role::font_switch}, R"(\it)"},
    {{Role::text, 1, "rm"}, R"(\text \textrm \textnormal \textup \textsc \textsf \texttt \mbox \hbox)"},
    {{Role::text, 1, "bold"}, R"(\textbf)"}, {{Role::text, 1}, R"(\textit \emph)"},
    {{Role::interlude, 1}, R"(\intertext \shortintertext)"},
    {{Role::reference, 1}, R"(\eqref \ref \cref \Cref \autoref \cite)"}, {{Role::label, 1}, R"(\label)"},
    {{Role::stack, 2, "^"}, R"(\stackrel \overset)"}, {{Role::stack, 2, "_"}, R"(\underset)"},
    {{Role::brace, 1, "_"}, R"(\underbrace \underbracket)"}, {{Role::brace, 1, "^"}, R"(\overbrace \overbracket)"},
    {{Role::lines, 1}, R"(\substack)"}};
// clang-format on

void for_each_word(std::string_view list, const std::invocable<std::string_view> auto& visit) {
  while (!list.empty()) {
    visit(list.substr(0, list.find(' ')));
    list.remove_prefix(std::min(list.size() - 1, list.find(' ')) + 1);
  }
}

}  // namespace

std::optional<Atom> plain_atom(std::string_view spelling) {
  static const auto table = [] {
    std::unordered_map<std::string_view, const Spellings*> all;
    for (const Spellings& row : symbols)
      for_each_word(row.all, [&](std::string_view one) { all[one] = &row; });
    return all;
  }();
  if (const std::string base = letter_spelled(spelling); !base.empty())
    return Atom{.kind = Atom::Kind::letter, .word = base, .name = {base}};
  const auto found = table.find(spelling);
  if (found == table.end()) return std::nullopt;
  const Spellings& row = *found->second;
  const std::string own(!row.word.empty() ? row.word
                                          : spelling.substr(spelling.starts_with('\\') ? 1 : 0));
  return Atom{.kind = row.kind, .word = own, .name = {own}, .side = row.side};
}

Command command_named(std::string_view spelling) {
  static const auto table = [] {
    std::unordered_map<std::string_view, Command> all{{"\\ ", {Role::nothing}},
                                                      {closes_environment, {Role::nothing}}};
    for (const auto& row : commands)
      for_each_word(row.second, [&](std::string_view one) { all[one] = row.first; });
    return all;
  }();
  const auto found = table.find(spelling);
  return found == table.end() ? Command() : found->second;
}

int arguments_of(std::string_view command) { return command_named(command).arguments; }

bool has_option(std::string_view command) {
  return is_among(
      command,
      R"( \sqrt \smash \smashoperator \color \textcolor \cfrac \cite \underbracket \overbracket )");
}

bool is_known_command(std::string_view command) {
  return command_named(command).role != Role::none || plain_atom(command);
}

bool is_known_environment(std::string_view name) {
  if (name.ends_with('*')) name.remove_suffix(1);
  return is_among(name, display_environments) ||
         is_among(name,
                  " split aligned alignedat gathered multlined array subarray cases dcases matrix "
                  "pmatrix bmatrix smallmatrix ");
}

}  // namespace lemmacheck::detail::latex
