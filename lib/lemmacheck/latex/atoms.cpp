// From a formula's tokens to what they print.
#include <lemmacheck/latex/detail/atoms.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include <lemmacheck/latex/detail/asides.hpp>
#include <lemmacheck/latex/detail/sources.hpp>

namespace lemmacheck::detail::latex {
namespace {

using Is = Atom::Kind;

constexpr std::string_view spaces = R"( \, \; \: \> ~ \enspace \enskip )";

void append(Atoms& atoms, Atoms more) { std::ranges::move(more, std::back_inserter(atoms)); }

Atom unknown_at(std::string_view place, std::string message, std::string fix = {}) {
  return {.kind = Is::unknown, .word = std::move(message), .place = place, .fix = std::move(fix)};
}

/// Upright letters in a row make one word, which needs no font to tell it from a product.
Atoms in_font(Atoms atoms, std::string_view font) {
  const bool makes_words = font.empty() || is_among(font, " rm sf tt ");
  Atoms dressed;
  bool in_word = false;
  for (Atom& atom : atoms) {
    const bool is_latin = atom.kind == Is::letter &&
                          std::isalpha(static_cast<unsigned char>(atom.word[0])) != 0 &&
                          atom.name.is_bare();
    if (in_word && (is_latin || atom.kind == Is::digit)) {
      dressed.back().word += atom.word;
      dressed.back().name = {dressed.back().word};
      dressed.back().place = spanning(dressed.back().place, atom.place);
      continue;
    }
    in_word = makes_words && is_latin;
    if (atom.kind == Is::digit && atom.word == "1" && atoms.size() <= 2 && !makes_words)
      atom.kind = Is::letter;
    if (atom.kind == Is::letter && !atom.name.is_word() && (atom.name.font.empty() || !makes_words))
      atom.name.font = atom.name.font.empty() || atom.name.font == font
                           ? std::string(font)
                           : atom.name.font + "_" + std::string(font);
    dressed.push_back(std::move(atom));
  }
  return dressed;
}

class Builder {
 public:
  Builder(const Tokens& tokens, std::string_view environment)
      : tokens_(tokens), environment_(environment) {}

  Atoms whole() {
    Atoms atoms = sequence();
    if (!at_end())
      throw Unreadable(peek().place, fmt::format("this {} closes nothing", peek().word));
    return atoms;
  }

 private:
  bool at_end() {
    while (next_ < tokens_.size() && tokens_[next_].kind == Token::Kind::space) ++next_;
    return next_ == tokens_.size();
  }
  const Token& peek() {
    static const Token end;
    return at_end() ? end : tokens_[next_];
  }
  const Token& take() {
    if (at_end()) throw Unreadable(tokens_.back().place, "the formula ends too early");
    return tokens_[next_++];
  }
  bool take_if(std::string_view word) { return peek().is(word) && ++next_ > 0; }

  /// Up to the end of a group or an environment, or a dollar within text.
  Atoms sequence() {
    if (++depth_ > deepest_formula)
      throw Unreadable(
          tokens_[next_ - 1].place,
          fmt::format("this passes the limit of {} levels of nesting", deepest_formula));
    Atoms atoms;
    std::vector<std::size_t> lefts;  // Each \left starts a formula of its own, for \over.
    while (!at_end() && !is_among(peek().word, R"( } \end $ \) )")) {
      if (peek().is("\\left")) lefts.push_back(atoms.size());
      if (peek().is("\\right") && in_denominator_ && lefts.empty()) break;
      if (peek().is("\\right") && !lefts.empty()) lefts.pop_back();
      if (in_denominator_ && is_among(peek().word, R"( & \\ )")) break;
      if (is_among(peek().word, R"( \over \choose )")) {
        add_infix(atoms, lefts.empty() ? 0 : std::min(atoms.size(), lefts.back() + 1));
      } else if (const Command command = command_named(peek().word);
                 command.role == Role::font_switch) {
        take();
        append(atoms, in_font(sequence(), command.value));
      } else {
        add_next(atoms);
      }
    }
    --depth_;
    return atoms;
  }

  void add_infix(Atoms& atoms, std::size_t first) {
    const Token& token = take();
    for (std::size_t i = first; i < atoms.size(); ++i)
      first = atoms[i].kind == Is::row || atoms[i].kind == Is::column ? i + 1 : first;
    const Atoms above(atoms.begin() + static_cast<std::ptrdiff_t>(first), atoms.end());
    atoms.resize(first);
    const bool outside = std::exchange(in_denominator_, true);
    atoms.push_back(
        {Is::layout, token.is("\\over") ? "frac" : "binom", token.place, {above, sequence()}});
    in_denominator_ = outside;
  }

  Atoms group() {
    const Token& opening = take();
    const bool outside = std::exchange(in_denominator_, false);
    Atoms atoms = sequence();
    in_denominator_ = outside;
    if (!take_if("}")) throw Unreadable(opening.place, "this brace is never closed");
    return atoms;
  }

  Atoms argument() {
    if (peek().is("{")) return group();
    if (++depth_ > deepest_formula) throw Unreadable(peek().place, "this is nested too deeply");
    Atoms atoms;
    add_next(atoms);
    --depth_;
    return atoms;
  }

  std::string skipped_group() {
    std::string text;
    int depth = 0;
    do {
      const Token& token = depth > 0 && next_ < tokens_.size() ? tokens_[next_++] : take();
      depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
      if (!token.is("{") && !token.is("}")) text += token.word;
    } while (depth > 0);
    return text;
  }

  void add_next(Atoms& atoms) {
    if (peek().is("{")) {
      // 1{,}000 is one number.
      const bool groups_digits = next_ + 2 < tokens_.size() && tokens_[next_ + 1].is(",") &&
                                 tokens_[next_ + 2].is("}") && !atoms.empty() &&
                                 atoms.back().kind == Is::digit;
      append(atoms, group());
      if (groups_digits) atoms.back().kind = Is::digit;
      return;
    }
    const Token& token = take();
    if (is_among(token.word, spaces) || token.is("\\ ")) return add_space(atoms, token);
    if (token.is("^") || token.is("_")) return add_script(atoms, token);
    if (token.is("&")) return atoms.push_back({Is::column, std::string(environment_), token.place});
    if (token.is("\\\\") || token.is("\\cr")) return add_row(atoms, token);
    if (token.is("\\begin")) return add_environment(atoms, token);
    if (const Command command = command_named(token.word); command.role != Role::none)
      return obey(atoms, token, command);
    if (std::optional<Atom> atom = plain_atom(token.word))
      return add_plain(atoms, std::move(*atom), token);
    if (is_among(token.word, R"( \pm \mp \partial \lim \limsup \liminf \bigcup \bigcap \% )"))
      return atoms.push_back(unknown_at(token.place, fmt::format("{} is not read", token.word)));
    while (token.kind == Token::Kind::command && peek().is("{")) skipped_group();
    atoms.push_back(
        token.kind == Token::Kind::command
            ? unknown_at(token.place, fmt::format("unknown command {}", token.word),
                         std::string(token.word))
            : unknown_at(token.place, fmt::format("the character {} has no reading", token.word)));
  }

  /// Several narrow ones make a wide one. Between digits, one parts thousands or two numbers.
  void add_space(Atoms& atoms, const Token& first) {
    int width = first.is("\\,") ? 1 : 2;
    for (; is_among(peek().word, spaces) || peek().is("\\ "); take())
      width += peek().is("\\,") ? 1 : 2;
    std::size_t digits = 0;
    while (next_ + digits < tokens_.size() &&
           is_among(tokens_[next_ + digits].word, " 0 1 2 3 4 5 6 7 8 9 "))
      ++digits;
    if (width > 3) {
      atoms.push_back({Is::gap, "", first.place});
    } else if (digits > 0 && digits != 3 && !atoms.empty() && atoms.back().kind == Is::digit) {
      atoms.push_back({Is::operation, "*", first.place});
    }
  }

  void add_words_of(Atoms& atoms, const Token& token) {
    if (weakens(skipped_group()))
      atoms.push_back(
          unknown_at(token.place, "these words change what is claimed, and cannot be read"));
  }

  void add_plain(Atoms& atoms, Atom atom, const Token& token) {
    atom.place = token.place;
    atom.token = next_ - 1;
    const Atom before = atoms.empty() ? Atom() : Atom{atoms.back().kind, atoms.back().word};
    if (token.is("=") &&
        (before.is(":") || before.is("slash") || before.is("<") || before.is(">"))) {
      atom.word = before.is(":") ? "==" : before.is("slash") ? "!=" : before.word + "=";
      atoms.pop_back();
    } else if (atom.kind == Is::relation && before.is("slash")) {
      atom.word = "not " + atom.word;
      atoms.pop_back();
    } else if (atom.is(":") && before.is("==")) {
      return;
    } else if (atom.is(".") && (before.is(".") || before.is("..."))) {
      atom.word = "...";
      atoms.pop_back();
    } else if (atom.kind == Is::digit && before.is(".")) {
      atoms.back().kind = Is::digit;
    }
    atoms.push_back(std::move(atom));
  }

  void add_script(Atoms& atoms, const Token& token) {
    // A relation's superscript only points to a remark.
    if (token.is("^") && !atoms.empty() && atoms.back().kind == Is::relation)
      return void(argument());
    atoms.push_back({Is::script, std::string(token.word), token.place, {argument()}});
  }

  void add_row(Atoms& atoms, const Token& token) {
    atoms.push_back({Is::row, std::string(environment_), token.place});
    const auto directly = [&](std::string_view word) {
      return next_ < tokens_.size() && tokens_[next_].is(word) && ++next_ > 0;
    };
    directly("*");
    if (!directly("[")) return;
    while (!take().is("]")) {
    }
  }

  void add_environment(Atoms& atoms, const Token& token) {
    const std::string_view braced = take().word;
    const std::string_view name = braced.substr(1, braced.find_first_of("*}") - 1);
    if (is_among(name, " aligned alignedat gathered multlined array ") &&
        next_ + 2 < tokens_.size() && peek().is("[") &&
        is_among(tokens_[next_ + 1].word, " t b c ") && tokens_[next_ + 2].is("]"))
      next_ += 3;
    if (is_among(name, " alignedat array subarray ")) skipped_group();
    const std::string_view outside = std::exchange(environment_, name);
    Atoms inside = sequence();
    environment_ = outside;
    if (!take_if("\\end") || !take().is(braced))
      throw Unreadable(token.place, fmt::format("this {} is never ended", name));
    if (!is_known_environment(name))
      return atoms.push_back(unknown_at(token.place, fmt::format("unknown environment {}", name)));
    const bool is_matrix = name.ends_with("matrix");
    const bool has_one_brace = name == "array" && !atoms.empty() &&
                               atoms.back().is(Is::opening, "{") && peek().is("\\right") &&
                               next_ + 1 < tokens_.size() && tokens_[next_ + 1].is(".");
    if (has_one_brace) atoms.pop_back();
    if (!is_matrix && !name.ends_with("cases") && !has_one_brace) {
      for (Atom& atom : inside)
        atom = name == "subarray" && atom.kind == Is::row ? Atom{Is::sign, ",", atom.place} : atom;
      // After an opening bracket, the rows of an array are cases or a matrix, and no continuation.
      if (name == "array" && !atoms.empty() &&
          (atoms.back().kind == Is::opening || atoms.back().kind == Is::bar))
        return atoms.push_back(
            unknown_at(token.place, "an array in brackets is not read; write cases or pmatrix"));
      return append(atoms, std::move(inside));
    }
    Atom table{Is::layout, is_matrix ? "matrix" : "cases", token.place};
    for (const Span row : split(inside, [](const Atom& a) { return a.kind == Is::row; })) {
      if (row.empty()) continue;
      const std::vector<Span> cells =
          split(row, [](const Atom& a) { return a.kind == Is::column; });
      if (table.side > 0 && table.side != std::ssize(cells))
        return atoms.push_back(
            unknown_at(place_of(row), "this row has another number of cells than the first"));
      table.side = static_cast<int>(cells.size());
      for (const Span cell : cells) table.parts.emplace_back(cell.begin(), cell.end());
    }
    atoms.push_back(std::move(table));
  }

  void add_sized(Atoms& atoms, std::string_view side) {
    if (take_if(".")) return;
    const bool is_angle = peek().is("<") || peek().is(">");
    if (is_angle && side != "m" && !side.empty()) {
      const Token& token = take();
      return add_plain(atoms, *plain_atom(token.is("<") ? "⟨" : "⟩"), token);
    }
    if (const auto atom = plain_atom(peek().word); atom && atom->kind == Is::bar) {
      add_plain(atoms, side == "m" && atom->word == "|" ? *plain_atom("\\mid") : *atom, take());
      if (side == "l" || side == "r") atoms.back().side = side == "l" ? -1 : 1;
    }
  }

  void add_text(Atoms& atoms, const Token& token, std::string_view font) {
    Atom prose{.kind = Is::prose, .place = token.place, .parts = {{}}};
    Atoms& pieces = prose.parts[0];
    take();
    bool in_word = false;
    for (int depth = 0; next_ < tokens_.size() && (depth > 0 || !tokens_[next_].is("}"));) {
      const Token& part = tokens_[next_++];
      depth += part.is("{") ? 1 : part.is("}") ? -1 : 0;
      if (part.is("$") || part.is("\\(")) {
        append(pieces, sequence());
        if (!take_if("$") && !take_if("\\)"))
          throw Unreadable(part.place, "this formula is never closed");
      }
      if (is_among(part.word, " { } ") ||
          is_among(part.word, R"( \rm \bf \it \em \sc \normalfont \upshape \xspace )"))
        continue;
      const bool is_letter =
          part.kind == Token::Kind::character && !is_among(part.word, " $ ~ , . : ; ");
      if (is_letter && !in_word) pieces.push_back({.kind = Is::word, .place = part.place});
      if (is_letter) pieces.back().word += part.word;
      if (is_among(part.word, " , . : ; "))
        pieces.push_back({Is::sign, std::string(part.word), part.place});
      in_word = is_letter;
      prose.word += is_letter || is_among(part.word, " , . : ; ") ? part.word : " ";
    }
    take();
    const bool is_name =
        !prose.word.empty() &&
        std::ranges::all_of(prose.word, [](unsigned char c) { return std::isalnum(c) != 0; }) &&
        std::isalpha(static_cast<unsigned char>(prose.word[0])) != 0 &&
        !is_among(prose.word, words_of_prose);
    if (is_name) {
      atoms.push_back({.kind = Is::letter,
                       .word = prose.word,
                       .place = token.place,
                       .name = {prose.word, prose.word.size() > 1 ? "" : std::string(font)},
                       .side = 1});
    } else if (std::ranges::count(pieces, Is::word, &Atom::kind) == 0) {
      append(atoms, std::move(pieces));
    } else {
      atoms.push_back(std::move(prose));
    }
  }

  void add_accent(Atoms& atoms, const Token& token, std::string_view accent) {
    Atoms inside = argument();
    const auto is_script = [](const Atom& a) { return a.kind == Is::script || a.is("'"); };
    if (inside.empty() || inside[0].kind != Is::letter ||
        !std::all_of(inside.begin() + 1, inside.end(), is_script))
      return atoms.push_back(
          unknown_at(token.place, fmt::format("{} is read only as part of a name", token.word)));
    inside[0].name.accents.emplace_back(accent);
    inside[0].place = spanning(token.place, inside[0].place);
    append(atoms, std::move(inside));
  }

  void add_stack(Atoms& atoms, const Token& token, std::string_view script) {
    Atoms mark = argument();
    Atoms base = argument();
    if (base.size() == 1 && (base[0].kind == Is::relation || base[0].kind == Is::connective)) {
      std::string words;
      for (const Atom& atom : mark) words += atom.word;
      if (is_among(words, " d D law ") || weakens(words))
        base[0].word = "a relation in law, or with high probability,";
    } else if (!base.empty() && (base[0].is("sum") || base[0].is("prod") ||
                                 base[0].name.is_word() || base[0].name.font == "bb")) {
      base.push_back({Is::script, std::string(script), token.place, {std::move(mark)}});
    } else {
      base = {unknown_at(token.place,
                         fmt::format("{} is read only on a relation or an operator", token.word))};
    }
    append(atoms, std::move(base));
  }

  void add_brace(Atoms& atoms, const Token& token, std::string_view script) {
    Atoms inside = argument();
    if (take_if(script)) peek().is("{") ? void(skipped_group()) : void(argument());
    if (!inside.empty() && (inside[0].is("+") || inside[0].is("-")))
      return append(atoms, std::move(inside));
    atoms.push_back({Is::group, "", token.place, {std::move(inside)}});
  }

  void obey(Atoms& atoms, const Token& token, const Command& command) {
    Atoms option;
    if (has_option(token.word) && take_if("[")) {
      token.is("\\sqrt") ? void(option = group()) : void(skipped_group());
      take();
    }
    switch (command.role) {
      case Role::wrapper:
        if (command.arguments > 1) skipped_group();
        return append(atoms, argument());
      case Role::sizing:
        return add_sized(atoms, command.value);
      case Role::dimension:
        while (is_among(peek().word, " - . 0 1 2 3 4 5 6 7 8 9 ")) take();
        take();
        take();
        return;
      case Role::gap:
        if (command.arguments == 0 || !skipped_group().starts_with('-'))
          atoms.push_back({Is::gap, "", token.place});
        return;
      case Role::layout:
        atoms.push_back({Is::layout, std::string(command.value), token.place});
        for (int i = 0; i < command.arguments; ++i) atoms.back().parts.push_back(argument());
        if (!option.empty()) atoms.back().parts.push_back(std::move(option));
        return;
      case Role::accent:
        return add_accent(atoms, token, command.value);
      case Role::font:
        return append(atoms, in_font(argument(), command.value));
      case Role::text:
        return add_text(atoms, token, command.value);
      case Role::interlude:
        add_words_of(atoms, token);
        return atoms.push_back({Is::row, std::string(environment_), token.place});
      case Role::reference:
        return atoms.push_back(
            {Is::prose, "see " + skipped_group(), token.place, {{{Is::word, "see", token.place}}}});
      case Role::label:
        return atoms.push_back({Is::label, skipped_group(), token.place});
      case Role::stack:
        return add_stack(atoms, token, command.value);
      case Role::brace:
        return add_brace(atoms, token, command.value);
      case Role::lines:
        for (Atom& atom : argument())
          atoms.push_back(atom.kind == Is::row ? Atom{Is::sign, ",", atom.place} : std::move(atom));
        return;
      case Role::none:
      case Role::nothing:
      case Role::font_switch:
        break;
    }
    if (command.arguments > 0) add_words_of(atoms, token);
  }

  const Tokens& tokens_;
  std::string_view environment_;
  std::size_t next_ = 0;
  int depth_ = 0;
  bool in_denominator_ = false;
};

}  // namespace

Atoms atoms_of(const Tokens& tokens, std::string_view environment) {
  return with_brackets_paired(Builder(tokens, environment).whole());
}

std::vector<Span> split(Span atoms, const std::function<bool(const Atom&)>& is_between) {
  std::vector<Span> pieces;
  for (auto first = atoms.begin(); true; ++first) {
    const auto last = std::find_if(first, atoms.end(), is_between);
    pieces.emplace_back(first, last);
    if ((first = last) == atoms.end()) return pieces;
  }
}

std::string_view place_of(Span atoms) {
  return atoms.empty() ? std::string_view() : spanning(atoms.front().place, atoms.back().place);
}

}  // namespace lemmacheck::detail::latex
