#include <lemmacheck/claim.hpp>

#include "prod.hpp"

LEMMA("prod.potential", .source = {"Prod", "The regret bound", 2},
      .statement = R"(\ln w_{n+1}(i) \ge -\eta \sum_t \ell_t(i) - \eta^2 \sum_t \ell_t(i)^2)",
      .title = "A weight falls no faster than its losses allow",
      .hypotheses = R"(Losses in $[-1, 1]$, and $0 < \eta \le 1/2$.)", .rests_on = {"prod.log"}) {
  const Index n = given("n", integers(1, 20));
  const T eta = given("eta", reals(0, ratio<T>(1, 2)).open_below());
  const Vector<T> l = given("l", vectors(reals(-1, 1), n));
  Prod<T> prod(1, eta);
  for (Index t = 0; t < n; ++t) prod.update(0, {&l(t), 1});
  CLAIM(prod.log_weights()(0) >= -eta * l.sum() - eta * eta * l.dot(l));
}
