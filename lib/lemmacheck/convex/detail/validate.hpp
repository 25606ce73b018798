#pragma once

// Checks of a caller's vectors and matrices. Messages count entries, rows and columns from 1.

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>

#include <lemmacheck/number/scalar.hpp>

namespace lemmacheck {

/// Why a point is outside a set, or nothing if it is not known to be.
using Objection = std::optional<std::string>;

namespace detail {

/// How far a sum may miss its target. Only a scalar that rounds is allowed anything.
template <Field T>
T allowance() {
  if constexpr (Rounded<T>) {
    return sqrt(working_epsilon<T>());
  } else {
    return T(0);
  }
}

template <Field T>
bool exceeds(const T& x, const T& limit) {
  return certainly_less(T(limit + allowance<T>()), x);
}

template <Field T>
bool misses(const T& x, const T& target) {
  return exceeds(x, target) || exceeds(target, x);
}

template <Field T>
bool is_nonnegative_number(const T& x) {
  return is_finite(x) && !certainly_less(x, T(0));
}

/// "entry 3", or "entry (1, 3)" if the vector holds a matrix with `columns` columns row by row.
inline std::string entry_name(Index i, Index columns = 0) {
  if (columns == 0) return fmt::format("entry {}", i + 1);
  return fmt::format("entry ({}, {})", i / columns + 1, i % columns + 1);
}

template <Field T>
Objection negative_entry(const Vector<T>& x, Index columns = 0) {
  for (Index i = 0; i < x.size(); ++i) {
    if (is_nonnegative_number(x(i))) continue;
    return fmt::format("{} is {}, not a nonnegative number", entry_name(i, columns), to_text(x(i)));
  }
  return std::nullopt;
}

inline Objection wrong_size(Index size, Index expected) {
  if (size == expected) return std::nullopt;
  return fmt::format("there are {} entries, not {}", size, expected);
}

template <Field T>
T total(const Vector<T>& x) {
  T sum(0);
  for (Index i = 0; i < x.size(); ++i) sum += x(i);
  return sum;
}

template <Field T>
Objection not_a_distribution(const Vector<T>& p, Index size) {
  if (auto objection = wrong_size(p.size(), size)) return objection;
  if (auto objection = negative_entry(p)) return objection;
  if (!misses(total(p), T(1))) return std::nullopt;
  return fmt::format("the entries sum to {}, not 1", to_text(total(p)));
}

inline void refuse(std::string_view subject, const Objection& objection) {
  if (objection) throw InputError(fmt::format("{}: {}", subject, *objection));
}

inline void require_coordinates(Index size) {
  if (size < 1) throw InputError(fmt::format("the set is empty: it has {} coordinates", size));
}

inline void require_slate_size(Index s, Index K) {
  if (s < 1 || s > K) {
    throw InputError(
        fmt::format("the slate size s = {} must be from 1 to the number of actions K = {}", s, K));
  }
}

template <Field T>
void require_finite(std::string_view subject, const Vector<T>& x, Index size, Index columns = 0) {
  refuse(subject, wrong_size(x.size(), size));
  for (Index i = 0; i < size; ++i) {
    if (is_finite(x(i))) continue;
    refuse(subject, fmt::format("{} is {}", entry_name(i, columns), to_text(x(i))));
  }
}

template <Field T>
void require_weights(const Vector<T>& weights, Index size, Index columns = 0) {
  refuse("weights", wrong_size(weights.size(), size));
  refuse("weights", negative_entry(weights, columns));
}

/// A log-weight of -inf is a weight of 0.
template <Scalar T>
void require_log_weights(const Vector<T>& log_weights, Index size, Index columns = 0) {
  refuse("log-weights", wrong_size(log_weights.size(), size));
  for (Index i = 0; i < size; ++i) {
    const T& x = log_weights(i);
    if (is_finite(x) || certainly_less(x, T(0))) continue;
    refuse("log-weights", fmt::format("{} is {}", entry_name(i, columns), to_text(x)));
  }
}

[[noreturn]] inline void refuse_projection(std::string_view reason) {
  throw InputError(fmt::format("no projection with finite relative entropy exists: {}", reason));
}

}  // namespace detail
}  // namespace lemmacheck
