#pragma once

#include <lemmacheck/learn/learner.hpp>

namespace lemmacheck {

/// Each round multiplies an expert's weight by 1 − ηℓ. It sees every loss, so a round has one
/// outcome.
template <Scalar T>
class Prod {
 public:
  using Number = T;

  Prod(Index k, const T& eta) : eta_(eta), log_w_(Vector<T>::Zero(k)) {}

  const Vector<T>& log_weights() const { return log_w_; }

  Index outcomes() const { return 1; }
  T probability(Index) const { return T(1); }
  Index sample(double) const { return 0; }

  T loss(Index, LossRow<T> l) const {
    const T largest = log_w_.maxCoeff();
    T weighted(0);
    T total(0);
    for (Index i = 0; i < log_w_.size(); ++i) {
      const T w = exp(log_w_(i) - largest);
      weighted += w * l[i];
      total += w;
    }
    return weighted / total;
  }

  void update(Index, LossRow<T> l) {
    for (Index i = 0; i < log_w_.size(); ++i) {
      if (eta_ * l[i] >= 1) throw InputError("Prod needs ηℓ < 1 for every loss ℓ");
      log_w_(i) += log1p(-eta_ * l[i]);
    }
  }

  T best_fixed_loss(LossRow<T> total) const {
    T best = total[0];
    for (const T& sum : total) best = min(best, sum);
    return best;
  }

 private:
  T eta_;
  Vector<T> log_w_;
};

}  // namespace lemmacheck
