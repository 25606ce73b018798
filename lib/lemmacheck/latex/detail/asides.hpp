#pragma once

// What the words and the short formulas beside a relation are there for.

#include <lemmacheck/latex/detail/atoms.hpp>

namespace lemmacheck::detail::latex {

/// A \text of just one of these is prose, and no name.
inline constexpr std::string_view words_of_prose =
    " and or if for when whenever provided assuming given otherwise else where with since because "
    "by so then hence thus therefore not implies iff whp ";

bool has_relation(Span atoms);
/// At any depth.
bool has_formula(Span atoms);
Span from_first_printed(Span atoms);
/// In lower case: the words of prose at the start of the atoms, or of the brackets there.
std::vector<std::string> opening_words(Span atoms);

/// Such as "with probability", after which the relation need not hold in every case.
bool weakens(std::string_view prose);
/// The same, or words that make the relation part of another claim.
bool changes_the_claim(Span aside);
/// It begins with "for", "if" or a quantifier.
bool introduces_condition(Span atoms);
/// It begins with "for all" or a quantifier.
bool is_universal(Span atoms);
/// Such as t = 1, ..., T or x, y in [0, 1].
bool gives_a_range(Span atoms);
/// Such as x >= 0, which may be a claim as well.
bool may_be_a_condition(Span atoms);
/// Such as (ii), (3) or (x >= 0).
bool is_remark_in_brackets(const Atom& atom);

}  // namespace lemmacheck::detail::latex
