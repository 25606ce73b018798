#include <lemmacheck/latex/detail/names.hpp>

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace lemmacheck::detail::latex {
namespace {

struct Letter {
  std::string_view letter;
  std::string_view command;
  std::string_view variant{};  ///< Another shape of it, which a declaration may use.
};

// clang-format off
constexpr Letter greek[] = {
    {"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "varepsilon", "ϵ"}, {"ε", "epsilon"},
    {"ζ", "zeta"}, {"η", "eta"}, {"θ", "theta"}, {"ϑ", "vartheta"}, {"ι", "iota"}, {"κ", "kappa"},
    {"λ", "lambda"}, {"μ", "mu", "µ"}, {"ν", "nu"}, {"ξ", "xi"}, {"π", "pi"}, {"ρ", "rho"}, {"ϱ", "varrho"},
    {"σ", "sigma"}, {"ς", "varsigma"}, {"τ", "tau"}, {"υ", "upsilon"}, {"φ", "varphi"}, {"ϕ", "phi", "φ"},
    {"χ", "chi"}, {"ψ", "psi"}, {"ω", "omega"}, {"Γ", "Gamma"}, {"Δ", "Delta"}, {"Θ", "Theta"},
    {"Λ", "Lambda"}, {"Ξ", "Xi"}, {"Π", "Pi"}, {"Σ", "Sigma"}, {"Υ", "Upsilon"}, {"Φ", "Phi"}, {"Ψ", "Psi"},
    {"Ω", "Omega"}, {"ℓ", "ell"}};
constexpr std::pair<std::string_view, std::string_view> combining[] = {
    {"hat", "\u0302"}, {"tilde", "\u0303"}, {"bar", "\u0304"}, {"breve", "\u0306"}, {"dot", "\u0307"}, {"ddot", "\u0308"}};
constexpr std::pair<std::string_view, std::string_view> dressings[] = {
    {"bold", "mathbf"}, {"cal", "mathcal"}, {"scr", "mathscr"}, {"bb", "mathbb"}, {"frak", "mathfrak"},
    {"rm", "mathrm"}, {"sf", "mathsf"}, {"tt", "mathtt"}, {"under", "underline"}};
// clang-format on
constexpr std::string_view lookalikes = "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΧXοo₀0₁1₂2₃3₄4₅5₆6₇7₈8₉9";

using Words = std::vector<std::string>;

std::string normalised(const std::string& text,
                       utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> made(
      form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return made ? reinterpret_cast<const char*>(made.get()) : text;
}

Words spellings_of_letter(const std::string& letter) {
  Words all{letter};
  for (const Letter& row : greek) {
    if (row.letter != letter) continue;
    all.emplace_back(row.command);
    if (!row.variant.empty()) all.emplace_back(row.variant);
  }
  return all;
}

Words each_with_each(const Words& starts, const Words& ends) {
  Words all;
  for (const std::string& start : starts) {
    for (const std::string& end : ends) all.push_back(start + end);
  }
  return all;
}

Words spellings_of_subscript(const std::string& subscript) {
  Words all = each_with_each({"_"}, spellings_of_letter(subscript));
  if (subscript.find_first_not_of("0123456789") != subscript.npos) return all;
  std::string lowered;
  for (const char digit : subscript)
    lowered += fmt::format("\xE2\x82{}", static_cast<char>(0x80 + digit - '0'));
  all.insert(all.end(), {subscript, lowered});
  return all;
}

std::string letters(std::string_view word, std::string_view font_of_a_word) {
  const auto command_for = [](std::string_view letter) -> std::string {
    auto row = std::ranges::find(greek, letter, &Letter::letter);
    if (row == std::end(greek))
      row = std::ranges::find_if(
          greek, [&](const Letter& l) { return l.command == letter || l.variant == letter; });
    return row == std::end(greek) || letter.empty() ? "" : fmt::format("\\{} ", row->command);
  };
  if (std::string whole = command_for(word); !whole.empty()) return whole;
  std::string out;
  int count = 0;
  for (; !word.empty(); ++count) {
    const std::string_view letter =
        word.substr(0, std::max(1, std::countl_one(static_cast<unsigned char>(word[0]))));
    word.remove_prefix(letter.size());
    if (const std::string command = command_for(letter); !command.empty()) {
      out += command;
    } else if (letter.size() > 1) {
      const std::size_t at = lookalikes.find(letter);
      out += at == letter.npos ? '?' : lookalikes[at + letter.size()];
    } else {
      out += letter == "_" ? "\\_" : letter;
    }
  }
  return count > 1 && out.find_first_not_of("0123456789") != out.npos
             ? fmt::format("\\{}{{{}}}", font_of_a_word, out)
             : out;
}

std::string dressed(std::string_view dressing, const std::string& text) {
  const auto named =
      std::ranges::find(dressings, dressing, &std::pair<std::string_view, std::string_view>::first);
  const bool is_greek = dressing == "bold" && text.starts_with('\\');
  return fmt::format("\\{}{{{}}}",
                     is_greek                       ? "boldsymbol"
                     : named == std::end(dressings) ? dressing
                                                    : named->second,
                     text);
}

}  // namespace

std::string letter_spelled(std::string_view word) {
  if (word.size() == 1)
    return std::string(std::isalpha(static_cast<unsigned char>(word[0])) != 0 ? word : "");
  for (const Letter& row : greek) {
    if (word == row.letter || (word.starts_with('\\') && word.substr(1) == row.command))
      return std::string(row.letter);
  }
  return word == "ϵ" ? "ε" : "";
}

std::vector<std::string> spellings_of(const Name& name) {
  Words all = spellings_of_letter(name.base);
  for (const std::string& accent : name.accents) {
    Words forms{"_" + accent, accent};
    for (const auto& [word, character] : combining) {
      if (word == accent) forms.emplace(forms.begin(), character);
    }
    all = each_with_each(all, forms);
  }
  // A keyboard gives ĝ as one character, and claim files take those up to ž.
  if (const std::string composed = name.accents.empty() ? all[0] : normalised(all[0], utf8proc_NFC);
      composed != all[0] && static_cast<unsigned char>(composed[0]) <= 0xC5)
    all.insert(all.begin(), composed);
  if (!name.font.empty()) all = each_with_each(all, {"_" + name.font});
  if (!name.mark.empty()) all = each_with_each(all, {"_" + name.mark, name.mark});
  const std::string primes(name.primes, '\'');
  if (name.subscript.empty()) return each_with_each(all, {primes});
  Words ends = each_with_each(spellings_of_subscript(name.subscript), {primes});
  if (!primes.empty()) ends.push_back(primes + "_" + name.subscript);
  return each_with_each(all, ends);
}

std::string as_latex(const Name& name) {
  std::string text = letters(name.base, "mathit");
  if (!name.font.empty()) text = dressed(name.font, text);
  for (const std::string& accent : name.accents) text = dressed(accent, text);
  if (!name.subscript.empty())
    text = fmt::format("{{{}}}_{{{}}}", text, letters(name.subscript, "mathit"));
  if (!name.mark.empty())
    text = fmt::format("{{{}}}^{{{}}}", text,
                       name.mark == "star"   ? "*"
                       : name.mark == "plus" ? "+"
                                             : "-");
  return name.primes > 0 && text.ends_with('}')
             ? fmt::format("{{{}}}{}", text, std::string(name.primes, '\''))
             : text + std::string(name.primes, '\'');
}

std::string name_as_latex(std::string_view spelling) {
  Name name;
  std::string word = normalised(std::string(spelling), utf8proc_NFD);
  name.primes = static_cast<int>(std::erase(word, '\''));
  for (const auto& [accent, character] : combining) {
    if (const std::size_t at = word.find(character); at != word.npos) {
      word.erase(at, character.size());
      name.accents.emplace_back(accent);
    }
  }
  const auto take = [&](std::string_view part) {
    const std::size_t at = (word + "_").find(fmt::format("_{}_", part), 1);
    if (at != word.npos) word.erase(at, part.size() + 1);
    return at != word.npos;
  };
  for (const char* accent : {"hat", "tilde", "bar", "check", "vec", "under"}) {
    if (take(accent)) name.accents.emplace_back(accent);
  }
  for (const auto& [font, command] : dressings)
    name.font = name.font.empty() && take(font) ? font : name.font;
  for (const char* mark : {"star", "plus", "minus"})
    name.mark = name.mark.empty() && take(mark) ? mark : name.mark;
  // b1, b₁ and b_1 all get a subscript.
  const std::size_t split = std::min(word.find_first_of("_0123456789"), word.find("\xE2\x82"));
  const bool has_subscript = split > 0 && split != word.npos && word.substr(split) != "_";
  name.base = word.substr(0, has_subscript ? split : word.npos);
  if (has_subscript) name.subscript = word.substr(split + (word[split] == '_' ? 1 : 0));
  return as_latex(name);
}

}  // namespace lemmacheck::detail::latex
