// The laws, one class each. A class says which parameters it refuses, where its outcomes lie, how
// to sample it and, if it is finite, what its outcomes weigh.
#include <boost/random/beta_distribution.hpp>
#include <boost/random/binomial_distribution.hpp>
#include <boost/random/normal_distribution.hpp>

#include <lemmacheck/game/stream.hpp>
#include <lemmacheck/language/detail/law.hpp>
#include <lemmacheck/language/detail/operations.hpp>
#include <lemmacheck/number/detail/reach.hpp>

namespace lemmacheck::detail::language {
namespace {

using Takes = Law::Takes;
template <Number T>
using Given = std::span<const T>;
template <Number T>
using Outcomes = std::vector<Weighted<T>>;

constexpr Index most_listed = 200'000;
constexpr int all_parameters = std::numeric_limits<int>::max();

/// Only `Real` blames the file, so `double` may forgive its own rounding.
bool is_below(double a, double b) { return !(a >= b - 1e-9); }
bool is_below(const Real& a, const Real& b) { return certainly_less(a, b); }

template <ClaimScalar T>
bool is_no_probability(const T& p) {
  return is_below(p, T(0)) || is_below(T(1), p);
}

bool is_no_integer(double n) { return !(abs(n) < 1e15 && abs(n - std::round(n)) < 1e-9); }
bool is_no_integer(const Real& n) { return n.is_infinite() || ceil(n.lower()) > n.upper(); }

/// Throws `Undecided` if an enclosure leaves it open.
template <ClaimScalar T>
bool is_not_positive(const T& x) {
  return !(x > 0) || !is_finite(x);
}

template <Number T>
Index listed_count(const T& n) {
  if constexpr (std::same_as<T, Symbol>) {
    if (!Circuit::latest()[n].constant)
      throw Unestablished("a mean inside another is over a law whose size depends on a draw");
    return listed_count(Circuit::latest().value<double>(n));
  } else {
    if (to_double(n) > most_listed) throw TooManyOutcomes("a law has too many outcomes to list");
    if constexpr (std::same_as<T, Real>) return n.to_integer();
    return std::llround(to_double(n));
  }
}

template <Number T>
T not_negative(const T& weight) {
  if constexpr (ClaimScalar<T>) return greatest(weight, T(0));
  return weight;
}

/// From (0, 1).
double inner_uniform(const Coins& coins) { return max(coins.uniform(), 0x1p-54); }

struct Categorical {
  static constexpr std::string_view name = "categorical";
  static constexpr Takes takes = Takes::weights;
  static constexpr int arguments = 1, bounding = 0;
  static constexpr Notation notation{.latex = "#a0", .text = "#a0"};

  template <ClaimScalar T>
  static const char* fault(Given<T> p) {
    T total(0);
    for (const T& weight : p) {
      if (is_below(weight, T(0))) return "a weight of a law is negative";
      total += weight;
    }
    const bool off = is_below(total, T(1)) || is_below(T(1), total);
    return off ? "the weights of a law do not sum to 1" : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> p) {
    return {T(1), T(std::ssize(p))};
  }
  template <Number T>
  static Outcomes<T> list(Given<T> p) {
    Outcomes<T> all;
    all.reserve(p.size());
    for (const T& weight : p) all.push_back({T(std::ssize(all) + 1), not_negative(weight)});
    return all;
  }
  // Runs draw it side by side.
  static constexpr std::nullptr_t sample = nullptr;
};

struct Bernoulli {
  static constexpr std::string_view name = "bernoulli";
  static constexpr Takes takes = Takes::numbers;
  static constexpr int arguments = 1, bounding = 0;
  static constexpr Notation notation{.latex = R"(\mathrm{Bernoulli}\left(#0\right))"};

  template <ClaimScalar T>
  static const char* fault(Given<T> p) {
    return is_no_probability(p[0]) ? "bernoulli needs a probability from 0 to 1" : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> /*p*/) {
    return {T(0), T(1)};
  }
  template <Number T>
  static Outcomes<T> list(Given<T> p) {
    return {{T(0), not_negative(T(1) - p[0])}, {T(1), not_negative(p[0])}};
  }
  static double sample(Given<double> p, Coins& coins) { return coins.uniform() < p[0] ? 1 : 0; }
};

struct Binomial {
  static constexpr std::string_view name = "binomial";
  static constexpr Takes takes = Takes::numbers;
  static constexpr int arguments = 2, bounding = 1;
  static constexpr Notation notation{.latex = R"(\mathrm{Binomial}\left(#*\right))"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    const bool wrong = is_no_integer(x[0]) || is_below(x[0], T(0)) || is_no_probability(x[1]);
    return wrong ? "binomial needs a whole number of trials and a probability from 0 to 1"
                 : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> x) {
    return {T(0), x[0]};
  }
  template <Number T>
  static Outcomes<T> list(Given<T> x) {
    const Index n = listed_count(x[0]);
    const T p = not_negative(x[1]);
    const T q = not_negative(T(1) - p);
    Outcomes<T> all(n + 1);
    if constexpr (std::same_as<T, double>) {
      // The factors would overflow, so it goes outward from the mode.
      const Index mode = min(n, static_cast<Index>(p * static_cast<double>(n + 1)));
      const auto odds = [&](Index k) {
        return static_cast<double>(n - k) / static_cast<double>(k + 1);
      };
      double total = all[mode].weight = 1;
      for (Index k = mode; k < n; ++k) total += all[k + 1].weight = all[k].weight * odds(k) * p / q;
      for (Index k = mode; k > 0; --k)
        total += all[k - 1].weight = all[k].weight / odds(k - 1) * q / p;
      for (Weighted<T>& outcome : all) outcome.weight /= total;
    } else {
      T factor(1);
      for (Index k = n; k >= 0; --k, factor = factor * q) all[k].weight = factor;
      factor = T(1);
      for (Index k = 0; k <= n; factor = factor * p * T(n - k) / T(k + 1), ++k)
        all[k].weight = all[k].weight * factor;
    }
    for (Index k = 0; k <= n; ++k) all[k].value = T(k);
    return all;
  }
  static double sample(Given<double> x, Coins& coins) {
    using Distribution = boost::random::binomial_distribution<std::int64_t>;
    return static_cast<double>(Distribution(std::llround(x[0]), std::clamp(x[1], 0.0, 1.0))(coins));
  }
};

struct UniformInterval {
  static constexpr std::string_view name = "[]";
  static constexpr Takes takes = Takes::domain;
  static constexpr int arguments = 2, bounding = 2;
  static constexpr Notation notation{.latex = R"(\mathrm{Uniform}\left[#*\right])",
                                     .text = "uniform([#*])"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    const bool wrong = !is_finite(x[0]) || !is_finite(x[1]) || !(x[0] <= x[1]);
    return wrong ? "uniform needs finite ends, the lower one first" : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> x) {
    return {x[0], x[1]};
  }
  static double sample(Given<double> x, Coins& coins) {
    return std::lerp(x[0], x[1], inner_uniform(coins));
  }
};

struct UniformIntegers : UniformInterval {
  static constexpr std::string_view name = "..";
  static constexpr Notation notation{.latex = R"(\mathrm{Uniform}\{#0, \dots, #1\})",
                                     .text = "uniform(#0..#1)"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    const bool wrong = is_no_integer(x[0]) || is_no_integer(x[1]) || is_below(x[1], x[0]);
    return wrong ? "uniform needs whole ends, the lower one first" : nullptr;
  }
  template <Number T>
  static Outcomes<T> list(Given<T> x) {
    const Index count = listed_count(x[1] - x[0] + T(1));
    const T weight = T(1) / T(count);
    Outcomes<T> all;
    for (Index k = 0; k < count; ++k) all.push_back({x[0] + T(k), weight});
    return all;
  }
  static double sample(Given<double> x, Coins& coins) {
    return std::round(x[0]) + std::floor(coins.uniform() * std::round(x[1] - x[0] + 1));
  }
};

struct UniformSet {
  static constexpr std::string_view name = "{}";
  static constexpr Takes takes = Takes::domain;
  static constexpr int arguments = all_parameters, bounding = all_parameters;
  static constexpr Notation notation{.latex = R"(\mathrm{Uniform}\{#*\})", .text = "uniform({#*})"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    const auto is_number = [](const T& y) { return is_finite(y); };
    return std::ranges::all_of(x, is_number) ? nullptr : "uniform needs finite elements";
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> x) {
    std::pair<T, T> both(x[0], x[0]);
    for (const T& y : x) both = {least(both.first, y), greatest(both.second, y)};
    return both;
  }
  /// An element that is written twice counts once.
  template <Number T>
  static Outcomes<T> list(Given<T> x) {
    Outcomes<T> all;
    T count(0);
    for (const T& y : x) {
      T is_new(1);
      for (const Weighted<T>& earlier : all) {
        if constexpr (ClaimScalar<T>) {
          if (earlier.value == y) is_new = T(0);
        } else {
          is_new = apply("(if)", apply("(==)", earlier.value, y), 0, is_new);
        }
      }
      all.push_back({y, is_new});
      count += is_new;
    }
    for (Weighted<T>& outcome : all) outcome.weight = outcome.weight / count;
    return all;
  }
  static double sample(Given<double> x, Coins& coins) {
    while (true) {
      const auto pick = x.begin() + static_cast<Index>(static_cast<double>(coins()) * 0x1p-53 *
                                                       static_cast<double>(x.size()));
      if (std::find(x.begin(), pick, *pick) == pick) return *pick;
    }
  }
};

struct Gumbel {
  static constexpr std::string_view name = "gumbel";
  static constexpr Takes takes = Takes::numbers;
  static constexpr int arguments = 0, bounding = 0;
  static constexpr Notation notation{.latex = R"(\mathrm{Gumbel})"};

  template <ClaimScalar T>
  static const char* fault(Given<T> /*x*/) {
    return nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> /*x*/) {
    return {-infinity<T>(), infinity<T>()};
  }
  static double sample(Given<double> /*x*/, Coins& coins) {
    return -std::log(-std::log(inner_uniform(coins)));
  }
};

struct Normal : Gumbel {
  static constexpr std::string_view name = "normal";
  static constexpr int arguments = 2, bounding = 2;
  static constexpr Notation notation{.latex = R"(\mathcal{N}\left(#*\right))"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    const bool wrong = !is_finite(x[0]) || !is_finite(x[1]) || x[1] < 0;
    return wrong ? "normal needs a finite mean and a variance of at least 0" : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> x) {
    return certainly_equal(x[1], T(0)) ? std::pair(x[0], x[0]) : Gumbel::ends(x);
  }
  static double sample(Given<double> x, Coins& coins) {
    return x[0] + std::sqrt(x[1]) * boost::random::normal_distribution<>()(coins);
  }
};

struct Exponential {
  static constexpr std::string_view name = "exponential";
  static constexpr Takes takes = Takes::numbers;
  static constexpr int arguments = 1, bounding = 0;
  static constexpr Notation notation{.latex = R"(\mathrm{Exp}\left(#0\right))"};

  template <ClaimScalar T>
  static const char* fault(Given<T> rate) {
    return is_not_positive(rate[0]) ? "exponential needs a positive rate" : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> /*rate*/) {
    return {T(0), infinity<T>()};
  }
  static double sample(Given<double> rate, Coins& coins) {
    return -std::log(inner_uniform(coins)) / rate[0];
  }
};

struct Beta {
  static constexpr std::string_view name = "beta";
  static constexpr Takes takes = Takes::numbers;
  static constexpr int arguments = 2, bounding = 0;
  static constexpr Notation notation{.latex = R"(\mathrm{Beta}\left(#*\right))"};

  template <ClaimScalar T>
  static const char* fault(Given<T> x) {
    return is_not_positive(x[0]) || is_not_positive(x[1]) ? "beta needs positive parameters"
                                                          : nullptr;
  }
  template <ClaimScalar T>
  static std::pair<T, T> ends(Given<T> /*x*/) {
    return {T(0), T(1)};
  }
  static double sample(Given<double> x, Coins& coins) {
    return boost::random::beta_distribution<>(x[0], x[1])(coins);
  }
};

template <class L>
  requires std::is_empty_v<L>
Law described() {
  Law law{L::name,
          L::takes,
          L::arguments,
          L::bounding,
          L::notation,
          {L::template fault<double>, L::template fault<Real>},
          {L::template ends<double>, L::template ends<Real>},
          {},
          L::sample};
  if constexpr (requires { L::template list<double>; })
    law.list = {L::template list<double>, L::template list<Real>, L::template list<Symbol>};
  return law;
}

}  // namespace

Coins::result_type Coins::operator()() {
  // The first of all draws stand in a row at the start of the run's stream, and the rest far apart.
  constexpr int bits_for_one_draw = 32;
  const double x =
      used_++ == 0 ? uniform_ : Stream{seed_, run_}.at(((draw_ + 1) << bits_for_one_draw) + used_);
  return static_cast<result_type>(x * 0x1p53);
}

const std::vector<Law>& all_laws() {
  static const std::vector<Law> laws{
      described<Categorical>(), described<Bernoulli>(),       described<Binomial>(),
      described<UniformSet>(),  described<UniformIntegers>(), described<UniformInterval>(),
      described<Normal>(),      described<Exponential>(),     described<Beta>(),
      described<Gumbel>()};
  return laws;
}

const Law* law_named(std::string_view name) {
  const auto found = std::ranges::find(all_laws(), name, &Law::name);
  return found == all_laws().end() ? nullptr : &*found;
}

bool names_a_law(std::string_view word) { return word == "uniform" || law_named(word) != nullptr; }

std::optional<Moment> moment_named(std::string_view word) {
  if (word == "E") return Moment::expectation;
  if (word == "P" || word == "Pr" || word == "ℙ") return Moment::probability;
  return word == "Var" ? std::optional(Moment::variance) : std::nullopt;
}

}  // namespace lemmacheck::detail::language
