#pragma once

#include <functional>

#include <lemmacheck/claim/choices.hpp>

namespace lemmacheck {

/// A generic lambda, compiled for `double` and for `Real`. `Signature<T>` is its type in T.
template <template <class> class Signature>
class Generic {
 public:
  Generic() = default;
  template <class F>
    requires(!std::same_as<F, Generic>)
  Generic(const F& f) : in_double_(f), in_real_(f) {}

  explicit operator bool() const { return static_cast<bool>(in_double_); }

  template <ClaimScalar T>
  const std::function<Signature<T>>& in() const {
    if constexpr (std::same_as<T, double>) {
      return in_double_;
    } else {
      return in_real_;
    }
  }

 private:
  std::function<Signature<double>> in_double_;
  std::function<Signature<Real>> in_real_;
};

}  // namespace lemmacheck
