#pragma once

// The grammar of a claim file. It never goes back over a captured piece, except by `at`.

#include <tao/pegtl.hpp>
#include <utility>

#include <lemmacheck/text/detail/syntax.hpp>

namespace lemmacheck::detail::grammar {

using namespace tao::pegtl;

inline constexpr int deepest_nesting = 200;

// clang-format off
enum class Expected {
  statement, end_of_line, name, in, equals, domain, dots, comma, interval_end, value, relation,
  parenthesis, bracket, brace, less_nesting
};
// clang-format on

/// It carries the place, since the input is rewound as the stack unwinds.
struct Missing {
  Expected expected;
  const char* place;
};

struct Reader : memory_input<tracking_mode::lazy, eol::lf, const char*> {
  Reader(std::string_view text, Syntax& root)
      : memory_input(text.data(), text.size(), ""), parent(&root), token_end(text.data()) {}

  Syntax* parent;
  const char* token_end;
  int depth = 0;
  int brackets = 0;
};

/// A rule that consumes nothing, and whose outcome `Function` gives.
template <bool (*Function)(Reader&)>
struct inspect {
  static bool match(Reader& in) { return Function(in); }
};

template <Expected What>
bool report(Reader& in) {
  throw Missing{What, in.current()};
}
inline bool note_end(Reader& in) {
  in.token_end = in.current();
  return true;
}
inline bool in_brackets(Reader& in) { return in.brackets > 0; }

template <class Rule, Expected What>
struct expect : sor<Rule, inspect<report<What>>> {};

/// Adds a `Syntax` for what the rules match.
template <Form F, class... Rules>
struct capture {
  template <apply_mode A, rewind_mode, template <class...> class Action,
            template <class...> class Control>
  static bool match(Reader& in) {
    Syntax made{F};
    const char* const begin = in.current();
    Syntax* const parent = std::exchange(in.parent, &made);
    const bool matched =
        Control<seq<Rules...>>::template match<A, rewind_mode::required, Action, Control>(in);
    in.parent = parent;
    if (!matched || A == apply_mode::nothing) return matched;
    made.text = {begin, std::max(begin, in.token_end)};
    const bool lone = F == Form::chain && made.parts.size() == 1;
    parent->parts.push_back(std::move(lone ? made.parts[0] : made));
    return true;
  }
};

/// One level down, within `Brackets` more brackets.
template <int Brackets, class... Rules>
struct nested {
  template <apply_mode A, rewind_mode M, template <class...> class Action,
            template <class...> class Control>
  static bool match(Reader& in) {
    if (++in.depth > deepest_nesting) throw Missing{Expected::less_nesting, in.current()};
    in.brackets += Brackets;
    const bool matched = Control<seq<Rules...>>::template match<A, M, Action, Control>(in);
    in.brackets -= Brackets;
    --in.depth;
    return matched;
  }
};

// A statement goes on past a line's end within brackets, after an operator and after a backslash.
struct space : sor<one<' ', '\t', '\f'>, utf8::one<0xA0, 0x202F, 0x3000, 0xFEFF>,
                   utf8::range<0x2000, 0x200B>, seq<one<'\\'>, star<blank>, one<'\n'>>,
                   seq<one<'#'>, star<not_one<'\n'>>>> {};
struct gap : star<sor<space, one<'\n'>>> {};
struct padding : star<sor<space, seq<inspect<in_brackets>, one<'\n'>>>> {};
template <class... Rules>
struct token : seq<Rules..., inspect<note_end>, padding> {};
template <class... Rules>
struct infix : seq<Rules..., inspect<note_end>, gap> {};
template <char Open, class Body, char Close, Expected What>
struct enclosed : token<infix<one<Open>>, nested<1, Body, expect<one<Close>, What>>> {};
template <class Body>
struct in_parentheses : enclosed<'(', Body, ')', Expected::parenthesis> {};
template <class Body>
struct in_square_brackets : enclosed<'[', Body, ']', Expected::bracket> {};

struct letter : sor<identifier_first, utf8::ranges<0x391, 0x3A9, 0x3B1, 0x3C9>,
                    utf8::one<U'ϵ', U'ϑ', U'ϕ', U'ϱ', U'ℓ', U'µ'>> {};
struct name_part : sor<letter, digit, one<'\''>, utf8::range<U'₀', U'₉'>> {};
template <char... Letters>
struct word : seq<string<Letters...>, not_at<name_part>> {};
struct for_word : word<'f', 'o', 'r'> {};
struct in_word : word<'i', 'n'> {};
struct let_word : word<'l', 'e', 't'> {};
struct assume_word : word<'a', 's', 's', 'u', 'm', 'e'> {};
struct claim_word : word<'c', 'l', 'a', 'i', 'm'> {};
struct reserved : sor<for_word, in_word, let_word, assume_word, claim_word> {};
struct name : capture<Form::name, not_at<reserved>,
                      token<sor<seq<letter, star<name_part>>, utf8::one<U'∞'>>>> {};

struct minus_sign : utf8::one<U'-', U'−', U'–'> {};
struct mantissa : sor<seq<plus<digit>, opt<one<'.'>, not_at<one<'.'>>, star<digit>>>,
                      seq<one<'.'>, plus<digit>>> {};
struct number
    : capture<Form::number,
              token<mantissa, opt<one<'e', 'E'>, opt<sor<one<'+'>, minus_sign>>, plus<digit>>>> {};
template <Form F, class... Spellings>
struct sign : capture<F, infix<sor<Spellings...>>> {};
struct comma : infix<one<','>> {};
struct dots : infix<two<'.'>, not_at<one<'.'>>> {};
struct in_sign : expect<infix<sor<in_word, utf8::one<U'∈'>>>, Expected::in> {};
struct power_sign : sor<one<'^'>, two<'*'>> {};

struct expression;
struct factor;
struct value : expect<expression, Expected::value> {};
struct values : list<value, comma> {};
struct generator : capture<Form::generator, infix<for_word>, expect<name, Expected::name>, in_sign,
                           value, expect<dots, Expected::dots>, value> {};
struct arguments : seq<value, sor<plus<generator>, star<comma, value>>> {};
struct call : capture<Form::call, at<name, one<'('>>, name, in_parentheses<arguments>> {};
struct primary : sor<number, call, name, capture<Form::parentheses, in_parentheses<value>>,
                     capture<Form::list, in_square_brackets<arguments>>> {};
struct indexed
    : capture<Form::chain, primary, star<capture<Form::subscript, in_square_brackets<values>>>> {};
struct next_factor : nested<0, expect<factor, Expected::value>> {};
struct factor
    : sor<capture<Form::negation, infix<minus_sign>, next_factor>,
          seq<infix<one<'+'>>, next_factor>,
          capture<Form::chain, indexed, opt<sign<Form::power, power_sign>, next_factor>>> {};
struct product_sign : sor<sign<Form::times, utf8::one<U'*', U'×', U'·', U'⋅', U'∗'>>,
                          sign<Form::over, utf8::one<U'/', U'÷'>>, sign<Form::at, one<'@'>>> {};
struct term : capture<Form::chain, factor, star<product_sign, expect<factor, Expected::value>>> {};
struct sum_sign : sor<sign<Form::plus, one<'+'>>, sign<Form::minus, minus_sign>> {};
struct expression : capture<Form::chain, term, star<sum_sign, expect<term, Expected::value>>> {};

struct relation
    : sor<sign<Form::less_equal, string<'<', '='>, utf8::one<U'≤', U'⩽', U'≦'>>,
          sign<Form::greater_equal, string<'>', '='>, utf8::one<U'≥', U'⩾', U'≧'>>,
          sign<Form::equal, two<'='>>, sign<Form::less, one<'<'>>, sign<Form::greater, one<'>'>>> {
};
struct comparison : seq<value, expect<relation, Expected::relation>, value, star<relation, value>> {
};

template <char Open, char Closed>
struct interval_end : sor<capture<Form::open, one<Open>, inspect<note_end>>,
                          capture<Form::closed, one<Closed>, inspect<note_end>>> {};
struct reals : capture<Form::reals, at<sor<one<'['>, seq<one<'('>, gap, expression, one<','>>>>,
                       interval_end<'(', '['>,
                       token<nested<1, gap, value, expect<comma, Expected::comma>, value,
                                    expect<interval_end<')', ']'>, Expected::interval_end>>>> {};
struct integers : capture<Form::integers, expect<expression, Expected::domain>,
                          expect<dots, Expected::dots>, value> {};
struct family_word : sor<word<'s', 'i', 'm', 'p', 'l', 'e', 'x'>, word<'p', 's', 'd'>> {};
struct family
    : capture<Form::family, at<token<family_word>, one<'('>>, name, in_parentheses<value>> {};
struct sizes : capture<Form::sizes, infix<power_sign>,
                       sor<in_parentheses<values>, expect<indexed, Expected::value>>> {};
struct enclosed_integers : sor<seq<at<one<'('>, gap, expression, dots>, in_parentheses<integers>>,
                               enclosed<'{', integers, '}', Expected::brace>> {};
struct domain : sor<seq<sor<reals, family, enclosed_integers>, opt<sizes>>, integers> {};

struct statement : sor<capture<Form::given, token<for_word>,
                               list<expect<name, Expected::name>, comma>, in_sign, domain>,
                       capture<Form::let, token<let_word>, expect<name, Expected::name>,
                               expect<infix<one<'='>, not_at<one<'='>>>, Expected::equals>, value>,
                       capture<Form::assume, token<assume_word>, comparison>,
                       capture<Form::claim, token<claim_word>, comparison>> {};
struct file : seq<gap, until<eof, expect<statement, Expected::statement>,
                             expect<eolf, Expected::end_of_line>, gap>> {};

struct well_encoded : star<not_at<one<'\0'>>, utf8::any> {};

}  // namespace lemmacheck::detail::grammar
