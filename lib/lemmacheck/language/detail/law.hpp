#pragma once

// What follows `~`. Each law is one class in laws.cpp.

#include <lemmacheck/language/detail/function.hpp>

namespace lemmacheck::detail::language {

inline constexpr std::string_view usual_laws =
    "a law is a vector of probabilities, bernoulli(p), binomial(n, p), uniform({-1, 1}), "
    "uniform(1..K), uniform([a, b]), normal(mean, variance), exponential(rate), beta(a, b) or "
    "gumbel()";

template <Number T>
struct Weighted {
  T value;
  T weight;
};

/// The randomness of one draw in one run, as a generator of the standard library.
class Coins {
 public:
  using result_type = std::uint64_t;

  /// `uniform` is the first that it gives.
  Coins(double uniform, std::uint64_t seed, std::uint64_t run, std::uint64_t draw)
      : uniform_(uniform), seed_(seed), run_(run), draw_(draw) {}

  /// From [0, 1). A law uses this or the generator, and not both.
  double uniform() const { return uniform_; }
  result_type operator()();
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return (result_type{1} << 53) - 1; }

 private:
  double uniform_;
  std::uint64_t seed_;
  std::uint64_t run_;
  std::uint64_t draw_;
  std::uint64_t used_ = 0;
};

struct Law {
  enum class Takes { numbers, weights, domain };

  template <Number T>
  using Parameters = std::span<const T>;
  /// What is certainly wrong with the parameters, or null.
  template <ClaimScalar T>
  using Fault = const char* (*)(Parameters<T>);
  /// The least and the largest outcome, which may be infinite.
  template <ClaimScalar T>
  using Ends = std::pair<T, T> (*)(Parameters<T>);
  template <Number T>
  using List = std::vector<Weighted<T>> (*)(Parameters<T>);

  /// Those over a domain are named as its family is: "..", "[]" and "{}".
  std::string_view name;
  Takes takes;
  int arguments;
  int bounding;  ///< How many of the first parameters its ends depend on.
  Notation notation;
  std::tuple<Fault<double>, Fault<Real>> fault;
  std::tuple<Ends<double>, Ends<Real>> ends;
  std::tuple<List<double>, List<Real>, List<Symbol>> list;  ///< Null if it is continuous.
  double (*sample)(Parameters<double>, Coins&);

  bool is_finite() const { return std::get<0>(list) != nullptr; }
};

const std::vector<Law>& all_laws();
/// Null if there is none.
const Law* law_named(std::string_view name);
bool names_a_law(std::string_view word);
std::optional<Moment> moment_named(std::string_view word);

/// Throws `Undefined` unless the parameters may be those of a law.
template <ClaimScalar T>
void require_law(const Law& law, std::span<const T> parameters) {
  if (const char* fault = std::get<Law::Fault<T>>(law.fault)(parameters)) throw Undefined(fault);
}

/// Of a finite law, with weights that may be 0. Throws `TooManyOutcomes` past a limit.
template <Number T>
std::vector<Weighted<T>> outcomes_of(const Law& law, std::span<const T> parameters) {
  if constexpr (ClaimScalar<T>) require_law(law, parameters);
  return std::get<Law::List<T>>(law.list)(parameters);
}

}  // namespace lemmacheck::detail::language
