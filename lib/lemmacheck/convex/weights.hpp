#pragma once

// Between weights, their logarithms and distributions.

#include <span>

#include <lemmacheck/convex/detail/validate.hpp>

namespace lemmacheck {

/// The sum of a_i b_i.
template <Field T>
T inner(const Vector<T>& a, const Vector<T>& b) {
  detail::refuse("inner product", detail::wrong_size(b.size(), a.size()));
  T sum(0);
  for (Index i = 0; i < a.size(); ++i) sum += a(i) * b(i);
  return sum;
}

template <Field T>
Vector<T> copy_of(std::span<const T> entries) {
  Vector<T> x(std::ssize(entries));
  std::ranges::copy(entries, x.data());
  return x;
}

template <Field T>
std::span<const T> entries_of(const Vector<T>& x) {
  return {x.data(), static_cast<std::size_t>(x.size())};
}

/// The entries of M, row by row.
template <Field T>
Vector<T> flattened(const Matrix<T>& M) {
  Vector<T> x(M.size());
  for (Index i = 0; i < x.size(); ++i) x(i) = M(i / M.cols(), i % M.cols());
  return x;
}

/// The matrix with `rows` rows that `flattened` turns into x.
template <Field T>
Matrix<T> unflattened(const Vector<T>& x, Index rows) {
  if (rows < 1 || x.size() % rows != 0) {
    throw InputError(fmt::format("{} entries do not fill {} rows", x.size(), rows));
  }
  Matrix<T> M(rows, x.size() / rows);
  for (Index i = 0; i < rows; ++i) {
    for (Index j = 0; j < M.cols(); ++j) M(i, j) = x(i * M.cols() + j);
  }
  return M;
}

template <Field T>
Vector<T> scaled(Vector<T> x, const T& factor) {
  for (Index i = 0; i < x.size(); ++i) x(i) *= factor;
  return x;
}

/// Entry by entry, with -inf for 0.
template <Scalar T>
Vector<T> logarithms(Vector<T> weights) {
  for (Index i = 0; i < weights.size(); ++i) weights(i) = log(weights(i));
  return weights;
}

namespace detail {

/// Subtracts the largest entry of `x[first, first + count)` from that range, and returns it. In
/// `Real` the shift is an exact number, so that no enclosure widens.
template <Scalar T>
T shift_to_zero(Vector<T>& x, Index first, Index count) {
  Index largest = first;
  for (Index i = first + 1; i < first + count; ++i) {
    if (certainly_less(x(largest), x(i))) largest = i;
  }
  if (count == 0 || !is_finite(x(largest))) refuse_projection("every weight is 0");
  const T shift = midpoint(x(largest));
  for (Index i = first; i < first + count; ++i) x(i) -= shift;
  return shift;
}

/// The distributions that `blocks` equal runs of `log_weights` stand for. Shifts each run.
template <Scalar T>
Vector<T> normalise_blocks(Vector<T>& log_weights, Index blocks) {
  const Index length = log_weights.size() / blocks;
  Vector<T> p(log_weights.size());
  for (Index block = 0; block < blocks; ++block) {
    const Index first = block * length;
    shift_to_zero(log_weights, first, length);
    T sum(0);
    for (Index i = first; i < first + length; ++i) {
      p(i) = exp(log_weights(i));
      sum += p(i);
    }
    for (Index i = first; i < first + length; ++i) p(i) /= sum;
  }
  return p;
}

/// A sum of weights given by their logarithms, kept as exp(shift)·sum with an exact shift.
template <Scalar T>
struct ShiftedSum {
  void add(const T& log_weight) {
    if (!is_finite(log_weight)) return;
    if (certainly_less(shift, log_weight)) {
      const T higher = midpoint(log_weight);
      sum *= exp(shift - higher);
      shift = higher;
    }
    sum += exp(log_weight - shift);
  }

  T log_sum() const { return shift + log(sum); }

  T shift = -infinity<T>();
  T sum = T(0);
};

}  // namespace detail

/// ln Σ exp(x_i), with no overflow or underflow.
template <Scalar T>
T log_total_weight(Vector<T> log_weights) {
  detail::require_log_weights(log_weights, log_weights.size());
  const T shift = detail::shift_to_zero(log_weights, 0, log_weights.size());
  T sum(0);
  for (Index i = 0; i < log_weights.size(); ++i) sum += exp(log_weights(i));
  return shift + log(sum);
}

/// The distribution proportional to exp(x_i), with no overflow.
template <Scalar T>
Vector<T> distribution_of(Vector<T> log_weights) {
  detail::require_log_weights(log_weights, log_weights.size());
  return detail::normalise_blocks(log_weights, 1);
}

#define LEMMACHECK_WEIGHTS(prefix, T)                             \
  prefix template T inner(const Vector<T>&, const Vector<T>&);    \
  prefix template Vector<T> flattened(const Matrix<T>&);          \
  prefix template Matrix<T> unflattened(const Vector<T>&, Index); \
  prefix template Vector<T> scaled(Vector<T>, const T&);          \
  prefix template Vector<T> logarithms(Vector<T>);                \
  prefix template T log_total_weight(Vector<T>);                  \
  prefix template Vector<T> distribution_of(Vector<T>);
LEMMACHECK_WEIGHTS(extern, double)
LEMMACHECK_WEIGHTS(extern, Real)

}  // namespace lemmacheck
