#pragma once

// All that a claim's file includes, besides the algorithms it is about.
//
//   LEMMA("log.linear", .source = "My paper", .statement = R"(\ln(1 + x) \le x)") {
//     const T x = given("x", reals(-1, 100).open_below());
//     CLAIM(log(1 + x) <= x);
//   }
//
// The arguments after the id are the fields of `About`, in their order. The body sees the
// names of namespace lemmacheck, and is compiled with T as `double` and as `Real`.

#include <lemmacheck/claim/claim.hpp>
#include <lemmacheck/claim/detail/capture.hpp>

#define LEMMACHECK_DETAIL_JOIN_NOW(a, b) a##b
#define LEMMACHECK_DETAIL_JOIN(a, b) LEMMACHECK_DETAIL_JOIN_NOW(a, b)
#define LEMMACHECK_DETAIL_UNIQUE LEMMACHECK_DETAIL_JOIN(lemmacheck_claim_, __COUNTER__)

#define LEMMACHECK_DETAIL_DEFINE(body, claim_kind, claim_id, ...)                          \
  using namespace ::lemmacheck;                                                            \
  template <::lemmacheck::ClaimScalar T>                                                   \
  static void body(::lemmacheck::Trial<T>& given);                                         \
  static const ::lemmacheck::Registration LEMMACHECK_DETAIL_JOIN(body, _registration)([] { \
    return ::lemmacheck::Claim{.id = claim_id,                                             \
                               .kind = ::lemmacheck::Kind::claim_kind,                     \
                               .about = {__VA_ARGS__},                                     \
                               .file = __FILE__,                                           \
                               .line = __LINE__,                                           \
                               .in_double = body<double>,                                  \
                               .in_real = body<::lemmacheck::Real>};                       \
  });                                                                                      \
  template <::lemmacheck::ClaimScalar T>                                                   \
  static void body([[maybe_unused]] ::lemmacheck::Trial<T>& given)

/// A statement that should hold.
#define LEMMA(id, ...) LEMMACHECK_DETAIL_DEFINE(LEMMACHECK_DETAIL_UNIQUE, lemma, id, __VA_ARGS__)

/// A statement known to be false. It passes if its `.witness` is certified to break it.
#define ERRATUM(id, ...) \
  LEMMACHECK_DETAIL_DEFINE(LEMMACHECK_DETAIL_UNIQUE, erratum, id, __VA_ARGS__)

/// A step that is wording, with the reason in `.note`. It has no body, and ends in a semicolon.
#define REMARK(claim_id, ...)                                           \
  using namespace ::lemmacheck;                                         \
  static const ::lemmacheck::Registration LEMMACHECK_DETAIL_UNIQUE([] { \
    return ::lemmacheck::Claim{.id = claim_id,                          \
                               .kind = ::lemmacheck::Kind::remark,      \
                               .about = {__VA_ARGS__},                  \
                               .file = __FILE__,                        \
                               .line = __LINE__};                       \
  })

/// A relation or a chain of them. Vectors and matrices compare entry by entry.
#define CLAIM(...)                                                                         \
  do {                                                                                     \
    static constexpr ::lemmacheck::Site lemmacheck_site{__FILE__, __LINE__, #__VA_ARGS__}; \
    (::lemmacheck::detail::capture(given, lemmacheck_site, false) <=> __VA_ARGS__).met();  \
  } while (false)

/// Returns from the body unless the relation holds.
#define ASSUME(...)                                                                           \
  do {                                                                                        \
    static constexpr ::lemmacheck::Site lemmacheck_site{__FILE__, __LINE__, #__VA_ARGS__};    \
    if (!(::lemmacheck::detail::capture(given, lemmacheck_site, true) <=> __VA_ARGS__).met()) \
      return;                                                                                 \
  } while (false)
